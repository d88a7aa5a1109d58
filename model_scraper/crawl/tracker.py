"""Our requests on their way through the engine: each gets a state, and is done once."""

from __future__ import annotations

from collections import Counter, deque
from dataclasses import replace
from itertools import count

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from model_scraper.crawl.callbacks import EXTRACTS_KEY, Callbacks
from model_scraper.crawl.completeness import Evidence
from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_state import STATE_KEY, Kind, ListState
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.state.pending import PendingRequests
from model_scraper.urls import site_of

# In meta: "queued", "fetching", or the URL that answered. Retries, redirects and renders copy it.
# Where the callback is not known to extract: "undeclared", and then "unjudged".
_STAGE_KEY = "_model_scraper_stage"
_START_KEY = "_model_scraper_start"  # the state that a start page has, if it turns out to be ours
_MOST_EARLY_FAILURES = 1_000


class RequestTracker:
    def __init__(
        self, crawler: Crawler, callbacks: Callbacks, pending: PendingRequests, outcomes: Outcomes
    ) -> None:
        self._crawler, self._callbacks, self._pending, self._outcomes = crawler, callbacks, pending, outcomes
        self._ranks = count()
        self._starts: Counter[str] = Counter()
        self._under_way: dict[str, Request] = {}  # by task
        # Of pages whose callbacks were not known to extract.
        self._early_failures: deque[tuple[Request, Problem]] = deque(maxlen=_MOST_EARLY_FAILURES)

    def scheduled(self, request: Request) -> None:
        stage = self._take_stage(request)
        if STATE_KEY not in request.meta and request.meta.get("is_start_request"):
            self._number(request)
        state = ListState.of(request) or self._declared(request)
        request.meta[_STAGE_KEY] = "queued" if state else "undeclared"
        if state is None:
            return
        if stage:
            self._under_way.pop(state.task, None)
        if not request.dont_filter and self.is_offsite(request):  # Scrapy drops it, and sends no signal
            self._give_up(state, f"{request.url} is outside allowed_domains", broke_off=True)
        elif stage:
            self._pending.requeued(state)
        elif not self._enter(request, state):
            raise IgnoreRequest("it has been done, or another worker has it")

    def dropped(self, request: Request) -> None:
        """A rule or a sitemap may have reached a next page first. A redirect back is no such case."""
        if state := ListState.of(request):
            led_back = "redirect_urls" in request.meta and not Evidence.of(state).shows_end
            self._give_up(
                state, f"{request.url} was already requested", broke_off=led_back and state.page > 1
            )

    def fetching(self, request: Request) -> ListState | None:
        """Return the state of a request that is fresh from the scheduler, as a copy for rendering is not."""
        stage = request.meta.get(_STAGE_KEY)
        if stage == "undeclared":
            request.meta[_STAGE_KEY] = "unjudged"
            state = self._declared(request)  # its callback may have been learnt meanwhile
            if state and not self._enter(request, state):
                raise IgnoreRequest("it has been done, or another worker has it")
        else:
            state = ListState.of(request) if stage == "queued" else None
        if state:
            request.meta[_STAGE_KEY] = "fetching"
            self._under_way[state.task] = request
            self._pending.hold(request, state)
        return state

    def landed(self, request: Request) -> ListState | None:
        """Return the state of a request whose download has ended, to the first who asks."""
        state = ListState.of(request)
        if state is None or self._under_way.get(state.task) is not request:
            return None
        del self._under_way[state.task]
        self._pending.landed(state)
        return state

    def answered(self, request: Request, response: Response) -> None:
        request.meta[_STAGE_KEY] = response.meta[_STAGE_KEY] = request.url

    def failed(self, request: Request, state: ListState | None, problem: Problem) -> None:
        if state and state.kind in ("list", "single"):  # a detail page has our own errback
            has_ended = Evidence.of(state).explains(problem.cause)
            self._outcomes.page_failed(state, request.url, problem, has_ended)
        elif self.is_unjudged(request):
            self._early_failures.append((request, problem))

    def report_the_lost(self) -> None:
        """With the engine idle, report the failures that no middleware of ours could know as such."""
        for request in list(self._under_way.values()):
            is_loop = request.meta.get("redirect_ttl") == 0
            why = "max redirections reached" if is_loop else "a middleware refused its response"
            self.failed(request, self.landed(request), Problem("ignored", why))
        while self._early_failures:
            request, problem = self._early_failures.popleft()
            if (state := self._declared(request)) and self._enter(request, state):
                self.failed(request, state, problem)
                self._pending.cancel(state)

    def is_unjudged(self, request: Request) -> bool:
        """It went through the downloader before its callback was known to extract."""
        return request.meta.get(_STAGE_KEY) == "unjudged" and STATE_KEY not in request.meta

    def begin_late(self, request: Request, kind: Kind) -> ListState:
        """Return a state for a page whose callback has turned out to extract."""
        if self.is_unjudged(request):
            self._callbacks.learn(request, kind)
        return self._begin(request, kind)

    def take_late(self, request: Request, state: ListState) -> bool:
        """Go on with such a page as it was fetched. Return False if another process has had it."""
        request.meta[_STAGE_KEY] = request.url
        if not self._enter(request, state):
            return False
        self._pending.hold(request, state)
        self._pending.landed(state)
        return True

    def fetch_again(self, request: Request) -> None:
        """Queue such a page anew, so that it can be rendered."""
        self._crawler.engine.crawl(request.replace(dont_filter=True))

    def take_up(self, request: Request) -> None:
        request.meta[_STAGE_KEY] = "queued"
        self._crawler.engine.crawl(request.replace(dont_filter=True))

    def is_fetching_details(self, site: str) -> bool:
        return any(
            request.meta[STATE_KEY]["kind"] != "list" and site_of(request.url) == site
            for request in self._under_way.values()
        )

    def is_offsite(self, request: Request) -> bool:
        offsite, spider = self._crawler.get_downloader_middleware(OffsiteMiddleware), self._crawler.spider
        if not (offsite and spider) or request.meta.get("allow_offsite") or request.url.startswith("file:"):
            return False
        return not offsite.should_follow(request, spider)

    def _take_stage(self, request: Request) -> str | None:
        """Return the stage of a request that we have queued before."""
        stage = request.meta.pop(_STAGE_KEY, None)
        if stage in (None, "undeclared", "unjudged"):
            return None
        if stage in ("queued", "fetching", request.url):
            return str(stage)
        for key in (STATE_KEY, EXTRACTS_KEY, "is_start_request"):  # the spider has copied a response's meta
            request.meta.pop(key, None)
        return None

    def _number(self, request: Request) -> None:
        if request.meta.get("depth") and _START_KEY in request.meta:  # as above
            del request.meta[_START_KEY], request.meta["is_start_request"]
        elif _START_KEY not in request.meta:
            same = digest([request.url, request.body])
            state = ListState.at_start(request, "list", next(self._ranks), self._starts[same])
            self._starts[same] += 1
            request.meta[_START_KEY] = dict(vars(state))

    def _declared(self, request: Request) -> ListState | None:
        kind = self._callbacks.kind_of(request)
        return self._begin(request, kind) if kind else None

    def _begin(self, request: Request, kind: Kind) -> ListState:
        start = request.meta.pop(_START_KEY, None)
        state = replace(ListState(**start), kind=kind) if start else ListState.come_upon(request, kind)
        request.meta.update(state.as_meta())
        return state

    def _enter(self, request: Request, state: ListState) -> bool:
        if not self._pending.enter(request, state):
            return False
        if state.is_first:
            self._outcomes.begin(state)
        return True

    def _give_up(self, state: ListState, why: str, broke_off: bool) -> None:
        self._pending.cancel(state)
        if state.rank is not None or state.page > 1:
            self._outcomes.end(state, "not_followed", why, broke_off)
