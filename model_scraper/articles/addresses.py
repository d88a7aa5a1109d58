"""Addresses that are safe to write into an article."""

from __future__ import annotations

import re

from model_scraper.document import Document, Element
from model_scraper.document.tree import BASE_MARK
from model_scraper.values.links import is_followable

_SCHEME = re.compile(r"[^/?#]*:")
_ABSOLUTE = re.compile(r"https?://[\w.-]+(?:[/?#][!-~]*)?")  # needs no joining, which is slow
_FROM_ROOT = re.compile(r"(?:/[\w%=?&#-][\w%=?&#.-]*)+/?")  # nor does this: it has no dot segments
_ORIGIN = re.compile(r"https?://[\w.:-]+(?=/|$)")
_FRONT_PAGE = re.compile(r"https?://[^/?#]+/?(?:#[^/!].*)?")
_HOST = re.compile(r"https?://(?:www\.)?([^/?#:]*)")


def safe_address(
    page: Document, href: str | None, element: Element | None = None, also: str = "http:"
) -> str:
    """Absolute, and http, https or the scheme ``also``; else empty. Relative if the page has no address."""
    if not href or _ABSOLUTE.fullmatch(href):
        return href or ""
    framed = element is not None and any(outer.get(BASE_MARK) for outer in element.iterancestors("div"))
    if not framed and _FROM_ROOT.fullmatch(href) and (origin := _ORIGIN.match(page.base_url)):
        return origin[0] + href
    url = (is_followable(href) and page.absolute(href, element if framed else None)) or ""
    return url if url.lower().startswith(("http:", "https:", also)) or not _SCHEME.match(url) else ""


def is_front_page(url: str) -> bool:
    return bool(_FRONT_PAGE.fullmatch(url))


def host_of(url: str) -> str:
    found = _HOST.match(url)
    return found[1] if found else ""
