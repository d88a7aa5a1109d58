"""A page of a list: which of its records are new, and whether the list goes on."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import Response
from scrapy.spiders import CrawlSpider

from model_scraper.crawl.items import Found
from model_scraper.crawl.list_reading import ListReading, doubted, joined, read_list
from model_scraper.crawl.outcomes import Outcome, Stop
from model_scraper.crawl.problems import LACKS
from model_scraper.crawl.reading import Readings
from model_scraper.crawl.render.contract import rendering_of
from model_scraper.crawl.trail import Trail
from model_scraper.document import Document
from model_scraper.signature import LEVELS
from model_scraper.urls import site_of

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

logger = logging.getLogger(__name__)

_CUT_SHORT = ("failed", "interrupted")  # ways in which paging in the browser ends before the list does


@dataclass
class ListPage:
    trail: Trail
    found: list[Found] = field(default_factory=list)
    links: dict[str, str | None] = field(default_factory=dict)
    next: tuple[str, Trail] | None = None
    items: list[Any] | None = None


class Lists:
    def __init__(self, run: Run) -> None:
        self._run, self._outcomes = run, run.outcomes
        self._spec = replace(run.spec, item_class=None)
        self.max_pages = run.options.max_pages or run.spec.max_pages
        self.readings = Readings(self._prepare, lambda problem: ListReading(problem=problem))
        self._pages: WeakKeyDictionary[Response, ListPage] = WeakKeyDictionary()
        self._warned: set[tuple[str, str]] = set()

    def items(self, response: Response) -> list[Any]:
        page = self.page(response)
        if page.items is None:
            page.items = self._run.items.make(self._run.request_of(response), page.trail, page.found)
        return list(page.items)

    def next_requests(self, response: Response) -> list[Request]:
        following = self.page(response).next
        if following is None:
            return []
        url, trail = following
        source = self._run.request_of(response)
        # Where rules or a sitemap may reach the same page, only the duplicate filter can keep it to once.
        is_ours_alone = trail.rank is not None and not isinstance(self._run.spider, CrawlSpider)
        same = {"callback": source.callback, "errback": source.errback, "cb_kwargs": source.cb_kwargs}
        return [self._run.following.request(source, url, trail, dont_filter=is_ours_alone, **same)]

    def page(self, response: Response) -> ListPage:
        """The first call for a response is the one that counts, logs and remembers."""
        if response not in self._pages:
            trail = self._run.trail_of(response, "list")
            snapshots = [*rendering_of(response).earlier, response]
            self._outcomes.count("pages")
            self._pages[response] = self._take(response, trail, joined([*map(self.readings.get, snapshots)]))
        return self._pages[response]

    def _prepare(self, response: Response) -> Callable[[Document], ListReading]:
        run, trail = self._run, self._run.trail_of(response, "list")
        signatures = run.signatures.to_try(response.url, trail)

        def read(page: Document) -> ListReading:
            reading = read_list(self._spec, run.identity, signatures, run.options.provenance, page)
            # Where a later page lacks the first page's list, what is found may be a sidebar beside the gap.
            strays = trail.signature in signatures and not reading.template and reading.confidence == "likely"
            return doubted(reading) if strays else reading

        return read

    def _take(self, response: Response, trail: Trail, reading: ListReading) -> ListPage:
        if reading.problem:
            self._outcomes.page_was_empty(trail, response, reading.problem)
            return ListPage(trail)
        signature = self._note_signature(response.url, trail, reading)
        if signature is None:
            return ListPage(trail)
        found = self._mark_repeats(trail, reading)
        fresh = sum(not one.repeated for one in found)
        kept = self._is_confident_enough(response.url, reading)
        rendering = rendering_of(response)
        if rendering.lack:
            self._warn_once(response.url, "Lists on %s may be short, as on %s: %s", LACKS[rendering.lack])
        is_whole = kept and not rendering.lack and rendering.stop not in _CUT_SHORT
        after = replace(
            trail,
            page=trail.page + 1 + rendering.steps,
            records=trail.records + (fresh if kept else 0),
            whole=trail.whole and is_whole,
            signature=trail.signature or signature,
        )
        stop, why = self._stop(response, reading.next_url, after, fresh)
        why = why or ("" if kept else "a page was dropped for its confidence")
        self._outcomes.count("repeats", len(found) - fresh)
        if fresh:  # a page that only repeats another has had its entries counted
            for name, number in reading.left_out.items():
                self._outcomes.count(f"left_out/{name}", number)
        self._outcomes.note(
            trail, Outcome(trail.start, after.page - 1, after.records, stop, why, after.whole)
        )
        following = (reading.next_url, after) if reading.next_url and stop == "unfinished" else None
        return ListPage(trail, found if kept else [], reading.links, following)

    def _stop(self, response: Response, next_url: str | None, after: Trail, fresh: int) -> tuple[Stop, str]:
        within_page = rendering_of(response).stop
        if not fresh:
            return "no_new_records", ""
        if within_page == "max_pages" or within_page == "max_steps":
            return within_page, ""
        if next_url is None and within_page in _CUT_SHORT:
            return "failed", "paging in the browser was cut short"
        if next_url is None:
            return "last_page", ""
        if self.max_pages and after.page > self.max_pages:
            return "max_pages", ""
        if obstacle := self._run.following.obstacle(response, next_url):
            return "not_followed", f"its next page was not fetched: {obstacle}"
        return "unfinished", ""

    def _mark_repeats(self, trail: Trail, reading: ListReading) -> list[Found]:
        """A record belongs to the page that gave it first, which gives it again if read after a crash."""
        digests = list(dict.fromkeys(found.digest for found in reading.found))
        own = set(digests)
        if trail.page > 1 or reading.next_url:
            claims = self._run.store.claim(f"given:{trail.list_id}", digests, trail.page)
            own = {digest for digest, is_own in zip(digests, claims, strict=True) if is_own}
        marked = []
        for found in reading.found:
            marked.append(found if found.digest in own else replace(found, repeated=True))
            own.discard(found.digest)
        return marked

    def _note_signature(self, url: str, trail: Trail, reading: ListReading) -> str | None:
        """The signature's id, or None if the page is refused for having changed."""
        assert reading.signature
        id_, verdict = self._run.signatures.note(url, trail, reading.signature, reading.template)
        self._outcomes.count(f"signatures/{verdict}")
        if verdict == "changed" and self._run.options.strict_signatures:
            why = f"its stored signature no longer fits{reading.change}, and signatures are strict"
            self._outcomes.no_records(url, "signature_changed", why, logging.ERROR)
            self._outcomes.stop_before(trail, "signature_changed", why)
            return None
        if verdict == "changed":
            message = "%s has changed: its stored signature no longer fits %s%s, and was inferred anew"
            self._warn_once(url, message, reading.change)
        return id_

    def _is_confident_enough(self, url: str, reading: ListReading) -> bool:
        level, least = reading.confidence, self._run.options.min_confidence
        self._outcomes.count(f"confidence/{level}")
        if level == "doubtful":
            backs = f": nothing on the page backs {', '.join(reading.unbacked)}" if reading.unbacked else ""
            self._warn_once(
                url, "Records from %s are doubtful, as on %s%s. `model-scraper explain` shows why", backs
            )
        if LEVELS.index(level) >= LEVELS.index(least):
            return True
        self._outcomes.no_records(
            url, "low_confidence", f"they are {level}, and at least {least} is asked for"
        )
        return False

    def _warn_once(self, url: str, message: str, *more: str) -> None:
        site = site_of(url)
        if (site, message) not in self._warned:
            self._warned.add((site, message))
            logger.warning(message, site, url, *more, extra={"spider": self._run.spider})
