"""The door for input: any form of a page becomes one tree."""

from __future__ import annotations

import re
from typing import Any, TypeAlias

from lxml import etree

from model_scraper.document.browser_tree import nests_records, with_tags_closed

Element: TypeAlias = etree._Element
PageSource: TypeAlias = Any  # str, bytes, parsel's Selector, Scrapy's Response, or a Document

MAX_CHARACTERS = 32_000_000
MAX_ELEMENTS = 500_000
MAX_DEPTH = 1_000

# What a browser's snapshot says beyond the HTML.
HIDDEN_MARK = "data-ms-hidden"
STRUCK_MARK = "data-ms-struck"
BASE_MARK = "data-ms-base"

_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_TOO_MANY = etree.XPath(f"count(//*) > {MAX_ELEMENTS}")
_CLOSING_TAG = re.compile(rb"</[bBhH](?i:ody|tml)\s*>")


class PageError(ValueError):
    """The page is past a stated limit, which the message names."""


def parse(html: str) -> tuple[Element, Element | None]:
    """The page's tree; and libxml2's own, where that had to be mended."""
    if len(html) > MAX_CHARACTERS:
        raise PageError(f"the page has {len(html):,} characters; the size limit is {MAX_CHARACTERS:,}")
    # Browsers read on after a stray </body> or </html>; libxml2 drops or misplaces the rest.
    body = _CLOSING_TAG.sub(b"", html.encode("utf-8", "replace")).replace(b"\0", b"")
    tree, unmended = _parsed(body), None
    if nests_records(tree):
        tree, unmended = _parsed(with_tags_closed(body)), tree
    if len(body) > 3 * MAX_ELEMENTS and _TOO_MANY(tree):
        raise PageError(f"the page is past the limit of {MAX_ELEMENTS:,} elements")
    if _TOO_DEEP(tree):
        raise PageError(f"the page nests elements past the depth limit of {MAX_DEPTH:,}")
    return tree, None if unmended is None or _TOO_DEEP(unmended) else unmended


def _parsed(body: bytes) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    tree = etree.fromstring(body, parser) if body and not body.isspace() else None
    return etree.Element("html") if tree is None else tree
