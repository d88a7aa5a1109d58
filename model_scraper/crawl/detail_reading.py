"""What a page of one record holds: its attributes, or its article."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from model_scraper.articles import ARTICLE_KEYS, read_article
from model_scraper.crawl.identity import Record
from model_scraper.crawl.problems import Problem
from model_scraper.detail import Template, read_detail
from model_scraper.document import Document
from model_scraper.spec import Spec

# Between an article's pages: the detail "attributes", and the state of the "article" reader.
SoFar = dict[str, Any]


@dataclass(frozen=True)
class DetailReading:
    values: Record = field(default_factory=dict)
    problem: Problem | None = None
    doubtful: bool = False
    goes_on: tuple[str, SoFar] | None = None  # an article's next page


def blank_details(spec: Spec) -> Record:
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    blank: Record = {a.name: None if a.count is None else [] for a in behind if not a.dont_extract}
    return blank | dict.fromkeys(ARTICLE_KEYS if spec.detail and spec.detail.article else ())


def merged(record: Record, values: Record) -> Record:
    """Where an article has a key of the same name, the record's own value stands."""
    return record | {name: value for name, value in values.items() if record.get(name) is None}


def read_behind_list(
    spec: Spec, known: Record, so_far: SoFar, template: Template, page: Document
) -> DetailReading:
    assert spec.detail
    reading = DetailReading(so_far.get("attributes", {}))
    if spec.detail.spec and not so_far:
        detail = read_detail(page, spec.detail.spec.for_url(page.url), known, template)
        reading = DetailReading(detail.values, Problem("no_record", detail.reason) if detail.reason else None)
    if not spec.detail.article:
        return reading
    story = read_article(page, earlier=so_far.get("article"))
    if story.article is None:
        return replace(reading, problem=Problem("no_article", story.reason))
    cut = Problem("max_pages", f"its article goes on past the limit of {len(story.pages)} pages")
    return DetailReading(
        merged(reading.values, dict(story.article)),
        cut if story.unread_url else reading.problem,
        story.confidence == "doubtful",
        (story.next_url, {"attributes": reading.values, "article": story.state}) if story.next_url else None,
    )


def read_single(spec: Spec, template: Template, page: Document) -> DetailReading:
    spec = spec.for_url(page.url)
    if spec.detail and spec.detail.spec:  # the page may lack what only the list shows
        listed = tuple(replace(attribute, optional=True) for attribute in spec.attributes)
        spec = replace(spec, attributes=listed + spec.detail.spec.attributes)
    detail = read_detail(page, spec, {}, template)
    return DetailReading(detail.values, Problem("no_record", detail.reason) if detail.reason else None)
