"""Units of measure: the one after a figure, the one in an attribute's name, and conversion between them."""

from __future__ import annotations

import re
from decimal import Context, Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from model_scraper.values import unit_words as words
from model_scraper.values.number_text import tidied
from model_scraper.values.text import LETTER, is_spaced_letter

_ROUNDING = Context(prec=10)
_NAME_WORDS = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W_A-Z]*[²³]?")


class Unit(NamedTuple):
    measure: str  # "time", "mass", …
    size: Decimal


SECOND, MINUTE, HOUR = (Unit("time", Decimal(size)) for size in (1, 60, 3600))


@cache
def _units() -> dict[str, dict[str, Unit]]:
    units: dict[str, dict[str, Unit]] = {}
    for measure, sizes in words.UNITS.items():
        for size, spellings in sizes.items():
            for word in spellings.split():
                units.setdefault(word, {})[measure] = Unit(measure, Decimal(size))
    return units


@cache
def _pattern() -> re.Pattern[str]:
    unspaced = sorted((w for w in _units() if w[0].isalpha() and not is_spaced_letter(w[0])), key=len)
    return re.compile(
        rf"""[ -]?(?:(?P<first>sq|square|fl|кв|ตร)\.?\ ?(?!{LETTER}{{7}}))?
        (?P<word>(?=[\u0e00-\uffff])(?:{"|".join(reversed(unspaced))}|㎡)|[kк]?[mм]/[hsчс]\b
          |{LETTER}{{1,12}}(?:[23]\b)?)
        | (?P<mark>["″”'′])""",
        re.VERBOSE | re.IGNORECASE,
    )


def meanings(word: str) -> dict[str, Unit]:
    """What the word is a unit of: ``m`` is one of time and one of length."""
    return _units().get(word, {})


def unit_at(text: str, start: int) -> tuple[str, int]:
    """The unit that follows a figure in a ``plain`` text, and where it ends; else an empty string."""
    found = _pattern().match(text, start)
    if found is None:
        return "", start
    word, end = (found["word"] or found["mark"]).lower(), found.end()
    word = f"{found['first'].lower()}_{word}" if found["first"] else word
    units = _units()
    if word not in units and word[-1] in "23":  # "1h2m"
        word, end = word[:-1], end - 1
    if word == "'" and text[end : end + 1] == "'":
        word, end = '"', end + 1
    is_phrase = (
        word in ("in", "an") and text[end + 1 : end + 2].isalpha() and text[end] == " "
    )  # "3 in stock"
    return (word, end) if word in units and not is_phrase else ("", start)


@lru_cache(maxsize=1024)
def unit_in_name(name: str) -> str:
    """The unit that a name or a label states, as ``weight_kg`` and ``Area (sq ft)`` do."""
    parts = [word.lower() for word in _NAME_WORDS.findall(name)]
    weak, per = words.WEAK_IN_NAMES.split(), words.PER.split()
    stated = []
    for at, word in enumerate(parts):
        if word in per:
            # The value of `km_per_hour` is no length, nor is that of `price_per_kg` a mass.
            return ""
        pair = "_".join(parts[max(0, at - 1) : at + 1])
        joined = next((w for w in (pair, pair.replace("_", "/")) if at and w in _units()), "")
        if joined:
            stated = [joined]
        elif word in _units() and (
            (word not in weak and (len(word) > 2 or word in ("kg", "km", "cm", "mm", "gb", "hp", "kw")))
            or (0 < at == len(parts) - 1 and not stated)
        ):
            stated.append(word)
    return stated[-1] if stated else ""


def converted(value: Decimal, shown: Unit, wanted: Unit) -> Decimal:
    return value if shown == wanted else tidied(_ROUNDING.divide(value * shown.size, wanted.size))


def in_unit(value: Decimal, shown: str, wanted: str) -> Decimal | None:
    """The value in the unit of an attribute's name. None if the two measure different things."""
    sources, targets = meanings(shown), meanings(wanted)
    if not sources or not targets:
        return value
    measure = next((measure for measure in reversed(targets) if measure in sources), None)
    if wanted == "min" and (measure is None or sources[measure].size > HOUR.size):
        return value  # `age_min` is a minimum
    if measure:
        return converted(value, sources[measure], targets[measure])
    return value if len(shown) == 1 and shown.isalpha() else None  # "2019 г." is a year, and no grams
