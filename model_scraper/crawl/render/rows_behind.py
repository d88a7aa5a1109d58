"""The JSON that a page draws its list from, put into its snapshot for the engine to check and read.

Only the list's own objects go there, without keys that hold secrets. A request's URL and headers never do.
"""

from __future__ import annotations

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Response

from model_scraper.crawl.render.activity import Activity
from model_scraper.crawl.render.contract import RecordKeys
from model_scraper.crawl.render.memory import template_of
from model_scraper.document import Document
from model_scraper.document.data import parsed_json
from model_scraper.document.data_shapes import as_objects
from model_scraper.document.json_lists import shown_text
from model_scraper.document.tree import ROWS_TYPE
from model_scraper.pagination import stated_size
from model_scraper.redaction import keys_in, with_keys_hidden
from model_scraper.shortcuts import lazy
from model_scraper.words import split_words

Row = dict[str, Any]

MOST_BYTES = 16_000_000  # of the JSON that one page may be read for
_MOST_SHARING = 3  # a text that more rows have tells none of them
_SHORTEST_TEXT = 3
_LONG_TEXT = 20  # under `key` or `code`, only a long text is taken for a secret
_DEEPEST = 3
_MOST_ARRAYS = 20  # in one script
_ARRAY = re.compile(r'\[\s*\{\s*"')
_DECODER = json.JSONDecoder(strict=False)
_HEADER_ROWS = ".//*[@role='row'][.//*[@role='columnheader']]/@aria-rowindex"


@dataclass(frozen=True)
class RowsScript:
    markup: bytes
    shown: int  # of its rows
    total: int = 0  # its rows, if the page says that they are the whole list

    def put_into(self, page: bytes) -> bytes:
        before, closing, after = page.rpartition(b"</body>")
        return before + self.markup + closing + after if closing else page + self.markup


