"""An attribute's name, and what it says of the words near its values and of the values themselves."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from model_scraper.words.fit import Expectation
from model_scraper.words.kinds import Form, kinds_of, with_broader
from model_scraper.words.phrase import Phrase, phrases_of
from model_scraper.words.reading import KIND, SPELLING, read, strongest
from model_scraper.words.text import singular, split_words
from model_scraper.words.told import telling_of

_REMEMBERED_TEXTS = 4096
# What is longer is prose, and names nothing.
_LONGEST_TEXT = 200
# A header that names any person says a little for an attribute that is a person.
_SAME_KIND = dict.fromkeys(("person", "organisation", "place", "date", "money", "code", "long_text"), 0.22)
_PERCENT_SIGN = 0.6
# "Country / Territory", but not "km/h".
_TWO_LABELS = re.compile(r"([^/&]{4,}?) ?[/&] ?([^/&]{4,})").fullmatch
_ONE_OF_TWO = 0.8
# "Date" says a good deal for `held_on`, and "Author" for `asked_by`. Most kinds are their own word.
_GENERAL = 0.4
_OWN_GENERAL = 0.5  # "Date" for `meeting_date`
_WORDS_OF_KIND = {
    "title": ("title", "name"),
    "long_text": ("description", "text"),
    "person": ("person", "author"),
    "user": ("user", "author"),
    "place": ("location",),
    "money": ("price",),
    "code": ("id",),
    "category": ("category", "type"),
    "measure": (),
}


class Name:
    """What an attribute's name and hints mean.

    `kinds` tells what its values are ("person", "date", "count"), each from 0 to 1. It comes from the name,
    or from the first hint that tells any. `concepts` has the glossary's concepts that their words stand for,
    each from 0 to 1.
    """

    def __init__(self, name: str, hints: tuple[str, ...] = (), form: Form = "") -> None:
        own = phrases_of(name)
        hinted = [phrase for hint in hints for phrase in phrases_of(hint)]
        self._phrases = own + hinted
        self._spellings = {_spelling(text) for text in (name, *hints)} - {()}
        # "awayTeam" does not name `home` for its hint "team"; it does if the user hinted "away".
        wanted = {concept for phrase in hinted for term in phrase.terms for concept in term.concepts}
        self._guards = [phrase for phrase in own[:1] if phrase.opposites.isdisjoint(wanted)]
        terms = [term for phrase in self._phrases for term in phrase.terms]
        self.concepts: Mapping[str, float] = strongest(
            pair for term in terms for pair in term.concepts.items()
        )
        self._matches: dict[str, float] = {}
        telling = next(filter(kinds_of, self._phrases), None)
        kinds = kinds_of(telling, form) if telling else {}
        self.kinds: Mapping[str, float] = with_broader(kinds)
        self._expectation = Expectation(telling, kinds) if telling else None
        self._kin = {
            KIND + kind: _SAME_KIND[kind] * self.kinds[kind] for kind in self.kinds.keys() & _SAME_KIND
        }
        if "percent" in self.kinds:
            self._kin[SPELLING + "%"] = _PERCENT_SIGN * self.kinds["percent"]
        self._general = [
            (phrase, strength * (_OWN_GENERAL if phrase.head.generic and phrase.head in terms else _GENERAL))
            for kind, strength in self.kinds.items()
            if strength >= 0.8
            for phrase in _phrases_of_kind(kind)
        ]
        if len(terms) == 1 and terms[0].word in _WORDS_OF_KIND.get(next(iter(kinds), ""), ()):
            self._kin[KIND + next(iter(kinds))] = _GENERAL  # And "Film" for `title`.
        phrases = (*self._phrases, *(phrase for phrase, _ in self._general))
        self._clues = frozenset(self._kin).union(*(phrase.clues for phrase in phrases))

    def match(self, text: str) -> float:
        """How well a header, label, unit or class name names this attribute, from 0 to 1."""
        if len(text) > _LONGEST_TEXT:
            return 0.0
        score = self._matches.get(text)
        if score is None:
            if len(self._matches) >= _REMEMBERED_TEXTS:
                self._matches.clear()
            score = self._matches[text] = self._match(text)
        return score

    def _match(self, text: str) -> float:
        reading = read(text)
        if self._clues.isdisjoint(reading.clues):
            return 0.0
        if _spelling(text) in self._spellings:
            return 1.0
        if any(phrase.is_contradicted(reading) for phrase in self._guards):
            return 0.0
        score = max(phrase.match(reading, self.kinds) for phrase in self._phrases)
        if not any(word.marked for word in reading.words) and (both := _TWO_LABELS(text)):
            score = max(score, _ONE_OF_TWO * max(map(self.match, both.groups())))
        for phrase, worth in self._general:
            if score < worth:
                score = max(score, worth * phrase.match(reading, self.kinds))
        kinship = (strength for clue, strength in self._kin.items() if clue in reading.clues)
        return min(1.0, max(score, max(kinship, default=0.0) if len(reading.words) <= 2 else 0.0))

    def is_told_by(self, text: str) -> float:
        """How well a value's own words say that it is this attribute, from 0 to 1.

        They do if they are a usual value ("Diesel" of `fuel`), or hold a label or a unit ("3 beds").
        """
        listed, labels, clues = telling_of(text)
        if self._clues.isdisjoint(clues):
            return 0.0
        return max(phrase.is_told_by(listed, labels) for phrase in self._phrases)

    def fits(self, values: Sequence[str]) -> float:
        """Whether the first 8 values look like what the name means, from -1 to 1; 0 if nothing is known."""
        return self._expectation.fits(values) if self._expectation else 0.0


@cache
def _phrases_of_kind(kind: str) -> list[Phrase]:
    return [Phrase((word,)) for word in _WORDS_OF_KIND.get(kind, (kind,))]


def _spelling(text: str) -> tuple[str, ...]:
    return tuple(map(singular, split_words(text)))


@lru_cache(maxsize=256)
def name_of(name: str, hints: tuple[str, ...] = (), form: Form = "") -> Name:
    """The shared `Name` of an attribute, which remembers its answers."""
    return Name(name, hints, form)
