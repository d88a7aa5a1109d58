"""The HTML report: one file, which runs none of the page's scripts and loads nothing."""

from __future__ import annotations

import base64
import hashlib
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from model_scraper.document.flags import EMBEDDED
from model_scraper.explain.assets import Assets
from model_scraper.explain.explanation import Explanation
from model_scraper.explain.facsimile import Facsimile
from model_scraper.redaction import keys_in, with_keys_hidden, without_password
from model_scraper.wording import amount, brief, percent, shown

MOST_ROWS = 1_000
_HUES = (212, 135, 2, 38, 280, 180, 325, 75, 245, 20, 160, 300)


def html_report(explanation: Explanation, assets: Assets) -> str:
    names = list(explanation.records[0]) if explanation.records else []
    keys = [choice.name for choice in explanation.choices]
    outer = list(dict.fromkeys([*names, *keys]))
    colours = {key: outer.index(_owner(key, outer)) % len(_HUES) for key in (*names, *keys)}
    script = _file("report.js")
    return _rendered(
        "report.html.j2",
        explanation.page.url,
        explanation=explanation,
        names=names,
        records=explanation.records[:MOST_ROWS],
        colours=colours,
        page=_page(explanation, colours, assets),
        style=_file("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _owner(key: str, names: list[str]) -> str:
    """A nested record's values share its column's colour."""
    return next(name for name in names if f"{key}.".startswith(f"{name}."))


def _page(explanation: Explanation, colours: dict[str, int], assets: Assets) -> str:
    if explanation.document is None:
        return ""
    root = explanation.document.root
    is_json = bool(root.flags & EMBEDDED)
    html, body = explanation.page.tree, explanation.page.tree.find("body")
    return _rendered(
        "page.html.j2",
        explanation.page.url,
        is_json=is_json,
        outer=[
            {name: element.get(name) for name in ("class", "id", "dir", "lang")}
            if element is not None
            else {}
            for element in (html, body)
        ],
        sheets=[base64.b64encode(css.encode()).decode() for css in assets.style_sheets() if not is_json],
        markup=Facsimile(root, explanation.rows[:MOST_ROWS], colours, assets).markup(),
    )


def _rendered(template: str, url: str, **values: Any) -> str:
    """The password and keys in the page's ``url`` are hidden everywhere, and before a text is cut."""
    keys = keys_in(url)

    def hidden(text: str) -> str:
        return with_keys_hidden(without_password(text), keys)

    def hidden_brief(value: Any, *width: int) -> str:
        return brief(hidden(shown(value)), *width)

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"amount": amount, "brief": hidden_brief, "percent": percent, "shown": shown}
    return hidden(environment.from_string(_file(template)).render(hues=_HUES, **values))


def _file(name: str) -> str:
    return files("model_scraper.explain").joinpath(f"templates/{name}").read_text(encoding="utf-8")
