"""The browser's life: started by the first render, replaced when it dies, closed with the crawl."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

from playwright.async_api import TimeoutError as PlaywrightTimeout
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError, IgnoreRequest
from scrapy.http import Response

from model_scraper.crawl.render.contract import BrowserMissing, RenderPlan
from model_scraper.crawl.render.options import STATS, RenderOptions
from model_scraper.crawl.render.playwright_adapter import PlaywrightHandler
from model_scraper.crawl.render.tabs import Tabs
from model_scraper.crawl.render.visit import Visit
from model_scraper.crawl.render.waiting import IdleRequestCache

logger = logging.getLogger(__name__)


class Browser:
    """``borrowed`` is the user's own scrapy-playwright handler."""

    def __init__(self, crawler: Crawler, borrowed: Any = None) -> None:
        self._crawler = crawler
        self._borrowed = borrowed
        self._options = RenderOptions.of(crawler.settings)
        self._idle_requests = IdleRequestCache()
        self._tabs: Tabs | None = None
        self._starting = asyncio.Lock()
        self._has_run = False
        self._missing = ""

    async def render(self, request: Request, plan: RenderPlan) -> Response | None:
        """The rendered page, or None if the URL holds no HTML. Faults come out as Scrapy retries them."""
        tabs = await self._running()
        try:
            return await Visit(self._crawler, self._options, request, plan, self._idle_requests).run(tabs)
        except IgnoreRequest:
            raise
        except Exception as error:
            if isinstance(error, BrowserMissing) and not (self._has_run or tabs.has_opened):
                self._missing = str(error)
                raise
            await self._replace_if_dead(tabs)
            if isinstance(error, asyncio.TimeoutError | PlaywrightTimeout):
                raise DownloadTimeoutError(f"the browser got no answer from {request.url}") from error
            raise DownloadFailedError(str(error).partition("\n")[0] or repr(error)) from error

    async def download(self, request: Request) -> Response:
        """A request for scrapy-playwright itself, from a project that has not installed its handler."""
        return await (await self._running()).handler.download(request)

    async def close(self) -> None:
        tabs, self._tabs = self._tabs, None
        if tabs:
            self._has_run |= tabs.has_opened
            await tabs.close()

    async def _running(self) -> Tabs:
        async with self._starting:
            if self._missing:
                raise BrowserMissing(self._missing)
            if self._tabs is None:
                handler = PlaywrightHandler(self._crawler, self._options, self._borrowed)
                try:
                    await handler.start()
                except BrowserMissing as error:
                    self._missing = str(error)
                    await handler.close()
                    raise
                self._tabs = Tabs(handler, min(self._options.tabs, handler.most_pages), self._count_start)
            return self._tabs

    def _count_start(self) -> None:
        self._crawler.stats.inc_value(STATS + "browser_starts")

    async def _replace_if_dead(self, tabs: Tabs) -> None:
        async with self._starting:
            if tabs is self._tabs and not self._borrowed and not await tabs.handler.is_alive():
                logger.warning("The browser has crashed or hung; a new one will be started for the next page")
                await self.close()
