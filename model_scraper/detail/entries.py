"""The entries of a value that is a list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from model_scraper.detail.words import JOINERS
from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.flags import CONTROL
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.signature.text_ops import EachPiece
from model_scraper.values.text import listed

_JOINERS = frozenset(listed(JOINERS))


def entries_of(document: Document, cell: Cell) -> list[Cell]:
    """List items or table rows, else siblings of one kind, else lines, else pieces between commas."""
    if not cell.attribute and (nodes := _entry_nodes(document, cell)):
        return [entry for node in nodes if (entry := cell_of(node))]
    lines = cell.raw.split("\n")
    if len(lines) == 1:
        return EachPiece().apply(document, cell)
    entries, start = [], cell.start
    for line in lines:
        entries.append(tidy(cell, start, start + len(line)))
        start += len(line) + 1
    return [entry for entry in entries if entry]


def entry_text(document: Document, entry: Cell) -> Cell:
    """An entry without its bullet. "and Ann Lee", or a card such as an actor's, stands for its link."""
    inner = document.subtree(entry.node) if entry.node.children and not entry.attribute else ()
    link = next((cell for node in inner if node.tag == "a" and (cell := cell_of(node))), None)
    if link and entry.start <= link.start < entry.end:
        is_card = (
            entry.node.tag != "tr" and link.start == entry.start and entry.source.startswith("\n", link.end)
        )
        beside = entry.source[entry.start : link.start] + entry.source[link.end : entry.end]
        entry = link if is_card or beside.strip(" ,:\t").lower() in _JOINERS else entry
    return tidy(entry, entry.start, entry.end) or entry


def _entry_nodes(document: Document, cell: Cell) -> list[Node]:
    node = cell.node
    inside = [n for n in document.subtree(node) if _is_within(n, cell)]
    items = [n for n in inside if n.tag in ("li", "dd") and n.element.find(".//li") is None]
    tables = [n for n in inside if n.tag == "table"] or (
        [node.parent] if node.tag == "tbody" and node.parent else []
    )
    rows = [row for table in tables for row in document.grid(table).body()]
    for found in (items, rows):
        if 2 * _size(found) > cell.end - cell.start:
            return found
    return _alike(node, cell)


def _alike(node: Node, cell: Cell) -> list[Node]:
    """The children of one class, or else of one tag, that make up most of the text; through any wrappers."""
    while True:
        worded = (child for child in node.children if any(map(str.isalnum, child.text[:50])))
        children = [child for child in worded if _is_within(child, cell) and not child.flags & CONTROL]
        group = _largest(children, class_kind)
        if 3 * _size(group) < 2 * _size(children):
            group = _largest(children, lambda child: child.tag)
        if not group or group[0].tag == TEXT or 2 * _size(group) < _size(children):
            return []
        if len(group) > 1:
            return group
        node = group[0]


def _largest(nodes: list[Node], kind_of: Callable[[Node], str]) -> list[Node]:
    groups = defaultdict(list)
    for node in nodes:
        groups[kind_of(node)].append(node)
    return max(groups.values(), key=_size, default=[])


def _is_within(node: Node, cell: Cell) -> bool:
    return node.flow.text is cell.source and cell.start <= node.start < node.end <= cell.end + 1


def _size(nodes: list[Node]) -> int:
    return sum(node.size for node in nodes)
