"""Dates that count from now: ``2 days ago``, ``vor 3 Std.``, ``yesterday at 14:05``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from model_scraper.values.date_text import DateText
from model_scraper.values.date_words import Calendar, own_calendar, world_calendar
from model_scraper.values.text import is_spaced_letter, plain, word_key
from model_scraper.values.times import find_times

_REACH = 32
_LONGEST_PHRASE_TEXT = 48
_COUNT = re.compile(r"(?<![0-9.,:])([0-9]{1,3})\+? ?(?=([^\W\d][^\s\d]{0,11}))")
_CONNECTOR = re.compile(r"(?: (?:at|um|à|às|a las|alle|om|kl\.?|klo|o|v|в|о))?[ ,|·-]*$")
_WORD_START = re.compile(r"(?<![^ (])[^ (]")


def counted_dates(text: str, language: str) -> Iterator[DateText]:
    """Candidates such as ``3 hours ago`` in a plain, lower-case text."""
    for count in _COUNT.finditer(text):
        if not _may_count(count[2], language):
            continue
        after = word_key(text[count.end() : count.end() + _REACH])
        found = _counted(count, after, own_calendar(language)) or _counted(count, after, world_calendar())
        if found:
            yield found


@lru_cache(maxsize=8192)
def _may_count(word: str, language: str) -> bool:
    """Whether what follows a count could begin with this word. Few can, and a page repeats the others."""
    key = word_key(word)
    calendars = own_calendar(language), world_calendar()
    return any(
        after.startswith(key) or (key.startswith(after) and not _continues(after[-1], key[len(after)]))
        for calendar in calendars
        for _, after, _ in calendar.counted.get(key[:1], ())
    )


def _counted(count: re.Match[str], following: str, calendar: Calendar) -> DateText | None:
    text = count.string
    for before, after, shift in calendar.counted.get(following[:1], ()):
        if not following.startswith(after) or _continues(after[-1], following[len(after) : len(after) + 1]):
            continue
        start = _start_of(before, text, count.start()) if before else count.start()
        if start is not None:
            ends = range(count.end() + len(after), min(len(text), count.end() + _REACH) + 1)
            end = next((end for end in ends if word_key(text[count.end() : end]) == after), count.end())
            end += text[end : end + 1] == "."
            return DateText(start, end, shift=shift._replace(amount=shift.amount * int(count[1])))
    return None


def _continues(last: str, following: str) -> bool:
    return is_spaced_letter(last) and is_spaced_letter(following)


def _start_of(words: str, text: str, end: int) -> int | None:
    for start in range(end - len(words), max(-1, end - len(words) - 4), -1):
        if word_key(text[start:end]) == words and not _continues(words[0], text[start - 1 : start]):
            return start
    return None


@lru_cache(maxsize=8192)
def _ends_phrase(word: str, language: str) -> bool:
    key = word_key(word).lstrip("(")
    return key in world_calendar().last_words or key in own_calendar(language).last_words


def may_be_phrase(text: str, language: str) -> bool:
    """A quick test of a text with no digit, before `phrase_date`."""
    return len(text) <= _LONGEST_PHRASE_TEXT and _ends_phrase(
        plain(text).rstrip(" ).").rpartition(" ")[2], language
    )


def phrase_date(text: str, language: str, has_digit: bool) -> DateText | None:
    """A word such as ``yesterday`` that ends a short, plain text, or stands before its time.

    After other words it must be in lower case or follow a mark: ``USA Today`` is a name.
    """
    if len(text) > _LONGEST_PHRASE_TEXT:
        return None
    times = find_times(text) if has_digit else ()
    if times and times[0][0] > 0:
        text = _CONNECTOR.sub("", text[: times[0][0]], count=1)
    text = text.rstrip(" ).")
    if not _ends_phrase(text.rpartition(" ")[2], language):
        return None
    words = word_key(text).replace("(", "").split(" ")
    for size in range(min(len(words), 5), 0, -1):
        phrase = " ".join(words[-size:])
        shift = own_calendar(language).phrases.get(phrase)
        if shift is None and size == len(words) and (times or len(phrase) > 4 or not phrase.isascii()):
            shift = world_calendar().phrases.get(phrase)
        if shift and len(starts := [word.start() for word in _WORD_START.finditer(text)]) >= size:
            start = starts[-size]
            labelled = not text[:start].rstrip()[-1:].isalpha()
            if labelled or (len(words) - size <= 2 and not text[start].isupper()):
                return DateText(start, len(text), shift=shift)
    return None
