"""What a name says that its values are."""

from collections.abc import Mapping
from typing import Literal

from model_scraper.words.glossary import glossary
from model_scraper.words.lists import word_lists
from model_scraper.words.phrase import Phrase
from model_scraper.words.reading import strongest
from model_scraper.words.senses import is_english, listed_senses
from model_scraper.words.term import Term
from model_scraper.words.text import singular

Kinds = Mapping[str, float]
Form = Literal["", "words", "number"]  # what the attribute's type says of its values

_LATER_KIND = 0.6
# The word table gives the right kind about every other time.
_GUESSED = 0.45
_NO_NUMBERS = frozenset(("date", "title", "long_text", "person", "organisation", "place", "category"))
_BROADER = {
    "venue": "place",
    "address": "place",
    "country": "place",
    "team": "organisation",
    "brand": "organisation",
    "user": "person",
    "job": "title",
    "postcode": "code",
    "language": "category",
    "currency": "category",
}
# Last words that settle the kind, though they would only qualify elsewhere or are too short to be a head.
_LAST_WORDS: dict[str, Kinds] = {
    "by": {"person": 1.0, "user": 0.7, "organisation": 0.6},
    "at": {"date": 1.0, "time": 0.8},
    "on until till": {"date": 1.0},
    "since": {"date": 1.0, "year": 0.7},
    "no nr": {"code": 1.0, "rank": 0.4},
    "qty cnt": {"count": 1.0},
    "src uri": {"url": 1.0},
    "msg txt": {"long_text": 1.0},
    "pos": {"rank": 1.0},
    "mins secs hrs ms": {"duration": 1.0},
    "km cm mm kg lb lbs oz ml ft mph kph kw": {"measure": 1.0},
    "usd eur gbp": {"money": 1.0},
}
_BY_LAST_WORD = {word: kinds for words, kinds in _LAST_WORDS.items() for word in words.split()}
# After a plural, these ask how many: `seats_left`, `max_guests`.
_TALLIES = frozenset(
    {"left", "available", "remaining", "sold", "used", "free", "received", "total", "written", "no"}
)
_BOUNDS = frozenset({"number", "count", "total", "min", "max"})
# These take the kind of a quantity before them: `invoice_total`, `rent_limit`.
_FIGURES = frozenset({"total", "value", "limit", "target"})
_QUANTITIES = ("money", "count", "percent", "duration")
# What an English word that no list has may be, by its ending.
_BY_ENDING = {
    "person": ("ist", "ian", "man", "eer", "er", "or"),
    "category": ("ness", "ity", "ism", "ship", "ology", "tion", "ment", "ance", "ence", "ing"),
}
_MOMENTS = {(word,) for word in ("start", "starts", "begins", "end", "ends")}  # these qualify, unless last
# When a thing was "planted" or "defended", or how many were.
_BY_PARTICIPLE: Kinds = {"date": 0.6, "year": 0.5, "count": 0.4}
# After a word of one of these kinds, a head of the key's kind only repeats it: "city name", "phone number".
_REPEATS = {
    "title": {*_BROADER, "person", "organisation", "place", "category", "weekday", "month"},
    "code": {"phone", "version", "postcode", "rank", "year"},
    "address": {"email", "url"},
    "long_text": {"title", "date", "time", "place", "category"},
}


def kinds_of(phrase: Phrase, form: Form = "") -> Kinds:
    """The kinds of the head word, as the words around it and the attribute's type settle them."""
    kinds = _said_by(phrase)
    if form == "words":  # a count would have been an int
        rest = {kind: strength for kind, strength in kinds.items() if kind != "count"}
        if rest and max(rest.values()) < max(kinds.values()):
            rest[max(rest, key=rest.__getitem__)] = max(kinds.values())
        return rest or kinds
    if form == "number" and kinds and kinds.keys() <= _NO_NUMBERS:
        others = (
            (kind, _LATER_KIND)
            for name in phrase.head.concepts
            for kind in glossary().concepts[name].kinds[:1]
            if kind not in _NO_NUMBERS
        )
        return strongest(others)
    return kinds


