"""How our own spiders behave, unless the project says otherwise. The mixin imposes none of this."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import NoReturn

import scrapy
from scrapy.crawler import Crawler
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.conf import closest_scrapy_cfg
from scrapy.utils.misc import load_object

from model_scraper.crawl import render
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.headers import REFERRER_POLICY, DefaultHeadersMiddleware
from model_scraper.crawl.logs import own_the_log
from model_scraper.crawl.misspelling import warn_of_unknown_settings
from model_scraper.crawl.politeness import DelayMiddleware, RobotsMiddleware
from model_scraper.crawl.scrapy_adapter import add_defaults, drop_unused_remote_control
from model_scraper.crawl.sites.login import LOGIN_ORDER, Login, LoginMiddleware
from model_scraper.redaction import redacted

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
    "METAREFRESH_MAXDELAY": 11,  # a page that waits longer is there to be read
    "REFERRER_POLICY": REFERRER_POLICY,
    "RETRY_GIVE_UP_LOG_LEVEL": "DEBUG",  # we report the page ourselves
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
}
_IN_PLACE_OF_SCRAPYS: dict[str, type] = {
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": RobotsMiddleware,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": DefaultHeadersMiddleware,
}


def be_polite(crawler: Crawler) -> None:
    """Call it in ``from_crawler``."""
    settings = crawler.settings
    settings.setdict(DEFAULTS, "addon")
    is_level_given = settings.getpriority("LOG_LEVEL") == SETTINGS_PRIORITIES["cmdline"]
    own_the_log(crawler, shorten=settings["LOG_LEVEL"] == "INFO" and not is_level_given)
    warn_of_unknown_settings(settings)
    for theirs, ours in _IN_PLACE_OF_SCRAPYS.items():
        if not {theirs, load_object(theirs)} & settings.getdict("DOWNLOADER_MIDDLEWARES").keys():
            order = settings["DOWNLOADER_MIDDLEWARES_BASE"][theirs]
            add_defaults(settings, "DOWNLOADER_MIDDLEWARES", {theirs: None, ours: order})
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", DelayMiddleware, 950)
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", LoginMiddleware, LOGIN_ORDER)
    try:
        Login.read(settings)  # the middleware would meet a bad one later, with a traceback
    except SetupError as error:
        refuse(crawler, str(error))
    # Saved pages have no host to spare, and AutoThrottle would never lower its first delay for them.
    add_defaults(settings, "DOWNLOAD_SLOTS", {"": {"delay": settings.getfloat("DOWNLOAD_DELAY")}})
    drop_unused_remote_control(settings)
    if not closest_scrapy_cfg():  # Scrapy would turn the cache off without a word
        settings.set("HTTPCACHE_DIR", str(Path(".scrapy/httpcache").absolute()), "addon")


def check_render_settings(settings: BaseSettings) -> None:
    """The add-on would meet a bad value later, with a traceback."""
    try:
        render.install(settings.copy())
    except ValueError as error:
        raise SetupError(str(error)) from None


def refuse(crawler: Crawler, message: str) -> NoReturn:
    """End the process with status 2 and no traceback."""
    if crawler.settings["LOG_FILE"]:  # all that a Scrapyd job's owner sees
        logger.error("%s", redacted(message))
    print(f"error: {redacted(message)}", file=sys.stderr)
    raise SystemExit(2)
