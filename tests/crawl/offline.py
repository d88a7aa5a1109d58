"""The mixin on pages handed to it, for tests of its bookkeeping that need no download."""

import scrapy
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import HtmlResponse
from scrapy.statscollectors import MemoryStatsCollector

from model_scraper.crawl.lifecycle import LifecycleExtension
from model_scraper.crawl.mixin import ModelSpiderMixin
from model_scraper.crawl.output.pipelines import RepeatsPipeline, SeenPipeline


class Shop(ModelSpiderMixin, scrapy.Spider):
    name = "shop"


class Offline:
    """Keywords are our settings without their prefix. Files are saved when the ``with`` ends."""

    def __init__(self, spec, **settings):
        self.crawler = Crawler(Shop, {f"MODEL_SCRAPER_{name}": value for name, value in settings.items()})
        self.crawler.stats = MemoryStatsCollector(self.crawler)
        self.spider = self.crawler.spider = Shop.from_crawler(self.crawler, spec=spec)
        self._lifecycle = LifecycleExtension.from_crawler(self.crawler)
        kinds = (RepeatsPipeline, SeenPipeline) if "SEEN" in settings else (RepeatsPipeline,)
        self._pipelines = [kind.from_crawler(self.crawler) for kind in kinds]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        run = self.spider._model_run
        run.signatures.save()
        if run.seen:
            run.seen.save()
            run.seen.close()
        run.store.close()

    def records(self, url, html):
        """What passes our pipelines of a start page's records."""
        request = scrapy.Request(url, meta={"is_start_request": True}, dont_filter=True)
        self.crawler.signals.send_catch_log(signals.request_scheduled, request=request)
        response = HtmlResponse(url, body=html, encoding="utf-8", request=request)
        return [item for item in self.spider.extract_records(response) if self._passes(item)]

    def counts(self, prefix):
        prefix, stats = "model_scraper/" + prefix, self.crawler.stats.get_stats()
        return {name.removeprefix(prefix): count for name, count in stats.items() if name.startswith(prefix)}

    def _passes(self, item):
        try:
            return all(pipeline.process_item(item) is item for pipeline in self._pipelines)
        except DropItem:
            return False
