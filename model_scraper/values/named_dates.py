"""Dates whose month has a name: ``March 12th, 2024``, ``12 de marzo``, ``2024. március 12.``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from model_scraper.values.calendars import from_persian
from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import PERSIAN_MONTHS, own_calendar, world_calendar
from model_scraper.values.figure_dates import full_year, thai_year
from model_scraper.values.text import LETTER, word_key

_REACH = 32
_WORD_REACH = 14
_BETWEEN_FIGURES = re.compile("[^0-9]{2,}")
_SURE_LENGTH = 5  # shorter month names of other languages are everyday words: "set", "out", "pro"
_PERSIAN_MONTHS = {word_key(name): number for number, name in enumerate(PERSIAN_MONTHS.split(), 1)}
# Thai abbreviations have dots inside, and some Levantine months are two words.
_WORD = re.compile(rf"[ก-๎]{{1,3}}\.[ก-๎]\.?|(?:كانون |تشرين )?{LETTER}{{2,}}׳?")
ORDINAL = r"(?: ?(?:st|nd|rd|th)\b|er|re|e|de|ste|\.?[º°ª]|:[ae]|-?(?:го|е|ти|ви|ри|ми)|η|ης)?"
_DAY = rf"([0-3]?[0-9]){ORDINAL}"
_UNTIL = r"\.? ?(?:[-–—&]|to|bis|au|al|a|and|und|et|y|t/m) ?"
_DAY_BEFORE = re.compile(
    rf"(?<![0-9:$€£])(?<![0-9][.,])(?:{_DAY}{_UNTIL})?{_DAY}(?:[-/]|[.,]? {{0,2}})(?:(?:de|of|di|ta') |d')?$"
)
_DAY_AFTER = re.compile(
    rf"(?:\.? {{0,2}}|[-/])(?:the )?{_DAY}(?![0-9a-z%]|[:.,][0-9]{{1,2}}(?![0-9]))"
    rf"(?:{_UNTIL}{_DAY}\b(?![:.][0-9]| ?[ap]m))?"
)
_YEAR_AFTER = re.compile(
    r"""(?:[-/]|\.?\ ?,?\ {0,2}(?:del?\ |พ\.ศ\.\ ?|ค\.ศ\.\ ?)?)([0-9]{4})(?![0-9])
      | (?:[-/]|\.?,?\ ?')([0-9]{2})(?![0-9:]|\ [^\W\d]{3})
      | \.?\ ?([0-9]{2})(?=$|,?\ [0-9]{1,2}:[0-9])
      | \ [0-9:]{8}\ (?:[a-z]{3,4}\ |[+-][0-9]{4}\ )?([0-9]{4})\b""",
    re.VERBOSE,
)
_YEAR_BEFORE = re.compile(r"(?<![0-9])([0-9]{4})(?:[-/]|[.,]? ?(?:m\. |gada |g\. |ж\. |\(?e?\)?ko )?)$")


@lru_cache(maxsize=8192)
def _month(word: str, language: str) -> tuple[int | None, bool]:
    """The month that a word names, and whether it surely is a month."""
    key = word_key(word)
    forms = (key, key[1:]) if key.startswith(("ב", "ל")) else (key,)  # Hebrew joins "in" to the name
    for form in forms:
        if month := own_calendar(language).months.get(form):
            return month, True
        if month := world_calendar().months.get(form) or _PERSIAN_MONTHS.get(form):
            return month, len(form) >= _SURE_LENGTH or not form.isascii()
    return None, False


def named_dates(text: str, language: str) -> Iterator[DateText]:
    """Candidates in a plain, lower-case text. A range of days gives both of its ends."""
    for word in _words_near_figures(text):
        month, sure = _month(word[0][:_REACH], language)
        if month is None:
            continue
        for found in _around(text, word, month):
            if word_key(word[0]) in _PERSIAN_MONTHS:
                if found.complete and (day := from_persian(found.year or 0, month, found.day or 0)):
                    yield DateText(found.start, found.end, day.year, day.month, day.day)
            elif _is_plausible(stated := _in_common_era(found, word[0]), sure, text):
                yield stated


def _words_near_figures(text: str) -> Iterator[re.Match[str]]:
    for run in _BETWEEN_FIGURES.finditer(text):
        start, end = run.span()
        head = max(start, text.find(" ", start + _WORD_REACH, end)) if start else 0
        tail = text.rfind(" ", head, max(head, end - _WORD_REACH)) if end < len(text) else end
        if tail <= head or (start and head == start):
            yield from _WORD.finditer(text, start, end)
        else:
            yield from _WORD.finditer(text, start, head)
            yield from _WORD.finditer(text, tail, end)


def _in_common_era(found: DateText, word: str) -> DateText:
    if found.year is None:
        return found
    if found.year > 99:
        return found._replace(year=full_year(found.year))
    return found._replace(year=thai_year(found.year)) if "ก" <= word[0] <= "๎" else found


def _is_plausible(found: DateText, sure: bool, text: str) -> bool:
    if found.day is None:
        return sure and found.year is not None and found.year > 99
    return (
        sure
        or found.year is not None
        or (text[found.start].isdigit() and "." in text[found.start : found.end + 1])
    )


def _around(text: str, word: re.Match[str], month: int) -> list[DateText]:
    start, end = word.span()
    before = _DAY_BEFORE.search(text, max(0, start - _REACH), start)
    after = _DAY_AFTER.match(text, end)
    # In "Round 3 March 12, 2024" the day is the figure that the year follows.
    if after and (not before or ((later := year_after(text, after.end())[0]) and later > 99)):
        year, stop = year_after(text, after.end())
        year, start = (year, start) if year is not None else _year_before(text, start)
        if after[2] and int(after[2]) > int(after[1]):
            last = DateText(after.start(2), stop, year, month, int(after[2]))
            return [DateText(start, after.end(1), year, month, int(after[1])), last]
        return [DateText(start, stop, year, month, int(after[1]))]
    year, end = year_after(text, end)
    if not before:
        year, start = (year, start) if year is not None else _year_before(text, start)
        return [DateText(start, end, year, month)]
    year, start = (year, before.start(2)) if year is not None else _year_before(text, before.start(2))
    last = DateText(start, end, year, month, int(before[2]))
    if before[1] and int(before[1]) < int(before[2]):
        return [DateText(*before.span(1), year, month, int(before[1])), last]
    return [last]


def year_after(text: str, end: int) -> tuple[int | None, int]:
    if found := _YEAR_AFTER.match(text, end):
        year = int(found[found.lastindex or 0])
        if year < 100 or full_year(year) or (1300 <= year < 1500 and not text.isascii()):
            return year, found.end()
    return None, end


def _year_before(text: str, start: int) -> tuple[int | None, int]:
    found = _YEAR_BEFORE.search(text, max(0, start - _REACH), start)
    return (int(found[1]), found.start()) if found and full_year(int(found[1])) else (None, start)
