"""Clues about two attributes' columns together."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import islice

from model_scraper.document.cells import Cell
from model_scraper.document.nodes import first_class
from model_scraper.records.clues import above_record, element_of, has_header
from model_scraper.records.columns import Column
from model_scraper.records.figure_clues import bracketed
from model_scraper.records.fit import Fit
from model_scraper.shortcuts import mean
from model_scraper.spec.plan import are_twins
from model_scraper.words import split_words
from model_scraper.words.order import shown_first, smaller

_CELLS_COMPARED = 6
_POINTERS = ("link", "image")


class Pair:
    """Two fits, in the spec's order, and their cells in the records that have both."""

    def __init__(self, one: Fit, other: Fit) -> None:
        self.one, self.other = (one, other) if one.plan.position < other.plan.position else (other, one)
        rows = zip(self.one.column.cells, self.other.column.cells, strict=True)
        self.cells = [(a, b) for a, b in rows if a and b][:_CELLS_COMPARED]
        self.kinds = {one.plan.kind, other.plan.kind}
        self.types = {one.plan.attribute.type, other.plan.attribute.type}

    def share(self, test: Callable[[Cell, Cell], object]) -> float:
        return sum(1 for a, b in self.cells if test(a, b)) / len(self.cells) if self.cells else 0.0

    def overlap(self) -> float:
        if self.one.column.items is None and self.other.column.items is None:
            is_named = (
                self.one.plan is not self.other.plan
                and has_header(self.one.column)
                and self.one.column is not self.other.column
            )
            return self.share(lambda a, b: _read_one_thing(a, b, is_named))
        rows = [
            (a, b) for a, b in zip(_items(self.one.column), _items(self.other.column), strict=True) if a and b
        ]
        return mean(any(x.overlaps(y) for x in a[:9] for y in b[:9]) for a, b in rows[:6]) if rows else 0.0


def _read_one_thing(a: Cell, b: Cell, is_named: bool) -> bool:
    """The same text, or an element's text and its date for machines."""
    if a.overlaps(b):
        return not (a[:3] == b[:3] and _spans_columns(a) and is_named)
    return "datetime" in (a.attribute, b.attribute) and a.node is b.node and a.attribute != b.attribute


def _spans_columns(cell: Cell) -> bool:
    """A table's cell that stands under two headers is the value for both."""
    holder = next((node for node in (cell.node, *islice(cell.node.ancestors(), 3)) if node.tag == "td"), None)
    if holder is None or holder.parent is None or holder.get("colspan") in (None, "", "1"):
        return False
    return holder.end - holder.start == cell.end - cell.start and len(holder.parent.children) > 1


def _items(column: Column) -> list[list[Cell]]:
    return column.items or [[cell] if cell else [] for cell in column.cells]


def same_cell(pair: Pair) -> float:
    """Two attributes of one kind read the same text."""
    if len(pair.kinds) > 1 or (pair.types & {"currency", "bool"} and len(pair.types) > 1):
        return 0.0
    overlap = pair.overlap()
    if overlap and (pair.one.plan.above or pair.other.plan.above):
        return overlap**3  # a price that stands alone is no old price, and is dropped later
    return overlap


def figure_inside_text(pair: Pair) -> float:
    if len(pair.kinds) == 1 or pair.kinds & {*_POINTERS} or pair.types & {"currency", "bool"}:
        return 0.0
    if _is_year_in_name(pair):
        return 0.2 * pair.overlap()
    # A long text may well mention the figure; a short one is the figure again.
    length = pair.share(lambda a, b: max(a.end - a.start, b.end - b.start) > 60)
    at_edge = pair.share(lambda a, b: min(abs(a.start - b.start), abs(a.end - b.end)) < 5)
    return pair.overlap() * (0.9 - 0.4 * length + 0.5 * at_edge)


def _is_year_in_name(pair: Pair) -> bool:
    """A wine's or a car's name holds its year; a film's has it beside it, in brackets."""
    for year, name in ((pair.one, pair.other), (pair.other, pair.one)):
        if year.plan.means("year") > 0.8 and name.plan.plays("title"):
            return not bracketed(year.column)
    return False


