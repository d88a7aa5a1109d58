"""The extension that ends a crawl: it judges it for the feeds, saves what lasts, and gives the summary."""

from __future__ import annotations

import logging
import sqlite3
from collections.abc import Sequence

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.errors import SetupError, StoreLost
from model_scraper.crawl.outcomes import Outcome, Outcomes
from model_scraper.crawl.output.delivery import AS_ASKED, LIMITS, Delivery
from model_scraper.crawl.run import Run
from model_scraper.crawl.state.pending import PendingRequests
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.signatures import Signatures
from model_scraper.crawl.state.store import SharedStore, Store
from model_scraper.crawl.summary import summary
from model_scraper.wording import amount

logger = logging.getLogger(__name__)

_NO_FAULT = (*AS_ASKED, "shutdown", "output_closed")


class EndingExtension:
    def __init__(
        self,
        crawler: Crawler,
        store: Store,
        pending: PendingRequests,
        outcomes: Outcomes,
        delivery: Delivery,
        signatures: Signatures,
        seen: Seen | None,
        fields: Sequence[str],
    ) -> None:
        self._crawler, self._store, self._pending, self._outcomes = crawler, store, pending, outcomes
        self._delivery, self._signatures, self._seen, self._fields = delivery, signatures, seen, fields
        self._reason = ""
        self._is_complete = False
        crawler.signals.connect(self._closed, signals.spider_closed)
        crawler.signals.connect(self._finish, signals.feed_exporter_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> EndingExtension:
        run = Run.of(crawler)
        ending = cls(
            crawler, run.store, run.pending, run.outcomes, run.delivery, run.signatures, run.seen, run.fields
        )
        if not run.is_guest:
            crawler.signals.connect(ending._set_status, signals.engine_stopped)
        return ending

    def _closed(self, reason: str) -> None:
        """This runs before the feeds are stored."""
        self._reason = reason
        try:
            self._pending.close()
            unfinished = self._pending.unfinished()
            self._is_complete = reason in AS_ASKED and reason not in LIMITS and not unfinished
            outcomes = self._outcomes.conclude(unfinished, self._is_complete)
        except StoreLost:
            self._is_complete, self._delivery.has_failed = False, True
            outcomes = self._outcomes.final = []
        # A run that can be resumed is not over at a limit such as CLOSESPIDER_TIMEOUT.
        is_over = self._is_complete if self._store.lasting else reason in AS_ASKED
        self._delivery.conclude(outcomes, is_over)
        if reason in LIMITS and (left := sum(outcome.stop == "unfinished" for outcome in outcomes)):
            lists = amount(left, "list")
            self._outcomes.log(
                logging.WARNING, "%s stopped the crawl, with %s unfinished", reason.upper(), lists
            )
        if self._crawler.get_extension(FeedExporter) is None:
            self._finish()

    def _finish(self) -> None:
        for name, save in (("signatures", self._signatures.save), ("seen", self._save_seen)):
            try:
                save()
            except (OSError, SetupError, sqlite3.Error) as error:
                self._delivery.has_failed = True
                logger.error("The %s file could not be saved: %s", name, error)
        stats, outcomes = self._crawler.stats.get_stats(), self._outcomes.final or []
        written, changes = self._delivery.written(), self._seen.first_changes() if self._seen else []
        text = summary(stats, self._fields, self._reason, outcomes, written, changes, self._store)
        logger.info("%s", text, extra={"spider": self._crawler.spider})
        if isinstance(self._store, SharedStore) and self._is_complete:
            self._store.expire()
        self._store.remove("run", "open")
        self._store.close()

    def _save_seen(self) -> None:
        if self._seen is None:
            return
        delivery = self._delivery
        if not delivery.is_intact() or delivery.has_held_back_all or self._reason == "output_closed":
            logger.warning("The seen file was not updated, because the records did not reach their output")
        elif self._is_complete or not self._store.lasting:
            states = (state for state, _ in self._outcomes.with_states() if state.start in delivery.held_back)
            self._seen.save(but_for=states)
        self._seen.close()

    def _set_status(self) -> None:
        has_failed = (
            self._reason not in _NO_FAULT
            or not self._delivery.is_intact()
            or any(map(_has_failed, self._outcomes.final or ()))
            or self._crawler.stats.get_value("model_scraper/bad_start_pages")
        )
        scrapy_adapter.set_failed(self._crawler, bool(has_failed))


def _has_failed(outcome: Outcome) -> bool:
    return outcome.broke_off or (not outcome.records and outcome.stop != "unfinished")
