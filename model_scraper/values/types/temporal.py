"""The types that are read from a date."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Any, ClassVar

from model_scraper.values.date_text import DateText, day_first, proven_order, shifted, to_date
from model_scraper.values.dates import find_dates
from model_scraper.values.times import clock_of, find_times, iso_clock, zone_at
from model_scraper.values.types.base import Cell, Column, Formats, Kind, ValueType

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(?:([T ])\d\d:\d\d[\d:.+Z-]*)?")
_REACH = 48
# What may stand between a date and its time: marks, a weekday in brackets, a word or two such as "at".
_GAP = re.compile(r"[\W_]{0,5}(?:[^\W\d]{1,10}[\W_]{0,4}){0,2}")
_RANGE = re.compile(r" ?(?:[-–—]|to) ?")

Clock = tuple[timedelta, tzinfo | None]


class Date(ValueType):
    name = "date"
    kind: ClassVar[Kind] = "date"
    python: ClassVar[type] = date
    expected = 'a date such as "2026-03-01"'
    has_range = True

    def read(self, column: Column) -> list[Any]:
        dates = [cell.found for cell in column.cells]
        order = column.formats.day_first
        if order is None or proven_order(dates) is not None:
            order = day_first(dates, column.language, column.has_locale)
        return [to_date(found, order, column.now) for found in dates]

    def formats_of(self, column: Column) -> Formats:
        return Formats(day_first=proven_order(cell.found for cell in column.cells))

    def is_shown_by(self, text: str, key: str) -> bool:
        iso = _ISO.fullmatch(text)
        return not (iso and iso[2]) and self.example(text, key, None) is not None

    def example(self, value: object, key: str, locale: str | None) -> object:
        """A whole date as a page would show it, and nothing more."""
        text = value.strip() if isinstance(value, str) else ""
        found = find_dates(text, locale or "")
        is_whole = len(found) == 1 and found[0].complete and len(text) - (found[0].end - found[0].start) < 2
        if not is_whole or text.isdigit():
            return _iso_date(text)
        return to_date(found[0], day_first(found, locale or "", bool(locale)), datetime.now())


class DateTime(Date):
    name = "datetime"
    python = datetime
    other_names = ("timestamp",)
    expected = 'a date with its time, such as "2026-03-01T18:30"'

    def read(self, column: Column) -> list[Any]:
        days = super().read(column)
        return [day and _moment(column, cell, day) for cell, day in zip(column.cells, days, strict=True)]

    def is_shown_by(self, text: str, key: str) -> bool:
        iso = _ISO.fullmatch(text)
        return bool(iso and iso[2] == "T" and self.example(text, key, None))

    def example(self, value: object, key: str, locale: str | None) -> object:
        text = value.strip() if isinstance(value, str) else ""
        found = find_dates(text, locale or "")
        if len(found) != 1 or not found[0].complete:
            return None
        day = to_date(found[0], day_first(found, locale or "", bool(locale)), datetime.now())
        clock = _clock_beside(text, found[0].start, found[0].end)
        return day and clock and _at(day, clock)


def sure_date(value: object) -> date | None:
    """A whole date that can be read in one way only, as ``1 Mar 2026`` can and ``01/03/2026`` cannot."""
    day, other = (Date().example(value, "", locale) for locale in ("en-GB", "en-US"))
    return day if isinstance(day, date) and day == other else None


def _iso_date(value: object) -> date | None:
    if isinstance(value, str) and (match := _ISO.fullmatch(value.strip())):
        with suppress(ValueError):
            return date.fromisoformat(match[1])
    return None


def _moment(column: Column, cell: Cell, day: date) -> datetime | None:
    """The day at its time. Where an element states it twice, the form with a zone is the better."""
    moments = [_stated(cell, day, column.now)]
    for other in column.restated(cell):
        if other_day := to_date(other.found, True, column.now) if other.found.order != "?" else day:
            moments.append(_stated(other, other_day, column.now))
    if cell.found.relative:
        moments.reverse()
    return min(filter(None, moments), key=lambda moment: moment.tzinfo is None, default=None)


def _stated(cell: Cell, day: date, now: datetime) -> datetime | None:
    found: DateText = cell.found
    if found.moment:
        return found.moment
    is_counted = found.shift and found.shift.unit in ("second", "minute", "hour")
    if not is_counted and (clock := _clock_beside(cell.source, cell.start, cell.end)):
        return _at(day, clock)
    return shifted(now.replace(microsecond=0), found.shift) if found.shift else None


def _at(day: date, clock: Clock) -> datetime:
    moment = datetime.combine(day, time(), clock[1]) + clock[0]
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))


def _clock_beside(text: str, start: int, end: int) -> Clock | None:
    """The time that is part of the date at this span, or follows it, or else stands just before it."""
    floor = max(0, start - _REACH)
    own = text[start : end + _REACH]
    if (iso := iso_clock(own, end - start)) is not None:
        return iso
    text, start, end = text[floor : end + 2 * _REACH].replace("\t", " "), start - floor, end - floor
    times = find_times(text)
    after = [at for at, span in enumerate(times) if span[0] >= start and _is_near(text, end, span[0])]
    before = [at for at, span in enumerate(times) if span[1] <= start and _is_near(text, span[1], start)]
    # A time on the date's own line comes before one on the next.
    is_on_line = bool(before) and "\n" not in text[times[before[0]][1] : start]
    if not (after or before):
        return None
    at = before[0] if not after or (is_on_line and "\n" in text[end : times[after[0]][0]]) else after[0]
    if at in before and at and _RANGE.fullmatch(text, times[at - 1][1], times[at][0]):
        at -= 1
    first, last = times[at], times[at]
    if times[at + 1 :] and _RANGE.fullmatch(text, first[1], times[at + 1][0]):
        last = times[at + 1]
    clock, closing = clock_of(text[slice(*first)]), clock_of(text[slice(*last)])
    half_day = timedelta(hours=12)
    if clock is not None and closing and re.search(r"[pP]\.? ?[mM]", text[slice(*last)]):
        is_bare = text[first[1] - 1].isdigit()
        clock += half_day * (is_bare and clock + half_day <= closing)  # "7:30 – 9:00 pm"
    return None if clock is None else (clock, zone_at(text, first[1]) or zone_at(text, last[1]))


def _is_near(text: str, start: int, end: int) -> bool:
    """Across a line break no word may stand between them: it would be another value's label."""
    gap = text[start:end]
    if "\n" in gap:
        return gap.count("\n") == 1 and not any(map(str.isalnum, gap))
    return _GAP.fullmatch(gap) is not None
