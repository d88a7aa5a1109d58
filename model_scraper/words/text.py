"""Text to comparable words."""

import re
import unicodedata
from functools import lru_cache

# Accents, Hebrew and Arabic vowel points, and joiners: writers use or omit them at will.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u00ad\u200c\u200d]")
_PLAIN_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_STROKED_LETTER = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(rf"\d+|[{_UNSPACED}]+|(?:[^\W\d_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+")
_ASCII_WORD = re.compile("[0-9]+|[a-zA-Z]+")  # The same, several times as fast.
_HUMP = re.compile(r"(?<=[a-zß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])")
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")


def fold(text: str) -> str:
    """Remove case and accents: "Wohnfläche" gives "wohnflache"."""
    if text.isascii():
        return text.lower()
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _STROKED_LETTER.sub(lambda found: _PLAIN_LETTERS[found[0]], unicodedata.normalize("NFC", bare))


@lru_cache(maxsize=16384)
def split_words(text: str) -> tuple[str, ...]:
    """The folded words and numbers of a text or an identifier.

    >>> split_words("product-card__oldPrice2")
    ('product', 'card', 'old', 'price', '2')
    """
    is_unit = len(text) <= 3 and text[:1].islower()  # "dB", "kWh"
    return tuple(words_of_folded(fold(text if is_unit or text.islower() else _HUMP.sub(" ", text))))


def words_of_folded(folded: str) -> list[str]:
    return (_ASCII_WORD if folded.isascii() else _WORD).findall(folded)


def is_unspaced(word: str) -> bool:
    """Whether the word is in a script that joins its words, such as Chinese or Thai."""
    return not word.isascii() and _UNSPACED_LETTER.match(word) is not None


def singular(word: str) -> str:
    """A folded English word without its regular plural ending."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "tuses")) else word[:-1]