def _said_by(phrase: Phrase) -> Kinds:
    words, head = phrase.words, phrase.head
    if len(words) > 1 and words[0] in ("is", "has", "can"):
        return {"category": 1.0}
    if len(words) > 1 and _asks_how_many(phrase):
        return {"count": 1.0}
    if len(words) > 1 and words[-1] in _BY_LAST_WORD and words[-2] != "per":
        return _BY_LAST_WORD[words[-1]]
    if phrase.has_unit and not words[-2].isdigit():
        return {"duration": 1.0, "count": _LATER_KIND}
    if "percent" in phrase.terms[0].concepts or "percent" in phrase.terms[-1].concepts:
        return {"percent": 1.0}
    kinds = _kinds_of_term(head)
    if words[-1:] in _MOMENTS and "money" not in kinds:
        return {"time": 1.0, "date": 1.0}
    if head.word.endswith("ed") and max(kinds.values(), default=0) < 1 and is_english(head.word):
        return _BY_PARTICIPLE
    before = phrase.terms[: phrase.terms.index(head)] if head in phrase.terms else []
    if before and kinds and (head.generic or "address" in kinds or "title" in head.concepts):
        earlier = _kinds_of_term(before[-1])
        if next(iter(earlier), None) in _REPEATS.get(next(iter(kinds)), ()):
            kept = {kind: strength for kind, strength in earlier.items() if kind != "count"}
            return kept | ({"title": _LATER_KIND} if "title" in kinds else {})
    if before and head.word in _FIGURES:
        earlier = _kinds_of_term(before[-1])
        if quantities := {kind: 1.0 for kind in earlier if kind in _QUANTITIES}:
            return quantities
    if kinds and _is_plural(head.word):
        return kinds | {"count": 1.0 if "count" in kinds else _LATER_KIND}
    return kinds or _by_ending(head.word)


def _asks_how_many(phrase: Phrase) -> bool:
    first, last = phrase.terms[0], phrase.terms[-1]
    if _is_plural(phrase.words[-1]):
        is_thing = _kinds_of_term(last).keys().isdisjoint({"money", "measure", "duration", "rating"})
        is_number = "number" in first.concepts or phrase.words[:2] == ("no", "of")
        return is_number or (is_thing and not _BOUNDS.isdisjoint(first.concepts))
    return phrase.words[-1] in _TALLIES and _is_plural(first.word) and "money" not in _kinds_of_term(first)


def _by_ending(word: str) -> Kinds:
    one = singular(word)
    if not word.isascii() or len(one) < 6 or listed_senses(word):
        return {}
    return next(({kind: _GUESSED} for kind, endings in _BY_ENDING.items() if one.endswith(endings)), {})


def with_broader(kinds: Kinds) -> Kinds:
    """A venue is a place too, and a team an organisation."""
    broader = ((_BROADER[kind], 0.8 * strength) for kind, strength in kinds.items() if kind in _BROADER)
    return strongest((*kinds.items(), *broader))


def _kinds_of_term(term: Term) -> dict[str, float]:
    """The likeliest first. A word's lesser senses count only where it is no concept's own name."""
    if not any(sense.is_english for sense in listed_senses(term.word)):
        for kind, nouns in word_lists("nouns").items():
            if term.word in nouns or singular(term.word) in nouns:
                return {kind: 1.0}
    best = max(term.concepts.values(), default=0.0)
    certainty = 1.0 if best >= 0.8 else _GUESSED
    return strongest(
        (kind, certainty * (_LATER_KIND if at else 1.0))
        for name, strength in term.concepts.items()
        if strength == best
        for at, kind in enumerate(glossary().concepts[name].kinds)
    )


def _is_plural(word: str) -> bool:
    return singular(word) != word
