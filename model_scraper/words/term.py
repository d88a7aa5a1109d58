"""One word of an attribute's name: what it means, and the clues in a text that stand for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from model_scraper.words.glossary import Form, Sense, glossary
from model_scraper.words.reading import (
    ABBREVIATION,
    LISTED,
    SPELLING,
    STEM,
    UNLISTED,
    Clues,
    sounds_of,
    strongest,
)
from model_scraper.words.senses import english_stem, listed_senses, senses_of
from model_scraper.words.table import near_words
from model_scraper.words.text import singular

_GUESSED_CONCEPT = 0.6
# The table puts "wins" near "losses". Between two words of the glossary it has little say.
_TABLE_AGAINST_GLOSSARY = 0.35
_LEAST_VOTES = 0.9


class Term(NamedTuple):
    word: str
    concepts: Mapping[str, float]
    clues: Clues
    generic: bool


def name_senses(word: str) -> tuple[Sense, ...]:
    """A name's word is English if it can be, or else an abbreviation."""
    senses = senses_of(word)
    english = tuple(sense for sense in senses if sense.is_english)
    return english or tuple(sense for sense in senses if sense.form is Form.SHORT) or senses


@lru_cache(maxsize=1024)
def term_of(word: str) -> Term:
    listed = strongest(_listed_concepts(word))
    concepts = listed or _guessed_concepts(word)
    known = glossary().concepts
    near = ((other, s * worth) for name, s in concepts.items() for other, worth in known[name].near.items())
    meanings = strongest((*concepts.items(), *near))
    clues = _table_clues(word, listed)
    clues |= strongest((*meanings.items(), *_spellings(word, bool(listed))))
    best = max(listed.values(), default=None)
    generic = bool(listed) and all(
        known[name].generic for name, strength in listed.items() if strength == best
    )
    return Term(word, concepts, clues, generic)


def _listed_concepts(word: str) -> Iterator[tuple[str, float]]:
    senses = [sense for sense in name_senses(word) if len(sense.concepts) == 1]
    has_own = any(sense.form is Form.OWN for sense in senses)
    for sense in senses:
        yield sense.concepts[0], 0.75 if has_own and sense.form is not Form.OWN else sense.form.value


def _guessed_concepts(word: str) -> dict[str, float]:
    """The concept that most of a word's neighbours in the table belong to."""
    votes: dict[str, float] = defaultdict(float)
    for near, worth in near_words(word).items():
        for concept in {s.concepts[-1] for s in listed_senses(near) if s.form is not Form.SHORT}:
            votes[concept] += worth
    best = max(sorted(votes), key=votes.__getitem__, default=None)
    return {best: _GUESSED_CONCEPT} if best and votes[best] >= _LEAST_VOTES else {}


def _table_clues(word: str, concepts: Mapping[str, float]) -> dict[str, float]:
    """The table stands in for the translations that the glossary lacks, whatever the name's language."""
    known, trust = glossary().senses, _TABLE_AGAINST_GLOSSARY if concepts else 0.8
    clues = {
        (LISTED if near in known else UNLISTED) + near: worth * trust if near in known else worth
        for near, worth in near_words(word).items()
    }
    for concept in concepts.keys() - {singular(word)}:
        for near, worth in near_words(concept).items():
            if near not in known:
                clues[UNLISTED + near] = max(concepts[concept] * worth, clues.get(UNLISTED + near, 0.0))
    return clues


def _spellings(word: str, is_listed: bool) -> Iterator[tuple[str, float]]:
    yield SPELLING + singular(word), 1.0
    yield STEM + english_stem(word), 0.5 if is_listed else 0.85  # "Posts" is not `posted`.
    yield from sounds_of(singular(word))
    for size in range(3, len(word) - 1):
        yield ABBREVIATION + word[:size], 0.6 if size == 3 else 0.75
    if word.isascii() and word.isalpha():
        yield ABBREVIATION + word[0], 0.4
        yield ABBREVIATION + word[:2], 0.4
        consonants = [letter for letter in word[1:16] if letter not in "aeiou"]
        for size, strength in ((1, 0.35), (2, 0.6), (3, 0.7)):
            for kept in combinations(consonants, size):
                yield ABBREVIATION + word[0] + "".join(kept), strength
