"""The base of the Scrapy components that serve the mixin."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

Self = TypeVar("Self", bound="Component")


def run_of(crawler: Crawler) -> Run | None:
    """None if the spider does not use the mixin."""
    return getattr(crawler.spider, "_model_run", None)


class Component:
    def __init__(self, crawler: Crawler, run: Run) -> None:
        self.crawler, self.run = crawler, run

    @classmethod
    def from_crawler(cls: type[Self], crawler: Crawler) -> Self:
        run = run_of(crawler)
        if run is None:
            raise NotConfigured
        return cls(crawler, run)
