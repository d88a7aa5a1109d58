"""The part of a page that is worth reading first. Most of a page's elements are menus and teasers."""

from __future__ import annotations

from model_scraper.articles.layout import is_read
from model_scraper.articles.roles import role_of
from model_scraper.document import Element
from model_scraper.document.tree import text_in

_FEWEST_PARAGRAPHS = 3
_SHARE = 0.6
_MOST_HEADINGS = 5


def likely_scope(root: Element) -> Element:
    """The nearest element around the main heading that is an <article> or holds most of the paragraphs."""
    headings = list(root.iter("h1"))
    if not 0 < len(headings) <= _MOST_HEADINGS:
        return root
    heading = headings[0] if len(headings) == 1 else max(headings, key=lambda h1: len(text_in(h1)))
    ancestors = list(heading.iterancestors())
    if not all(map(is_read, ancestors)):
        return root
    total = 0
    for outer in ancestors:
        count = _paragraphs(outer)
        if count < _FEWEST_PARAGRAPHS:
            continue
        if outer.tag in ("article", "main") or count >= _SHARE * (total := total or _paragraphs(root)):
            return outer
    return root


def _paragraphs(element: Element) -> int:
    return len(list(element.iter("p")))


def is_surely_foreign(element: Element) -> bool:
    """Comments, and clutter without a paragraph. Asking costs time too, so a mere wrapper is not asked."""
    if len(element) < 2:
        return False
    role = role_of(element)
    if role == "comments":
        return next(element.iter("h1"), None) is None
    return role in ("clutter", "hidden") and next(element.iter("h1", "p"), None) is None
