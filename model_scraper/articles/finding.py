"""The steps from a page to a verdict: survey it, choose a box, make a body of it, judge that."""

from __future__ import annotations

from dataclasses import dataclass

from model_scraper.articles.body import Body
from model_scraper.articles.candidates import best_box
from model_scraper.articles.layout import Layout
from model_scraper.articles.metadata import Declared
from model_scraper.articles.scope import is_surely_foreign, likely_scope
from model_scraper.articles.survey import Survey
from model_scraper.articles.verdict import Verdict, judge
from model_scraper.document import Document

_AMPLE_PROSE = 800


@dataclass(frozen=True)
class Finding:
    body: Body
    verdict: Verdict


def find(page: Document) -> tuple[Survey, Finding | None]:
    """A page that calls itself an article is read near its headline first, and whole only in doubt."""
    metadata = Declared(page)
    if metadata.declares_article:
        survey = Survey(page, metadata, Layout(likely_scope(page.tree), skips=is_surely_foreign))
        finding = _best_text(survey)
        if finding and finding.verdict.confidence == "sure" and finding.body.prose >= _AMPLE_PROSE:
            return survey, finding
    survey = Survey(page, metadata, Layout(page.tree))
    return survey, _best_text(survey)


def _best_text(survey: Survey) -> Finding | None:
    core = best_box(survey)
    body = Body(survey, core) if core else None
    return Finding(body, judge(body)) if body and body.prose else None
