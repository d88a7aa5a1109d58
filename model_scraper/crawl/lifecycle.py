"""The extension that follows requests through the engine, and finds what is left to do when it is idle."""

from __future__ import annotations

import gc
import logging
from collections.abc import Mapping
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from scrapy.utils.asyncio import create_looping_call
from scrapy.utils.defer import deferred_from_coro
from twisted.python.failure import Failure

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.items import Items
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.run import Run
from model_scraper.crawl.sites.exploring import Explorer
from model_scraper.crawl.state.pending import PENDING, Entry, PendingRequests
from model_scraper.crawl.state.store import SharedStore, Store
from model_scraper.crawl.tracker import RequestTracker
from model_scraper.process import YOUNG_OBJECTS

HEARTBEAT = 0.2  # seconds. Redis tells nobody that a worker has died, so a shared run has to ask


class LifecycleExtension:
    def __init__(
        self,
        crawler: Crawler,
        store: Store,
        tracker: RequestTracker,
        pending: PendingRequests,
        outcomes: Outcomes,
        gone: GoneRecords | None,
        explorer: Explorer | None,
    ) -> None:
        self._crawler, self._store, self._tracker, self._pending = crawler, store, tracker, pending
        self._outcomes, self._gone, self._explorer = outcomes, gone, explorer
        self._shared = store if isinstance(store, SharedStore) else None
        self._heartbeat: Any = None
        connect = crawler.signals.connect
        connect(tracker.scheduled, signals.request_scheduled)
        connect(tracker.dropped, signals.request_dropped)
        connect(self._callback_failed, signals.spider_error)
        connect(self._opened, signals.spider_opened)
        connect(self._idle, signals.spider_idle)
        connect(self._closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> LifecycleExtension:
        run = Run.of(crawler)
        gone = GoneRecords(crawler, run.store, run.outcomes, run.items, run.worker, run.spec.max_pages != 1)
        return cls(
            crawler,
            run.store,
            run.tracker,
            run.pending,
            run.outcomes,
            gone if run.options.mark_changes else None,
            run.guide.explorer if run.guide.is_exploring else None,
        )

    def _opened(self) -> None:
        _collect_garbage_less_often(self._crawler)
        if self._store.lasting:
            self._store.put("run", "open", True)
        if self._shared:
            self._heartbeat = create_looping_call(self._beat, self._shared)
            self._heartbeat.start(HEARTBEAT, now=False)

    def _closed(self) -> None:
        if self._heartbeat and self._heartbeat.running:
            self._heartbeat.stop()

    def _beat(self, shared: SharedStore) -> None:
        shared.keep_alive()
        if shared.lost:
            scrapy_adapter.close_spider(self._crawler, "redis_failed")
        scrapy_adapter.wake_engine(self._crawler)  # by itself it looks for requests every 5 seconds

    def _callback_failed(self, failure: Failure, response: Response | Failure | None) -> None:
        request = getattr(response, "request", None)
        if request and (state := ListState.of(request)):
            self._outcomes.callback_failed(state, request.url, failure.value)

    def _idle(self) -> None:
        shared = self._shared
        if self._gone and self._gone.is_giving:
            raise DontCloseSpider
        self._tracker.report_the_lost()
        self._pending.settle()
        if shared:
            shared.rest()
        lost = shared.at_rest(PENDING) if shared else dict(self._store.items(PENDING))
        if lost is None:
            raise DontCloseSpider
        if shared and (lost or self._gone or self._explorer):
            shared.work()
        if self._take_up(lost) if lost else self._find_more():
            raise DontCloseSpider
        if shared:
            shared.rest()

    def _find_more(self) -> bool:
        return bool((self._explorer and self._explorer.go_on()) or (self._gone and self._gone.begin()))

    def _take_up(self, lost: Mapping[str, Entry]) -> bool:
        any_new, requests = self._pending.take_up(lost)
        for start in dict.fromkeys(state.start for state in map(ListState.of, requests) if state):
            message = "%s was left unfinished by a process that has stopped; resuming it"
            self._outcomes.log(logging.WARNING, message, start)
        self._outcomes.count("taken_up", len(requests))
        for request in requests:
            self._tracker.take_up(request)
        return any_new


class GoneRecords:
    """Gives the pipelines the records that have left each whole list."""

    def __init__(
        self, crawler: Crawler, store: Store, outcomes: Outcomes, items: Items, worker: str, is_paging: bool
    ) -> None:
        self._crawler, self._store, self._outcomes, self._items = crawler, store, outcomes, items
        self._worker = worker
        self._ends = {"last_page", "no_new_records"} | (set() if is_paging else {"max_pages"})
        self._has_begun = self.is_giving = False

    def begin(self) -> bool:
        """Return whether there is work to wait for."""
        if self._has_begun:
            return False
        self._has_begun = self.is_giving = True
        whole: list[ListState] = []
        unread: list[ListState] = []
        for state, outcome in self._outcomes.with_states():
            (whole if outcome.whole and outcome.stop in self._ends else unread).append(state)
        deferred_from_coro(self._give([state for state in whole if not state.is_numbered_page], unread))
        return True

    async def _give(self, lists: list[ListState], unread: list[ListState]) -> None:
        try:
            for state in map(ListState.of_gone_records, lists):
                if (
                    self._crawler.engine.running
                    and self._store.claim("entered", [state.task], self._worker)[0]
                ):
                    for item in self._items.make_gone(self, state, unread):
                        await scrapy_adapter.process_item(self._crawler, item)
        finally:
            self.is_giving = False
            scrapy_adapter.wake_engine(self._crawler)


def _collect_garbage_less_often(crawler: Crawler) -> None:
    """For as long as the crawl lasts. By default, Python looks for garbage many times in each page."""
    young, *older = gc.get_threshold()
    if 0 < young < YOUNG_OBJECTS:
        gc.set_threshold(YOUNG_OBJECTS, *older)
        crawler.signals.connect(lambda: gc.set_threshold(young, *older), signals.engine_stopped, weak=False)
