"""Headers may hold secrets, so they go only to the origin that they were given for."""

from __future__ import annotations

from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from w3lib.http import basic_auth_header

from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.origins import PUBLIC_HEADERS, origin_of
from model_scraper.crawl.ranges import first_of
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


class StartSites:
    """The origins of a crawl's start pages, as far as they are known."""

    def __init__(self, crawler: Crawler) -> None:
        self.first = ""
        self._homes: set[str] = set()
        spider = crawler.spider
        for url in [*getattr(spider, "start_urls", ()), *filter(None, [getattr(spider, "_first_url", "")])]:
            self._add(first_of(url))
        crawler.signals.connect(self._scheduled, signals.request_scheduled)

    def has(self, request: Request) -> bool:
        state = ListState.of(request)  # of a start page that another process has queued, perhaps
        if state and state.rank == 0:
            self._add(first_of(state.given))
        is_start_site = state and state.rank is not None and is_at_home(request.url, state.given)
        return bool(is_start_site) or _site(request.url) in self._homes

    def _scheduled(self, request: Request) -> None:
        if request.meta.get("is_start_request") and "redirect_times" not in request.meta:
            self._add(request.url)

    def _add(self, url: str) -> None:
        self.first = self.first or origin_of(url)
        self._homes |= _variants(url)


class DefaultHeadersMiddleware:
    """Scrapy's, but for the start pages' origins alone where a header may hold a secret."""

    def __init__(self, crawler: Crawler) -> None:
        headers = crawler.settings.getdict("DEFAULT_REQUEST_HEADERS")
        self._headers = {name: value for name, value in headers.items() if value is not None}
        self._public = {name: value for name, value in self._headers.items() if not _is_private(name)}
        self._sites = None if self._public == self._headers else StartSites(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> DefaultHeadersMiddleware:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        is_home = self._sites is None or self._sites.has(request)
        for name, value in self._headers.items():
            if is_home or name in self._public:
                request.headers.setdefault(name, value)
            elif request.headers.get(name) == str(value).encode():  # a redirect has brought it along
                del request.headers[name]


def _site(url: str) -> str:
    return origin_of(url).replace("://www.", "://", 1)


def _variants(home: str) -> set[str]:
    return {_site(home), _site(home).replace("http:", "https:", 1)}


def _is_private(name: str) -> bool:
    return name.lower() not in PUBLIC_HEADERS and not name.lower().startswith("proxy-")
