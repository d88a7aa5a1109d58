"""Scrapy's reactor, for commands that may need one crawl after another."""

from __future__ import annotations

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.settings import Settings

from model_scraper.cli.setting_values import check_values
from model_scraper.cli.status import INTERRUPTED
from model_scraper.crawl.logs import Redaction
from model_scraper.crawl.scrapy_adapter import crawler_process, stop_reactor

# With one of these, the user has asked for Scrapy's own log.
_LOG_SETTINGS = frozenset(("LOG_LEVEL", "LOG_FILE", "LOG_ENABLED", "LOG_FORMAT"))
_PROGRESS_LOGGERS = ("model_scraper.crawl.ending", "scrapy.crawler")  # the summary, and Ctrl-C


class Runner:
    def __init__(self, settings: Mapping[str, Any], *, summary: bool = False) -> None:
        check_values(settings)
        has_own_log = _LOG_SETTINGS.isdisjoint(settings)
        self.settings = Settings(dict(settings), priority="cmdline")
        self.settings.set("TWISTED_REACTOR_ENABLED", True, "cmdline")
        self._process = crawler_process(self.settings, has_root_handler=not has_own_log)
        if has_own_log:
            logging.root.addHandler(_Lines(summary))
            logging.root.setLevel(logging.INFO)

    def run(self, work: Callable[[], Awaitable[int]]) -> int:
        """Give the work's exit status, or raise what it raised."""

        async def status() -> int:
            try:
                return await work()
            except SystemExit as refusal:  # in a task, it would tear the loop down
                return int(refusal.code or 0)
            finally:
                asyncio.get_running_loop().call_soon(stop_reactor, self._process)

        task = asyncio.get_event_loop().create_task(status())
        self._process.start(stop_after_crawl=False)
        return task.result() if task.done() else INTERRUPTED

    def crawler(self, spider: type[Spider], settings: Mapping[str, Any]) -> Crawler:
        crawler = self._process.create_crawler(spider)
        crawler.settings.setdict(dict(settings), "cmdline")
        return crawler

    async def crawl(self, crawler: Crawler, **arguments: Any) -> None:
        self._process.crawlers.add(crawler)  # for Ctrl-C to find
        try:
            await crawler.crawl_async(**arguments)
        finally:
            self._process.crawlers.discard(crawler)
        if crawler.stats.get_value("finish_reason") == "shutdown":
            raise SystemExit(INTERRUPTED)


class _Lines(logging.Handler):
    """Warnings, errors and the summary, with no time or logger before them."""

    def __init__(self, summary: bool) -> None:
        super().__init__(logging.INFO if summary else logging.WARNING)
        self.addFilter(Redaction())

    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time: the progress display takes its place.
        if record.levelno >= logging.WARNING:
            print(f"{record.levelname.lower()}: {self.format(record)}", file=sys.stderr)
        elif record.name in _PROGRESS_LOGGERS and not str(record.msg).startswith("Overridden settings"):
            print(self.format(record), file=sys.stderr)
