"""What each language and country does by convention. scripts/locale_table.py writes the table."""

from __future__ import annotations

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple, TypedDict

_OLDER_TAGS = {"no": "nb", "iw": "he", "in": "id", "tl": "fil", "sh": "sr"}
# Pages often name the country where the language belongs.
_COUNTRIES_AS_TAGS = {"cz": "cs", "jp": "ja", "ua": "uk", "dk": "da", "gr": "el", "cn": "zh", "kr": "ko"}


class CalendarWords(TypedDict):
    months: dict[str, int]
    weekdays: list[str]
    relative: dict[str, str]


class Table(TypedDict):
    conventions: dict[str, str]
    codes: list[str]
    currencies: dict[str, str]
    countries: dict[str, str]
    calendars: dict[str, CalendarWords]


class Conventions(NamedTuple):
    decimal: str
    group: str
    day_first: bool


@cache
def table() -> Table:
    loaded: Table = json.loads(files("model_scraper.values").joinpath("locales.json").read_bytes())
    return loaded


@lru_cache(maxsize=64)
def split_tag(language: str) -> tuple[str, str]:
    """``de-AT`` gives ``("de", "AT")``."""
    base, *rest = language.replace("_", "-").split("-")
    base = base.lower()
    country = next((part.upper() for part in rest if len(part) == 2), "")
    return _OLDER_TAGS.get(base) or _COUNTRIES_AS_TAGS.get(base, base), country


def is_default(language: str) -> bool:
    """Whether the tag may be a template's default, which says little about the page."""
    return split_tag(language) in (("", ""), ("en", ""), ("en", "US"))


def conventions(language: str) -> Conventions:
    base, country = split_tag(language)
    known = table()["conventions"]
    marks = known.get(f"{base}-{country}") or known.get(base) or known["en"]
    return Conventions(marks[0], marks[1], marks[2] == "d")
