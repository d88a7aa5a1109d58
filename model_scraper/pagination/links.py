"""The links of a page that could belong to a pager, and where each may lead."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from lxml import etree

from model_scraper.document import Document, Element
from model_scraper.document.tree import text_in
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.labels import MAX_LABEL, Caption, begins_like_label, read_label
from model_scraper.values.text import DIGIT

_SCRIPTED_LINK = re.compile(r"""location(?:\.href\s*=|\s*=|\.assign\()\s*(['"])([^'"]+)\1\s*(?:[;)]|$)""")
_LOOKS_LIKE_URL = re.compile(r"[/?]|\.html?$")
_PAGER_NAME = re.compile("next|more|pag")
_MAY_COUNT = re.compile(r"pag[a-z]{0,3}[-_/=]?\d")
_NAMING_ATTRIBUTES = ("class", "id", "data-testid", "data-test", "data-icon", "data-role", "data-action")
_ICON_NAME = re.compile("next|older|forward|arrow|chevron|angle|caret|more")
_MAX_INNER_ELEMENTS = 12
_MAX_ICON_MARKUP = 2000
_LONGEST_UNKNOWN = 30  # characters of a label in a language that we lack
_MOST_AROUND_POSITION = 30  # elements
POSITION = re.compile(r"(\d+)\s*(?:/|[^\W\d]{1,5})\s*(\d+)")
_NO_LABEL = Caption()


@dataclass(eq=False)
class Link:
    element: Element
    href: str
    label: Caption
    page: Document

    @cached_property
    def url(self) -> str | None:
        return self.page.destination(self.href, self.element)

    @cached_property
    def address(self) -> Address:
        """Also where it may not be followed, as a saved page's link to itself."""
        return Address.of(self.url or self.page.absolute(self.href, self.element) or "")

    @property
    def may_count(self) -> bool:
        """Its address may hold a page's number, which speaks where its label is in an unknown language."""
        return bool(_MAY_COUNT.search(self.href))

    @cached_property
    def names(self) -> str:
        """What the markup calls the link, its icon, and a wrapper around it alone."""
        elements = list(islice(self.element.iter(), _MAX_INNER_ELEMENTS))
        names = [names_of(element) for element in elements + wrappers(self.element)]
        for element in elements[1:]:
            picture = element.get("src") or element.get("href") or element.get("xlink:href") or ""
            names.append("" if picture.startswith("data:") else picture.rpartition("/")[2].lower())
        return " ".join(names)


def pager_links(page: Document) -> Iterator[Link]:
    """Links whose label, markup or relation hints at paging. Most of a page's links end here, unresolved."""
    for element in page.tree.iter("a", "link", "area", "button", "option", "input"):
        if element.tag == "link" and not says_next(element):
            continue
        text = text_in(element)
        label = caption_of(element, text) if len(text) <= MAX_LABEL and begins_like_label(text) else _NO_LABEL
        hinted = label.role or label.numbers or label.arrow or says_next(element)
        if (hinted or (len(text) < _LONGEST_UNKNOWN and _is_marked(element, text))) and (
            href := href_of(element)
        ):
            yield Link(element, href, label, page)


def _is_marked(element: Element, text: str) -> bool:
    if _MAY_COUNT.search(element.get("href", "")) or _PAGER_NAME.search(element.get("class", "").lower()):
        return True
    if text:
        return False
    # An icon has its name somewhere in its markup, or on the item around it.
    parent = element.getparent()
    markup = etree.tostring(element, encoding=str, with_tail=False)[:_MAX_ICON_MARKUP]
    named = _ICON_NAME.search(f"{markup} {'' if parent is None else parent.get('class')}".lower())
    return bool(named) or (DIGIT.search(element.get("href", "")) is not None and pages_left(element))


def href_of(element: Element) -> str | None:
    """Where the element leads without a script's help, or by a script that only sets the location."""
    if element.tag == "option":
        value = element.get("value", "")
        return value if _LOOKS_LIKE_URL.search(value) else None
    href = element.get("href", "").strip()
    if href and not href.startswith(("#", "javascript:")):
        return href
    scripted = _SCRIPTED_LINK.search(element.get("onclick") or href)
    return scripted[2] if scripted else element.get("data-href")


def says_next(element: Element) -> bool:
    relation = element.get("rel")
    return relation is not None and "next" in relation.lower().split()


def names_of(element: Element) -> str:
    return " ".join(filter(None, map(element.get, _NAMING_ATTRIBUTES))).lower()


def wrappers(element: Element) -> list[Element]:
    """The nearest ancestors that hold nothing else."""
    found = []
    for ancestor in islice(element.iterancestors(), 2):
        if has_more_children(ancestor, 1):
            break
        found.append(ancestor)
    return found


def has_more_children(element: Element, than: int) -> bool:
    """``len`` would count them all, for each of a long pager's links."""
    return next(islice(element, than, None), None) is not None


def pages_left(element: Element) -> bool:
    """Whether the link stands beside a short text such as "3 of 9", which says that pages remain."""
    holder = next(islice(element.iterancestors(), len(wrappers(element)), None), None)
    if holder is None or next(islice(holder.iter(), _MOST_AROUND_POSITION, None), None) is not None:
        return False
    position = POSITION.search(text) if len(text := text_in(holder)) < _LONGEST_UNKNOWN else None
    return position is not None and int(position[1]) < int(position[2])


def caption_of(element: Element, text: str) -> Caption:
    """The visible text's meaning; where that is only an arrow or nothing, the spoken label's."""
    label = read_label(text)
    if label.role or label.numbers or (text and not label.exact):
        return label
    for inner in islice(element.iter(), _MAX_INNER_ELEMENTS):
        for name in ("aria-label", "title", "alt", "value"):
            spoken = inner.get(name)
            if spoken and len(spoken) <= MAX_LABEL and ((read := read_label(spoken)).role or read.numbers):
                return read if read.role or not label.arrow else label
    return label
