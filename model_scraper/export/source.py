"""A plan written out as a spider's source. All that comes from a page or a spec goes in through ``repr``."""

from __future__ import annotations

import ast
import inspect
import re
from dataclasses import MISSING, fields
from datetime import date
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from model_scraper.export.plain import cuts, reading, shapes, texts, values
from model_scraper.export.plain.reading import Field, Layout, Value
from model_scraper.export.plan import Plan
from model_scraper.urls import host_of
from model_scraper.wording import printable

_WIDTH = 110
_HELPERS = (reading, texts, shapes, cuts, values)


def spider_source(plan: Plan) -> str:
    template = files("model_scraper.export").joinpath("spider.py.j2").read_text(encoding="utf-8")
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {"python": _python, "comment": printable}
    name = re.sub(r"\W+", "_", host_of(plan.url).removeprefix("www.")) or "records"

    def written(imports: str, helpers: str) -> str:
        return environment.from_string(template).render(
            plan=plan, name=name, imports=imports, helpers=helpers
        )

    return written(*_needed_by(written("", "")))


def _needed_by(source: str) -> tuple[str, str]:
    """The imports and the definitions that this source uses, directly or through others."""
    imports: dict[str, str] = {}
    definitions: dict[str, str] = {}
    for module in _HELPERS:
        text = inspect.getsource(module)
        lines = text.splitlines()
        for statement in ast.parse(text).body:
            if isinstance(statement, ast.Import):
                imports |= {alias.name: f"import {alias.name}" for alias in statement.names}
            elif isinstance(statement, ast.ImportFrom):
                imports |= {a.name: f"from {statement.module} import {a.name}" for a in statement.names}
            else:
                first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
                name = getattr(statement, "name", "") or lines[first - 1].partition(" ")[0]
                definitions[name] = "\n".join(lines[first - 1 : statement.end_lineno])
    used, pending = set[str](), [source]
    while pending:
        names = {node.id for node in ast.walk(ast.parse(pending.pop())) if isinstance(node, ast.Name)} - used
        used |= names
        pending += [definitions[name] for name in names if name in definitions]
    needed = {line for name, line in imports.items() if name in used and name not in definitions}
    return (
        "\n".join(sorted(needed, key=lambda line: ("lxml" in line, line.startswith("from"), line))),
        "\n\n\n".join(text for name, text in definitions.items() if name in used),
    )


def _python(value: Any, indent: str = "") -> str:
    """A value as source: on one line where it fits, else an item a line."""
    if callable(value):
        return str(value.__name__)
    if isinstance(value, date):
        return f"date({value.year}, {value.month}, {value.day})"
    if isinstance(value, str):
        is_raw = "\\" in value and value.isprintable() and '"' not in value and not value.endswith("\\")
        return f'r"{value}"' if is_raw else repr(value)
    if (parts := _parts(value)) is None:
        return repr(value)
    opening, items, closing = parts
    inner = indent + "    "
    written = [lead + _python(item, inner) for lead, item in items]
    line = opening + ", ".join(written) + "," * (opening == "(" and len(items) == 1) + closing
    if "\n" not in line and len(inner) + len(line) < _WIDTH - 12:
        return line
    return opening + "".join(f"\n{inner}{item}," for item in written) + f"\n{indent}{closing}"


def _parts(value: Any) -> tuple[str, list[tuple[str, Any]], str] | None:
    if isinstance(value, Value):
        return "Value(", [("", item) for item in (value.xpath, *value.steps)], ")"
    if isinstance(value, Field | Layout):
        stated = [(f, getattr(value, f.name)) for f in fields(value)]
        items = [("" if f.default is MISSING else f"{f.name}=", v) for f, v in stated if v != f.default]
        return f"{type(value).__name__}(", items, ")"
    if isinstance(value, dict):
        return "{", [(f"{key!r}: ", item) for key, item in value.items()], "}"
    if isinstance(value, list | tuple):
        opening, closing = "[]" if isinstance(value, list) else "()"
        return opening, [("", item) for item in value], closing
    return None
