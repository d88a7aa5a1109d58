"""Entries that may belong to the chosen list: its own, those built like them, and their neighbours."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from model_scraper.document import Document
from model_scraper.document.flags import HEADING, HIDDEN
from model_scraper.document.nodes import TEXT, Node, Taken, class_kind, full_kind
from model_scraper.document.regions import page_frame
from model_scraper.records.choice import Assignment
from model_scraper.records.choice.selectors import Selectors, selectors_of
from model_scraper.records.sets.proposing import RecordSet, jaccard
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.scoring import Model
from model_scraper.shortcuts import spread
from model_scraper.signature.record_selectors import replies_in
from model_scraper.signature.rows import Row, first_cells, whole_rows

_LEAST_LIKENESS = 0.3
_OTHER_LAYOUTS_TRIED = 3


@dataclass(eq=False)
class Group:
    """Whole records of one kind in one place, which join the list or stay out together."""

    rows: list[Row]
    reading: RankedSet  # whose columns read them
    selectors: Selectors
    is_own: bool  # they are of the chosen record set


def groups_of(search: Search, winner: RankedSet, others: list[RankedSet], model: Model) -> list[Group]:
    document, plans = search.document, winner.assignment.plans
    own = _without_containers(document, winner.record_set.records)
    kin = _kin(document, search.scope, winner, own)
    selectors = selectors_of(winner.assignment, model, spread(kin, 12))
    rows = whole_rows(document, own, selectors, plans)
    groups = [Group(part, winner, selectors, True) for part in _by_place(rows)]
    groups += [
        Group(part, winner, selectors, False)
        for part in _by_place(whole_rows(document, kin, selectors, plans))
    ]
    # Under a header, a row that lacks a value has no other layout in which to find one.
    headed = [record for record in own if (grid := document.grid_of(record)) and grid.headers]
    taken = Taken(list({*headed, *(row.node for group in groups for row in group.rows)}))
    readings = [
        other for other in others if not any(record in taken for record in other.assignment.table.records)
    ]
    if rows and len(plans) > 1:
        found = _neighbours(search, winner, kin, taken)[:_OTHER_LAYOUTS_TRIED]
        readings += [search.read(record_set, 0, plans, model) for record_set in found]
    headings = _headings_of(winner, rows)
    for reading in readings:
        if not reading.assignment.unmet:
            reading = _with_known_values(reading, groups[0].rows if groups else [])
            selectors = selectors_of(reading.assignment, model)
            rows = whole_rows(document, reading.record_set.records, selectors, plans)
            rows = [row for row in rows if row.node not in headings and not _borrows(row, taken)]
            groups += [Group(part, reading, selectors, False) for part in _by_place(rows)]
    return groups


def _borrows(row: Row, taken: Taken) -> bool:
    """It has a value only because one of the list's records stands above it."""
    nodes = (cells[0].node for cells in row.cells.values())
    return any(node.last <= row.node.index and node in taken for node in nodes)


def _headings_of(winner: RankedSet, rows: list[Row]) -> Taken:
    """What stands above the records and gives them a value is no record itself."""
    keys = [plan.key for plan, choice in winner.assignment.chosen.items() if choice.column.is_heading]
    return Taken(list({cell.node for key in keys for cell in first_cells(rows, key)}))


def _with_known_values(reading: RankedSet, rows: list[Row]) -> RankedSet:
    """One record cannot show that "In Food." holds a label, but the list's own values can."""
    chosen = dict(reading.assignment.chosen)
    for plan, choice in chosen.items():
        known = [row.values[plan.key] for row in spread(rows, 50) if plan.key in row.cells]
        if plan.kind != "text" or len(choice.values) > 1 or choice.values[0] in known:
            continue
        parts = (
            c
            for c in reading.assignment.ranked[plan]
            if c.column.present[0].overlaps(choice.column.present[0])
        )
        chosen[plan] = next((part for part in parts if part.values[0] in known), choice)
    return replace(reading, assignment=replace(reading.assignment, chosen=chosen))


def _by_place(rows: list[Row]) -> list[list[Row]]:
    """Parents that are alike are one place, unless they are few enough to be told apart."""
    parents = {row.node.parent for row in rows}
    places = defaultdict(list)
    for row in rows:
        parent = row.node.parent or row.node
        place = (
            parent
            if len(parents) <= 6
            else (parent.path, parent.classes[:1], (parent.parent or parent).classes[:1])
        )
        places[place].append(row)
    return list(places.values())


