"""A page of a list: which of its records are new, and whether the list goes on."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import Response, TextResponse

from model_scraper.crawl.completeness import Evidence, left_the_list
from model_scraper.crawl.following import PAST_DEPTH_LIMIT, Following
from model_scraper.crawl.identity import Found
from model_scraper.crawl.items import Items
from model_scraper.crawl.list_reading import ListReader, ListReading, doubted, joined
from model_scraper.crawl.list_state import ListState, Onward
from model_scraper.crawl.options import PREFIX, Options
from model_scraper.crawl.outcomes import Outcomes, Stop
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.ranges import has_form_of
from model_scraper.crawl.reading import Readings, request_of, state_of
from model_scraper.crawl.render.contract import rendering_of, shortfall
from model_scraper.crawl.sites.guide import Guide
from model_scraper.crawl.sites.looking import KEPT_FLAG, stands_aside, trespass
from model_scraper.crawl.sites.single import one_or_list
from model_scraper.crawl.sites.walls import behind_wall
from model_scraper.crawl.state.signatures import Signatures
from model_scraper.crawl.state.store import Store
from model_scraper.document import Document
from model_scraper.pagination import Submission
from model_scraper.records.api import NO_LIST
from model_scraper.signature import LEVELS, Signature
from model_scraper.urls import site_of


@dataclass
class ListPage:
    state: ListState
    found: list[Found] = field(default_factory=list)
    links: dict[str, str | None] = field(default_factory=dict)
    onward: list[Onward] = field(default_factory=list)
    items: list[Any] | None = None


class Lists:
    def __init__(
        self,
        reader: ListReader,
        options: Options,
        store: Store,
        signatures: Signatures,
        outcomes: Outcomes,
        items: Items,
        following: Following,
        guide: Guide,
    ) -> None:
        self._reader, self._options, self._store, self._signatures = reader, options, store, signatures
        self._outcomes, self._items, self._following, self._guide = outcomes, items, following, guide
        self._max_pages = options.max_pages or reader.spec.max_pages
        self.readings = Readings(self._prepare, lambda problem: ListReading(problem=problem), _has_signature)
        self._pages: WeakKeyDictionary[Response, ListPage] = WeakKeyDictionary()
        self._overruled: WeakKeyDictionary[Response, Signature | None] = WeakKeyDictionary()
        self._warned: set[tuple[str, str]] = set()

    def items(self, response: Response) -> list[Any]:
        page = self.page(response)
        if page.items is None:
            page.items = self._items.make(request_of(response), page.state, page.found)
        return list(page.items)

    def next_requests(self, response: Response, has_rules: bool) -> list[Request]:
        requests = []
        for onward, state in self.page(response).onward:
            # Where rules or a sitemap may reach the same page, only the duplicate filter can keep it to once.
            # A form may send the same request for each page, and keep the place in the session.
            is_ours_alone = (state.rank is not None and not has_rules) or onward.body is not None
            requests.append(self._following.alike(request_of(response), onward, state, is_ours_alone))
        return requests

    def is_way_in(self, state: ListState) -> bool:
        """Return whether the page is a start page that is fetched for its links or its search form."""
        has_detour = bool(self._options.queries) or self._guide.is_exploring
        return has_detour and state.rank is not None and not state.step

    def max_pages_of(self, state: ListState) -> int | None:
        is_for_its_form = bool(self._options.queries) and state.rank is not None and state.step != "results"
        return 1 if state.is_numbered_page or is_for_its_form else self._max_pages

    def page(self, response: Response) -> ListPage:
        """The first call for a response is the one that counts, logs and remembers."""
        if response not in self._pages:
            snapshots = [*rendering_of(response).earlier, response]
            self._outcomes.count("pages", KEPT_FLAG not in response.flags)
            reading = behind_wall(response, joined(self._read_alike(snapshots)))
            self._pages[response] = self._take(response, state_of(response), reading)
            for (
                snapshot
            ) in snapshots:  # a reading holds its parsed page, and Scrapy holds a response for long
                self.readings.forget(snapshot)
        return self._pages[response]

    def overrule(self, response: Response, signature: Signature | None) -> None:
        """Have the page read anew, by what a language model chose: this signature, or no list."""
        self._overruled[response] = signature
        self.readings.forget(response)

    def _read_alike(self, snapshots: list[Response]) -> list[ListReading]:
        """Read a page's snapshots by the best one's signature, or a record that two show may come twice."""
        readings = [*map(self.readings.get, snapshots)]
        if len(snapshots) == 1 or any(snapshot in self._overruled for snapshot in snapshots):
            return readings
        best = max(readings, key=lambda one: (LEVELS.index(one.confidence), one.values_per_record)).signature
        for snapshot, reading in zip(snapshots, readings, strict=True):
            if best and reading.signature and reading.signature.layouts != best.layouts:
                self.overrule(snapshot, best)
        return [*map(self.readings.get, snapshots)]

    def _prepare(self, response: Response) -> Callable[[Document], ListReading]:
        state = state_of(response)
        signatures = self._signatures.to_try(response.url, state)
        if response in self._overruled:
            if (chosen := self._overruled[response]) is None:
                return lambda page: ListReading(problem=Problem("no_list", NO_LIST), document=page)
            signatures = {"": chosen}
        encoding = response.encoding if isinstance(response, TextResponse) else "utf-8"
        # A search redirects to its only result. Its own page has a title even when it is empty.
        lists_results = state.step == "results" and not request_of(response).meta.get("redirect_urls")

        def read(page: Document) -> ListReading:
            reading = self._reader.read(signatures, state.start, encoding, page)
            if state.parent and state.is_first and reading.template and stands_aside(reading):
                reading = self._reader.read({}, state.start, encoding, page)  # a side bar is on every page
            if state.is_first and state.rank is not None and not (state.is_numbered_page or lists_results):
                reading = one_or_list(self._reader, page, reading)
            # Where a later page lacks the first page's list, what is found may be a sidebar beside the gap.
            strays = state.signature in signatures and not reading.template and reading.confidence == "likely"
            return doubted(reading) if strays else reading

        return read

    def _take(self, response: Response, state: ListState, reading: ListReading) -> ListPage:
        if state.page == 1 and not Problem.of_status(response.status):
            detour = self._guide.detour(response, state, reading)
            if detour is not None:
                return ListPage(state, onward=detour)
        if reading.is_single:
            return self._take_single(response, state, reading)
        before = Evidence.of(state)
        if problem := reading.problem or self._not_the_list(response, state, before, reading):
            if not Problem.of_status(response.status):  # else it was reported when it arrived
                problem = problem.given(response)
                self._outcomes.page_was_empty(
                    state, response.url, problem, _lies_past_end(before, problem, reading)
                )
            return ListPage(state)
        oddity = "" if state.step == "teaser" else before.odd_ending(reading)
        reading = doubted(reading) if oddity else reading
        signature = self._note_signature(response.url, state, reading)
        if signature is None:
            return ListPage(state)
        fresh = self._fresh(state, reading)
        self._outcomes.count("repeats", len(reading.found) - len(fresh))
        if not fresh:
            self._end_at_repeats(response, replace(state, page=state.page + 1), before, reading)
            return ListPage(state)
        kept = self._is_confident_enough(response.url, reading)
        if state.parent and kept:
            listed, fresh = fresh, self._guide.looks.new_records(state, reading, fresh, signature)
            self._outcomes.count("repeats", len(listed) - len(fresh))
        for name, number in reading.left_out.items() if fresh else ():
            self._outcomes.count(f"left_out/{name}", number)
        rendering, short = rendering_of(response), shortfall(response)
        evidence = before.after(reading, rendering.steps, rendering.stop in ("end", "no_new_records"))
        fault = f"there is no next page, and {oddity}" if oddity else short
        after = replace(
            state,
            page=state.page + 1 + rendering.steps,
            records=state.records + (len(fresh) if kept else 0),
            whole=state.whole and kept,
            signature=state.signature or signature,
            fault=state.fault or (f"on {response.url}, {fault}" if fault else ""),
            evidence=evidence.as_dict(),
        )
        onward = self._go_on(response, after, evidence, reading)
        page = replace(state, evidence=None)
        return ListPage(page, fresh if kept else [], reading.links, [(onward, after)] if onward else [])

    def _take_single(self, response: Response, state: ListState, reading: ListReading) -> ListPage:
        kept = self._is_confident_enough(response.url, reading)
        found = reading.found if kept else []
        if state.parent:
            found = self._guide.looks.new_records(state, reading, found, layout="single")
        if found and reading.links:
            self._guide.looks.keep(state.list_id, response.url, response)  # it is its own detail page
        self._outcomes.end(replace(state, page=2, records=len(found), whole=kept), "last_page")
        return ListPage(state, found, reading.links)

    def _not_the_list(
        self, response: Response, state: ListState, before: Evidence, reading: ListReading
    ) -> Problem | None:
        asked = response.meta.get("redirect_urls")
        if state.page > 1 and asked and left_the_list(state.start, asked[0], reading):
            return Problem(
                "redirected", f"{asked[0]} redirected there, and it is not a later page of the list"
            )
        why = before.stands_in(reading)
        return Problem("error_page", why) if why else None

    def _end_at_repeats(
        self, response: Response, after: ListState, before: Evidence, reading: ListReading
    ) -> None:
        has_ended = before.explains_repeats(reading)
        why = "" if has_ended else f"{response.url} has only duplicates of earlier records"
        self._outcomes.end(after, "no_new_records", why, broke_off=not has_ended)

    def _go_on(
        self, response: Response, after: ListState, evidence: Evidence, reading: ListReading
    ) -> Submission | None:
        """Return the next page, or else end the list."""
        rendering, end = rendering_of(response), self._outcomes.end
        most = self.max_pages_of(after)
        # The next page may be another start page of the same range, or lie beyond its end.
        is_in_range = not after.step and reading.next and has_form_of(after.source, reading.next.url)
        is_at_limit = bool(is_in_range or (most and after.page > most))
        if after.parent and rendering.steps:
            self._guide.looks.spend(after.parent, rendering.steps)
        if after.step == "teaser" and reading.next is None:
            end(replace(after, fault=""), "last_page")
        elif after.step == "side" and not after.records and evidence.pages_read == 1:
            end(after, "nothing_new")
        elif rendering.stop == "max_pages" or (reading.next and is_at_limit):
            end(after, "max_pages")
        elif rendering.stop == "max_steps":
            end(after, "max_steps")
        elif reading.next is None:
            shortage = evidence.shortage_at(reading, was_scrolled=bool(rendering.steps))
            if shortage and is_at_limit:
                end(after, "max_pages")
            else:
                stop: Stop = "failed" if shortfall(response) and rendering.rendered else "last_page"
                end(after, stop, shortage and f"it has no next page, but {shortage}", bool(shortage))
        elif obstacle := self._obstacle(response, after, reading.next):
            why = f"its next page was not fetched: {obstacle}"
            if obstacle == PAST_DEPTH_LIMIT:  # the user's own limit
                self._outcomes.log(logging.WARNING, "The list at %s was stopped early: %s", after.start, why)
            end(after, "not_followed", why, broke_off=obstacle != PAST_DEPTH_LIMIT)
        elif after.parent and not self._guide.looks.spend(after.parent):
            end(after, "max_pages")
        else:
            self._outcomes.progress(after)
            return reading.next
        return None

    def _obstacle(self, response: Response, state: ListState, onward: Submission) -> str:
        return (state.parent and trespass(state, onward)) or self._following.obstacle(response, onward.url)

    def _fresh(self, state: ListState, reading: ListReading) -> list[Found]:
        """A record belongs to the page that gave it first, which gives it again if read after a crash."""
        if state.page == 1 and not reading.next:
            return reading.found
        claims = self._store.claim(f"given:{state.list_id}", [one.key for one in reading.found], state.page)
        # A list that shifts repeats rows at the top of a page. Below those, a row with no link is only alike.
        top = claims.index(True) if True in claims else len(claims)
        rows = zip(reading.found[top:], claims[top:], strict=True)
        return [found for found, is_own in rows if is_own or not found.has_link]

    def _note_signature(self, url: str, state: ListState, reading: ListReading) -> str | None:
        """Return the signature's id, or None if the page is refused for having changed."""
        assert reading.signature
        id_, verdict = self._signatures.note(url, state, reading.signature, reading.template)
        self._outcomes.count(f"signatures/{verdict}")
        if verdict == "changed" and self._options.strict_signatures:
            why = f"its saved signature no longer fits{reading.change}, and {PREFIX}STRICT_SIGNATURES is on"
            self._outcomes.no_records(url, "signature_changed", why, logging.ERROR)
            self._outcomes.end(state, "signature_changed", why, broke_off=True)
            return None
        if verdict == "changed":
            message = "%s has changed: its saved signature no longer fits %s%s, so new selectors were found"
            self._warn_once(url, message, reading.change)
        return id_

    def _is_confident_enough(self, url: str, reading: ListReading) -> bool:
        level, least = reading.confidence, self._options.min_confidence
        self._outcomes.count(f"confidence/{level}")
        if level == "doubtful":
            check = f": check {', '.join(f'`{name}`' for name in reading.unbacked)}" * bool(reading.unbacked)
            message = "Records from %s are doubtful, first on %s%s. `model-scraper explain` shows why"
            self._warn_once(url, message, check)
        if LEVELS.index(level) >= LEVELS.index(least):
            return True
        self._outcomes.no_records(
            url, "low_confidence", f"its confidence is {level}, below the minimum that you set ({least})"
        )
        return False

    def _warn_once(self, url: str, message: str, *more: str) -> None:
        site = site_of(url)
        if (site, message) not in self._warned:
            self._warned.add((site, message))
            self._outcomes.log(logging.WARNING, message, site, url, *more)


def _has_signature(response: Response) -> bool:
    return bool(state_of(response).signature)


def _lies_past_end(before: Evidence, problem: Problem, reading: ListReading) -> bool:
    if not before.pages_read:
        return False
    if problem.cause == "redirected":
        return before.shows_end
    is_empty = problem.cause in ("no_match", "no_list", "no_text")
    return before.explains_empty_page(reading) if is_empty else before.is_counted_out
