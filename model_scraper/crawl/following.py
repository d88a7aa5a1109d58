"""Requests for the pages that a page leads to, in the session that its own request had."""

from __future__ import annotations

import base64
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import Response
from scrapy.settings import BaseSettings

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.headers import REFERRER_POLICY, given_headers, is_at_home
from model_scraper.crawl.list_state import ListState
from model_scraper.navigation.acts import LOOKS_LIKE_ACTION, url_acts
from model_scraper.pagination import Submission
from model_scraper.redaction import keys_in

PAST_DEPTH_LIMIT = "it is deeper than DEPTH_LIMIT"

# What belongs to one download and not to the spider's session.
_SPENT_META = frozenset(
    [
        "cache_timestamp",
        "delayed",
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
_LOGIN_META = frozenset(["http_user", "http_pass"])
_SPENT_HEADERS = (b"Content-", b"If-", b"Referer", b"Proxy-Authorization", b"Host", b"Origin")


class Following:
    def __init__(
        self,
        settings: BaseSettings,
        on_guide: Callable[..., Any] | None = None,
        on_failed_guide: Callable[..., Any] | None = None,
    ) -> None:
        self._settings = settings
        self._for_guides = {"callback": on_guide, "errback": on_failed_guide}

    def obstacle(self, response: Response, url: str) -> str:
        """Return why Scrapy would drop the request without a word to its errback, if it would."""
        depth, length = self._settings.getint("DEPTH_LIMIT"), self._settings.getint("URLLENGTH_LIMIT")
        if depth and response.meta.get("depth", 0) >= depth:
            return PAST_DEPTH_LIMIT
        state = ListState.of(response.request) if response.request else None
        if state and state.parent and url_acts(url):
            return f"its URL {LOOKS_LIKE_ACTION}"
        try:
            too_long = 0 < length < len(Request(url).url)
        except ValueError:
            return "its URL is malformed"
        return "its URL is longer than URLLENGTH_LIMIT" if too_long else ""

    def alike(
        self, source: Request, onward: Submission, state: ListState, dont_filter: bool = True
    ) -> Request:
        """Return a request to the source's own callback. A guide has ours."""
        same = {"callback": source.callback, "errback": source.errback, "cb_kwargs": source.cb_kwargs}
        if state.kind != "guide":
            return self.request(source, onward, state, dont_filter=dont_filter, **same)
        return self.request(source, onward, state, dont_filter=dont_filter, **self._for_guides)

    def request(self, source: Request, onward: Submission, state: ListState, **options: Any) -> Request:
        home, given = given_headers(source)
        spent = _SPENT_META if state.kind == "list" else _SPENT_META | _LIST_META
        if not is_at_home(onward.url, home):
            given, spent = {}, spent if "http_auth_domain" in source.meta else spent | _LOGIN_META
        meta = {key: value for key, value in source.meta.items() if key not in spent and key[:1] != "_"}
        if keys_in(source.url) and not self._settings.getpriority("REFERRER_POLICY"):
            meta.setdefault("referrer_policy", REFERRER_POLICY)
        _restore_proxy(source, meta)
        has_jar = self._settings.getbool("COOKIES_ENABLED") and not source.meta.get("dont_merge_cookies")
        not_sent = (*_SPENT_HEADERS, b"Cookie") if has_jar else _SPENT_HEADERS
        headers = {name: values for name, values in given.items() if not name.startswith(not_sent)}
        if onward.body is not None:
            headers[b"Content-Type"] = [b"application/x-www-form-urlencoded"]
            options |= {"method": "POST", "body": onward.body}
        return Request(onward.url, meta=meta | state.as_meta(), headers=headers, **options)


def _restore_proxy(source: Request, meta: dict[str, Any]) -> None:
    """Undo HttpProxyMiddleware, which moves credentials to a header and fills in the environment's proxy."""
    credentials = source.headers.get("Proxy-Authorization") or b""
    if scrapy_adapter.has_proxy_of_environment(source):
        meta.pop("proxy", None)
    elif meta.get("proxy") and credentials.startswith(b"Basic "):
        scheme, _, address = meta["proxy"].partition("://")
        plain = base64.urlsafe_b64decode(credentials.removeprefix(b"Basic ")).decode("latin-1")
        meta["proxy"] = f"{scheme}://{quote(plain, safe=':')}@{address}"
