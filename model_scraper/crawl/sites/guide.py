"""What a list's reader asks where a start page is only the way in: with a query, or with `scope=site`."""

from __future__ import annotations

from dataclasses import dataclass

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from model_scraper.crawl.following import Following
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.list_state import ListState, Onward
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.reading import request_of, state_of
from model_scraper.crawl.sites.exploring import Explorer
from model_scraper.crawl.sites.looking import Looks
from model_scraper.crawl.sites.searching import NO_SEARCH, Searches
from model_scraper.crawl.sites.start_requests import StartRequests
from model_scraper.crawl.state.store import Store
from model_scraper.spec import Spec


@dataclass(frozen=True)
class Guide:
    is_exploring: bool
    searches: Searches
    looks: Looks
    explorer: Explorer
    starts: StartRequests
    outcomes: Outcomes
    following: Following

    @classmethod
    def of(
        cls,
        crawler: Crawler,
        spec: Spec,
        options: Options,
        store: Store,
        outcomes: Outcomes,
        following: Following,
    ) -> Guide:
        looks, starts = Looks(spec, options, store, outcomes), StartRequests(crawler, store, following)
        explorer = Explorer(crawler, store, outcomes, following, looks, starts, bool(options.max_pages))
        searches = Searches(options.queries, store, outcomes)
        return cls(options.scope == "site", searches, looks, explorer, starts, outcomes, following)

    def detour(self, response: Response, state: ListState, reading: ListReading) -> list[Onward] | None:
        """Return where to go from a list's first page in place of reading it, or None to read it."""
        if state.step == "results":
            if not self.searches.found_nothing(state, reading):
                return None
            self.outcomes.found_nothing(state)
            return []
        if state.parent:
            if not self.looks.takes(response, state, reading):
                return []
            return self.searches.begin(response, state, reading.document) if self.searches.queries else None
        if state.rank is None or not (self.searches.queries or self.is_exploring):
            return None
        self.starts.keep(request_of(response), state)
        if self.searches.queries and (onward := self.searches.begin(response, state, reading.document)):
            return onward
        wall = reading.problem if reading.problem and reading.problem.cause == "login" else None
        # A log-in form that it was sent to may be another site's.
        if self.is_exploring and not (wall and "redirect_urls" in request_of(response).meta):
            state = self.looks.begin(response, state)
            self.looks.takes(response, state, reading)
        elif not self.outcomes.is_handed_over(state):
            self.outcomes.page_was_empty(state, response.url, wall or NO_SEARCH, has_ended=False)
        return []

    def read(self, response: Response) -> list[Request]:
        """Return the requests that a sitemap or the description of a search leads to."""
        state = state_of(response)
        if state.step == "search":
            return self._searches(response, state)
        return self.explorer.read_sitemap(response, state)

    def do_without(self, request: Request) -> list[Request]:
        """Likewise, where it could not be fetched."""
        state = ListState.of(request)
        if state is None or state.step != "search":
            return []
        return self._searches(None, state)

    def _searches(self, description: Response | None, state: ListState) -> list[Request]:
        source, onward = self.starts.get(state.owner), self.searches.described(description, state)
        return [self.following.alike(source, *one) for one in onward] if source else []
