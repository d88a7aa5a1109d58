"""All that is asked of scrapy-playwright, which owns the browser and its contexts."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any, TypeVar, cast

from playwright.async_api import Browser, Page
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeout
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.signalmanager import SignalManager
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from model_scraper.crawl.render import chromium
from model_scraper.crawl.render.contract import BrowserMissing
from model_scraper.crawl.render.options import RenderOptions
from model_scraper.crawl.scrapy_adapter import header_texts

T = TypeVar("T")

_TIDY_SECONDS = 10
_CLOSE_SECONDS = 30
_MOST_READS = 50  # ends a loop of redirects that RequestFilter cannot see, as in a saved page
_EMPTY_PAGE = "about:blank"  # scrapy-playwright gives out a page only by loading one
_NAVIGATING = "the page is navigating and changing the content"
_THEIR_LOG = logging.getLogger("scrapy-playwright")


def is_playwright_handler(handler: object) -> bool:
    return isinstance(handler, ScrapyPlaywrightDownloadHandler)


@contextmanager
def patient_content(page: Page) -> Iterator[None]:
    """scrapy-playwright tries a page's content only twice, which fails while scripts send it on."""
    read = page.content

    async def content() -> str:
        for _ in range(_MOST_READS):
            try:
                return await read()
            except PlaywrightError as error:
                if _NAVIGATING not in error.message:
                    raise
        return await read()

    vars(page)["content"] = content
    try:
        yield
    finally:
        del vars(page)["content"]


