"""What became of each start page, and the counting and logging that goes with it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scrapy.crawler import Crawler
from scrapy.http import Response

from model_scraper.crawl.problems import Problem
from model_scraper.crawl.state.store import Store
from model_scraper.crawl.trail import Trail

logger = logging.getLogger(__name__)

_DEAD_ENDS = ("http_404", "http_410", "robots_txt", "ignored")

Stop = Literal[
    "unfinished",
    "last_page",
    "no_new_records",
    "max_pages",
    "max_steps",
    "no_records",
    "failed",
    "not_followed",
    "signature_changed",
]


@dataclass(frozen=True)
class Outcome:
    url: str
    pages: int = 0
    records: int = 0  # found, before pipelines and `seen`
    stop: Stop = "unfinished"
    why: str = ""  # the cause in words, where the stop alone does not tell it
    whole: bool = True  # none of its pages was left out or read in part
    dead_end: bool = False  # the page that failed is gone or forbidden, and would fail every day


def broke_off(outcomes: Sequence[Outcome]) -> bool:
    """Some of these lists gave records, but every one that did was cut short by a fault."""
    begun = [outcome for outcome in outcomes if outcome.records]
    return bool(begun) and all(outcome.stop == "failed" and not outcome.dead_end for outcome in begun)


def ended_as_asked(close_reason: str) -> bool:
    """The crawl ran to its end, or to a limit that the user set on its size."""
    return close_reason in (
        "finished",
        "closespider_itemcount",
        "closespider_pagecount",
        "closespider_timeout",
    )


class Outcomes:
    def __init__(self, crawler: Crawler, store: Store) -> None:
        self._crawler, self._store = crawler, store

    def count(self, name: str, amount: int = 1) -> None:
        if amount:
            self._crawler.stats.inc_value(f"model_scraper/{name}", amount)

    def has_begun(self, trail: Trail) -> bool:
        return self._store.get("outcomes", trail.list_id) is not None

    def note(self, trail: Trail, outcome: Outcome) -> None:
        if outcome.stop != "unfinished":
            self.count(f"stop/{outcome.stop}")
        if trail.rank is None:
            return
        # A page that a lost worker held is read again after the pages that follow it.
        earlier = self._store.lasting and self._store.get("outcomes", trail.list_id)
        if not earlier or earlier[1]["pages"] <= outcome.pages:
            self._store.put("outcomes", trail.list_id, (trail.rank, vars(outcome)))

    def stop_before(self, trail: Trail, stop: Stop, why: str, dead_end: bool = False) -> None:
        """End a list at a page that was not read."""
        self.note(
            trail, Outcome(trail.start, trail.page - 1, trail.records, stop, why, trail.whole, dead_end)
        )

    def page_failed(self, trail: Trail, url: str, problem: Problem) -> None:
        self.no_records(url, problem.cause, problem.why)
        self.stop_before(trail, "failed", problem.why, problem.cause in _DEAD_ENDS)

    def page_was_empty(self, trail: Trail, response: Response, problem: Problem) -> None:
        if Problem.of_status(response.status):
            return  # reported when it arrived, though the spider asked to see it
        problem = problem.given(response)
        # Many lists end in an empty page.
        is_usual = trail.page > 1 and problem.cause in ("no_match", "no_list")
        self.no_records(
            response.url, problem.cause, problem.why, logging.INFO if is_usual else logging.WARNING
        )
        self.note(
            trail, Outcome(trail.start, trail.page, trail.records, "no_records", problem.why, trail.whole)
        )

    def no_records(self, url: str, cause: str, why: str, level: int = logging.WARNING) -> None:
        self.count(f"no_records/{cause}")
        logger.log(level, "No records on %s: %s", url, why, extra={"spider": self._crawler.spider})

    def close_the_rest(self) -> None:
        """When nothing is left to do, a list without a stop has a next page that was never asked for."""
        for trail, outcome in self.with_trails():
            if outcome.stop == "unfinished":
                self.note(trail, replace(outcome, stop="not_followed", why="its next page was not fetched"))

    def with_trails(self) -> list[tuple[Trail, Outcome]]:
        """In the order of the start pages."""
        rows = sorted(self._store.items("outcomes"), key=lambda row: row[1][0])
        return [(Trail("list", fields["url"], id_, rank), Outcome(**fields)) for id_, (rank, fields) in rows]
