"""What trying a browser has taught about each site."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from model_scraper.crawl.recent import Recent
from model_scraper.crawl.render.contract import BrowserSites, RecordKeys, RenderPlan
from model_scraper.values.text import DIGITS

# Renders in vain that settle a reason for like URLs. Three times as many settle it for the site.
_TRIES = {"sure": 3, "likely": 3, "faint": 1}
_MOST_TRIES_OF_FULL_LISTS = 10  # for a faint reason
_REMEMBERED = 10_000


@dataclass(frozen=True)
class RenderReason:
    """A sign that a browser would show more. A page with a faint one counts as whole if it gets none."""

    why: str
    strength: Literal["sure", "likely", "faint"]
    per_list: bool = False  # one list may have more to load, where another that is built alike has none


def site_of(url: str, plan: RenderPlan) -> str:
    """Saved pages have no host: their folder is their site."""
    parts = urlsplit(url)
    return f"{plan.kind} {parts.netloc.rpartition('@')[2] or parts.path.rpartition('/')[0]}"


def template_of(url: str) -> str:
    """URLs that differ only in numbers and in their query are taken to be built alike."""
    parts = urlsplit(url)
    return parts.netloc + DIGITS.sub("0", parts.path)


class SiteMemory:
    def __init__(self, sites: Callable[[], BrowserSites]) -> None:
        self._sites = sites
        # For a site or a template, a reason, and pages with or without a next one: the renders in vain, and
        # the most records that one of them had.
        self._in_vain: Recent[tuple[str, str, bool], tuple[int, int]] = Recent(_REMEMBERED)

    def needs_browser(self, url: str, plan: RenderPlan) -> bool:
        # Reading a saved page costs nothing, so each is judged by itself.
        return not url.startswith("file:") and bool(self._sites().get(site_of(url, plan)))

    def worth_trying(self, url: str, plan: RenderPlan, reason: RenderReason, found: RecordKeys) -> bool:
        """That small categories had no more to load says nothing about one as large, or larger."""
        (by_template, _), (by_site, fullest) = (
            self._in_vain.get(key, (0, 0)) for key in _keys(url, plan, reason, found)
        )
        tries, records = _TRIES[reason.strength], len(found.keys)
        if url.startswith("file:") or records > fullest or self.needs_browser(url, plan):
            return True
        if reason.per_list and records == fullest and not found.has_next:  # it may be a full first batch
            return reason.strength != "faint" or by_site < _MOST_TRIES_OF_FULL_LISTS
        return by_template < tries and by_site < 3 * tries

    def note_needed(self, url: str, plan: RenderPlan) -> None:
        self._sites()[site_of(url, plan)] = True

    def note_in_vain(self, url: str, plan: RenderPlan, reason: RenderReason, found: RecordKeys) -> None:
        for key in _keys(url, plan, reason, found):
            count, fullest = self._in_vain.pop(key, (0, 0))
            self._in_vain[key] = count + 1, max(fullest, len(found.keys))


def _keys(url: str, plan: RenderPlan, reason: RenderReason, found: RecordKeys) -> list[tuple[str, str, bool]]:
    return [(scope, reason.why, found.has_next) for scope in (template_of(url), site_of(url, plan))]
