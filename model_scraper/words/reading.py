"""A header, label, unit or class name, read once for every attribute that may ask about it.

Each word gives *clues*: keys with a strength. A name's words look for the same keys (see `term.py`).
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from model_scraper.words.glossary import Form, Sense, glossary
from model_scraper.words.lists import grammar
from model_scraper.words.markup import is_markup, telling_part
from model_scraper.words.senses import (
    concepts_beginning,
    english_stem,
    is_english,
    listed_senses,
    parts_of,
    phrases_in,
    senses_of,
    sound_of,
)
from model_scraper.words.text import fold, is_unspaced, singular, split_words

# A clue's first character tells what it is. A concept's clue is its bare name.
SPELLING = "="
STEM = "~"
ABBREVIATION = "."
SOUND = "/"
KIND = "@"
UNLISTED = "?"  # A word that only the word table may know.
LISTED = "!"  # A word of the glossary, which knows better than the table.

GENERIC_WEIGHT = 0.35
_SURE = 0.75
_CONTEXT = 0.35
_MOST_WORDS_BESIDE_A_LETTER = 3
_SYMBOLS = re.compile("[%#€$£¥₽₹₩₺°±@★⭐☎✉📍🛏🛁🥇🥈🥉💬👁❤♥👍👎]")
_SHORTENED = re.compile(r"(?<![\w.])([^\W\d_]{3,12})\.(?!\w)")

Clues = Mapping[str, float]


class Word(NamedTuple):
    clues: Clues
    weight: float  # How much it says, when a name does not account for it.
    marked: bool = False
    kinds: tuple[str, ...] = ()  # Of its likeliest concept, when that is sure.


class Reading(NamedTuple):
    words: tuple[Word, ...]
    clues: tuple[str, ...]  # Of all its words. The garbage collector would search every cached set.
    in_markup: bool


def strongest(clues: Iterable[tuple[str, float]]) -> dict[str, float]:
    best: dict[str, float] = {}
    for clue, strength in clues:
        if strength > best.get(clue, 0.0):
            best[clue] = strength
    return best


def tokens_of(text: str) -> list[str]:
    """Words, the parts of compounds, and signs such as "%"."""
    signs = _SYMBOLS.findall(text.replace("+/-", "±"))
    return [part for word in split_words(text) for part in parts_of(word)] + signs


@lru_cache(maxsize=8192)
def read(text: str) -> Reading:
    in_markup = is_markup(text)
    if in_markup:
        text = telling_part(text)
    tokens = [token for token in tokens_of(text) if token.isalnum() or not in_markup]
    shortened = {fold(word) for word in _SHORTENED.findall(text)} if "." in text else ()
    size = sum(not token.isdigit() for token in tokens)
    if len(tokens) - size > 1:  # One number may be an ordinal, but several are a date or a quantity.
        tokens = [token for token in tokens if not token.isdigit()] if size and not in_markup else tokens
    if in_markup and size < len(tokens):
        size += _MOST_WORDS_BESIDE_A_LETTER  # Letters beside a number, as in "pt-4" and "h3", are styling.
    words = [_word(token, in_markup, min(size, _MOST_WORDS_BESIDE_A_LETTER + 1)) for token in tokens]
    for at, token in enumerate(tokens):
        if token in shortened and not listed_senses(token) and not is_english(token):
            words[at] = _shortened(words[at], token)
    keys = list(tokens)
    for start, end, key in phrases_in(tokens):
        if not in_markup or len(key) > 4:
            phrase = _word(key, False, 1)
            words[start:end] = [_within(phrase, word) for word in words[start:end]]
            keys.append(key)
    if in_markup:
        words = _with_context(words, len(tokens_of(text.rpartition("__")[0])) if "__" in text else 0)
    elif "(" in text[1:]:
        aside = len(tokens_of(text.partition("(")[0]))
        words[aside:] = [word if word.marked else _lighter(word) for word in words[aside:]]
    words[:0] = (word for key in keys for word in _qualifiers_in(key))
    return Reading(tuple(words), tuple([clue for word in words for clue in word.clues]), in_markup)


def _with_context(words: list[Word], block: int) -> list[Word]:
    """In "event-title" and "author-box__date", the record's noun and the block only place the field."""
    return [
        _lighter(word)
        if not word.marked and (at < block or (word.kinds[:1] == ("title",) and at < len(words) - 1))
        else word
        for at, word in enumerate(words)
    ]


def _lighter(word: Word) -> Word:
    return word._replace(weight=word.weight * _CONTEXT)


def _shortened(word: Word, beginning: str) -> Word:
    """A header such as "Nást." may be any word that begins so, if few concepts have one."""
    concepts = concepts_beginning(beginning)
    clues = dict.fromkeys(concepts, 0.8 - 0.04 * len(concepts)) if len(concepts) <= 6 else {}
    return word._replace(clues=strongest((*word.clues.items(), *clues.items())))


def kinds_in(text: str) -> frozenset[str]:
    """The kinds of value that a header, label or class name surely speaks of."""
    return frozenset(kind for word in read(text[:80]).words for kind in word.kinds)


def sounds_of(word: str) -> Iterator[tuple[str, float]]:
    """Clues for the first sounds of a long word. The more of them two words share, the surer."""
    sound = sound_of(word) if len(word) >= 6 else ""
    for size, strength in ((6, 0.72), (7, 0.8), (8, 0.87)):
        if len(sound) >= size:
            yield SOUND + sound[:size], strength
    if len(sound) >= 5:
        yield SOUND + sound.rstrip("aeiou") + "$", 0.85


