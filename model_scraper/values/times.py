"""Clock times."""

from __future__ import annotations

import re

from model_scraper.values.text import plain, remembered

_HOUR = r"(?:[01]?[0-9]|2[0-4])"
_HALF_DAY = r"(?:[ap]\.?\ ?m\b\.?|[صم]\b)"
_CLOCK_WORD = r"(?:uhr|uur|hrs|hs|h|hod|ч)\b"
_TIME = re.compile(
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


@remembered
def find_times(text: str) -> tuple[tuple[int, int], ...]:
    """The span (start, end) of each clock time: ``20:30``, ``8pm``, ``20h30``, ``20.30 Uhr``."""
    if not _CLUE.search(text):
        return ()
    return tuple(time.span() for time in _TIME.finditer(plain(text)))
