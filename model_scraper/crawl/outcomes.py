"""What became of each start page, and the counting and logging that goes with it."""

from __future__ import annotations

import logging
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal

from scrapy.crawler import Crawler

from model_scraper.crawl.completeness import Evidence
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.state.store import Store
from model_scraper.wording import amount

logger = logging.getLogger(__name__)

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
    "no_results",
    "explored",
    "nothing_new",
]


@dataclass(frozen=True)
class Outcome:
    url: str
    pages: int = 0
    records: int = 0  # found, before pipelines and `seen`
    stop: Stop = "unfinished"
    why: str = ""  # the cause in words, where the stop alone does not tell it
    whole: bool = True  # it did not break off, and none of its pages was left out
    broke_off: bool = False  # it has more than was read, or nothing shows that it has not
    source: str = ""  # the start page as it was given, where that stands for several lists
    lists: tuple[Outcome, ...] = ()  # those that were found on its site

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Outcome:
        """A job of format 1 has no `broke_off`, and a `dead_end`."""
        known = {name: value for name, value in fields.items() if name != "dead_end"}
        known.setdefault("broke_off", fields["stop"] in ("failed", "no_records"))
        return cls(**known)


class Outcomes:
    def __init__(self, crawler: Crawler, store: Store) -> None:
        self._crawler, self._store = crawler, store
        self._said: set[str] = set()
        self.final: list[Outcome] | None = None  # once the crawl has ended

    def count(self, name: str, amount: int = 1) -> None:
        if amount:
            self._crawler.stats.inc_value(f"model_scraper/{name}", amount)

    def log(self, level: int, message: str, *values: object) -> None:
        logger.log(level, message, *values, extra={"spider": self._crawler.spider})

    def has_begun(self, state: ListState) -> bool:
        return self._store.get("outcomes", state.list_id) is not None

    def begin(self, state: ListState) -> None:
        if not state.parent:  # a page of a site is no list until it has been read as one
            self._note(state, Outcome(state.start))

    def hand_over(self, state: ListState) -> None:
        """The start page has no outcome of its own: its searches have, or another start page on its site."""
        self._store.put("handed_over", state.owner, True)

    def is_handed_over(self, state: ListState) -> bool:
        return bool(self._store.get("handed_over", state.owner))

    def lists_of(self, site_id: str) -> list[Outcome]:
        return [Outcome.from_stored(fields) for _, (_, fields) in self._store.items(f"lists:{site_id}")]

    def look_failed(self, state: ListState, problem: Problem) -> None:
        self._store.put(f"failed_looks:{state.parent}", state.start, vars(problem))

    def failed_looks(self, site_id: str) -> dict[str, Problem]:
        return {url: Problem(**fields) for url, fields in self._store.items(f"failed_looks:{site_id}")}

    def found_nothing(self, state: ListState) -> None:
        self.no_records(state.start, "no_results", "the search found nothing")
        self.end(replace(state, page=2), "no_results")

    def progress(self, after: ListState) -> None:
        self._note(after, Outcome(after.start, after.page - 1, after.records, whole=after.whole))

    def end(self, after: ListState, stop: Stop, why: str = "", broke_off: bool = False) -> None:
        """End a list before the page that ``after`` stands for."""
        evidence = Evidence.of(after)
        # A page that seemed short was not, if the list has as many entries as it says.
        fault = "" if evidence.expected is not None and evidence.is_counted_out else after.fault
        broke_off = broke_off or bool(fault)
        numbers = evidence.shortage if broke_off and "says it has" not in why else ""
        why = "; ".join(filter(None, [fault, why, numbers]))
        why = why or ("" if after.whole else "a page was skipped for low confidence")
        whole = after.whole and not broke_off
        outcome = Outcome(after.start, after.page - 1, after.records, stop, why, whole, broke_off)
        self.count(f"stop/{stop}", not after.parent)
        self._note(after, outcome)
        if broke_off:
            self.count("broke_off")
            self._said.add(after.owner)
            if after.records or stop == "not_followed":  # or else the log has said that it gave no records
                self._warn(outcome)

    def page_failed(self, state: ListState, url: str, problem: Problem, has_ended: bool) -> None:
        if state.parent and state.is_first:
            self.look_failed(state, problem)
        else:
            self._end_without_records(state, "failed", url, problem, has_ended)

    def page_was_empty(self, state: ListState, url: str, problem: Problem, has_ended: bool) -> None:
        self._end_without_records(replace(state, page=state.page + 1), "no_records", url, problem, has_ended)

    def _end_without_records(
        self, after: ListState, stop: Stop, url: str, problem: Problem, has_ended: bool
    ) -> None:
        if has_ended:
            self.end(after, "last_page")
        elif after.records:
            self.count(f"no_records/{problem.cause}")
            self.end(after, stop, f"no records on {url}: {problem.why}", broke_off=True)
        else:
            self.no_records(url, problem.cause, problem.why)
            self.end(after, stop, problem.why, broke_off=True)

    def no_records(self, url: str, cause: str, why: str, level: int = logging.WARNING) -> None:
        self.count(f"no_records/{cause}")
        self.log(level, "No records on %s: %s", url, why)

    def callback_failed(self, state: ListState, url: str, error: BaseException | None) -> None:
        self._store.put("faults", state.owner, f"the callback for {url} raised {type(error).__name__}")

    def details_failed(self, state: ListState, records: int) -> None:
        self._store.put("details_failed", f"{state.owner}:{state.task}", records)

    def conclude(self, unfinished: set[str], is_complete: bool) -> list[Outcome]:
        """Return the outcomes at the crawl's end. ``unfinished`` are the start pages with requests left."""
        self.final = []
        for state, outcome, fault in self._with_faults():
            if is_complete and outcome.stop == "unfinished":  # its next page was never asked for
                outcome = replace(outcome, stop="not_followed", why="its next page was not fetched")
                self.count(f"stop/{outcome.stop}")
                self._note(state, outcome)
            if fault:
                self.count("broke_off")
                self._warn(outcome := _broken(outcome, fault))
            elif outcome.broke_off and state.list_id not in self._said:  # in another process of this run
                self._warn(outcome)
            self.final.append(replace(outcome, stop="unfinished") if outcome.url in unfinished else outcome)
        self.count("unfinished", sum(outcome.stop == "unfinished" for outcome in self.final))
        return self.final

    def with_states(self) -> list[tuple[ListState, Outcome]]:
        """Return each start page's outcome so far, in their order."""
        return [(state, _broken(o, fault) if fault else o) for state, o, fault in self._with_faults()]

    def _with_faults(self) -> list[tuple[ListState, Outcome, str]]:
        """Return each list's own outcome, and what has gone wrong behind its pages."""
        faults, lacking = dict(self._store.items("faults")), Counter[str]()
        for task, records in self._store.items("details_failed"):
            lacking[task.partition(":")[0]] += records
        rows, handed_over = [], set(self._store.keys("handed_over"))
        sites = set(self._store.keys("explored"))
        for id_, (rank, fields) in sorted(self._store.items("outcomes"), key=lambda row: row[1][0]):
            outcome, fault = Outcome.from_stored(fields), faults.get(id_, "")
            if id_ in handed_over:
                continue
            if id_ in sites:
                outcome = _with_lists(outcome, self.lists_of(id_))
            if 2 * lacking[id_] > outcome.records:
                fault = fault or f"the detail pages of {lacking[id_]:,} of its records failed"
            rows.append(
                (
                    ListState("list", outcome.url, id_, rank, source=outcome.source),
                    outcome,
                    "" if outcome.broke_off else fault,
                )
            )
        return rows

    def _warn(self, outcome: Outcome) -> None:
        read = f"{amount(outcome.records, 'record')} on {amount(outcome.pages, 'page')}"
        self.log(logging.WARNING, "The list at %s is incomplete after %s: %s", outcome.url, read, outcome.why)

    def _note(self, state: ListState, outcome: Outcome) -> None:
        if state.rank is None:
            return
        table, key = (f"lists:{state.parent}", state.start) if state.parent else ("outcomes", state.list_id)
        if state.parent:
            self._store.put("explored", state.parent, True)
        # A page that a lost worker held is read again after the pages that follow it.
        earlier = self._store.lasting and self._store.get(table, key)
        if not earlier or _advance(earlier[1]) <= _advance(vars(outcome)):
            self._store.put(table, key, (state.rank, vars(replace(outcome, source=state.source))))


def _advance(fields: dict[str, Any]) -> tuple[int, bool]:
    return fields["pages"], fields["stop"] != "unfinished"


def _with_lists(site: Outcome, lists: list[Outcome]) -> Outcome:
    found = sorted((o for o in lists if o.records or o.broke_off), key=lambda outcome: -outcome.records)
    site = replace(site, records=sum(outcome.records for outcome in found), lists=tuple(found))
    if broken := sum(outcome.broke_off for outcome in found):
        return _broken(site, "; ".join(filter(None, [site.why, amount(broken, "incomplete list")])))
    return site


def _broken(outcome: Outcome, why: str) -> Outcome:
    return replace(outcome, why=why, whole=False, broke_off=True)
