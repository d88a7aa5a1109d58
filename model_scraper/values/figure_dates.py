"""Dates whose month is a figure: ``2024-03-12``, ``12.3.24``, ``令和6年3月12日``."""

from __future__ import annotations

import re
from collections.abc import Iterator

from model_scraper.values.calendars import from_persian
from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import ERAS, ROMAN_MONTHS, YEAR_FIRST_LANGUAGES, own_calendar
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.values.locales import is_default, split_tag
from model_scraper.values.text import word_key

_BUDDHIST_OFFSET = 543

_CLUE = re.compile(r"[0-9](?: ?[-./] ?[0-9ivx]| ?[年月년월]| th| [ivx]+ |[0-9]{7})")
_START = r"(?<![0-9])(?<![0-9][.,:])(?:(?<![0-9]/)|(?=[0-9]{4}-))"
_END = r"(?![0-9]|[.,/][0-9]|\ ?[%€$])"
_ISO_TIME = r"(?:t[0-9]{2}:?[0-9]{2}(?::?[0-9]{2}(?:\.[0-9]+)?)?(?:z|[+-][0-9]{2}(?::?[0-9]{2})?)?)?"
_THREE_FIGURES = re.compile(
    rf"""(?:(?P<era>\b[rhs]|令和|平成|昭和))?{_START}(?P<first>[0-9]{{1,4}})(?:\ (?=/))?(?P<mark>[-./])\ ?
    (?P<second>[0-9]{{1,2}})\ ?(?P=mark)\ ?(?P<third>[0-9]{{4}}|[0-9]{{1,2}}(?!:))
    (?![0-9]|(?P=mark)[0-9]+(?![0-9]*[:./])|\ ?%){_ISO_TIME}""",
    re.VERBOSE,
)
_TWO_FIGURES = re.compile(
    rf"{_START}(?<![$€£a-z])(?<![0-9]-)([0-9]{{1,2}})([-./]) ?([0-9]{{1,2}}){_END}(?!-[0-9]+-)(\.?)"
)
_MONTH_AND_YEAR = re.compile(rf"(0[1-9]|1[0-2])/({MODERN_YEAR})")
_COMPACT = re.compile(rf"(?<![\w./-])({MODERN_YEAR})([01][0-9])([0-3][0-9]){_ISO_TIME}(?![\w-]|[.,][0-9])")
_EAST_ASIAN = re.compile(
    rf"""(?:(?P<era>{"|".join(ERAS)})?\ ?(?<![0-9])(?P<year>[0-9]{{1,4}}|元)\ ?(?:\([^()]{{2,8}}\))?[年년]
    \ ?(?:\([^()]{{2,8}}\))?\ ?)?
    (?<![0-9])(?P<month>[0-9]{{1,2}})\ ?[月월](?:\ ?(?P<day>[0-9]{{1,2}})\ ?[日일号號])?""",
    re.VERBOSE,
)
_VIETNAMESE = re.compile(
    r"(?<![0-9])(?P<day>[0-9]{1,2}) (?:tháng|thg|th) ?(?P<month>[0-9]{1,2})"
    r"(?:(?:,| năm)? (?P<year>[0-9]{4}))?\b"
)
_ROMAN = re.compile(rf"(?<![0-9])([0-9]{{1,2}})(?:\. ?|[ -])([ivx]{{1,4}})(?:\. ?|[ -])({MODERN_YEAR})\b")
_VERSION = re.compile(r"(?:\bv|\bver\.?|versi\w+:?|верси\w+:?|§) ?$")
_THEN_TIME = re.compile(r",? (?:- )?[0-9]{1,2}:[0-9]{2}| ?\([月火水木金土日월화수목금토일]")
_LAST_WORD = re.compile(r"([^\W\d]{2,})[.,]{0,2} $")


