"""The texts that a site repeats on all of its detail pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

_LEAST_PAGES = 3
_MOST_PAGES = 20
_MOST_TEXTS = 5_000
_SHARE = 0.8


class Template:
    """Learns from a site's first pages, and so stays small."""

    def __init__(self) -> None:
        self._pages: set[int] = set()
        self._counts: Counter[int] = Counter()

    def learn(self, subject: str, texts: Iterable[str]) -> None:
        """Count a page's texts. Pages with one subject, such as a product's colours, count once."""
        if len(self._pages) < _MOST_PAGES and hash(subject) not in self._pages:
            self._pages.add(hash(subject))
            self._counts.update(list(dict.fromkeys(map(hash, texts)))[:_MOST_TEXTS])

    @property
    def is_ready(self) -> bool:
        return len(self._pages) >= _LEAST_PAGES

    def __contains__(self, text: object) -> bool:
        return self._counts[hash(text)] >= max(_LEAST_PAGES, _SHARE * len(self._pages))
