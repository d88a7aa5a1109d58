"""What a list is built of, as words that a signature remembers. A new word on a later page is news.

A kind of element that holds text in the records stands as ``p.price``. A word that begins with one of
``WARNINGS`` tells of something that the signature may have read wrongly, or not at all:

    -li.card    an entry that was not read, or a kind of element in it
    +div.more   an element elsewhere that holds something of the records' own class
    ?price      an attribute that no record has
    $2          a record with so many amounts of money
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from model_scraper.document import Document, Element
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.nodes import Node, Taken, class_kind, text_of
from model_scraper.shortcuts import spread
from model_scraper.signature.model import Layout
from model_scraper.signature.record_selectors import NO_CLASS
from model_scraper.signature.rows import Row
from model_scraper.values.text import DIGITS

WARNINGS = ("-", "+", "?", "$")
_MOST_RECORDS = 200
_MOST_AMOUNTS = 5


def markup_of(document: Document, layouts: tuple[Layout, ...], rows: list[Row], places: int) -> set[str]:
    records = [row.node for row in rows]
    read = set(records)
    parents = {record.parent for record in records if record.parent}
    beside = [
        child for parent in parents for child in parent.children if child not in read and child.has_text
    ]
    words = kinds_of([*records, *beside, *_leaves(records)])
    if beside or len(rows) < places:
        words.update(f"-{kind}" for kind in _unread(document, layouts, records, beside, places))
    words.update(f"+{kind}" for kind in _holders_elsewhere(document, layouts, records))
    words.update(f"?{'_'.join(key.split())}" for key in _unfilled(rows))
    words.update(f"${count}" for count in range(2, min(_most_amounts(rows), _MOST_AMOUNTS) + 1))
    return words


def _leaves(records: list[Node]) -> list[Node]:
    is_data = records and records[0].flags & EMBEDDED  # where one record in a thousand may have a new key
    return [
        leaf for record in (records if is_data else spread(records, _MOST_RECORDS)) for leaf in record.leaves
    ]


def kinds_of(nodes: list[Node]) -> set[str]:
    looks = {(n.tag, n.classes): n for n in [node.holder for node in nodes]}
    return {_without_digits(class_kind(node)) for node in looks.values()}


@lru_cache(maxsize=4096)
def _without_digits(kind: str) -> str:
    return DIGITS.sub("", kind)


def _unread(
    document: Document, layouts: tuple[Layout, ...], records: list[Node], beside: list[Node], places: int
) -> Iterator[str]:
    taken = Taken(records)
    for node in beside:
        if node.leaf_count > 1 and node not in taken:
            yield _without_digits(class_kind(node)) + f"/{len(node.children)}" * (node.tag == "tr")
    if len(records) < places:
        found = (
            node for layout in layouts for selector in layout.records for node in selector.find(document)
        )
        dropped = [node for node in found if node not in taken]
        yield from kinds_of([*dropped, *_leaves(dropped)])


def _holders_elsewhere(document: Document, layouts: tuple[Layout, ...], records: list[Node]) -> Iterator[str]:
    """It asks the tree, since only the list's own part of the page may have nodes."""
    own = {node.element for record in records for node in (record, record.parent) if node}
    for selector in (selector for layout in layouts for selector in layout.records):
        step = next((step for step in selector.path[:-3:-1] if step.name not in ("", NO_CLASS)), None)
        for element in _of_class(step.tag, step.name, document.tree, own) if step else ():
            if (parent := element.getparent()) is not None:
                yield _without_digits(".".join((parent.tag, *parent.get("class", "").split()[:1])))


def _of_class(tag: str, name: str, tree: Element, own: set[Element]) -> list[Element]:
    others = [element for element in tree.iter(tag) if element not in own]
    return [e for e in others if name in (names := e.get("class", "")) and name in names.split()]


def _unfilled(rows: list[Row]) -> list[str]:
    return [key for key in rows[0].values if not any(key in row.cells for row in rows)]


def _most_amounts(rows: list[Row]) -> int:
    signs = {getattr(cells[0].found, "currency", "") for cells in rows[0].cells.values()} - {""}
    return max((text_of(row.node).count(sign) for sign in signs for row in rows), default=0)
