"""HTML pages that only display JSON: an API's view for browsers, or a browser's own view of a response."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import cast

from lxml import etree

from model_scraper.document.data import Data, data_in
from model_scraper.document.tree import Element, PageError

_RESPONSE_HEAD = re.compile(r"\s*HTTP(?:/[\d.]+)? 200\b.*\n(?:[\w-]+:.*\n)+\s*")
_CONTENT = etree.XPath(
    "//body//text()[not(ancestor::pre or ancestor::form or ancestor::nav or ancestor::script"
    " or ancestor::style)]"
)
_MOST_BLOCKS = 2  # the request and the response. A manual has more
_MOST_AROUND = 1_000  # characters of a title, a description and buttons


def data_shown(tree: Element) -> Data | None:
    """The JSON in a ``pre`` that is all the page has, or that is a whole response with little around it."""
    blocks = tree.findall(".//pre")
    if not 0 < len(blocks) <= _MOST_BLOCKS or tree.find(".//table") is not None:
        return None
    text = etree.tostring(blocks[-1], method="text", encoding=str, with_tail=False)
    head = _RESPONSE_HEAD.match(text)
    body = text[head.end() :] if head else text.lstrip()
    if not body.startswith(("{", "[")):
        return None
    around = sum(len(part.strip()) for part in cast("list[str]", _CONTENT(tree)))
    if around <= (_MOST_AROUND if head else 0):
        with suppress(PageError):  # what only begins like JSON is a page like any other
            return data_in(body)
    return None
