"""The style sheets and pictures of a page, gathered so that a report needs no network."""

from __future__ import annotations

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from urllib.parse import urljoin, urlsplit

from model_scraper.page import Element, Page
from model_scraper.pagination.links import destination
from model_scraper.records.extraction import Row
from model_scraper.values.images import image_source

MOST_FILES = 120
LARGEST_FILE = 2_000_000
MOST_BYTES = 20_000_000
_DEEPEST_IMPORT = 3
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)["']?\s*\)?[^;]{0,200};?""", re.IGNORECASE)
_FOREIGN_URL = re.compile(r"""url\((?!\s*["']?(?:data:|#))[^)]{0,2000}\)""", re.IGNORECASE)


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def without_addresses(css: str) -> str:
    return _FOREIGN_URL.sub("url(data:,)", css)


class Assets:
    """Whoever fetches asks for ``wanted`` addresses, and ``add``s their files, until none is wanted."""

    def __init__(self, page: Page, rows: Sequence[Row] = ()) -> None:
        self._page = page
        self._files: dict[str, tuple[bytes, str]] = {}
        self._asked: set[str] = set()
        self._size = 0
        # The records' own pictures come first, as a page may have more than a report takes.
        roots = [*(row.node.element for row in rows), page.root]
        self._queue = [
            *(url for css, base in self._own_sheets() for url in self._imports(css, base)),
            *(url for root in roots for image in root.iter("img") if (url := self._address_of(image))),
        ]

    def wanted(self) -> list[str]:
        urls = [url for url in dict.fromkeys(self._queue) if url not in self._asked]
        urls, self._queue = urls[: MOST_FILES - len(self._asked)], []
        self._asked.update(urls)
        return urls

    def add(self, url: str, content: bytes, content_type: str = "") -> None:
        kind = content_type.partition(";")[0].strip().lower()
        if not re.fullmatch(r"text/css|image/[\w.+-]+", kind):
            kind = mimetypes.guess_type(urlsplit(url).path)[0] or ""
        if len(content) <= LARGEST_FILE and self._size + len(content) <= MOST_BYTES:
            self._files[url] = content, kind
            self._size += len(content)
            self._queue += self._imports(self._sheet(url), url)

    def picture(self, image: Element) -> str:
        """The picture as a ``data:`` address; empty where it was not to be had."""
        content, kind = self._files.get(self._address_of(image) or "", (b"", ""))
        own = image.get("src", "")
        return data_url(content, kind) if kind.startswith("image/") else own * own.startswith("data:image/")

    def style_sheets(self) -> list[str]:
        """In the page's order, each with its imports in place and no other address left."""
        used: set[str] = set()
        return [without_addresses(self._expanded(css, base, used, 0)) for css, base in self._own_sheets()]

    def _own_sheets(self) -> Iterator[tuple[str, str]]:
        """A linked sheet stands as an import."""
        for element in self._page.root.iter("style", "link"):
            if element.get("media", "").strip().lower() == "print":
                continue
            if element.tag == "style":
                yield element.text or "", self._page.base_url
            elif element.get("rel", "").lower().split() == ["stylesheet"]:
                yield f'@import "{element.get("href", "").strip().replace(" ", "%20")}";', self._page.base_url

    def _expanded(self, css: str, base: str, used: set[str], depth: int) -> str:
        def imported(match: re.Match[str]) -> str:
            url = self._resolved(match[1], base)
            if url is None or url in used or depth > _DEEPEST_IMPORT:
                return ""
            used.add(url)
            return self._expanded(self._sheet(url), url, used, depth + 1)

        return _IMPORT.sub(imported, css)

    def _sheet(self, url: str) -> str:
        content, kind = self._files.get(url, (b"", ""))
        return content.decode("utf-8-sig", "replace") if kind == "text/css" else ""

    def _imports(self, css: str, base: str) -> list[str]:
        return [url for href in _IMPORT.findall(css) if (url := self._resolved(href, base))]

    def _resolved(self, href: str, base: str) -> str | None:
        try:
            return destination(self._page, urljoin(base, href))
        except ValueError:
            return None

    def _address_of(self, image: Element) -> str | None:
        source = image_source(image)
        return destination(self._page, source, image) if source else None
