"""An article read over its pages, one call a page, with no network of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.articles.analysis import Article, analyze_page
from model_scraper.articles.headline import same_title
from model_scraper.confidence import Confidence
from model_scraper.document import Document, PageError, PageSource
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
    unread_url: str | None = None  # the next page, where the limit on pages keeps it from being read

    @property
    def state(self) -> dict[str, Any]:
        """Plain data to pass as ``earlier`` with the page at ``next_url``."""
        return {"version": _STATE_VERSION, **vars(self)}


def read_article(
    page: PageSource, url: str = "", earlier: Mapping[str, Any] | None = None, max_pages: int = MAX_PAGES
) -> Reading:
    """Read one page. A later page that is another story, or adds nothing, ends the article as it was."""
    read = _restored(earlier) if earlier else None
    begun = read.article if read else None
    try:
        parsed = Document.of(page, url)
        found = analyze_page(parsed, begun["text"] if begun else "")
    except PageError as error:
        return read or Reading(None, "doubtful", f"no article: {error}")
    article = _joined(begun, found.article) if begun and found.article else found.article
    read = read or Reading(None, found.confidence, found.reason)
    if article is None:
        return read
    pages = (*read.pages, parsed.url)
    following = next_part(parsed)
    read = replace(read, article=article, pages=pages, next_url=None if following in pages else following)
    return read if len(pages) < max_pages else replace(read, next_url=None, unread_url=read.next_url)


def _restored(state: Mapping[str, Any]) -> Reading:
    return Reading(state["article"], state["confidence"], state["reason"], pages=tuple(state["pages"]))


def _joined(article: Article, part: Article) -> Article | None:
    news = any(line not in article["text"] for line in part["text"].splitlines())
    if not news or not same_title(article["title"], part["title"]):
        return None
    return {**article, "text": f"{article['text']}\n\n{part['text']}", "html": article["html"] + part["html"]}
