"""Dates of the Islamic, Hebrew and Ethiopian calendars: ``1 Ramadan 1445``, ``כ״ה בכסלו תשפ״ד``."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache

from model_scraper.values.calendars import from_ethiopian, from_hebrew, from_hijri, from_persian
from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import ETHIOPIAN_MONTHS, HEBREW_MONTHS, HIJRI_MONTHS
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.values.locales import split_tag

_Convert = Callable[[int, int, int], date | None]

_CLUE = re.compile(r"(?<![0-9])(?:1[34]|5[78])[0-9]{2}(?![0-9])|תש|[ሀ-ፚ]")
_ONE_SPELLING = str.maketrans("أإآةىیک״", 'اااهييك"')
_HIJRI_YEAR = "1[34][0-9]{2}"
_HIJRI_MARK = r" ?(?:هـ?|a\.?h\b\.?|h\b)"
_IN_FIGURES = re.compile(
    rf"(?<![0-9/.-])(?:({_HIJRI_YEAR})[-/.]([01]?[0-9])[-/.]([0-3]?[0-9])"
    rf"|([0-3]?[0-9])[-/.]([01]?[0-9])[-/.]({_HIJRI_YEAR}))(?![0-9])({_HIJRI_MARK})?"
)
_HEBREW_DIGITS = dict(
    zip("אבגדהוזחטיכלמנסעפצקרשת", [*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400], strict=True)
)


def may_be_foreign(text: str) -> bool:
    return _CLUE.search(text) is not None


@cache
def _calendars() -> list[tuple[re.Pattern[str], Sequence[str], _Convert]]:
    def written(months: Sequence[str], day: str, year: str) -> re.Pattern[str]:
        return re.compile(
            rf"(?<!\w)(?:(?P<day>{day})(?:st|nd|rd|th)?[ ,-]+(?:of |من |ב)?)?(?P<month>{'|'.join(months)})"
            rf"(?(day)| (?P<late_day>{day})(?: ቀን)?)[ ,፣-]+(?P<year>{year})(?![0-9])"
        )

    day, ethiopian = "[0-3]?[0-9]", ETHIOPIAN_MONTHS.split()
    in_letters = f"{day}|[טיכ]\"?[א-ט]|[א-יכל]['׳]?", "5[78][0-9]{2}|(?:ה['׳]?)?תש[י-צ]?\"?[א-צ]"
    return [
        (written(HIJRI_MONTHS, day, _HIJRI_YEAR), HIJRI_MONTHS, from_hijri),
        (written(HEBREW_MONTHS, *in_letters), HEBREW_MONTHS, from_hebrew),
        (written(ethiopian, day, MODERN_YEAR), ethiopian, from_ethiopian),
    ]


def foreign_dates(text: str, language: str) -> Iterator[DateText]:
    """Those of a plain, lower-case text. In figures they need the page's language, or a mark of the era."""
    text = text.translate(_ONE_SPELLING)
    for pattern, months, convert in _calendars():
        for found in pattern.finditer(text):
            month = next(n for n, name in enumerate(months, 1) if re.fullmatch(name, found["month"]))
            year = _number(found["year"].removeprefix("ה"))
            day = _number(found["day"] or found["late_day"])
            yield from _stated(found, convert(year if year > 1000 else 5000 + year, month, day))
    base = split_tag(language)[0]
    for found in _IN_FIGURES.finditer(text):
        if found[7] or base in ("ar", "fa"):
            year, month, day = map(int, found.group(1, 2, 3) if found[1] else found.group(6, 5, 4))
            yield from _stated(found, (from_persian if base == "fa" else from_hijri)(year, month, day))


def _number(text: str) -> int:
    usual = text.translate(str.maketrans("ךםןףץ", "כמנפצ"))
    return int(text) if text.isdigit() else sum(_HEBREW_DIGITS.get(letter, 0) for letter in usual)


def _stated(found: re.Match[str], day: date | None) -> Iterator[DateText]:
    if day:
        yield DateText(*found.span(), day.year, day.month, day.day)
