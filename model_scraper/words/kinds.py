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
_BY_LAST_WORD: dict[str, Kinds] = {
    "by": {"person": 1.0, "user": 0.7, "organisation": 0.6},
    "at": {"date": 1.0, "time": 0.8},
    "on": {"date": 1.0},
    "since": {"date": 1.0, "year": 0.7},
}
_MOMENTS = {(word,) for word in ("start", "starts", "begins", "end", "ends")}  # these qualify, unless alone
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
    if len(words) > 1 and words[-1] in _BY_LAST_WORD:
        return _BY_LAST_WORD[words[-1]]
    if phrase.is_span:
        return {"duration": 1.0, "count": _LATER_KIND}
    if words in _MOMENTS:
        return {"time": 1.0, "date": 1.0}
    if "percent" in phrase.terms[0].concepts or "percent" in phrase.terms[-1].concepts:
        return {"percent": 1.0}
    kinds = _kinds_of_term(head)
    if head.word.endswith("ed") and max(kinds.values(), default=0) < 1 and is_english(head.word):
        return _BY_PARTICIPLE
    if len(words) > 1 and "number" in phrase.terms[0].concepts and _is_plural(words[-1]):
        return {"count": 1.0}
    before = phrase.terms[: phrase.terms.index(head)] if head in phrase.terms else []
    if before and kinds and (head.generic or "address" in kinds or "title" in head.concepts):
        earlier = _kinds_of_term(before[-1])
        if next(iter(earlier), None) in _REPEATS.get(next(iter(kinds)), ()):
            kept = {kind: strength for kind, strength in earlier.items() if kind != "count"}
            return kept | ({"title": _LATER_KIND} if "title" in kinds else {})
    if kinds and _is_plural(head.word):
        return kinds | {"count": 1.0 if "count" in kinds else _LATER_KIND}
    return kinds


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
