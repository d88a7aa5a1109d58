"""Dates in any language. Finding is per text; the order of day and month is decided per column."""

from __future__ import annotations

import re
from itertools import chain, pairwise

from model_scraper.values.date_text import DateText, day_first, to_date
from model_scraper.values.date_words import own_calendar, world_calendar
from model_scraper.values.figure_dates import figure_dates
from model_scraper.values.foreign_dates import foreign_dates, may_be_foreign
from model_scraper.values.locales import is_default
from model_scraper.values.named_dates import named_dates
from model_scraper.values.relative_dates import counted_dates, may_be_phrase, phrase_date
from model_scraper.values.shared_dates import with_shared_parts
from model_scraper.values.text import DIGIT, plain, remembered, word_key
from model_scraper.values.times import find_times

__all__ = ["DateText", "day_first", "find_dates", "find_times", "is_weekday", "month_of", "to_date"]

_LONGEST_NAME = 24
_ASCII_DIGIT = re.compile("[0-9]")
_PLAIN_FIGURE = re.compile(r"[-+$£€]? ?[0-9]{1,7}(?:,[0-9]{3})*(?:[.,][0-9]+)? ?[%€]?")
_UNTIL = re.compile(r"\.? ?(?:[-–—~〜]|to|until|bis|au|al|до) ?(?:[^\W\d]{2,9}[.,]? )?")
_MONTH_IN_FIGURES = re.compile("(1[0-2]|0?[1-9]) ?[月월]|thang (1[0-2]|[1-9])")


def may_hold_date(text: str, language: str) -> bool:
    """A quick test before `find_dates`. A Hebrew year may be written in letters."""
    return DIGIT.search(text) is not None or may_be_phrase(text, language) or "תש" in text


@remembered
def find_dates(text: str, language: str = "") -> tuple[DateText, ...]:
    """Every date in the text, in order. A span leaves out the weekday, and the time unless ISO joins it on.

    Words are tried in the page's language, in English, and then in the other major languages.
    """
    text = plain(text)
    dates = _single_dates(text, language)
    if may_be_foreign(text):
        dates = _without_overlaps([*foreign_dates(text.lower(), language), *dates])
    return tuple(with_shared_parts(dates, text.lower(), language)) if dates else ()


@remembered
def find_single_dates(text: str, language: str = "") -> tuple[DateText, ...]:
    """The dates that format-1 signatures count: no lists of days, and none of `foreign_dates`."""
    return tuple(_single_dates(plain(text), language))


def _single_dates(text: str, language: str) -> list[DateText]:
    has_digit = _ASCII_DIGIT.search(text) is not None
    phrase = phrase_date(text, language, has_digit)
    if not has_digit or _PLAIN_FIGURE.fullmatch(text):
        return [phrase] if phrase else []
    text = text.lower()
    stated = (
        found for found in chain(figure_dates(text, language), named_dates(text, language)) if found.exists
    )
    candidates = [*stated, *counted_dates(text, language), *filter(None, [phrase])]
    return _with_range_years(_without_overlaps(candidates), text) if len(candidates) > 1 else candidates


def _without_overlaps(candidates: list[DateText]) -> list[DateText]:
    kept = []
    taken: set[int] = set()
    for found in sorted(candidates, key=lambda found: not found.complete):
        if taken.isdisjoint(span := range(found.start, found.end)):
            taken.update(span)
            kept.append(found)
    return sorted(kept, key=lambda found: found.start)


def _with_range_years(dates: list[DateText], text: str) -> list[DateText]:
    """In ``28 Dec – 3 Jan 2025`` the first date takes its year from the second."""
    for place, (first, last) in enumerate(pairwise(dates)):
        if first.year is None and first.month and last.year and _UNTIL.fullmatch(text, first.end, last.start):
            dates[place] = first._replace(year=last.year - (first.month > (last.month or 12)))
    return dates


@remembered
def is_weekday(text: str, language: str = "") -> bool:
    key = _name_key(text)
    return key in own_calendar(language).weekdays or (
        _may_be_borrowed(key, language) and key in world_calendar().weekdays
    )


@remembered
def month_of(text: str, language: str = "") -> int | None:
    """The number of the month, where the text is no more than its name."""
    key = _name_key(text)
    if figures := _MONTH_IN_FIGURES.fullmatch(key):
        return int(figures[1] or figures[2])
    borrowed = world_calendar().months if _may_be_borrowed(key, language) else {}
    return own_calendar(language).months.get(key) or borrowed.get(key)


def _name_key(text: str) -> str:
    return word_key(text).strip(" ,:()") if len(text) <= _LONGEST_NAME else ""


def _may_be_borrowed(key: str, language: str) -> bool:
    return is_default(language) and (len(key) > 3 or not key.isascii())
