"""A rule finds a list's records again: by the tags from the root down, and as little else as will do."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml import etree

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import COLUMN, RUN, Node, class_kind
from model_scraper.document.tables import label_of, transposed
from model_scraper.records.runs import Split

NO_CLASS = "(none)"
_MOST_REFINEMENTS = 4
_FIGURES = re.compile(r"[\d.,/:-]*\d")


class Step(NamedTuple):
    tag: str
    name: str = ""  # a class that the element has, or NO_CLASS
    nth: int = 0  # its place among its siblings of that tag, from 1; 0 is any


@dataclass(frozen=True)
class Rule:
    path: tuple[Step, ...] = ()  # to the records; to their parent if `split`, to their table if `turned`
    split: Split | None = None
    turned: bool = False
    header: tuple[str, ...] = ()  # the table's, without figures
    width: int = 0  # of a table's row, in cells
    has: tuple[str, str] | None = None  # the tag and class of a descendant
    hidden: bool = False
    threaded: bool = False  # records hold further records of their kind, as comments hold replies
    xpath: str = ""  # the user's own selector, in place of all the rest

    def find(self, document: Document) -> list[Node]:
        if self.xpath:
            return pinned_nodes(document, self.xpath)
        nodes = [document.root]
        for tag, name, nth in self.path:
            families = ([child for child in parent.children if child.tag == tag] for parent in nodes)
            nodes = [node for family in families for node in (family[nth - 1 : nth] if nth else family)]
            if name:
                nodes = [node for node in nodes if _is_named(node, name)]
        nodes = [node for node in nodes if node.end > node.start and bool(node.flags & HIDDEN) == self.hidden]
        if self.threaded:
            nodes = [node for top in nodes for node in (top, *replies_in(document, top))]
        if self.split:
            nodes = [run for parent in nodes for run in self.split.runs(parent)]
        elif self.turned:
            nodes = [column for table in nodes for column in transposed(document.grid(table))]
        if self.width:
            nodes = _rows_under(document, nodes, self.header, self.width)
        return [node for node in nodes if _has(document, node, self.has)] if self.has else nodes


def replies_in(document: Document, record: Node) -> list[Node]:
    kind = class_kind(record)
    inside = document.nodes[record.index + 1 : record.last]
    return [n for n in inside if n.tag == record.tag and n.end > n.start and class_kind(n) == kind]


def _is_named(node: Node, name: str) -> bool:
    return not node.classes if name == NO_CLASS else name in node.classes


def pinned_nodes(document: Document, xpath: str) -> list[Node]:
    found = document.tree.xpath(xpath)
    elements = [item for item in found if isinstance(item, etree._Element)] if isinstance(found, list) else []
    return [document.node_of[element] for element in elements if element in document.node_of]


def _rows_under(document: Document, rows: list[Node], header: tuple[str, ...], width: int) -> list[Node]:
    bodies: dict[object, set[Node]] = {}
    kept = []
    for row in rows:
        if row.tag == COLUMN:
            kept += [row] * (header_of(document, row) == header)
        elif grid := document.grid_of(row):
            if grid not in bodies:
                bodies[grid] = set(grid.body()) if header_of(document, row) == header else set()
            kept += [row] * (row in bodies[grid] and len(grid.slots[row]) == width)
    return kept


def header_of(document: Document, record: Node) -> tuple[str, ...]:
    if record.tag == COLUMN:
        return without_figures([label_of(cell.parent.children[0]) for cell in record.children if cell.parent])
    grid = document.grid_of(record)
    return without_figures([" ".join(texts) for texts in grid.headers]) if grid else ()


def without_figures(texts: list[str]) -> tuple[str, ...]:
    """A header may hold today's date."""
    return tuple(" ".join(_FIGURES.sub("", text).split())[:60] for text in texts)


def _has(document: Document, node: Node, mark: tuple[str, str]) -> bool:
    tag, name = mark
    inside = document.nodes[node.index + (node.tag != RUN) : node.last]
    return any(n.tag == tag and (not name or name in n.classes) for n in inside)


