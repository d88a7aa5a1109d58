"""From a response to what it holds. The work changes no state of the crawl, so it may run in a thread."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from scrapy.http import Response, TextResponse

from model_scraper.crawl.identity import Identity
from model_scraper.crawl.items import Found
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.threads import off_reactor
from model_scraper.page import Page, PageError
from model_scraper.pagination import next_page, pinned_page
from model_scraper.pagination.links import destination
from model_scraper.records import Signature, analyze
from model_scraper.records.analysis import LEVELS, Confidence
from model_scraper.spec import Spec

logger = logging.getLogger(__name__)
Result = TypeVar("Result")


class Readings(Generic[Result]):
    """Works each response once, however often the middlewares and the callback ask.

    ``prepare`` runs on the reactor, and gives the work to do on the parsed page.
    """

    def __init__(
        self, prepare: Callable[[Response], Callable[[Page], Result]], failed: Callable[[Problem], Result]
    ) -> None:
        self._prepare, self._failed = prepare, failed
        self._done: WeakKeyDictionary[Response, Result] = WeakKeyDictionary()

    def get(self, response: Response) -> Result:
        if response not in self._done:
            self._done[response] = self._read(response, self._prepare(response))
        return self._done[response]

    async def get_async(self, response: Response) -> Result:
        if response not in self._done:
            work = self._prepare(response)
            self._done[response] = await off_reactor(response, lambda: self._read(response, work))
        return self._done[response]

    def _read(self, response: Response, work: Callable[[Page], Result]) -> Result:
        if not isinstance(response, TextResponse):
            return self._failed(Problem("not_html", "it is not a web page"))
        cached = response.request and response.request.meta.get("cache_timestamp")
        try:
            return work(Page(response.text, response.url, datetime.fromtimestamp(cached) if cached else None))
        except PageError as error:
            return self._failed(Problem("limit", str(error)))
        except Exception as error:  # costs this page, and neither its list's records nor the crawl
            logger.exception("Reading %s failed", response.url)
            return self._failed(Problem("error", f"reading it raised {error!r}"))


@dataclass(frozen=True)
class ListReading:
    found: list[Found] = field(default_factory=list)
    problem: Problem | None = None
    confidence: Confidence = "doubtful"
    unbacked: Sequence[str] = ()
    signature: Signature | None = None
    template: str = ""  # the id of the known signature that fitted
    change: str = ""  # why none did, as an aside
    next_url: str | None = None
    links: dict[str, str | None] = field(
        default_factory=dict
    )  # each detail link, or None if it may not be followed


def read_list(
    spec: Spec, identity: Identity, signatures: dict[str, Signature], with_places: bool, page: Page
) -> ListReading:
    analysis = analyze(page, spec, page.url, list(signatures.values()))
    if not analysis.records or analysis.signature is None:
        return ListReading(problem=Problem(analysis.cause, analysis.reason))
    places: Sequence[str | None] = analysis.places if with_places else [None] * len(analysis.records)
    change = analysis.reading and analysis.reading.change
    found = [
        Found(record, identity.of_values(record), position, (page.url, analysis.confidence, place))
        for position, (record, place) in enumerate(zip(analysis.records, places, strict=True))
    ]
    pin = spec.for_url(page.url).next
    links = {record[spec.detail.link] for record in analysis.records} if spec.detail else set()
    return ListReading(
        found,
        confidence=analysis.confidence,
        unbacked=_weakest(analysis.attribute_confidence),
        signature=analysis.signature,
        template=_source_of(analysis.signature, signatures) if analysis.reused else "",
        change=f" ({change})" if change else "",
        next_url=pinned_page(page, pin.xpath) if pin else next_page(page),
        links={link: destination(page, link) for link in links if link},
    )


def _weakest(levels: dict[str, Confidence]) -> list[str]:
    lowest = min(levels.values(), key=LEVELS.index, default="sure")
    return [name for name, level in levels.items() if level == lowest != "sure"]


def _source_of(signature: Signature, known: dict[str, Signature]) -> str:
    """A signature that fits may come back grown by what the page added to it."""

    def likeness(id_: str) -> tuple[bool, bool, bool]:
        old = known[id_]
        return (
            old == signature,
            old.templates == signature.templates,
            set(old.markup) <= set(signature.markup),
        )

    return max(known, key=likeness) if len(known) > 1 else next(iter(known))


def joined(snapshots: list[ListReading]) -> ListReading:
    """One page's overlapping snapshots, oldest first, as one list."""
    full = [reading for reading in snapshots if reading.found]
    if len(snapshots) == 1 or not full:
        return snapshots[-1]
    unique = {found.digest: found for reading in full for found in reading.found}
    return replace(
        full[-1],
        found=[replace(found, position=position) for position, found in enumerate(unique.values())],
        links={link: url for reading in full for link, url in reading.links.items()},
    )
