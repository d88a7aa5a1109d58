"""What a list's page says of the list's size: "1–10 of 30 results", "Page 1 of 3", "30 results"."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from model_scraper.document import Document
from model_scraper.document.nodes import SEAM
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.data import position_of, starts_later
from model_scraper.pagination.envelope import Envelope
from model_scraper.pagination.links import pager_links
from model_scraper.pagination.runs import find_runs
from model_scraper.pagination.size_words import KINDS, ROUGHLY, WORDS
from model_scraper.values.forms import MODERN_YEAR

Statement = TypeVar("Statement")

_LONGEST_LINE = 160
_LONGEST_COUNT = 70  # a line that gives a count and no more
_NUMBER = r"(?<![\d.,:/$€£#-])(?:\d{1,3}(?:[,.' ]\d{3})+(?!\d)|\d{1,9}(?!\d))"
_WHOLE = r"(?![.,:/-]?\d| ?[+%€$])"  # not the start of a date, a price or "1,000+"
_TWO_DIGITS_OR_WORD = re.compile(r"\d.*\w|\w.*\d")
_ASIDE = ("a", "aside", "button", "footer", "label", "option")


@dataclass(frozen=True)
class StatedSize:
    total: int | None = None  # entries in the whole list
    first: int | None = None  # the places of this page's first and last entry, from 1
    last: int | None = None
    page: int | None = None
    pages: int | None = None
    pages_ahead: int = 0  # that the pager names. There may be more


class _Patterns(NamedTuple):
    spans: list[re.Pattern[str]]
    pages: list[re.Pattern[str]]
    shown: list[re.Pattern[str]]
    counts: list[re.Pattern[str]]
    no_count: re.Pattern[str]
    roughly: re.Pattern[str]


def stated_size(document: Document, entries: int) -> StatedSize:
    """Return what the page says of the list that has this many entries on it.

    A statement that another contradicts counts for nothing: it may be of a second list, or of one record.
    """
    if document.data:
        return _size_of_data(document, entries)
    lines, patterns = list(_lines(document)), _patterns()
    page, pages = _one(
        (page, pages) for page, pages in _found(patterns.pages, lines, "page pages") if 1 <= page <= pages
    ) or (None, None)
    ahead = _pages_ahead(document)
    spans = {
        (first or 1, last, total)
        for first, last, total in _found(patterns.spans, lines, "first last total")
        if first <= last and first <= total
    }
    span = _one(span for span in spans if min(span[1:]) - span[0] + 1 == entries) or _one(spans)
    if span:
        return StatedSize(span[2], span[0], min(span[1:]), page, pages, ahead)
    shown = _one(total for shown, total in _found(patterns.shown, lines, "shown total") if shown == entries)
    return StatedSize(shown or _count(document, lines, entries), None, None, page, pages, ahead)


def _size_of_data(document: Document, entries: int) -> StatedSize:
    """A total counts only where it is of these entries, and it is known how many came before them."""
    envelope = Envelope(document)
    page, offset = position_of(document.url, envelope)
    if entries != envelope.entries:
        return StatedSize()
    if (page or 0) > 1 or starts_later(document):
        return StatedSize()
    if envelope.total is None:
        return StatedSize(page=1, pages=envelope.pages) if envelope.pages and not offset else StatedSize()
    # An offset of 1 is an index that counts from 1.
    first = offset + 1 if offset and offset > 1 else 1
    return StatedSize(envelope.total, first)


def _count(document: Document, lines: list[str], entries: int) -> int | None:
    """Return the total that the page gives by itself, where no filter, basket or link could be meant."""
    short = [line for line in lines if len(line) <= _LONGEST_COUNT and not _patterns().no_count.search(line)]
    total = _one(total for (total,) in _found(_patterns().counts, short, "total") if total)
    if total is None or total < entries:
        return None
    holders = (
        element
        for element in document.tree.iter()
        if (text := element.text) and len(text) < _LONGEST_LINE and total == _digits(text)
    )
    is_aside = [e.tag in _ASIDE or next(e.iterancestors(*_ASIDE), None) is not None for e in holders]
    return None if is_aside and all(is_aside) else total


def _pages_ahead(document: Document) -> int:
    """Return how far the page's one run of page numbers goes beyond the current one."""
    ahead = set()
    for run in find_runs(list(pager_links(document)), Address.of(document.url)):
        links = [link for link in run.links if link.url and link.address.counters]
        if links and all(len(set(link.label.numbers or ())) == 1 for link in links):
            ahead.add(max(0, *(run.offset(link) or 0 for link in links)))
    return _one(ahead) or 0


