"""In which part of the page an element stands, by the markup around it."""

from __future__ import annotations

import re

from model_scraper.document import Element
from model_scraper.document.furniture import ROLES, TAGS, parts_named
from model_scraper.navigation.words import OTHERS
from model_scraper.pagination.notices import says_stand_ins
from model_scraper.words import split_words

_UNSHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_NOWHERE: frozenset[str] = frozenset()


class Places:
    """Of one page. Its elements share their ancestors, so each of those is looked at once."""

    def __init__(self) -> None:
        self._parts: dict[Element, frozenset[str]] = {}

    def around(self, element: Element) -> frozenset[str]:
        """Return the parts of `document.furniture` that hold the element, and "hidden" if it is."""
        unknown = []
        parts = _NOWHERE
        for outer in (element, *element.iterancestors()):
            if outer in self._parts:
                parts = self._parts[outer]
                break
            unknown.append(outer)
        for outer in reversed(unknown):
            is_content = outer.tag in ("html", "body", "main")
            parts = self._parts[outer] = _NOWHERE if is_content else parts | _parts_of(outer)
        return parts


def lists_others(record: Element) -> bool:
    """Return whether the record is among those that a page recommends beside its own."""
    if not Places().around(record).isdisjoint(("related", "carousel", "popular")):
        return True
    heading = str(record.xpath("string(preceding::*[self::h1 or self::h2 or self::h3 or self::h4][1])"))
    return bool(says_stand_ins(heading)) or not OTHERS.isdisjoint(split_words(heading))


def _parts_of(element: Element) -> frozenset[str]:
    named = parts_named(" ".join(element.get(key, "") for key in ("class", "id", "aria-label")))
    is_hidden = element.get("hidden") is not None or _UNSHOWN.search(element.get("style", ""))
    own = (TAGS.get(element.tag), ROLES.get(element.get("role", "")), "hidden" if is_hidden else None)
    return (_NOWHERE if named and _wraps_the_page(element) else named) | set(filter(None, own))


def _wraps_the_page(element: Element) -> bool:
    """Such an element is named for its layout, as in `sidebar-left` or `not-footer`."""
    body = next(element.iterancestors("body"), None)
    if body is None or next(element.iter("h1", "main"), None) is None:
        return False
    return 2 * sum(1 for _ in element.iter()) > sum(1 for _ in body.iter())
