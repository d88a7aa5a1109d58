"""The door for input: any form of a page becomes one tree, with its address and language."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cached_property
from typing import Any, TypeAlias
from urllib.parse import urljoin

from lxml import etree
from w3lib.encoding import html_to_unicode

Element: TypeAlias = etree._Element
PageSource: TypeAlias = Any  # str, bytes, parsel's Selector, Scrapy's Response, or a Page

MAX_CHARACTERS = 32_000_000
MAX_ELEMENTS = 500_000
MAX_DEPTH = 1_000

# What a browser's snapshot says beyond the HTML.
HIDDEN_MARK = "data-ms-hidden"
STRUCK_MARK = "data-ms-struck"
BASE_MARK = "data-ms-base"

_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_TOO_MANY = etree.XPath(f"count(//*) > {MAX_ELEMENTS}")
_DECLARED_LANGUAGE = etree.XPath(
    "/html/@lang | /html/@*[name()='xml:lang'] | /html/body/@lang"
    " | /html/head/meta[@property='og:locale' or @name='language'"
    " or translate(@http-equiv, 'CL', 'cl')='content-language']/@content"
)
_LANGUAGE_TAG = re.compile(r"\s*([A-Za-z]{2,3})(?![A-Za-z])(?:[-_][A-Za-z]{4})?(?:[-_]([A-Za-z]{2})\b)?")
_CLOSING_TAG = re.compile(rb"</[bBhH](?i:ody|tml)\s*>")
_CONTROLS = "".join(map(chr, range(0x21)))
_URL_BREAKS = str.maketrans("", "", "\t\r\n")


class PageError(ValueError):
    """The page is past a stated limit, which the message names."""


class Page:
    def __init__(self, html: str, url: str = "", fetched: datetime | None = None) -> None:
        self.url = url
        self.fetched = fetched or datetime.now()
        self.root = _parse(html)

    @classmethod
    def of(cls, source: PageSource, url: str = "") -> Page:
        """Parse a str, bytes, Selector or Response. A Page passes through."""
        if isinstance(source, Page):
            return source
        if isinstance(source, bytes | bytearray):
            return cls(html_to_unicode(None, bytes(source))[1], url)
        if isinstance(source, str):
            return cls(source, url)
        if hasattr(source, "body") and hasattr(source, "url"):
            return cls.of(getattr(source, "text", source.body), url or source.url)
        if hasattr(source, "root") and hasattr(source, "get"):
            return cls(source.get(), url or getattr(source.root, "base", None) or "")
        raise TypeError(f"a page is a str, bytes, Selector or Response, not {type(source).__name__}")

    @cached_property
    def base_url(self) -> str:
        href = next((href for base in self.root.iter("base") if (href := base.get("href"))), "")
        return self._join(self.url, href) or self.url

    @cached_property
    def language(self) -> str:
        """The declared language as ``de`` or ``de-AT``, or an empty string."""
        own = self.root.get("lang")
        for declared in [own] if own else _strings(_DECLARED_LANGUAGE(self.root)):
            if tag := _LANGUAGE_TAG.match(declared):
                return tag[1].lower() + (f"-{tag[2].upper()}" if tag[2] else "")
        return ""

    def absolute(self, href: str, element: Element | None = None) -> str | None:
        """Resolve a link as a browser would, within the frame that holds ``element``.

        A malformed link gives None, as does a ``file:`` link on a page from the network.
        """
        base = self.base_url
        if element is not None and self._has_frames:
            base = next((b for e in element.iterancestors() if (b := e.get(BASE_MARK))), base)
        return self._join(base, href)

    @cached_property
    def _has_frames(self) -> bool:
        return bool(self.root.xpath(f"boolean(//div/@{BASE_MARK})"))

    def _join(self, base: str, href: str) -> str | None:
        try:
            url = urljoin(base, href.strip(_CONTROLS).translate(_URL_BREAKS))
        except ValueError:
            return None
        return None if url[:5].lower() == "file:" and not self.url.startswith("file:") else url


def _strings(found: object) -> list[str]:
    return [str(item) for item in found] if isinstance(found, list) else []


def _parse(html: str) -> Element:
    if len(html) > MAX_CHARACTERS:
        raise PageError(f"the page has {len(html):,} characters; the size limit is {MAX_CHARACTERS:,}")
    # Browsers read on after a stray </body> or </html>; libxml2 drops or misplaces the rest.
    body = _CLOSING_TAG.sub(b"", html.encode("utf-8", "replace")).replace(b"\0", b"")
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(body, parser) if body.strip() else None
    if root is None:
        return etree.Element("html")
    if len(body) > 3 * MAX_ELEMENTS and _TOO_MANY(root):
        raise PageError(f"the page is past the limit of {MAX_ELEMENTS:,} elements")
    if _TOO_DEEP(root):
        raise PageError(f"the page nests elements past the depth limit of {MAX_DEPTH:,}")
    return root
