"""Waiting for a page's records, and no longer.

A page is read when its records have stopped changing and nothing is under way that could change them.
A request or timer is no longer waited for once it has come round twice with no effect, or when an
earlier page of the site has shown that it has none.
"""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

from parsel import Selector
from playwright.async_api import Frame
from scrapy import Request
from scrapy.http import HtmlResponse, Response

from model_scraper.crawl.recent import Recent
from model_scraper.crawl.render.activity import Activity, Cause, Pulse
from model_scraper.crawl.render.contract import RenderPlan
from model_scraper.crawl.render.memory import site_of
from model_scraper.crawl.render.options import Options
from model_scraper.crawl.render.script import Navigated
from model_scraper.crawl.render.snapshot import take_snapshot
from model_scraper.document.tree import HIDDEN_MARK

KeyReader = Callable[[Response], Awaitable[tuple[Hashable, ...]]]

_PULSE_SECONDS = 0.08
_QUIET_SECONDS = 0.15
_QUIET_WHEN_EMPTY_SECONDS = 1.0
_LOOK_WHILE_BUSY_SECONDS = 0.5
_RESTLESS_WAIT_SECONDS = 2.0
_LONGEST_WAITS = 6  # a list that keeps growing by itself is cut off after this many times the wait
_SHOWN = f"[not(ancestor::script or ancestor::style or ancestor::*[@{HIDDEN_MARK}])]"


@dataclass
class View:
    """A page at one moment."""

    response: HtmlResponse
    frames: list[Frame]
    keys: tuple[Hashable, ...] = ()

    @cached_property
    def texts(self) -> frozenset[str]:
        root = Selector(self.response.text, "html").root
        found = root.xpath(f"//body//text(){_SHOWN} | //a/@href{_SHOWN}")
        return frozenset(filter(None, (text.strip() for text in found)))


class Habits:
    """The causes that were waited for in vain on a site, each with the number of records its page had."""

    def __init__(self) -> None:
        self._idle: Recent[tuple[str, Cause], int] = Recent(10_000)

    def learn(self, site: str, causes: set[Cause], records: int) -> None:
        for cause in causes:
            self._idle[site, cause] = max(records, self._idle.pop((site, cause), 0))

    def is_idle(self, site: str, cause: Cause, records: int) -> bool:
        """A page with fewer records may be waiting for the rest."""
        return records >= self._idle.get((site, cause), records + 1)


@dataclass
class _Wait:
    began: float = field(default_factory=monotonic)
    grew: float = field(default_factory=monotonic)
    looked: float = 0.0
    quiet_since: float | None = None
    changes_in_place: int = 0  # since the list last grew
    before_change: set[Cause] = field(default_factory=set)
    after_change: set[Cause] = field(default_factory=set)


class Reader:
    def __init__(
        self,
        activity: Activity,
        request: Request,
        plan: RenderPlan,
        options: Options,
        keys: KeyReader | None,
        habits: Habits,
    ) -> None:
        self.activity = activity
        self.view = View(HtmlResponse(request.url, request=request), [activity.page.main_frame])
        self.restless = False  # its values change all the time, as live prices do
        self.gave_up = False  # a wait has ended with the page still busy
        self._request = request
        self._options = options
        self._keys = keys
        self._habits = habits
        self._site = site_of(request.url, plan)
        self._stamp: object = None
        self._background: Counter[Cause] = Counter()

    async def read_first(self) -> None:
        wait = await self._settle(
            lambda cause, _: self._habits.is_idle(self._site, cause, len(self.view.keys))
        )
        if self.view.keys:
            self._habits.learn(self._site, wait.after_change - wait.before_change, len(self.view.keys))

    async def read_again(self) -> View:
        """After a scroll or a click. What was under way before it is not its consequence."""
        await self._settle(lambda cause, count: not cause.brief and count <= self._background[cause])
        return self.view

    async def _settle(self, is_idle: Callable[[Cause, int], bool]) -> _Wait:
        wait = _Wait()
        self.activity.finished.clear()
        while monotonic() < wait.began + _LONGEST_WAITS * self._options.wait + self._options.timeout:
            with suppress(Navigated):
                pulse = await self.activity.pulse(self.view.frames)
                self._background &= pulse.pending
                if await self._is_settled(pulse, wait, is_idle):
                    self._background = pulse.pending
                    return wait
            await asyncio.sleep(_PULSE_SECONDS)
        raise asyncio.TimeoutError

    async def _is_settled(self, pulse: Pulse, wait: _Wait, is_idle: Callable[[Cause, int], bool]) -> bool:
        now = monotonic()
        busy = pulse.parsing or any(
            not self.view.keys or (self.activity.finished[cause] < 2 and not is_idle(cause, count))
            for cause, count in pulse.pending.items()
        )
        due = not busy or self._is_late(wait) or now > wait.looked + _LOOK_WHILE_BUSY_SECONDS
        changed = due and pulse.stamp != self._stamp and await self._look(pulse, wait)
        if not changed:
            wait.after_change.update(pulse.pending)
        if due and self._is_late(wait):
            if pulse.parsing and not self.view.keys:
                if now > wait.began + self._options.timeout:
                    raise asyncio.TimeoutError
                return False
            self.restless |= wait.changes_in_place > 2
            self.gave_up |= busy and not self.restless
            return True
        if busy or changed:
            wait.quiet_since = None if busy else now
            return False
        wait.quiet_since = wait.quiet_since or now
        return now - wait.quiet_since >= (_QUIET_SECONDS if self.view.keys else _QUIET_WHEN_EMPTY_SECONDS)

    def _is_late(self, wait: _Wait) -> bool:
        patience = _RESTLESS_WAIT_SECONDS if self.restless else self._options.wait
        return monotonic() > min(wait.grew + patience, wait.began + _LONGEST_WAITS * patience)

    async def _look(self, pulse: Pulse, wait: _Wait) -> bool:
        """Take a new view, and say whether the records have changed."""
        page, before = self.activity.page, self.view
        snapshot = await take_snapshot(page.main_frame, self._options.timeout)
        if page.url.startswith("chrome-error:"):
            raise ConnectionError("the page went on to an address that did not load")
        body = snapshot.html.encode("utf-8", "replace")
        if body != before.response.body or page.url != before.response.url:
            response = HtmlResponse(page.url, body=body, encoding="utf-8", request=self._request)
            view = View(response, snapshot.frames)
            # With no spider to read records, each text counts as one.
            view.keys = await self._keys(response) if self._keys else tuple(sorted(view.texts))
            self.view = view
        self._stamp, wait.looked = pulse.stamp, monotonic()
        if self.view.keys == before.keys:
            return False
        wait.before_change.update(self.activity.finished)
        wait.after_change.clear()
        self.activity.finished.clear()
        wait.changes_in_place += 1
        if len(self.view.keys) > len(before.keys):
            wait.grew, wait.changes_in_place = wait.looked, 0
        return True
