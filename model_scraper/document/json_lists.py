"""JSON rebuilt as markup, so that the same selectors and features can read it.

Each value is a ``div`` whose class is its key, and an array is one ``div`` for each of its members.
Stored signatures hold paths in this markup, so its shape must not change.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from lxml import etree

from model_scraper.document.flags import BLOCKS
from model_scraper.document.nodes import Node
from model_scraper.document.tree import MAX_ELEMENTS, Element, PageError
from model_scraper.values.links import ADDRESS

ROOT_KEY = "data"
TEXT_KEY = ""  # of an XML element's own text, beside its attributes
ARRAY_MARK = "data-ms-array"  # on an array's first member
NUMBER_MARK = "data-ms-number"  # on a JSON number with a fraction

_TEXT_CLASS = "-"
_ENOUGH_ELEMENTS = 40_000  # past this, no further list of a page's scripts is begun
_DEEPEST_SEARCH = 30
_DEEPEST_VALUE = 4
_MOST_KEYS = 80
_MOST_OBJECTS = 20
_LONGEST_NUMBER = 400
_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|avif|gif)\b", re.IGNORECASE)
_PICTURE_KEY = re.compile(r"image|img|photo|picture|thumb|poster|cover", re.IGNORECASE)
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_RECORDS = ("BreadcrumbList", "SiteNavigationElement")
# "List<String>" and "Ann <ann@example.org>" are no HTML.
_HTML = re.compile(r"</[a-z][\w:-]*\s*>|<(?:br|hr|img|p|li)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_UNSHOWN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"</?([a-zA-Z][\w:-]*)(?:\s[^<>]*)?/?>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
_POINTERS = {
    name: re.compile(rf"""<{tag}\s(?:[^<>]*?\s)?{own}\s*=\s*["']([^"'<>]+)""", re.IGNORECASE)
    for name, tag, own in (("href", "a", "href"), ("data-image", "img", "src"))
}


def json_lists(sources: list[Any]) -> Element:
    """An element with a child for each list in a page's scripts, the longest first."""
    writer = _OutlineWriter()
    for key, items in sorted(_lists(sources, "", 0), key=lambda found: -len(found[1])):
        if writer.count < _ENOUGH_ELEMENTS:
            writer.add_list(key, items)
    return writer.tree()


def json_tree(value: Any) -> tuple[Element, dict[str, str]]:
    """The whole value as markup, and the key that each class stands for."""
    writer = _Writer()
    writer.add_members({ROOT_KEY: value}, 0)
    return writer.tree(), {name: key for key, name in writer.classes.items()}


def are_alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
    return 2 * len(one.keys() & other.keys()) > max(len(one), len(other))


