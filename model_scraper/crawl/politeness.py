"""What sites ask of a crawler, where Scrapy does not obey it: a failing robots.txt, and delays."""

from __future__ import annotations

import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from time import monotonic, time

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.asyncio import call_later
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.options import longest_delay
from model_scraper.crawl.origins import origin_of

logger = logging.getLogger(__name__)

_CRAWL_DELAY_KEY = "_model_scraper_crawl_delay"  # in meta, from the one middleware to the other
_SPARED_KEY = "_model_scraper_spared_tries"
_LOOK_UP = 1  # seconds after which a waiting request notices that the crawl is being stopped
_MOST_SPARED_TRIES = 50


class RobotsMiddleware(RobotsTxtMiddleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._agent = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"] or "*"
        self._statuses: dict[str, int] = {}  # of the robots.txt files that failed, by origin

    async def robot_parser(self, request: Request) -> RobotParser | None:
        """Before 2.20, Scrapy hands a robots.txt to the first of the requests that wait for it, and lets the
        others pass. Asked again, it has the file for all."""
        parser = await super().robot_parser(request) or await super().robot_parser(request)
        if status := self._statuses and self._statuses.get(origin_of(request.url)):
            raise IgnoreRequest(f"its site's robots.txt answered with {status}, which forbids the whole site")
        if parser and (delay := scrapy_adapter.crawl_delay(parser, self._agent)):
            request.meta[_CRAWL_DELAY_KEY] = delay
        return parser

    async def process_response(self, request: Request, response: Response) -> Response:  # type: ignore[override]
        """RFC 9309 has a crawler take a server's error for a ban."""
        asked = request.meta.get("redirect_urls", [request.url])[0]
        if (response.status >= 500 or response.status == 429) and asked == origin_of(asked) + "/robots.txt":
            self._statuses[origin_of(asked)] = response.status
        inherited = getattr(super(), "process_response", None)  # from Scrapy 2.20 on
        return await inherited(request, response) if inherited else response


@dataclass
class _Site:
    next_turn: float = 0  # by Crawl-delay
    paused_until: float = 0  # by Retry-After
    refused_until: float = 0  # by a Retry-After past the cap


class DelayMiddleware:
    """Obeys Crawl-delay and Retry-After. It stands behind the cache, whose answers cost a site nothing."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._longest = crawler, longest_delay(crawler.settings)
        self._sites: dict[str, _Site] = defaultdict(_Site)
        self._said: set[tuple[str, str]] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> DelayMiddleware:
        return cls(crawler)

    async def process_request(self, request: Request) -> Request | None:
        if not self._sites and _CRAWL_DELAY_KEY not in request.meta:
            return None
        origin = origin_of(request.url)
        delay = self._crawl_delay(request, origin)
        if not delay and origin not in self._sites:
            return None
        site = self._sites[origin]
        while (wait := max(site.next_turn, site.paused_until) - monotonic()) > 0:
            if not self._crawler.engine.running:
                raise ConnectionAbortedError("the crawl was stopped")
            await _sleep(min(wait, _LOOK_UP))
        if monotonic() < site.refused_until:
            raise IgnoreRequest("its site has asked for a longer pause than MODEL_SCRAPER_MAX_DELAY")
        site.next_turn = monotonic() + delay
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        if "cached" in response.flags:
            return response
        if _CRAWL_DELAY_KEY in request.meta:  # the request may have waited in the downloader's queue too
            origin = origin_of(request.url)
            sent = monotonic() - request.meta.get("download_latency", 0)
            site = self._sites[origin]
            site.next_turn = max(site.next_turn, sent + self._crawl_delay(request, origin))
        if response.status >= 400 and (seconds := _retry_after(response)):
            self._pause(request, origin_of(request.url), seconds)
        return response

    def _pause(self, request: Request, origin: str, seconds: float) -> None:
        site, now = self._sites[origin], monotonic()
        if seconds > self._longest:
            site.refused_until = now + seconds
            request.meta["dont_retry"] = True
            self._warn_once(
                origin, "%s asks for a pause of %d seconds, so its requests are dropped until then", seconds
            )
            return
        spared = request.meta.get(_SPARED_KEY, 0)
        if now < site.paused_until and spared < _MOST_SPARED_TRIES:  # it was sent before the site had asked
            request.meta[_SPARED_KEY] = spared + 1
            request.meta["retry_times"] = request.meta.get("retry_times", 0) - 1
        site.paused_until = max(site.paused_until, now + seconds)
        self._crawler.stats.inc_value("model_scraper/pauses")

    def _crawl_delay(self, request: Request, origin: str) -> float:
        asked = float(request.meta.get(_CRAWL_DELAY_KEY, 0))
        if asked > self._longest:
            self._warn_once(origin, "%s asks for %d seconds between requests, but gets only that many", asked)
        return min(asked, self._longest)

    def _warn_once(self, origin: str, message: str, seconds: float) -> None:
        if (origin, message) not in self._said:
            self._said.add((origin, message))
            limit = f"MODEL_SCRAPER_MAX_DELAY is {self._longest:g} seconds."
            logger.warning(f"{limit} {message}", origin, seconds, extra={"spider": self._crawler.spider})


def _retry_after(response: Response) -> float:
    """Return the seconds that the header asks for. A date is held against the server's own clock."""
    text, today = ((response.headers.get(name) or b"").decode("latin-1") for name in ("Retry-After", "Date"))
    with suppress(ValueError):
        return min(max(0, float(text)), 10**9)
    try:
        now = parsedate_to_datetime(today).timestamp() if today else time()
        return max(0, parsedate_to_datetime(text).timestamp() - now)
    except (ValueError, OverflowError):
        return 0


async def _sleep(seconds: float) -> None:
    over: Deferred[None] = Deferred()
    call_later(seconds, over.callback, None)
    await maybe_deferred_to_future(over)
