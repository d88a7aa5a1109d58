"""Paging without links: scrolling and clicking until no new records come."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import Frame
from scrapy.http import HtmlResponse

from model_scraper.crawl.render.addresses import links_onward
from model_scraper.crawl.render.contract import RenderPlan, Stop
from model_scraper.crawl.render.script import Navigated, run
from model_scraper.crawl.render.waiting import Reader, View
from model_scraper.pagination.labels import read_label, role_of

_STRIDE = 0.9  # of a screen
_SHORTEST_STRIDE = 0.2
_UNSEEN_WORK_SECONDS = 1  # a worker may stand between a click and its records
# Limits on scrolling that brings no records, for feeds of something else.
_MAX_IDLE_MOVES = 60
_MAX_IDLE_GROWTHS = 5


class Pager:
    def __init__(self, reader: Reader, plan: RenderPlan, cap: int, interrupted: Callable[[], bool]) -> None:
        self.view = reader.view
        self.earlier: list[HtmlResponse] = []
        self.steps = 0
        self._reader = reader
        self._plan = plan
        self._cap = cap
        self._interrupted = interrupted
        self._seen = set(self.view.keys)
        self._stride = _STRIDE
        self._turns = 0  # clicks that replaced the list
        self._scrolling_pays = False

    async def run(self) -> Stop:
        if not self.view.keys and self._reader.activity.status < 400:
            await self._scroll()  # a list may wait until it comes into sight
        while self.view.keys:
            if self._plan.steps is not None and self.steps >= self._plan.steps:
                return "max_pages" if self.steps else ""
            if self.steps >= self._cap:
                return "max_steps" if self.steps else ""
            if self._interrupted():
                return "interrupted"
            if stop := await self._step():
                return stop if self.steps or stop != "end" else ""
            self.steps += 1
        return ""

    async def _step(self) -> Stop:
        """Bring new records, or say why there are none."""
        failures, self._reader.gave_up = self._reader.activity.failures, False
        if await self._scroll() or await self._scroll_again():
            self._scrolling_pays = True
            return ""
        role = await self._click()
        if role and await self._click_paid():
            if role == "next":
                self._turns += 1
                await self._move("top")
            return ""
        unanswered = self._reader.activity.failures > failures or self._reader.gave_up
        if unanswered and (role or self._scrolling_pays):
            return "failed"
        return "no_new_records" if role else "end"

    async def _click_paid(self) -> bool:
        if self._absorb(await self._reader.read_again(), clicked=True):
            return True
        await asyncio.sleep(_UNSEEN_WORK_SECONDS)
        return self._absorb(await self._reader.read_again(), clicked=True)

    async def _scroll(self) -> bool:
        growths = 0
        for _ in range(_MAX_IDLE_MOVES):
            moved = await self._move("down")
            if not moved:
                return False
            after = await self._reader.read_again()
            if self._skipped_rows(after):
                self._stride /= 2
                await self._move("undo")
                await self._reader.read_again()
            elif self._absorb(after):
                return True
            growths += moved["grown"]
            if growths > _MAX_IDLE_GROWTHS:
                break
        return False

    async def _scroll_again(self) -> bool:
        """A feed whose trigger never left the screen fires only when it comes into sight anew."""
        if not self._scrolling_pays:
            return False
        await self._move("back")
        return self._absorb(await self._reader.read_again()) or await self._scroll()

    async def _move(self, how: str) -> Any:
        """Going down, the answer of the first frame that stirred; None when all are at their end."""
        for frame in reversed(self._reader.view.frames):
            if answer := await self._run(frame, "scroll", {"how": how, "stride": self._stride}):
                return answer
        return None

    def _skipped_rows(self, after: View) -> bool:
        """A virtual list that keeps less than a screen of rows can be scrolled past some."""
        apart = bool(after.keys) and self._seen.isdisjoint(after.keys) and not self._reader.restless
        return apart and self._stride > _SHORTEST_STRIDE and self._has_dropped(after)

    def _has_dropped(self, after: View) -> bool:
        """Whether records have left the page. One whose picture has loaded only looks new: its text stays."""
        gone = len(set(self.view.keys) - set(after.keys))
        if not gone:
            return False
        grown = len(after.keys) > len(self.view.keys)  # then a counter's text changes as well
        return len(self.view.texts - after.texts) >= max(gone, 1 + grown)

    def _absorb(self, after: View, clicked: bool = False) -> bool:
        """Go on to a later view, keeping every record. True if it has brought new ones."""
        fresh = not self._seen.issuperset(after.keys)
        dropped = self._has_dropped(after) and (clicked or not self._reader.restless)
        brought = fresh and (dropped or len(after.keys) > len(self.view.keys))
        if dropped and brought:
            self.earlier.append(self.view.response)
        if brought or (not dropped and len(after.keys) >= len(self.view.keys)):
            self.view = after
            self._seen.update(after.keys)
        return brought

    async def _click(self) -> str:
        """Click the list's pager, if it has one, and give its role: "more" or "next"."""
        question = {
            "records": len(self._reader.view.keys),
            "page": self._turns + 1,
            "pinned": self._plan.pager,
        }
        answers = [(await self._run(frame, "pagers", question), frame) for frame in self._reader.view.frames]
        found = [(answer, frame) for answer, frame in answers if answer]
        if not found:
            return ""
        answer, frame = max(found, key=lambda pair: pair[0]["likeness"])
        roles = [control_role(control) for control in answer["controls"]]
        for role in ("more", "next", "number"):
            if role in roles and (role == "more" or not links_onward(self.view.response, self._plan)):
                await self._run(frame, "click", roles.index(role))
                return "more" if role == "more" else "next"
        return ""

    async def _run(self, frame: Frame, name: str, argument: object) -> Any:
        with suppress(Navigated):
            return await run(frame, name, argument, self._reader.activity.timeout)
        return None


def control_role(control: dict[str, Any]) -> str:
    """What a control beside the list does: "more", "next", "number" (the next page's), or nothing."""
    if control["known"]:
        return str(control["known"])
    labels = [" ".join(label.split()) for label in control["labels"]]
    # Words overrule an arrow: "›" may be titled "Next slide".
    worded = [label for label in labels if any(map(str.isalpha, label))]
    if any(read_label(label).other_thing for label in worded):
        return ""
    roles = {role_of(label) for label in worded or labels}
    if roles & {"previous", "newer", "end"}:
        return ""
    if "more" in roles and control["below"]:
        return "more"
    # "Next" also leads through checkouts and questionnaires, and those submit a form.
    placed = control["inPager"] or (control["below"] and not control["submits"])
    return "next" if roles & {"next", "older"} and placed else ""
