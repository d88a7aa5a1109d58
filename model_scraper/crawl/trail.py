"""Where a request stands in its list. It is plain data in meta, so job directories and Redis keep it."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Any, Literal

from scrapy import Request

from model_scraper.crawl.identity import digest

TRAIL_KEY = "_model_scraper_trail"

# "single" is a page for the spider's own call of extract_detail; "detail" is one behind a list's record.
Kind = Literal["list", "single", "detail", "gone"]


@dataclass(frozen=True)
class Trail:
    kind: Kind
    start: str  # the URL of the list's first page
    list_id: str
    rank: int | None = None  # the order among start pages; None for a list that the spider came upon
    page: int = 1
    records: int = 0  # on the pages before this one
    whole: bool = True  # no page before this one was left out
    signature: str = ""  # the id of the first page's signature
    part: str = ""  # tells apart the detail requests of one page

    @classmethod
    def at_start(cls, request: Request, kind: Kind, rank: int, repeat: int = 0) -> Trail:
        """A start page has the same id for every worker, and in every run."""
        return cls(kind, request.url, digest([request.url, request.body, repeat]), rank)

    @classmethod
    def come_upon(cls, request: Request, kind: Kind) -> Trail:
        return cls(kind, request.meta.get("redirect_urls", [request.url])[0], secrets.token_hex(10))

    @classmethod
    def of(cls, request: Request) -> Trail | None:
        fields = request.meta.get(TRAIL_KEY)
        return cls(**fields) if fields else None

    def as_meta(self) -> dict[str, Any]:
        return {TRAIL_KEY: dict(vars(self))}

    @property
    def task(self) -> str:
        """The same for the same piece of work, whichever worker comes to it."""
        return f"{self.list_id}:{self.kind}:{self.page}:{self.part}"

    @property
    def is_first(self) -> bool:
        return self.page == 1 and self.kind in ("list", "single")
