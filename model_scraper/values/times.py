"""Clock times and their zones."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from model_scraper.values.date_words import REGIONAL_ZONES, ZONES
from model_scraper.values.text import plain, remembered

_HOUR = r"(?:[01]?[0-9]|2[0-4])"
_HALF_DAY = r"(?:[ap]\.?\ ?m\b\.?|[صم]\b)"
_CLOCK_WORD = r"(?:uhr|uur|hrs|hs|h|hod|ч)\b"
TIME = re.compile(
    rf"""(?:(?:午前|午後|上午|下午|오전|오후)\ ?)?(?<![0-9:+])(?<![0-9][.,])
    (?: {_HOUR}:[0-5][0-9](?::[0-5][0-9])?(?![0-9]|:[0-9])(?:\ ?(?:{_HALF_DAY}|{_CLOCK_WORD}))?
      | {_HOUR}\.[0-5][0-9]\ ?(?:{_HALF_DAY}|(?:uhr|uur|h|wib)\b|น\.)
      | {_HOUR}\.[0-5][0-9](?=\ ?[-–]\ ?{_HOUR}\.[0-5][0-9]\ ?(?:uhr|uur))
      | (?:1[0-2]|0?[1-9])\ ?[ap]\.?m\b\.?
      | {_HOUR}(?:h|\ h\ |u)[0-5][0-9](?![0-9]|\ ?m)\b
      | {_HOUR}\ ?uhr\b
      | {_HOUR}[時时点點시](?![間间간])(?:\ ?[0-5]?[0-9][分분]|半)?
    ) | \b(?:klo|kl\.?|ore|godz\.|pukul)\ {_HOUR}[.:][0-5][0-9](?![0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
_CLUE = re.compile(r"\d(?:[:：.]\d\d| ?[apuhAPUH時时点點시])")
_AFTERNOON = re.compile(r"p\.? ?m|午後|下午|오후|م")
_MORNING = re.compile(r"a\.? ?m|午前|上午|오전|ص")
_ISO = re.compile(
    r"(?:(?<=\d)T|(?<=\d{4}-\d\d-\d\d) (?=\d\d:))([01]\d|2[0-4]):?([0-5]\d)(?::?([0-5]\d(?:\.\d+)?))?"
    r"(?!\d| ?[AaPp]\.?[Mm]|:)"
)
_OFFSET = re.compile(
    r" ?\(?(?P<name>(?:UTC|GMT) ?)?(?P<sign>[-+−])(?P<hours>(?(name)\d\d?|\d\d))"
    r"(?::?(?P<minutes>[0-5]\d))?(?!\d)"
)
_ZONE_NAME = re.compile(r",? ?[(\[]?([A-Z][a-z]+(?:/[A-Z][A-Za-z_]+){1,2}|[^\W\d]{1,4})(?!\w)")
_ZONES = {name: hours for hours, names in ZONES.items() for name in names.split()}


@remembered
def find_times(text: str) -> tuple[tuple[int, int], ...]:
    """The span (start, end) of each clock time: ``20:30``, ``8pm``, ``20h30``, ``20.30 Uhr``."""
    if not _CLUE.search(text):
        return ()
    return tuple(time.span() for time in TIME.finditer(plain(text)))


def clock_of(text: str) -> timedelta | None:
    """The time since midnight of one span that `find_times` gave."""
    text = plain(text).lower()
    hours, minutes, seconds = [*map(int, re.findall("[0-9]+", text)), 0, 0][:3]
    if _AFTERNOON.search(text) and hours < 12:
        hours += 12
    elif _MORNING.search(text) and hours == 12:
        hours = 0
    clock = timedelta(hours=hours, minutes=30 if "半" in text else minutes, seconds=seconds)
    return clock if clock <= timedelta(hours=24) else None


def iso_clock(text: str, date_end: int) -> tuple[timedelta, tzinfo | None] | None:
    """The time of day and the zone of a text such as ``2026-03-01T18:30:00+01:00``."""
    found = _ISO.search(text)
    if found is None or found.start() > date_end:
        return None
    hours, minutes, seconds = (float(part or 0) for part in found.group(1, 2, 3))
    clock = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    # After "2026-03-01 18:30", "-20:00" is when it ends.
    is_range = found[0][0] == " " and not found[3] and text[found.end() : found.end() + 1] == "-"
    return clock, None if is_range else zone_at(text, found.end(), joined=True)


def zone_at(text: str, start: int, joined: bool = False) -> tzinfo | None:
    """The zone that follows a time: an offset, a name with one meaning, or one such as ``Europe/Oslo``."""
    if offset := _OFFSET.match(text, start):
        hours, minutes = int(offset["hours"]), int(offset["minutes"] or 0)
        is_sure = joined or offset["name"] or offset["sign"] == "+" or re.fullmatch(r" -\d{4}", offset[0])
        if is_sure and hours <= 14:
            return timezone(timedelta(hours=hours, minutes=minutes) * (1 if offset["sign"] == "+" else -1))
    name = found[1] if (found := _ZONE_NAME.match(text, start)) else ""
    if "/" in name or name in REGIONAL_ZONES:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(name if "/" in name else f"America/{REGIONAL_ZONES[name]}")
    hours_ahead = _ZONES.get(name.lower()) if name.isupper() or name == "мск" else None
    return None if hours_ahead is None else timezone(timedelta(hours=hours_ahead))
