"""Clipping from a program that has no crawl of its own, such as the command line."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.clipping.options import DEFAULT_STORE, STORE
from model_scraper.crawl.clipping.pipeline import Clip, DocumentPipeline
from model_scraper.crawl.clipping.spider import BaseArticleSpider
from model_scraper.crawl.options import Options


class _ClipSpider(BaseArticleSpider):
    name = "article"


def clip(urls: Sequence[str], settings: Mapping[str, Any] | None = None) -> list[Clip]:
    """Save a document for each address or saved page. A setting given as None keeps its default.

    Raises SetupError before any request. It runs Scrapy's reactor, so a process can call it once.
    """
    given = {name: value for name, value in (settings or {}).items() if value is not None}
    given[STORE] = given.get(STORE) or os.environ.get(STORE) or DEFAULT_STORE
    starts = [start_url(url) for url in urls]
    process = AsyncCrawlerProcess(Settings({"LOG_LEVEL": "WARNING", **given}, priority="cmdline"))
    crawler = process.create_crawler(_ClipSpider)
    Options.read(crawler.settings)
    DocumentPipeline(crawler)
    clips: list[Clip] = []

    def collect(item: Clip) -> None:
        clips.append(item)

    crawler.signals.connect(collect, signals.item_scraped)
    crawling = process.crawl(crawler, url=starts)
    process.start()
    if crawling.done() and not crawling.cancelled():
        crawling.result()
    return clips
