"""Requests for the pages that a page leads to, in the session that its own request had."""

from __future__ import annotations

import base64
from typing import Any
from urllib.parse import quote, urlsplit

from scrapy import Request
from scrapy.http import Response
from scrapy.settings import BaseSettings

from model_scraper.crawl.trail import Trail

# What belongs to one download and not to the spider's session.
_SPENT_META = frozenset(
    [
        "cache_timestamp",
        "depth",
        "download_latency",
        "download_slot",
        "is_start_request",
        "link_text",
        "playwright_page",
        "redirect_reasons",
        "redirect_times",
        "redirect_ttl",
        "redirect_urls",
        "retry_times",
    ]
)
_LIST_META = frozenset(
    [
        "handle_httpstatus_all",
        "handle_httpstatus_list",
        "dont_redirect",
        "playwright",
        "playwright_include_page",
        "playwright_page_methods",
        "rule",
    ]
)
_SPENT_HEADERS = (b"Content-", b"If-", b"Referer", b"Proxy-Authorization", b"Host", b"Origin")


class Following:
    def __init__(self, settings: BaseSettings) -> None:
        self._settings = settings

    def obstacle(self, response: Response, url: str) -> str:
        """Why Scrapy would drop the request without a word to its errback, if it would."""
        depth, length = self._settings.getint("DEPTH_LIMIT"), self._settings.getint("URLLENGTH_LIMIT")
        if depth and response.meta.get("depth", 0) >= depth:
            return "it lies past DEPTH_LIMIT"
        try:
            too_long = 0 < length < len(Request(url).url)
        except ValueError:
            return "its address is malformed"
        return "its address is longer than URLLENGTH_LIMIT" if too_long else ""

    def request(self, source: Request, url: str, trail: Trail, **options: Any) -> Request:
        spent = _SPENT_META if trail.kind == "list" else _SPENT_META | _LIST_META
        meta = {key: value for key, value in source.meta.items() if key not in spent and key[:1] != "_"}
        _restore_proxy(source, meta)
        return Request(url, meta=meta | trail.as_meta(), headers=self._headers(source, url), **options)

    def _headers(self, source: Request, url: str) -> dict[bytes, Any]:
        """Headers may hold secrets, so they stay with their origin."""
        if urlsplit(url)[:2] != urlsplit(source.url)[:2]:
            return {}
        has_jar = self._settings.getbool("COOKIES_ENABLED") and not source.meta.get("dont_merge_cookies")
        spent = (*_SPENT_HEADERS, b"Cookie") if has_jar else _SPENT_HEADERS
        return {name: values for name, values in source.headers.items() if not name.startswith(spent)}


def _restore_proxy(source: Request, meta: dict[str, Any]) -> None:
    """Undo HttpProxyMiddleware, which moves credentials to a header and fills in the environment's proxy."""
    credentials = source.headers.get("Proxy-Authorization") or b""
    if "_scheme_proxy" in source.meta:
        meta.pop("proxy", None)
    elif meta.get("proxy") and credentials.startswith(b"Basic "):
        scheme, _, address = meta["proxy"].partition("://")
        plain = base64.urlsafe_b64decode(credentials.removeprefix(b"Basic ")).decode("latin-1")
        meta["proxy"] = f"{scheme}://{quote(plain, safe=':')}@{address}"
