"""Clues that bear on an attribute of any type. Each gives about 0 to 1, and has its weight."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import takewhile

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import COLUMN, TEXT, Node, class_kind, first_class
from model_scraper.records.columns import Column
from model_scraper.records.cues import SHOWN, cues_of, kinds_said, label_key
from model_scraper.records.fit import Fit, cell_naming, column_clue, fit_clue, naming
from model_scraper.shortcuts import mean
from model_scraper.signature.node_selectors import (
    Heading,
)
from model_scraper.signature.reading import magnitude, meets
from model_scraper.spec import Range
from model_scraper.spec.model import Conditions
from model_scraper.values.numbers import Number

_DISTINCT_KINDS = frozenset(
    (
        "person",
        "organisation",
        "place",
        "category",
        "date",
        "time",
        "money",
        "rating",
        "count",
        "code",
        "measure",
    )
)


def share(column: Column, test: Callable[[Cell], object]) -> float:
    cells = column.present[:12]
    return sum(1 for cell in cells if test(cell)) / len(cells)


def flagged(column: Column, flag: int) -> float:
    """The share of cells whose text is shown in this way."""
    return sum(1 for cell in column.present if cell.node.flags & flag and not cell.attribute) / len(
        column.present
    )


def commonest(keys: Iterable[object]) -> float:
    counts = Counter(keys)
    return max(counts.values()) / counts.total() if counts else 0.0


def placed(column: Column) -> list[tuple[Cell, Node]]:
    return [(cell, record) for cell, record in zip(column.cells, column.sample.records, strict=True) if cell]


def element_of(cell: Cell) -> Node:
    return cell.node.parent if cell.node.tag == TEXT and cell.node.parent else cell.node


@column_clue
def hidden(column: Column) -> float:
    return mean(bool(cell.node.flags & ~record.flags & flags.HIDDEN) for cell, record in placed(column))


@column_clue
def in_control(column: Column) -> float:
    return mean(bool(cell.node.flags & ~record.flags & flags.CONTROL) for cell, record in placed(column))


@column_clue
def in_reply(column: Column) -> float:
    """The cell belongs to another record, which this one holds."""

    def is_nested(cell: Cell, record: Node) -> bool:
        between = takewhile(lambda node: node is not record and record.holds(node), cell.node.ancestors())
        return any(class_kind(node) == class_kind(record) for node in between)

    model = column.sample.records[0]
    return mean(is_nested(*pair) for pair in placed(column)) if model.tag == "li" and model.classes else 0.0


@column_clue
def above_record(column: Column) -> float:
    return isinstance(column.address.node, Heading)


@column_clue
def above_list(column: Column) -> float:
    """One heading for every record: more likely the page's title than a value."""
    return above_record(column) and len({cell.node for cell in column.present}) == 1


@column_clue
def in_attribute(column: Column) -> float:
    return bool(column.address.source) and column.address.source not in ("datetime", "(link)", "(image)")


@column_clue
def in_data_attribute(column: Column) -> float:
    return column.address.source.startswith("data-") or column.address.source == "value"


@column_clue
def mixed_markup(column: Column) -> float:
    """Cells that share a position and no more: an optional neighbour has shifted some of them."""
    nodes = [element_of(cell) for cell in column.all_cells[:24]]
    by_place = commonest((node.path, node.flags) for node in nodes)
    return 1 - (by_place + commonest(map(first_class, nodes))) / 2


@column_clue
def mixed_labels(column: Column) -> float:
    """Most cells stand by one label or unit, and the others do not: they hold something else."""
    pairs = placed(column)
    keys = Counter(label_key(cell, record) for cell, record in pairs)
    label, count = max(
        ((key, n) for key, n in keys.items() if key), key=lambda pair: pair[1], default=("", 0)
    )
    if count < max(2, 0.4 * len(pairs)):
        return 0.0
    is_surely_label = ":" in label or isinstance(pairs[0][0].found, Number)
    strays = 1 - count / len(pairs)
    return math.sqrt(strays) if is_surely_label else 0.3 * strays


@column_clue
def early(column: Column) -> float:
    def earliness(cell: Cell, record: Node) -> float:
        if not record.holds(cell.node) or record.tag == COLUMN:
            return 0.5
        leaf = cell.node.first if cell.node.flow is record.flow else record.stop
        return 1 / (1 + max(0, leaf - record.first) / 3)

    return mean(earliness(cell, record) for cell, record in placed(column)[:8])


@column_clue
def distinct(column: Column) -> float:
    texts = column.texts
    return (len(set(texts)) - 1) / (len(texts) - 1) if len(texts) > 1 else 0.5


@column_clue
def constant(column: Column) -> float:
    return len(column.texts) > 1 and len(set(column.texts)) == 1


@column_clue
def struck(column: Column) -> float:
    return flagged(column, flags.STRUCK)