@lru_cache(maxsize=8192)
def _qualifiers_in(word: str) -> tuple[Word, ...]:
    """MSRP says `old` as well as `price`, and a name that says only `price` leaves that unexplained."""
    senses = listed_senses(word)
    sense = next((sense for sense in senses if len(sense.concepts) > 1), None)
    if sense is None or any(
        len(other.concepts) == 1 and other.concepts[0] not in sense.concepts for other in senses
    ):
        return ()
    return tuple(
        Word({name: sense.form.value}, 1.0, glossary().concepts[name].marked) for name in sense.concepts
    )


def _within(phrase: Word, word: Word) -> Word:
    """A word of a phrase means what the phrase does, and less so what it would alone."""
    own = ((clue, strength * (1 if clue[0] == SPELLING else 0.8)) for clue, strength in word.clues.items())
    return Word(strongest((*own, *phrase.clues.items())), word.weight, phrase.marked, phrase.kinds)


@lru_cache(maxsize=16384)
def _word(word: str, in_markup: bool, size: int) -> Word:
    """One word of a text of `size` words."""
    clues = {SPELLING + singular(word): 1.0}
    if word.isdigit():
        return Word(clues | {c: 0.6 for s in listed_senses(word) for c in s.concepts if size}, 0.0)
    if in_markup and word in grammar()["markup"]:
        forms = (Form.OWN, Form.SYNONYM) if word in grammar()["field"] else (Form.OWN,)
        return Word(clues | {s.concepts[0]: 0.7 for s in listed_senses(word) if s.form in forms}, 0.0)
    is_function_word = word in grammar()["function"]
    meanings = strongest(_meanings(word, in_markup, size))
    if is_function_word and size > 1:
        return Word(clues | {concept: 0.7 * strength for concept, strength in meanings.items()}, 0.0)
    clues = strongest((*clues.items(), *meanings.items(), *_spellings(word, in_markup, size)))
    if not meanings:
        return Word(clues, 0.5 if in_markup else 1.0)
    best = max(meanings.values())
    likeliest = [glossary().concepts[name] for name, strength in meanings.items() if strength == best]
    weight = GENERIC_WEIGHT if any(concept.generic for concept in likeliest) else 1.0
    if best <= _SURE:
        return Word(clues, weight)
    kinds = tuple(kind for concept in likeliest for kind in concept.kinds)
    if not in_markup:
        clues |= {KIND + concept.kinds[0]: best for concept in likeliest if concept.kinds}
    return Word(clues, weight, any(concept.marked for concept in likeliest), kinds)


def _meanings(word: str, in_markup: bool, size: int) -> Iterator[tuple[str, float]]:
    senses = senses_of(word)
    certainty = (1.0 if listed_senses(word) else 0.6 if in_markup else 0.88) * _room_for(
        word, in_markup, size
    )
    for sense in senses:
        strength = certainty * sense.form.value * _likelihood(sense, word, senses, in_markup)
        yield from ((concept, strength) for concept in sense.concepts)


def _room_for(word: str, in_markup: bool, size: int) -> float:
    """One or two letters mean something where they stand alone, and little among other words."""
    if is_unspaced(word):
        return 0.8 if len(word) == 1 and size > 1 else 1.0
    if len(word) > 2 or not word.isalpha():
        return 1.0
    if size > _MOST_WORDS_BESIDE_A_LETTER or (in_markup and len(word) == 1):
        return 0.0
    return (0.85 if len(word) == 1 else 1.0) * (0.8 if in_markup or size > 1 else 1.0)


def _likelihood(sense: Sense, word: str, senses: tuple[Sense, ...], in_markup: bool) -> float:
    """A word is more likely English than its double in another language, above all in markup."""
    if sense.form is Form.OWN:
        return 1.0
    if sense.is_english:
        return 0.85 if any(other.form is Form.OWN for other in senses) else 1.0
    if any(other.is_english for other in senses):
        if in_markup:  # But an icon's name is at home there.
            return 0.85 if sense.form is Form.SHORT and len(word) > 3 else 0.4
        is_own = any(other.form is Form.OWN for other in senses)
        return 0.85 if sense.form is Form.SHORT else 0.55 if is_own else 0.7
    is_doubtful = in_markup and sense.form is Form.FOREIGN and (is_english(word) or len(word) <= 3)
    return 0.5 if is_doubtful else 1.0


def _spellings(word: str, in_markup: bool, size: int) -> Iterator[tuple[str, float]]:
    source = LISTED if listed_senses(word) else UNLISTED
    yield source + word, 1.0
    yield source + singular(word), 1.0
    yield STEM + english_stem(word), 1.0
    if not is_english(word) or (len(word) <= 4 and not in_markup):
        yield ABBREVIATION + word, _room_for(word, in_markup, size) * (0.8 if is_english(word) else 1.0)
    if not is_english(word):
        yield from sounds_of(word)
    if source == UNLISTED and not is_english(word):
        for stretch in _stretches(word):
            strength = 0.55 + 0.4 * len(stretch) / len(word)
            yield SPELLING + stretch, strength
            yield UNLISTED + stretch, strength


def _stretches(word: str) -> list[str]:
    """The stretches of an unknown word that may be words themselves."""
    if is_unspaced(word):
        return [word[at : at + size] for size in (2, 3, 4) for at in range(len(word) - size + 1)]
    sizes = range(max(4, len(word) // 3), min(len(word), 20))
    return [stretch for size in sizes for stretch in (word[:size], word[-size:])]


def concepts_in(text: str) -> frozenset[str]:
    """The glossary's concepts that a header, label or class name surely speaks of."""
    clues = (
        clue for word in read(text[:80]).words for clue, strength in word.clues.items() if strength > _SURE
    )
    return frozenset(clue for clue in clues if clue in glossary().concepts)
