"""From words as they are written (inflected, joined, in phrases) to the glossary's senses."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from model_scraper.words.glossary import Form, Sense, glossary
from model_scraper.words.lists import grammar
from model_scraper.words.table import english_words
from model_scraper.words.text import is_unspaced, singular

_VOWELS = "aeiouyаеиоуыэюяьіїєαεηιουωσة"
# The letters of which endings of case, number and gender are made.
_ENDING_LETTERS = _VOWELS + "nsrmtlkwchвмхгνتنيהםיות"
_ARTICLES = ("ال", "ה")
_LONGEST_ENDING = 3
_SHORTEST_STEM = 4
_LONGEST_PHRASE = 4
_LONGEST_WORD = 40
_LONGEST_UNSPACED = 12
_LATIN_LETTERS = str.maketrans(
    "абвгдезиіклмнопрстуфхцыэюяєαβγδεζηθικλμνξοπρστυφχω",
    "abvgdeziiklmnoprstufkcieuaeabgdezetiklmnxoprstifko",
    "ьъ",
)
_SOUNDS = {
    "ph": "f",
    "th": "t",
    "ch": "k",
    "qu": "kv",
    "kw": "kv",
    "x": "ks",
    "c": "k",
    "z": "s",
    "y": "i",
    "j": "i",
}
_SPELT_APART = re.compile("|".join(_SOUNDS))
_SPELT_UMLAUT = re.compile("(?<=[aou])e")  # Class names and users write "Größe" as "groesse".
_DOUBLE_LETTER = re.compile(r"(.)\1")


def is_english(word: str) -> bool:
    english = english_words()
    return word in english or (one := singular(word)) in english or one in grammar()["web"]


def english_stem(word: str) -> str:
    """What is left of "filing", "filed" and "files" alike."""
    word = singular(word)
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            return word[:-1] if word[-1] == word[-2] and word[-1] not in "sl" else word
    return word


def sound_of(word: str) -> str:
    """A rough sound, which a learned word keeps from language to language: "polarisation", "поляризация"."""
    latin = word if word.isascii() else word.translate(_LATIN_LETTERS)
    return _DOUBLE_LETTER.sub(r"\1", _SPELT_APART.sub(lambda found: _SOUNDS[found[0]], latin))


@cache
def _stems() -> dict[str, str]:
    """Words of the glossary by what is left of them without their last vowels."""
    return {word.rstrip(_VOWELS): word for word in glossary().senses if word[-1] in _VOWELS}


@cache
def _sorted_words() -> list[str]:
    return sorted(glossary().senses)


def concepts_beginning(beginning: str) -> set[str]:
    """The concepts of the words that begin with these letters."""
    words = _sorted_words()
    found = words[bisect_left(words, beginning) : bisect_left(words, beginning + "\U0010ffff")]
    return {sense.concepts[-1] for word in found for sense in glossary().senses[word]}


def listed_senses(word: str) -> tuple[Sense, ...]:
    """The senses of a word that the glossary has as it is, or in the singular."""
    senses = glossary().senses
    found = senses.get(word, ())
    if word[-1:] != "s" or (one := singular(word)) == word:
        return found
    return found + tuple(s for s in senses.get(one, ()) if s.is_english or not is_english(word))


@lru_cache(maxsize=8192)
def senses_of(word: str) -> tuple[Sense, ...]:
    """The senses of a word in any inflection."""
    if found := listed_senses(word):
        return found
    if is_english(word):
        stem = english_stem(word)
        bases = (stem, stem + "e") if word.endswith(("ing", "ed")) else ()
        return tuple(s for base in bases for s in listed_senses(base) if s.is_english)
    for article in _ARTICLES:
        if word.startswith(article) and (found := listed_senses(word.removeprefix(article))):
            return found
    return _inflected_senses(word)


def _inflected_senses(word: str) -> tuple[Sense, ...]:
    shortest = _SHORTEST_STEM if word.isascii() else _SHORTEST_STEM - 1
    for end in range(len(word), max(shortest, len(word) - _LONGEST_ENDING) - 1, -1):
        stem = word[:end]
        found = listed_senses(stem) or listed_senses(_stems().get(stem, ""))
        if found := tuple(sense for sense in found if sense.form is not Form.SHORT):
            return found
        if stem[-1] not in _ENDING_LETTERS:
            break
    return ()


@lru_cache(maxsize=8192)
def parts_of(word: str) -> tuple[str, ...]:
    """A compound, or a run of a script without spaces, cut around the glossary's words."""
    if len(word) > _LONGEST_WORD or word.isdigit() or listed_senses(word) or is_english(word):
        return (word,)
    if is_unspaced(word):
        return _unspaced_parts(word)
    if senses_of(word):
        return (word,)
    parts = _compound_parts(word)
    if (plain := _SPELT_UMLAUT.sub("", word)) != word and all(map(senses_of, others := parts_of(plain))):
        return parts if all(map(senses_of, parts)) else others
    return parts


@lru_cache(maxsize=1024)
def _unspaced_parts(run: str) -> tuple[str, ...]:
    """The cut that leaves the fewest unknown characters, then the fewest parts."""
    if not run:
        return ()
    senses = glossary().senses
    rest = _unspaced_parts(run[1:])
    unknown = (run[0] + rest[0], *rest[1:]) if rest and rest[0] not in senses else (run[0], *rest)
    sizes = (size for size in range(min(len(run), _LONGEST_UNSPACED), 0, -1) if run[:size] in senses)
    cuts = (*((run[:size], *_unspaced_parts(run[size:])) for size in sizes), unknown)
    return min(cuts, key=lambda parts: (sum(len(part) for part in parts if part not in senses), len(parts)))


def _compound_parts(word: str) -> tuple[str, ...]:
    senses, one = glossary().senses, singular(word)
    cuts = [
        (word[:at], word[at:])
        for at in range(3, len(word) - 2)
        if word[:at] in senses or word[: at - 1] in senses or word[at:] in senses or one[at:] in senses
    ]
    return max(filter(_worth_of_cut, cuts), key=_worth_of_cut, default=(word,))


def _worth_of_cut(cut: tuple[str, str]) -> int:
    """The letters that are known. Short words turn up inside others by chance, so one alone is not enough."""
    first, last = cut
    known_first = listed_senses(first) or (first[-1] in "sne" and listed_senses(first[:-1]))
    known_last = any(sense.form is not Form.SHORT for sense in listed_senses(last))
    if known_first and known_last and len(first + last) > 6:
        return len(first) + len(last)
    if known_last and len(last) >= _SHORTEST_STEM:
        return len(last)
    return len(first) if known_first and len(first) > _SHORTEST_STEM and len(last) > 3 else 0


def phrases_in(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The start, end and key of each run of words that is one entry of the glossary, such as "zip code"."""
    senses, start = glossary().senses, 0
    while start < len(words) - 1:
        for end in range(min(len(words), start + _LONGEST_PHRASE), start + 1, -1):
            key = "".join(words[start:end])
            if key in senses or (key[-1] == "s" and listed_senses(key)):
                yield start, end, key
                start = end - 1
                break
        start += 1
