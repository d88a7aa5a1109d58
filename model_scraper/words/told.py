"""What a value's own words say that it is: "Full time" is a kind of employment, and "12 km" a distance."""

from functools import lru_cache
from typing import NamedTuple

from model_scraper.words.reading import SPELLING, Clues, strongest, tokens_of
from model_scraper.words.senses import phrases_in, senses_of
from model_scraper.words.text import singular
from model_scraper.words.traits import SHAPES, traits_of

_MOST_WORDS = 7
# What a word is worth in a value of each size, since it may stand in a long one by chance.
_WORTH = {"medium": 0.6, "long": 0.3}
_IN_A_PERSON = 0.5  # "Ruby Green"
_WITHOUT_A_NUMBER = 0.7


class Telling(NamedTuple):
    listed: Clues  # The concepts of which the text is, or holds, a usual value.
    labels: Clues  # The concepts and spellings of its words, which may be a label or a unit.
    clues: tuple[str, ...]


@lru_cache(maxsize=8192)
def telling_of(text: str) -> Telling:
    traits = traits_of(text)
    worth = next((_WORTH[size] for size in _WORTH.keys() & traits), 1.0)
    listed = dict.fromkeys(traits - SHAPES, _IN_A_PERSON if {"given", "surname"} <= traits else worth)
    labels = _labels_in(text, worth) if "long" not in traits and text.count(" ") <= _MOST_WORDS else {}
    return Telling(listed, labels, (*listed, *labels))


def _labels_in(text: str, worth: float) -> Clues:
    tokens = tokens_of(text)
    words = [token for token in tokens if not token.isdigit()]
    if not 0 < len(words) <= _MOST_WORDS:
        return {}
    has_number = len(words) < len(tokens)
    worth *= 1.0 if has_number or ":" in text else _WITHOUT_A_NUMBER
    # A letter or two is a unit beside a number, and among words most often a word of another meaning.
    is_quantity = has_number and len(words) <= 2
    keys = [word for word in words if len(word) > 2 or is_quantity or not word.isascii()]
    keys += (key for _, _, key in phrases_in(tokens))
    meanings = ((name, worth * s.form.value) for key in keys for s in senses_of(key) for name in s.concepts)
    return strongest(meanings) | {SPELLING + singular(key): worth for key in keys}
