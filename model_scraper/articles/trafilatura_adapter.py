"""trafilatura's reading of a page, as a choice among the page's own lines."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from lxml import etree

from model_scraper.articles.lines import Line
from model_scraper.document import Document

_NOT_LETTERS = re.compile(r"\W+")
_LINE_END = re.compile(r"[\n|]")
_MOST_NODES = 50_000  # beyond this it takes seconds
_COMPARED = 20  # letters, at either end of a line


def chosen_lines(page: Document, lines: Iterable[Line]) -> set[Line]:
    """Those of the lines that are in trafilatura's text. It changes inline markup, so one end need match."""
    keys = [_NOT_LETTERS.sub("", part) for part in _LINE_END.split(_main_text(page))]
    starts, ends = {key[:_COMPARED] for key in keys}, {key[-_COMPARED:] for key in keys}
    own = ((line, _NOT_LETTERS.sub("", line.text)) for line in lines)
    return {line for line, key in own if key and (key[:_COMPARED] in starts or key[-_COMPARED:] in ends)}


def _main_text(page: Document) -> str:
    if len(page.nodes) > _MOST_NODES:
        return ""
    # It is given markup, so that it has a tree of its own to prune.
    html = etree.tostring(page.tree, method="html", encoding=str)
    return _extract()(html, include_comments=False) or ""


@cache
def _extract() -> Callable[..., Any]:
    # Its import takes a while, and turns off urllib3's warning about unverified TLS for the whole process.
    with warnings.catch_warnings(record=True):
        from trafilatura import extract
    return extract
