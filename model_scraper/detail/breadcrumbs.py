"""The trail of links that leads to the page."""

from __future__ import annotations

import re
from collections.abc import Iterator

from model_scraper.detail.facts import Fact
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.flags import LINK
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.document.titles import likeness, title_key

TRAIL = Label("breadcrumbs", "breadcrumb")
_TRAIL_NAME = re.compile("crumb|ariane|migas", re.IGNORECASE)
_ARROWS = frozenset(">›»/→")
_MOST_TEXTS = 40


def trail_facts(document: Document, title: Cell | None) -> Iterator[Fact]:
    """All the crumbs, and as the category the last link before the subject itself."""
    trail = next(filter(_is_trail, document.nodes), None) or (title and _unnamed_trail(title))
    if not trail:
        return
    inside = document.subtree(trail)
    links = [node for node in inside if node.tag == "a" and node.has_text and node.flow is trail.flow]
    here = [leaf for leaf in trail.leaves[-1:] if links and leaf.index >= links[-1].last]
    cells = (cell_of(node) for node in (*links, *here))
    crumbs = [crumb for cell in cells if cell and (crumb := tidy(cell, cell.start, cell.end))]
    crumbs = [crumb for crumb in crumbs if any(map(str.isalnum, crumb.text))]
    if crumbs:
        yield Fact(crumbs[0], [TRAIL], crumbs)
    key = title_key(title.text) if title else ""
    above = [crumb for crumb in crumbs[1 : len(links)] if likeness(title_key(crumb.text), key) < 0.7]
    if above:
        yield Fact(above[-1], [Label("category", "breadcrumb")], above)


def _is_trail(node: Node) -> bool:
    if not (1 < node.stop - node.first < _MOST_TEXTS and node.is_element and node.element.keys()):
        return False
    names = f"{node.classes} {node.get('id')} {node.get('aria-label')} {node.get('itemtype')}"
    if not _TRAIL_NAME.search(names) or node.element.find(".//h1") is not None:
        return False
    return node.element.find(".//a") is not None


def _unnamed_trail(title: Cell) -> Node | None:
    """Shortly before the title, a few links with arrows between them, or with the title after them."""
    node = title.node
    for leaf in node.flow.leaves[max(0, node.first - _MOST_TEXTS) : node.first][::-1]:
        is_arrow = leaf.text in _ARROWS
        for holder in leaf.ancestors() if is_arrow or leaf.text == title.text else ():
            if holder.leaf_count > 14 or holder.holds(node):
                break
            links = sum(bool(text.flags & LINK) for text in holder.leaves)
            if links > 1 and holder.leaves[0].flags & LINK and (is_arrow or holder.leaves[-1] is leaf):
                return holder
    return None
