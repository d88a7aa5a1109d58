"""Where a request stands in its list. It is plain data in meta, so job directories and Redis keep it."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, replace
from typing import Any, Literal

from scrapy import Request

from model_scraper.crawl.identity import digest
from model_scraper.crawl.ranges import counts_pages
from model_scraper.pagination import Submission

STATE_KEY = "_model_scraper_trail"  # stored jobs hold this name, and those of the fields
RANGE_KEY = "_model_scraper_range"  # in a start page's meta: the URL with a range that it is one of

# "single" is a page for the spider's own call of extract_detail; "detail" is one behind a list's record.
# A "guide" is a sitemap or the description of a search, and holds no records.
Kind = Literal["list", "single", "detail", "guide", "gone"]


@dataclass(frozen=True)
class ListState:
    kind: Kind
    start: str  # the URL of the list's first page
    list_id: str
    rank: int | None = None  # the order among start pages; None for a list that the spider came upon
    page: int = 1
    records: int = 0  # on the pages before this one
    whole: bool = True  # no page before this one was left out
    signature: str = ""  # the id of the first page's signature
    part: str = ""  # tells apart the detail requests of one page
    fault: str = ""  # why a page before this one was read short
    evidence: dict[str, Any] | None = None  # what the pages before this one have shown: see completeness.py
    source: str = ""  # the start page as it was given, where it stands for several lists
    parent: str = ""  # the id of the start page whose site is being explored
    step: str = ""  # what the page is fetched for: one of navigation.plan's steps, "search" or "results"

    @classmethod
    def at_start(cls, request: Request, kind: Kind, rank: int, repeat: int = 0) -> ListState:
        """A start page has the same id for every worker, and in every run."""
        id_ = digest([request.url, request.body, repeat])
        return cls(kind, request.url, id_, rank, source=request.meta.get(RANGE_KEY, ""))

    @classmethod
    def come_upon(cls, request: Request, kind: Kind) -> ListState:
        return cls(kind, request.meta.get("redirect_urls", [request.url])[0], secrets.token_hex(10))

    def of_gone_records(self) -> ListState:
        """They sort after all of the list's pages."""
        return replace(self, kind="gone", page=999_999_999)

    @classmethod
    def of(cls, request: Request) -> ListState | None:
        fields = request.meta.get(STATE_KEY)
        return cls(**fields) if fields else None

    def as_meta(self) -> dict[str, Any]:
        return {STATE_KEY: dict(vars(self))}

    @property
    def task(self) -> str:
        """The same for the same piece of work, whichever worker comes to it."""
        return f"{self.list_id}:{self.kind}:{self.page}:{self.part}"

    @property
    def is_first(self) -> bool:
        return self.page == 1 and self.kind in ("list", "single")

    @property
    def holds_records(self) -> bool:
        return self.kind not in ("guide", "gone")

    @property
    def owner(self) -> str:
        """The id of the start page that it is reported under."""
        return self.parent or self.list_id

    @property
    def given(self) -> str:
        """The start page, as the user wrote it."""
        return self.source or self.start

    @property
    def is_numbered_page(self) -> bool:
        """It is one of a range of start pages that are themselves the pages of a list."""
        return bool(self.source) and not self.step and counts_pages(self.source)


Onward = tuple[Submission, ListState]
