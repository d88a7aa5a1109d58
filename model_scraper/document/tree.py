"""The door for input: any form of a page becomes one tree."""

from __future__ import annotations

import re
from typing import Any, TypeAlias

from lxml import etree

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


def parse(html: str) -> Element:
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