@column_clue
def in_heading(column: Column) -> float:
    return mean(bool(cell.node.flags & ~record.flags & flags.HEADING) for cell, record in placed(column))


@fit_clue
def missing(fit: Fit) -> float:
    """Records that lack a required value."""
    if not fit.plan.required:
        return 0.0
    # An example does not say what is optional; and under the right header, rows without are no records.
    if fit.plan.from_example:
        return 0.4 * (1 - fit.filled)
    # No name makes up for the loss of most records.
    return (1 - fit.filled + max(0.0, 0.6 - fit.filled)) * (1 - 0.4 * _named_by_header(fit))


def has_header(column: Column) -> bool:
    return any(cue.source == "header" for cue in cues_of(column))


def _named_by_header(fit: Fit) -> float:
    strength, cue = naming(fit.plan, fit.column)
    return min(1.0, strength) if cue and cue.source == "header" else 0.0


@fit_clue
def whole_cell(fit: Fit) -> float:
    """Under a header that names it, the value is all of the table's cell."""
    cuts, source = fit.column.address.ops, fit.column.address.source
    if cuts or source or not (strength := _named_by_header(fit)):
        return 0.0
    return strength * share(fit.column, _fills_table_cell)


def _fills_table_cell(cell: Cell) -> bool:
    holder = next((node for node in (cell.node, *cell.node.ancestors()) if node.tag in ("td", "th")), None)
    return holder is not None and holder.end - holder.start == cell.end - cell.start


@fit_clue
def filled(fit: Fit) -> float:
    return math.sqrt(fit.filled)


@fit_clue
def misfit(fit: Fit) -> float:
    """Cells that are not of the type, or break a condition."""
    cells = [
        c for c, v in zip(fit.column.all_cells, fit.read, strict=True) if v is not None or len(c.text) > 3
    ]
    return 1 - len(fit.valid) / len(cells) if cells else 0.0


@fit_clue
def named(fit: Fit) -> float:
    return fit.named


