"""What an amount is besides the price: old, unit, ex_vat, shipping, instalment, saving, from."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from model_scraper.values import price_words as words
from model_scraper.values.currencies import currency_from, currency_until
from model_scraper.values.text import listed, phrase_pattern, plain, word_key

_REACH = 40
_PRICE_WORD = re.compile("|".join(listed(words.PRICE)))
# What may stand between a word and its amount: marks, an aside in brackets, "price", "only".
_GAP = rf"(?: ?\([^()]*\))?(?: (?:{_PRICE_WORD.pattern}|cost|costs|fee|only|just|of|from|ab))?[ :*()\]】+-]*$"
_LEADS_ON = re.compile(r" ?:| ?[$€£¥]? ?[0-9]")


def _any(phrases: str) -> str:
    return f"(?:{phrase_pattern(listed(phrases)).pattern})"


@cache
def _patterns() -> tuple[dict[str, re.Pattern[str]], dict[str, re.Pattern[str]]]:
    before = {role: _any(phrases) for role, phrases in words.BEFORE.items()}
    after = {role: _any(phrases) for role, phrases in words.AFTER.items()}
    untaxed = rf"|{_any(words.WITHOUT)} ?(?:[0-9,]{{1,4}} ?% ?)?{_any(words.TAX)}|{_any(words.TAX_EXCLUDED)}"
    measure = "(?:[0-9,]{1,5} ?)?" + _any(words.MEASURES).replace(r"\b(?:", "(?:", 1)
    before["shipping"] = f"(?<!free )(?<!gratis )(?<!kostenloser )(?<!бесплатная ){before['shipping']}"
    before["ex_vat"] += untaxed
    before["unit"] += rf"|{_any(words.PER)} ?{measure}|\b(?=1){measure} ?=|(?:{before['unit']}) \w+"
    before["instalment"] += r"|\b(?:[2-9]|[1-9][0-9]) ?[x×](?: de| sans frais)?"
    after["ex_vat"] += untaxed
    after["unit"] = rf"{_any(words.PER)} ?{measure}"
    after["instalment"] += rf"|{_any(words.PER)} ?{_any(words.MONTHS)}|[x×] ?[0-9]+ ?{_any(words.MONTHS)}"
    return (
        {role: re.compile(f"(?:{pattern}){_GAP}") for role, pattern in before.items()},
        {role: re.compile(rf"[ *(\[]*(?:{pattern})") for role, pattern in after.items()},
    )


def price_roles(before: str, after: str) -> frozenset[str]:
    """The roles that the words directly before and after an amount give it. Its currency may be in either.

    Words that introduce the next amount do not count: ``$20 shipping: $5``.
    """
    return _roles_before(before[-_REACH:]) | _roles_after(after[:_REACH])


@lru_cache(maxsize=4096)
def _roles_before(text: str) -> frozenset[str]:
    text = plain(text).rstrip()
    key = word_key(text[: len(text) - len(currency_until(text, len(text)))])
    roles = {role for role, pattern in _patterns()[0].items() if pattern.search(key)} if key else set()
    return frozenset(roles - {"from"} if "old" in roles else roles)


@lru_cache(maxsize=4096)
def _roles_after(text: str) -> frozenset[str]:
    text = plain(text).lstrip()
    text = text[len(currency_from(text, 0)) :]
    key = word_key(text)
    found = {role: pattern.match(key) for role, pattern in _patterns()[1].items()} if key else {}
    return frozenset(
        role
        for role, said in found.items()
        if said and (role == "unit" or not _LEADS_ON.match(key, said.end()))
    )


@cache
def _role_names() -> dict[str, str]:
    return {word_key(name): role for role, names in words.NAMES.items() for name in listed(names)}


def roles_named(names: Iterable[str]) -> frozenset[str]:
    """The roles that the words of a class name or an attribute's name speak of."""
    keys = (_PRICE_WORD.sub("", word_key(name)) for name in names)
    return frozenset(role for key in keys if (role := _role_names().get(key)))
