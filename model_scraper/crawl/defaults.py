"""How our own spiders behave, unless the project says otherwise. The mixin imposes none of this."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import NoReturn

import scrapy
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.robotstxt import RobotParser
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.conf import closest_scrapy_cfg

from model_scraper.crawl import render
from model_scraper.crawl.addon import add_defaults
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.output.exporters import EXPORTERS
from model_scraper.crawl.output.storage import CarefulFileStorage

logger = logging.getLogger(__name__)

DEFAULTS = {
    "ROBOTSTXT_OBEY": True,
    "USER_AGENT": f"model-scraper (a crawler; Scrapy/{scrapy.__version__})",
    "AUTOTHROTTLE_ENABLED": True,
    "AUTOTHROTTLE_START_DELAY": 0.5,
    "AUTOTHROTTLE_TARGET_CONCURRENCY": 2.0,
    "DOWNLOAD_TIMEOUT": 60,
    "DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS": True,
    "FEED_EXPORT_ENCODING": "utf-8",
    "LOG_LEVEL": "INFO",
    "RETRY_GIVE_UP_LOG_LEVEL": "DEBUG",  # we report the page ourselves
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
}
_SCRAPYS_ROBOTS = "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware"
_SHORT_LOG = {
    "scrapy": logging.WARNING,
    "scrapy-playwright": logging.WARNING,
    "scrapy.extensions.logstats": logging.INFO,
    "scrapy.downloadermiddlewares.robotstxt": logging.CRITICAL,  # a traceback for each site that is down
}


class RobotsMiddleware(RobotsTxtMiddleware):
    async def robot_parser(self, request: scrapy.Request) -> RobotParser | None:
        """Of the requests that wait for one robots.txt, Scrapy hands it to the first alone, and lets the
        others pass. Asked again, it has the file for all."""
        return await super().robot_parser(request) or await super().robot_parser(request)


def be_polite(settings: BaseSettings) -> None:
    """Call it in ``from_crawler``."""
    settings.setdict(DEFAULTS, "addon")
    if (
        settings["LOG_LEVEL"] == "INFO"
        and settings.getpriority("LOG_LEVEL") != SETTINGS_PRIORITIES["cmdline"]
    ):
        _shorten_log(settings)
    if not {_SCRAPYS_ROBOTS, RobotsTxtMiddleware} & settings.getdict("DOWNLOADER_MIDDLEWARES").keys():
        add_defaults(settings, "DOWNLOADER_MIDDLEWARES", {_SCRAPYS_ROBOTS: None, RobotsMiddleware: 100})
    if (
        not closest_scrapy_cfg()
    ):  # Scrapy would turn the cache off without a word, for want of a project folder
        settings.set("HTTPCACHE_DIR", str(Path(".scrapy/httpcache").absolute()), "addon")
    add_defaults(settings, "FEED_EXPORTERS", EXPORTERS)
    add_defaults(settings, "FEED_STORAGES", {"": CarefulFileStorage, "file": CarefulFileStorage})


def check_render_settings(settings: BaseSettings) -> None:
    """The add-on would meet a bad value later, with a traceback."""
    try:
        render.install(settings.copy())
    except ValueError as error:
        raise SetupError(str(error)) from None


def refuse(crawler: Crawler, message: str) -> NoReturn:
    """End the process with status 2 and no traceback."""
    if crawler.settings["LOG_FILE"]:  # all that a Scrapyd job's owner sees
        logger.error("%s", message)
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(2)


def _shorten_log(settings: BaseSettings) -> None:
    levels = _SHORT_LOG | {"scrapy.crawler": logging.INFO}  # it says that Ctrl-C was heard
    if settings["LOG_FILE"] or settings.getpriority("STATS_DUMP"):
        levels["scrapy.statscollectors"] = logging.INFO
    add_defaults(settings, "LOG_LEVELS", levels)  # Scrapy 2.20 sets all levels anew, from this
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)
    logging.getLogger("scrapy.crawler").addFilter(lambda line: "Overridden settings" not in str(line.msg))
