"""The item pipelines that the add-on installs."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import Response
from twisted.python.failure import Failure

from model_scraper.crawl.component import Component
from model_scraper.crawl.trail import Trail

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run


class RepeatsPipeline(Component):
    """Drops a record that its start page has given before."""

    def process_item(self, item: Any) -> Any:
        origin = self.run.items.origin_of(item)
        if origin and origin.found.repeated:
            raise DropItem("its start page has given this record before", log_level="DEBUG")
        return item


class SeenPipeline(Component):
    """Drops a record that an earlier run delivered unchanged, and notes the others for the next run."""

    def __init__(self, crawler: Crawler, run: Run) -> None:
        super().__init__(crawler, run)
        crawler.signals.connect(self._not_delivered, signals.item_dropped)
        crawler.signals.connect(self._not_delivered, signals.item_error)

    def process_item(self, item: Any) -> Any:
        origin = self.run.seen and self.run.items.origin_of(item)
        if self.run.seen and origin and origin.change:
            if origin.change.status == "unchanged":
                raise DropItem("unchanged since the last run", log_level="DEBUG")
            self.run.seen.deliver(origin.change)
        return item

    def _not_delivered(self, item: Any) -> None:
        origin = self.run.seen and self.run.items.origin_of(item)
        if self.run.seen and origin and origin.change:
            self.run.seen.take_back(origin.change)


class OutputPipeline(Component):
    """Keeps records for their `webpages[].output`. Like a feed, it takes what has passed all pipelines."""

    def __init__(self, crawler: Crawler, run: Run) -> None:
        super().__init__(crawler, run)
        self._arrivals = count()
        if run.outputs.wanted:
            crawler.signals.connect(self._keep, signals.item_scraped)

    def _keep(self, item: Any, response: Response | Failure | None) -> None:
        request = getattr(response, "request", None)
        trail = Trail.of(request) if request else None
        origin = self.run.items.origin_of(item)
        if origin and (trail is None or origin.trail.list_id == trail.list_id):
            self.run.outputs.keep(origin.trail, f"{origin.found.position:06}", item)
        elif trail:  # the spider or a pipeline has made another item of the record
            self.run.outputs.keep(trail, f"{self.run.worker}:{next(self._arrivals):09}", item)