def shown_text(value: object) -> str:
    """A value as a reader would see it: a number without an exponent, and HTML without its tags."""
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        return f"{number:f}" if abs(number.adjusted()) < _LONGEST_NUMBER else str(value)
    text = str(value)
    if "<" in text and _HTML.search(text):
        text = _TAG.sub(lambda tag: " " * (tag[1].lower() in BLOCKS), _UNSHOWN.sub(" ", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _lists(value: Any, key: str, depth: int) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Objects with like keys, in an array or under their ids."""
    if not isinstance(value, dict | list) or depth > _DEEPEST_SEARCH:
        return
    if isinstance(value, dict) and value.get("@type") in _NOT_RECORDS:
        return
    members = list(value.items()) if isinstance(value, dict) else [(key, item) for item in value]
    objects = [item for _, item in members if isinstance(item, dict) and item]
    middle = objects[len(objects) // 2] if objects else {}
    alike = [item for item in objects if are_alike(item, middle)]
    if len(alike) > (2 if isinstance(value, dict) else 1):
        yield key, alike
        members = [] if len(alike) > 12 else members
    for name, item in members:
        yield from _lists(item, name, depth + 1)


class _Writer:
    """Writes markup as text, which lxml parses in a third of the time that it takes to add elements."""

    TRUTH = ("false", "true")

    def __init__(self) -> None:
        self.count = 0
        self.classes: dict[str, str] = {}  # by key
        self._taken: set[str] = {_TEXT_CLASS}
        self._parts: list[str] = []

    def tree(self) -> Element:
        markup = NOT_XML.sub("", f"<main>{''.join(self._parts)}</main>")
        return etree.fromstring(markup.encode(), etree.XMLParser(huge_tree=True))

    def add_members(self, item: dict[str, Any], depth: int) -> None:
        for key, value in self._members(item):
            opening = f'<div class="{self.classes.get(key) or self._new_class(key)}"'
            if isinstance(value, list):
                self._add_array(opening, key, value, depth)
            else:
                self._add(opening, key, value, depth)

    def _members(self, item: dict[str, Any]) -> Any:
        return item.items()

    def _new_class(self, key: str) -> str:
        name = _class_of(key)
        if name in self._taken and key != TEXT_KEY:
            name += f"-{len(self._taken)}"
        self._taken.add(name)
        self.classes[key] = name
        return name

    def _add_array(self, opening: str, key: str, values: list[Any], depth: int) -> None:
        first, *rest = _plain_members(values) or [None]
        self._add(f'{opening} {ARRAY_MARK}=""', key, first, depth)
        for value in rest:
            self._add(opening, key, value, depth)

    def _add(self, opening: str, key: str, value: Any, depth: int) -> None:
        self.count += 1
        if self.count > MAX_ELEMENTS:
            raise PageError(f"the data is past the limit of {MAX_ELEMENTS:,} values")
        if isinstance(value, dict):
            self._parts.append(f"{opening}>")
            self.add_members(value, depth + 1)
            self._parts.append("</div>")
        elif value is None:
            self._parts.append(f"{opening}/>")
        elif isinstance(value, str) and ADDRESS.fullmatch(value):
            self._parts.append(f"{opening}{self._address(key, html.escape(value))}</div>")
        else:
            text = self.TRUTH[value] if isinstance(value, bool) else html.escape(shown_text(value), False)
            self._parts.append(f"{opening}{self._attributes(value)}>{text}</div>")

    def _address(self, key: str, address: str) -> str:
        return f' href="{address}">{address}'

    def _attributes(self, value: object) -> str:
        """HTML in a string keeps its first link and its first picture."""
        if not isinstance(value, str):
            return "" if isinstance(value, int) else f' {NUMBER_MARK}=""'
        if "<" not in value:
            return ""
        found = ((name, pattern.search(value)) for name, pattern in _POINTERS.items())
        return "".join(f' {name}="{html.escape(shown_text(match[1]))}"' for name, match in found if match)


class _OutlineWriter(_Writer):
    """For a page's scripts, which hold much else: it leaves out nulls and what lies deep inside a record."""

    TRUTH = ("False", "True")

    def add_list(self, key: str, items: list[dict[str, Any]]) -> None:
        # A tag of its own keeps each list apart from the others.
        tag = "x-" + (re.sub(r"[^a-z]", "", key.lower()) or "data")
        start = len(self._parts)
        self._parts.append(f"<{tag}>")
        try:
            for item in items:
                self._add("<div", key, item, -1)
            self._parts.append(f"</{tag}>")
        except PageError:  # a list is whole, or left out
            del self._parts[start:]

    def add_members(self, item: dict[str, Any], depth: int) -> None:
        if depth <= _DEEPEST_VALUE:
            super().add_members(item, depth)

    def _members(self, item: dict[str, Any]) -> Any:
        members = islice(item.items(), _MOST_KEYS)
        return [(k, v) for k, v in members if v is not None and k not in ("@type", "@context", "__typename")]

    def _new_class(self, key: str) -> str:
        return self.classes.setdefault(key, _class_of(key))

    def _add_array(self, opening: str, key: str, values: list[Any], depth: int) -> None:
        for value in _plain_members(values[:_MOST_OBJECTS] if dict in map(type, values[:1]) else values):
            self._add(opening, key, value, depth)

    def _address(self, key: str, address: str) -> str:
        if _PICTURE.search(address) or _PICTURE_KEY.search(key):
            return f'><img src="{address}"/>'
        return f">{address.rpartition('/')[2]}" if "schema.org/" in address else f'><a href="{address}"/>'

    def _attributes(self, value: object) -> str:
        return ""


def _plain_members(values: list[Any]) -> list[Any]:
    return [value for value in values if value is not None and not isinstance(value, list)]


def _class_of(key: str) -> str:
    return re.sub(r"\W+", "-", NOT_XML.sub("", key)) or _TEXT_CLASS


def own_text(node: Node) -> Node:
    """The node that holds a value's text: itself, unless it is an XML element with attributes."""
    return node.children[0] if node.children and node.children[0].classes == (_TEXT_CLASS,) else node


def members_of(node: Node, keys: dict[str, str]) -> dict[str, str]:
    """An object's keys with their texts, for a map. An array's texts are joined by commas."""
    texts: dict[str, list[str]] = {}
    for child in node.children:
        texts.setdefault(keys[child.classes[0]].lstrip("@"), []).append(own_text(child).text)
    return {key: ", ".join(filter(None, found)) for key, found in texts.items() if key}
