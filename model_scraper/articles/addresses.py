"""Addresses that are safe to write into an article."""

from __future__ import annotations

import re

from model_scraper.document import Document, Element
from model_scraper.values.links import is_followable

_SCHEME = re.compile(r"[^/?#]*:")
_FRONT_PAGE = re.compile(r"https?://[^/?#]+/?(?:#[^/!].*)?")


def safe_address(
    page: Document, href: str | None, element: Element | None = None, also: str = "http:"
) -> str:
    """Absolute, and http, https or the scheme ``also``; else empty. Relative if the page has no address."""
    url = (href and is_followable(href) and page.absolute(href, element)) or ""
    return url if url.lower().startswith(("http:", "https:", also)) or not _SCHEME.match(url) else ""


def is_front_page(url: str) -> bool:
    return bool(_FRONT_PAGE.fullmatch(url))
