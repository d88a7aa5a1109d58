"""Open tabs and their contexts. Loading a page into a used tab costs half of what a new tab does."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Page
from scrapy import Request
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from model_scraper.crawl.render.script import script

OUR_CONTEXT = "model_scraper "  # begins the name of each context that is ours to close

MAX_USES = 20  # a tab's process, and Playwright's record of its requests, grow with every page
_OPEN_SECONDS = 60
_TIDY_SECONDS = 10
_CHEAPEST_FILM = {"maxWidth": 16, "maxHeight": 16, "everyNthFrame": 1_000_000}


@dataclass
class Tab:
    page: Page
    context: str
    uses: int = 0
    reusable: bool = False  # set by a visit that left nothing behind in it
    given_away: bool = False  # the spider asked for the page, and closes it


class Tabs:
    def __init__(self, handler: ScrapyPlaywrightDownloadHandler, size: int) -> None:
        self.handler = handler
        self._size = size
        self._idle: list[Tab] = []
        self._busy: Counter[str] = Counter()

    @asynccontextmanager
    async def borrow(self, context: str, arguments: dict[str, Any]) -> AsyncIterator[Tab]:
        self._busy[context] += 1
        tab = None
        try:
            tab = self._take_idle(context) or await asyncio.wait_for(
                self._open(context, arguments), _OPEN_SECONDS
            )
            tab.uses, tab.reusable = tab.uses + 1, False
            yield tab
        finally:
            if tab and not tab.given_away:
                await self._put_back(tab)
            self._busy -= Counter([context])
            await self._close_unused()

    def _take_idle(self, context: str) -> Tab | None:
        self._idle = [tab for tab in self._idle if not tab.page.is_closed()]
        tab = next((tab for tab in self._idle if tab.context == context), None)
        if tab:
            self._idle.remove(tab)
        return tab

    async def _open(self, context: str, arguments: dict[str, Any]) -> Tab:
        meta = {"playwright_context": context, "playwright_context_kwargs": arguments}
        page = await self.handler._create_page(
            Request("about:blank", meta=meta), self.handler._crawler.spider
        )
        await page.add_init_script(script("watch"))
        page.on("popup", _close)
        is_ours = context.startswith(OUR_CONTEXT) and self.handler.config.launch_options.get("headless", True)
        await _tidy(_quicken(page, hide_toolbar=is_ours))
        return Tab(page, context)

    async def _put_back(self, tab: Tab) -> None:
        # An idle tab would hold on to a place that the user's limits leave for other requests.
        ours = tab.context.startswith(OUR_CONTEXT) and not self.handler.config.max_contexts
        if ours and tab.reusable and tab.uses < MAX_USES and await _tidy(tab.page.goto("about:blank")):
            self._idle.append(tab)
        else:
            await _close(tab.page)

    async def _close_unused(self) -> None:
        while self._idle and len(self._idle) + self._busy.total() > self._size:
            await _close(self._idle.pop(0).page)
        # Under the lock, or a tab could be opened in a context that is closing.
        async with self.handler.context_launch_lock:
            for name, wrapper in list(self.handler.context_wrappers.items()):
                if name.startswith(OUR_CONTEXT) and not self._busy[name] and not wrapper.context.pages:
                    await _tidy(wrapper.context.close())


async def _quicken(page: Page, hide_toolbar: bool) -> None:
    if not await page.evaluate("'chrome' in window"):
        return  # the headless shell has neither tabs nor a toolbar
    session = await page.context.new_cdp_session(page)
    # A tab behind another gets one frame a second, which holds up every scroll, unless it is being filmed.
    await session.send("Page.startScreencast", _CHEAPEST_FILM)
    if hide_toolbar:  # even a headless Chromium draws one, with a spinner
        window = (await session.send("Browser.getWindowForTarget"))["windowId"]
        await session.send(
            "Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}}
        )


async def _close(page: Page) -> None:
    await _tidy(page.close())


async def _tidy(work: Awaitable[object]) -> bool:
    """Cleaning up after a crash may itself fail or hang."""
    with suppress(Exception):
        await asyncio.wait_for(work, _TIDY_SECONDS)
        return True
    return False
