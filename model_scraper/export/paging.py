"""An XPath for the link to the next page, from the link that the pager chose on this one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from model_scraper.document import Document, Element
from model_scraper.signature.xpaths import has_class, literal

_A_NUMBER = "[number() > 0]"


def next_xpath(page: Document, url: str) -> str:
    """Empty where nothing tells that link from the page's others."""
    links = [e for e in page.tree.iter("a", "link") if page.absolute(e.get("href", ""), e) == url]
    ranked = sorted((way for link in links for way in _ways_to(link)), key=lambda way: way[0])
    for _, xpath in ranked:
        found: Any = page.tree.xpath(f"{xpath}/@href")
        if {page.absolute(href) for href in found} == {url}:
            return f"{xpath}/@href"
    return ""


def _ways_to(link: Element) -> Iterator[tuple[int, str]]:
    """With each, how likely it is to lead elsewhere on a later page."""
    tag, text = link.tag, str(link.xpath("normalize-space()"))
    if "next" in link.get("rel", "").lower():
        yield 0, f"//{tag}[@rel = {literal(link.get('rel', ''))}]"
    if not any(map(str.isdigit, text)):
        yield from _marks(link, f"//{tag}[{{}}]", 1)
        if text:
            yield 2, f"//{tag}[normalize-space() = {literal(text)}]"
        yield from _marks(link.getparent(), f"//*[{{}}]/{tag}", 3)
        for child in link:
            yield from _marks(child, f"//{tag}[*[{{}}]]", 3)
        return
    # A numbered link is known by the current page's number, which stands before it.
    for own in (link, link.getparent()):
        current = None if own is None else own.getprevious()
        for marked in () if current is None else current.iter():
            yield from _marks(marked, f"//*[{{}}]{_A_NUMBER}/following::a[1]{_A_NUMBER}", 4)
            if marked.tag != "a" and marked.tag.isalnum():
                unlinked = f"//{marked.tag}{_A_NUMBER}[not(.//a or ancestor::a)]"
                yield 5, f"{unlinked}/following-sibling::*[1]/descendant-or-self::a{_A_NUMBER}"


def _marks(element: Any, around: str, rank: int) -> Iterator[tuple[int, str]]:
    tests = [has_class(name) for name in element.get("class", "").split()]
    names = ("aria-label", "aria-current", "title", "alt", "id")
    tests += [f"@{name} = {literal(value)}" for name in names if (value := element.get(name))]
    return ((rank, around.format(test)) for test in tests if not any(map(str.isdigit, test)))