def _lines(document: Document) -> Iterator[str]:
    for line in document.text.split("\n"):
        if len(line) <= _LONGEST_LINE and _TWO_DIGITS_OR_WORD.search(line):
            yield plain(line)


def plain(text: str) -> str:
    """Return the text as the word lists are written."""
    return " ".join(unicodedata.normalize("NFKC", text.replace(SEAM, " ")).lower().replace("’", "'").split())


def _found(patterns: list[re.Pattern[str]], lines: list[str], names: str) -> Iterator[tuple[int, ...]]:
    text = "\n".join(lines)
    for pattern in patterns:
        for found in pattern.finditer(text):
            total = found.start(names.rpartition(" ")[2])
            if not _patterns().roughly.search(text[max(total - 20, 0) : total]):
                yield tuple(_digits(found[name]) for name in names.split())


def _digits(text: str) -> int:
    return int("".join(filter(str.isdecimal, text)) or 0)


def _one(statements: Iterable[Statement]) -> Statement | None:
    distinct = set(statements)
    return distinct.pop() if len(distinct) == 1 else None


def any_word(entries: Iterable[str]) -> str:
    """Return a pattern for the words of these entries. In a script with spaces, a word must stand alone."""
    words = sorted({word for entry in entries for word in entry.split(", ") if word}, key=len, reverse=True)
    spaced = (re.escape(word).replace(r"\*", r"\w*") for word in words if word[0] < "\u0e00")
    unspaced = "".join(f"|{word}" for word in words if word[0] >= "\u0e00")
    return rf"(?:(?<![^\W\d])(?:{'|'.join(spaced)})(?![^\W\d]){unspaced})"


@cache
def _patterns() -> _Patterns:
    showing, to, of, results, page = (
        any_word(entries[kind] for entries in WORDS.values()) for kind in range(len(KINDS))
    )

    def number(name: str) -> str:
        return f"(?P<{name}>{_NUMBER})"

    def compiled(*patterns: str) -> list[re.Pattern[str]]:
        return [re.compile(pattern.replace("_", " ?"), re.MULTILINE) for pattern in patterns]

    total, pages, last = number("total") + _WHOLE, number("pages") + _WHOLE, r"(?P<last>\d+(?:[,.' ]\d{3})*)"
    span = f"{number('first')}_(?:{results})?_(?:[-‐‑‒–—−~〜]|{to})_{last}"
    word = r"[^\W\d]+"
    return _Patterns(
        spans=compiled(
            rf"{span}_(?:{word})?_[,(]?_{of}:?_{total}",
            rf"{results}:?_{span}_/_(?P<total>\d+(?:[,.' ]\d{{3}})*){_WHOLE}",
            rf"{span}_(?:{results})?_/_{total}_{results}",
            rf"{total}_{results}_(?:中|중|içinden|arasından)?_[:,(]?_(?:{showing})?_{span}(?![.,:/-]?\d)",
        ),
        pages=compiled(
            rf"{page}:?_{number('page')}_(?:{of}_|/_)(?P<pages>\d+(?:[,.]\d{{3}})*){_WHOLE}",
            rf"{number('page')}_(?:{of}_|/_)(?P<pages>\d+)_{page}",
            rf"{number('page')}\.?_{page}_[,/]?_(?:{of}|/)_{pages}",
        ),
        shown=compiled(
            rf"{showing}:?_{number('shown')}_(?:{word})?_{of}_{total}",
            rf"{number('shown')}_{of}_{total}_{results}",
        ),
        counts=compiled(rf"^[^\d\n]*{total}_{results}[^\d\n]*$"),
        no_count=re.compile(rf"{page}|\w {MODERN_YEAR} "),  # "60 items per page", "League 2025 results"
        roughly=re.compile(any_word([ROUGHLY]) + " ?$"),
    )
