"""Where a request stands in its list. It is plain data in meta, so job directories and Redis keep it."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, replace
from typing import Any, Literal

from scrapy import Request

from model_scraper.crawl.identity import digest

STATE_KEY = "_model_scraper_trail"  # stored jobs hold this name, and those of the fields

# "single" is a page for the spider's own call of extract_detail; "detail" is one behind a list's record.
Kind = Literal["list", "single", "detail", "gone"]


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

    @classmethod
    def at_start(cls, request: Request, kind: Kind, rank: int, repeat: int = 0) -> ListState:
        """A start page has the same id for every worker, and in every run."""
        return cls(kind, request.url, digest([request.url, request.body, repeat]), rank)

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
