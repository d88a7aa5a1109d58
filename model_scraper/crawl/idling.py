"""What is left to do when the queue is empty: other workers' pages, lost requests, and gone records."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from scrapy import Request, signals
from scrapy.exceptions import DontCloseSpider
from scrapy.utils.asyncio import AsyncioLoopingCall, create_looping_call
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.task import LoopingCall

from model_scraper.crawl.state.ledger import PENDING, Entry
from model_scraper.crawl.trail import Trail

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

logger = logging.getLogger(__name__)

POLL_INTERVAL = 0.2  # seconds; also the most that a delivered page waits to be struck from the ledger
LAST_PAGE = 999_999_999  # gone records are written after all others


class Idling:
    def __init__(self, run: Run) -> None:
        self._run, self._crawler = run, run.crawler
        self._poll: AsyncioLoopingCall[[], None] | LoopingCall | None = None
        self._has_asked_for_gone = False
        run.crawler.signals.connect(self._opened, signals.spider_opened)
        run.crawler.signals.connect(self._idle, signals.spider_idle)
        run.crawler.signals.connect(self._closed, signals.spider_closed)

    def _opened(self) -> None:
        if self._run.store.lasting:
            self._run.store.put("run", "open", True)
            self._poll = create_looping_call(self._tick)
            self._poll.start(POLL_INTERVAL, now=False)

    def _closed(self) -> None:
        if self._poll and self._poll.running:
            self._poll.stop()

    def _tick(self) -> None:
        self._run.ledger.settle()
        if (shared := self._run.shared) and (slot := self._crawler.engine._slot):
            shared.keep_alive()
            if shared.lost and not slot.closing:
                deferred_from_coro(self._crawler.engine.close_spider_async(reason="redis_failed"))
            slot.nextcall.schedule()  # by itself the engine looks for other workers' requests every 5 seconds

    def _idle(self) -> None:
        run = self._run
        run.ledger.settle()
        if run.shared:
            run.shared.rest()
        lost = run.shared.at_rest(PENDING) if run.shared else dict(run.store.items(PENDING))
        if lost is None:
            raise DontCloseSpider
        if run.shared and (lost or run.options.mark_changes):
            run.shared.work()
        if self._take_up(lost) if lost else self._ask_for_gone():
            raise DontCloseSpider
        if run.shared:
            run.shared.rest()

    def _take_up(self, lost: Mapping[str, Entry]) -> bool:
        any_new, requests = self._run.ledger.take_up(lost)
        for start in dict.fromkeys(trail.start for trail in map(Trail.of, requests) if trail):
            logger.warning("%s was left unfinished by a process that is gone; taking it up", start)
        self._run.outcomes.count("taken_up", len(requests))
        for request in requests:
            self._run.traffic.queue_again(request)
        return any_new

    def _ask_for_gone(self) -> bool:
        """Items come only from callbacks, so each list's gone records come from that of an empty request."""
        run = self._run
        if self._has_asked_for_gone or not run.options.mark_changes:
            return False
        self._has_asked_for_gone = True
        ends = {"last_page", "no_new_records"} | ({"max_pages"} if run.spec.max_pages == 1 else set())
        whole = [trail for trail, o in run.outcomes.with_trails() if o.whole and o.stop in ends]
        for trail in whole:
            meta = replace(trail, kind="gone", page=LAST_PAGE).as_meta() | {"dont_cache": True}
            self._crawler.engine.crawl(Request("data:,", run.spider._parse_gone, meta=meta, dont_filter=True))
        return bool(whole)
