"""The headline on the page, and the title without the site's name."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from model_scraper.articles.addresses import host_of
from model_scraper.articles.layout import HEADINGS, Block, Layout
from model_scraper.articles.metadata import Metadata

_SEPARATOR = re.compile(r" (?:[-–—·•»«/~>|｜]|::?) |[|｜]|[_-](?<=[^\x00-\u2fff].)")
_NOT_LETTERS = re.compile(r"[\W_]+")
_NOT_ASCII_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_LONGEST_TITLE = 300
_PERFECT = 5  # an <h1> that repeats the title and is no link


def letters(text: str) -> str:
    """A text reduced to what survives a change of quotes, spacing or case."""
    if text.isascii():
        return text.encode().translate(None, _NOT_ASCII_LETTERS).decode().lower()  # five times as fast
    return _NOT_LETTERS.sub("", text).casefold()


def declared_titles(metadata: Metadata) -> list[str]:
    """The titles in the page's metadata, each without the site's name."""
    host = host_of(metadata.url)
    sites = {letters(name) for name in [*metadata.site_names, host, *host.split(".")[:-1]]}
    sites |= {f"the{site}" for site in sites}
    titles = [_without_site(title[:_LONGEST_TITLE], sites) for title in metadata.titles]
    return [title for title in dict.fromkeys(titles) if title]


def _without_site(title: str, sites: set[str]) -> str:
    if letters(title) in sites:
        return ""
    for cut in _SEPARATOR.finditer(title):
        before, after = title[: cut.start()], title[cut.end() :]
        if letters(after) in sites:
            return before.strip()
        if letters(before) in sites:
            return after.strip()
    return title


def longest_part(title: str) -> str:
    """Of "Story | Section | Site", the story."""
    return max(_SEPARATOR.split(title), key=len).strip()


def find_headline(layout: Layout, titles: list[str]) -> int | None:
    """The block that repeats a declared title, else the first <h1> that is no logo."""
    wanted = {letters(form) for title in titles for form in (title, longest_part(title))} - {""}
    starts = {longest_part(title)[:10].casefold() for title in titles}
    best, best_score = None, 0.0
    for index, block in enumerate(layout.blocks):
        if best_score == _PERFECT:
            break
        if 0 < len(block.text) <= _LONGEST_TITLE and (
            block.box.tag in ("h1", "h2") or block.text[:10].casefold() in starts
        ):
            score = _headline_score(block, wanted)
            if score > best_score:
                best, best_score = index, score
    return best


def _headline_score(block: Block, wanted: set[str]) -> float:
    text = letters(block.text)
    overlaps = [
        min(len(text), len(title)) / max(len(text), len(title))
        for title in wanted
        if text in title or title in text
    ]
    repeats_title = max(overlaps, default=0.0) > 0.6
    is_h1 = any(box.tag == "h1" for box in block.box.lineage()[:2])
    linked = 2 * block.link_size > block.size
    if repeats_title:
        return 2 + 2 * is_h1 + (block.box.tag in HEADINGS) - 1.5 * linked
    if is_h1 and not linked:
        return 2.5 if block.size > 25 else 1
    return 0


def title_of(headline: Block | None, titles: list[str]) -> str | None:
    """The headline as the page shows it, unless it is short and no declared title bears it out."""
    if headline is not None:
        shown = letters(headline.text)
        if not titles or headline.size > 25 or any(shown in letters(title) for title in titles[:1]):
            return headline.text
    return longest_part(titles[0]) if titles else None


def same_title(first: str | None, later: str | None) -> bool:
    """Whether a later page may belong to the same story: "Title (2)" and "Title, page 2" do."""
    if not first or not later:
        return True
    one, other = letters(first), letters(later)
    return SequenceMatcher(None, one, other).find_longest_match().size >= 0.7 * min(len(one), len(other))
