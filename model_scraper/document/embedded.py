"""Data that a page carries in its scripts: JSON-LD, and the state of the framework that built it."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

import chompjs

from model_scraper.document.tree import Element

_WRAPPING = re.compile(r"(?:\s+|<!--|(?://\s*)?<!\[CDATA\[|/\*.*?\*/|//[^\n]*\n)*", re.DOTALL)
_ASSIGNMENT = re.compile(
    r"""(?:^|[;\n])\s*(?:(?:var|let|const)\s+)?[\w$.\[\]'"]{1,80}\s*=\s*(?=[\[{]|JSON\.parse\()"""
)
_PARSED_STRING = re.compile(r"""JSON\.parse\(\s*(["'`])((?:(?!\1)[^\\]|\\.)*)\1""", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}
_LITERAL = re.compile(r"""(?:\[\s*)?\{\s*(?:["']|[\w$]+\s*:|/[/*])""")
_CODE = re.compile(r"[!\w$.]+(?:\(.*\)|\[.*\])?|(?:function\b|new |void ).*|.*=>.*", re.DOTALL)
_QUOTED = re.compile(r"""(?<=["'`])[^"'`]*(?=["'`])""")
_MINIFIED = {"!0": True, "!1": False}
_MOST_ASSIGNMENTS = 20
_DECODER = json.JSONDecoder(strict=False)


def json_ld(tree: Element) -> list[dict[str, Any]]:
    """Every top-level JSON-LD object, with ``@graph`` unpacked."""
    found: list[dict[str, Any]] = []
    for script in tree.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            for item in as_list(_unwrapped(script.text or "")):
                if isinstance(item, dict):
                    found += [item, *(i for i in as_list(item.get("@graph")) if isinstance(i, dict))]
    return found


def framework_state(tree: Element) -> Iterator[Any]:
    """JSON scripts such as ``__NEXT_DATA__``, and the data that a script assigns to a variable."""
    for script in tree.iter("script"):
        kind, text = script.get("type", "").lower(), script.text or ""
        if "json" not in kind:
            assignments = islice(_ASSIGNMENT.finditer(text), _MOST_ASSIGNMENTS)
            yield from filter(None, _decoded(text, (assignment.end() for assignment in assignments)))
        elif "ld+json" not in kind and (value := _unwrapped(text)):
            yield value


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _unwrapped(text: str) -> Any:
    """A script that is all JSON, perhaps inside a comment or CDATA, or written with entities."""
    wrapping = _WRAPPING.match(text)
    text = text[wrapping.end() :] if wrapping else text
    text = html.unescape(text) if text.lstrip("[{ \t\r\n").startswith("&") else text
    return next(_decoded(text, [0]), None)


def _decoded(script: str, starts: Iterable[int]) -> Iterator[Any]:
    """The JSON and the JavaScript literals that begin at those places."""
    strings = cache(lambda: set(_QUOTED.findall(script)))
    for start in starts:
        text = script
        if quoted := _PARSED_STRING.match(script, start):
            halves = _ESCAPE.sub(_unescaped, quoted[2]).encode("utf-16", "surrogatepass")
            text, start = halves.decode("utf-16", "replace"), 0
        with suppress(ValueError, RecursionError):
            try:
                yield _DECODER.raw_decode(text, start)[0]
            except ValueError:
                yield _literal(text[start:], strings) if _LITERAL.match(text, start) else None


def _unescaped(escape: re.Match[str]) -> str:
    return _ESCAPED.get(escape[3], escape[3]) if escape[3] else chr(int(escape[1] or escape[2], 16))


def _literal(source: str, strings: Callable[[], set[str]]) -> Any:
    """chompjs gives a variable or a call as its text. Here that is None: the page has not said the value."""

    def said(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(said, value)]
        is_code = isinstance(value, str) and value.isascii() and _CODE.fullmatch(value)
        return _MINIFIED.get(value) if is_code and value not in strings() else value

    def hook(members: dict[str, Any]) -> dict[str, Any]:
        return {key: said(value) for key, value in members.items()}

    return chompjs.parse_js_object(source, loader_kwargs={"strict": False, "object_hook": hook})
