"""Currency signs, codes and words, and the ISO 4217 code that they stand for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from model_scraper.values import currency_words as words
from model_scraper.values.locales import split_tag, table
from model_scraper.values.text import is_spaced_letter, plain, remembered

_WORD_STARTS = re.compile(r"[^\W\d\u2e80-\uffff]+|[^\s\d]")


class _Spellings(NamedTuple):
    meanings: dict[str, list[str]]
    leading: dict[str, list[str]]  # those that may stand before an amount
    sizes_by_first: dict[str, list[int]]  # by first character: their lengths, the greatest first
    sizes_by_last: dict[str, list[int]]  # by last character, of the leading ones
    doubtful: frozenset[str]


@cache
def _codes() -> frozenset[str]:
    return frozenset(table()["codes"])


@cache
def _spellings() -> _Spellings:
    def spelled(group: dict[str, str]) -> dict[str, list[str]]:
        return {sign: codes.split() for codes, signs in group.items() for sign in signs.split()}

    doubtful = spelled(words.DOUBTFUL_SIGNS)
    leading = spelled(words.SIGNS) | doubtful | {code: [code] for code in _codes()}
    meanings = {
        form: codes
        for word, codes in spelled(words.WORDS).items()
        for form in ((word, word.capitalize(), word.upper()) if word.islower() else (word,))
    } | leading
    unsure = frozenset([*doubtful, *words.DOUBTFUL_CODES.split()])
    return _Spellings(meanings, leading, _sizes_by(meanings, 0), _sizes_by(leading, -1), unsure)


def _sizes_by(signs: Iterable[str], place: int) -> dict[str, list[int]]:
    sizes: dict[str, list[int]] = {}
    for character, size in sorted({(sign[place], len(sign)) for sign in signs}, reverse=True):
        sizes.setdefault(character, []).append(size)
    return sizes


def currency_from(text: str, start: int) -> str:
    """The currency that begins at this place in a ``plain`` text, or an empty string."""
    spellings = _spellings()
    for size in spellings.sizes_by_first.get(text[start : start + 1], ()):
        if (sign := text[start : start + size]) in spellings.meanings:
            following = text[start + len(sign) : start + len(sign) + 1]
            if not (is_spaced_letter(following) and (is_spaced_letter(sign[-1]) or sign[-1] == ".")):
                return sign
    return ""


def currency_until(text: str, end: int) -> str:
    """The currency that ends at this place in a ``plain`` text and may stand before an amount."""
    spellings = _spellings()
    for size in spellings.sizes_by_last.get(text[end - 1 : end], ()):
        start = max(0, end - size)
        if (sign := text[start:end]) in spellings.leading:
            is_in_word = is_spaced_letter(sign[0]) and is_spaced_letter(text[start - 1 : start])
            if not is_in_word:
                return sign
    return ""


def is_doubtful(shown: str) -> bool:
    """Whether the sign is as often something else, as in ``TOP 10`` or ``R 5``."""
    return shown in _spellings().doubtful


def is_currency_code(text: str) -> bool:
    return text.strip() in _codes()


def possible_codes(shown: str) -> list[str]:
    return _spellings().meanings.get(plain(shown).strip(), [])


@remembered
def find_currency(text: str) -> str:
    """The sign, code or word that the text shows; a code wins, as in ``$10 CAD``.

    A word that has other meanings counts only beside a figure or on its own.
    """
    text = plain(text).strip()
    found = ""
    for word in _WORD_STARTS.finditer(text):
        sign = currency_from(text, at := word.start())
        if sign and _is_meant(sign, text[max(0, at - 4) : at], text[at + len(sign) : at + len(sign) + 12]):
            if is_currency_code(sign):
                return sign
            found = found or sign
    return found


def _is_meant(sign: str, before: str, after: str) -> bool:
    if is_doubtful(sign):
        alone = not before and not after and is_currency_code(sign)
        return alone or before.strip()[-1:].isdigit() or bool(re.match(r" ?\d+[., ]\d\d", after))
    if is_currency_code(sign) or not sign.rstrip(".").isalpha():
        return True
    before, after = before.strip(" (/,.-–")[-1:], after.strip(" )")[:1]
    return before.isdigit() or after.isdigit() or before in ("万", "億", "만") or not (before or after)


def currency_code(shown: str, language: str, url: str = "") -> str:
    """The ISO 4217 code, or ``shown`` itself where the page does not settle it.

    A shared sign such as ``$`` or ``kr`` is settled by the site's country domain, then by the country in
    the language tag, then by a language that belongs to one country.
    """
    codes = possible_codes(shown)
    if len(codes) == 1:
        return codes[0]
    local = (table()["currencies"].get(country) for country in _countries(language, url))
    return next((code for code in local if code and code in codes), words.USUAL.get(shown.lower(), shown))


def _countries(language: str, url: str) -> list[str]:
    try:
        domain = (urlsplit(url).hostname or "").rpartition(".")[2]
    except ValueError:
        domain = ""
    base, country = split_tag(language)
    return [
        "" if domain in words.GENERIC_DOMAINS else {"uk": "GB", "gov": "US"}.get(domain, domain.upper()),
        country,
        "" if base in words.WIDESPREAD_LANGUAGES else table()["countries"].get(base, ""),
    ]
