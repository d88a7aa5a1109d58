"""The log while a crawl lasts: free of secrets, and for our own spiders short."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from scrapy import signals
from scrapy.crawler import Crawler

from model_scraper.crawl.sites.login import Login
from model_scraper.redaction import HIDDEN, redacted

_SHORT_LOG = {
    "scrapy": logging.WARNING,
    "scrapy-playwright": logging.WARNING,
    "openai": logging.WARNING,
    "httpx2": logging.WARNING,  # openai's client
    "scrapy.crawler": logging.INFO,  # it says that Ctrl-C was heard
    "scrapy.extensions.logstats": logging.INFO,
    "scrapy.downloadermiddlewares.robotstxt": logging.CRITICAL,  # a traceback for each site that is down
    "tldextract": logging.CRITICAL,  # likewise, where it cannot fetch its list and uses the one that it has
}
_EVERY_LINE = "_MODEL_SCRAPER_OWN_LOG"


class Redaction(logging.Filter):
    """Takes passwords and keys out of the lines of the logger ``name`` and those below it, or of all."""

    def __init__(self, name: str = "", secrets: Sequence[str] = ()) -> None:
        super().__init__(name)
        self._secrets = secrets

    def filter(self, record: logging.LogRecord) -> bool:
        if super().filter(record):
            if (shown := self._hide(message := record.getMessage())) != message:
                record.msg, record.args = shown, None
            if isinstance(record.exc_info, tuple) and record.exc_info[0]:
                record.exc_text = self._hide(logging.Formatter().formatException(record.exc_info))
        return True

    def _hide(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return redacted(text)


class LogExtension:
    """Keeps secrets out of our lines. In our own spiders it does so for Scrapy's lines too."""

    def __init__(self, crawler: Crawler) -> None:
        login = Login.read(crawler.settings)
        secrets = [
            *login.secrets,
            *(f"{cookie.name}={cookie.value}" for cookie in login.cookies if cookie.value),
        ]
        self._filter = Redaction("" if crawler.settings.getbool(_EVERY_LINE) else "model_scraper", secrets)
        self._handlers: list[logging.Handler] = []
        crawler.signals.connect(self._begin, signals.spider_opened)  # Scrapy has set its handler by then
        crawler.signals.connect(self._end, signals.engine_stopped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> LogExtension:
        return cls(crawler)

    def _begin(self) -> None:
        self._handlers = list(logging.root.handlers)
        for handler in self._handlers:
            handler.addFilter(self._filter)

    def _end(self) -> None:
        for handler in self._handlers:
            handler.removeFilter(self._filter)


def own_the_log(crawler: Crawler, shorten: bool) -> None:
    """For our own spiders. The loggers get their levels back when the crawl ends."""
    settings = crawler.settings
    settings.set(_EVERY_LINE, True, "addon")
    settings.setdefault_in_component_priority_dict("EXTENSIONS", LogExtension, -1)
    if not shorten:
        return
    wants_stats = settings["LOG_FILE"] or settings.getpriority("STATS_DUMP")
    levels = _SHORT_LOG | ({"scrapy.statscollectors": logging.INFO} if wants_stats else {})
    before = {name: logging.getLogger(name).level for name in levels}
    # Scrapy 2.20 sets all levels anew, from this.
    settings.set(
        "LOG_LEVELS", levels | settings.getdict("LOG_LEVELS"), settings.getpriority("LOG_LEVELS") or 0
    )
    _set_levels(levels)
    logging.getLogger("scrapy.crawler").addFilter(_is_no_list_of_settings)

    def restore() -> None:
        _set_levels(before)
        logging.getLogger("scrapy.crawler").removeFilter(_is_no_list_of_settings)

    crawler.signals.connect(restore, signals.engine_stopped, weak=False)


def _set_levels(levels: dict[str, int]) -> None:
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)


def _is_no_list_of_settings(record: logging.LogRecord) -> bool:
    return "Overridden settings" not in str(record.msg)
