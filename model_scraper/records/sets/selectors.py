"""Record selectors for a list: by the tags from the root down, and as little else as will do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import COLUMN, RUN, Node
from model_scraper.signature.record_selectors import (
    NO_CLASS,
    RecordSelector,
    Step,
    has_descendant,
    header_of,
    is_named,
)
from model_scraper.signature.splits import Split

_MOST_REFINEMENTS = 4


def record_selectors(
    document: Document,
    records: list[Node],
    split: Split | None,
    is_record: Callable[[list[Node]], list[Node]],
) -> tuple[RecordSelector, ...]:
    """Selectors that find these records, and no others that ``is_record`` would let through."""
    groups = defaultdict(list)
    for record in records:
        is_tabular = record.tag == COLUMN or document.grid_of(record) is not None
        header, width = (header_of(document, record), len(document.parts(record))) if is_tabular else ((), 0)
        groups[_anchor(record).path, header, width, bool(record.flags & HIDDEN)].append(record)
    wanted = {(record.index, record.last) for record in records}
    selectors = []
    for (_, header, width, hidden), group in groups.items():
        selector = RecordSelector((), split, group[0].tag == COLUMN, header, width, None, hidden)
        selectors.append(_narrowed(document, selector, group, wanted, is_record))
    return tuple(selectors)


def _anchor(record: Node) -> Node:
    """The element that a selector's path leads to."""
    if record.tag == COLUMN:
        return next(node for node in record.ancestors() if node.tag == "table")
    return record.parent if record.tag == RUN and record.parent else record


def _narrowed(
    document: Document,
    selector: RecordSelector,
    group: list[Node],
    wanted: set[tuple[int, int]],
    is_record: Callable[[list[Node]], list[Node]],
) -> RecordSelector:
    levels = _levels(group)
    steps = [Step(level[0].tag) for level in levels]
    for depth in range(max(0, len(levels) - 2), len(levels)):
        if levels[depth][0].tag not in ("html", "body") and (
            depth < len(levels) - 1 or len(levels[depth]) > 2
        ):
            steps[depth] = steps[depth]._replace(name=next(iter(_shared_classes(levels[depth])), ""))
    selector = replace(selector, path=tuple(steps))
    strangers = is_record([n for n in selector.find(document) if (n.index, n.last) not in wanted])
    for _ in range(_MOST_REFINEMENTS):
        options = [
            (left, refined) for refined, left in _refinements(document, selector, levels, group, strangers)
        ]
        left, refined = min(options, key=lambda option: len(option[0]), default=(strangers, selector))
        if len(left) == len(strangers):
            break
        strangers, selector = left, refined
    return selector


def _levels(group: list[Node]) -> list[list[Node]]:
    """The records' anchors and their ancestors, from the root down."""
    levels = [list(dict.fromkeys(map(_anchor, group)))]
    while parents := list(dict.fromkeys(n.parent for n in levels[-1] if n.parent and n.parent.parent)):
        levels.append(parents)
    return levels[::-1]


def _shared_classes(nodes: list[Node]) -> list[str]:
    shared = set(nodes[0].classes).intersection(*(node.classes for node in nodes[1:]))
    return sorted(shared, key=lambda name: (any(map(str.isdigit, name)), nodes[0].classes.index(name)))


def _refinements(
    document: Document,
    selector: RecordSelector,
    levels: list[list[Node]],
    group: list[Node],
    strangers: list[Node],
) -> Iterator[tuple[RecordSelector, list[Node]]]:
    """Narrower selectors, the sturdiest first, each with the strangers that it would still find."""
    if not strangers:
        return
    lineages = {node: [*_anchor(node).lineage()][-2::-1] for node in strangers}

    def with_step(depth: int, step: Step) -> RecordSelector:
        return replace(selector, path=(*selector.path[:depth], step, *selector.path[depth + 1 :]))

    for depth in reversed(range(len(levels))):
        bare = [] if any(node.classes for node in levels[depth]) else [NO_CLASS]
        for name in _shared_classes(levels[depth])[:8] + bare:
            left = [node for node in strangers if is_named(lineages[node][depth], name)]
            yield with_step(depth, selector.path[depth]._replace(name=name)), left
    if selector.has is None and not selector.transposed:
        marks = set.intersection(*({mark[1:] for mark in document.shape(record)} for record in group))
        for mark in sorted(mark for mark in marks if mark[0][0] != "#")[:30]:
            yield (
                replace(selector, has=mark),
                [node for node in strangers if has_descendant(document, node, mark)],
            )
    for depth in reversed(range(len(levels))):
        if len(levels[depth]) == 1:
            nth = place_of(levels[depth][0])
            left = [node for node in strangers if place_of(lineages[node][depth]) == nth]
            yield with_step(depth, selector.path[depth]._replace(nth=nth)), left


def place_of(node: Node) -> int:
    siblings = node.parent.children if node.parent else [node]
    return [sibling for sibling in siblings if sibling.tag == node.tag].index(node) + 1
