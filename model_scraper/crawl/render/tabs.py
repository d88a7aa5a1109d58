"""Open tabs and their contexts. Loading a page into a used tab costs half of what a new tab does."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from playwright.async_api import CDPSession, Page

from model_scraper.crawl.render.playwright_adapter import PlaywrightHandler
from model_scraper.crawl.render.script import script

OUR_CONTEXT = "model_scraper "  # begins the name of each context that is ours to close

MAX_USES = 20  # a tab's process, and Playwright's record of its requests, grow with every page
_OPEN_SECONDS = 180
_CHEAPEST_FILM = {"maxWidth": 16, "maxHeight": 16, "everyNthFrame": 1_000_000}


@dataclass
class Tab:
    page: Page
    context: str
    devtools: CDPSession | None = None  # only Chromium has them
    uses: int = 0
    reusable: bool = False  # set by a visit that left nothing behind in it
    given_away: bool = False  # the spider asked for the page, and closes it


class Tabs:
    """At most ``size`` at once. ``on_start`` is called when the first has opened."""

    def __init__(self, handler: PlaywrightHandler, size: int, on_start: Callable[[], None]) -> None:
        self.handler = handler
        self.has_opened = False
        self._size, self._on_start = size, on_start
        self._room = asyncio.Semaphore(size)
        self._idle: list[Tab] = []
        self._busy: Counter[str] = Counter()
        self._returns: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def borrow(self, context: str, arguments: dict[str, Any]) -> AsyncIterator[Tab]:
        await self._room.acquire()
        self._busy[context] += 1
        tab = None
        try:
            tab = self._take_idle(context) or await asyncio.wait_for(
                self._open(context, arguments), _OPEN_SECONDS
            )
            tab.uses, tab.reusable = tab.uses + 1, False
            yield tab
        finally:  # the response need not wait for its tab to be cleared
            task = asyncio.create_task(self._give_back(tab, context))
            self._returns.add(task)
            task.add_done_callback(self._returns.discard)

    async def close(self) -> None:
        await asyncio.gather(*self._returns)
        await self.handler.close()

    def _take_idle(self, context: str) -> Tab | None:
        self._idle = [tab for tab in self._idle if not tab.page.is_closed()]
        tab = next((tab for tab in self._idle if tab.context == context), None)
        if tab:
            self._idle.remove(tab)
        return tab

    async def _open(self, context: str, arguments: dict[str, Any]) -> Tab:
        tab = Tab(await self.handler.open_page(context, arguments), context)
        if not self.has_opened:
            self.has_opened = True
            self._on_start()
        await self.handler.within(self._equip(tab))
        return tab

    async def _equip(self, tab: Tab) -> None:
        await tab.page.add_init_script(script("watch"))
        tab.page.on("popup", self._close)
        if self.handler.is_chromium:
            tab.devtools = await tab.page.context.new_cdp_session(tab.page)
            hide_toolbar = tab.context.startswith(OUR_CONTEXT) and self.handler.is_headless
            await self.handler.tidy(_quicken(tab.page, tab.devtools, hide_toolbar))

    async def _give_back(self, tab: Tab | None, context: str) -> None:
        try:
            if tab and not tab.given_away:
                await self._keep_or_close(tab)
            self._busy -= Counter([context])
            while self._idle and len(self._idle) + self._busy.total() > self._size:
                await self._close(self._idle.pop(0).page)
            await self.handler.close_empty_contexts(lambda n: n.startswith(OUR_CONTEXT) and not self._busy[n])
        finally:
            self._room.release()

    async def _keep_or_close(self, tab: Tab) -> None:
        # An idle tab would hold on to a place that the user's limits leave for other requests.
        ours = tab.context.startswith(OUR_CONTEXT) and not self.handler.limits_contexts
        fit = ours and tab.reusable and tab.uses < MAX_USES
        if fit and await self.handler.tidy(tab.page.goto("about:blank")):
            self._idle.append(tab)
        else:
            await self._close(tab.page)

    async def _close(self, page: Page) -> None:
        await self.handler.tidy(page.close())


async def _quicken(page: Page, devtools: CDPSession, hide_toolbar: bool) -> None:
    if not await page.evaluate("'chrome' in window"):
        return  # the headless shell has neither tabs nor a toolbar
    # A tab behind another gets one frame a second, which holds up every scroll, unless it is being filmed.
    await devtools.send("Page.startScreencast", _CHEAPEST_FILM)
    if hide_toolbar:  # even a headless Chromium draws one, with a spinner
        window = (await devtools.send("Browser.getWindowForTarget"))["windowId"]
        await devtools.send(
            "Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}}
        )
