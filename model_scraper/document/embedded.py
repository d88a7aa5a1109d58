"""Data that a page carries as JSON: JSON-LD, and the state of the framework that built it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from model_scraper.document.tree import Element

_ASSIGNMENT = re.compile(r"""(?:^|[;\n])\s*(?:(?:var|let|const)\s+)?[\w$.\[\]'"]{1,80}\s*=\s*(?=[\[{])""")
_MOST_ASSIGNMENTS = 20
_DECODER = json.JSONDecoder(strict=False)


def json_ld(root: Element) -> list[dict[str, Any]]:
    """Every top-level JSON-LD object, with ``@graph`` unpacked."""
    found: list[dict[str, Any]] = []
    for script in root.iter("script"):
        if "ld+json" in script.get("type", ""):
            for item in _as_list(_decode(script.text or "")):
                if isinstance(item, dict):
                    found += [item, *(i for i in _as_list(item.get("@graph")) if isinstance(i, dict))]
    return found


def framework_state(root: Element) -> Iterator[Any]:
    """JSON scripts such as ``__NEXT_DATA__``, and JSON that a script assigns to a variable."""
    for script in root.iter("script"):
        kind, text = script.get("type", ""), script.text or ""
        if "ld+json" in kind:
            continue
        if "json" in kind:
            starts = [0]
        else:
            starts = [match.end() for match in _ASSIGNMENT.finditer(text)][:_MOST_ASSIGNMENTS]
        yield from filter(None, (_decode(text, start) for start in starts))


def _decode(text: str, start: int = 0) -> Any:
    try:
        return _DECODER.raw_decode(text, start or len(text) - len(text.lstrip()))[0]
    except (ValueError, RecursionError):
        return None


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
