"""`scope=site`: whenever the crawl is idle, send each site's next wave of requests."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from urllib.parse import urljoin

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from model_scraper.crawl.following import Following
from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.sites import accounts
from model_scraper.crawl.sites.looking import Looks, on_site
from model_scraper.crawl.sites.notebook import Notebook, Site
from model_scraper.crawl.sites.sitemaps import MOST_SITEMAPS, MOST_URLS, sitemaps_and_pages
from model_scraper.crawl.sites.start_requests import StartRequests
from model_scraper.crawl.state.pending import PENDING
from model_scraper.crawl.state.store import SharedStore, Store
from model_scraper.navigation.links import sitemap_leads
from model_scraper.navigation.plan import Gain, Knowledge, Move, Plan
from model_scraper.navigation.sightings import Sighting
from model_scraper.pagination import Submission
from model_scraper.wording import amount


class Explorer:
    def __init__(
        self,
        crawler: Crawler,
        store: Store,
        outcomes: Outcomes,
        following: Following,
        looks: Looks,
        starts: StartRequests,
        is_budget_given: bool,
    ) -> None:
        self._crawler, self._store, self._outcomes, self._following = crawler, store, outcomes, following
        self._looks, self._starts, self._is_budget_given = looks, starts, is_budget_given
        self._others_turn: int | None = None

    def go_on(self) -> bool:
        """Return whether there is more to wait for. Call it when no worker has a request."""
        sites = [Site(**fields) for _, fields in self._store.items("sites")]
        sites = [site for site in sites if not Notebook(self._store, site.id).get("is_done")]
        if not sites:
            return False
        if isinstance(self._store, SharedStore) and not self._is_our_turn():
            return True
        has_sent = [self._advance(site) for site in sites]
        self._store.add("counts", "waves", 1)
        return any(has_sent)

    def read_sitemap(self, response: Response, state: ListState) -> list[Request]:
        """Note the pages that a sitemap names, and return the requests for the sitemaps that it names."""
        notes, wanted = Notebook(self._store, state.parent), on_site(state.start)
        sitemaps, named = sitemaps_and_pages(response)
        unknown = [url for url in named if not self._looks.once.is_given(state.parent, url)]
        room = max(0, MOST_URLS - notes.count("sitemap_urls"))
        notes.count("sitemap_urls", len(unknown))
        sitemaps, pages = ([*filter(None, map(wanted, urls))] for urls in (sitemaps, unknown[:room]))
        notes.add_leads(list(sitemap_leads(pages, state.start)))
        return [*self._sitemap_requests(response.request or Request(response.url), state, sitemaps)]

    def _is_our_turn(self) -> bool:
        """One worker plans each wave. If all are at rest again and it has not, it has died."""
        turn = self._store.add("counts", "waves", 0)
        if self._store.keys(PENDING):
            return False
        if self._store.add("counts", f"planners of {turn}", 1) == 1 or self._others_turn == turn:
            return True
        self._others_turn = turn
        return False

    def _advance(self, site: Site) -> bool:
        notes, model = Notebook(self._store, site.id), self._starts.get(site.id)
        while True:
            plan = self._plan(site, notes)
            moves = plan.next_wave() if model else []
            if not (model and moves):
                self._conclude(site, notes, plan)
                return False
            if plan.has_begun_reading or any(move.step in ("read", "teaser") for move in moves):
                notes.put("standard", plan.standard)
            self._outcomes.progress(self._state_of(site, notes))
            sent = [self._send(site, notes, model, move) for move in moves]
            if any(sent):
                return True

    def _plan(self, site: Site, notes: Notebook) -> Plan:
        once = self._looks.once

        @cache
        def known_share(sighting: Sighting) -> float:
            marks = notes.marks(sighting.url)
            return sum(once.is_known(site.id, one) for one in marks) / max(len(marks), 1)

        gains = {
            o.url: Gain(o.pages, o.records, o.stop == "nothing_new") for o in self._outcomes.lists_of(site.id)
        }
        known = Knowledge(
            starts=[site.url, *notes.noted("starts")],
            leads=list(notes.leads()),
            tried=notes.tried(),
            sightings=notes.sightings(),
            gains=gains,
            blind={url for url, is_blind in notes.noted("blind").items() if is_blind},
            settled=notes.noted("settled"),
            has_sitemaps_left=site.url.startswith("http") and not notes.get("has_asked_for_sitemaps"),
            known_share=known_share,
            is_given=partial(once.is_given, site.id),
        )
        return Plan(known, self._looks.attributes, self._looks.budget, not notes.get("is_over_budget"))

    def _send(self, site: Site, notes: Notebook, model: Request, move: Move) -> bool:
        """A move is noted after it is sent. If the process dies between, the second request is refused."""
        state = ListState("list", move.url, "", site.rank, source=site.source, parent=site.id, step=move.step)
        if move.step == "sitemaps":
            state = replace(state, kind="guide", start=site.url, list_id=site.id)
            requests = [*self._sitemap_requests(model, state, [urljoin(site.url, "/robots.txt")])]
        elif (kept := self._looks.kept.get((site.id, move.url))) or self._looks.spend(site.id):
            state = replace(state, list_id=digest([site.id, move.url, move.step, move.lead is None]))
            page = Submission(kept.url if kept else move.url)
            requests = [self._following.alike(model, page, state)]
        else:
            requests = []
        for request in requests:
            self._crawler.engine.crawl(request)
        if move.step == "sitemaps":
            notes.put("has_asked_for_sitemaps", True)
        elif move.step in ("read", "teaser"):
            notes.note("settled", move.url)
        elif requests:
            notes.note("blind", move.url, move.lead is not None and notes.get("standard") is None)
            if move.lead:
                notes.note("tried", move.url, move.lead.as_dict())
        return bool(requests)

    def _sitemap_requests(self, source: Request, state: ListState, urls: list[str]) -> Iterator[Request]:
        notes = Notebook(self._store, state.parent)
        for url in urls:
            is_new = notes.is_first("sitemaps", url, source.url) and url != source.url
            if is_new and notes.count("sitemaps", 1) <= MOST_SITEMAPS and self._looks.spend(state.parent):
                own = replace(state, part=digest(url))
                request = self._following.alike(source, Submission(url), own)
                # With no robots.txt, there may yet be a sitemap.
                request.meta["handle_httpstatus_list"] = [404]
                yield request

    def _state_of(self, site: Site, notes: Notebook) -> ListState:
        records = sum(outcome.records for outcome in self._outcomes.lists_of(site.id))
        return ListState(
            "list", site.source, site.id, site.rank, page=notes.count("pages") + 1, records=records
        )

    def _conclude(self, site: Site, notes: Notebook, plan: Plan) -> None:
        notes.put("is_done", True)
        state, failures = self._state_of(site, notes), self._outcomes.failed_looks(site.id)
        if self._outcomes.is_handed_over(state):  # to the searches of its lists
            return
        lost, broke_off = accounts.losses(notes, plan.frontier, failures)
        cut = seen = ""
        if notes.get("is_over_budget"):
            cut = f"it reached its limit of {amount(self._looks.budget, 'page')}; raise it with --max-pages"
            self._outcomes.log(logging.WARNING, "The crawl of %s was stopped early: %s", site.source, cut)
        if not state.records:
            seen = accounts.what_was_seen(notes, plan.frontier, failures)
            self._outcomes.no_records(site.source, "no_list", seen)
        broke_off = broke_off or bool(seen) or (bool(cut) and not self._is_budget_given)
        others = plan.passed_over()
        left = others and f"skipped {amount(len(others), 'list')} of another kind, such as {others[0]}"
        why = "; ".join(filter(None, [lost, cut, seen, left or ""]))
        self._outcomes.end(state, "max_pages" if cut else "explored", why, broke_off)