@fit_clue
def strays_from_name(fit: Fit) -> float:
    """A header, label or class names the column, but not all of its cells: those hold something else."""
    strength, cue = naming(fit.plan, fit.column)
    if cue is None or strength < 0.3 or cue.source == "prefix":
        return 0.0
    each = [cell_naming(fit.plan, fit.column.sample, cell, record) for cell, record in placed(fit.column)]
    usual = sorted(each)[len(each) // 2]
    return math.sqrt(mean(own < 0.5 * usual for own in each))


@fit_clue
def best_named(fit: Fit) -> float:
    """Naming counts for more as it nears certainty."""
    return min(1.0, fit.named) ** 3


@fit_clue
def named_for_another(fit: Fit) -> float:
    rivals = (plan for plan in fit.column.sample.plans if plan is not fit.plan)
    kind = fit.plan.kind
    leads = (
        (naming(plan, fit.column)[0] - max(0.25, fit.named)) * (1.0 if plan.kind == kind else 0.5)
        for plan in rivals
        if plan.kind == kind or not {plan.kind, kind} & {"link", "image"}
    )
    return max(0.0, max(leads, default=0.0))


@fit_clue
def unnamed_figure(fit: Fit) -> float:
    """Most pages have some number to spare."""
    if fit.plan.kind != "number":
        return 0.0
    return max(0.0, 1 - 2.5 * fit.named - 2 * max(0.0, looks_like_name(fit) - 0.3))


@fit_clue
def unnamed_text(fit: Fit) -> float:
    """And some words, which neither are named for the attribute nor look like it."""
    is_plain = fit.plan.type.name == "string" and not fit.plan.attribute.conditions.regexes
    return max(0.0, 1 - 2.5 * fit.named - 1.5 * max(0.0, looks_like_name(fit))) if is_plain else 0.0


@fit_clue
def said_to_be_another_kind(fit: Fit) -> float:
    """The page calls the column a place, say, where the attribute is a person."""
    wanted = {kind for kind, strength in fit.plan.name.kinds.items() if strength > 0.4}
    said = kinds_said(fit.column)
    if not said or not wanted & _DISTINCT_KINDS or not wanted.isdisjoint(said):
        return 0.0
    return max(0.0, 1 - 2 * fit.named) * (not said.isdisjoint(_DISTINCT_KINDS))


@fit_clue
def labelled_otherwise(fit: Fit) -> float:
    """A header or label stands by the column, and does not speak of this attribute."""
    shown = (cue.strength for cue in cues_of(fit.column) if cue.source == "header" or cue.text.endswith(":"))
    return max(shown, default=0.0) * max(0.0, 1 - 2.5 * fit.named)


@fit_clue
def has_label(fit: Fit) -> float:
    return max((cue.strength for cue in cues_of(fit.column) if cue.source in SHOWN), default=0.0)


@fit_clue
def looks_like_name(fit: Fit) -> float:
    """The values have the form that the attribute's name promises: a person, a place, a year."""
    likeness = fit.plan.name.fits([cell.text for cell, _ in fit.valid[:8]])
    if patterned(fit) > 0.9:  # the user's word goes before ours
        return max(0.0, likeness)
    return likeness if fit.plan.kind == "text" or fit.plan.expects_figures else 0.0


@fit_clue
def typical(fit: Fit) -> float:
    """Maštera's hit rate: how near the values lie to the spec's ``mid``."""
    attribute = fit.plan.attribute
    return _hit_rate(attribute.conditions, fit) + _hit_rate(attribute.prefer, fit)


@fit_clue
def preferred(fit: Fit) -> float:
    prefer = fit.plan.attribute.prefer
    if not (prefer.regexes or prefer.value or prefer.length):
        return 0.0
    return mean(meets(prefer, cell, value) for cell, value in fit.valid)


@fit_clue
def patterned(fit: Fit) -> float:
    """The values fit a pattern that says more than "some digit"."""
    patterns = fit.plan.attribute.conditions.regexes
    return min(1.0, max(len(pattern.source) for pattern in patterns) / 9) if patterns else 0.0


def _hit_rate(conditions: Conditions, fit: Fit) -> float:
    rates = []
    if conditions.length and conditions.length.mid is not None:
        rates.append(mean(_nearness(len(cell.text), conditions.length) for cell, _ in fit.valid))
    if conditions.value and conditions.value.mid is not None:
        sizes = [size for _, value in fit.valid if (size := magnitude(value)) is not None]
        rates.append(mean(_nearness(size, conditions.value) for size in sizes) if sizes else 0.0)
    # A mid that merely lies halfway between wide limits says little.
    return mean(rates) - 0.5 if rates else 0.0


def _nearness(size: float, limits: Range) -> float:
    mid = limits.mid or 0.0
    edge = limits.min if size < mid else limits.max
    reach = abs(edge - mid) if edge is not None else abs(mid)
    by_limits = max(0.0, 1 - abs(size - mid) / (reach + 1))
    if limits.min is not None and limits.max is not None and mid == (limits.min + limits.max) / 2:
        return 0.35 + 0.3 * by_limits
    return (by_limits + (min(abs(size), abs(mid)) + 1) / (max(abs(size), abs(mid)) + 1)) / 2


@column_clue
def several(column: Column) -> float:
    """Of a list: records that hold more than one value."""
    counts = [len(cells) for cells in column.items or () if cells]
    return math.sqrt(sum(count > 1 for count in counts) / len(counts)) if counts else 0.0


@column_clue
def varied_count(column: Column) -> float:
    """Of a list: as many values in every record are separate fields."""
    return len({len(cells) for cells in column.items or () if cells}) > 1


@column_clue
def cut_apart(column: Column) -> float:
    return column.origin is not None and several(column) > 0


@column_clue
def repeated_item(column: Column) -> float:
    """Of a list: one value that nearly every record has is a label or a button."""
    lists = [{cell.text for cell in cells} for cells in column.items or () if cells]
    counts = Counter(text for texts in lists for text in texts)
    return len(lists) > 2 and max(counts.values()) >= 0.9 * len(lists) and len(counts) > 1


@column_clue
def unsplit(column: Column) -> float:
    """Of a list: its values are lists still."""
    cells = column.all_cells[:24]
    return sum(", " in cell.raw or "\n" in cell.raw or len(cell.node.children) > 2 for cell in cells) / len(
        cells
    )


@fit_clue
def part_of_fuller(fit: Fit) -> float:
    """Another column has these same cells and more like them."""
    column = fit.column
    for other in fit.peers:
        is_fuller = len(other.column.all_cells) > len(column.all_cells) and cut_apart(
            other.column
        ) <= cut_apart(column)
        if is_fuller and column.spans <= other.column.spans and _looks(other.column) <= _looks(column):
            if strays_from_name(other) > strays_from_name(fit):
                continue
            is_labelled = (cue := naming(fit.plan, column)[1]) is not None and cue.source in ("label", "unit")
            if not is_labelled or _labels(other.column) <= _labels(column):
                return 1.0
    return 0.0


def _looks(column: Column) -> set[tuple[str, str]]:
    return {(node.tag, first_class(node)) for node in map(element_of, column.all_cells)}


def _labels(column: Column) -> set[str]:
    return {label_key(cell, record) for cell, record in placed(column)}


@fit_clue
def groups_records(fit: Fit) -> float:
    """A heading, for the kind of value that lists are grouped by."""
    kinds = ("date", "weekday", "month", "year", "time", "category", "place")
    return above_record(fit.column) and fit.plan.means(*kinds)
