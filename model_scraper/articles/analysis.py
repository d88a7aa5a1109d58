"""The article on a page, or the reason why there is none."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from html import escape, unescape
from typing import TypedDict

from model_scraper.articles.authors import author_of
from model_scraper.articles.body import Body
from model_scraper.articles.dates import date_of
from model_scraper.articles.finding import Finding, find
from model_scraper.articles.headline import title_of
from model_scraper.articles.lines import Line
from model_scraper.articles.markup import Writer
from model_scraper.articles.phrases import is_consent_notice
from model_scraper.articles.survey import Survey
from model_scraper.articles.verdict import Verdict
from model_scraper.confidence import Confidence
from model_scraper.document import Document, PageError, PageSource


class Article(TypedDict):
    title: str | None
    text: str
    html: str
    author: str | None
    date: datetime.date | None
    lang: str | None
    url: str | None


ARTICLE_KEYS = tuple(Article.__annotations__)

_OBJECTIONS = {
    "teasers": "it is a listing: its text is teasers, each under a link",
    "scraps": "it is a listing or a table: its text is labels and cells, not sentences",
    "figures": "it is a listing or a table: its paragraphs are mixed with prices, scores or dates",
    "after_other_content": "it is a listing: its paragraphs only follow other content",
    "out_of_place": "its only paragraphs are in a footer, a sidebar or comments",
    "declared_listing": "it declares itself a listing, a search page or a product",
    "wall": "it only asks the reader to log in, subscribe or enable JavaScript",
    "consent": "it is a consent page: its prose is about cookies and privacy",
    "": "it has too little prose",
}
_SHORTEST_EMBEDDED = 300
_SHORTEST_REPEAT = 60


@dataclass(frozen=True)
class ArticleAnalysis:
    article: Article | None
    confidence: Confidence  # with no article it is always "doubtful"
    reason: str


def extract_article(
    page: PageSource, url: str = "", *, now: datetime.datetime | None = None
) -> Article | None:
    """The article on a page (str, bytes, Selector or Response), or None if it holds none."""
    return analyze_article(page, url, now=now).article


def analyze_article(
    page: PageSource, url: str = "", *, now: datetime.datetime | None = None
) -> ArticleAnalysis:
    """The article, how sure that is, and why."""
    try:
        return analyze_page(Document.of(page, url, now))
    except PageError as error:
        return ArticleAnalysis(None, "doubtful", f"no article: {error}")


def analyze_page(page: Document, earlier: str = "") -> ArticleAnalysis:
    """A page that continues an ``earlier`` text needs no evidence of its own, only no objection."""
    survey, finding = find(page)
    confidence = finding.verdict.confidence if finding else None
    if finding and earlier and finding.verdict.objection not in ("wall", "teasers", "out_of_place"):
        confidence = confidence or "doubtful"
    shown = finding.body.prose if finding and confidence else 0
    if not earlier and (embedded := _embedded(survey, max(_SHORTEST_EMBEDDED, 5 * shown))):
        reason = "the page shows little or none of the text, which comes from its JSON-LD"
        return ArticleAnalysis(embedded, "likely", reason)
    if not finding or not confidence:
        return ArticleAnalysis(None, "doubtful", f"no article: {_objection(survey, finding)}")
    body = finding.body
    lines = _new(body.kept, earlier) if earlier else body.kept
    text, html = Writer(page, body.span.frame).write(lines, body.captions)
    return ArticleAnalysis(_article(survey, body, text, html), confidence, _support(body, finding.verdict))


def whole_page(page: Document) -> Article:
    """All that a page shows, in an article's form."""
    survey = Survey(page, with_menus=True)
    return _article(survey, None, *Writer(page, page.root).write(survey.lines))


def _new(lines: list[Line], earlier: str) -> list[Line]:
    """Without the lead and the notes that a site repeats on every page of an article."""
    said = "".join(earlier.split())
    return [line for line in lines if line.size < _SHORTEST_REPEAT or "".join(line.text.split()) not in said]


def _embedded(survey: Survey, shortest: float) -> Article | None:
    """JSON-LD's ``articleBody``, which is markup or lines of text."""
    source = survey.metadata.body
    if len(source) <= shortest:
        return None
    if "</" not in source:
        source = "".join(f"<p>{escape(unescape(line))}</p>" for line in source.splitlines())
    inner = whole_page(Document.of(source, survey.page.base_url))
    return _article(survey, None, inner["text"], inner["html"]) if len(inner["text"]) > shortest else None


def _article(survey: Survey, body: Body | None, text: str, html: str) -> Article:
    return Article(
        title=title_of(survey.headline, survey.titles),
        text=text,
        html=html,
        author=author_of(survey, body),
        date=date_of(survey, body),
        lang=survey.page.language or survey.metadata.language or None,
        url=survey.metadata.url or None,
    )


def _support(body: Body, verdict: Verdict) -> str:
    clues = ", ".join(f"{name} {value:+.1f}" for name, value in verdict.evidence.items() if abs(value) >= 0.1)
    return f"the text is in <{body.span.frame.tag}>; evidence: {clues}"


def _objection(survey: Survey, finding: Finding | None) -> str:
    notices = sum(line.size for line in survey.lines if is_consent_notice(line.text))
    if notices > survey.weight(survey.paragraphs):
        return _OBJECTIONS["consent"]
    if finding:
        return _OBJECTIONS[finding.verdict.objection]
    if not any(line.size for line in survey.lines):
        return "it shows no text; it may need a browser"
    return "it has no paragraphs of its own, only links, labels and notices"
