"""A name or hint as a weighted run of terms, and how well a text says it."""

from collections.abc import Collection, Sequence

from model_scraper.words.glossary import glossary
from model_scraper.words.lists import grammar
from model_scraper.words.reading import (
    ABBREVIATION,
    GENERIC_WEIGHT,
    Clues,
    Reading,
    Word,
    strongest,
    tokens_of,
)
from model_scraper.words.senses import phrases_in
from model_scraper.words.term import Term, name_senses, term_of
from model_scraper.words.text import split_words

_HEAD_WEIGHT = 1.25
_COUNT_WEIGHT = 0.2  # "Reviews" says nearly all of `review_count`.
_MARKED_WEIGHT = 2.0  # "Price" says little of `old_price`.
_INITIALS = 0.75
# The most that a text loses for saying other things too, and what it keeps if they make it another field.
_OTHER_WORDS = 0.4
_ANOTHER_FIELD = 0.7
_ANOTHER_HEAD = 0.55
# Below 1: a text that says part of the name and nothing else earns more than its share.
_PART_ALONE = 0.7
_SURE = 0.7
# A page has hundreds of class names, so a faint likeness among them is most often chance.
_FAINT = 0.6
_MOST_WORDS = 12
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "ten": "10"}
_TIME_UNITS = frozenset(("seconds", "minutes", "hours", "days", "weeks", "months", "years"))
_VAGUE = frozenset(("category", "status", "note", "tag", "description", "level"))
_BESIDE_HEAD = 0.5


class Phrase:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        content = [word for word in words if _has_content(word)] or words
        self.terms = [term_of(word) for word in content]
        # The last word of `warranty_months` is only a unit.
        self.has_unit = len(content) > 1 and words[-1] in _TIME_UNITS and "of" not in words
        self.head = _head(self.words[:-1] if self.has_unit else self.words)
        self._head_at = self.terms.index(self.head) if self.head in self.terms else None
        weights = [self._weight(term) for term in self.terms]
        self._shares = [weight / sum(weights) for weight in weights]
        self._opposites = _opposites(self.terms)
        self.opposites = frozenset[str]().union(*self._opposites)
        spellings = {"".join(word[0] for word in run) for run in (words, content) if len(run) > 1}
        self._initials = {ABBREVIATION + initials: _INITIALS for initials in spellings}
        self.clues = frozenset(self._initials).union(*(term.clues for term in self.terms))
        self._topics = _topics(self.terms, self.head)

    def _weight(self, term: Term) -> float:
        if term.generic and any("count" in glossary().concepts[name].kinds for name in term.concepts):
            return _COUNT_WEIGHT
        if self.has_unit and term is self.terms[-1]:
            return GENERIC_WEIGHT
        if term.generic or term.word in grammar()["function"]:
            return GENERIC_WEIGHT
        if term is self.head:
            return _HEAD_WEIGHT
        return _MARKED_WEIGHT if any(glossary().concepts[name].marked for name in term.concepts) else 1.0

    def match(self, reading: Reading, kinds: Collection[str]) -> float:
        """How well a text says this phrase, for an attribute whose values are of these kinds."""
        if self.clues.isdisjoint(reading.clues) or self.is_contradicted(reading):
            return 0.0
        table = [[_agreement(word, term.clues) for word in reading.words] for term in self.terms]
        misses_head = self._head_at is not None and max(table[self._head_at]) < _FAINT / 2
        score = _score(table, self._shares, reading, kinds, misses_head)
        if self._initials.keys().isdisjoint(reading.clues):
            return score
        initials = [[_agreement(word, self._initials) for word in reading.words]]
        return max(score, _score(initials, [1.0], reading, kinds, misses_head=False))

    def is_told_by(self, listed: Clues, labels: Clues) -> float:
        """How well a value says this phrase, by the concepts that it is a value of or names."""
        usual = max((self._topics[name] * listed[name] for name in listed.keys() & self._topics), default=0.0)
        if self.clues.isdisjoint(labels):
            return usual
        said = sum(
            share * _shared(labels, term.clues) for share, term in zip(self._shares, self.terms, strict=True)
        )
        return max(usual, min(1.0, said) * (1.0 if self.opposites.isdisjoint(labels) else 0.5))

    def is_contradicted(self, reading: Reading) -> bool:
        """Whether the text has a term's opposite in place of the term."""
        if self.opposites.isdisjoint(reading.clues):
            return False
        for term, opposites in zip(self.terms, self._opposites, strict=True):
            if not opposites.keys().isdisjoint(reading.clues):
                said = max(_agreement(word, term.clues) for word in reading.words)
                opposed = max(_agreement(word, opposites) for word in reading.words)
                if said < _SURE and opposed > max(said, 0.5):
                    return True
        return False


def phrases_of(name: str) -> list[Phrase]:
    """A name in the glossary's terms ("list_price" is `old price`), then as it is written."""
    written = split_words(name)[:_MOST_WORDS]
    words = tokens_of(name)[:_MOST_WORDS]
    for start, end, key in reversed(list(phrases_in(words))):
        words[start:end] = [key]
    glossed = tuple(part for word in words for part in _spelled_out(_NUMBERS.get(word, word)))
    if len(glossed) > 1 and glossed[-1] == "page" and not _is_qualifier(term_of(glossed[-2])):
        glossed = (*glossed[:-1], "url")  # A `product_page` is a link, and a `first_page` is none.
    return [Phrase(run) for run in dict.fromkeys((glossed, tuple(words), written)) if run]


