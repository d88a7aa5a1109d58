"""A name or hint as a weighted run of terms, and how well a text says it."""

from collections.abc import Sequence

from model_scraper.words.glossary import glossary
from model_scraper.words.lists import grammar
from model_scraper.words.reading import ABBREVIATION, GENERIC_WEIGHT, Clues, Reading, Word, tokens_of
from model_scraper.words.senses import phrases_in
from model_scraper.words.term import Term, name_senses, term_of
from model_scraper.words.text import split_words

_HEAD_WEIGHT = 1.25
_INITIALS = 0.75
# The most that a text loses for saying other things too, and what it keeps if one is like "old".
_OTHER_WORDS = 0.4
_MARKED = 0.65
# Below 1: a text that says part of the name and nothing else earns more than its share.
_PART_ALONE = 0.7
_SURE = 0.7
_MOST_WORDS = 12


class Phrase:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        content = [word for word in words if _has_content(word)] or words
        self.terms = [term_of(word) for word in content]
        self.head = _head(self.words)
        weights = [self._weight(term) for term in self.terms]
        self._shares = [weight / sum(weights) for weight in weights]
        self._opposites = _opposites(self.terms)
        spellings = {"".join(word[0] for word in run) for run in (words, content) if len(run) > 1}
        self._initials = {ABBREVIATION + initials: _INITIALS for initials in spellings}
        self.clues = frozenset(self._initials).union(*(term.clues for term in self.terms))

    def _weight(self, term: Term) -> float:
        if term.generic or term.word in grammar()["function"]:
            return GENERIC_WEIGHT
        return _HEAD_WEIGHT if term is self.head else 1.0

    def match(self, reading: Reading) -> float:
        table = [[_agreement(word, term.clues) for word in reading.words] for term in self.terms]
        said = [max(row) for row in table]
        if any(self._contradicts(reading, at, strength) for at, strength in enumerate(said)):
            return 0.0
        score = 0.0
        if any(said):
            share = sum(weight * strength for weight, strength in zip(self._shares, said, strict=True))
            # A word counts as explained when it is about the best for some term.
            used = [
                any(row[at] > 0.6 * best for row, best in zip(table, said, strict=True))
                for at in range(len(reading.words))
            ]
            score = _among_others(share, max(said), reading.words, used)
        if not reading.clues.isdisjoint(self._initials):
            initials = [_agreement(word, self._initials) for word in reading.words]
            used = [strength > 0 for strength in initials]
            score = max(score, _among_others(max(initials), max(initials), reading.words, used))
        return score

    def _contradicts(self, reading: Reading, at: int, said: float) -> bool:
        """Whether the text has a term's opposite in place of the term."""
        opposites = self._opposites[at]
        if said >= _SURE or reading.clues.isdisjoint(opposites):
            return False
        return max(_agreement(word, opposites) for word in reading.words) > max(said, 0.5)


def phrases_of(name: str) -> list[Phrase]:
    """A name in the glossary's terms ("list_price" is `old price`), then as it is written."""
    written = split_words(name)[:_MOST_WORDS]
    words = tokens_of(name)[:_MOST_WORDS]
    for start, end, key in reversed(list(phrases_in(words))):
        words[start:end] = [key]
    glossed = tuple(part for word in words for part in _spelled_out(word))
    return [Phrase(run) for run in dict.fromkeys((glossed, tuple(words), written)) if run]


def _spelled_out(word: str) -> tuple[str, ...]:
    senses = name_senses(word)
    return senses[0].concepts if senses and all(len(sense.concepts) > 1 for sense in senses) else (word,)


def _has_content(word: str) -> bool:
    """ "From" and "for" have content in a name, where "of" has none."""
    return word not in grammar()["function"] or word in glossary().concepts


def _head(words: Sequence[str]) -> Term:
    """The word that tells what the value is: "date" in `date_of_birth`, "price" in `price_max_eur`."""
    end = next((at for at, word in enumerate(words) if at and word in grammar()["preposition"]), len(words))
    terms = [term_of(word) for word in words[:end]]
    return next((term for term in reversed(terms) if not _is_qualifier(term)), terms[-1])


def _is_qualifier(term: Term) -> bool:
    senses = name_senses(term.word)
    if term.word.isdigit() or (len(term.word) <= 3 and not any(sense.is_english for sense in senses)):
        return True
    concepts = [glossary().concepts[name] for name in term.concepts]
    return bool(senses) and not any(concept.kinds for concept in concepts)


def _opposites(terms: Sequence[Term]) -> list[Clues]:
    known = glossary().concepts
    own = {name for term in terms for name in term.concepts}
    sure = [[name for name, strength in term.concepts.items() if strength >= 0.8] for term in terms]
    return [{other: 1.0 for name in names for other in known[name].opposites - own} for names in sure]


def _agreement(word: Word, clues: Clues) -> float:
    return max((word.clues[clue] * clues[clue] for clue in word.clues if clue in clues), default=0.0)


def _among_others(share: float, best: float, words: Sequence[Word], used: Sequence[bool]) -> float:
    """The score of a text that says `share` of a name with the words that are `used`."""
    others = [word for word, is_used in zip(words, used, strict=True) if not is_used]
    unexplained = sum(word.weight for word in others)
    if not unexplained:
        return float(best * (share / best) ** _PART_ALONE)
    marked = _MARKED if any(word.marked for word in others) else 1.0
    return share * marked * (1 - _OTHER_WORDS * unexplained / (unexplained + 1))
