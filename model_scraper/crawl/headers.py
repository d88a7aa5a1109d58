"""Headers may hold secrets, so they go only to the origin that they were given for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from w3lib.http import basic_auth_header

from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.origins import PUBLIC_HEADERS, origin_of
from model_scraper.redaction import without_password

REFERRER_POLICY = "strict-origin-when-cross-origin"  # as in a browser. A URL may hold a key
_GIVEN_KEY = "_model_scraper_headers"  # in meta: the URL and the header names that the spider gave


def note_given_headers(request: Request) -> None:
    """Call it before middlewares add theirs."""
    if _GIVEN_KEY not in request.meta or not {"redirect_times", "retry_times"} & request.meta.keys():
        request.meta[_GIVEN_KEY] = (request.url, list(request.headers))


def given_headers(request: Request) -> tuple[str, dict[bytes, Any]]:
    """Return the URL that the spider asked for, and those of its headers that the request still has."""
    url, names = request.meta.get(_GIVEN_KEY) or (request.url, list(request.headers))
    return url, {name: request.headers.getlist(name) for name in names if name in request.headers}


def drop_headers_of_other_origin(request: Request) -> None:
    """After a redirect, Scrapy does so only for Cookie and Authorization."""
    if "redirect_times" in request.meta:
        home, given = given_headers(request)
        for name in () if is_at_home(request.url, home) else given:
            if _is_private(name.decode("latin-1")) and not name.startswith((b"Content-", b"Referer")):
                del request.headers[name]


def with_login_as_header(request: Request) -> Request:
    """Return the request with its URL's ``user:password@`` in a header. Old Scrapy takes it for the host."""
    parts = urlsplit(request.url)
    if parts.username is None:
        return request
    login = basic_auth_header(unquote(parts.username), unquote(parts.password or ""), "utf-8")
    return request.replace(url=without_password(request.url), headers={"Authorization": login})


def is_at_home(url: str, home: str) -> bool:
    """Whether the URL has the origin of ``home``, or differs only by `www.` or by a step up to https."""
    return _site(url) in _variants(home)


class DefaultHeadersMiddleware:
    """Scrapy's, but for the start pages' origins alone where a header may hold a secret."""

    def __init__(self, headers: Mapping[str, Any]) -> None:
        self._headers = {name: value for name, value in headers.items() if value is not None}
        self._public = {name: value for name, value in self._headers.items() if not _is_private(name)}
        self._homes: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> DefaultHeadersMiddleware:
        middleware = cls(crawler.settings.getdict("DEFAULT_REQUEST_HEADERS"))
        for url in getattr(crawler.spider, "start_urls", ()):
            middleware._homes |= _variants(url)
        crawler.signals.connect(middleware._scheduled, signals.request_scheduled)
        return middleware

    def process_request(self, request: Request) -> None:
        is_home = self._public == self._headers or self._is_home(request)
        for name, value in self._headers.items():
            if is_home or name in self._public:
                request.headers.setdefault(name, value)
            elif request.headers.get(name) == str(value).encode():  # a redirect has brought it along
                del request.headers[name]

    def _is_home(self, request: Request) -> bool:
        state = ListState.of(request)  # of a start page that another process has queued, perhaps
        is_start_site = state and state.rank is not None and is_at_home(request.url, state.start)
        return bool(is_start_site) or _site(request.url) in self._homes

    def _scheduled(self, request: Request) -> None:
        is_as_given = request.meta.get("is_start_request") and "redirect_times" not in request.meta
        if is_as_given and self._public != self._headers:
            self._homes |= _variants(request.url)


def _site(url: str) -> str:
    return origin_of(url).replace("://www.", "://", 1)


def _variants(home: str) -> set[str]:
    return {_site(home), _site(home).replace("http:", "https:", 1)}


def _is_private(name: str) -> bool:
    return name.lower() not in PUBLIC_HEADERS and not name.lower().startswith("proxy-")
