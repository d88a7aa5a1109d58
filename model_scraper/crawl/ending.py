"""The end of a crawl: waiting for other workers, taking up lost requests, and saving what lasts."""

from __future__ import annotations

import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scrapy import Request, signals
from scrapy.exceptions import DontCloseSpider
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.utils.asyncio import AsyncioLoopingCall, create_looping_call
from twisted.internet.task import LoopingCall

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.outcomes import Outcome, ended_as_asked
from model_scraper.crawl.state.ledger import PENDING
from model_scraper.crawl.summary import summary, written_feed
from model_scraper.crawl.trail import Trail

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

logger = logging.getLogger(__name__)

POLL_INTERVAL = 0.2  # seconds; also the most that a delivered page waits to be struck from the ledger
LAST_PAGE = 999_999_999  # gone records are written after all others


class Ending:
    def __init__(self, run: Run) -> None:
        self._run, self._crawler = run, run.crawler
        self._poll: AsyncioLoopingCall | LoopingCall | None = None
        self._has_asked_for_gone = False
        self._reason = ""
        self._is_complete = False
        self._feeds: list[FeedSlot] = []
        self.outcomes: list[Outcome] | None = None
        connect = run.crawler.signals.connect
        connect(self._opened, signals.spider_opened)
        connect(self._idle, signals.spider_idle)
        connect(self._closed, signals.spider_closed)
        connect(self._feed_closed, signals.feed_slot_closed)
        connect(self._finish, signals.feed_exporter_closed)

    def _opened(self) -> None:
        if self._run.store.lasting:
            self._poll = create_looping_call(self._tick)
            self._poll.start(POLL_INTERVAL, now=False)

    def _tick(self) -> None:
        self._run.ledger.settle()
        if (shared := self._run.shared) and (slot := self._crawler.engine._slot):
            shared.keep_alive()
            slot.nextcall.schedule()  # by itself the engine looks for other workers' requests every 5 seconds

    def _idle(self) -> None:
        run = self._run
        run.ledger.settle()
        if run.shared:
            run.shared.rest()
        lost = run.shared.keys_at_rest(PENDING) if run.shared else run.store.keys(PENDING)
        if lost is None or (lost and self._take_up(lost)) or (not lost and self._ask_for_gone()):
            raise DontCloseSpider

    def _take_up(self, lost: list[str]) -> bool:
        if self._run.shared:
            self._run.shared.work()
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
        if run.shared:
            run.shared.work()
        ends = {"last_page", "no_new_records"} | ({"max_pages"} if run.spec.max_pages == 1 else set())
        for trail, outcome in run.outcomes.with_trails():
            if outcome.whole and outcome.stop in ends:
                meta = replace(trail, kind="gone", page=LAST_PAGE).as_meta() | {"dont_cache": True}
                self._crawler.engine.crawl(
                    Request("data:,", run.spider._parse_gone, meta=meta, dont_filter=True)
                )
        return True

    def _closed(self, reason: str) -> None:
        run = self._run
        if self._poll and self._poll.running:
            self._poll.stop()
        run.ledger.settle()
        unfinished = run.ledger.unfinished()
        self._reason, self._is_complete = reason, reason == "finished" and not unfinished
        if self._is_complete:
            run.outcomes.close_the_rest()
        self.outcomes = [
            replace(outcome, stop="unfinished") if outcome.url in unfinished else outcome
            for _, outcome in run.outcomes.with_trails()
        ]
        run.outcomes.count("unfinished", sum(outcome.stop == "unfinished" for outcome in self.outcomes))
        # A run that can be resumed is not over at a limit such as CLOSESPIDER_TIMEOUT.
        run.outputs.write(self.outcomes, self._is_complete if run.store.lasting else ended_as_asked(reason))
        if self._crawler.get_extension(FeedExporter) is None:
            self._finish()

    def _feed_closed(self, slot: FeedSlot) -> None:
        self._feeds.append(slot)

    def _finish(self) -> None:
        run = self._run
        for name, save in (("signatures", run.signatures.save), ("seen", self._save_seen)):
            try:
                save()
            except (OSError, SetupError) as error:
                logger.error("The %s file could not be saved: %s", name, error)
        written: list[tuple[Path | str, int]] = [
            *filter(None, map(written_feed, self._feeds)),
            *run.outputs.written,
        ]
        logger.info(
            "%s", summary(run, self._reason, self.outcomes or [], written), extra={"spider": run.spider}
        )
        if run.shared and self._is_complete:
            run.shared.expire()
        run.store.remove("run", "open")
        run.store.close()

    def _save_seen(self) -> None:
        run = self._run
        if run.seen is None:
            return
        if not self._was_delivered():
            logger.warning("The seen file is left as it was, since these records did not reach their output")
        elif self._is_complete or not run.store.lasting:
            run.seen.save()
        run.seen.close()

    def _was_delivered(self) -> bool:
        stats, exporter = self._crawler.stats.get_stats(), self._crawler.get_extension(FeedExporter)
        if exporter is None:
            return self._run.outputs.all_delivered and not self._crawler.settings.getdict("FEEDS")
        # A feed that could not be opened is never closed.
        closed = {slot.uri_template for slot in self._feeds}
        takes_all = [
            uri for uri, feed in exporter.feeds.items() if not {"item_filter", "item_classes"} & set(feed)
        ]
        return (
            self._run.outputs.all_delivered
            and (closed.issuperset(takes_all) or not stats.get("item_scraped_count"))
            and not any(name.startswith("feedexport/failed_count") for name in stats)
            and not any(getattr(slot.storage, "kept_earlier", False) for slot in self._feeds)
        )
