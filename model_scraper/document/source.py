"""The door for input: any form of a page is parsed here, once."""

from __future__ import annotations

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from model_scraper.confidence import ExtractionWarning
from model_scraper.document.data import Data, data_in
from model_scraper.document.data_views import data_shown
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.metadata import Metadata
from model_scraper.document.nodes import Node
from model_scraper.document.outline import outline
from model_scraper.document.tree import BASE_MARK, Element, PageError, parse
from model_scraper.shortcuts import lazy

PageSource: TypeAlias = Any  # str, bytes, parsel's Selector, Scrapy's Response, or a Document

_HEAD = 4096
_MHTML = re.compile(rb"\W{0,3}(?=[\w-]+:).*?^content-type:\s*multipart/related", re.I | re.M | re.S)
_PAGING_HEADER = re.compile(r"link|(?!.*rate)(?:x-|pagination-|total)[\w-]*(?:total|count|pages?|cursor)")
_LOCATION = re.compile(r"\s*(?:(?:https?://|www\.)\S+|[^<>{}\n]{1,300}\.(?:[xm]?html?|json|xml))\s*", re.I)
_NOT_FETCHED = (
    "the page looks like a URL or a file name, but must be the HTML itself: nothing is fetched or opened."
    " Pass the HTML, and its URL as url="
)
# The comments that browsers and SingleFile put at the top of a page that they save.
_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
)


@dataclass(eq=False)
class Source:
    """A parsed page, with the views that depend on no URL, time or locale."""

    tree: Element
    unmended: Element | None = None  # libxml2's own tree, where that had to be mended
    encoding: str = "utf-8"
    saved_from: str = ""
    has_frames: bool = False  # a browser's snapshot holds frames' pages, each with its own base
    data: Data | None = None  # of a page that is JSON or XML, from which the tree was made
    headers: dict[str, str] = field(default_factory=dict)  # those of such a page that tell of its paging

    @property
    def flags(self) -> int:
        return EMBEDDED if self.data else 0

    @lazy
    def nodes(self) -> list[Node]:
        return outline(self.tree, self.flags)

    @lazy
    def metadata(self) -> Metadata:
        return Metadata(self.tree)


_of_responses: WeakKeyDictionary[Any, Source] = WeakKeyDictionary()


def read_source(page: PageSource) -> tuple[Source, str]:
    """The parsed page, and the URL that it came with."""
    if isinstance(page, str | bytes | bytearray):
        if isinstance(page, str) and _LOCATION.fullmatch(page):
            # Only a warning, since a server may answer with nothing but a URL.
            warnings.warn(_NOT_FETCHED, ExtractionWarning, stacklevel=5)
        return _parsed(page), ""
    if hasattr(page, "body") and hasattr(page, "url"):
        return _of_response(page), str(page.url)
    if hasattr(page, "root") and hasattr(page, "get"):
        return _parsed(page.get()), getattr(page.root, "base", None) or ""
    raise TypeError(
        f"the page must be a str, bytes, Selector or Scrapy Response, not {type(page).__name__}."
        " Pass its HTML, such as path.read_bytes() or response.text."
    )


def _of_response(response: Any) -> Source:
    with suppress(KeyError, TypeError):  # another library's response may be no key
        return _of_responses[response]
    if hasattr(response, "text") and not _MHTML.match(response.body[:_HEAD]):
        # Scrapy has no public way to ask for a selector without building one.
        own_tree = getattr(getattr(response, "_cached_selector", None), "root", None)
        source = _of_text(response.text, getattr(response, "encoding", None), own_tree)
    else:
        source = _parsed(response.body)
    if source.data:
        source.headers = _paging_headers(getattr(response, "headers", None) or {})
    with suppress(TypeError):
        _of_responses[response] = source
    return source


def _paging_headers(headers: Any) -> dict[str, str]:
    """Scrapy's headers are bytes, with a list for each name. Another library's are text."""

    def text(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(text, value))
        return value.decode(errors="replace") if isinstance(value, bytes) else str(value)

    named = ((text(name).lower(), value) for name, value in headers.items())
    return {name: text(value) for name, value in named if _PAGING_HEADER.fullmatch(name)}


def _parsed(page: str | bytes | bytearray) -> Source:
    if not isinstance(page, str):
        return _of_mhtml(bytes(page)) if _MHTML.match(page[:_HEAD]) else _of_bytes(bytes(page))
    if _MHTML.match(page[:_HEAD].encode(errors="replace")):
        return _of_mhtml(page.encode(errors="replace"))
    return _of_text(page, html_body_declared_encoding(page))


def _of_bytes(page: bytes, content_type: str | None = None) -> Source:
    encoding, html = html_to_unicode(content_type, page)
    return _of_text(html, encoding)


def _of_text(html: str, encoding: str | None, own_tree: object = None) -> Source:
    if data := data_in(html):
        return Source(data.tree, data=data)
    tree, unmended = parse(html, own_tree)
    saved = _SAVED_FROM.search(html, 0, _HEAD)
    saved_from = saved[1] if saved else ""
    if data := data_shown(tree):
        return Source(data.tree, saved_from=saved_from, data=data)
    encoding = (encoding or "utf-8").lower()
    return Source(tree, unmended, encoding, saved_from, BASE_MARK in html)


def _of_mhtml(archive: bytes) -> Source:
    """The page in a browser's "single file"."""
    from email import message_from_bytes

    parts = message_from_bytes(archive.lstrip(b"\xef\xbb\xbf \r\n")).walk()
    page = next((part for part in parts if "html" in part.get_content_subtype()), None)
    if page is None or not isinstance(body := page.get_payload(decode=True), bytes):
        raise PageError("the file is MHTML, but holds no HTML page")
    source = _of_bytes(body, str(page.get("Content-Type", "")))
    source.saved_from = "".join(str(page.get("Content-Location", "")).split())
    return source
