"""A user's selector, checked and turned into XPath relative to its context."""

from __future__ import annotations

import json
import re
from dataclasses import replace

from model_scraper.spec.errors import SpecError, at, quoted
from model_scraper.spec.format import PinKeys, SelectorKeys
from model_scraper.spec.model import ABSENT, NOWHERE, Pin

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


def attribute_pin(keys: PinKeys) -> Pin | None:
    """The pin that a site's entry gives an attribute. `signature.pins` reads its `at` and `cuts`."""
    ways = [key for key in ("css", "xpath", "at", "absent") if getattr(keys, key)]
    if len(ways) > 1:
        raise SpecError(f'give "{ways[0]}" or "{ways[1]}", not both.')
    stored = keys.model_dump(include={"at", "source", "every", "cuts"}, exclude_none=True)
    for key in () if keys.at else stored:
        if key != "cuts" or not (keys.css or keys.xpath):
            raise SpecError('needs "css", "xpath" or "at".' if key == "cuts" else 'needs "at".', key)
    if keys.absent:
        return ABSENT
    pin = Pin(NOWHERE) if keys.at else pin_of(keys)
    return replace(pin, stored=json.dumps(stored, sort_keys=True, default=str)) if pin and stored else pin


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
