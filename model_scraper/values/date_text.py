"""A date as a text states it, and the calendar day that this means."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from model_scraper.values.date_words import Shift
from model_scraper.values.locales import conventions, is_default

_LEAP_YEAR = 2000
_YEARS_AHEAD = 20  # a two-digit year further ahead than this belongs to the last century


class DateText(NamedTuple):
    start: int
    end: int
    year: int | None = None  # below 100 where the century is not stated
    month: int | None = None
    day: int | None = None
    order: str = ""  # of a date in figures: "dm", "md", or "?" where day and month may change places
    separator: str = ""
    shift: Shift | None = None
    moment: datetime | None = None  # of a Unix time

    @property
    def complete(self) -> bool:
        return None not in (self.year, self.month, self.day)

    @property
    def relative(self) -> bool:
        return self.shift is not None

    @property
    def exists(self) -> bool:
        year = self.year if self.year and self.year > 99 else _LEAP_YEAR
        return _date(year, self.month or 0, 1 if self.day is None else self.day) is not None


def proven_order(dates: Iterable[DateText]) -> bool | None:
    """Whether the day comes first in most dates that can be read one way only; None if there are none."""
    orders = [found.order for found in dates]
    lead = orders.count("dm") - orders.count("md")
    return lead > 0 if lead else None


def day_first(dates: Iterable[DateText], language: str, settled: bool = False) -> bool:
    """Decide for a column whether ``03/04`` is the third of April.

    What the dates prove comes first. Then comes a locale that the user gave (``settled``) or a language
    other than a template's English; then dots, and the reading that keeps the dates close together.
    """
    column = list(dates)
    if (proven := proven_order(column)) is not None:
        return proven
    if settled or not is_default(language):
        return conventions(language).day_first
    undecided = [found for found in column if found.order == "?"]
    if any(found.separator == "." for found in undecided):
        return True
    firsts, seconds = {found.day for found in undecided}, {found.month for found in undecided}
    # Days of one month, unless they could be the first of each month.
    return len(firsts) > 2 and len(seconds) == 1 and seconds != {1}


def to_date(found: DateText, day_first: bool, now: datetime) -> date | None:
    """The day meant. With no year it is the one nearest to ``now``; with no day, the month's first."""
    if found.shift:
        return moment.date() if (moment := shifted(now, found.shift)) else None
    month, day = found.month or 0, found.day or 1
    if found.order == "?" and not day_first:
        month, day = day, month
    if found.year is None:
        near = (_date(now.year + years, month, day) for years in (0, -1, 1))
        return min(filter(None, near), key=lambda option: abs(option - now.date()), default=None)
    latest = now.year + _YEARS_AHEAD
    return _date(found.year if found.year > 99 else latest - (latest - found.year) % 100, month, day)


def shifted(now: datetime, shift: Shift) -> datetime | None:
    if shift.unit in ("month", "year"):
        year, month = divmod(
            now.year * 12 + now.month - 1 + shift.amount * (12 if shift.unit == "year" else 1), 12
        )
        day = next(filter(None, (_date(year, month + 1, now.day - back) for back in range(4))), None)
        return datetime.combine(day, now.timetz()) if day else None
    return now + timedelta(**{f"{shift.unit}s": shift.amount})


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
