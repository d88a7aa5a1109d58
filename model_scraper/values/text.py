"""Spellings made alike, so that one pattern or word list serves every script."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import TypeVar, cast

_Reader = TypeVar("_Reader", bound=Callable[..., object])

_LONGEST_REMEMBERED = 200
_ZEROS = "٠۰०০੦૦୦௦౦೦൦๐໐༠၀០"
_SAME_LENGTH: dict[int, str | int] = {
    **{ord(zero) + value: str(value) for zero in _ZEROS for value in range(10)},
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\t\n\r\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2069"), " "),
    **str.maketrans("٫٬٪’ʼ‐‑،İ￥￡￦\u200c", ".'%''--,I¥£₩ "),
}
_TRANSLATED = re.compile("[" + "".join(map(chr, _SAME_LENGTH)) + "]")
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655.׳]")

DIGIT, DIGITS = re.compile(r"\d"), re.compile(r"\d+")
COLONS = (":", "：")
# Letters with the vowel signs of Indic and South-East Asian scripts, which \w leaves out.
LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u0655\u0900-\u0eff\u1000-\u109f\u1780-\u17d3])"


def plain(text: str) -> str:
    """Give ASCII digits, marks and spaces. Every character keeps its place, also after ``lower()``."""
    if text.isascii() and text.isprintable():
        return text
    return text.translate(_SAME_LENGTH) if _TRANSLATED.search(text) else text


def word_key(text: str) -> str:
    """The form in which words are looked up: ``Févr.`` and ``FEVR`` both give ``fevr``."""
    text = plain(text).lower()
    if text.isascii():
        return " ".join(text.replace(".", "").split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).replace("ı", "i")
    return " ".join(unicodedata.normalize("NFC", bare).split())


def is_spaced_letter(character: str) -> bool:
    """Whether this is a letter of a script that ends its words with spaces, unlike Chinese or Thai."""
    return character.isalpha() and character < "\u2e80" and not "\u0e00" <= character <= "\u0eff"


def phrase_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Find any of the phrases, as whole words, in a ``word_key``. A final ``*`` allows any ending."""
    spaced: list[str] = []
    unspaced: list[str] = []
    for phrase in sorted({word_key(phrase) for phrase in phrases}, key=lambda key: (-len(key), key)):
        pattern = re.escape(phrase.rstrip("*"))
        if phrase.endswith("*"):
            pattern += r"\w*"
        elif is_spaced_letter(phrase[-1]):
            pattern += r"\b"
        (spaced if is_spaced_letter(phrase[0]) else unspaced).append(pattern)
    return re.compile("|".join([rf"\b(?:{'|'.join(spaced) or '(?!)'})", *unspaced]))


def listed(phrases: str) -> list[str]:
    """Split a word list that is written with commas."""
    return [phrase for part in phrases.split(",") if (phrase := " ".join(part.split()))]


def remembered(read: _Reader) -> _Reader:
    """Cache a reader's answers for short texts, which recur; long ones would only hold memory."""
    cached = lru_cache(maxsize=8192)(read)

    @wraps(read)
    def reader(*texts: str) -> object:
        return (cached if len(texts[0]) <= _LONGEST_REMEMBERED else read)(*texts)

    return cast(_Reader, reader)
