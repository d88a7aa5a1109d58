"""What a page of a list holds: its records, their links, and its next page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from model_scraper.crawl.identity import Identity
from model_scraper.crawl.items import Found
from model_scraper.crawl.problems import Problem
from model_scraper.document import Document
from model_scraper.pagination import next_page, pinned_page
from model_scraper.records import Signature, analyze
from model_scraper.signature import LEVELS, Confidence
from model_scraper.spec import Spec


@dataclass(frozen=True)
class ListReading:
    found: list[Found] = field(default_factory=list)
    problem: Problem | None = None
    confidence: Confidence = "doubtful"
    unbacked: Sequence[str] = ()
    left_out: dict[str, int] = field(default_factory=dict)  # entries, by the required attribute they lack
    signature: Signature | None = None
    template: str = ""  # the id of the known signature that fitted
    change: str = ""  # why none did, as an aside
    next_url: str | None = None
    links: dict[str, str | None] = field(
        default_factory=dict
    )  # each detail link, or None if it may not be followed
    places: Callable[[], Sequence[str]] = tuple  # gives the records' XPaths, for a browser


def read_list(
    spec: Spec, identity: Identity, signatures: dict[str, Signature], with_places: bool, page: Document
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
        left_out=analysis.left_out,
        signature=analysis.signature,
        template=_source_of(analysis.signature, signatures) if analysis.reused else "",
        change=f" ({change})" if change else "",
        next_url=pinned_page(page, pin.xpath) if pin else next_page(page),
        links={link: page.destination(link) for link in links if link},
        places=lambda: analysis.places,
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
            old.layouts == signature.layouts,
            set(old.markup) <= set(signature.markup),
        )

    return max(known, key=likeness) if len(known) > 1 else next(iter(known))


def joined(snapshots: list[ListReading]) -> ListReading:
    """One page's overlapping snapshots, oldest first, as one list."""
    full = [reading for reading in snapshots if reading.found]
    if len(snapshots) == 1 or not full:
        return snapshots[-1]
    unique = {found.digest: found for reading in full for found in reading.found}
    # Entries that were left out cannot be told apart, so a sum could count one several times.
    left_out = reduce(or_, (Counter(reading.left_out) for reading in full))
    return replace(
        full[-1],
        left_out=dict(left_out),
        found=[replace(found, position=position) for position, found in enumerate(unique.values())],
        links={link: url for reading in full for link, url in reading.links.items()},
    )


def doubted(reading: ListReading) -> ListReading:
    found = [replace(one, source=(one.source[0], "doubtful", one.source[2])) for one in reading.found]
    return replace(reading, found=found, confidence="doubtful")
