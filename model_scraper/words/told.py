"""What a value's own words say that it is: "Full time" is a kind of employment, and "12 km" a distance."""

from functools import lru_cache

from model_scraper.words.reading import SPELLING, Clues, strongest, tokens_of
from model_scraper.words.senses import phrases_in, senses_of
from model_scraper.words.text import singular
from model_scraper.words.traits import LONG_TEXT, SHAPES, traits_of

_MOST_WORDS = 10
# What a word is worth in a value of each size, since it may stand in a long one by chance.
_WORTH = {"short": 1.0, "medium": 0.6, "long": 0.3}
_WITHOUT_A_NUMBER = 0.7


@lru_cache(maxsize=8192)
def listed_in(text: str) -> Clues:
    """The concepts of which a text is, or holds, a usual value."""
    traits = traits_of(text)
    worth = 0.5 if {"given", "surname"} <= traits else _worth(traits)
    return dict.fromkeys(traits - SHAPES, worth)


@lru_cache(maxsize=8192)
def labels_in(text: str) -> Clues:
    """The concepts and spellings of a short value's words, which may be its label or its unit."""
    tokens = tokens_of(text) if len(text) <= LONG_TEXT else []
    words = [token for token in tokens if not token.isdigit()]
    if not 0 < len(words) <= _MOST_WORDS:
        return {}
    traits = traits_of(text)
    has_number = any(map(str.isdigit, text))
    worth = _worth(traits) * (1.0 if has_number or ":" in text else _WITHOUT_A_NUMBER)
    # A letter or two is a unit beside a number, and among words most often a word of another meaning.
    is_quantity = has_number and len(words) <= 2
    keys = [word for word in words if len(word) > 2 or is_quantity or not word.isascii()]
    keys += (key for _, _, key in phrases_in(tokens))
    meanings = ((name, worth * s.form.value) for key in keys for s in senses_of(key) for name in s.concepts)
    return strongest(meanings) | {SPELLING + singular(key): worth for key in keys}


def _worth(traits: frozenset[str]) -> float:
    return next((worth for size, worth in _WORTH.items() if size in traits), 1.0)