def _without_containers(document: Document, records: list[Node]) -> list[Node]:
    """Leave out what only stands at the records' depth, and holds several of the usual kind."""
    [(usual, _)] = Counter(map(class_kind, records)).most_common(1)
    size = sorted(record.leaf_count for record in records)[len(records) // 2]

    def is_container(record: Node) -> bool:
        if (
            record.leaf_count < 1.5 * size
            or not record.is_element
            or (class_kind(record) == usual and record.classes)
        ):
            return False
        return (
            sum(class_kind(n) == usual and 2 * n.leaf_count > size for n in document.descendants(record)) > 1
        )

    return (
        [record for record in records if not is_container(record)]
        if "." in usual or usual == "article"
        else records
    )


def _kin(document: Document, scope: list[Node], winner: RankedSet, records: list[Node]) -> list[Node]:
    """Elements outside the list that are built like its records."""
    model = records[len(records) // 2]
    if not model.is_element:
        return []
    taken = Taken(records)
    inner = model
    while len(inner.children) == 1 and inner.children[0].children:
        inner = inner.children[0]
    others = [n for n in scope if n.tag in (model.tag, inner.tag) and n.end > n.start and n not in taken]
    if document.grid_of(model):
        grids = dict.fromkeys(grid for node in others if (grid := document.grid_of(node)))
        width = len(document.parts(model))
        return [
            row for grid in grids for row in grid.body() if row not in taken and len(grid.slots[row]) == width
        ]
    sample = winner.assignment.table.records
    shapes = {_inner_shape(document, record) for record in sample}
    kinds = {class_kind(record) for record in sample if record.classes}
    sizes = [record.last - record.index for record in sample]
    found = [
        node
        for node in others
        if min(sizes) / 3 <= node.last - node.index <= 3 * max(sizes) + 10
        and node.flags & HIDDEN <= model.flags & HIDDEN
        for shape in [_inner_shape(document, node)]
        for least in [_LEAST_LIKENESS * (1 if class_kind(node) in kinds or node.path == model.path else 2)]
        if any(jaccard(shape, known) >= least for known in shapes)
    ]
    holders = Counter(parent for node in found for parent in node.ancestors())
    return [node for node in found if holders[node] < 2]


def _inner_shape(document: Document, node: Node) -> frozenset[object]:
    return frozenset(mark[1:] for mark in document.marks[node.index + 1 : node.last] if mark[1] != TEXT)


def _neighbours(search: Search, winner: RankedSet, kin: list[Node], taken: Taken) -> list[RecordSet]:
    """What may be records in another layout, such as a lead story, by kind and the commonest first."""
    records, sample = winner.record_set.records, winner.assignment.table.records
    if not records[0].is_element:
        return []
    required = [plan for plan in winner.assignment.plans if plan.required]
    fewest = min(record.leaf_count for record in sample)
    least = max(fewest / 2, min(fewest, sum(plan.kind not in ("link", "image") for plan in required)))
    needs_figure = any(plan.kind in ("number", "date") for plan in required)
    most = 3 * max(record.leaf_count for record in sample) + 3
    needs_link = any(plan.kind == "link" for plan in required)
    siblings = () if search.document.grid_of(records[0]) else _siblings(records)
    frame = page_frame(winner.record_set.middle)
    groups = defaultdict(list)
    for node in dict.fromkeys(chain(_around_titles(search.scope, winner.assignment, most), kin, siblings)):
        if node.is_element and least <= node.leaf_count <= most and node not in taken:
            has_link = node.tag == "a" or next(node.element.iter("a"), None) is not None
            has_figure = not needs_figure or any(map(str.isdigit, node.text))
            if (has_link or not needs_link) and has_figure and page_frame(node) <= max(frame, 0.9):
                groups[full_kind(node)].append(node)
    found = sorted(groups.values(), key=lambda nodes: (-len(nodes), abs(nodes[0].index - records[0].index)))
    return [RecordSet(sorted(nodes, key=lambda node: node.index)) for nodes in found]


def _siblings(records: list[Node]) -> Iterator[Node]:
    parents = dict.fromkeys(record.parent for record in records if record.parent)
    if len(parents) == 1:  # a lead story often stands just before the list, or before its heading
        holder = next(iter(parents))
        before: list[Node] = []
        while holder.parent and all(
            node.leaves[0].flags & HEADING and node.leaf_count < 3 for node in before
        ):
            before = [node for node in holder.parent.children if node.index < holder.index and node.has_text]
            holder = holder.parent
        yield from before[-3:]
    yield from (node for parent in parents for node in parent.children if node.flow is parent.flow)


def _around_titles(scope: list[Node], assignment: Assignment, most: int) -> Iterator[Node]:
    """The widest element around each further title, by the class that the list's titles have."""
    title = next((choice for plan, choice in assignment.chosen.items() if plan.plays("title")), None)
    if title is None:
        return
    holder = title.column.present[0].node
    while not holder.classes and holder.parent and holder.parent.size == holder.size:
        holder = holder.parent
    titles = (
        [node for node in scope if node.classes == holder.classes and node.has_text] if holder.classes else []
    )
    counts = Counter(parent for node in titles for parent in node.ancestors())
    for node in titles:
        if node.flags & HIDDEN == holder.flags & HIDDEN:
            while node.parent and counts[node.parent] == 1 and node.parent.leaf_count <= most:
                node = node.parent
            yield node


def thread_tops(document: Document, records: list[Node]) -> list[Node]:
    """The outermost elements of the records' kind, if these stand inside each other."""
    model = records[len(records) // 2]
    if not model.is_element or model.tag == "tr" or not (model.classes or model.tag == "li"):
        return []
    kind = class_kind(model)
    top = [node for node in model.lineage() if class_kind(node) == kind][-1]
    if top is model:
        return records if any(replies_in(document, record) for record in records[:200]) else []
    return [node for node in top.parent.children if class_kind(node) == kind] if top.parent else []
