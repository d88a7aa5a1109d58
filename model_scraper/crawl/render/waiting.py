"""Waiting for a page's records, and no longer.

A page is read when its records have stopped changing and nothing is under way that could change them.
A request or timer is no longer waited for once it keeps coming round with no effect, or when an earlier
page of the site has shown that it has none.
"""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

from playwright.async_api import Frame
from scrapy import Request
from scrapy.http import HtmlResponse, Response

from model_scraper.crawl.recent import Recent
from model_scraper.crawl.render.activity import Activity, Cause, Pulse
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan
from model_scraper.crawl.render.memory import site_of
from model_scraper.crawl.render.options import RenderOptions
from model_scraper.crawl.render.rows_behind import RowsBehind, may_have_rows_behind
from model_scraper.crawl.render.script import Navigated, run
from model_scraper.crawl.render.snapshot import take_snapshot
from model_scraper.document import Document, PageError

KeyReader = Callable[[Response], Awaitable[RecordKeys]]

_QUIET_SECONDS = 0.15
_QUIET_WHEN_EMPTY_SECONDS = 1.0
_LOOK_WHILE_BUSY_SECONDS = 0.5
_RESTLESS_WAIT_SECONDS = 2.0
_LONGEST_WAITS = 6  # a list that keeps growing by itself is cut off after this many times the wait
# How often a cause comes round with no effect before it is taken for polling or a clock.
_ROUNDS, _ROUNDS_OF_OWN_REQUESTS = 2, 8


@dataclass
class View:
    """A page at one moment."""

    response: HtmlResponse
    frames: list[Frame]
    found: RecordKeys = field(default_factory=RecordKeys)
    markup: bytes = b""  # the response's body, without the rows behind it
    is_whole: bool = False  # those rows gave all of the list, so there is nothing to page

    @property
    def keys(self) -> tuple[Hashable, ...]:
        return self.found.keys

    @cached_property
    def texts(self) -> frozenset[str]:
        """The texts and links that a reader sees."""
        if self.found.refused:
            return frozenset()
        document = Document.of(self.response)
        links = (
            node.get("href") for node in document.nodes if node.tag == "a" and node.flow is document.root.flow
        )
        return frozenset(filter(None, (*(leaf.text for leaf in document.root.leaves), *links)))


class IdleRequestCache:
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
    is_idle: Callable[[Cause, int], bool]  # given how many of the cause are pending
    quiet: float = _QUIET_SECONDS  # how long nothing must happen, until the records have changed
    began: float = field(default_factory=monotonic)
    grew: float = field(default_factory=monotonic)
    looked: float = field(default_factory=monotonic)
    quiet_since: float | None = None
    changes_in_place: int = 0  # since the list last grew
    before_change: set[Cause] = field(default_factory=set)
    after_change: set[Cause] = field(default_factory=set)


