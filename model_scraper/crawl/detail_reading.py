"""What a page of one record holds: its attributes, or its article."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from model_scraper.articles import ARTICLE_KEYS, read_article
from model_scraper.crawl.identity import Record
from model_scraper.crawl.problems import Problem
from model_scraper.detail import DetailAnalysis, Template, read_detail
from model_scraper.detail.api import open_layout
from model_scraper.document import Document
from model_scraper.signature import Confidence, Signature
from model_scraper.spec import Spec

# Between an article's pages: the detail "attributes", and the state of the "article" reader.
SoFar = dict[str, Any]


@dataclass(frozen=True)
class DetailReading:
    values: Record = field(default_factory=dict)
    problem: Problem | None = None
    doubtful: bool = False
    goes_on: tuple[str, SoFar] | None = None  # an article's next page
    confidence: Confidence | None = None  # of its attributes
    reused: bool = False
    signature: Signature | None = None  # where it is worth keeping
    unsure: DetailAnalysis[Any] | None = None  # where a language model could be asked


@dataclass(frozen=True)
class Known:
    """What a site's earlier detail pages have taught."""

    template: Template
    signatures: Sequence[Signature]


def blank_details(spec: Spec) -> Record:
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    blank: Record = {a.name: None if a.count is None else [] for a in behind if not a.dont_extract}
    return blank | dict.fromkeys(ARTICLE_KEYS if spec.detail and spec.detail.article else ())


def merged(record: Record, values: Record) -> Record:
    """Where an article has a key of the same name, the record's own value stands."""
    return record | {name: value for name, value in values.items() if record.get(name) is None}


def reading_of(analysis: DetailAnalysis[Any], is_worth_keeping: bool = True) -> DetailReading:
    unsure = analysis if open_layout(analysis) else None
    if analysis.record is None:
        return DetailReading(analysis.values, Problem("no_record", analysis.reason), unsure=unsure)
    signature = analysis.signature if is_worth_keeping or analysis.reused else None
    return DetailReading(
        analysis.values,
        confidence=analysis.confidence,
        reused=analysis.reused,
        signature=signature,
        unsure=unsure,
    )


def read_attributes(spec: Spec, listed: Record, known: Known, page: Document) -> DetailReading:
    """Until the site's template is known, a signature might keep the shop's phone number for a product's."""
    is_worth_keeping = known.template.is_ready
    return reading_of(read_detail(page, spec, known.signatures, listed, known.template), is_worth_keeping)


def with_article(spec: Spec, so_far: SoFar, reading: DetailReading, page: Document) -> DetailReading:
    """The attributes' reading, and the article where the spec asks for one."""
    assert spec.detail
    if not spec.detail.article:
        return reading
    story = read_article(page, earlier=so_far.get("article"))
    if story.article is None:
        return replace(reading, problem=Problem("no_article", story.reason))
    cut = Problem("max_pages", f"its article continues past the limit of {len(story.pages)} pages")
    return replace(
        reading,
        values=merged(reading.values, dict(story.article)),
        problem=cut if story.unread_url else reading.problem,
        doubtful=story.confidence == "doubtful",
        goes_on=(story.next_url, {"attributes": reading.values, "article": story.state})
        if story.next_url
        else None,
    )
