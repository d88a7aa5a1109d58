"""A page's HTML as one tree, within the stated limits."""

from __future__ import annotations

import re
from copy import deepcopy
from typing import TypeAlias

from lxml import etree

from model_scraper.document.browser_tree import nests_records, with_tags_closed

Element: TypeAlias = etree._Element

MAX_CHARACTERS = 32_000_000
MAX_ELEMENTS = 500_000
MAX_DEPTH = 1_000

# What a browser's snapshot says beyond the HTML.
HIDDEN_MARK = "data-ms-hidden"
STRUCK_MARK = "data-ms-struck"
BASE_MARK = "data-ms-base"
ROWS_TYPE = "text/x-model-scraper-rows"  # of the script that holds the JSON behind its list

_DEEP = etree.XPath("boolean(" + "/*" * 60 + ")")  # the full test is slow even on a flat page
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_TOO_MANY = etree.XPath(f"count(//*) > {MAX_ELEMENTS}")
_ONLY_CLOSING = re.compile(rb"(?:</(?i:body|html)\s*>|\s|<!--[^>]*-->)*")
_CLOSING_TAG = re.compile(rb"</[bBhH](?i:ody|tml)\s*>")


class PageError(ValueError):
    """The page is past a stated limit, which the message names."""

    cause = "limit"  # a word for stats


class MalformedPage(PageError):
    """The page is data that is damaged or cut off."""

    cause = "malformed"


def parse(html: str, own_tree: object = None) -> tuple[Element, Element | None]:
    """The page's tree; and libxml2's, where that was mended. ``own_tree`` is parsel's of this HTML."""
    check_length(html)
    # Browsers read on after a stray </body> or </html>; libxml2 drops or misplaces the rest.
    body = html.encode("utf-8", "replace").replace(b"\0", b"")
    closing = _CLOSING_TAG.search(body)
    is_whole = closing is None or _ONLY_CLOSING.fullmatch(body, closing.start())
    body = body if is_whole else _CLOSING_TAG.sub(b"", body)
    unmended = None
    if is_whole and isinstance(own_tree, Element) and _is_html(own_tree):
        tree = deepcopy(own_tree)  # takes half as long as parsing, and leaves the spider its comments
        etree.strip_tags(tree, etree.Comment, etree.PI)
    else:
        tree = _parsed(body)
    if nests_records(tree):
        tree, unmended = _parsed(with_tags_closed(body)), tree
    if len(body) > 3 * MAX_ELEMENTS:
        check_elements(tree)
    if _DEEP(tree) and _TOO_DEEP(tree):
        raise PageError(f"the page nests elements past the depth limit of {MAX_DEPTH:,}")
    return tree, None if unmended is None or _TOO_DEEP(unmended) else unmended


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise PageError(f"the page has {len(text):,} characters; the size limit is {MAX_CHARACTERS:,}")


def check_elements(tree: Element) -> None:
    if _TOO_MANY(tree):
        raise PageError(f"the page is past the limit of {MAX_ELEMENTS:,} elements")


def _is_html(tree: Element) -> bool:
    return tree.tag == "html" and isinstance(tree.getroottree().parser, etree.HTMLParser)


def _parsed(body: bytes) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    tree = etree.fromstring(body, parser) if body and not body.isspace() else None
    return etree.Element("html") if tree is None else tree


def text_in(element: Element) -> str:
    """All the text in one element, hidden or not, on one line. It needs no outline of the page."""
    text = (
        etree.tostring(element, method="text", encoding=str, with_tail=False)
        if len(element)
        else element.text
    )
    return " ".join(text.split()) if text else ""
