"""Text to comparable words."""

import re
import unicodedata
from functools import lru_cache

# Accents, Hebrew and Arabic vowel points, and joiners: writers use or omit them at will.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u00ad\u200c\u200d]")
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(rf"\d+|[{_UNSPACED}]+|(?:[^\W\d_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+")
_HUMP = re.compile(r"(?<=[a-zß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])")
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")


def fold(text: str) -> str:
    """Remove case and accents: "Wohnfläche" gives "wohnflache"."""
    if text.isascii():
        return text.lower()
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=16384)
def split_words(text: str) -> tuple[str, ...]:
    """The folded words and numbers of a text or an identifier.

    >>> split_words("product-card__oldPrice2")
    ('product', 'card', 'old', 'price', '2')
    """
    return tuple(_WORD.findall(fold(_HUMP.sub(" ", text))))


def is_unspaced(word: str) -> bool:
    """Whether the word is in a script that joins its words, such as Chinese or Thai."""
    return _UNSPACED_LETTER.match(word) is not None


def same_word(a: str, b: str) -> bool:
    """Whether two words are the same but for number."""
    a, b = sorted((fold(a), fold(b)), key=len)
    return b in (a, a + "s", a + "es", a[:-1] + "ies")
