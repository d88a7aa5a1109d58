"""All that differs between the Scrapy versions we support, or that Scrapy does not document."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.sax.xmlreader import AttributesImpl

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.exporters import XmlItemExporter
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.http import Headers
from scrapy.robotstxt import RobotParser
from scrapy.settings import BaseSettings, Settings, default_settings
from scrapy.spiders import CrawlSpider, Rule
from scrapy.utils.defer import deferred_from_coro

# From Scrapy 2.20 on, a feed's `mode` takes the place of its `overwrite`.
_HAS_FEED_MODES = hasattr(default_settings, "FEED_MODE")


def add_defaults(settings: BaseSettings, name: str, entries: dict[Any, Any]) -> None:
    """Add entries to a dict setting, but for the keys that it has."""
    settings.set(name, entries | settings.getdict(name), settings.getpriority(name) or 0)


# Feeds


def with_feed_mode(options: Mapping[str, Any], overwrite: bool) -> dict[str, Any]:
    """Return a feed's options, set to overwrite its target or to append to it."""
    rest = {name: value for name, value in options.items() if name not in ("mode", "overwrite")}
    mode = {"mode": "overwrite" if overwrite else "append"} if _HAS_FEED_MODES else {"overwrite": overwrite}
    return rest | mode


def feed_mode(options: Mapping[str, Any], settings: BaseSettings) -> str:
    """Return "overwrite", "append" or "create", or "" where the feed leaves that to its storage."""
    if options.get("overwrite") is not None:
        return "overwrite" if options["overwrite"] else "append"
    return str(options.get("mode") or settings.get("FEED_MODE") or "")


def feeds_of(crawler: Crawler) -> dict[str, dict[str, Any]] | None:
    """Return each feed's options by its URI, or None if Scrapy exports nothing."""
    exporter = crawler.get_extension(FeedExporter)
    return exporter.feeds if exporter else None


def open_feeds(crawler: Crawler) -> list[FeedSlot]:
    exporter = crawler.get_extension(FeedExporter)
    return exporter.slots if exporter else []


class RenamingXmlExporter(XmlItemExporter):
    def element_name(self, name: str) -> str:
        return name

    def attribute_text(self, text: str) -> str:
        return text

    def _export_xml_field(self, name: str, serialized_value: Any, depth: int) -> None:
        element = self.element_name(name)
        if element == name or depth < 3 or not isinstance(serialized_value, str):
            super()._export_xml_field(element, serialized_value, depth)
            return
        # The labels of a map are data, so each is kept whole.
        self._beautify_indent(depth=depth)
        self.xg.startElement(element, AttributesImpl({"name": self.attribute_text(name)}))
        self.xg.characters(serialized_value)
        self.xg.endElement(element)
        self._beautify_newline()


# The engine


def is_in_engine(crawler: Crawler, request: Request) -> bool:
    """Whether a request that has left the scheduler is being downloaded or scraped."""
    slot = crawler.engine._slot
    return slot is not None and request in slot.inprogress


def allow_more_requests(crawler: Crawler, number: int) -> None:
    """Raise or lower CONCURRENT_REQUESTS, which also counts responses that a middleware holds."""
    downloader = crawler.engine.downloader
    if downloader.total_concurrency > 0:  # 0 is no limit
        downloader.total_concurrency += number
        wake_engine(crawler)


def wake_engine(crawler: Crawler) -> None:
    if (slot := crawler.engine._slot) and not slot.closing:
        slot.nextcall.schedule()


def close_spider(crawler: Crawler, reason: str) -> None:
    """Close the spider, unless it is closing."""
    if (slot := crawler.engine._slot) and not slot.closing:
        deferred_from_coro(crawler.engine.close_spider_async(reason=reason))


async def process_item(crawler: Crawler, item: Any) -> None:
    """Send an item that comes from no callback through the pipelines."""
    await crawler.engine.scraper.start_itemproc_async(item, response=None)


def set_failed(crawler: Crawler, has_failed: bool) -> None:
    """From Scrapy 2.20 on, this is the exit status of `scrapy crawl`."""
    crawler.stats.set_value("finish_reason_error", has_failed)


def has_failed(crawler: Crawler) -> bool:
    return bool(crawler.stats.get_value("finish_reason_error"))


def drop_disk_queue(folder: str) -> None:
    shutil.rmtree(Path(folder, "requests.queue"), ignore_errors=True)


def drop_unused_remote_control(settings: BaseSettings) -> None:
    """Scrapy 2.20 imports a web server before it finds that the extension is turned off."""
    if not settings.getbool("REMOTE_CONTROL_ENABLED"):
        settings["EXTENSIONS_BASE"].pop("scrapy.extensions.remote_control.RemoteControl", None)


def crawler_process(settings: Settings, has_root_handler: bool) -> AsyncCrawlerProcess:
    settings.set("LOG_INSTALL_ROOT_HANDLER", has_root_handler, "cmdline")
    # Older Scrapy takes that as an argument, which newer Scrapy warns of.
    is_setting = hasattr(default_settings, "LOG_INSTALL_ROOT_HANDLER")
    return AsyncCrawlerProcess(settings, None if is_setting else has_root_handler)


def stop_reactor(process: AsyncCrawlerProcess) -> None:
    process._stop_reactor()


# Requests and rules


def header_texts(headers: Headers) -> dict[str, str]:
    """Return the headers as text, by their names in lower case."""
    return {
        name.decode("latin-1").lower(): b",".join(headers.getlist(name)).decode(headers.encoding, "replace")
        for name in headers
    }


def has_proxy_of_environment(request: Request) -> bool:
    return "_scheme_proxy" in request.meta


def crawl_delay(parser: RobotParser, agent: str) -> float | None:
    """Before Scrapy 2.20, only the parser that Scrapy wraps knows it."""
    knowing = parser if hasattr(parser, "crawl_delay") else getattr(parser, "rp", None)
    delay: float | None = getattr(knowing, "crawl_delay", lambda agent: None)(agent)
    return delay


def read_sitemap(body: bytes) -> tuple[str, Iterator[dict[str, Any]]]:
    """Return a sitemap's type and its entries. Scrapy 2.20 has made its parser private."""
    module = "scrapy.utils._sitemap" if find_spec("scrapy.utils._sitemap") else "scrapy.utils.sitemap"
    sitemap = import_module(module).Sitemap(body)
    return sitemap.type, iter(sitemap)


def rules_of(spider: Spider) -> list[Rule]:
    """Return a CrawlSpider's rules, with methods in place of their names."""
    return spider._rules if isinstance(spider, CrawlSpider) else []


def rule_of(spider: CrawlSpider, request: Request) -> Rule | None:
    return spider._rules[request.meta["rule"]] if request.callback == spider._callback else None


def rule_names_url(rule: Rule, url: str) -> bool:
    """Whether the rule has `allow` patterns, and would follow a link to this URL."""
    return bool(getattr(rule.link_extractor, "allow_res", None)) and rule.link_extractor.matches(url)
