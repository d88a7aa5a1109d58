"""The pager of a plain page, as far as its markup shows it."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from model_scraper.pagination import role_of

_NOT_A_PAGER = re.compile(
    r"carousel|slide|swiper|gallery|menu|dropdown|filter|facet|cookie|modal", re.IGNORECASE
)
_PAGER = re.compile(r"(?<!swiper-)pagin|pager|paging", re.IGNORECASE)
_DISABLED = re.compile(r"disabled(?!\S)")
_ONWARD = ("next", "older", "more")
_BACKWARD = ("previous", "newer")
_REAL_LINKS = "(a | */a)[@href][not(starts-with(@href, '#') or starts-with(@href, 'javascript:'))]"


def has_pager_button(root: Any) -> bool:
    """Whether there is a control that only a script works, and that may bring more of a list."""
    scripted = (mark.getparent() for mark in root.xpath("//@*[name() = 'onclick' or . = 'button']"))
    buttons = filter(_is_button, {*root.iter("a", "button", "input"), *scripted})
    labels = Counter(
        label
        for button in buttons
        for label in _labels(button)
        if (label in ("1", "2", "3") or role_of(label) in _ONWARD) and _could_page(button)
    )
    # A label that repeats belongs to the records.
    worded = any(count <= 2 and not label.isdigit() for label, count in labels.items())
    return worded or ("2" in labels and ("1" in labels or "3" in labels))


def links_back(root: Any) -> bool:
    return any(role_of(label) in _BACKWARD for link in root.xpath("//a[@href]") for label in _labels(link))


def _is_button(element: Any) -> bool:
    if not element.get("href", "#").startswith(("#", "javascript:")):
        return False
    if element.tag == "input" and element.get("type") not in ("button", "submit"):
        return False
    return element.get("disabled") is None and element.get("aria-expanded") is None


def _labels(control: Any) -> set[str]:
    labels = {"".join(control.itertext()), control.get("aria-label"), control.get("value")}
    return {label.strip() for label in labels if label}


def _could_page(button: Any) -> bool:
    """Not part of a menu or a carousel, nor the dead "Next" on the last page of a pager of links."""
    line = [button, *button.iterancestors()]
    names = [f"{element.tag} {element.get('class', '')} {element.get('id', '')}" for element in line]
    if _DISABLED.search(" ".join(names[:2])) or button.get("aria-disabled") == "true":
        return False
    if any(element.tag in ("header", "aside", "dialog") for element in line):
        return False
    near = " ".join(name for name in names[:4] if not name.startswith(("body", "html")))
    if _NOT_A_PAGER.search(near) and not _PAGER.search(near):
        return False
    around = line[2] if len(line) > 2 and line[1].tag in ("li", "span") else line[min(1, len(line) - 1)]
    links = (label for link in around.xpath(_REAL_LINKS) for label in _labels(link))
    return not any(label.isdigit() or role_of(label) in _BACKWARD for label in links)
