"""What each site repeats on all of its detail pages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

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
    pages: int = 0  # that have been read


class SiteTemplates:
    def __init__(self, is_fetching: Callable[[str], bool]) -> None:
        self._is_fetching = is_fetching
        self._site = lru_cache(MAX_SITES)(lambda name: _Site())
        self._waiting: dict[Deferred[None], str] = {}

    def of(self, url: str) -> Template:
        return self._site(site_of(url)).template

    async def has_learnt_since(self, url: str) -> bool:
        """Hold a site's first pages while its others are being fetched, and tell if they are worth a second
        reading. Without that, their records alone would take the shop's phone number for the product's."""
        site = self._site(name := site_of(url))
        site.pages += 1
        self.wake()
        if site.pages > FIRST_PAGES:
            return False
        if self._is_worth_waiting(name):
            over: Deferred[None] = Deferred()
            self._waiting[over] = name
            timeout = call_later(LONGEST_WAIT, self._release, over)
            await maybe_deferred_to_future(over)
            timeout.cancel()
        return site.pages >= FIRST_PAGES

    def wake(self) -> None:
        """Call it when a detail page has been read, or has failed."""
        for over, name in list(self._waiting.items()):
            if not self._is_worth_waiting(name):
                self._release(over)

    def _is_worth_waiting(self, name: str) -> bool:
        return self._site(name).pages < FIRST_PAGES and self._is_fetching(name)

    def _release(self, over: Deferred[None]) -> None:
        if self._waiting.pop(over, None) is not None:
            over.callback(None)