def rules_for(
    document: Document,
    records: list[Node],
    split: Split | None,
    is_record: Callable[[list[Node]], list[Node]],
) -> tuple[Rule, ...]:
    """Rules that find these records, and no others that ``is_record`` would let through."""
    groups = defaultdict(list)
    headers: dict[object, tuple[str, ...]] = {}
    for record in records:
        grid = document.grid_of(record)
        tabular = grid is not None or record.tag == COLUMN
        if tabular and (grid or record) not in headers:
            headers[grid or record] = header_of(document, record)
        header, width = (headers[grid or record], len(document.parts(record))) if tabular else ((), 0)
        groups[_anchor(record).path, header, width, bool(record.flags & HIDDEN)].append(record)
    wanted = {(record.index, record.last) for record in records}
    rules = []
    for (_, header, width, hidden), group in groups.items():
        rule = Rule((), split, group[0].tag == COLUMN, header, width, None, hidden)
        rules.append(_narrowed(document, rule, group, wanted, is_record))
    return tuple(rules)


def _anchor(record: Node) -> Node:
    """The element that a rule's path leads to."""
    if record.tag == COLUMN:
        return next(node for node in record.ancestors() if node.tag == "table")
    return record.parent if record.tag == RUN and record.parent else record


def _narrowed(
    document: Document,
    rule: Rule,
    group: list[Node],
    wanted: set[tuple[int, int]],
    is_record: Callable[[list[Node]], list[Node]],
) -> Rule:
    levels = _levels(group)
    steps = [Step(level[0].tag) for level in levels]
    for depth in range(max(0, len(levels) - 2), len(levels)):
        if levels[depth][0].tag not in ("html", "body") and (
            depth < len(levels) - 1 or len(levels[depth]) > 2
        ):
            steps[depth] = steps[depth]._replace(name=next(iter(_shared_classes(levels[depth])), ""))
    rule = replace(rule, path=tuple(steps))
    strangers = is_record([n for n in rule.find(document) if (n.index, n.last) not in wanted])
    for _ in range(_MOST_REFINEMENTS):
        options = [
            (left, refined) for refined, left in _refinements(document, rule, levels, group, strangers)
        ]
        left, refined = min(options, key=lambda option: len(option[0]), default=(strangers, rule))
        if len(left) == len(strangers):
            break
        strangers, rule = left, refined
    return rule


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
    document: Document, rule: Rule, levels: list[list[Node]], group: list[Node], strangers: list[Node]
) -> Iterator[tuple[Rule, list[Node]]]:
    """Narrower rules, the sturdiest first, each with the strangers that it would still find."""
    if not strangers:
        return
    lineages = {node: [_anchor(node), *_anchor(node).ancestors()][-2::-1] for node in strangers}

    def with_step(depth: int, step: Step) -> Rule:
        return replace(rule, path=(*rule.path[:depth], step, *rule.path[depth + 1 :]))

    for depth in reversed(range(len(levels))):
        bare = [] if any(node.classes for node in levels[depth]) else [NO_CLASS]
        for name in _shared_classes(levels[depth])[:8] + bare:
            left = [node for node in strangers if _is_named(lineages[node][depth], name)]
            yield with_step(depth, rule.path[depth]._replace(name=name)), left
    if rule.has is None and not rule.turned:
        marks = set.intersection(*({mark[1:] for mark in document.shape(record)} for record in group))
        for mark in sorted(mark for mark in marks if mark[0][0] != "#")[:30]:
            yield replace(rule, has=mark), [node for node in strangers if _has(document, node, mark)]
    for depth in reversed(range(len(levels))):
        if len(levels[depth]) == 1:
            nth = place_of(levels[depth][0])
            left = [node for node in strangers if place_of(lineages[node][depth]) == nth]
            yield with_step(depth, rule.path[depth]._replace(nth=nth)), left


def place_of(node: Node) -> int:
    siblings = node.parent.children if node.parent else [node]
    return [sibling for sibling in siblings if sibling.tag == node.tag].index(node) + 1
