"""Wires our components into a crawler. Whatever the user has set or placed stays as it is."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Any

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from model_scraper.crawl import render
from model_scraper.crawl.component import run_of
from model_scraper.crawl.middleware import PageMiddleware
from model_scraper.crawl.output.exporters import EXPORTERS
from model_scraper.crawl.output.pipelines import OutputPipeline, RepeatsPipeline, SeenPipeline

PIPELINES = {RepeatsPipeline: 10, SeenPipeline: 20, OutputPipeline: 1000}
DOCUMENT_PIPELINE = "model_scraper.crawl.clipping.DocumentPipeline"


class Addon:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Addon:
        return cls(crawler)

    @classmethod
    def enable(cls, settings: BaseSettings) -> None:
        """Last among the add-ons, so that it sees what the others have set."""
        settings.setdefault_in_component_priority_dict("ADDONS", cls, 1000)

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        """As a line in ADDONS, it brings our spiders to the project."""
        modules = settings.getlist("SPIDER_MODULES")
        if "model_scraper.spiders" not in modules and find_spec("model_scraper.spiders"):
            priority = settings.getpriority("SPIDER_MODULES") or 0
            settings.set("SPIDER_MODULES", ["model_scraper.spiders", *modules], priority)

    def update_settings(self, settings: BaseSettings) -> None:
        render.install(settings)
        if settings.get("MODEL_SCRAPER_CLIP_STORE"):
            settings.setdefault_in_component_priority_dict(
                "ITEM_PIPELINES", load_object(DOCUMENT_PIPELINE), 900
            )
        if run_of(self._crawler) is None:
            return
        settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", PageMiddleware, 10)
        for pipeline, order in PIPELINES.items():
            settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", pipeline, order)
        add_defaults(settings, "FEED_EXPORTERS", EXPORTERS)


def add_defaults(settings: BaseSettings, name: str, entries: dict[Any, Any]) -> None:
    """Add entries to a dict setting, but for the keys that it has."""
    settings.set(name, entries | settings.getdict(name), settings.getpriority(name) or 0)
