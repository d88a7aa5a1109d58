"""An attribute's name, and what it says."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from model_scraper.words.text import same_word, split_words


class Name:
    """What an attribute's name and hints mean."""

    def __init__(self, name: str, hints: tuple[str, ...] = ()) -> None:
        self._phrases = [words for words in map(split_words, (name, *hints)) if words]
        self.kinds: Mapping[str, float] = {"title": 1.0} if name in ("name", "title") else {}

    def match(self, text: str) -> float:
        """How well a header, label, unit or class name names this attribute, from 0 to 1."""
        words = split_words(text)
        shares = (sum(any(same_word(a, b) for b in words) for a in p) / len(p) for p in self._phrases)
        return max(shares, default=0.0)

    def fits(self, values: Sequence[str]) -> float:
        """Whether the values look like what the name means, from -1 to 1."""
        return 0.0


@lru_cache(maxsize=256)
def name_of(name: str, hints: tuple[str, ...] = ()) -> Name:
    """The shared `Name` of an attribute, which remembers its answers."""
    return Name(name, hints)
