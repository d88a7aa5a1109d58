"""A user's selector, checked and turned into XPath relative to its context."""

from __future__ import annotations

import re

from model_scraper.spec.errors import SpecError, at, quoted
from model_scraper.spec.format import SelectorKeys
from model_scraper.spec.model import Pin

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[\[\]]|(?P<before>(?:^|[(|,])\s*)//""")
_NOT_AN_ELEMENT = re.compile(r"(?:text\(\)|/@[\w:*-]+)$")


def pin_of(keys: SelectorKeys | None, *, elements: bool = False) -> Pin | None:
    """With `elements`, a selector of text or of an HTML attribute is refused."""
    if keys is None or not (selector := keys.css or keys.xpath):
        return None
    if keys.css and keys.xpath:
        raise SpecError('give "css" or "xpath", not both.')
    with at("css" if keys.css else "xpath"):
        xpath = _from_css(selector) if keys.css else _relative(selector.strip())
        found = _tried(xpath, selector)
        if elements and (_NOT_AN_ELEMENT.search(xpath) or not isinstance(found, list)):
            raise SpecError(f"{quoted(selector)} must select elements, not their text or attributes.")
    return Pin(xpath, keys.css or "")


def _from_css(css: str) -> str:
    from parsel import css2xpath

    try:
        return css2xpath(css)
    except Exception as error:  # cssselect raises many kinds besides its own errors
        raise SpecError(f"{quoted(css)} is not a CSS selector: {error}.") from None


def _relative(xpath: str) -> str:
    """`//b` means `.//b`: from the root, it would give every record the first one's value."""
    depth = 0

    def anchored(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] == "[") - (token[0] == "]")
        return token[0] if depth or token["before"] is None else f"{token['before']}.//"

    return _TOKEN.sub(anchored, xpath)


def _tried(xpath: str, selector: str) -> object:
    from lxml import etree

    try:
        return etree.XPath(xpath)(etree.Element("html"))
    except (etree.XPathError, ValueError) as error:
        raise SpecError(f"{quoted(selector)} is not valid XPath 1.0: {error}.") from None
