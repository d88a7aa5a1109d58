"""An article read over its pages, one call a page, with no network of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from model_scraper.articles.analysis import Article, analyze_page
from model_scraper.articles.headline import same_title
from model_scraper.articles.verdict import Confidence
from model_scraper.page import Page, PageError, PageSource
from model_scraper.pagination import next_part

MAX_PAGES = 20
_STATE_VERSION = 1  # a state waits in job directories


@dataclass(frozen=True)
class Reading:
    article: Article | None  # as far as it has been read
    confidence: Confidence
    reason: str
    next_url: str | None = None
    pages: tuple[str, ...] = ()

    @property
    def state(self) -> dict[str, Any]:
        """Plain data to pass as ``earlier`` with the page at ``next_url``."""
        return {"version": _STATE_VERSION, **vars(self)}


def read_article(
    page: PageSource, url: str = "", earlier: Mapping[str, Any] | None = None, max_pages: int = MAX_PAGES
) -> Reading:
    """Read one page. A later page that is another story, or adds nothing, ends the article as it was."""
    so_far = earlier and Reading(
        earlier["article"], earlier["confidence"], earlier["reason"], None, earlier["pages"]
    )
    try:
        parsed = Page.of(page, url)
        found = analyze_page(parsed, continued=bool(so_far))
    except PageError as error:
        return so_far or Reading(None, "doubtful", f"no article: {error}")
    if found.article is None:
        return so_far or Reading(None, found.confidence, found.reason)
    article: Article | None = found.article
    if so_far and so_far.article:
        known = {line for line in so_far.article["text"].splitlines() if len(line) > 40}
        article = _joined(so_far.article, found.article, known)
        if article is None:
            return so_far
    first = so_far or Reading(article, found.confidence, found.reason)
    pages = (*first.pages, parsed.url)
    following = next_part(parsed) if len(pages) < max_pages else None
    return Reading(article, first.confidence, first.reason, None if following in pages else following, pages)


def _joined(article: Article, part: Article, known: set[str]) -> Article | None:
    if not same_title(article["title"], part["title"]):
        return None
    repeated = [line for line in part["text"].splitlines() if line in known]
    if sum(map(len, repeated)) > 0.8 * len(part["text"]) or part["text"] in article["text"]:
        return None
    joined = article.copy()
    joined["text"] += "\n\n" + part["text"]
    joined["html"] += part["html"]
    return joined
