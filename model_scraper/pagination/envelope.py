"""What a page of data says of its list, beside the records: its place, its size, and whether it goes on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from model_scraper.document import Document
from model_scraper.document.json_lists import ROOT_KEY, TEXT_KEY
from model_scraper.keyed.paths import spelling
from model_scraper.keyed.words import MAIN_LISTS, SIDE_LISTS
from model_scraper.shortcuts import lazy

# Keys and parameters as `spelling` spells them, without a prefix such as `opensearch:`. Model-written.
PAGE = re.compile(r"(?:current|this|pagination)?(?:page|pg|seite|pagina)(?:no|nr|num|number|index|current)?")
OFFSET = re.compile(r"(?:page|result)?(?:offset|skip)|start(?:index|at|row|record|position)?|from")
LIMIT = re.compile(r"(?:page)?(?:limit|size)|(?:items|hits|results)?perpage|maxresults|rows|top|take")
_PAGES = re.compile(r"(?:total|last|num|numberof|nb|max)pages?|pages|pages?(?:count|total)")
_THINGS = "(?:results?|items?|records?|hits|elements|entries|rows|docs|matches|objects|size|count|found)"
_TOTAL = re.compile(
    rf"total(?:numberof)?{_THINGS}{{0,2}}|(?:nb|num|numberof){_THINGS}|{_THINGS}total|numbermatched"
    rf"|completelistsize|recordsfiltered|\w*filtered\w*count"
)
_COUNT = re.compile(rf"(?:odata|{_THINGS})?count")  # may be of this page alone
_MORE = re.compile(
    r"(?:has|is)?(?:more|next)(?:pages?|results|items|data)?|(?:is)?truncated|exceededtransferlimit"
)
_LAST = re.compile(r"(?:is)?last(?:page)?|done")
_ERROR = re.compile(r"errors?(?:message|code)?|fault|exception")
_HEADER_PREFIX = re.compile(r"^(?:x-)?(?:wp-|pagination-)?")
_ABOUT_PAGING = re.compile(
    r"\w*(?:meta|pag[ei]|next|cursor|total|continu|token|search)\w*|info|links|attr|hits|view|query|odata"
)


class Statement(NamedTuple):
    keys: tuple[str, ...]  # the path, as it is written
    value: Any

    @property
    def name(self) -> str:
        return spelling(self.keys[-1].rpartition(":")[2])


class Envelope:
    def __init__(self, document: Document) -> None:
        assert document.data
        self._arrays: list[tuple[tuple[str, ...], list[Any]]] = []
        found = list(self._walk((ROOT_KEY,), document.data.value))
        headers = [
            Statement((_HEADER_PREFIX.sub("", name),), text) for name, text in document.headers.items()
        ]
        self.statements = [one for one in found if self._is_of_list(one.keys)] + headers

    def _walk(self, keys: tuple[str, ...], value: Any) -> Iterator[Statement]:
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from self._walk(keys if key == TEXT_KEY else (*keys, key), inner)
        elif not isinstance(value, list):
            yield Statement(keys, value)
        elif not value or isinstance(value[0], dict) or _ERROR.fullmatch(spelling(keys[-1])):
            self._arrays.append((keys, value))

    @lazy
    def _main(self) -> tuple[tuple[str, ...], list[Any]]:
        def rank(array: tuple[tuple[str, ...], list[Any]]) -> tuple[bool, bool, int]:
            names = [*map(spelling, array[0])]
            return SIDE_LISTS.isdisjoint(names), names[-1] in MAIN_LISTS, len(array[1])

        return max(self._arrays, key=rank, default=((), []))

    def _is_of_list(self, keys: tuple[str, ...]) -> bool:
        """It stands in an object around the list, or in one beside it that is about paging."""
        around = self._main[0]
        own = next((at for at, (a, b) in enumerate(zip(keys, around, strict=False)) if a != b), len(around))
        beside = [spelling(key.rpartition(":")[2]) for key in keys[own:-1]]
        return not around or not beside or _ABOUT_PAGING.fullmatch(beside[0]) is not None

    @property
    def entries(self) -> int:
        return len(self._main[1])

    @property
    def step(self) -> int:
        """How far this page moves an offset. Replies are entries too, but count towards no limit."""
        limit = self.number(LIMIT)
        return min(self.entries, limit[1]) if limit and limit[1] else self.entries

    @property
    def is_empty(self) -> bool:
        """It has a list with nothing in it, and tells of no error."""
        said = [*self.statements, *(Statement(keys, found) for keys, found in self._arrays)]
        has_error = any(one.value and _ERROR.fullmatch(spelling(key)) for one in said for key in one.keys)
        has_failed = any(one.name in ("ok", "success") and one.value is False for one in said)
        has_list = (
            bool(self._arrays) or self.total is not None or all(s.value is None for s in self.statements)
        )
        return has_list and not (self.entries or has_error or has_failed)

    def number(self, name: re.Pattern[str]) -> tuple[str, int] | None:
        """The key and the value of the first whole number that has such a name."""
        for one in self.statements:
            names = (one.name, spelling(" ".join(one.keys[-2:])))
            if any(map(name.fullmatch, names)) and (number := whole_number(one.value)) is not None:
                return one.keys[-1].rpartition(":")[2].lstrip("@"), number
        return None

    @lazy
    def page(self) -> int | None:
        found = self.number(PAGE) or (self.number(re.compile("number")) if self.pages else None)
        return found and found[1]

    @lazy
    def pages(self) -> int | None:
        found = self.number(_PAGES)
        is_of_a_book = found and spelling(found[0]) in ("pages", "pagecount") and not self.number(PAGE)
        return found[1] if found and not is_of_a_book else None

    @lazy
    def total(self) -> int | None:
        """The entries in the whole list."""
        exact = self.number(_TOTAL) or self.number(re.compile("totalvalue"))
        count = self.number(_COUNT)
        if exact and exact[1] >= self.entries:
            return exact[1]
        return count[1] if count and count[1] > self.entries else None

    @lazy
    def has_more(self) -> bool | None:
        """What it says outright, if anything. `truncated: false` speaks of this page alone."""
        for one in self.statements:
            truth = {"true": True, "false": False}.get(str(one.value).lower())
            if truth is not None and _LAST.fullmatch(one.name):
                return not truth
            if truth is not None and _MORE.fullmatch(one.name) and (truth or one.name != "truncated"):
                return truth
        return None


def whole_number(value: Any) -> int | None:
    text = str(value) if isinstance(value, int | str | Decimal) else ""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
