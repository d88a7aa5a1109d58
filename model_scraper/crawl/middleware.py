"""Sees how each of our downloads ends, whatever its errback, and reads the page ahead of its callback."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from model_scraper.crawl.component import Component
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import rendering_of
from model_scraper.crawl.run import Run
from model_scraper.crawl.trail import Trail


class PageMiddleware(Component):
    """It stands nearest the engine, so retries, redirects and rendering are over when it sees a result."""

    def __init__(self, crawler: Crawler, run: Run) -> None:
        super().__init__(crawler, run)
        self._trails: WeakKeyDictionary[Request, Trail] = WeakKeyDictionary()

    def process_request(self, request: Request) -> None:
        if trail := self.run.traffic.fetching(request):
            self._trails[request] = trail
            # These pass the duplicate filter by `dont_filter`, which would also let them off the site.
            if not trail.is_first and trail.kind != "gone" and self.run.traffic.is_offsite(request):
                raise IgnoreRequest("it is outside allowed_domains")

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        trail = self._trails.pop(request, None)
        if trail is None or trail.kind == "gone":
            return response
        if self._is_pausing() and rendering_of(response).lack == "failed":
            return request.replace(dont_filter=True)
        response.request = response.request or request
        self.run.traffic.answered(request, response)
        if problem := Problem.of_status(response.status):
            self._report(request, trail, problem)
        else:
            for page in (*rendering_of(response).earlier, response):
                await self.run.record_keys(page)
            if trail.kind != "list":
                await self.run.details.read_with_template(request, response, trail)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        trail = self._trails.pop(request, None)
        if trail and self._is_pausing() and not isinstance(exception, IgnoreRequest):
            return request.replace(dont_filter=True)
        if trail:
            self._report(request, trail, Problem.of_error(exception))
        return None

    def _report(self, request: Request, trail: Trail, problem: Problem) -> None:
        if trail.kind in ("list", "single"):  # a detail page has our own errback
            self.run.outcomes.page_failed(trail, request.url, problem)

    def _is_pausing(self) -> bool:
        """Ctrl-C also ends the browser. What fails then is left for when the crawl is resumed."""
        return self.run.store.lasting and not self.crawler.engine.running
