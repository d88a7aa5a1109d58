"""The rest of the winning list: the same template elsewhere in the page, and other templates beside it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.flags import HEADING, HIDDEN, LINK
from model_scraper.document.nodes import COLUMN, TEXT, Node, Taken, class_kind, first_class, full_kind
from model_scraper.document.regions import page_frame, side_words
from model_scraper.document.tables import Grid
from model_scraper.records.assignment import Assignment
from model_scraper.records.candidates import Candidate
from model_scraper.records.clues import element_of, flagged
from model_scraper.records.fit import Fit
from model_scraper.records.prior import could_be_record
from model_scraper.records.rating import Rated, rate
from model_scraper.records.templates import merit
from model_scraper.records.text_clues import length_of
from model_scraper.shortcuts import mean, spread
from model_scraper.signature.node_selectors import (
    Heading,
)
from model_scraper.signature.record_selectors import header_of, replies_in
from model_scraper.signature.rows import Row

_LEAST_SHARED_MARKUP = 0.55
_OTHER_TEMPLATES_TRIED = 4


def without_containers(document: Document, records: list[Node]) -> list[Node]:
    """Leave out what only stands at the records' depth, and holds several of the usual kind."""
    usual, count = Counter(map(class_kind, records)).most_common(1)[0]
    if "." not in usual or count == len(records):
        return records

    def is_container(record: Node) -> bool:
        inside = document.nodes[record.index + 1 : record.last]
        return class_kind(record) != usual and sum(class_kind(node) == usual for node in inside) > 1

    return [record for record in records if not is_container(record)]


def without_side_parts(records: list[Node]) -> list[Node]:
    """A menu may be built like the list, and be counted with it."""
    firsts = {record.parent: record for record in records}
    aside = {parent for parent, record in firsts.items() if page_frame(record) == 1 or side_words(record)}
    central = [record for record in records if record.parent not in aside]
    return central if len(central) >= 0.6 * len(records) else records