def figure_dates(text: str, language: str) -> Iterator[DateText]:
    """Candidates in a plain, lower-case text, surest first. They may overlap, or not exist."""
    if not _CLUE.search(text):
        return
    for parts in _THREE_FIGURES.finditer(text):
        if not _VERSION.search(text, max(0, parts.start() - 12), parts.start()):
            yield from _three_figures(parts, language)
    if not text.isascii():
        yield from _east_asian(text)
    for parts in _VIETNAMESE.finditer(text):
        year = int(parts["year"]) if parts["year"] else None
        yield DateText(*parts.span(), year, int(parts["month"]), int(parts["day"]))
    for parts in _ROMAN.finditer(text):
        if parts[2] in ROMAN_MONTHS:
            yield DateText(*parts.span(), int(parts[3]), ROMAN_MONTHS.index(parts[2]) + 1, int(parts[1]))
    for parts in _COMPACT.finditer(text):
        yield DateText(*parts.span(), int(parts[1]), int(parts[2]), int(parts[3]))
    for parts in _TWO_FIGURES.finditer(text):
        if _is_day_and_month(parts, language):
            yield _either_order(parts.span(), None, int(parts[1]), int(parts[3]), parts[2])
    if whole := _MONTH_AND_YEAR.fullmatch(text):
        yield DateText(*whole.span(), int(whole[2]), int(whole[1]))


def full_year(year: int) -> int | None:
    """A four-figure year of the common or the Buddhist era; None for any other number."""
    if 2400 <= year <= 2700:
        return year - _BUDDHIST_OFFSET
    return year if 1500 <= year <= 2199 else None


def thai_year(year: int) -> int:
    """A two-figure year in Thai: 67 is 2567 of the Buddhist era, but 24 is 2024."""
    return 2500 + year - _BUDDHIST_OFFSET if 45 <= year < 90 else year


def _three_figures(parts: re.Match[str], language: str) -> Iterator[DateText]:
    first, second, third = (int(parts[name]) for name in ("first", "second", "third"))
    widths = len(parts["first"]), len(parts["second"]), len(parts["third"])
    base, span, mark = split_tag(language)[0], parts.span(), parts["mark"]
    if parts["era"]:
        if base == "ja" or not parts["era"].isascii():
            yield DateText(*span, ERAS[parts["era"]] + first, second, third)
    elif widths[0] == 4:
        if year := full_year(first):
            yield DateText(*span, year, second, third)
        elif base == "fa" and 1300 <= first < 1500 and (day := from_persian(first, second, third)):
            yield DateText(*span, day.year, day.month, day.day)
    elif widths[0] == 3:
        if base == "zh" and first < 150:
            yield DateText(*span, ERAS["民國"] + first, second, third)
    elif widths[2] == 4:
        if year := full_year(third):
            yield _either_order(span, year, first, second, mark)
    elif base in YEAR_FIRST_LANGUAGES and widths[0] == 2:
        yield DateText(*span, first, second, third)
    # "1.2.10" is a version and "5-3-12" a team's record, unless the language writes its dates so.
    elif widths[2] == 2 and (mark == "/" or widths == (2, 2, 2) or not is_default(language)):
        yield _either_order(span, thai_year(third) if base == "th" else third, first, second, mark)


def _either_order(span: tuple[int, int], year: int | None, first: int, second: int, mark: str) -> DateText:
    if second > 12:
        return DateText(*span, year, first, second, "md", mark)
    return DateText(*span, year, second, first, "dm" if first > 12 else "?", mark)


def _is_day_and_month(parts: re.Match[str], language: str) -> bool:
    """Two figures are more often a price, a score or a rating, so a date needs some further sign."""
    text, mark, padded = parts.string, parts[2], len(parts[1]) == len(parts[3]) == 2
    word = _LAST_WORD.search(text, max(0, parts.start() - 16), parts.start())
    year_first = split_tag(language)[0] in YEAR_FIRST_LANGUAGES
    if mark == "." and int(parts[3]) > 12 and not year_first:
        return False
    if _THEN_TIME.match(text, parts.end()):
        return mark != "-" or padded
    if word and word_key(word[1]) in own_calendar(language).weekdays:
        return mark != "-" or padded
    if mark == ".":
        return bool(parts[4]) and (parts.start() == 0 or not is_default(language))
    if mark == "/":
        return padded and parts[3] != "10" if parts[1][0] != "0" else padded
    return padded and year_first and parts[0] == text


def _east_asian(text: str) -> Iterator[DateText]:
    for parts in _EAST_ASIAN.finditer(text):
        year = int(parts["year"].replace("元", "1")) if parts["year"] else None
        if year and (parts["era"] or 100 <= year < 150):
            year += ERAS[parts["era"] or "民國"]
        if parts["day"] or (year and year > 1500):
            start = parts.start() + parts[0].startswith(" ")
            yield DateText(
                start, parts.end(), year, int(parts["month"]), int(parts["day"]) if parts["day"] else None
            )
