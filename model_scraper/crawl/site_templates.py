"""What each site repeats on all of its detail pages."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from functools import lru_cache

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import call_later
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

from model_scraper.detail import Template
from model_scraper.urls import site_of

MAX_SITES = 200  # kept at one time
FIRST_PAGES = 3  # a template tells nothing until it has seen this many
LONGEST_WAIT = 20  # seconds


@dataclass
class _Site:
    template: Template = field(default_factory=Template)
    pages: int = 0
    waiting: set[Request] = field(default_factory=set)


class SiteTemplates:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._site = lru_cache(MAX_SITES)(lambda name: _Site())

    def of(self, url: str) -> Template:
        return self._site(site_of(url)).template

    async def has_learnt_since(self, request: Request) -> bool:
        """Hold a site's first pages while its others are being fetched, and tell if they are worth a second
        reading. Without that, their records alone would take the shop's phone number for the product's."""
        name = site_of(request.url)
        site = self._site(name)
        site.pages += 1
        if site.pages > FIRST_PAGES:
            return False
        site.waiting.add(request)
        end = time.monotonic() + LONGEST_WAIT
        while site.pages < FIRST_PAGES and time.monotonic() < end:
            await _pause()
            if all(
                site_of(other.url) != name for other in self._crawler.engine.downloader.active - site.waiting
            ):
                break
        site.waiting.remove(request)
        return site.pages >= FIRST_PAGES


async def _pause() -> None:
    over: Deferred[None] = Deferred()
    call_later(0.05, over.callback, None)
    await maybe_deferred_to_future(over)
