"""What a page of a list holds: its records, their links, and its next page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from operator import or_
from typing import Any

from model_scraper.crawl.identity import Found, Identity, Record, digest, without_tracking
from model_scraper.crawl.problems import Problem
from model_scraper.document import Document, Element
from model_scraper.pagination import Submission, next_page, next_submission, pinned_page
from model_scraper.records import Analysis, analyze
from model_scraper.redaction import keys_in, with_keys_hidden
from model_scraper.signature import LEVELS, Confidence, Signature
from model_scraper.spec import Spec
from model_scraper.urls import site_of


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
    next: Submission | None = None
    links: dict[str, str | None] = field(default_factory=dict)  # where each detail link may be followed to
    places: Callable[[], Sequence[str]] = tuple  # gives the records' XPaths
    document: Document | None = None
    row_numbers: dict[str, str] = field(default_factory=dict)  # by key, where a grid numbers its rows
    analysis: Analysis[Any] | None = None

    @property
    def entries(self) -> int:
        return len(self.found) + sum(self.left_out.values())

    @property
    def values_per_record(self) -> float:
        values = (value for found in self.found for value in found.record.values())
        return sum(value not in (None, []) for value in values) / max(1, len(self.found))

    @property
    def has_gaps(self) -> bool:
        records = [found.record for found in self.found]
        is_empty = (
            (all(record[name] in (None, []) for record in records) for name in records[0])
            if records
            else [True]
        )
        return bool(self.unbacked) or any(is_empty)

    @property
    def is_data(self) -> bool:
        """The page is JSON or XML."""
        return bool(self.document and self.document.data)

    @property
    def is_single(self) -> bool:
        """The page is about its one record, which no signature of a list has read."""
        return bool(self.found) and self.signature is None

    def elements(self) -> list[Element]:
        """Return each record's first element, in the latest snapshot."""
        reading = self.analysis and self.analysis.reading
        return [row.node.element for row in reading.rows] if reading else []

    def first_element(self) -> Element | None:
        return next(_elements(self.document, self.places()[:1]), None) if self.document else None


@dataclass(frozen=True)
class ListReader:
    spec: Spec
    identity: Identity
    with_places: bool

    def read(
        self, signatures: dict[str, Signature], start: str, encoding: str, page: Document
    ) -> ListReading:
        analysis = analyze(page, self.spec, signature=list(signatures.values()))
        onward = self._next(page, encoding)
        if not analysis.records or analysis.signature is None:
            problem = Problem(analysis.cause, analysis.reason)
            return ListReading(problem=problem, next=onward, document=page, analysis=analysis)
        keys = keys_in(start) + keys_in(page.url)
        records = [with_keys_hidden(one, keys) for one in analysis.records] if keys else analysis.records
        places = analysis.places if self.with_places else [None] * len(records)
        digests = [self.identity.of_values(record) for record in records]
        rows = self._rows(page, records, digests, lambda: analysis.places)
        url, level = with_keys_hidden(page.url, keys), analysis.confidence
        found = [
            Found(records[at], digests[at], at, (url, level, places[at]), key=key, scope=scope)
            for at, (key, scope) in enumerate(rows)
        ]
        links = {record[self.spec.detail.link] for record in analysis.records} if self.spec.detail else set()
        numbers = (row.node.get("aria-rowindex") for row in analysis.reading.rows) if analysis.reading else ()
        change = analysis.reading and analysis.reading.change
        return ListReading(
            found,
            confidence=level,
            unbacked=_weakest(analysis.attribute_confidence),
            left_out=analysis.left_out,
            signature=analysis.signature,
            template=_source_of(analysis.signature, signatures) if analysis.reused else "",
            change=f" ({change})" if change else "",
            next=onward,
            links={with_keys_hidden(link, keys): page.destination(link) for link in links if link},
            places=lambda: analysis.places,
            document=page,
            analysis=analysis,
            row_numbers={one.key: number for one, number in zip(found, numbers, strict=False) if number},
        )

    def _next(self, page: Document, encoding: str) -> Submission | None:
        pin = self.spec.for_url(page.url).next
        url = pinned_page(page, pin.xpath) if pin else next_page(page)
        return Submission(url) if url else None if pin else next_submission(page, encoding)

    def _rows(
        self, page: Document, records: list[Record], digests: list[str], places: Callable[[], Sequence[str]]
    ) -> Iterator[tuple[str, str]]:
        """Yield each record's key and scope. With no link among its values, its whole row tells it apart."""
        elements = cache(lambda: list(_elements(page, places())))
        whole_page = cache(lambda: digest(digests))
        times: Counter[str] = Counter()
        for at, (record, key) in enumerate(zip(records, digests, strict=True)):
            scope = ""
            if not self.identity.has_link(record):
                links, words = _contents(elements()[at])
                key, scope = digest([key, links, words]), site_of(page.url) + ("/" if links else whole_page())
            yield f"{key}#{times[key]}" if key in times else key, scope
            times[key] += 1


def _elements(page: Document, places: Iterable[str]) -> Iterator[Element | None]:
    """Yield the element at each XPath. Siblings are looked up once, so that a long list costs no more."""
    siblings: Callable[[str], Any] = cache(lambda path: page.tree.xpath(path))
    for place in places:
        path, _, index = place.removesuffix("]").rpartition("[")
        found = siblings(path)[int(index) - 1 : int(index)] if index.isdecimal() else []
        yield found[0] if found else None


def _contents(row: Element | None) -> tuple[list[str], list[str]]:
    if row is None:
        return [], []
    hrefs = (link.get("href", "") for link in row.iter("a"))
    links = [without_tracking(href) for href in hrefs if href and not href.startswith(("#", "javascript:"))]
    return links, " ".join(map(str, row.itertext())).split()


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
    unique = _each_once(full)
    # Entries that were left out cannot be told apart, so a sum could count one several times.
    left_out = reduce(or_, (Counter(reading.left_out) for reading in full))
    return replace(
        full[-1],
        left_out=dict(left_out),
        found=[replace(found, position=position) for position, found in enumerate(unique)],
        links={link: url for reading in full for link, url in reading.links.items()},
    )


def _each_once(snapshots: list[ListReading]) -> list[Found]:
    """A grid draws a row's cells bit by bit, so its number tells a row better than its contents do."""
    unique: dict[str, Found] = {}
    numbered: dict[str, str] = {}
    for reading in snapshots:
        for found in reading.found:
            number = reading.row_numbers.get(found.key)
            earlier = unique[numbered[number]] if number in numbered else None
            if number and earlier and _adds_to(found.record, earlier.record):
                unique[numbered[number]] = found
            elif not (earlier and _adds_to(earlier.record, found.record)):
                key = f"{found.key} {number}" if number else found.key
                unique[key] = found
                numbered |= {number: key} if number else {}
    return list(unique.values())


def _adds_to(record: Record, other: Record) -> bool:
    return all(value in (None, [], record[name]) for name, value in other.items())


def doubted(reading: ListReading) -> ListReading:
    found = [replace(one, source=(one.source[0], "doubtful", one.source[2])) for one in reading.found]
    return replace(reading, found=found, confidence="doubtful")
