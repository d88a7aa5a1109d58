"""Wires our components into a crawler. Whatever the user has set or placed stays as it is."""

from __future__ import annotations

from importlib.util import find_spec

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from model_scraper.crawl import render
from model_scraper.crawl.ending import EndingExtension
from model_scraper.crawl.lifecycle import LifecycleExtension
from model_scraper.crawl.logs import LogExtension
from model_scraper.crawl.middleware import CallbackMiddleware, PageMiddleware, RefreshMiddleware
from model_scraper.crawl.misspelling import warn_of_unknown_settings
from model_scraper.crawl.output.exporters import EXPORTERS, ReplayExporter
from model_scraper.crawl.output.feeds import guard_feeds
from model_scraper.crawl.output.outputs import SCHEME
from model_scraper.crawl.output.pipelines import OutputPipeline, RepeatsPipeline, SeenPipeline
from model_scraper.crawl.output.storage import CarefulFileStorage, CarefulStorage
from model_scraper.crawl.run import Run
from model_scraper.crawl.scrapy_adapter import add_defaults
from model_scraper.crawl.sites.login import LOGIN_ORDER, LoginMiddleware
from model_scraper.crawl.starting import RangeMiddleware

LAST = 1000  # among the add-ons, so that ours sees and wraps what the others have set
COMPONENTS: dict[str, dict[type, int]] = {
    "DOWNLOADER_MIDDLEWARES": {PageMiddleware: 10, RefreshMiddleware: 585, LoginMiddleware: LOGIN_ORDER},
    "SPIDER_MIDDLEWARES": {CallbackMiddleware: 10, RangeMiddleware: 990},
    "ITEM_PIPELINES": {RepeatsPipeline: 10, SeenPipeline: 20, OutputPipeline: 1000},
    # Before Scrapy's, which have 0: the feeds are stored by what the ending has found.
    "EXTENSIONS": {LifecycleExtension: -3, EndingExtension: -2, LogExtension: -1},
}
DOCUMENT_PIPELINE = "model_scraper.crawl.clipping.DocumentPipeline"


class Addon:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Addon:
        return cls(crawler)

    @classmethod
    def enable(cls, settings: BaseSettings) -> None:
        """Turn it on, unless the project has turned it off. An earlier place than the last would not work."""
        orders = [order for path, order in settings.getdict("ADDONS").items() if load_object(path) is cls]
        if None not in orders:
            settings.set_in_component_priority_dict("ADDONS", cls, max([LAST, *orders]))

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        """As a line in ADDONS, it brings our spiders to the project."""
        modules = settings.getlist("SPIDER_MODULES")
        if "model_scraper.spiders" not in modules and find_spec("model_scraper.spiders"):
            priority = settings.getpriority("SPIDER_MODULES") or 0
            settings.set("SPIDER_MODULES", ["model_scraper.spiders", *modules], priority)

    def update_settings(self, settings: BaseSettings) -> None:
        has_own_middlewares = bool(settings.getdict("DOWNLOADER_MIDDLEWARES"))
        render.install(settings)
        if settings.get("MODEL_SCRAPER_CLIP_STORE"):
            settings.setdefault_in_component_priority_dict(
                "ITEM_PIPELINES", load_object(DOCUMENT_PIPELINE), 900
            )
        if (run := Run.find(self._crawler)) is None:
            return
        if not has_own_middlewares:
            # Without it, Scrapy 2.20 warns of our middlewares. A project with its own must choose for itself.
            settings.set("DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS", True, "addon")
        for name, components in COMPONENTS.items():
            for component, order in components.items():
                settings.setdefault_in_component_priority_dict(name, component, order)
        add_defaults(settings, "FEED_EXPORTERS", EXPORTERS | {SCHEME: ReplayExporter})
        add_defaults(settings, "FEED_STORAGES", {SCHEME: CarefulStorage})
        add_defaults(settings, "FEEDS", run.outputs.feeds(settings))
        if run.is_guest:  # our own spider has done this, where it can refuse without a traceback
            warn_of_unknown_settings(settings)
            guard_feeds(settings, run)


def use_our_feeds(settings: BaseSettings) -> None:
    """Give our own spiders our exporters, and files that are replaced whole."""
    add_defaults(settings, "FEED_EXPORTERS", EXPORTERS)
    add_defaults(settings, "FEED_STORAGES", {"": CarefulFileStorage, "file": CarefulFileStorage})
