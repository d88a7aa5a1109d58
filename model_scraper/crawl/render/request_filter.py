"""Which of a page's requests are let out, and which of them carry the spider's own headers."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Route
from playwright.async_api import Error as PlaywrightError
from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.utils.defer import ensure_awaitable

from model_scraper.crawl.origins import PUBLIC_HEADERS, is_own, origin_of
from model_scraper.crawl.scrapy_adapter import header_texts

_MEDIA = ("Image", "Font", "Media")
_MOST_REDIRECTS = 20  # as in Scrapy and Chromium, neither of which counts those by script
# The browser writes these itself. It would answer a conditional request with an empty page.
_NOT_COPIED = (
    *("accept-encoding", "connection", "content-length", "cookie", "host", "referer"),
    *("proxy-authorization", "if-modified-since", "if-none-match"),
)


class RequestFilter:
    """Playwright shows no redirect to a route, and repeats a route's headers on each. So navigations are
    judged, and private headers such as Authorization added, in Chromium's own interception.

    ``check`` raises IgnoreRequest for a URL that the crawl may not load.
    """

    def __init__(
        self,
        request: Request,
        media: bool,
        check: Callable[[str], Awaitable[None]],
        abort_request: Callable[[Any], Any] | None,
    ) -> None:
        headers = header_texts(request.headers)
        self.referer = headers.get("referer")
        self.public_headers = {k: v for k, v in headers.items() if k in (*PUBLIC_HEADERS, "content-type")}
        self.refusal: IgnoreRequest | None = None  # of the latest navigation of the tab itself
        self._is_saved = request.url.startswith("file:")
        self._private = {k: v for k, v in headers.items() if k not in (*self.public_headers, *_NOT_COPIED)}
        self._origin = origin_of(request.url) + "/"
        self._request, self._media, self._check, self._abort_request = request, media, check, abort_request
        self._devtools: CDPSession | None = None
        self._top_frame = ""
        self._first_hop = ""  # the id of the page's own request, or of its latest redirect
        self._redirects = 0
        self._is_routed = False

    @property
    def needs_route(self) -> bool:
        """A route costs a trip to Python for each request, and turns the browser's cache off."""
        return self._is_saved or self._request.method != "GET" or bool(self._private)

    async def open(self, devtools: CDPSession | None) -> None:
        if devtools and not self._is_saved:
            self._devtools = devtools
            patterns = [{"resourceType": kind} for kind in ("Document", *(() if self._media else _MEDIA))]
            patterns += [{"urlPattern": self._origin + "*"}] if self._private else []
            devtools.on("Fetch.requestPaused", self._intercept)
            await devtools.send("Fetch.enable", {"patterns": patterns})

    async def close(self) -> None:
        if self._devtools:
            await self._devtools.send("Fetch.disable")
            self._devtools.remove_listener("Fetch.requestPaused", self._intercept)

    def begin_step(self) -> None:
        """A scroll or a click is judged apart from the navigations before it."""
        self.refusal, self._redirects = None, 0

    async def route(self, route: Route) -> None:
        asked = route.request
        first, self._is_routed = not self._is_routed, True
        unwanted = asked.resource_type.title() in _MEDIA and not self._media
        confined = self._is_saved or asked.url.startswith("file:")
        with suppress(PlaywrightError):  # the tab may have gone
            if unwanted or (confined and not is_own(asked.url, self._request.url)):
                await route.abort("aborted")
            elif not self._private or not asked.url.startswith(self._origin):
                await route.fallback()
            elif self._abort_request and await ensure_awaitable(self._abort_request(asked)):
                await route.abort()
            elif first and self._request.method != "GET":
                await route.continue_(method=self._request.method, post_data=self._request.body)
            else:
                await route.continue_()

    async def _intercept(self, event: dict[str, Any]) -> None:
        assert self._devtools
        answer: dict[str, Any] = {"requestId": event["requestId"]}
        is_first = not self._top_frame and event["resourceType"] == "Document"
        if is_first or event.get("redirectedRequestId") == self._first_hop:
            self._first_hop = event["requestId"]
        if is_first:  # Scrapy's middlewares have passed this one
            self._top_frame = event["frameId"]
        elif reason := await self._objection(event):
            answer["errorReason"] = reason
        if "errorReason" not in answer and self._private and event["request"]["url"].startswith(self._origin):
            own = {name.lower(): value for name, value in event["request"]["headers"].items()}
            merged = self._private | own | (self.public_headers if is_first else {})
            answer["headers"] = [{"name": name, "value": value} for name, value in merged.items()]
        with suppress(PlaywrightError):
            command = "Fetch.failRequest" if "errorReason" in answer else "Fetch.continueRequest"
            await self._devtools.send(command, answer)

    async def _objection(self, event: dict[str, Any]) -> str:
        """Chromium's name for the error that ends this request, or "" to let it out."""
        if event["resourceType"] != "Document":
            return "Aborted" if event["resourceType"] in _MEDIA and not self._media else ""
        is_top = event["frameId"] == self._top_frame
        self._redirects += is_top
        try:
            if is_top and self._redirects > _MOST_REDIRECTS:
                raise IgnoreRequest(f"it redirects more than {_MOST_REDIRECTS} times")
            await self._check(event["request"]["url"])
        except IgnoreRequest as refusal:
            if is_top:
                self.refusal = refusal
            # "Aborted" keeps the page that is there. With none, scrapy-playwright takes it for a download.
            return "BlockedByClient" if event["requestId"] == self._first_hop else "Aborted"
        return ""
