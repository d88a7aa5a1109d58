"""What the middlewares and a callback ask about a page, whether it holds a list or one record."""

from __future__ import annotations

from weakref import WeakSet

from scrapy import Request
from scrapy.http import HtmlResponse, Response

from model_scraper.crawl.asking.lists import ListAsking
from model_scraper.crawl.detail_reading import DetailReading
from model_scraper.crawl.details import Details
from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.list_state import STATE_KEY, Kind, ListState
from model_scraper.crawl.lists import Lists
from model_scraper.crawl.reading import Readings, request_of, state_of
from model_scraper.crawl.render.contract import MODE_KEY, Mode, RecordKeys, RenderPlan, rendering_of
from model_scraper.crawl.render.reasons import PlainPage
from model_scraper.crawl.tracker import RequestTracker
from model_scraper.spec import Spec


class Pages:
    def __init__(
        self,
        spec: Spec,
        mode: Mode,
        tracker: RequestTracker,
        lists: Lists,
        details: Details,
        asking: ListAsking | None,
    ) -> None:
        self._spec, self._mode, self._tracker = spec, mode, tracker
        self._lists, self._details = lists, details
        self._asking = asking
        self._not_taken: WeakSet[Response] = WeakSet()
        self._coming_again: WeakSet[Response] = WeakSet()

    def take(self, response: Response, kind: Kind) -> bool:
        """Return whether a callback may extract from this page now.

        One that was not declared may not where the page needs a browser or a language model's answer, or
        another process has had it.
        """
        request = request_of(response)
        if STATE_KEY not in request.meta:
            was_fetched = self._tracker.is_unjudged(request)
            state = self._tracker.begin_late(request, kind)
            if was_fetched and (self._may_need_browser(request, response) or self._may_ask(response, kind)):
                self._tracker.fetch_again(request)
                self._coming_again.add(response)
                self._not_taken.add(response)
            elif was_fetched and not self._tracker.take_late(request, state):
                self._not_taken.add(response)
        return response not in self._not_taken

    def will_come_again(self, response: Response) -> bool:
        return response in self._coming_again

    def render_plan(self, request: Request) -> RenderPlan | None:
        state = ListState.of(request)
        if state is None or not state.holds_records:
            return None
        spec = self._spec.for_url(request.url)
        mode = spec.render or self._mode
        if state.kind != "list":
            is_article = state.kind == "detail" and spec.detail and spec.detail.article
            return RenderPlan(mode, "article" if is_article else "detail")
        most = self._lists.max_pages_of(state)
        steps = most and max(most - state.page, 0)
        return RenderPlan(mode, "list", steps, spec.next.xpath if spec.next else "")

    async def read(self, response: Response) -> ListReading | DetailReading:
        return await self._readings(response).get_async(response)

    async def settle(self, response: Response) -> None:
        """Let the language model, if there is one, choose for a list that is not sure."""
        if self._asking and state_of(response).kind == "list":
            await self._asking.settle(response)

    async def record_keys(self, response: Response) -> RecordKeys:
        found, state = _keys(await self.read(response)), state_of(response)
        # Most pages of a site have no list. That a browser shows more of their menus is no reason for one.
        is_look = state.is_first and (state.parent or self._lists.is_way_in(state))
        return RecordKeys(refused=found.refused) if is_look and found.doubtful else found

    def _may_ask(self, response: Response, kind: Kind) -> bool:
        return bool(
            self._asking and kind == "list" and self._asking.is_open(self._lists.readings.get(response))
        )

    def _may_need_browser(self, request: Request, response: Response) -> bool:
        plan = self.render_plan(request)
        if plan is None or rendering_of(response).rendered or not isinstance(response, HtmlResponse):
            return False
        mode = request.meta.get(MODE_KEY) or plan.mode
        if mode != "auto":
            return bool(mode == "always")
        found = _keys(self._readings(response).get(response))
        return not found.refused and PlainPage(response, plan, found).may_have_reason()

    def _readings(self, response: Response) -> Readings[ListReading] | Readings[DetailReading]:
        state = state_of(response)
        return self._lists.readings if state.kind == "list" else self._details.readings(state)


def _keys(reading: ListReading | DetailReading) -> RecordKeys:
    refused = reading.problem is not None and reading.problem.cause == "limit"
    if isinstance(reading, DetailReading):
        return RecordKeys(
            () if reading.problem or reading.doubtful else (digest(reading.values),), refused=refused
        )
    keys = tuple(found.digest for found in reading.found)
    return RecordKeys(
        keys,
        reading.confidence == "doubtful",
        bool(keys and reading.next),
        refused,
        reading.places,
        reading.has_gaps,
    )
