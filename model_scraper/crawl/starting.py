"""Start requests whose URL has a range become one for each page, as fast as the crawl goes."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from typing import Any

from scrapy import Request, signals
from scrapy.crawler import Crawler

from model_scraper.crawl.list_state import RANGE_KEY
from model_scraper.crawl.ranges import expanded, first_of


class RangeMiddleware:
    """For the start requests of a spider with the mixin."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RangeMiddleware:
        return cls(crawler)

    async def process_start(self, start: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for given in start:
            for one in each_of_range(given) if isinstance(given, Request) else [given]:
                if one is not given:
                    await room_for_more(self._crawler)
                yield one


def each_of_range(request: Request) -> Iterator[Request]:
    if first_of(request.url) == request.url:
        yield request
        return
    for url in expanded(request.url):
        yield request.replace(url=url, meta=request.meta | {RANGE_KEY: request.url})


async def room_for_more(crawler: Crawler) -> None:
    """Wait while the crawl is busy: Scrapy would queue all start requests at once."""
    if crawler.engine.needs_backout():
        await crawler.signals.wait_for(signals.scheduler_empty)
