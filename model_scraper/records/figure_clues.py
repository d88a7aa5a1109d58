"""Clues for numbers, prices and dates."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from model_scraper.document import flags
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import amounts_in, dates_in, numbers_in, roles_of
from model_scraper.document.nodes import Node
from model_scraper.records.clues import flagged, placed, share
from model_scraper.records.columns import Column
from model_scraper.records.fit import Fit, column_clue, fit_clue
from model_scraper.shortcuts import mean
from model_scraper.signature.text_ops import word_after
from model_scraper.values.times import find_times

_JOINED_BEFORE = re.compile(r"(?:[A-Za-z]|[^\W\d][-/_]|\d{3}[-/]|\d[.,])\Z")
_JOINED_AFTER = re.compile(r"[-/_][^\W\d]{1,3}\d|[A-Za-z]{1,2}\d|[-/]\d{3}|[.,]\d")
_SCALE = re.compile(r"\s?(?:/|(?:[^\W\d]+ ){1,2})\s?(?:5|10|100)(?:[.,]0)?(?![\d/.,-])")
_RANGE = re.compile(r"\s?[^\w\s]?\s?[-–—:~～]\s?[^\w\s]?\d")


def _text_around(cell: Cell) -> Cell:
    """The element, or attribute, that the figure stands in."""
    start, end = (0, len(cell.source)) if cell.attribute else (cell.node.start, cell.node.end)
    return Cell(
        cell.source, max(start, cell.start - 150), min(end, cell.end + 150), cell.node, cell.attribute
    )


def _rest(cell: Cell) -> int:
    around = _text_around(cell)
    return around.end - around.start - (cell.end - cell.start)


@column_clue
def stands_alone(column: Column) -> float:
    return mean(1 / (1 + max(0, _rest(cell) - 3) / 8) for cell in column.present[:12])


@column_clue
def in_prose(column: Column) -> float:
    return mean(min(1.0, max(0.0, (_rest(cell) - 25) / 50)) for cell in column.present[:12])


@column_clue
def ends_text(column: Column) -> float:
    """The figure comes last in its text, as a price does on a menu."""
    return share(column, lambda cell: _text_around(cell).end - cell.end < 8) > 0.7


@column_clue
def in_varied_words(column: Column) -> float:
    """The words around the figure differ from record to record: it is part of a name."""
    frames = {re.sub(r"[\W\d]+", "", _text_around(cell).raw)[:30] for cell in column.present}
    return (len(frames) - 1) / len(column.present) if len(frames) > 2 else 0.0


@column_clue
def in_code(column: Column) -> float:
    def joined(cell: Cell) -> bool:
        before = _JOINED_BEFORE.search(cell.source, max(0, cell.start - 4), cell.start)
        return not cell.found.currency and bool(before or _JOINED_AFTER.match(cell.source, cell.end))

    return share(column, joined)


@column_clue
def in_date_or_time(column: Column) -> float:
    def inside(cell: Cell) -> bool:
        around = _text_around(cell)
        if not _rest(cell) or cell.found.currency or cell.found.percent:
            return False
        times = find_times(around.text)
        return any(cell.overlaps(date) for date in dates_in(column.sample.document, around)) or any(
            start <= cell.start - around.start < end for start, end in times
        )

    cells = column.present[:4]
    return sum(map(inside, cells)) / len(cells)


@fit_clue
def part_of_date(fit: Fit) -> float:
    return in_date_or_time(fit.column) * (1 - fit.plan.means("year"))


@column_clue
def second_of_range(column: Column) -> float:
    def follows(cell: Cell) -> bool:
        figures = numbers_in(column.sample.document, _text_around(cell))
        return any(b.start == cell.start and _RANGE.match(cell.source, a.end) for a, b in pairwise(figures))

    return share(column, follows)


@fit_clue
def upper_end_as_named(fit: Fit) -> float:
    return second_of_range(fit.column) if fit.plan.is_upper else 0.0


@column_clue
def before_scale(column: Column) -> float:
    def is_scaled(cell: Cell) -> bool:
        scale = _SCALE.match(cell.source, cell.end)
        return scale is not None and ("/" in scale[0] or scale.end() <= _text_around(cell).end)

    return share(column, is_scaled)


@fit_clue
def out_of_as_named(fit: Fit) -> float:
    """The figure is "4 out of 5" or "8.1/10", which a rating is and little else."""
    return before_scale(fit.column) if fit.plan.means("rating") else 0.0


@fit_clue
def unit_of_another(fit: Fit) -> float:
    """A word follows every figure, and does not speak of this attribute."""
    words = Counter(map(word_after, fit.column.present[:8]))
    word, count = words.most_common(1)[0]
    return count / words.total() * max(0.0, 1 - 3 * fit.named) if word.isalpha() else 0.0


@column_clue
def bracketed(column: Column) -> float:
    def inside(cell: Cell) -> bool:
        before = cell.source[max(0, cell.start - 12) : cell.start]
        return before.rfind("(") > max(before.rfind(")"), before.rfind("\n"))

    return share(column, inside)


@column_clue
def small_print(column: Column) -> float:
    return flagged(column, flags.NOTE)


@column_clue
def has_currency(column: Column) -> float:
    return share(column, lambda cell: cell.found.is_amount)


@column_clue
def is_percent(column: Column) -> float:
    return share(column, lambda cell: cell.found.percent)


@column_clue
def has_decimals(column: Column) -> float:
    return min(
        1.0, 2 * share(column, lambda cell: re.search(r"[.,](?:\d\d?|\d{4,})$|^0[.,]", cell.found.digits))
    )


@column_clue
def counts_rows(column: Column) -> float:
    """The numbers rise with the records' places."""
    sample = column.sample
    if "places" not in sample.memo:
        sample.memo["places"] = {record: place for place, record in enumerate(sample.everyone)}
    offsets = [
        int(cell.found.digits) - sample.memo["places"][record]
        for cell, record in zip(column.cells, sample.records, strict=True)
        if cell and cell.found.digits.isdigit() and len(cell.found.digits) < 7
    ]
    if len(offsets) < max(3, 0.8 * len(column.present)):
        return 0.0
    return bool(max(offsets) - min(offsets) <= len(sample.everyone) // 25)


@fit_clue
def row_number(fit: Fit) -> float:
    """For a rank that is the value; for any other number it is a decoy."""
    return counts_rows(fit.column) * (2 * fit.plan.means("rank") - 1)


@fit_clue
def stray_currency(fit: Fit) -> float:
    return has_currency(fit.column) * (1 - 2 * fit.plan.means("money")) * (not fit.plan.attribute.example)


@fit_clue
def percent_as_named(fit: Fit) -> float:
    meant = fit.plan.means("percent")
    sign = 1.0 if meant > 0.8 else -0.2 if meant > 0.4 else -1.0
    return is_percent(fit.column) * sign * (not fit.plan.attribute.example)


@fit_clue
def fraction_as_typed(fit: Fit) -> float:
    return has_decimals(fit.column) if fit.plan.attribute.type == "float" else 0.0


@fit_clue
def unmarked_money(fit: Fit) -> float:
    """A price needs a currency, or a name."""
    return (1 - min(1.0, 2 * has_currency(fit.column))) * max(0.0, 1 - 1.6 * fit.named)


@fit_clue
def zero(fit: Fit) -> float:
    return mean(value <= 0 for _, value in fit.valid)


def _roles(column: Column) -> list[frozenset[str]]:
    """A record's only amount is no old price, nor a unit price among others, whatever it is called."""
    if "roles" not in column.memo:
        column.memo["roles"] = [
            roles and roles - _idle_roles(column, record)
            for cell, record in placed(column)[:10]
            for roles in [roles_of(cell)]
        ]
    return column.memo["roles"]  # type: ignore[no-any-return]


def _idle_roles(column: Column, record: Node) -> frozenset[str]:
    """The roles that tell none of a record's amounts from another."""
    whole = cell_of(record)
    amounts = amounts_in(column.sample.document, whole) if whole else []
    wanted = {role for plan in column.sample.plans for role in plan.price_roles}
    shared = frozenset.intersection(*map(roles_of, amounts)) - wanted if amounts else frozenset()
    return shared | {"old"} if len({amount.found.digits for amount in amounts}) == 1 else shared


@fit_clue
def other_role(fit: Fit) -> float:
    """An old, unit, ex-VAT, shipping or monthly price, where the attribute's name asks for no such thing."""
    return mean(bool(roles and not roles & fit.plan.price_roles) for roles in _roles(fit.column))


@fit_clue
def wanted_role(fit: Fit) -> float:
    wanted = fit.plan.price_roles
    return mean(bool(roles & wanted) for roles in _roles(fit.column)) - 0.5 if wanted else 0.0


@fit_clue
def lacks_role(fit: Fit) -> float:
    """An old price is wanted, with no price to compare it with, and nothing marks this amount as one."""
    is_wanted = bool(fit.plan.price_roles) and not fit.plan.above
    return max(0.0, -2 * wanted_role(fit)) * max(0.0, 1 - fit.named) if is_wanted else 0.0


@fit_clue
def struck_out(fit: Fit) -> float:
    return flagged(fit.column, flags.STRUCK) * (-1 if "old" in fit.plan.price_roles else 1)


@fit_clue
def above_a_lower_price(fit: Fit) -> float:
    """A somewhat lower amount stands right beside it, and is what the buyer pays."""
    if fit.plan.price_roles or fit.plan.above or fit.plan.is_upper:
        return 0.0
    return beside_lower_amount(fit.column)


@column_clue
def beside_lower_amount(column: Column) -> float:
    def undercut(cell: Cell) -> bool:
        near = Cell(cell.source, max(0, cell.start - 14), min(len(cell.source), cell.end + 14), cell.node)
        own = _rough(cell)
        return any(
            other.found.currency and 0.25 * own < _rough(other) < own and not roles_of(other)
            for other in numbers_in(column.sample.document, near)
        )

    return share(column, lambda cell: not cell.attribute and cell.found.currency and undercut(cell))


def _rough(cell: Cell) -> float:
    whole = re.sub(r"[.,]\d{1,2}$", "", cell.found.digits)
    return float(re.sub(r"\D", "", whole)[:15] or 0)


@column_clue
def whole_date(column: Column) -> float:
    return share(column, lambda cell: cell.found.complete)


@column_clue
def no_day(column: Column) -> float:
    return share(column, lambda cell: cell.found.day is None and not cell.found.relative)


@column_clue
def for_machines(column: Column) -> float:
    return column.address.source == "datetime"


@column_clue
def completes_text(column: Column) -> float:
    """A tooltip has the whole date, where some of the texts lack the year or are relative."""

    def says_less(cell: Cell) -> bool:
        shown = cell_of(cell.node) if cell.attribute and cell.found.complete else None
        dates = dates_in(column.sample.document, shown) if shown else []
        return bool(dates) and (dates[0].found.relative or not dates[0].found.complete)

    return any(map(says_less, column.present))


@column_clue
def relative(column: Column) -> float:
    return share(column, lambda cell: cell.found.relative)
