"""What trying a browser has taught about each site."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from scrapy import Request

from model_scraper.crawl.recent import Recent
from model_scraper.crawl.render.contract import BrowserSites, RenderingSpider, RenderPlan

MAX_IN_VAIN = 3
_REMEMBERED = 10_000
_DIGITS = re.compile(r"\d+")


def site_of(url: str, plan: RenderPlan) -> str:
    """Saved pages have no host: their folder is their site."""
    parts = urlsplit(url)
    return f"{plan.kind} {parts.netloc.rpartition('@')[2] or parts.path.rpartition('/')[0]}"


def template_of(url: str) -> str:
    """Addresses that differ only in numbers and in their query are taken to be built alike."""
    parts = urlsplit(url)
    return parts.netloc + _DIGITS.sub("0", parts.path)


class SiteMemory:
    def __init__(self, spider: RenderingSpider | None) -> None:
        self._spider = spider
        self._own_sites: dict[str, bool] = {}
        # Renders that added nothing, by site and by template. A template at 0 was found static unrendered.
        self._in_vain: Recent[str, int] = Recent(_REMEMBERED)
        self._fullest: Recent[str, int] = Recent(_REMEMBERED)  # the most records in one of those

    @property
    def _sites(self) -> BrowserSites:
        return self._spider.browser_sites if self._spider else self._own_sites

    def needs_browser(self, request: Request, plan: RenderPlan) -> bool:
        # Reading a saved page costs nothing, so each is judged by itself.
        return not request.url.startswith("file:") and bool(self._sites.get(site_of(request.url, plan)))

    def worth_doubting(self, request: Request, plan: RenderPlan, records: int) -> bool:
        """Whether a page that looks whole should be examined for scripts that might add to it."""
        if self._is_fuller(request, plan, records):
            return True
        if template_of(request.url) in self._in_vain and not request.url.startswith("file:"):
            return False
        return self._sites.get(site_of(request.url, plan)) is not False

    def worth_trying(self, request: Request, plan: RenderPlan, records: int) -> bool:
        if self.needs_browser(request, plan) or self._is_fuller(request, plan, records):
            return True
        by_template = self._in_vain.get(template_of(request.url), 0)
        by_site = self._in_vain.get(site_of(request.url, plan), 0)
        return by_template < MAX_IN_VAIN and by_site < MAX_IN_VAIN**2

    def _is_fuller(self, request: Request, plan: RenderPlan, records: int) -> bool:
        """That small categories had no more to load says nothing about a large one."""
        return records > self._fullest.get(site_of(request.url, plan), records)

    def note_static(self, request: Request, plan: RenderPlan, records: int) -> None:
        if self._is_fuller(request, plan, records):
            self._fullest[site_of(request.url, plan)] = records
        self._add(template_of(request.url), 0)

    def note_trial(self, request: Request, plan: RenderPlan, records: int, helped: bool) -> None:
        site = site_of(request.url, plan)
        if helped:
            self._sites[site] = True
            self._in_vain.pop(site, None)
            return
        self._fullest[site] = max(records, self._fullest.pop(site, 0))
        self._add(template_of(request.url), 1)
        if self._add(site, 1) >= MAX_IN_VAIN and self._sites.get(site) is None:
            self._sites[site] = False

    def _add(self, key: str, count: int) -> int:
        self._in_vain[key] = total = self._in_vain.pop(key, 0) + count
        return total
