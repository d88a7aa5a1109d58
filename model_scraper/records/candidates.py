"""Propose the lists of a page from its structure alone."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import COLUMN, TEXT, Node, first_class, size_of
from model_scraper.document.tables import transposed
from model_scraper.records.runs import splits_of
from model_scraper.signature.splits import Split

_LEAST_LIKENESS = 0.36
_MOST_CLUSTERS = 12
_MOST_TURNED_ROWS = 60
_NEVER_RECORDS = frozenset((TEXT, "html", "head", "body", "thead", "tfoot", "th"))


@dataclass(eq=False)
class Candidate:
    records: list[Node]
    split: Split | None = None
    promise: float = 0.0  # its prior
    evidence: float = 0.0  # how much of what the spec requires its records may hold


def nesting(outer: Candidate, inner: Candidate) -> str:
    """``wraps`` if each outer record holds one inner record, ``groups`` if it is made of several."""
    if COLUMN in (outer.records[0].tag, inner.records[0].tag) or len(inner.records) < 0.8 * len(
        outer.records
    ):
        return ""
    probes = outer.records[:: 1 + len(outer.records) // 12]
    held = []
    for record in probes:
        start = bisect_left(inner.records, record.index, key=lambda node: node.index)
        stop = bisect_left(inner.records, record.last, key=lambda node: node.index)
        held.append([node for node in inner.records[start:stop] if node.last <= record.last])
    if sum(map(bool, held)) < 0.7 * len(probes):
        return ""
    if sum(len(nodes) > 1 for nodes in held) < 0.25 * len(probes):
        return "wraps" if len(inner.records) < 1.3 * len(outer.records) else ""
    covered = sum(size_of(node) for nodes in held for node in nodes)
    return "groups" if covered >= 0.55 * sum(map(size_of, probes)) else ""


def like_elements(document: Document, scope: list[Node]) -> Iterator[list[Node]]:
    """Elements with the same tags from the root down, lifted to the highest wrapper of their text."""
    groups: dict[tuple[int, int], list[Node]] = defaultdict(list)
    for node in scope:
        if node.end > node.start and node.tag not in _NEVER_RECORDS:
            groups[node.path, node.flags & HIDDEN].append(node)
    for nodes in groups.values():
        if document.grid_of(nodes[0]):
            continue
        if len(nodes) > 1 and not all(map(_fills_parent, nodes)):
            yield nodes


def clusters(document: Document, nodes: list[Node]) -> Iterator[Candidate]:
    """Cut a group into the elements that are built alike, and those again by their own class."""
    leaders: list[tuple[set[object], list[Node]]] = []
    placed: dict[frozenset[object], list[Node]] = {}
    for node in nodes:
        marks = document.marks[node.index : node.last]
        exact = frozenset(marks)
        if exact in placed:
            placed[exact].append(node)
            continue
        shape: set[object] = {*exact, *(mark[:2] for mark in exact)}
        best, members = _LEAST_LIKENESS, None
        for leader, cluster in leaders:
            if (likeness := jaccard(shape, leader)) >= best:
                best, members = likeness, cluster
        if members is not None:
            members.append(node)
        elif len(leaders) < _MOST_CLUSTERS or len(leaders[-1][1]) > 1:
            leaders.append((shape, [node]))
        else:
            leaders[-1] = (shape, [node])
        placed[exact] = members or leaders[-1][1]
    for _, members in leaders:
        if len(members) > 1:
            yield Candidate(members)
            yield from _by_own_class(members)


def _by_own_class(members: list[Node]) -> Iterator[Candidate]:
    """Lists of elements too plain to differ in shape are told apart by their and their parent's class."""
    groups = defaultdict(list)
    for node in members:
        groups[first_class(node), first_class(node.parent or node)].append(node)
    if 1 < len(groups) <= 6:
        yield from (Candidate(nodes) for nodes in groups.values() if len(nodes) > 1)


def table_lists(document: Document, scope: list[Node]) -> Iterator[Candidate]:
    """Rows of one width under one header, from however many tables; and small tables turned."""
    groups: dict[object, list[Node]] = defaultdict(list)
    inside = set(scope)
    for grid in document.grids:
        if grid.is_pairs or (table := grid.table) not in inside:
            continue
        for row in sorted(grid.body(), key=lambda row: row.index):
            place = grid.headers or (row.path, first_class(table))
            groups[place, len(grid.slots[row]), row.flags & HIDDEN].append(row)
        if len(grid.rows) <= _MOST_TURNED_ROWS and len(columns := transposed(grid)) > 1:
            yield Candidate(columns)
    for rows in groups.values():
        grid_of_first = document.grid_of(rows[0])
        headed = grid_of_first is not None and bool(grid_of_first.headers)
        if headed or len(rows) > 1:
            yield Candidate(rows)
        if not headed and len(rows) > 2:
            yield from (part for part in clusters(document, rows) if len(part.records) < len(rows))


def run_lists(scope: list[Node]) -> Iterator[Candidate]:
    groups: dict[tuple[int, int, str, str], list[tuple[Node, Split]]] = defaultdict(list)
    for parent in scope:
        if len(parent.children) > 3 and parent.stop - parent.first > 2:
            for split in splits_of(parent):
                groups[parent.path, parent.flags & HIDDEN, split.mode, split.key].append((parent, split))
    by_path = defaultdict(list)
    for node in scope:
        by_path[node.path, node.flags & HIDDEN].append(node)
    for (path, hidden, _, key), found in groups.items():
        split = Split(
            found[0][1].mode, key, tuple(sorted({kind for _, split in found for kind in split.headings}))
        )
        # A like parent with a single run is part of the list too.
        looks = {first_class(parent) for parent, _ in found}
        parents = [parent for parent in by_path[path, hidden] if first_class(parent) in looks]
        yield Candidate([run for parent in parents for run in split.runs(parent)], split)


def jaccard(one: set[object], other: set[object]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def _fills_parent(node: Node) -> bool:
    parent = node.parent
    return (
        parent is not None
        and parent.flow is node.flow
        and (parent.start, parent.end) == (node.start, node.end)
        and parent.tag not in _NEVER_RECORDS
    )
