"""Whether a crawl's records have reached their feeds, and what the feeds' storages know of the crawl."""

from __future__ import annotations

import logging
from collections import Counter
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedSlot

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.output.outputs import SCHEME

logger = logging.getLogger(__name__)

# Close reasons: a limit that the user has set on the crawl's size, and also its natural ends.
LIMITS = ("closespider_itemcount", "closespider_pagecount", "closespider_timeout")
AS_ASKED = ("finished", "robotstxt_denied", *LIMITS)
_TAKES_SOME = {"item_filter", "item_classes", "item_processor"}


class Delivery:
    def __init__(self, crawler: Crawler, only_new: bool = False) -> None:
        self._crawler = crawler
        self.only_new = only_new  # a `seen` file holds records back
        self.outcomes: list[Outcome] = []
        self.has_failed = False
        self.held_back: set[str] = set()  # start pages whose records did not take an earlier file's place
        self.has_held_back_all = False
        self._is_over: bool | None = None
        self._closed: list[FeedSlot] = []
        crawler.signals.connect(self._feed_closed, signals.feed_slot_closed)

    def conclude(self, outcomes: list[Outcome], is_over: bool) -> None:
        self.outcomes, self._is_over = outcomes, is_over

    @property
    def is_over(self) -> bool:
        """The crawl has gone as far as it was asked to. For a batch, that does not matter."""
        reason = self._crawler.stats.get_value("finish_reason", "finished")
        return not self.has_failed and (reason in AS_ASKED if self._is_over is None else self._is_over)

    def fail(self, place: object, error: Exception) -> None:
        if not self.has_failed:
            self.has_failed = True
            logger.error("%s could not be written: %s", place, error)
            scrapy_adapter.close_spider(self._crawler, "output_failed")

    def flush(self) -> bool:
        """Return whether all items so far have left our buffers."""
        for slot in scrapy_adapter.open_feeds(self._crawler):
            try:
                if slot.file and not slot.file.closed and not self.has_failed:
                    slot.file.flush()
            except OSError as error:
                self.fail(slot.uri, error)
        return not self.has_failed

    def slot_of(self, storage: object) -> FeedSlot | None:
        """Return None for a batch that is not the last."""
        slots = scrapy_adapter.open_feeds(self._crawler)
        return next((slot for slot in slots if slot.storage is storage), None)

    def has_lost_items(self, slot: FeedSlot) -> bool:
        """Scrapy only logs an item that it could not export."""
        takes_all = not (_TAKES_SOME & slot.feed_options.keys() or slot.feed_options["batch_item_count"])
        return takes_all and slot.itemcount < self._crawler.stats.get_value("item_scraped_count", 0)

    def is_intact(self) -> bool:
        """Whether every feed has had every item that it takes. Ask when the feeds are closed."""
        stats, feeds = self._crawler.stats.get_stats(), scrapy_adapter.feeds_of(self._crawler)
        if self.has_failed or any(
            name.startswith(("feedexport/failed", "feedexport/conflicts")) for name in stats
        ):
            return False
        if feeds is None:
            return not self._crawler.settings.getdict("FEEDS")
        exported: Counter[str] = Counter()
        for slot in self._closed:  # one that could not be opened is never closed
            exported[slot.uri_template] += slot.itemcount
        return all(
            uri in exported
            if feed["format"] == SCHEME
            else exported[uri] >= stats.get("item_scraped_count", 0)
            for uri, feed in feeds.items()
            if feed["format"] == SCHEME or not _TAKES_SOME & feed.keys()
        )

    def written(self) -> list[tuple[Path | str, int]]:
        """Return each feed's place and its number of items, but for those that left an earlier file."""
        places = ((getattr(slot.storage, "written_to", slot.uri), slot) for slot in self._closed)
        return [(place, count_of(slot)) for place, slot in places if place and not self.has_failed]

    def _feed_closed(self, slot: FeedSlot) -> None:
        self._closed.append(slot)


def count_of(slot: FeedSlot) -> int:
    return getattr(slot.exporter, "replayed", slot.itemcount)
