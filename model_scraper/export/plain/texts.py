from __future__ import annotations

import re
from typing import Any

BLOCKS = re.compile(
    "address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|legend|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
TEXTLESS = re.compile("script|style|template|noscript|svg|select|textarea|iframe|object|audio|video|r[tp]")
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ue000-\uf8ff]")


def text_of(node: Any) -> str:
    """The text that a reader sees, with a line for each block."""
    lines = (" ".join(line.split()) for line in INVISIBLE.sub("", raw_text(node)).split("\0"))
    return "\n".join(filter(None, lines))


def raw_text(node: Any) -> str:
    if not hasattr(node, "tag"):
        return str(node)
    text, follows_element = node.text or "", False
    for child in node:
        if child.get("hidden") is None and not TEXTLESS.fullmatch(child.tag):
            inner = f"\0{raw_text(child)}\0" if BLOCKS.fullmatch(child.tag) else raw_text(child)
            text += gap(text, inner, follows_element and child.tag not in ("b", "em", "i", "mark", "strong"))
            text += inner
        text += gap(text, child.tail or "", False) + (child.tail or "")
        follows_element = not child.tail
    return text


def gap(before: str, after: str, between_elements: bool) -> str:
    """Two elements' digits are never one number, and their words are not one word."""
    ends = before[-1:] + after[:1]
    return " " if len(ends) == 2 and (ends.isdigit() or (between_elements and ends.isalnum())) else ""


def tidy(text: str) -> str:
    """A text without the marks that joined it to its neighbours."""
    return re.sub(r"^(?:[\s,;:|·•、，：]|[./–—-](?=\s))+|(?:[\s,;:|·•、，：(（[]|(?<=\s)[/–—-])+$", "", text)
