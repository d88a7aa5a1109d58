"""Paging without links: firing timers, scrolling and clicking until no new records come."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import Frame
from scrapy.http import HtmlResponse

from model_scraper.crawl.render.buttons import Button, pager_buttons, record_elements
from model_scraper.crawl.render.contract import RenderPlan, Stop
from model_scraper.crawl.render.request_filter import RequestFilter
from model_scraper.crawl.render.script import Navigated, run
from model_scraper.crawl.render.snapshot import place_in_frame
from model_scraper.crawl.render.waiting import View, Waiter
from model_scraper.document import Document

_STRIDE = 0.9  # of a screen
_SHORTEST_STRIDE = 0.2
_UNSEEN_WORK_SECONDS = 1  # a worker may stand between a click and its records
# Limits on scrolling that brings no records, for feeds of something else.
_MAX_STRIDES = 500
_MAX_NUDGES = 20  # moves at the very end
_MAX_IDLE_GROWTHS = 5
_MAX_IDLE_TIMER_ROUNDS = 4


class _OutOfSteps(Exception):
    """The page goes on past a limit on scrolling, or on firing its timers."""


class Pager:
    def __init__(
        self,
        waiter: Waiter,
        requests: RequestFilter,
        plan: RenderPlan,
        max_steps: int,
        interrupted: Callable[[], bool],
    ) -> None:
        self.view = waiter.view
        self.earlier: list[HtmlResponse] = []
        self.steps = 0
        self._waiter, self._activity, self._requests = waiter, waiter.activity, requests
        self._plan, self._max_steps, self._interrupted = plan, max_steps, interrupted
        self._seen = set(self.view.keys)
        self._stride = _STRIDE
        self._turns = 0  # clicks that replaced the list
        self._scrolling_pays = False

    async def run(self) -> Stop:
        """Why paging stopped; "" if there was nothing to page, and nothing went wrong."""
        is_list = self._plan.kind == "list"
        if self._activity.status >= 400 or self.view.found.refused or (self.view.keys and not is_list):
            return ""
        try:
            await self._fire_timers()
            if is_list and not self.view.keys:
                await self._scroll()  # a list may wait until it comes into sight
            stop = await self._page() if is_list and self.view.keys else ""
        except _OutOfSteps:
            return "max_steps"
        if stop not in ("", "end", "no_new_records") or (self.view.keys and not is_list):
            return stop
        if self._activity.failed or self._waiter.view.found.refused:
            return "failed"
        return "timeout" if self._waiter.is_unfinished else stop

    async def _page(self) -> Stop:
        while self._plan.steps is None or self.steps < self._plan.steps:
            if self.view.is_whole:
                self.earlier.clear()
                return "end"
            if self._interrupted():
                return "interrupted"
            stop: Stop = await self._step() if self.steps < self._max_steps else await self._stop_at_limit()
            if stop:
                return stop if self.steps or stop != "end" else ""
            self.steps += 1
        return "max_pages" if self.steps else ""

    async def _stop_at_limit(self) -> Stop:
        """Whether the list would go on. What that look brings is not kept."""
        kept = self.view, list(self.earlier)
        goes_on = bool(self._buttons()) or await self._scroll()
        self.view, self.earlier = kept
        return "max_steps" if goes_on else "end"

    async def _step(self) -> Stop:
        """Bring new records, or say why there are none."""
        refused, self._waiter.gave_up = self._activity.refused, False
        self._requests.begin_step()
        if await self._scroll() or await self._scroll_again() or await self._fire_timers():
            self._scrolling_pays = True
            return ""
        button = await self._click()
        if button and (await self._click_paid() or await self._fire_timers(clicked=True)):
            if button.role != "more":
                self._turns += 1
                await self._fire_timers()
                await self._move("top")
            return ""
        if button and self._requests.refusal:
            return "forbidden"
        if button or self._scrolling_pays:
            if self._activity.refused - refused or self._activity.status >= 400:
                return "failed"
            if self._waiter.gave_up:
                return "timeout"
        return "no_new_records" if button else "end"

    async def _fire_timers(self, clicked: bool = False) -> bool:
        """Whether timers that were too slow to wait for have brought records."""
        paid = idle = 0
        while idle < _MAX_IDLE_TIMER_ROUNDS and await self._waiter.fire_timers(len(self._seen)):
            after = await self._waiter.read_first()
            # Unless a click asked for other records, a timer that changes them shows live values.
            if (clicked or len(after.keys) > len(self.view.keys)) and self._absorb(after, clicked):
                paid, idle, clicked = paid + 1, 0, False
            else:
                idle += 1
                self._waiter.restless |= bool(after.keys) and not self._seen.issuperset(after.keys)
            if paid > max(self._max_steps, _MAX_IDLE_TIMER_ROUNDS):
                raise _OutOfSteps
        return bool(paid)

    async def _click_paid(self) -> bool:
        if self._absorb(await self._waiter.read_again(), clicked=True):
            return True
        return self._absorb(await self._waiter.read_again(_UNSEEN_WORK_SECONDS), clicked=True)

    async def _scroll(self) -> bool:
        growths = nudges = 0
        for _ in range(_MAX_STRIDES):
            moved = await self._move("down")
            if not moved:
                return False
            after = await self._waiter.read_again()
            if self._skipped_rows(after):
                self._stride /= 2
                await self._move("undo")
                await self._waiter.read_again()
            elif self._absorb(after):
                return True
            growths, nudges = growths + moved["grown"], nudges + moved["atEnd"]
            if growths > _MAX_IDLE_GROWTHS or nudges > _MAX_NUDGES or self._interrupted():
                return False
        raise _OutOfSteps

    async def _scroll_again(self) -> bool:
        """A feed whose trigger never left the screen fires only when it comes into sight anew."""
        if not self._scrolling_pays:
            return False
        await self._move("back")
        return self._absorb(await self._waiter.read_again()) or await self._scroll()

    async def _move(self, how: str) -> Any:
        """Going down, the answer of the first frame that stirred; None when all are at their end."""
        for frame in reversed(self._waiter.view.frames):
            if answer := await self._run(frame, "scroll", {"how": how, "stride": self._stride}):
                return answer
        return None

    def _skipped_rows(self, after: View) -> bool:
        """A virtual list that keeps less than a screen of rows can be scrolled past some."""
        apart = bool(after.keys) and self._seen.isdisjoint(after.keys) and not self._waiter.restless
        return apart and self._stride > _SHORTEST_STRIDE and self._has_dropped(after)

    def _has_dropped(self, after: View) -> bool:
        """Whether records have left the page. One whose picture has loaded only looks new: its text stays."""
        gone = len(set(self.view.keys) - set(after.keys))
        if not gone:
            return False
        if gone == len(self.view.keys):  # those that stay may only have been read by other columns
            gone = min(gone, 2)
        grown = len(after.keys) > len(self.view.keys)  # then a counter's text changes as well
        return len(self.view.texts - after.texts) >= max(gone, 1 + grown)

    def _absorb(self, after: View, clicked: bool = False) -> bool:
        """Go on to a later view, keeping every record. True if it has brought new ones."""
        fresh = not self._seen.issuperset(after.keys)
        dropped = self._has_dropped(after) and (clicked or not self._waiter.restless)
        brought = fresh and (dropped or len(after.keys) > len(self.view.keys))
        if dropped and brought:
            self.earlier.append(self.view.response)
        if brought or (not dropped and len(after.keys) >= len(self.view.keys)):
            self.view = after
            self._seen.update(after.keys)
        return brought

    def _buttons(self) -> list[Button]:
        """A link to the next page is the spider's to follow."""
        view = self._waiter.view
        if not view.keys:
            return []
        document = Document.of(view.response)
        buttons = pager_buttons(
            document, record_elements(document, view.found), self._plan.pager, self._turns + 1
        )
        return [button for button in buttons if button.role == "more" or not view.found.has_next]

    async def _click(self) -> Button | None:
        """Click the list's pager, if it has one."""
        for button in self._buttons():
            frame, control = place_in_frame(button.element)
            record = place_in_frame(button.beside)[1] if button.beside is not None else None
            frames = self._waiter.view.frames
            if (
                frame < len(frames)
                and await self._run(frames[frame], "click", [control, record]) is not False
            ):
                return button
        return None

    async def _run(self, frame: Frame, name: str, argument: object) -> Any:
        with suppress(Navigated):
            return await run(frame, name, argument, self._activity.timeout)
        return None
