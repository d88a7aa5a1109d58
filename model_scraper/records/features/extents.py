"""Features of a column's extent: what it takes in, or leaves out, that only some records have."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from model_scraper.document import flags
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.records.table import Column
from model_scraper.scoring import Features
from model_scraper.words import split_words

_BADGES = frozenset(
    ("badge", "pill", "chip", "sticker", "ribbon", "flair", "lozenge", "tag", "label", "flag")
)
_MOST_PARTS = 12

Part = tuple[str, Node, Node]  # how it stands to the cell, the part, and the text that it goes with


def extent_features(column: Column) -> Features:
    """A badge in some titles is no part of them, and a second paragraph in some comments is."""
    found: dict[tuple[str, str], list[Part]] = defaultdict(list)
    for cell in column.present:
        for part in _parts_around(cell.node):
            found[part[0], class_kind(part[1])].append(part)
    return {
        fact: 1.0
        for parts in found.values()
        if len(parts) < len(column.present)
        for fact in _part_facts(parts)
    }


def _parts_around(node: Node) -> Iterator[Part]:
    if 1 < len(inside := _shown(node)) <= _MOST_PARTS:
        main = max(inside, key=lambda child: child.end - child.start)
        sides = (("takes in before", inside[0]), ("takes in after", inside[-1]))
        yield from ((side, child, main) for side, child in sides if child is not main)
    while node.parent and node.parent.size == node.size:
        node = node.parent
    if node.parent and node.tag not in ("td", "th") and node in (beside := _shown(node.parent)):
        at = beside.index(node)
        yield from (("leaves out before", other, node) for other in beside[max(0, at - 1) : at])
        yield from (("leaves out after", other, node) for other in beside[at + 1 : at + 2])


def _shown(node: Node) -> list[Node]:
    return node.shown_children if len(node.children) <= 2 * _MOST_PARTS else []


def _part_facts(parts: list[Part]) -> Iterator[str]:
    side, part, main = parts[0]
    sort = _sort_of(part, main)
    yield f"{side}: {sort}"
    verb = side.rpartition(" ")[0]
    yield f"{verb}: {sort}"
    if len(parts) > 1 and max(Counter(one.text for _, one, _ in parts).values()) > 1:
        yield f"{verb}: repeated words"
    if 2 * part.size < main.size and part.tag not in flags.BLOCKS:
        yield f"{verb}: a few words"


def _sort_of(part: Node, main: Node) -> str:
    if part.tag == TEXT:
        return "text"
    if _is_badge(part.classes):
        return "badge"
    if class_kind(part) == class_kind(main):
        return "like block" if part.tag in flags.BLOCKS else "like part"
    if part.tag in flags.BLOCKS:
        return "classed block" if part.classes else "block"
    if part.flags & (flags.LINK | flags.CONTROL) & ~main.flags:
        return "link"
    return "classed part" if part.classes else "part"


@lru_cache(maxsize=4096)
def _is_badge(classes: tuple[str, ...]) -> bool:
    return not _BADGES.isdisjoint(split_words(" ".join(classes)))
