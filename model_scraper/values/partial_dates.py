"""Texts that are dates only where they stand: a Unix time, and a day or a time under a heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import NamedTuple

from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import TIME_NAMES
from model_scraper.values.dates import find_dates, is_weekday, month_of
from model_scraper.values.forms import YEAR
from model_scraper.values.named_dates import ORDINAL
from model_scraper.values.text import LETTER, plain, remembered
from model_scraper.values.times import find_times

_UNIX = re.compile(
    r"(9[0-9]{8}|1[0-9]{9}|2[01][0-9]{8})(?:[0-9]{3}|[0-9]{6}|\.[0-9]+)?|/Date\(([0-9]{10})[0-9]{3}.*"
)
_TIME_NAME = re.compile(TIME_NAMES, re.VERBOSE | re.IGNORECASE)
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_DAY = re.compile(
    rf"(?:(?P<before>{LETTER}{{2,12}})[.,]{{0,2}} ?)?(?P<day>[0-3]?[0-9])(?P<ending>[日일]|{ORDINAL})\.?"
    rf"(?:,? ?\(?(?P<after>{LETTER}{{1,12}})\.?\)?)?"
)
_WORDS = re.compile(rf"{LETTER}{{2,}}")
_MOST_OTHER_WORDS = 2


class Period(NamedTuple):
    """The year, month or day that a heading names."""

    date: DateText
    is_bare: bool  # the heading says nothing else


def unix_date(text: str, names: str) -> DateText | None:
    """The whole text as seconds, or thousandths of them, if the names around it speak of a time."""
    found = _UNIX.fullmatch(text)
    if not found or not (found[2] or _TIME_NAME.search(_CAMEL_HUMP.sub(" ", names))):
        return None
    moment = datetime.fromtimestamp(int(found[1] or found[2]), timezone.utc)
    return DateText(0, len(text), moment.year, moment.month, moment.day, moment=moment)


@remembered
def lone_day(text: str, language: str) -> tuple[DateText, bool] | None:
    """The day of ``Sat 14``, ``14日`` or ``14``, and whether the text itself shows that it is a day."""
    found = _DAY.fullmatch(plain(text))
    if not found or not 0 < int(found["day"]) <= 31:
        return None
    words = [word for word in found.group("before", "after") if word]
    if not all(is_weekday(word, language) for word in words):
        return None
    return DateText(0, len(text), day=int(found["day"])), bool(words) or found["ending"] in ("日", "일")


@remembered
def lone_time(text: str) -> DateText | None:
    """The span of the time that opens a short text, with no day yet."""
    times = find_times(text)
    return DateText(*times[0]) if times and times[0][0] == 0 else None


@remembered
def period_of(text: str, language: str) -> Period | None:
    """What a heading such as ``2023``, ``March``, ``Events in March 2027`` or ``Sat 14 March`` names."""
    dates = find_dates(text, language)
    if not dates and (month := month_of(text, language)):
        return Period(DateText(0, len(text), month=month), True)
    if not dates and (year := YEAR.search(text)):
        dates = (DateText(*year.span(), int(year[0])),)
    if len(dates) != 1:
        return None
    rest = f"{text[: dates[0].start]} {text[dates[0].end :]}"
    words = [word for word in _WORDS.findall(rest) if not is_weekday(word, language)]
    if len(words) > _MOST_OTHER_WORDS or re.search(r"\d", re.sub(r"\(\d+\)", "", rest)):
        return None
    return Period(dates[0], not words)


def completed(found: DateText, above: Sequence[DateText]) -> DateText | None:
    """The date with what it lacks from the periods above it, nearest first; None if that makes no date."""
    if found.day is None and found.month is None:
        day = next((period for period in above if period.day or period.relative), None)
        if day is None:
            return None
        found = day._replace(start=found.start, end=found.end)
    elif found.month is None:
        month = next((period for period in above if period.month and period.order != "?"), None)
        if month is None:
            return None
        found = found._replace(month=month.month)
    dated = next((period for period in above if period.year), None)
    if dated and dated.year and found.year is None and not found.relative:
        # "2 January" under "December 2023" is in 2024.
        apart = (
            dated.month - found.month
            if dated.month and found.month and "?" not in (dated.order, found.order)
            else 0
        )
        found = found._replace(year=dated.year + (apart > 9) - (apart < -9))
    return found if found.relative or found.exists else None
