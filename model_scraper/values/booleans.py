"""Yes or no, from a word, a tick, or what a shop says of its stock."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from model_scraper.values import bool_words as words
from model_scraper.values.text import listed, phrase_pattern, remembered, word_key

_LONGEST_ANSWER = 80
_CLAUSE_END = re.compile(r"[,;!(|]| [-–] ")
_NONE_LEFT = re.compile(r"(?<![0-9])(?<![0-9][.,])0(?![0-9]|[.,][0-9])")
_COUNT = re.compile(r"[1-9][0-9]*")


class Stock(NamedTuple):
    """What a text says of whether a thing is to be had."""

    available: bool
    phrase: str  # the words that say so
    is_purchase: bool = False  # they are the caption of a button that buys


@cache
def _answers() -> dict[str, bool]:
    yes = dict.fromkeys([*map(word_key, listed(words.YES)), *words.YES_MARKS], True)
    return yes | dict.fromkeys([*map(word_key, listed(words.NO)), *words.NO_MARKS], False)


@cache
def _availability() -> tuple[re.Pattern[str], re.Pattern[str]]:
    available, unavailable, _ = zip(*words.AVAILABILITY.values(), strict=True)
    return _pattern(",".join(available)), _pattern(",".join(unavailable))


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    return phrase_pattern(listed(phrases))


def _is_negated(clause: str) -> bool:
    """By a word of the same language only: "no" means "in the" in Portuguese."""
    return bool(_NONE_LEFT.search(clause)) or any(
        _pattern(negations).search(clause) and _pattern(available).search(clause)
        for available, _, negations in words.AVAILABILITY.values()
    )


@remembered
def read_bool(text: str) -> bool | None:
    """True or False where a short text says so, else None.

    A bare answer comes first, also after a label (``In stock: no``); then words of availability, which
    ``not`` or a count of 0 reverses; last a tick or cross at the start.
    """
    if len(text) > _LONGEST_ANSWER:
        return None
    key = word_key(text).replace("\ufe0f", "").replace("_", " ").strip(" !")
    answer = _answers().get(key.rpartition(":")[2].strip())
    if answer is not None and not (":" in key and key[-1].isdigit()):
        return answer
    if stock := _stated(key):
        return stock.available
    return _answers().get(key[0]) if key[:1] and key[0] in "✓✔☑✅✗✘❌" else None


@remembered
def read_stock(text: str) -> Stock | None:
    """What a short notice or a button's caption says of stock, else None."""
    if len(text) > _LONGEST_ANSWER:
        return None
    key = word_key(text).replace("_", " ").strip(" !")
    stock = _stated(key)
    if stock and ":" in key:
        return stock._replace(available=bool(read_bool(text)))  # "In stock: no"
    if (not stock or stock.available) and (purchase := _pattern(words.PURCHASE).search(key)):
        return Stock(True, purchase[0], True)
    return stock or (Stock(True, key) if _COUNT.sub("#", key) in _few_left() else None)


def _stated(key: str) -> Stock | None:
    available, unavailable = _availability()
    if found := unavailable.search(key):
        return Stock(False, found[0])
    for clause in _CLAUSE_END.split(key):
        if found := available.search(clause):
            return Stock(not _is_negated(clause), found[0])
    return None


@cache
def _few_left() -> frozenset[str]:
    return frozenset(map(word_key, listed(words.FEW_LEFT)))
