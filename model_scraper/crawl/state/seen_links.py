"""A record's link, without what says where on the site the record stood."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import unquote_plus

from model_scraper.crawl.identity import without_tracking
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.words import PAGE_NAMES

_PAGE = PAGE_NAMES.replace(", ", "|")
_PLACE_NAME = re.compile(
    r"(?:(?:list|result|search|item)[-_]?)?(?:pos|position|rank|index|idx)"
    r"|(?:back|return|ref+er+er)(?:[-_]?(?:to|url|uri|link|path))?|from|via|src|source"
    r"|(?:cat|category|collection|section|list|search|query)(?:[-_]?id)?|sort|order|q"
)
_PAGE_IN_VALUE = re.compile(rf"(?<![a-z])(?:(?:{_PAGE})[-_=/]?|p=)\d")
_PLACE_IN_PATH = re.compile(
    rf"/(?:{_PAGE})[-_/]?\d{{1,4}}(?=/|$)|/(?:collections?|category|categories|tags?)/[^/]+(?=/[^/])",
    re.IGNORECASE,
)
_LINK = re.compile(r"(\w+://[^/?#]*|)([^?#]*)\??([^#]*)#?(.*)", re.DOTALL)
_NAMES_NO_RECORD = re.compile(r"/?|.*\.(?:php|aspx?|jsp|cfm|cgi)")


@lru_cache(maxsize=256)
def without_place(link: str) -> str:
    """Return the link without its list, page and position, unless nothing else names the record."""
    link = without_tracking(link)
    parts = _LINK.fullmatch(link)
    assert parts
    origin, path, query, fragment = parts.groups()
    is_post = path.endswith("/") and re.fullmatch(r"p=\d+", query)  # `p` is a page's number, or a post's
    path, query, fragment = _PLACE_IN_PATH.sub("", path), _naming(query), _naming(fragment)
    if is_post or (not query and not fragment and _NAMES_NO_RECORD.fullmatch(path)):
        return link
    return origin + path + (query and f"?{query}") + (fragment and f"#{fragment}")


def _naming(parameters: str) -> str:
    return parameters and "&".join(pair for pair in parameters.split("&") if not _is_place(pair))


@lru_cache(maxsize=1024)
def _is_place(pair: str) -> bool:
    name, equals, value = unquote_plus(pair).lower().partition("=")
    is_counter = len(value) <= 5 and Address.of(f"?{pair}").counters
    return bool(equals and (is_counter or _PLACE_NAME.fullmatch(name) or _PAGE_IN_VALUE.search(value)))
