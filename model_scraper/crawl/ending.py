"""The end of a crawl: writing what lasts, and the summary."""

from __future__ import annotations

import logging
import sqlite3
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scrapy import signals
from scrapy.extensions.feedexport import FeedExporter, FeedSlot

from model_scraper.crawl.errors import SetupError, StoreLost
from model_scraper.crawl.outcomes import Outcome, ended_as_asked
from model_scraper.crawl.summary import summary, written_feed

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

logger = logging.getLogger(__name__)


class Ending:
    def __init__(self, run: Run) -> None:
        self._run, self._crawler = run, run.crawler
        self._reason = ""
        self._is_complete = False
        self._feeds: list[FeedSlot] = []
        self.outcomes: list[Outcome] | None = None
        connect = run.crawler.signals.connect
        connect(self._closed, signals.spider_closed)
        connect(self._feed_closed, signals.feed_slot_closed)
        connect(self._finish, signals.feed_exporter_closed)

    def _closed(self, reason: str) -> None:
        try:
            self._conclude(reason)
        except StoreLost:
            self._reason, self._is_complete, self.outcomes = reason, False, []
            self._run.outputs.all_delivered = False
        if self._crawler.get_extension(FeedExporter) is None:
            self._finish()

    def _conclude(self, reason: str) -> None:
        run = self._run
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
        is_over = self._is_complete if run.store.lasting else ended_as_asked(reason)
        run.outputs.write(self.outcomes, is_over, only_new=run.seen is not None)

    def _feed_closed(self, slot: FeedSlot) -> None:
        self._feeds.append(slot)

    def _finish(self) -> None:
        run = self._run
        for name, save in (("signatures", run.signatures.save), ("seen", self._save_seen)):
            try:
                save()
            except (OSError, SetupError, sqlite3.Error) as error:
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
