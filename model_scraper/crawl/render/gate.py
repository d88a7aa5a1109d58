"""Which of a page's requests are let out, and which of them carry the spider's own headers."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Page, Route
from playwright.async_api import Error as PlaywrightError
from scrapy import Request
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.render.addresses import is_own
from model_scraper.crawl.scrapy_adapter import header_texts

_MEDIA = ("image", "font", "media")
_FOR_ANY_SITE = ("user-agent", "accept", "accept-language", "content-type")
# The browser writes these itself. It would answer a conditional request with an empty page.
_NOT_COPIED = (
    *("accept-encoding", "connection", "content-length", "cookie", "host", "referer"),
    *("proxy-authorization", "if-modified-since", "if-none-match"),
)


class Gate:
    """Playwright repeats overridden headers on every redirect, and scrapy-playwright gives them to every
    frame. So private ones, such as Authorization, are added by Chromium, for the page's origin alone.
    """

    def __init__(self, request: Request, media: bool, is_refused: Callable[[Any], Any] | None) -> None:
        headers = header_texts(request.headers)
        url = urlparse_cached(request)
        host = url.netloc.rpartition("@")[2].lower().removesuffix(":443" if url.scheme == "https" else ":80")
        self.referer = headers.get("referer")
        self.public_headers = {k: v for k, v in headers.items() if k in _FOR_ANY_SITE}
        self._private = {k: v for k, v in headers.items() if k not in _FOR_ANY_SITE + _NOT_COPIED and host}
        self._origin = f"{url.scheme}://{host}/"
        self._request = request
        self._media = media
        self._is_refused = is_refused  # the user's PLAYWRIGHT_ABORT_REQUEST
        self._interception: CDPSession | None = None
        self._begun = False

    async def open(self, page: Page) -> None:
        if self._private:
            self._interception = await page.context.new_cdp_session(page)
            self._interception.on("Fetch.requestPaused", self._add_headers)
            await self._interception.send("Fetch.enable", {"patterns": [{"urlPattern": self._origin + "*"}]})

    async def close(self) -> None:
        if self._interception:
            await self._interception.detach()

    async def admit(self, route: Route) -> None:
        asked, page_url = route.request, self._request.url
        first, self._begun = not self._begun, True
        unwanted = asked.resource_type in _MEDIA and not self._media
        confined = page_url.startswith("file:") or asked.url.startswith("file:")
        with suppress(PlaywrightError):  # the tab may have gone
            if unwanted or (confined and not is_own(asked.url, page_url)):
                await route.abort("aborted")
            elif not self._private or not asked.url.startswith(self._origin):
                await route.fallback()
            elif self._is_refused and await ensure_awaitable(self._is_refused(asked)):
                await route.abort()
            elif first and self._request.method != "GET":
                await route.continue_(method=self._request.method, post_data=self._request.body)
            else:
                await route.continue_()

    async def _add_headers(self, event: dict[str, Any]) -> None:
        own = {name.lower(): value for name, value in event["request"]["headers"].items()}
        merged = self._private | own | ({} if self._begun else self.public_headers)
        headers = [{"name": name, "value": value} for name, value in merged.items()]
        assert self._interception
        with suppress(PlaywrightError):
            await self._interception.send(
                "Fetch.continueRequest", {"requestId": event["requestId"], "headers": headers}
            )