def _spelled_out(word: str) -> tuple[str, ...]:
    senses = name_senses(word)
    return senses[0].concepts if senses and all(len(sense.concepts) > 1 for sense in senses) else (word,)


def _has_content(word: str) -> bool:
    """In a name, "from" and "for" have content, where "of" has none."""
    return word not in grammar()["function"] or word in glossary().concepts


def _head(words: Sequence[str]) -> Term:
    """The word that tells what the value is: "date" in `date_of_birth`, "price" in `price_max_eur`."""
    end = next((at for at, word in enumerate(words) if at and word in grammar()["preposition"]), len(words))
    terms = [term_of(word) for word in words[:end]]
    if len(terms) > 1 and _comes_after_head(terms[-1].word, terms[-2]):
        terms.pop()
    return next((term for term in reversed(terms) if not _is_qualifier(term)), terms[-1])


def _comes_after_head(word: str, before: Term) -> bool:
    """As in `date_range`, `author_list`, `amount_due` and `year_published`."""
    is_participle = word.endswith("ed") or word in ("made", "built", "born", "sold")
    is_moment = not {"date", "year", "time"}.isdisjoint(before.concepts)
    is_owed = word == "due" and not {"amount", "balance", "total", "fee"}.isdisjoint(before.concepts)
    return word in ("range", "list") or is_owed or (is_participle and is_moment)


def _is_qualifier(term: Term) -> bool:
    senses = name_senses(term.word)
    if term.word.isdigit() or (len(term.word) <= 3 and not any(sense.is_english for sense in senses)):
        return True
    concepts = [glossary().concepts[name] for name in term.concepts]
    return any(concept.opposites or concept.generic for concept in concepts) and not any(
        concept.kinds for concept in concepts
    )


def _opposites(terms: Sequence[Term]) -> list[Clues]:
    known = glossary().concepts
    own = {name for term in terms for name in term.concepts}
    sure = [[name for name, strength in term.concepts.items() if strength >= 0.8] for term in terms]
    return [{other: 1.0 for name in names for other in known[name].opposites - own} for names in sure]


def _topics(terms: Sequence[Term], head: Term) -> Clues:
    """The concepts whose usual values may be a phrase's: those of `fuel_type` are fuels."""
    is_vague = head.generic or not _VAGUE.isdisjoint(head.concepts)
    known = glossary().concepts
    own = strongest(
        (name, strength * (1.0 if term is head or is_vague else _BESIDE_HEAD))
        for term in terms
        for name, strength in term.concepts.items()
    )
    near = ((other, s * worth**2) for name, s in own.items() for other, worth in known[name].near.items())
    return strongest((*own.items(), *near))


def _shared(few: Clues, many: Clues) -> float:
    shared = few.keys() & many.keys()
    return max([few[clue] * many[clue] for clue in shared]) if shared else 0.0


def _agreement(word: Word, clues: Clues) -> float:
    return _shared(word.clues, clues)


def _score(
    table: Sequence[Sequence[float]],
    shares: Sequence[float],
    reading: Reading,
    kinds: Collection[str],
    misses_head: bool,
) -> float:
    """Sum up a table of each term's agreement with each word of a text."""
    said = [max(row) for row in table]
    best = max(said)
    if not best:
        return 0.0
    if reading.in_markup and best < _FAINT:
        said, best = [strength * _FAINT for strength in said], best * _FAINT
    share = sum(weight * strength for weight, strength in zip(shares, said, strict=True))
    # A word is explained when it is about the best for some term.
    used = {at for row in table for at, strength in enumerate(row) if strength > 0.6 * max(row)}
    others = {at: word for at, word in enumerate(reading.words) if at not in used and word.weight}
    unexplained = sum(word.weight for word in others.values())
    power = _PART_ALONE + (1 - _PART_ALONE) * min(1.0, unexplained)
    score = (
        best * float(min(1.0, share / best) ** power) * (1 - _OTHER_WORDS * unexplained / (unexplained + 1))
    )
    if misses_head and any(
        _is_another_head(word, at in used, kinds) for at, word in enumerate(reading.words)
    ):
        score *= _ANOTHER_HEAD
    is_another_field = any(_makes_another_field(word, at > max(used), kinds) for at, word in others.items())
    return score * _ANOTHER_FIELD if is_another_field else score


def _is_another_head(word: Word, is_explained: bool, kinds: Collection[str]) -> bool:
    """Neither "product-image" nor "Product" is the product's price; "Product" may head its link."""
    if not is_explained:
        return word.weight == 1
    return bool(word.kinds and kinds) and "url" not in kinds and not any(kind in kinds for kind in word.kinds)


def _makes_another_field(word: Word, comes_after: bool, kinds: Collection[str]) -> bool:
    """An old price is not the price, a seller's location not the seller, a sale's date not the sale."""
    if word.marked:
        return True
    if not word.kinds or not kinds or any(kind in kinds for kind in word.kinds):
        return False
    return word.kinds[0] == "date" or (comes_after and word.weight == 1)