def thread_tops(document: Document, records: list[Node]) -> list[Node]:
    """The outermost elements of the records' kind, if these stand inside each other."""
    model = records[len(records) // 2]
    if (
        model.tag[0] == "#"
        or model.tag == "tr"
        or model.get("role") == "row"
        or not (model.classes or model.tag == "li")
    ):
        return []
    kind = class_kind(model)
    top = [node for node in (model, *model.ancestors()) if class_kind(node) == kind][-1]
    if top is model:
        return records if any(replies_in(document, record) for record in records[:200]) else []
    return [node for node in top.parent.children if class_kind(node) == kind] if top.parent else []


def same_template(document: Document, scope: list[Node], winner: Rated, records: list[Node]) -> list[Node]:
    """Elements built like the winner's records, under other parents."""
    model = records[len(records) // 2]
    if model.tag[0] == "#":
        return []
    taken = Taken(records)
    others = [node for node in scope if node.tag == model.tag and node.end > node.start and node not in taken]
    if own := document.grid_of(model):
        grids = dict.fromkeys(grid for node in others if (grid := document.grid_of(node)))
        rows = (row for grid in grids if _continues(document, grid, own, model) for row in grid.body())
        others = [
            row for row in rows if row not in taken and len(document.parts(row)) == len(document.parts(model))
        ]
    else:
        shapes = [document.shape(record) for record in winner.assignment.sample.records]
        kinds = {_kind(record) for record in records}
        others = [
            n
            for n in others
            if n.flags & HIDDEN == model.flags & HIDDEN and _is_like(document, n, kinds, shapes)
        ]
        holders = Counter(parent for node in others for parent in node.ancestors())
        others = [node for node in others if holders[node] < 2]
    return [node for node in others if _is_as_central(node, winner)]


def like_valued(rows: list[Row], winner: Rated) -> list[Node]:
    """Of the records found elsewhere, the groups with the winner's values, at about their length."""
    usual = {
        plan.key: fit for plan, fit in winner.assignment.chosen.items() if plan.required and fit.filled > 0.8
    }
    groups = defaultdict(list)
    for row in rows:
        if usual.keys() <= row.cells.keys():
            groups[row.node.path].append(row)

    def is_alike(group: list[Row], fit: Fit) -> bool:
        lengths = [
            median(len(row.cells[fit.plan.key][0].text) for row in group),
            median(map(len, fit.column.texts)),
        ]
        return fit.plan.kind != "text" or max(lengths) <= 3 * min(lengths) + 4

    alike = (group for group in groups.values() if all(is_alike(group, fit) for fit in usual.values()))
    return [row.node for group in alike for row in group]


def _continues(document: Document, grid: Grid, own: Grid, model: Node) -> bool:
    """A table goes on with the same list: under much the same header, or with none and the same classes."""
    if grid is own or not (rows := grid.body()):
        return False
    if grid.headers and own.headers:
        header, known = header_of(document, rows[0]), header_of(document, model)
        return len(header) == len(known) and all(
            not a or not b or a[:5].casefold() == b[:5].casefold() for a, b in zip(header, known, strict=True)
        )
    names = [{first_class(cell) for cell in row.children} - {""} for row in (rows[0], model)]
    return not grid.headers and len(names[0] & names[1]) >= max(2, len(names[1]) - 1)


def _kind(node: Node) -> str:
    return (
        class_kind(node) if node.classes or node.parent is None else f"{class_kind(node.parent)} {node.tag}"
    )


def _is_like(
    document: Document, node: Node, kinds: set[str], shapes: list[set[tuple[str, str, str]]]
) -> bool:
    if node.last - node.index > 4 * max(map(len, shapes)) + 40:
        return False
    shape = {mark for mark in document.shape(node) if mark[1] != TEXT}
    classed = sum(bool(mark[2]) for mark in shape)
    is_namesake = _kind(node) in kinds and "." in _kind(node)
    if not is_namesake and classed < 3 and len(shape) < 5:
        return False
    least = (
        0.3
        if is_namesake and node.classes and classed > 1
        else _LEAST_SHARED_MARKUP
        if is_namesake or classed > 2
        else 0.85
    )
    inner = {mark[1:] for mark in shape} - {(node.tag, first_class(node))}
    return any(
        len(inner & (other := {mark[1:] for mark in known if mark[1] != TEXT}))
        >= least * max(len(inner), len(other) - 1)
        for known in shapes
    )


def _is_as_central(node: Node, winner: Rated) -> bool:
    return (
        page_frame(node) <= winner.terms["page_frame"] + 0.1
        and side_words(node) <= winner.terms["side_words"] + 0.1
    )


def like_lists(winner: Rated, others: list[Rated], records: list[Node]) -> Iterator[Rated]:
    """Lists elsewhere that are wrapped differently, but hold each value in an element of the same class."""
    taken = Taken(records)
    classes = _value_classes(winner)
    for rated in others if sum(map(bool, classes.values())) > 1 else ():
        sample = rated.assignment.sample.records
        is_apart = not any(record in taken for record in sample) and not rated.terms["lumped"]
        is_shown_alike = rated.terms["hidden_list"] == winner.terms["hidden_list"] and _is_as_central(
            sample[0], winner
        )
        if is_apart and is_shown_alike and _share_classes(_value_classes(rated), classes):
            taken = Taken(records := records + rated.candidate.records)
            yield rated


def _share_classes(one: dict[str, str], other: dict[str, str]) -> bool:
    common = one.keys() & other.keys()
    return sum(bool(one[key]) for key in common) > 1 and all(one[key] == other[key] for key in common)


def _value_classes(rated: Rated) -> dict[str, str]:
    chosen = rated.assignment.chosen.items()
    return {
        plan.key: first_class(_classed(fit.column.present[0])) for plan, fit in chosen if plan.kind != "link"
    }


def _classed(cell: Cell) -> Node:
    """The nearest element with a class that holds just this text."""
    node = element_of(cell)
    while not node.classes and node.parent and node.parent.end - node.parent.start == node.end - node.start:
        node = node.parent
    return node


def other_templates(
    document: Document, scope: list[Node], winner: Rated, records: list[Node], kin: list[Node]
) -> Iterator[Rated]:
    """A lead story, or a card with a badge: neighbours of the records that give the same kinds of value."""
    plans = winner.assignment.sample.plans
    if records[0].tag == COLUMN or len(plans) < 2:
        return
    taken = Taken(records)
    siblings = (
        ()
        if winner.candidate.split or records[0].tag == "tr" or records[0].get("role") == "row"
        else _siblings(records, taken)
    )
    groups = defaultdict(list)
    for node in dict.fromkeys(
        (*siblings, *(node for node in kin if node not in taken), *_around_titles(scope, winner, taken))
    ):
        if _is_as_central(node, winner) and could_be_record(document, node, plans):
            groups[full_kind(node)].append(node)
    for nodes in sorted(groups.values(), key=lambda nodes: -len(nodes))[:_OTHER_TEMPLATES_TRIED]:
        rated = rate(document, Candidate(sorted(nodes, key=lambda node: node.index)), plans)
        if (
            not rated.assignment.unmet
            and not rated.terms["lumped"]
            and _is_kin(rated.assignment, winner.assignment)
        ):
            yield rated


def _siblings(records: list[Node], taken: Taken) -> Iterator[Node]:
    most = 3 * max(record.stop - record.first for record in spread(records, 12)) + 3
    parents = dict.fromkeys(record.parent for record in records if record.parent)
    if len(parents) == 1:  # a lead story often stands just before the list
        holder = next(iter(parents))
        while holder.parent and (holder.parent.start, holder.parent.end) == (holder.start, holder.end):
            holder = holder.parent
        earlier = (
            [n for n in holder.parent.children if n.index < holder.index and n.end > n.start]
            if holder.parent
            else []
        )
        yield from (node for node in earlier[-1:] if node.tag != TEXT and node.stop - node.first <= most)
    for parent in parents:
        for node in parent.children:
            if (
                node.flow is parent.flow
                and 0 < node.stop - node.first <= most
                and node.tag != TEXT
                and node not in taken
            ):
                yield node


def _around_titles(scope: list[Node], winner: Rated, taken: Taken) -> Iterator[Node]:
    """The widest element around each further title, by the class that the winner's titles have."""
    title = next((fit for plan, fit in winner.assignment.chosen.items() if plan.plays("title")), None)
    if title is None:
        return
    holder = _classed(title.column.present[0])
    if not holder.classes or not flagged(title.column, HEADING | LINK):
        return
    titles = [node for node in scope if node.classes == holder.classes and node.end > node.start]
    counts = Counter(parent for node in titles for parent in node.ancestors())
    most = 2 * max(record.stop - record.first for record in winner.assignment.sample.records) + 3
    for node in titles:
        if node not in taken and node.flags & HIDDEN == holder.flags & HIDDEN:
            while node.parent and counts[node.parent] == 1 and node.parent.stop - node.parent.first <= most:
                node = node.parent
            yield node


def _is_kin(other: Assignment, winner: Assignment) -> bool:
    pairs = [(fit, winner.chosen[plan]) for plan, fit in other.chosen.items() if plan in winner.chosen]
    required = [(fit, model) for fit, model in pairs if fit.plan.required]
    return (
        bool(required)
        and all(_is_like_column(fit, model) for fit, model in required)
        and mean(merit(fit) - merit(model) for fit, model in required) > -1.2
        and 2 * len(pairs) > len(winner.chosen)
    )


def _is_like_column(fit: Fit, model: Fit) -> bool:
    if isinstance(fit.column.address.node, Heading) and not isinstance(model.column.address.node, Heading):
        return False
    if fit.plan.kind != "text":
        return True
    lengths = sorted((length_of(fit.column), length_of(model.column)))
    is_set_alike = flagged(fit.column, HEADING | LINK) >= flagged(model.column, HEADING | LINK) - 0.5
    return lengths[1] <= 2.5 * lengths[0] + 4 and is_set_alike
