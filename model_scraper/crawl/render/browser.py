"""The browser's life: started by the first render, replaced when it dies, closed with the crawl."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Coroutine, Hashable
from contextlib import suppress
from typing import Any, TypeVar, cast

from playwright.async_api import TimeoutError as PlaywrightTimeout
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError
from scrapy.http import Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from model_scraper.crawl.render import chromium
from model_scraper.crawl.render.contract import RenderingSpider, RenderPlan
from model_scraper.crawl.render.options import STATS, Options
from model_scraper.crawl.render.order import BrowserMissing
from model_scraper.crawl.render.tabs import Tabs
from model_scraper.crawl.render.visit import Visit
from model_scraper.crawl.render.waiting import Habits, KeyReader
from model_scraper.crawl.scrapy_adapter import header_texts

logger = logging.getLogger(__name__)
T = TypeVar("T")

_CLOSE_SECONDS = 30


class Browser:
    """``borrowed`` is the user's own scrapy-playwright handler, whose browser and logins we then share."""

    def __init__(self, crawler: Crawler, borrowed: ScrapyPlaywrightDownloadHandler | None = None) -> None:
        self._crawler = crawler
        self._borrowed = borrowed
        self._options = Options.of(crawler.settings)
        self._habits = Habits()
        self._tabs: Tabs | None = None
        self._starting = asyncio.Lock()
        self._has_run = False
        self._missing = ""
        most = crawler.settings.getint("PLAYWRIGHT_MAX_PAGES_PER_CONTEXT") or self._options.tabs
        self._size = min(self._options.tabs, borrowed.config.max_pages_per_context if borrowed else most)
        self._room = asyncio.Semaphore(self._size)

    async def render(self, request: Request, plan: RenderPlan) -> Response | None:
        """The rendered page, or None if the address holds no HTML. Faults come out as Scrapy retries them."""
        async with self._room:
            tabs = None
            try:
                tabs = await self._running()
                visit = Visit(self._crawler, self._options, request, plan)
                return await _within(tabs.handler, visit.run(tabs, self._key_reader(request), self._habits))
            except BrowserMissing:
                raise
            except Exception as error:
                if tabs:
                    await self._replace_if_dead(tabs)
                if isinstance(error, asyncio.TimeoutError | PlaywrightTimeout):
                    raise DownloadTimeoutError(f"the browser got no answer from {request.url}") from error
                raise DownloadFailedError(str(error).partition("\n")[0] or repr(error)) from error

    async def download(self, request: Request) -> Response:
        """A request for scrapy-playwright itself, from a project that has not installed its handler."""
        return cast(Response, await (await self._running()).handler.download_request(request))

    async def close(self) -> None:
        tabs, self._tabs = self._tabs, None
        if tabs and not self._borrowed:
            await _shut(tabs.handler)

    def _key_reader(self, request: Request) -> KeyReader | None:
        spider, loop = self._crawler.spider, asyncio.get_running_loop()
        if not isinstance(spider, RenderingSpider) or spider.render_plan(request) is None:
            return None

        async def read(response: Response) -> tuple[Hashable, ...]:
            # On Windows the browser is driven from another thread's loop.
            keys = asyncio.run_coroutine_threadsafe(spider.record_keys(response), loop)
            return (await asyncio.wrap_future(keys)).keys

        return read

    async def _running(self) -> Tabs:
        async with self._starting:
            if self._missing:
                raise BrowserMissing(self._missing)
            if self._tabs is None:
                handler = self._borrowed or self._build()
                try:
                    await _within(handler, self._start(handler))
                except Exception as error:
                    if not self._borrowed:
                        await _shut(handler)
                    if isinstance(error, BrowserMissing) and self._has_run:
                        raise DownloadFailedError("the browser did not start again") from error
                    self._missing = str(error) if isinstance(error, BrowserMissing) else ""
                    raise
                self._tabs, self._has_run = Tabs(handler, self._size), True
                assert self._crawler.stats
                self._crawler.stats.inc_value(STATS + "browser_starts")
            return self._tabs

    def _build(self) -> ScrapyPlaywrightDownloadHandler:
        handler = ScrapyPlaywrightDownloadHandler(self._crawler)
        config = handler.config
        config.launch_options = chromium.launch_options(config.launch_options, self._options)
        config.max_pages_per_context = max(config.max_pages_per_context, self._size)
        config.target_closed_max_retries = 0  # RetryMiddleware does that, and counts it
        config.startup_context_kwargs = {}  # they must wait until a browser has been found
        if "PLAYWRIGHT_PROCESS_REQUEST_HEADERS" not in self._crawler.settings:
            handler.process_request_headers = _headers
        return handler

    async def _start(self, handler: ScrapyPlaywrightDownloadHandler) -> None:
        if self._borrowed:
            await chromium.launch(handler, self._options)
            return
        await handler._launch()  # it would run on engine_started, which has passed
        await chromium.launch(handler, self._options)
        for name, arguments in self._crawler.settings.getdict("PLAYWRIGHT_CONTEXTS").items():
            await handler._create_browser_context(name, arguments)

    async def _replace_if_dead(self, tabs: Tabs) -> None:
        async with self._starting:
            if tabs is not self._tabs or self._borrowed:
                return
            try:
                await _within(tabs.handler, asyncio.wait_for(_ping(tabs.handler), self._options.timeout))
            except Exception:
                logger.warning("The browser has died or hangs; the next render starts another")
                await self.close()


async def _headers(*, playwright_request: Any, scrapy_request_data: Any, **_: Any) -> dict[str, str]:
    """Return a browser request's headers. scrapy-playwright's own function makes a deprecated call."""
    ours = header_texts(scrapy_request_data["headers"])
    if not playwright_request.is_navigation_request():
        ours = {name: value for name, value in ours.items() if name == "user-agent"}
    return {**await playwright_request.all_headers(), **ours}


async def _within(handler: ScrapyPlaywrightDownloadHandler, work: Coroutine[Any, Any, T]) -> T:
    """Run in the event loop where the handler keeps Playwright."""
    return await cast(Awaitable[T], handler._maybe_future_from_coro(work))


async def _ping(handler: ScrapyPlaywrightDownloadHandler) -> None:
    await (await handler.browser.new_browser_cdp_session()).detach()


async def _shut(handler: ScrapyPlaywrightDownloadHandler) -> None:
    """Whatever state it is in. Playwright's driver kills a browser that outlives it."""

    async def shut() -> None:
        with suppress(Exception):
            await asyncio.wait_for(handler._close(), _CLOSE_SECONDS)
            return
        with suppress(Exception):
            await asyncio.wait_for(handler.browser_provider.close(), 2 * _CLOSE_SECONDS)

    await _within(handler, shut())