class Waiter:
    def __init__(
        self,
        activity: Activity,
        request: Request,
        plan: RenderPlan,
        options: RenderOptions,
        keys: KeyReader,
        idle_requests: IdleRequestCache,
    ) -> None:
        self.activity = activity
        self.view = View(HtmlResponse(request.url, request=request), [activity.page.main_frame])
        self.restless = False  # its values change all the time, as live prices do
        self.gave_up = False  # a wait has ended with the page still busy
        self._request, self._options, self._keys = request, options, keys
        self._idle_requests = idle_requests
        self._site = site_of(request.url, plan)
        self._behind = RowsBehind(activity) if plan.kind == "list" else None
        self._needs_rows = False  # the rows behind an earlier view added to it
        self._stamp: object = None
        self._pulse = Pulse((), Counter(), False, [], [])  # the one with which the last wait ended
        self._background: Counter[Cause] = Counter()
        self._overran = False

    @property
    def is_unfinished(self) -> bool:
        """Whether a time limit met the page still loading from its own site, or its list still growing."""
        return self._overran or self._pulse.parsing or bool(self.activity.stalled(self._options.wait / 2))

    async def read_first(self) -> View:
        """After the page has been loaded, or its timers have been fired."""

        def is_idle(cause: Cause, count: int) -> bool:
            known = self._idle_requests.is_idle(self._site, cause, len(self.view.keys))
            return known or count <= self._background[cause]

        wait = await self._settle(_Wait(is_idle))
        if self.view.keys:
            # One answer of the site's own that brought nothing says nothing about its next page.
            streams = set(self._pulse.pending) - self.activity.stalled(0)
            in_vain = wait.after_change - wait.before_change
            idle = {cause for cause in in_vain if not cause.own or cause in streams or self._repeats(cause)}
            self._idle_requests.learn(self._site, idle, len(self.view.keys))
        return self.view

    async def read_again(self, quiet: float = _QUIET_SECONDS) -> View:
        """After a scroll or a click. What was under way before it is not its consequence."""
        await self._settle(_Wait(lambda cause, n: not cause.brief and n <= self._background[cause], quiet))
        return self.view

    async def fire_timers(self, records: int) -> bool:
        """Fire at once the timers that were not waited for, and say whether there were any."""
        fired = False
        for frame in self._pulse.sleepers:
            try:
                fired |= bool(await run(frame, "timers", records, self._options.timeout))
            except Navigated:
                fired = True
        return fired

    async def _settle(self, wait: _Wait) -> _Wait:
        self.activity.finished.clear()
        while monotonic() < wait.began + _LONGEST_WAITS * self._options.wait + self._options.timeout:
            try:
                pulse = await self.activity.pulse(self.view.frames)
                self._background &= pulse.pending
                until = await self._next_look(pulse, wait)
            except Navigated:
                await self.activity.next_event([], _QUIET_SECONDS)
                continue
            if until is None:
                self._pulse, self._background = pulse, Counter(pulse.pending)
                return wait
            await self.activity.next_event(pulse.frames, until - monotonic())
        raise asyncio.TimeoutError

    async def _next_look(self, pulse: Pulse, wait: _Wait) -> float | None:
        """When to look again if nothing happens; None if the page has settled."""
        now = monotonic()
        is_due = now > min(self._limit(wait), wait.looked + _LOOK_WHILE_BUSY_SECONDS)
        # A slow tracker is known to be idle only by the records, so they are read once the site has answered.
        is_answered = not pulse.parsing and not any(cause.own or cause.brief for cause in pulse.pending)
        has_changed = pulse.stamp != self._stamp or self._has_new_rows
        looks = has_changed and (is_due or is_answered or not self._is_busy(pulse, wait))
        changed = looks and await self._look(pulse, wait)
        if not changed:
            wait.after_change.update(pulse.pending)
        busy = self._is_busy(pulse, wait)
        if self.view.found.refused:
            return None
        if now > self._limit(wait):
            return self._give_up(pulse, wait, busy)
        if busy:
            wait.quiet_since = None
            if changed:  # what is still pending after this look had no part in the change
                return now
            is_stale = pulse.stamp != self._stamp
            return (
                min(self._limit(wait), wait.looked + _LOOK_WHILE_BUSY_SECONDS)
                if is_stale
                else self._limit(wait)
            )
        if changed or wait.quiet_since is None:
            wait.quiet_since = now
        until = wait.quiet_since + (wait.quiet if self.view.keys else _QUIET_WHEN_EMPTY_SECONDS)
        return until if now < until else None

    def _is_busy(self, pulse: Pulse, wait: _Wait) -> bool:
        return pulse.parsing or any(
            not self.view.keys or not (self._repeats(cause) or wait.is_idle(cause, count))
            for cause, count in pulse.pending.items()
        )

    def _repeats(self, cause: Cause) -> bool:
        return self.activity.finished[cause] >= (_ROUNDS_OF_OWN_REQUESTS if cause.own else _ROUNDS)

    def _limit(self, wait: _Wait) -> float:
        patience = _RESTLESS_WAIT_SECONDS if self.restless else self._options.wait
        return min(wait.grew + patience, wait.began + _LONGEST_WAITS * patience)

    def _give_up(self, pulse: Pulse, wait: _Wait, busy: bool) -> float | None:
        if pulse.parsing and not self.view.keys:  # a slow page has the navigation's time
            if monotonic() > wait.began + self._options.timeout:
                raise asyncio.TimeoutError
            return wait.began + self._options.timeout
        self._overran |= not self.restless and monotonic() < wait.grew + self._options.wait
        self.restless |= wait.changes_in_place > 2
        self.gave_up |= busy and not self.restless
        return None

    async def _look(self, pulse: Pulse, wait: _Wait) -> bool:
        """Take a new view, and say whether the records have changed."""
        page, before = self.activity.page, self.view
        snapshot = await take_snapshot(page.main_frame, self._options.timeout)
        if page.url.startswith("chrome-error:"):
            raise ConnectionError("the page navigated to a URL that did not load")
        body = snapshot.html.encode("utf-8", "replace")
        if body != before.markup or page.url != before.response.url or self._has_new_rows:
            response = HtmlResponse(page.url, body=body, encoding="utf-8", request=self._request)
            self.view = await self._view_of(response, snapshot.frames)
        else:
            before.frames = snapshot.frames
        self._stamp, wait.looked = pulse.stamp, monotonic()
        if self.view.keys == before.keys:
            return False
        wait.before_change.update(self.activity.finished)
        wait.after_change.clear()
        self.activity.finished.clear()
        wait.changes_in_place += 1
        wait.quiet = _QUIET_SECONDS
        if len(self.view.keys) > len(before.keys):
            wait.grew, wait.changes_in_place = wait.looked, 0
        return True

    @property
    def _has_new_rows(self) -> bool:
        return self._behind is not None and self._behind.has_news

    async def _view_of(self, response: HtmlResponse, frames: list[Frame]) -> View:
        """The snapshot with the JSON behind its list, if that adds to what it shows."""
        plain = None if self._needs_rows else await self._keys(response)
        script = None
        if self._behind and (plain is None or may_have_rows_behind(response.body, plain)):
            with suppress(PageError):
                script = await self._behind.script_for(Document.of(response), plain or self.view.found)
        elif self._behind:
            self._behind.rest()
        if script and self._behind:
            fuller = response.replace(body=script.put_into(response.body))
            found = await self._keys(fuller)
            is_whole = bool(script.total) and len(found.keys) >= min(script.total, script.shown + 1)
            self._behind.may_be_whole &= is_whole or not (script.total and found.keys)
            if plain is None or (found.keys and found.keys != plain.keys):
                self._needs_rows = True
                return View(fuller, frames, found, response.body, is_whole)
        return View(response, frames, plain or await self._keys(response), response.body)
