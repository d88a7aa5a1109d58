"""A page's title, without the site's name."""

from __future__ import annotations

import re
from collections.abc import Iterable

from model_scraper.document import Document
from model_scraper.document.metadata import plain_text
from model_scraper.urls import host_of
from model_scraper.words.text import fold, words_of_folded

LONGEST_TITLE = 300
_SEPARATOR = re.compile(r" (?:[-–—·•»«/~>|｜]|::?) |[|｜]|[_-](?<=[^\x00-\u2fff].)")
_NOT_ASCII_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def title_key(text: str) -> str:
    """A text reduced to what survives a change of quotes, spacing, accents or case."""
    if text.isascii():
        return text.encode().translate(None, _NOT_ASCII_LETTERS).decode().lower()  # five times as fast
    return "".join(words_of_folded(fold(text)))


def likeness(key: str, other: str) -> float:
    """The share of the longer key that the shorter makes up, if it is inside it."""
    short, long = sorted((key, other), key=len)
    return len(short) / len(long) if len(short) > 1 and short in long else 0.0


def site_keys(document: Document, names: Iterable[str] = ()) -> set[str]:
    """The keys of what the site is called: in its head, by its host, and by those names."""
    host = host_of(document.address or document.url).removeprefix("www.")
    declared = map(plain_text, document.metadata.meta("og:site_name", "application-name"))
    keys = set(map(title_key, [*declared, *names, host, *host.split(".")[:-1]])) - {""}
    return keys | {f"the{key}" for key in keys}


def declared_titles(document: Document, sites: set[str], first: object = None) -> list[str]:
    """The titles in the page's head, after the ``first`` if that is one, each without the site's name."""
    metadata = document.metadata
    declared = map(plain_text, [first, *metadata.meta("og:title", "twitter:title"), metadata.window_title])
    return list(dict.fromkeys(filter(None, (_without_site(t[:LONGEST_TITLE], sites) for t in declared))))


def _without_site(title: str, sites: set[str]) -> str:
    if title_key(title) in sites:
        return ""
    for cut in _SEPARATOR.finditer(title):
        before, after = title[: cut.start()], title[cut.end() :]
        if title_key(after) in sites:
            return before.strip()
        if title_key(before) in sites:
            return after.strip()
    return title


def main_part(title: str, first_counts: int = 1) -> str:
    """Of "Story | Section | Site", the story: the longest part, with the first counted so many times."""
    parts = _SEPARATOR.split(title)
    return max(parts, key=lambda part: len(part) * (first_counts if part is parts[0] else 1)).strip()
