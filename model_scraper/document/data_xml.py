"""XML as JSON's values. The parser never sees a DTD or an entity, so it can neither expand nor fetch one."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any

from lxml import etree

from model_scraper.document.flags import BLOCKS
from model_scraper.document.json_lists import NOT_XML, TEXT_KEY
from model_scraper.document.tree import Element, MalformedPage, check_elements, check_length
from model_scraper.urls import resolve
from model_scraper.words.text import singular

_BEFORE_ROOT = re.compile(
    r"""[\s\ufeff]+|<\?[^>]*>|<!--.*?-->|<!DOCTYPE\s+(?P<type>[\w:.-]+)(?:[^>\["']|"[^"]*"|'[^']*')*"""
    r"(?:\[.*?\]\s*)?>",
    re.DOTALL | re.IGNORECASE,
)
_OPENING = re.compile(r"<(?:[^\W\d][\w.-]*:)?([^\W\d][\w.-]*)")
_CDATA_OR_ENTITY = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)", re.DOTALL
)
_PAGE_TAGS = frozenset(("html", "head", "body", "div", "svg"))
_LAYOUT_TAGS = frozenset(("html", "div", "span", "a", "ul", "li", "td", "h1", "h2", "h3", "nav", "script"))
_INLINE_TAGS = frozenset(("a", "b", "em", "font", "i", "img", "span", "strong", "sub", "sup", "u"))
_HTML_TAGS = _LAYOUT_TAGS | _INLINE_TAGS | BLOCKS - {"address", "details", "summary", "section", "body"}
_ENTRIES = {"channel": "item", "RDF": "item", "feed": "entry"}  # of RSS 2, RSS 1 and Atom
_FEEDS = ("rss", "RDF", "feed")
# Such an element is called by its `name`, as in <field name="price">.
_NAMED_TAGS = frozenset(
    """arr attr attribute bool cell col column date double field float int long param property str
    value""".split()  # noqa: SIM905
)
_XML = "{http://www.w3.org/XML/1998/namespace}"
_XHTML = "{http://www.w3.org/1999/xhtml}"
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}"
_HEAD = 4096
_TAGS_SEEN = 12


def xml_value(text: str) -> dict[str, Any] | None:
    """The root element under its name, or None if the text is HTML or XHTML."""
    at, is_declared = 0, False
    while part := _BEFORE_ROOT.match(text, at):
        if (part["type"] or "").lower() == "html":
            return None
        at, is_declared = part.end(), is_declared or part[0].startswith("<?xml")
    opening = _OPENING.match(text, at)
    if opening is None or opening[1].lower() in _PAGE_TAGS:
        return None
    is_sure = opening[1] in _FEEDS or (is_declared and opening[1].lower() not in _HTML_TAGS)
    is_fragment = not is_declared and opening[1].lower() in BLOCKS | _HTML_TAGS
    tags = (tag[0][1:].lower() for tag in islice(_OPENING.finditer(text, at, at + _HEAD), _TAGS_SEEN))
    if not is_sure and (is_fragment or not _LAYOUT_TAGS.isdisjoint(tags)):
        return None
    check_length(text)
    try:
        root = _parsed("\n" * text.count("\n", 0, at) + text[at:])
    except MalformedPage:
        if is_sure:
            raise
        return None
    check_elements(root)
    if not (is_sure or len(root)) or (not is_sure and next(root.iter("div", "span", "td"), None) is not None):
        return None
    return {_split(root.tag)[1]: _value(root)}


def _parsed(text: str) -> Element:
    """A feed's stray "&", control character or undeclared prefix is forgiven. Any other fault loses data."""
    text = _CDATA_OR_ENTITY.sub(lambda found: found[1] or "&amp;", NOT_XML.sub("", text))
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        recover=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = etree.fromstring(text.encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        if error.type_name != "ERR_INVALID_CHAR":
            raise MalformedPage(
                f"the XML is damaged or cut off: {error.message.strip()}, in line {error.line}"
            )
    return root


def _value(element: Element) -> Any:
    """A text; or an object of the element's attributes and children, with its text under `TEXT_KEY`."""
    attributes = {
        f"@{_split(str(name))[1]}": str(value)
        for name, value in element.items()
        if not str(name).startswith((_XML, _SCHEMA))
    }
    text = element.text or ""
    children: dict[str, Any] = {}
    if len(element):
        if _is_prose(element):
            return {TEXT_KEY: _as_html(element), **attributes}
        text = " ".join(map(str, element.itertext())) if _is_mixed(element) else ""
        children = _children(element)
    elif not text.strip() and (href := attributes.get("@href")):
        text = (resolve(element.base, href) or href) if element.base else href
    if (entries := _ENTRIES.get(_split(element.tag)[1])) and _is_feed(element):
        found = children.get(entries, [])
        children[entries] = found if isinstance(found, list) else [found]
    text = text.strip()
    return (
        ({TEXT_KEY: text} if text else {}) | attributes | children if attributes or children else text or None
    )


def _children(parent: Element) -> dict[str, Any]:
    namespace, name = _split(parent.tag)
    found: dict[str, list[Any]] = {}
    for child in parent:
        value = _value(child)
        for key in _keys_of(child, namespace):
            found.setdefault(key, []).append(value)
    # One <book> in <books> is still a list.
    return {
        key: values if len(values) > 1 or key == singular(name) != name else values[0]
        for key, values in found.items()
    }


def _keys_of(element: Element, outer_namespace: str) -> list[str]:
    """Its name; a link's relation; and for an enclosure, also what it holds, such as `image`."""
    namespace, name = _split(element.tag)
    key = f"{element.prefix}:{name}" if element.prefix and namespace != outer_namespace else name
    if not element.attrib:
        return [key]
    if name in _NAMED_TAGS and (own := element.get("name")):
        return [own]
    if name == "link" and element.get("href") and element.get("rel", "alternate") != "alternate":
        key = name = element.get("rel", "")
    medium = element.get("medium") or element.get("type", "").partition("/")[0]
    is_enclosed = name in ("enclosure", "content") and medium in ("image", "audio", "video")
    if element.get("type") == "application/pdf":
        return [key, "pdf"]
    return [key, medium] if is_enclosed else [key]


def _is_feed(element: Element) -> bool:
    """Whether it is a feed's root or RSS 2's channel, and no element that only has such a name."""
    parent = element.getparent()
    return _split(element.tag)[1] in _FEEDS if parent is None else _split(parent.tag)[1] == "rss"


def _is_prose(element: Element) -> bool:
    """Its children are HTML that nobody escaped."""
    if element[0].tag.startswith(_XHTML):
        return True
    if not all(_split(child.tag)[1] in _HTML_TAGS for child in element):
        return False
    return _is_mixed(element) or all(
        child.tag in ("p", "div", "ul") and not child.attrib for child in element
    )


def _is_mixed(element: Element) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))


def _as_html(element: Element) -> str:
    for inner in element.iter():
        inner.tag = _split(inner.tag)[1].rpartition(":")[2] or "span"
    return etree.tostring(element, encoding=str, with_tail=False)


def _split(tag: str) -> tuple[str, str]:
    """The namespace and the name."""
    namespace, _, name = tag.rpartition("}")
    return namespace, name
