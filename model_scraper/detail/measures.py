"""Units: a length of time in hours and minutes, and a figure in another unit than its attribute's."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import cache

from model_scraper.detail.words import HOURS, MINUTES, UNITS
from model_scraper.document.cells import Cell
from model_scraper.values.numbers import Number
from model_scraper.values.text import listed
from model_scraper.words import split_words

_HOUR, _MINUTE = (
    "(?:" + "|".join(listed(words)).replace("*", r"[^\W\d]*") + r")(?![^\W\d])" for words in (HOURS, MINUTES)
)
_ISO = re.compile(
    r"P(?:0Y0M)?(?:(?P<d>\d{1,3})D)?T(?=\d)(?:(?P<h>\d{1,4})H)?(?:(?P<m>\d{1,5})M)?(?:[\d.]+S)?"
)
_WRITTEN = re.compile(
    rf"(?<![\d.,/])(?P<h>\d{{1,3}}(?:[.,]\d\d?)?)\s?{_HOUR}\.?"
    rf"(?:\s?(?:\w{{1,3}} )?(?P<m>\d\d?)(?:\s?{_MINUTE}|$))?",
    re.IGNORECASE,
)
_IN_MINUTES = re.compile(rf"(?<![\d.,])(?P<m>\d{{1,4}})\s?(?!m\b){_MINUTE}", re.IGNORECASE)


def duration_in(cell: Cell, attribute: str) -> Cell | None:
    """``1 h 10 min`` or ``PT1H10M`` as one figure: in minutes, unless the attribute's name says hours."""
    in_hours = any(re.fullmatch(_HOUR, word) for word in split_words(attribute))
    text = cell.text
    found = _ISO.fullmatch(text) or _WRITTEN.search(text) or (_IN_MINUTES.search(text) if in_hours else None)
    if not found:
        return None
    days, hours, minutes = (Decimal((found.groupdict().get(part) or "0").replace(",", ".")) for part in "dhm")
    total = (24 * days + hours) * 60 + minutes
    figure = f"{total / 60 if in_hours else total:.2f}"
    return cell.part(cell.start + found.start(), cell.start + found.end(), Number(0, len(figure), figure))


def is_other_unit(attribute: str, unit: str) -> bool:
    """Whether the name has one unit, as ``weight_kg`` has, and the figure another of its kind."""
    shown = _units().get(next(iter(split_words(unit)), ""))
    wanted = next(filter(None, map(_units().get, split_words(attribute)[::-1])), None)
    return bool(shown and wanted and shown[0] == wanted[0] and shown != wanted)


@cache
def _units() -> dict[str, tuple[int, int]]:
    return {
        word: (kind, size)
        for kind, sizes in enumerate(UNITS)
        for size, words in enumerate(sizes)
        for word in split_words(words)
    }
