"""The lists in a page's JSON, rebuilt as markup so that the same clues can judge them."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from model_scraper.document.metadata import without_tags
from model_scraper.document.tree import Element
from model_scraper.values.links import ADDRESS

_MOST_ELEMENTS = 40_000
_DEEPEST_SEARCH = 30
_DEEPEST_VALUE = 4
_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|avif|gif)\b", re.IGNORECASE)
_PICTURE_KEY = re.compile(r"image|img|photo|picture|thumb|poster|cover", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_RECORDS = ("BreadcrumbList", "SiteNavigationElement")


def json_lists(sources: list[Any]) -> Element:
    """An element with a child for each list, the longest first."""
    root = etree.Element("main")
    budget = _MOST_ELEMENTS
    for key, items in sorted(_lists(sources, "", 0), key=lambda found: -len(found[1])):
        # A tag of its own keeps each list apart from the others.
        holder = etree.SubElement(root, "x-" + (re.sub(r"[^a-z]", "", key.lower()) or "data"))
        for item in items:
            if budget > 0:
                budget -= _add(etree.SubElement(holder, "div"), item, 0)
    return root


def _lists(value: Any, key: str, depth: int) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Objects with like keys, in an array or under their ids."""
    if not isinstance(value, dict | list) or depth > _DEEPEST_SEARCH:
        return
    if isinstance(value, dict) and value.get("@type") in _NOT_RECORDS:
        return
    members = list(value.items()) if isinstance(value, dict) else [(key, item) for item in value]
    objects = [item for _, item in members if isinstance(item, dict) and item]
    middle = objects[len(objects) // 2] if objects else {}
    alike = [item for item in objects if 2 * len(item.keys() & middle.keys()) > max(len(item), len(middle))]
    if len(alike) > (2 if isinstance(value, dict) else 1):
        yield key, alike
        members = [] if len(alike) > 12 else members
    for name, item in members:
        yield from _lists(item, name, depth + 1)


def _add(parent: Element, item: dict[str, Any], depth: int) -> int:
    count = 0
    for key, values in list(item.items())[:80]:
        for value in values[:20] if isinstance(values, list) else [values]:
            if value is None or isinstance(value, list) or key in ("@type", "@context", "__typename"):
                continue
            element = etree.SubElement(
                parent, "div", {"class": re.sub(r"\W+", "-", _NOT_XML.sub("", key)) or "-"}
            )
            count += 1
            if isinstance(value, dict):
                count += _add(element, value, depth + 1) if depth < _DEEPEST_VALUE else 0
            else:
                _set(element, key, value)
    return count


def _set(element: Element, key: str, value: object) -> None:
    text = _NOT_XML.sub("", str(value))[:5000]
    if not ADDRESS.fullmatch(text):
        element.text = _NOT_XML.sub("", html.unescape(without_tags(text)))
    elif _PICTURE.search(text) or _PICTURE_KEY.search(key):
        etree.SubElement(element, "img", src=text)
    elif "schema.org/" in text:
        element.text = text.rpartition("/")[2]
    else:
        etree.SubElement(element, "a", href=text)