class PlaywrightHandler:
    """A scrapy-playwright handler of our own, or the user's, whose browser and logins we then share."""

    def __init__(self, crawler: Crawler, options: RenderOptions, borrowed: Any = None) -> None:
        self.is_borrowed = borrowed is not None
        self._options = options
        self._contexts: dict[str, Any] = crawler.settings.getdict("PLAYWRIGHT_CONTEXTS")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._browser: Browser | None = None
        # A handler starts at engine_started, which has passed, so ours listens to signals of its own.
        self._host = copy(crawler)
        self._host.signals = SignalManager(self._host)
        self._handler = borrowed or self._build()
        self._config = self._handler.config
        # Whether the user's settings ask to see each of a page's requests.
        has_header_hook = bool(crawler.settings.get("PLAYWRIGHT_PROCESS_REQUEST_HEADERS"))
        self.has_request_hooks = has_header_hook or self.abort_request is not None

    def _build(self) -> Any:
        handler = ScrapyPlaywrightDownloadHandler.from_crawler(self._host)
        config = handler.config
        is_chromium = config.browser_type_name == "chromium"
        config.launch_options = chromium.launch_options(config.launch_options, self._options, is_chromium)
        config.max_pages_per_context = max(config.max_pages_per_context, self._options.tabs)
        config.target_closed_max_retries = 0  # RetryMiddleware does that, and counts it
        config.startup_context_kwargs = {}  # each is opened on first use, when a browser has been found
        if "PLAYWRIGHT_PROCESS_REQUEST_HEADERS" not in self._host.settings:
            handler.process_request_headers = _headers
        return handler

    @property
    def abort_request(self) -> Callable[[Any], Any] | None:
        return cast("Callable[[Any], Any] | None", self._handler.abort_request)

    @property
    def is_chromium(self) -> bool:
        return bool(self._config.browser_type_name == "chromium")

    @property
    def is_headless(self) -> bool:
        return bool(self._config.launch_options.get("headless", True))

    @property
    def limits_contexts(self) -> bool:
        return bool(self._config.max_contexts)

    @property
    def most_pages(self) -> int:
        return int(self._config.max_pages_per_context)

    def has_context(self, name: str) -> bool:
        return name in self._handler.context_wrappers or name in self._contexts

    async def start(self) -> None:
        if self._options.browser:
            self._config.launch_options["executable_path"] = chromium.named_program(self._options.browser)
        await self._host.signals.send_catch_log_async(signals.engine_started)

    async def download(self, request: Request) -> Response:
        """scrapy-playwright's response. The first one starts a browser, or raises BrowserMissing."""
        if (name := request.meta.get("playwright_context", "default")) in self._contexts:
            request.meta["playwright_context_kwargs"] = self._contexts[name]
        launch = self._config.launch_options
        tried = dict(launch)
        try:
            return cast(Response, await self._handler.download_request(request))
        except PlaywrightError as error:
            failure = error.message.partition("\n")[0]
            if isinstance(error, PlaywrightTimeout) or not failure.startswith("BrowserType."):
                raise
            is_absent = "Executable doesn't exist" in failure and not tried.get("executable_path")
            if not is_absent or "user_data_dir" in (request.meta.get("playwright_context_kwargs") or ()):
                cure = chromium.cure(self._config.browser_type_name)
                raise BrowserMissing(f"it did not start ({failure}). {cure}") from None
        launch["executable_path"] = chromium.program_on_path(self._config.browser_type_name, self.is_headless)
        return await self.download(request)

    async def open_page(self, context: str, arguments: dict[str, Any]) -> Page:
        async def prepare(page: Page, request: Request) -> None:
            self._loop, self._browser = asyncio.get_running_loop(), page.context.browser

        def is_news(record: logging.LogRecord) -> bool:
            """It warns that the empty page came with no response."""
            return getattr(record, "scrapy_request_url", "") != _EMPTY_PAGE

        meta = {
            "playwright": True,
            "playwright_context": context,
            "playwright_context_kwargs": arguments,
            "playwright_include_page": True,
            "playwright_page_init_callback": prepare,
        }
        request = Request(_EMPTY_PAGE, meta=meta)
        _THEIR_LOG.addFilter(is_news)
        try:
            await self.download(request)
        finally:
            _THEIR_LOG.removeFilter(is_news)
        return cast(Page, request.meta["playwright_page"])

    async def within(self, work: Coroutine[Any, Any, T]) -> T:
        """Run in the event loop that holds the pages. On Windows that is another thread's."""
        if self._loop in (None, asyncio.get_running_loop()):
            return await work
        assert self._loop
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    async def tidy(self, work: Coroutine[Any, Any, object], seconds: float = _TIDY_SECONDS) -> bool:
        """Whether the work was done. Cleaning up after a crash may itself fail or hang."""
        with suppress(Exception):
            await self.within(asyncio.wait_for(work, seconds))
            return True
        return False

    async def close_empty_contexts(self, is_spare: Callable[[str], bool]) -> None:
        async def close() -> None:
            # Under the lock, or a tab could be opened in a context that is closing.
            async with self._handler.context_launch_lock:
                for name in spare():
                    await self._handler.context_wrappers[name].context.close()

        def spare() -> list[str]:
            wrappers = list(self._handler.context_wrappers.items())
            return [name for name, wrapper in wrappers if is_spare(name) and not wrapper.context.pages]

        if spare():
            await self.tidy(close())

    async def is_alive(self) -> bool:
        async def ping(browser: Browser) -> None:
            await (await browser.new_context()).close()

        return self._browser is not None and await self.tidy(ping(self._browser), self._options.timeout)

    async def close(self) -> None:
        """Whatever state it is in. Playwright's driver kills a browser that outlives it."""
        if self.is_borrowed:
            return
        if self._loop is None:
            await self.tidy(self._handler.close(), _CLOSE_SECONDS)
            return
        # Its own close() also ends the thread that it uses on Windows, which no later handler starts again.
        for wrapper in list(self._handler.context_wrappers.values()):
            await self.tidy(wrapper.context.close())
        if self._browser:
            await self.tidy(self._browser.close(), _CLOSE_SECONDS)
        await self.tidy(self._handler.browser_provider.close(), 2 * _CLOSE_SECONDS)


async def _headers(*, playwright_request: Any, scrapy_request_data: Any, **_: Any) -> dict[str, str]:
    """A browser request's headers. scrapy-playwright's own function makes a deprecated call."""
    ours = header_texts(scrapy_request_data["headers"])
    if not playwright_request.is_navigation_request():
        ours = {name: value for name, value in ours.items() if name == "user-agent"}
    return {**await playwright_request.all_headers(), **ours}