def same_values(pair: Pair) -> float:
    if len(pair.kinds) > 1 or pair.types & {"currency", "bool"}:
        return 0.0
    if pair.kinds == {"text"}:
        # A film's director may be its producer, where the page names both.
        return mean(_said_again(a, b) for a, b in pair.cells) * (
            0.3 if min(pair.one.named, pair.other.named) > 0.9 and has_header(pair.one.column) else 1.0
        )
    return pair.share(lambda a, b: a.text == b.text and not a.overlaps(b)) ** 2 + pair.share(
        lambda a, b: a.attribute and a.text == b.text
    )


def _said_again(a: Cell, b: Cell) -> float:
    short, long = sorted((a.text, b.text), key=len)
    if a.overlaps(b) or short not in long or len(long) > len(short) + 100:
        return 0.0
    return (
        1.0
        if len(short) > 0.6 * len(long)
        else (1.0 if long.startswith(short) or long.endswith(short) else 0.5) * (len(short) > 4)
    )


def _order(pair: Pair) -> float:
    """1 if the page shows the two in the spec's order, -1 if the other way round."""
    if (
        not pair.cells
        or pair.kinds & {*_POINTERS}
        or above_record(pair.one.column)
        or above_record(pair.other.column)
    ):
        return 0.0
    return 2 * pair.share(lambda a, b: (a.node.index, a.start) < (b.node.index, b.start)) - 1


def _named_order(pair: Pair) -> int:
    return shown_first(pair.one.plan.key, pair.other.plan.key) if len(pair.kinds) == 1 else 0


def in_order(pair: Pair) -> float:
    return _order(pair) / len(pair.one.column.sample.plans) if not _named_order(pair) else 0.0


def alike_in_order(pair: Pair) -> float:
    """Among attributes of one type the spec's order says more, and most of neighbours."""
    is_alike = len(pair.types) == 1 and not _named_order(pair)
    return _order(pair) / (pair.other.plan.position - pair.one.plan.position) if is_alike else 0.0


def twins_in_order(pair: Pair) -> float:
    return _order(pair) if are_twins(pair.one.plan, pair.other.plan) and not _named_order(pair) else 0.0


def ordered_as_named(pair: Pair) -> float:
    """Home comes before away, whichever the spec lists first."""
    return _named_order(pair) and _named_order(pair) * _order(pair)


def title_before_text(pair: Pair) -> float:
    one, other = pair.one.plan, pair.other.plan
    sign = one.plays("title") * other.plays("long_text") - other.plays("title") * one.plays("long_text")
    return sign and sign * _order(pair)


def sized_as_named(pair: Pair) -> float:
    """The minimum is below the maximum, and a bank buys for less than it sells."""
    sign = smaller(pair.one.plan.key, pair.other.plan.key)
    if not sign or pair.kinds != {"number"} or pair.one.plan.many or pair.other.plan.many:
        return 0.0
    rows = [(a, b) for a, b in zip(pair.one.values, pair.other.values, strict=True) if a and b and a != b]
    return mean(
        1.0 if 0.15 < float(a) / float(b) < 6 and sign * (float(b) - float(a)) > 0 else -1.0 for a, b in rows
    )


def twins_alike(pair: Pair) -> float:
    if not are_twins(pair.one.plan, pair.other.plan):
        return 0.0
    one, other = pair.one, pair.other

    def alike(a: Cell, b: Cell) -> float:
        x, y = element_of(a), element_of(b)
        sizes = sorted((a.end - a.start + 4, b.end - b.start + 4))
        return ((x.path == y.path) + (first_class(x) == first_class(y)) + sizes[0] / sizes[1]) / 3

    likeness = mean(alike(a, b) for a, b in pair.cells) if pair.cells else 0.0
    return likeness - abs(one.filled - other.filled) - 0.6


