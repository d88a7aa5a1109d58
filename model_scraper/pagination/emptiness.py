"""Whether a page's list is empty: it says so under its title, or shows nothing there."""

from __future__ import annotations

from itertools import islice, takewhile

from model_scraper.document import Document
from model_scraper.document.flags import CONTROL, HEADING, HIDDEN, LINK
from model_scraper.document.nodes import Node
from model_scraper.document.regions import page_frame, side_words
from model_scraper.pagination.notices import says_none_found

_NEAR = 12  # texts from the title on
_LONGEST_NOTICE = 120


def why_empty(document: Document) -> str:
    """Return what shows that the list is empty, or "" if nothing does."""
    title = next((node for node in document.nodes if node.tag == "h1" and _is_content(node)), None)
    leaves = document.root.flow.leaves[title.first if title else 0 :]
    for leaf in islice(filter(_is_content, leaves), _NEAR):
        # A link such as "0 items" is about the cart.
        if leaf.size <= _LONGEST_NOTICE and not leaf.flags & (CONTROL | LINK) and says_none_found(leaf.text):
            return f"the page says {leaf.text!r}"
    if title and all(map(_is_heading, takewhile(lambda leaf: not _is_in("footer", leaf), leaves))):
        return "the page shows nothing under its title"
    return ""


def _is_content(node: Node) -> bool:
    return not (node.flags & HIDDEN or page_frame(node) or side_words(node))


def _is_in(tag: str, node: Node) -> bool:
    return any(outer.tag == tag for outer in node.lineage())


def _is_heading(leaf: Node) -> bool:
    """Also a table's header. A heading that links is a record's."""
    return _is_in("th", leaf) or leaf.flags & (HEADING | LINK) == HEADING
