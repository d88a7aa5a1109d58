"""Days that share a month or a year with their neighbours: ``5, 12 and 19 March 2027``."""

from __future__ import annotations

import re
from itertools import pairwise

from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import own_calendar
from model_scraper.values.named_dates import ORDINAL, year_after
from model_scraper.values.number_words import AND_WORDS
from model_scraper.values.text import word_key

_REACH = 16
_AND = rf"(?:,? (?:{'|'.join(AND_WORDS.split())}|or|oder|ou|o) | ?[&+] ?)"
_UNTIL = " ?[-–—~〜] ?"
_JOIN = rf"(?P<join>(?P<sure>{_AND}|[、・])|, ?| ?/ |{_UNTIL})"
_DAY_BEFORE = re.compile(
    rf"(?<![\w:$€£/#])(?<![0-9][.,-])(?P<day>[0-3]?[0-9]){ORDINAL}(?P<dot>\.)?{_JOIN}"
    r"(?:(?P<weekday>[^\W\d]{2,10})[.,]? )?$"
)
_DAY_AFTER = re.compile(
    rf"(?:\([^()]{{1,3}}\))?{_JOIN}(?P<day>[0-3]?[0-9])(?:(?P<mark>[日일])|{ORDINAL}(?![\w%/]|[:.][0-9]))"
)
_CLOSES = re.compile(r"$|[,.;)|] | [-–|·@(]| at\b")
_BETWEEN = re.compile(rf"\.?{_JOIN}(?:[^\W\d]{{2,9}}[.,]? )?|\([^()]{{1,3}}\){_UNTIL}")


def with_shared_parts(dates: list[DateText], text: str, language: str) -> list[DateText]:
    """The dates of a plain, lower-case text, with the bare days beside them and the years that they share."""
    whole: list[DateText] = []
    for place, found in enumerate(dates):
        if found.day is None or found.month is None or found.end - found.start == len(text):
            whole.append(found)
            continue
        limit = dates[place + 1].start if place + 1 < len(dates) else len(text)
        listed = limit < len(text) and re.fullmatch(_AND, text[found.end : limit]) is not None
        whole += _days_before(found, text, whole[-1].end if whole else 0, listed, language)
        whole += [found, *_days_after(found, text, limit)]
    return _with_years(whole, text)


def _on_day(found: DateText, start: int, end: int, day: int) -> DateText:
    """Another day of that date's month. Where day and month may change places, it shows which is which."""
    return DateText(start, end, found.year, found.month, day)


def _days_before(found: DateText, text: str, floor: int, listed: bool, language: str) -> list[DateText]:
    """A comma joins too much, as in ``Hall 4, 12 March``, so a list needs an "and" or to open the text."""
    days = [found]
    opening = re.match("[0-9]{1,2}(?![0-9年月년월])", text[found.start : found.start + 3])
    if not opening or int(opening[0]) != found.day:
        return []
    while before := _DAY_BEFORE.search(text, max(floor, days[0].start - _REACH), days[0].start):
        lead = text[max(0, before.start() - _REACH) : before.start()].rstrip(" ,.").rpartition(" ")[2]
        is_named = {word_key(lead), word_key(before["weekday"] or "")} <= own_calendar(language).weekdays
        if before["weekday"] and not is_named:
            break
        is_loose = not (is_named or before["sure"] or "," in before["join"]) or found.order
        if not 0 < int(before["day"]) < (days[0].day or 0) or (is_loose and not before["dot"]):
            break
        listed = listed or bool(is_named or before["sure"] or before["dot"])
        days.insert(0, _on_day(found, before.start(), before.start("join"), int(before["day"])))
    lead = text[: days[0].start].rstrip()
    return days[:-1] if listed or len(days) > 2 or not lead or lead.endswith(":") else []


def _days_after(found: DateText, text: str, limit: int) -> list[DateText]:
    """Those of ``March 5, 12 and 19, 2027`` and ``3月5日、12日``."""
    days, listed = [found], False
    is_open = found.year is None and not text[found.start].isdigit() and not found.order
    if not (is_open or text[found.end - 1] in "日일"):
        return []
    while (after := _DAY_AFTER.match(text, days[-1].end, limit)) and (after["mark"] or is_open):
        if not (days[-1].day or 0) < int(after["day"]) <= 31:
            break
        listed = listed or bool(after["sure"] or after["mark"])
        days.append(_on_day(found, after.start("day"), after.end(), int(after["day"])))
    year, end = year_after(text, days[-1].end) if is_open and len(days) > 1 else (None, 0)
    if year and year > 99:
        return [*days[1:-1], days[-1]._replace(year=year, end=end)]
    is_closed = not is_open or _CLOSES.match(text, days[-1].end)
    return days[1:] if is_closed and (listed or len(days) > 2) else []


def _with_years(dates: list[DateText], text: str) -> list[DateText]:
    """A year after a run of dates, or before it as East Asia writes, holds for the whole run."""
    joined = [at for at, (a, b) in enumerate(pairwise(dates)) if _are_listed(a, b, text)]
    for at in reversed(joined):
        first, last = dates[at : at + 2]
        if first.year is None and last.year:
            dates[at] = first._replace(year=last.year - ((first.month or 0) > (last.month or 0)))
    for at in joined:
        first, last = dates[at : at + 2]
        if last.year is None and first.year:
            dates[at + 1] = last._replace(year=first.year + ((first.month or 0) > (last.month or 0)))
    return [found for found in dates if found.relative or found.exists]


def _are_listed(first: DateText, last: DateText, text: str) -> bool:
    is_plain = all(found.day and found.month and found.order != "?" for found in (first, last))
    return is_plain and _BETWEEN.fullmatch(text, first.end, last.start) is not None
