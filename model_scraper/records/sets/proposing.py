"""Propose the record sets of a page from its structure alone."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from operator import attrgetter

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import COLUMN, TEXT, Node, first_class, text_of
from model_scraper.document.regions import page_frame, side_words
from model_scraper.document.tables import title_column, transposed
from model_scraper.records.sets.runs import splits_of
from model_scraper.signature.splits import Split
from model_scraper.spec.plan import AttributePlan

_GROUPS_CLUSTERED = 30
_SETS_KEPT = 24
_LONE_RECORDS = 2
_INDEX = attrgetter("index")
_LONGEST_USUAL = 300
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_RECORD_TAGS = frozenset(("li", "article", "div", "a", "dl", "section", "figure", "tr", "table"))
_LEAST_LIKENESS = 0.36
_MOST_CLUSTERS = 12
_MOST_TRANSPOSED_ROWS = 60
_NEVER_RECORDS = frozenset((TEXT, "html", "head", "body", "thead", "tfoot", "th"))


@dataclass(eq=False)
class RecordSet:
    """Nodes that may be the records of one list."""

    records: list[Node]
    split: Split | None = None  # how they were cut from their parents, if they are runs of siblings

    @property
    def middle(self) -> Node:
        return self.records[len(self.records) // 2]

    def around(self, node: Node) -> Node | None:
        """Its record that holds the node."""
        record = self.records[bisect_right(self.records, node.index, key=_INDEX) - 1]
        return record if record.holds(node) else None

    def within(self, node: Node) -> list[Node]:
        """Its records that lie inside the node."""
        start, stop = (bisect_left(self.records, edge, key=_INDEX) for edge in (node.index, node.last))
        return [
            record for record in self.records[start:stop] if record.last <= node.last and record.tag != COLUMN
        ]


def record_sets(document: Document, scope: list[Node]) -> list[RecordSet]:
    """The record sets among these nodes that hold most, by text and by figures, and the tables."""
    groups = _fullest(map(RecordSet, like_elements(document, scope)), _GROUPS_CLUSTERED)
    found = [part for group in groups for part in clusters(document, group.records)]
    found += [runs for runs in run_lists(scope) if runs.records]
    unique = {tuple((r.index, r.last) for r in one.records): one for one in reversed(found)}
    return [
        *_fullest(table_lists(document, scope), _SETS_KEPT),
        *_fullest(reversed(unique.values()), _SETS_KEPT),
    ]


def _fullest(found: Iterable[RecordSet], count: int) -> list[RecordSet]:
    def fullness(one: RecordSet) -> tuple[float, float]:
        probes = (one.middle, one.records[len(one.records) // 4])
        texts = [text_of(record)[:_LONGEST_USUAL] for record in probes]
        fields = sum(
            min(max(r.leaf_count, len(r.children)), 8) + len(text) / 50
            for r, text in zip(probes, texts, strict=True)
        )
        size = min(len(one.records), 40) * fields
        return size, size * sum(min(3, len(FIGURE.findall(text))) for text in texts)

    sets = list(found)
    if len(sets) <= count:
        return sets
    sizes = {one: fullness(one) for one in sets}
    by_text = sorted(sizes, key=lambda one: -sizes[one][0])[: 2 * count // 3]
    by_figures = sorted(sizes, key=lambda one: -sizes[one][1])
    return list(dict.fromkeys((*by_text, *by_figures)))[:count]


def lone_records(document: Document, scope: list[Node], plans: tuple[AttributePlan, ...]) -> list[RecordSet]:
    """The blocks that could best be a list of one record: those whose markup names most attributes."""
    required = [plan for plan in plans if plan.required]
    least = max(2, sum(plan.kind not in ("link", "image") for plan in required) // 2)
    needs = {"a" if plan.kind == "link" else "img" for plan in required if plan.kind in ("link", "image")}
    needs_figure = any(plan.kind == "number" for plan in required)
    scores = {}
    for node in scope:
        if (
            not least <= node.leaf_count <= 20 + 4 * len(plans)
            or node.tag not in _RECORD_TAGS
            or node.flags & HIDDEN
        ):
            continue
        if (
            _fills_parent(node)
            and node.parent
            and node.parent.tag in _RECORD_TAGS
            and len(node.parent.children) == 1
        ):
            continue
        tags = {inner.tag for inner in document.subtree(node)}
        is_page = "main" in tags  # as small as a record while a script has yet to fill it
        if is_page or not needs <= tags or (needs_figure and not FIGURE.search(text_of(node))):
            continue
        if not page_frame(node) and not side_words(node):
            words = words_in(document, node)
            named = sum(max(map(plan.name.match, words), default=0.0) for plan in plans)
            scores[node] = round(named, 1), -node.size
    return [
        RecordSet([node]) for node in sorted(scores, key=scores.__getitem__, reverse=True)[:_LONE_RECORDS]
    ]


def words_in(document: Document, record: Node) -> list[str]:
    """The headers, classes and short texts of a record, which may name its values."""
    grid = document.grid_of(record)
    if record.tag == COLUMN:
        words = [cell.parent.children[0].text for cell in record.children if cell.parent]
    elif grid and grid.headers:
        words = [" ".join(header) for header in grid.headers]
    else:
        nodes = document.nodes[record.index : min(record.last, record.index + 80)]
        words = [name for node in nodes if node.end > node.start for name in node.classes[:2]]
        words += [leaf.text for leaf in record.leaves[:30] if leaf.size < 25]
    return list(dict.fromkeys(words))[:50]


def like_elements(document: Document, scope: list[Node]) -> Iterator[list[Node]]:
    """Elements with the same tags from the root down, lifted to the highest wrapper of their text."""
    groups: dict[tuple[int, int], list[Node]] = defaultdict(list)
    for node in scope:
        if node.end > node.start and node.tag not in _NEVER_RECORDS:
            groups[node.path, node.flags & HIDDEN].append(node)
    for nodes in groups.values():
        # Of an ARIA grid, the first may be only the pinned part of a row.
        if any(map(document.grid_of, nodes if nodes[0].get("role") == "row" else nodes[:1])):
            continue
        if len(nodes) > 1 and not all(map(_fills_parent, nodes)):
            yield nodes


def clusters(document: Document, nodes: list[Node]) -> Iterator[RecordSet]:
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
            yield RecordSet(members)
            yield from _by_own_class(members)
    # One list may be built in several ways, and then its records' own class holds it together.
    usual, count = Counter(map(first_class, nodes)).most_common(1)[0]
    if usual and count > max(len(members) for _, members in leaders):
        yield RecordSet([node for node in nodes if first_class(node) == usual])


def _by_own_class(members: list[Node]) -> Iterator[RecordSet]:
    """Lists of elements too plain to differ in shape are told apart by their and their parent's class."""
    groups = defaultdict(list)
    for node in members:
        groups[first_class(node), first_class(node.parent or node)].append(node)
    if 1 < len(groups) <= 6:
        yield from (RecordSet(nodes) for nodes in groups.values() if len(nodes) > 1)


