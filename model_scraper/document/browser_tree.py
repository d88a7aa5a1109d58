"""A browser's tree for the pages that need it.

libxml2 is several times quicker than an HTML5 parser with a conversion, and mostly agrees with it. But where
a tag is left open inside a record, it nests each record in the last. Only such pages are parsed again.
"""

from __future__ import annotations

import re
from collections import defaultdict

from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from model_scraper.document.flags import BLOCKS, HEADINGS

_TABLE_PARTS = frozenset(("table", "thead", "tbody", "tfoot"))
_LISTS = frozenset(("ul", "ol", "menu", "dl", "table"))
# Tags that need no end tag, each with the ancestors inside which it does not end an earlier one.
_SHIELDS = {"li": _LISTS, "dd": _LISTS, "dt": _LISTS, "tr": _TABLE_PARTS, "p": BLOCKS - {"p"} | {"button"}}
_STRAY_CELL = etree.XPath(
    "boolean(descendant::td[not(parent::tr)][ancestor::*[self::td or self::tr][1][self::td]])"
)
_OPEN_SVG = etree.XPath(
    "boolean(descendant::svg/descendant::*[self::div or self::p or self::li or self::table]"
    "[not(ancestor::foreignobject)])"
)
# libxml2 ignores an end tag while a div is open. A browser obeys these.
_OBEYED = HEADINGS | {"a", "article", "aside", "blockquote", "details", "dl", "figure", "section"}
_IGNORED_END = re.compile(r"Opening and ending tag mismatch: (\w+) and")
_MOST_ERRORS = 100  # libxml2 reports no more

_FORMATTING = re.compile(rb"<(/?)(b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?:\s[^<>]*)?>", re.I)
_MOST_TAGS = 200_000
_MOST_REOPENED = 5_000_000
_WRITTEN_TBODY = re.compile(rb"<tbody(?=[\s>])", re.I)


def nests_records(tree: etree._Element) -> bool:
    """Whether libxml2 put an element inside one of its kind that a browser ends first."""
    for tag, shields in _SHIELDS.items():
        for parent in set(map(etree._Element.getparent, tree.iter(tag))):
            if parent is not None and parent.tag not in shields and _leaves_open(parent, tag):
                return True
    errors = tree.getroottree().parser.error_log
    ignored = {found[1] for error in errors if (found := _IGNORED_END.match(error.message))} & _OBEYED
    suspects = ignored | {"a", "article"} if len(errors) >= _MOST_ERRORS else ignored
    nested = suspects and any(next(e.iterancestors(e.tag), None) is not None for e in tree.iter(*suspects))
    return bool(nested or _STRAY_CELL(tree) or _OPEN_SVG(tree))


def _leaves_open(parent: etree._Element, tag: str) -> bool:
    """Whether a child with that tag stands in an earlier element that it should have ended."""
    ended = ("dd", "dt") if tag in ("dd", "dt") else (tag,)
    nearest = parent if parent.tag in ended else next(parent.iterancestors(*ended, *_SHIELDS[tag]), None)
    return nearest is not None and nearest.tag in ended


def with_tags_closed(html: bytes) -> bytes:
    """The UTF-8 page as a browser would write it out, or unchanged if that could take minutes.

    No ``tbody`` is added, so that one signature reads a site's sound pages and its broken ones.
    """
    tags = html.count(b"<")
    if tags > _MOST_TAGS or tags * _most_formats_open(html) > _MOST_REOPENED:
        return html
    closed = LexborHTMLParser(_WRITTEN_TBODY.sub(rb"\g<0> ms-written", html)).html or ""
    return re.sub('<tbody>| ms-written(?:="")?', "", closed).encode()


def _most_formats_open(html: bytes) -> int:
    """The most different formatting tags open at once. A browser repeats them in each later block."""
    opened: dict[bytes, dict[bytes, None]] = defaultdict(dict)
    most = 0
    for tag in _FORMATTING.finditer(html):
        alike = opened[tag[2].lower()]
        if not tag[1]:
            alike[tag[0]] = None
            most = max(most, len(alike))
        elif alike:
            alike.popitem()
    return most
