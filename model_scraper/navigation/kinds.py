"""Kinds of URL. What some URLs of a kind have yielded says what the others will."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit, urlunsplit

from model_scraper.pagination.addresses import Address
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.words import split_words

_VIEW_KEY = re.compile(
    r"_?(?:sort\w*|\w*order(?:_?(?:by|way|dir))?|o|dir(?:ection)?|limit|per[-_]?page|(?:page_?)?size"
    r"|(?:product_list_)(?:mode|dir|limit)|layout)=|(?:view|mode|display)=(?:grid|list|table)$",
    re.IGNORECASE,
)
_PAGE_IN_PATH = re.compile(r"(?<=/)page[-_/]?\d+/?$")
_DATED = re.compile(
    rf"/{MODERN_YEAR}(?:[-/]\d\d?){{0,2}}/?(?:index\.\w+)?(?:\?|$)|={MODERN_YEAR}-?\d\d|[?&_](?:year|month|week|day|date)="
)
_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|pdf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|[gx]z|bz2|tar|7z|rar|exe|dmg"
    r"|apk|iso|mp[34]|mov|avi|webm|ogg|wav|css|js|jsonl?|[ct]sv|xml|rss|atom|ics|vcf|txt|md|db|sqlite3?|patch|diff)$",
    re.IGNORECASE,
)
_LANGUAGE = re.compile(
    r"(?:ar|bg|cs|cz|da|de|el|en|es|et|fi|fr|he|hr|hu|it|ja|ko|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|uk"
    r"|vi|zh)(?:[-_][a-z]{2,4})?",
    re.IGNORECASE,
)
_LANGUAGE_KEY = re.compile(r"(?:^|&)(?:lang|language|locale|hl|currency|curr)=([^&]*)", re.IGNORECASE)
_WORDS_OF_A_TITLE = 4


@lru_cache(maxsize=8192)
def shape_of(url: str) -> str:
    """Return what is left of a URL without its names and numbers.

    >>> shape_of("https://shop.example/c/lamps/12?colour=red")
    '/c/*/0?colour'
    """
    segments, query = _segments(url), urlsplit(url).query
    kept = _head(segments) if len(segments) > 1 else 0
    names = ("0" if name.isdecimal() else name if at < kept else "*" for at, name in enumerate(segments))
    keys = sorted({pair.partition("=")[0] for pair in query.split("&") if pair})
    return "/" + "/".join(names) + ("?" + "&".join(keys) if keys else "")


@lru_cache(maxsize=8192)
def record_shape(url: str) -> str:
    """Return the shape of a record's URL. The name before an id says what the record is.

    >>> record_shape("https://shop.example/admin/shop/supplier/7/change/?from=list")
    '/admin/*/*/0/* supplier'
    """
    named = (name for name, after in pairwise(_segments(url)) if after.isdecimal() and not name.isdecimal())
    path, _, query = shape_of(url).partition("?")
    kind = next(named, "") or query
    return f"{path} {kind}" if kind else path


def section_of(url: str, start: str) -> str:
    """Return the top folder. Within that of the start page, which may hold the whole site, it is the next."""
    segments = _segments(url)
    if len(segments) == 1 and ("." in segments[0] or is_titled(url)):
        return "/"
    size = _head(segments)
    size += len(segments) > size and segments[:size] == _segments(start)[:size]
    return "/" + "/".join(segments[:size])


@lru_cache(maxsize=8192)
def plain_view(url: str) -> str:
    """Return the URL of the list's first page, in its usual order and size."""
    parts = urlsplit(url)
    counters = {name.lstrip("+") for name in Address.of(url).counters} - {"p"}  # also a post's id
    kept = (
        pair
        for pair in parts.query.split("&")
        if pair and not _VIEW_KEY.match(pair) and unquote_plus(pair).partition("=")[0].lower() not in counters
    )
    path = _PAGE_IN_PATH.sub("", parts.path) or "/"
    return urlunsplit((parts.scheme, parts.netloc, path, "&".join(kept), ""))


def narrows(url: str, list_url: str) -> bool:
    """Return whether the URL is the list's with more parameters, as a filter's is."""
    there, here = urlsplit(url), urlsplit(list_url)
    own, added = ({pair for pair in parts.query.split("&") if pair} for parts in (here, there))
    return there.path.rstrip("/") == here.path.rstrip("/") and own < added


def lies_under(url: str, folder: str) -> bool:
    inner, outer = _segments(url), _segments(folder)
    return len(inner) > len(outer) and inner[: len(outer)] == outer


def is_home(url: str) -> bool:
    names = [name for name in _segments(url) if not name.startswith(("index.", "default."))]
    return not urlsplit(url).query and len(names) == bool(language_of(url))


def is_dated(url: str) -> bool:
    return _DATED.search(url) is not None


def is_question(url: str) -> bool:
    """Return whether a parameter holds a text, as that of a search or a saved query does."""
    return any(len(value.split()) >= _WORDS_OF_A_TITLE for _, value in parse_qsl(urlsplit(url).query))


def is_file(url: str) -> bool:
    """Return whether the URL names a picture, a download or a feed."""
    parts = urlsplit(url)
    return bool(_FILE.search(parts.path) or re.search(r"format=(?:json|csv|xml|rss|atom|pdf)", parts.query))


def is_titled(url: str) -> bool:
    """Return whether the URL ends in a title, as a story's or a product's does."""
    name = next(reversed(_segments(url)), "")
    return sum(map(str.isalpha, split_words(name.rpartition(".")[0] or name))) >= _WORDS_OF_A_TITLE


def language_of(url: str) -> str:
    """Return the language or the currency that the URL asks for, if it does."""
    first = next(iter(_segments(url)), "")
    asked = _LANGUAGE_KEY.search(urlsplit(url).query)
    return (asked[1] if asked else first if _LANGUAGE.fullmatch(first) else "").lower()


def _segments(url: str) -> list[str]:
    return [name for name in unquote(urlsplit(url).path).split("/") if name]


def _head(segments: list[str]) -> int:
    """Return how many segments name the top folder: a language stands before it."""
    return 2 if len(segments) > 2 and _LANGUAGE.fullmatch(segments[0]) else 1
