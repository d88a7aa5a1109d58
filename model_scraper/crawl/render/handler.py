"""The download handler: renders go to the browser, and all else to the handler that it replaced."""

from __future__ import annotations

import inspect
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakValueDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.asyncio import is_asyncio_available
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.misc import build_from_crawler, load_object
from scrapy.utils.reactor import is_reactor_installed

from model_scraper.crawl.render.contract import RENDERING_HEADER, BrowserMissing
from model_scraper.crawl.render.meta import plan_of

if TYPE_CHECKING:
    from model_scraper.crawl.render.browser import Browser

WRAPPED_HANDLERS = "_MODEL_SCRAPER_WRAPPED_HANDLERS"

# A crawler's handlers, one for each scheme, share a browser.
_browsers: WeakValueDictionary[Crawler, Browser] = WeakValueDictionary()


class RenderHandler:
    lazy = False
    scheme: ClassVar[str]

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        replaced = {**crawler.settings["DOWNLOAD_HANDLERS_BASE"], **crawler.settings[WRAPPED_HANDLERS]}
        self._wrapped_class = load_object(replaced[self.scheme])
        self._wrapped: Any = None
        if not getattr(self._wrapped_class, "lazy", True):
            self._wrapped = build_from_crawler(self._wrapped_class, crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RenderHandler:
        return cls(crawler)

    async def download_request(self, request: Request) -> Response:
        if plan := plan_of(request):
            if response := await self._browser.render(request, plan):
                return response
        elif request.meta.get("playwright") and self._wrapped_class.__module__.startswith("scrapy."):
            return await self._browser.download(request)
        return await self._download_plainly(request)

    async def _download_plainly(self, request: Request) -> Response:
        if self._wrapped is None:
            self._wrapped = build_from_crawler(self._wrapped_class, self._crawler)
        download = self._wrapped.download_request
        # Scrapy still accepts the older kind of handler, which takes the spider and returns a Deferred.
        arguments = () if inspect.iscoroutinefunction(download) else (self._crawler.spider,)
        response: Response = await ensure_awaitable(download(request, *arguments))
        response.headers.pop(RENDERING_HEADER, None)
        return response

    @cached_property
    def _browser(self) -> Browser:
        if not (is_reactor_installed() and is_asyncio_available()):
            raise BrowserMissing("rendering needs Scrapy's default TWISTED_REACTOR, the asyncio one")
        # Only a crawl that renders pays for importing Playwright.
        from model_scraper.crawl.render.browser import Browser
        from model_scraper.crawl.render.playwright_adapter import is_playwright_handler

        if is_playwright_handler(self._wrapped):
            return Browser(self._crawler, borrowed=self._wrapped)
        return _browsers.setdefault(self._crawler, Browser(self._crawler))

    async def close(self) -> None:
        if "_browser" in vars(self):
            await self._browser.close()
        if hasattr(self._wrapped, "close"):
            await ensure_awaitable(self._wrapped.close())


class HttpRenderHandler(RenderHandler):
    scheme = "http"


class HttpsRenderHandler(RenderHandler):
    scheme = "https"


class FileRenderHandler(RenderHandler):
    scheme = "file"


HANDLERS = {handler.scheme: handler for handler in (HttpRenderHandler, HttpsRenderHandler, FileRenderHandler)}
