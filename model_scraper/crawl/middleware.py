"""The middlewares that the add-on installs for a spider with the mixin."""

from __future__ import annotations

from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import HtmlResponse, Response
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware
from w3lib.html import get_meta_refresh

from model_scraper.crawl.details import Details
from model_scraper.crawl.headers import drop_headers_of_other_origin, note_given_headers
from model_scraper.crawl.items import Items
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.pages import Pages
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import rendering_of
from model_scraper.crawl.render.meta import set_plan
from model_scraper.crawl.run import Run
from model_scraper.crawl.sites.looking import Looks, trespass
from model_scraper.crawl.sites.walls import with_login_advice
from model_scraper.crawl.tracker import RequestTracker
from model_scraper.pagination import Submission

_STAYS_KEY = "_model_scraper_stays"  # in meta: `dont_redirect` is ours
_HEAD = 4096  # Scrapy looks no further for a refresh


class PageMiddleware:
    """Sees how each of our downloads ends, whatever its errback, and reads the page ahead of its callback.

    It stands nearest the engine, so retries, redirects and rendering are over when it sees a result.
    """

    def __init__(
        self,
        crawler: Crawler,
        tracker: RequestTracker,
        pages: Pages,
        details: Details,
        looks: Looks,
        is_lasting: bool,
    ) -> None:
        self._crawler, self._tracker, self._pages, self._details = crawler, tracker, pages, details
        self._looks, self._is_lasting = looks, is_lasting

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> PageMiddleware:
        run = Run.of(crawler)
        return cls(crawler, run.tracker, run.pages, run.details, run.guide.looks, run.store.lasting)

    def process_request(self, request: Request) -> Response | None:
        state = self._tracker.fetching(request)
        if state or self._tracker.is_unjudged(request):
            note_given_headers(request)
        if state:
            drop_headers_of_other_origin(request)
            # These pass the duplicate filter by `dont_filter`, which would also let them off the site.
            if not state.is_first and state.kind != "gone" and self._tracker.is_offsite(request):
                raise IgnoreRequest("it is outside allowed_domains")
        if state and state.parent and "redirect_urls" in request.meta:
            if why := trespass(state, Submission(request.url)):
                raise IgnoreRequest(f"it redirects to {request.url}: {why}")
        elif state and state.parent and state.is_first:
            return self._kept_copy(request, (state.parent, state.start))
        elif state and state.kind == "detail":
            return self._kept_copy(request, (state.list_id, request.url))
        return None

    def _kept_copy(self, request: Request, key: tuple[str, str]) -> Response | None:
        kept = self._looks.kept.pop(key, None)
        if kept and rendering_of(kept).rendered and (plan := self._pages.render_plan(request)):
            set_plan(request, plan)  # or it would be rendered again
        return kept

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if request.meta.pop(_STAYS_KEY, False):
            del request.meta["dont_redirect"]
        state = self._tracker.landed(request)
        if state and self._is_pausing() and rendering_of(response).lack == "failed":
            return request.replace(dont_filter=True)
        if problem := Problem.of_status(response.status):
            self._fail(request, state, with_login_advice(problem, response))
        if state is None or not state.holds_records:
            return response
        response.request = response.request or request
        self._tracker.answered(request, response)
        if not problem:
            for page in (*rendering_of(response).earlier, response):
                await self._pages.read(page)
            await self._pages.settle(response)
            if state.kind != "list":
                await self._details.read_with_template(response, state)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        state = self._tracker.landed(request)
        if state and self._is_pausing() and not isinstance(exception, IgnoreRequest):
            return request.replace(dont_filter=True)
        if self._crawler.engine.running or isinstance(exception, IgnoreRequest):
            self._fail(request, state, Problem.of_error(exception))
        return None

    def _fail(self, request: Request, state: ListState | None, problem: Problem) -> None:
        self._tracker.failed(request, state, problem)
        self._details.templates.wake()

    def _is_pausing(self) -> bool:
        """Ctrl-C also ends the browser. What fails then is left for when the crawl is resumed."""
        return self._is_lasting and not self._crawler.engine.running


class RefreshMiddleware:
    """Keeps Scrapy from following the `<meta>` refresh of a page that has what we came for."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RefreshMiddleware:
        return cls(Run.of(crawler).pages)

    async def process_response(self, request: Request, response: Response) -> Response:
        state = ListState.of(request)
        is_ours = state and state.holds_records and "dont_redirect" not in request.meta
        if is_ours and isinstance(response, HtmlResponse) and b"refresh" in response.body[:_HEAD].lower():
            seconds, url = get_meta_refresh(response.text[:_HEAD], response.url, response.encoding)
            if url and (url == response.url or (seconds and await self._has_records(request, response))):
                request.meta.update({"dont_redirect": True, _STAYS_KEY: True})
        return response

    async def _has_records(self, request: Request, response: Response) -> bool:
        response.request = response.request or request
        found = await self._pages.record_keys(response)
        return bool(found.keys) and not found.doubtful


class CallbackMiddleware(BaseSpiderMiddleware):
    """Knows the items that a user's callback has made of records, and the calls that are to be repeated."""

    def __init__(self, crawler: Crawler, pages: Pages, items: Items) -> None:
        super().__init__(crawler)
        self._pages, self._items = pages, items

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> CallbackMiddleware:
        run = Run.of(crawler)
        if not run.is_guest:
            raise NotConfigured
        return cls(crawler, run.pages, run.items)

    def get_processed_request(self, request: Request, response: Response | None) -> Request | None:
        return None if response is not None and self._pages.will_come_again(response) else request

    def get_processed_item(self, item: Any, response: Response | None) -> Any:
        if response is not None and self._pages.will_come_again(response):
            return None
        if item is not None and response is not None and response.request:
            self._items.adopt(item, response.request)
        return item