def table_lists(document: Document, scope: list[Node]) -> Iterator[RecordSet]:
    """Rows of one width under one header, from however many tables; and small tables transposed."""
    groups: dict[object, list[Node]] = defaultdict(list)
    inside = set(scope)
    for grid in document.grids:
        if grid.is_pairs or (table := grid.table) not in inside:
            continue
        title = title_column(document, grid)
        for row in sorted(grid.body(), key=lambda row: row.index):
            place = grid.headers or (row.path, first_class(table))
            groups[place, len(grid.slots[row]), row.flags & HIDDEN].append(row)
            if title is not None:
                groups[grid.headers[:title], grid.headers[title + 1 :], row.flags & HIDDEN].append(row)
        if (period := period_of(grid.headers)) and grid.body():
            split = Split("every", str(period))
            yield RecordSet([run for row in grid.body() for run in split.runs(row)], split)
        if len(grid.rows) <= _MOST_TRANSPOSED_ROWS and len(columns := transposed(grid)) > 1:
            yield RecordSet(columns)
    for rows in groups.values():
        grid_of_first = document.grid_of(rows[0])
        headed = grid_of_first is not None and bool(grid_of_first.headers)
        if headed or len(rows) > 1:
            yield RecordSet(rows)
        if not headed and len(rows) > 2:
            yield from (part for part in clusters(document, rows) if len(part.records) < len(rows))


def period_of(headers: tuple[tuple[str, ...], ...]) -> int:
    """How many columns a record has, where a table repeats them to set several records side by side."""
    periods = (size for size in range(2, len(headers) // 2 + 1) if headers[size:] == headers[:-size])
    return next((size for size in periods if len(headers) % size == 0 and len(set(headers)) > 1), 0)


def run_lists(scope: list[Node]) -> Iterator[RecordSet]:
    groups: dict[tuple[int, int, str, str], list[tuple[Node, Split]]] = defaultdict(list)
    for parent in scope:
        if len(parent.children) > 3 and parent.stop - parent.first > 2:
            for split in splits_of(parent):
                groups[parent.path, parent.flags & HIDDEN, split.mode, split.key].append((parent, split))
    by_path: dict[int, list[Node]] = {path: [] for path, *_ in groups}
    for node in scope:
        if node.path in by_path:
            by_path[node.path].append(node)
    for (path, hidden, _, key), found in groups.items():
        split = Split(
            found[0][1].mode, key, tuple(sorted({kind for _, split in found for kind in split.headings}))
        )
        # A like parent with a single run is part of the list too.
        looks = {first_class(parent) for parent, _ in found}
        parents = [one for one in by_path[path] if one.flags & HIDDEN == hidden and first_class(one) in looks]
        yield RecordSet([run for parent in parents for run in split.runs(parent)], split)


def jaccard(one: Set[object], other: Set[object]) -> float:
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
