"""A page's pictures, style sheets and scripts, fetched by the crawl's downloader."""

from __future__ import annotations

import asyncio
import base64
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urljoin, urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy.http.request import NO_CALLBACK

from model_scraper.crawl.origins import PUBLIC_HEADERS, origin_of
from model_scraper.urls import own_file

logger = logging.getLogger(__name__)

MOST_FILES = 120
LARGEST_FILE = 5_000_000
LARGEST_TOTAL = 25_000_000
_AT_ONCE = 6
_FILE_SECONDS = 30
_MOST_REDIRECTS = 5
_FOREIGN_KEY = "_model_scraper_foreign_file"
# Servers mislabel pictures and answer with error pages, so the bytes decide.
_PICTURE = re.compile(
    rb"(?P<png>\x89PNG)|(?P<jpeg>\xff\xd8\xff)|(?P<gif>GIF8)|(?P<webp>RIFF....WEBP)|(?P<avif>....ftypavi)"
    rb"|(?P<svg>(?:\xef\xbb\xbf)?\s*(?:<\?xml|<!DOCTYPE svg|(?:<!--.{0,999}?-->\s*)?<svg))",
    re.DOTALL,
)


class PageFiles:
    """The files of the page at ``url``. Only its origin gets the headers of ``DEFAULT_REQUEST_HEADERS``."""

    def __init__(
        self, crawler: Crawler, url: str, seconds: float, meta: Mapping[str, Any] | None = None
    ) -> None:
        self._crawler, self._url, self._meta = crawler, url, meta or {}
        self._deadline = monotonic() + seconds
        self._files_left, self._bytes_left = MOST_FILES, LARGEST_TOTAL
        self._foreign: set[str] = set()

    async def pictures(self, urls: Sequence[str]) -> dict[str, str]:
        """The ``data:`` URI of each that arrived within the limits."""
        return await self._gather(urls, "image/*", _data_uri)

    async def style_sheets(self, urls: Sequence[str]) -> dict[str, str]:
        """The text of each that arrived within the limits."""
        return await self._gather(urls, "text/css", _css)

    async def script(self, url: str) -> str | None:
        """The text of a script, if it arrived."""
        return (
            await self._gather([url], "*/*", lambda response: response.body.decode("latin-1") or " ")
        ).get(url)

    async def _gather(
        self, urls: Sequence[str], accept: str, read: Callable[[Response], str]
    ) -> dict[str, str]:
        wanted = urls[: self._files_left]
        self._files_left -= len(wanted)
        files: dict[str, str] = {}
        turns = asyncio.Semaphore(_AT_ONCE)

        async def fetch(url: str) -> None:
            try:
                async with turns:
                    response = await self._download(url, accept)
            except Exception as error:  # whatever went wrong costs this file only
                logger.debug("Going without %s: %r", url, error)
                return
            fits = response and len(response.body) <= min(self._bytes_left, LARGEST_FILE)
            if response and fits and (content := read(response)):
                files[url] = content
                self._bytes_left -= len(response.body)

        self._crawler.signals.connect(self._strip_headers, signals.request_reached_downloader)
        try:
            await asyncio.gather(*map(fetch, wanted))
        finally:
            self._crawler.signals.disconnect(self._strip_headers, signals.request_reached_downloader)
        return files

    async def _download(self, url: str, accept: str) -> Response | None:
        """Redirects are followed here, so that each hop is judged before its robots.txt is asked for."""
        for _ in range(1 + _MOST_REDIRECTS):
            if not self._may_fetch(url) or monotonic() > self._deadline:
                break
            response = await self._crawler.engine.download_async(self._request(url, accept))
            if not 300 <= response.status < 400 or not (location := response.headers.get("Location")):
                return response if response.status == 200 else None
            url = urljoin(url, location.decode("latin-1"))
        return None

    def _may_fetch(self, url: str) -> bool:
        """Only a saved page leads to files, and only to those under its own folder."""
        return urlsplit(url).scheme in ("http", "https") or own_file(url, self._url) is not None

    def _request(self, url: str, accept: str) -> Request:
        home = origin_of(self._url)
        if origin_of(url) != home:
            self._foreign.add(origin_of(url))
        meta = {
            **self._meta,
            _FOREIGN_KEY: origin_of(url) != home,
            "allow_offsite": True,
            "dont_redirect": True,
            "download_maxsize": LARGEST_FILE,
            "download_timeout": max(1, min(_FILE_SECONDS, self._deadline - monotonic())),
            "max_retry_times": 1,
        }
        referer = {"Referer": home + "/"} if home.startswith("http") else {}
        return Request(url, NO_CALLBACK, headers={"Accept": accept, **referer}, meta=meta)

    def _strip_headers(self, request: Request) -> None:
        """Past the middlewares, which add the default headers to every request, one for robots.txt too."""
        is_robots = request.url.endswith("/robots.txt") and origin_of(request.url) in self._foreign
        if is_robots or request.meta.get(_FOREIGN_KEY):
            for name in self._crawler.settings.getdict("DEFAULT_REQUEST_HEADERS"):
                if name.lower() not in PUBLIC_HEADERS:
                    with suppress(KeyError):
                        del request.headers[name]


def _data_uri(response: Response) -> str:
    if not (kind := _PICTURE.match(response.body)):
        return ""
    media_type = "svg+xml" if kind.lastgroup == "svg" else kind.lastgroup
    return f"data:image/{media_type};base64,{base64.b64encode(response.body).decode()}"


def _css(response: Response) -> str:
    is_page = b"html" in (response.headers.get("Content-Type") or b"")
    return response.text if isinstance(response, TextResponse) and not is_page else ""
