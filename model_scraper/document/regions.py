"""Where in the page a record stands: in its main part, or in a menu, a side bar or a carousel."""

from __future__ import annotations

import re
from functools import lru_cache

from model_scraper.document.furniture import ROLES, TAGS, WORDS, parts_named
from model_scraper.document.nodes import Node
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.words import split_words

_FRAMES = {"navigation": 1.0, "footer": 1.0, "dialog": 1.0, "sidebar": 0.7, "header": 0.7}
_SIDE_PARTS = WORDS.keys() - {"menu", "header", "cart", "widget"}
_COUNT = re.compile(rf"\((?!{MODERN_YEAR})\d{{1,5}}\)$")


def page_frame(record: Node) -> float:
    worst = 0.0
    for node in record.lineage():
        if node.tag == "main":
            break
        by_tag, by_role = TAGS.get(node.tag, ""), ROLES.get(node.get("role") or "", "")
        if by_tag or by_role:
            worst = max(worst, _FRAMES.get(by_tag, 0.0), _FRAMES.get(by_role, 0.0))
    return worst


def side_words(record: Node) -> float:
    """A class or id above the record speaks of a side part, on an element that is not most of the page."""
    page = max(1, len(record.flow.text))
    for node in record.ancestors():
        if node.tag in ("main", "body") or (node.flow is record.flow and node.size > 0.6 * page > 200):
            break
        if any(map(_is_side, (*node.classes, node.get("id") or ""))):
            return 1.0
    return 0.0


def is_filter(record: Node) -> bool:
    """A choice with a count of what it would leave, or with a box to tick."""
    if record.leaf_count > 3 or not 0 < record.size < 60 or not record.is_element:
        return False
    ticked = any(box.get("type") in ("checkbox", "radio") for box in record.element.iter("input"))
    counted = (
        _COUNT.search(record.text) is not None and next(record.element.iter("a", "button"), None) is not None
    )
    return record.tag != "tr" and (ticked or counted)


@lru_cache(maxsize=8192)
def _is_side(name: str) -> bool:
    return not _SIDE_PARTS.isdisjoint(parts_named(name)) and {"content", "main"}.isdisjoint(split_words(name))
