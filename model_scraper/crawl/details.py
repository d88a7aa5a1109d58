"""Pages that hold one record: the page behind a list's record, or one that the spider visits by itself."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import Response

from model_scraper.crawl.detail_reading import (
    DetailReading,
    SoFar,
    blank_details,
    merged,
    read_behind_list,
    read_single,
)
from model_scraper.crawl.identity import Record
from model_scraper.crawl.items import Found
from model_scraper.crawl.lists import ListPage
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.reading import Readings
from model_scraper.crawl.site_templates import SiteTemplates
from model_scraper.crawl.trail import Trail
from model_scraper.document import Document
from model_scraper.urls import site_of

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

logger = logging.getLogger(__name__)

_ANCHOR = re.compile(r"#(?![!/]).*")  # unlike "#/lamp", which a script takes for another page
WAITING_KEY = "_model_scraper_waiting"  # in meta: the records, and what is read so far


class Details:
    def __init__(self, run: Run) -> None:
        self._run, self._outcomes = run, run.outcomes
        self._behind_lists = Readings(
            self._prepare_behind_list, lambda problem: DetailReading(problem=problem)
        )
        self._singles = Readings(self._prepare_single, lambda problem: DetailReading(problem=problem))
        self._templates = SiteTemplates(run.crawler)
        self._single_items: WeakKeyDictionary[Response, Any] = WeakKeyDictionary()
        self._warned: set[tuple[str, str]] = set()

    def follow(self, response: Response, page: ListPage, link: str) -> Iterator[Any]:
        """One request for each link on the page. It carries its records, so no state waits for it."""
        source = self._run.request_of(response)
        by_url: dict[str, list[Found]] = defaultdict(list)
        for found in page.found:
            if not found.repeated:
                by_url[_ANCHOR.sub("", page.links.get(found.record[link]) or "")].append(found)
        for url, records in by_url.items():
            trail = replace(page.trail, kind="detail", part=records[0].digest)
            obstacle = self._run.following.obstacle(response, url) if url else "it has no link to follow"
            if obstacle:
                problem = Problem("not_followed", obstacle)
                yield from self._finish(source, trail, records, {}, problem, url or response.url)
            else:
                yield self._request(source, url, trail, records, {})

    def readings(self, trail: Trail) -> Readings[DetailReading]:
        return self._singles if trail.kind == "single" else self._behind_lists

    async def read_with_template(self, request: Request, response: Response, trail: Trail) -> None:
        detail = self._run.spec.detail
        has_attributes = trail.kind == "single" or (detail and detail.spec)
        if has_attributes and await self._templates.has_learnt_since(request):
            self.readings(trail).forget(response)
            await self.readings(trail).get_async(response)

    def arrived(self, response: Response) -> Iterator[Any]:
        request, trail = self._run.request_of(response), self._run.trail_of(response, "detail")
        reading, records = self._behind_lists.get(response), _waiting(request)
        problem = Problem.of_status(response.status) or (None if reading.values else reading.problem)
        if problem:
            yield from self.failed(request, problem.given(response))
            return
        self._outcomes.count("detail/pages")
        if reading.goes_on and not self._run.following.obstacle(response, reading.goes_on[0]):
            url, so_far = reading.goes_on
            yield self._request(request, url, replace(trail, part=trail.part + "+"), records, so_far)
        else:
            problem = reading.problem and reading.problem.given(response)
            yield from self._finish(request, trail, records, reading.values, problem, response.url)

    def failed(self, request: Request, problem: Problem) -> list[Any]:
        so_far, trail = request.meta[WAITING_KEY]["so_far"], Trail.of(request)
        assert trail
        values = merged(so_far["attributes"], so_far["article"]["article"]) if so_far else {}
        return self._finish(request, trail, _waiting(request), values, problem, request.url)

    def single(self, response: Response) -> Any:
        if response not in self._single_items:
            self._single_items[response] = self._take_single(response)
        return self._single_items[response]

    def _take_single(self, response: Response) -> Any:
        trail, reading = self._run.trail_of(response, "single"), self._singles.get(response)
        self._outcomes.count("detail/pages")
        if reading.problem:
            self._outcomes.page_was_empty(trail, response, reading.problem)
            return None
        if trail.kind == "single":
            self._outcomes.note(trail, Outcome(trail.start, 1, 1, "last_page"))
        found = Found(
            reading.values, self._run.identity.of_values(reading.values), 0, (response.url, None, None)
        )
        return self._run.items.make(self._run.request_of(response), trail, [found])[0]

    def _request(
        self, source: Request, url: str, trail: Trail, records: list[Found], so_far: SoFar
    ) -> Request:
        spider = self._run.spider
        # Before next pages, so that few records wait at a time.
        request = self._run.following.request(
            source,
            url,
            trail,
            callback=spider._parse_detail,
            errback=spider._detail_failed,
            dont_filter=True,
            priority=1,
        )
        request.meta[WAITING_KEY] = {"records": [dict(vars(found)) for found in records], "so_far": so_far}
        return request

    def _finish(
        self,
        request: Request,
        trail: Trail,
        records: list[Found],
        values: Record,
        problem: Problem | None,
        url: str,
    ) -> list[Any]:
        if problem:
            self._report(url, problem, len(records))
        blank = blank_details(self._run.spec)
        whole = [
            replace(found, record=merged(found.record, blank | values), lacks_detail=bool(problem))
            for found in records
        ]
        return self._run.items.make(request, trail, whole)

    def _report(self, url: str, problem: Problem, records: int) -> None:
        self._outcomes.count("detail/failed", records)
        self._outcomes.count(f"detail/failed/{problem.cause}", records)
        known = (site_of(url), problem.cause) in self._warned
        self._warned.add((site_of(url), problem.cause))
        message = "No details from %s: %s. The record has nulls; more of these are only counted"
        logger.log(
            logging.DEBUG if known else logging.WARNING,
            message,
            url,
            problem.why,
            extra={"spider": self._run.spider},
        )

    def _prepare_behind_list(self, response: Response) -> Callable[[Document], DetailReading]:
        waiting, template = response.meta[WAITING_KEY], self._templates.of(response.url)
        return partial(
            read_behind_list, self._run.spec, waiting["records"][0]["record"], waiting["so_far"], template
        )

    def _prepare_single(self, response: Response) -> Callable[[Document], DetailReading]:
        return partial(read_single, self._run.spec, self._templates.of(response.url))


def _waiting(request: Request) -> list[Found]:
    return [Found(**fields) for fields in request.meta[WAITING_KEY]["records"]]
