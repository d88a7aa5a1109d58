"""The item pipelines that the add-on installs."""

from __future__ import annotations

from itertools import count
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from scrapy.http import Response
from twisted.python.failure import Failure

from model_scraper.crawl.details import WAITING_KEY
from model_scraper.crawl.items import Items, Origin
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.output.outputs import Outputs
from model_scraper.crawl.run import Run
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.store import Store


class _Duplicate(DropItem):
    def __init__(self) -> None:
        super().__init__("a duplicate of an item from another start URL", log_level="DEBUG")


class RepeatsPipeline:
    """Drops an item that another list has given to the same outputs."""

    def __init__(self, items: Items, outputs: Outputs, store: Store) -> None:
        self._items, self._outputs, self._store = items, outputs, store

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RepeatsPipeline:
        run = Run.of(crawler)
        return cls(run.items, run.outputs, run.store)

    def process_item(self, item: Any) -> Any:
        origin = self._items.origin_of(item)
        if origin and not (origin.change and origin.change.status == "unchanged"):
            key = self._items.key_of(origin)
            own = self._outputs.own_tables(origin.state.given) if self._outputs.has_own_files else []
            if not self._is_first(origin, " ".join([key, *own])):
                self._items.discount(origin)
                raise _Duplicate
            if self._outputs.has_own_files:
                origin.is_for_feeds = self._is_first(origin, f"{key} feeds")
        return item

    def _is_first(self, origin: Origin, key: str) -> bool:
        return self._store.claim("items", [key], origin.state.list_id)[0]


class SeenPipeline:
    """Drops a record that an earlier run delivered unchanged, and notes the others for the next run."""

    def __init__(self, items: Items, seen: Seen) -> None:
        self._items, self._seen = items, seen

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> SeenPipeline:
        run = Run.of(crawler)
        if run.seen is None:
            raise NotConfigured
        pipeline = cls(run.items, run.seen)
        crawler.signals.connect(pipeline._dropped, signals.item_dropped)
        crawler.signals.connect(pipeline._not_delivered, signals.item_error)
        return pipeline

    def process_item(self, item: Any) -> Any:
        origin = self._items.origin_of(item)
        if origin and origin.change:
            if origin.change.status == "unchanged":
                raise DropItem("unchanged since the last run", log_level="DEBUG")
            self._seen.deliver(origin.change)
        return item

    def _dropped(self, item: Any, exception: BaseException) -> None:
        if not isinstance(exception, _Duplicate):
            self._not_delivered(item)
        elif (origin := self._items.origin_of(item)) and origin.change:
            self._seen.deliver(origin.change)  # by way of the other list

    def _not_delivered(self, item: Any) -> None:
        if (origin := self._items.origin_of(item)) and origin.change:
            self._seen.take_back(origin.change)


class OutputPipeline:
    """Keeps what has passed all pipelines, for the feeds that are written when the crawl ends."""

    def __init__(self, items: Items, outputs: Outputs, worker: str) -> None:
        self._items, self._outputs, self._worker = items, outputs, worker
        self._arrivals = count()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> OutputPipeline:
        run = Run.of(crawler)
        if not run.outputs.wanted:
            raise NotConfigured
        pipeline = cls(run.items, run.outputs, run.worker)
        crawler.signals.connect(pipeline._scraped, signals.item_scraped)
        return pipeline

    def process_item(self, item: Any) -> Any:
        """An item that the feeds have had from another list goes only to its start page's own file."""
        origin = self._items.origin_of(item)
        if origin and not origin.is_for_feeds:
            self._outputs.keep(origin.state, origin.position, item, for_feeds=False)
            raise _Duplicate
        return item

    def _scraped(self, item: Any, response: Response | Failure | None) -> None:
        request = getattr(response, "request", None)
        state = ListState.of(request) if request else None
        origin = self._items.origin_of(item)
        if origin and (state is None or origin.state.list_id == state.list_id):
            self._outputs.keep(origin.state, origin.position, item)
        elif state:  # a pipeline has made another item of the record
            self._outputs.keep(state, self._arrival(response), item)
        else:
            self._outputs.keep_last(self._arrival(response), item)

    def _arrival(self, response: Response | Failure | None) -> str:
        """Return a position after those so far. Behind a detail page, it begins as its record's does."""
        arrival = f"{self._worker}:{next(self._arrivals):09}"
        request = getattr(response, "request", None)
        waiting = request.meta.get(WAITING_KEY) if request else None
        return f"{waiting['records'][0]['position']:06}:{arrival}" if waiting else arrival
