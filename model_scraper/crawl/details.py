"""Pages that hold one record: the page behind a list's record, or one that the spider visits by itself."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import Response

from model_scraper.crawl.asking.asker import Asker
from model_scraper.crawl.asking.details import DetailAsking
from model_scraper.crawl.detail_reading import (
    DetailReading,
    Known,
    SoFar,
    blank_details,
    merged,
    read_attributes,
    with_article,
)
from model_scraper.crawl.following import Following
from model_scraper.crawl.identity import Found, Identity, Record, digest, without_tracking
from model_scraper.crawl.items import Items
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.lists import ListPage
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.reading import Readings, request_of, state_of
from model_scraper.crawl.site_templates import SiteTemplates
from model_scraper.crawl.state.signatures import Signatures
from model_scraper.detail.api import standing_alone
from model_scraper.document import Document
from model_scraper.pagination import Submission
from model_scraper.redaction import keys_in, with_keys_hidden, without_password
from model_scraper.spec import Spec
from model_scraper.urls import site_of

_ANCHOR = re.compile(r"#(?![!/]).*")  # unlike "#/lamp", which a script takes for another page
Reader = Callable[[Document], DetailReading]

WAITING_KEY = "_model_scraper_waiting"  # in meta: the records, and what is read so far


class Details:
    def __init__(
        self,
        spec: Spec,
        outcomes: Outcomes,
        items: Items,
        following: Following,
        templates: SiteTemplates,
        callback: Callable[..., Any],
        errback: Callable[..., Any],
        signatures: Signatures,
        asker: Asker | None,
    ) -> None:
        self._signatures = signatures
        self._asking = asker and DetailAsking(asker)
        self._overruled: WeakKeyDictionary[Response, DetailReading] = WeakKeyDictionary()
        self._spec, self._outcomes, self._items, self._following = spec, outcomes, items, following
        self.templates, self._callback, self._errback = templates, callback, errback
        self._identity = Identity(spec)
        self._behind_lists = Readings(self._prepare_behind_list, _failed_reading, self._has_template)
        self._singles = Readings(self._prepare_single, _failed_reading, self._has_template)
        self._single_items: WeakKeyDictionary[Response, Any] = WeakKeyDictionary()
        self._warned: set[tuple[str, str]] = set()

    def follow(self, response: Response, page: ListPage, link: str) -> Iterator[Any]:
        """One request for each link on the page. It carries its records, so no state waits for it."""
        source = request_of(response)
        by_url: dict[str, list[Found]] = defaultdict(list)
        for found in page.found:
            by_url[_ANCHOR.sub("", page.links.get(found.record[link]) or "")].append(found)
        for url, records in by_url.items():
            state = replace(page.state, kind="detail", part=records[0].key)
            obstacle = self._following.obstacle(response, url) if url else "it has no link to follow"
            if obstacle:
                problem = Problem("not_followed", obstacle)
                yield from self._finish(source, state, records, {}, problem, url or response.url)
            else:
                yield self._request(source, url, state, records, {})

    def readings(self, state: ListState) -> Readings[DetailReading]:
        return self._singles if state.kind == "single" else self._behind_lists

    async def read_with_template(self, response: Response, state: ListState) -> None:
        """Read a site's first pages again once its template is known, and ask about one that is not sure."""
        readings, spec = self.readings(state), self._spec_of(response.url, state)
        if spec is None:
            return
        if await self.templates.has_learnt_since(response.url):
            readings.forget(response)
        reading = await readings.get_async(response)
        if (
            self._asking
            and reading.unsure
            and (chosen := await self._asking.settle(response, reading.unsure))
        ):
            self._overruled[response] = chosen
            readings.forget(response)
            reading = await readings.get_async(response)
        if reading.signature:
            self._signatures.note_detail(response.url, spec, reading.signature)

    def arrived(self, response: Response) -> Iterator[Any]:
        request, state = request_of(response), state_of(response)
        reading, records = self._behind_lists.get(response), _waiting(request)
        problem = Problem.of_status(response.status) or (None if reading.values else reading.problem)
        if problem:
            yield from self.failed(request, problem.given(response))
            return
        self._count(response.url, reading)
        if reading.goes_on and not self._following.obstacle(response, reading.goes_on[0]):
            url, so_far = reading.goes_on
            yield self._request(request, url, replace(state, part=state.part + "+"), records, so_far)
        else:
            problem = reading.problem and reading.problem.given(response)
            yield from self._finish(request, state, records, reading.values, problem, response.url)

    def failed(self, request: Request, problem: Problem) -> list[Any]:
        so_far, state = request.meta[WAITING_KEY]["so_far"], ListState.of(request)
        assert state
        values = merged(so_far["attributes"], so_far["article"]["article"]) if so_far else {}
        return self._finish(request, state, _waiting(request), values, problem, request.url)

    def single(self, response: Response) -> Any:
        if response not in self._single_items:
            self._single_items[response] = self._take_single(response)
        return self._single_items[response]

    def _take_single(self, response: Response) -> Any:
        state, reading = state_of(response), self._singles.get(response)
        self._count(response.url, reading)
        if reading.problem:
            if not Problem.of_status(response.status):  # else it was reported when it arrived
                self._outcomes.page_was_empty(state, response.url, reading.problem.given(response), False)
            return None
        if state.kind == "single":
            self._outcomes.end(replace(state, page=2, records=1), "last_page")
        url = with_keys_hidden(without_password(response.url), keys_in(response.url))
        values, scope = self._identity.of_values(reading.values), without_tracking(response.url)
        found = Found(
            reading.values, values, 0, (url, reading.confidence, None), key=values, scope=digest(scope)
        )
        return next(iter(self._items.make(request_of(response), state, [found])), None)

    def _request(
        self, source: Request, url: str, state: ListState, records: list[Found], so_far: SoFar
    ) -> Request:
        ours = {"callback": self._callback, "errback": self._errback, "dont_filter": True}
        # Before next pages, so that few records wait at a time.
        request = self._following.request(source, Submission(url), state, priority=1, **ours)
        request.meta[WAITING_KEY] = {"records": [dict(vars(found)) for found in records], "so_far": so_far}
        return request

    def _finish(
        self,
        request: Request,
        state: ListState,
        records: list[Found],
        values: Record,
        problem: Problem | None,
        url: str,
    ) -> list[Any]:
        if problem:
            self._report(url, problem, len(records))
            if problem.cause not in ("not_followed", "max_pages"):
                self._outcomes.details_failed(state, len(records))
        blank = blank_details(self._spec)
        whole = [
            replace(found, record=merged(found.record, blank | values), lacks_detail=bool(problem))
            for found in records
        ]
        return self._items.make(request, state, whole)

    def _report(self, url: str, problem: Problem, records: int) -> None:
        self._outcomes.count("detail/failed", records)
        self._outcomes.count(f"detail/failed/{problem.cause}", records)
        known = (site_of(url), problem.cause) in self._warned
        self._warned.add((site_of(url), problem.cause))
        message = "No details from %s: %s. Its detail attributes are null. Later cases are only counted"
        self._outcomes.log(logging.DEBUG if known else logging.WARNING, message, url, problem.why)

    def _count(self, url: str, reading: DetailReading) -> None:
        self._outcomes.count("detail/pages")
        if reading.confidence:
            self._outcomes.count(f"detail/confidence/{reading.confidence}")
        if reading.reused:
            self._outcomes.count("detail/reused")
        if reading.confidence == "doubtful" and (site_of(url), "doubtful") not in self._warned:
            self._warned.add((site_of(url), "doubtful"))
            message = "Details from %s are doubtful, first on %s. `model-scraper explain --detail` shows why"
            self._outcomes.log(logging.WARNING, message, site_of(url), url)

    def _spec_of(self, url: str, state: ListState) -> Spec | None:
        """The spec of the page's attributes; None where only an article is asked for."""
        if state.kind == "single":
            return standing_alone(self._spec.for_url(url))
        detail = self._spec.detail
        return detail.spec.for_url(url) if detail and detail.spec else None

    def _has_template(self, response: Response) -> bool:
        return self.templates.of(response.url).is_ready

    def _attribute_reader(self, response: Response, spec: Spec, listed: Record) -> Reader:
        if chosen := self._overruled.get(response):
            return lambda page: chosen
        known = Known(self.templates.of(response.url), self._signatures.for_details(response.url, spec))
        return partial(read_attributes, replace(spec, item_class=None), listed, known)

    def _prepare_behind_list(self, response: Response) -> Reader:
        waiting, spec = response.meta[WAITING_KEY], self._spec_of(response.url, state_of(response))
        so_far = waiting["so_far"]
        if so_far or spec is None:
            return partial(with_article, self._spec, so_far, DetailReading(so_far.get("attributes", {})))
        read = self._attribute_reader(response, spec, waiting["records"][0]["record"])
        return lambda page: with_article(self._spec, so_far, read(page), page)

    def _prepare_single(self, response: Response) -> Reader:
        return self._attribute_reader(response, standing_alone(self._spec.for_url(response.url)), {})


def _failed_reading(problem: Problem) -> DetailReading:
    return DetailReading(problem=problem)


def _waiting(request: Request) -> list[Found]:
    return [Found.from_stored(fields) for fields in request.meta[WAITING_KEY]["records"]]