class _List:
    """The objects at one place in the answers to like requests."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows

    def joined(self, rows: list[Row]) -> _List:
        known = {repr(row) for row in self.rows}
        return _List([*self.rows, *(row for row in rows if repr(row) not in known)])

    @lazy
    def by_text(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for at, row in enumerate(self.rows):
            for text in _texts(row):
                found[text].add(at)
        return {text: rows for text, rows in found.items() if len(rows) <= _MOST_SHARING}


class RowsBehind:
    """Reads no answer until it is asked, so a page that shows all that the spec wants costs nothing."""

    def __init__(self, activity: Activity) -> None:
        self.may_be_whole = True
        self._activity = activity
        self._lists: dict[tuple[str, ...], _List] = {}
        self._scripts: set[int] = set()
        self._room = MOST_BYTES
        self._was_asked = False

    @property
    def has_news(self) -> bool:
        return self._was_asked and self._room > 0 and bool(self._activity.answers)

    def rest(self) -> None:
        """The page has become whole by itself, so further answers are no news."""
        self._was_asked = False

    async def script_for(self, page: Document, found: RecordKeys | None) -> RowsScript | None:
        """The rows of the list that is most in view: those shown, or all if the page counts as many."""
        self._was_asked = True
        await self._read_answers()
        self._read_scripts(page)
        texts = {leaf.text for leaf in page.root.leaves} if self._lists else set()
        best = max(self._lists.values(), key=lambda one: len(texts & one.by_text.keys()), default=None)
        shown = sorted({at for text in texts for at in best.by_text.get(text, ())}) if best else []
        if best is None or len(shown) < 2:
            return None
        is_whole = self.may_be_whole and len(best.rows) in _stated_counts(page, found)
        rows = best.rows if is_whole else [best.rows[at] for at in shown]
        data = {"rows": _without_secrets(rows), "total": len(rows) * is_whole}
        text = json.dumps(data, default=float, separators=(",", ":")).replace("<", "\\u003c")
        return RowsScript(
            f'<script type="{ROWS_TYPE}">{text}</script>'.encode(), len(shown), len(rows) * is_whole
        )

    async def _read_answers(self) -> None:
        while self._activity.answers and self._room > 0:
            answer = self._activity.answers.popleft()
            with suppress(PlaywrightError, asyncio.TimeoutError):  # the page has gone elsewhere
                body = await asyncio.wait_for(self._body_of(answer), self._activity.timeout)
                self._room -= len(body)
                if self._room >= 0:
                    self._add(template_of(answer.url), parsed_json(body.decode(errors="replace")))

    async def _body_of(self, answer: Response) -> bytes:
        size = (await answer.request.sizes())["responseBodySize"]
        return await answer.body() if size <= self._room else b""

    def _read_scripts(self, page: Document) -> None:
        scripts = {hash(text): text for script in page.tree.iter("script") if (text := script.text)}
        new = [text for key, text in scripts.items() if key not in self._scripts]
        self._scripts.update(scripts)
        values = [*page.metadata.state, *(array for text in new for array in _arrays_in(text))] if new else []
        for number, value in enumerate(values):
            with suppress(RecursionError):
                self._add(f"script {number}", as_objects(value))

    def _add(self, source: str, value: Any) -> None:
        for keys, rows in _lists_in(value, (source,)):
            self._lists[keys] = self._lists[keys].joined(rows) if keys in self._lists else _List(rows)


def may_have_rows_behind(body: bytes, found: RecordKeys) -> bool:
    """Whether the page lacks a value, or is a grid that has more rows than it draws."""
    counts = re.findall(rb' aria-rowcount="(\d{1,9})"', body)
    return not found.refused and (found.has_gaps or any(int(count) > len(found.keys) + 1 for count in counts))


def _stated_counts(page: Document, found: RecordKeys | None) -> Iterator[int | None]:
    for grid in page.tree.iterfind(".//*[@aria-rowcount]"):
        if (count := grid.get("aria-rowcount", "")).isdecimal():
            headers = grid.xpath(_HEADER_ROWS)
            yield int(count[:9]) - (len(set(headers)) if isinstance(headers, list) else 0)
    if found and not found.has_next:
        yield stated_size(page, len(found.keys)).total


def _arrays_in(script: str) -> Iterator[Any]:
    """The arrays of objects that a script holds as JSON, such as a function's argument."""
    at = 0
    for _ in range(_MOST_ARRAYS):
        if (start := _ARRAY.search(script, at)) is None:
            return
        at = start.end()
        with suppress(ValueError, RecursionError):
            value, at = _DECODER.raw_decode(script, start.start())
            yield value


def _lists_in(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Row]]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _lists_in(inner, (*keys, key))
    elif isinstance(value, list) and (rows := [item for item in value if isinstance(item, dict)]):
        yield keys, rows
        for row in rows if len(rows) <= _MOST_SHARING else ():  # such as the answers to several queries
            yield from _lists_in(row, keys)


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict) and depth < _DEEPEST:
        for inner in value.values():
            yield from _texts(inner, depth + 1)
    elif isinstance(value, str) and len(text := " ".join(shown_text(value).split())) >= _SHORTEST_TEXT:
        yield text


def _without_secrets(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_without_secrets, value)]
    if isinstance(value, dict):
        return {key: _without_secrets(inner) for key, inner in value.items() if not _is_secret(key, inner)}
    return with_keys_hidden(value, keys_in(value)) if isinstance(value, str) and "=" in value else value


def _is_secret(key: str, value: Any) -> bool:
    return _names_secret(key, min(len(value), _LONG_TEXT) if isinstance(value, str) else 0)


@lru_cache(maxsize=4096)
def _names_secret(key: str, length: int) -> bool:
    """By the rule for a URL's parameters, also where the key goes on, as `password_hash` does."""
    words = split_words(key)
    return any(keys_in(f"?{'_'.join(words[:end])}=x{'x' * length}") for end in range(1, len(words) + 1))