def kin_together(pair: Pair) -> float:
    """Attributes whose names share a word, such as seller and seller_location, stand close."""
    words, others = split_words(pair.one.plan.key), split_words(pair.other.plan.key)
    if pair.kinds & {*_POINTERS} or not pair.cells or not {*words} & {*others}:
        return 0.0
    return mean(1 / max(1, abs(a.node.first - b.node.first)) for a, b in pair.cells) - 0.4


def side_by_side(pair: Pair) -> float:
    """Two values make up one text between them."""
    if not pair.one.column.address.ops or not pair.other.column.address.ops or pair.kinds & {*_POINTERS}:
        return 0.0

    def shares_text(a: Cell, b: Cell) -> bool:
        gap = max(a.start, b.start) - min(a.end, b.end)
        return a.source == b.source and 0 <= gap <= 5 and element_of(a) is element_of(b)

    return pair.share(shares_text)


def greater_as_stated(pair: Pair) -> float:
    for high, low in ((pair.one, pair.other), (pair.other, pair.one)):
        if high.plan.above == low.plan.key and not high.plan.many and not low.plan.many:
            rows = [(a, b) for a, b in zip(high.values, low.values, strict=True) if None not in (a, b)]
            signs = [1.0 if a > b else -1.0 if a < b else 0.0 for a, b in rows]
            return mean(signs) - 0.5 if any(signs) else -1.5
    return 0.0


def link_on_title(pair: Pair) -> float:
    """The record's link is on its title, and a link named after an attribute is on that attribute."""
    if pair.kinds != {"link", "text"}:
        return 0.0
    link, text = (pair.one, pair.other) if pair.one.plan.kind == "link" else (pair.other, pair.one)
    words = set(split_words(link.plan.key))
    if words & set(split_words(text.plan.key)):
        # A link around the whole record holds every text, and is none's but the title's.
        is_tight = pair.share(lambda a, b: abs(len(a.node.text) - len(b.node.text)) < 30)
        strength = max(is_tight, text.plan.plays("title"))
    else:
        strength = text.plan.plays("title") * (1.0 if link.plan.plays("own_link") else 0.25)
    return strength and strength * pair.share(lambda a, b: a.node.holds(b.node) or b.node.holds(a.node))


def link_on_other(pair: Pair) -> float:
    """The record's own link is not the one on its author or its category."""
    link, other = (pair.one, pair.other) if pair.one.plan.kind == "link" else (pair.other, pair.one)
    if not link.plan.plays("own_link") or other.plan.kind != "text" or other.plan.plays("title"):
        return 0.0
    is_about_another = other.plan.means("person", "organisation", "place", "category")
    return is_about_another * pair.share(lambda a, b: a.node.text == b.node.text)


def currency_of_price(pair: Pair) -> float:
    return pair.share(lambda a, b: a.node.holds(b.node) or b.node.holds(a.node)) * (
        pair.types == {"currency", "price"}
    )


def spread_as_in_example(pair: Pair) -> float:
    """Rates drift together, so the ratio of two of the example's numbers outlasts the numbers."""
    anchor = pair.one.column.sample.anchor
    examples = [*pair.one.plan.attribute.example, *pair.other.plan.attribute.example]
    if (
        anchor is None
        or pair.kinds != {"number"}
        or len(examples) != 2
        or pair.one.plan.many
        or pair.other.plan.many
    ):
        return 0.0
    values = [pair.one.values[anchor], pair.other.values[anchor]]
    if not all(isinstance(number, Decimal | float | int) and number > 0 for number in (*examples, *values)):
        return 0.0
    known, found = (math.log(float(a) / float(b)) for a, b in (examples, values))  # type: ignore[arg-type]
    if abs(known) > 0.5:
        return 0.0
    return max(-1.0, 1 - abs(found - known) / (abs(known) + 0.002))


PAIR_CLUES = {
    clue.__name__: clue
    for clue in (
        same_cell,
        figure_inside_text,
        same_values,
        in_order,
        alike_in_order,
        twins_in_order,
        ordered_as_named,
        title_before_text,
        sized_as_named,
        twins_alike,
        kin_together,
        side_by_side,
        greater_as_stated,
        link_on_title,
        link_on_other,
        currency_of_price,
        spread_as_in_example,
    )
}
