"""Sees how each of our downloads ends, whatever its errback, and reads the page ahead of its callback."""

from __future__ import annotations

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from model_scraper.crawl.component import Component
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import rendering_of
from model_scraper.crawl.trail import Trail


class PageMiddleware(Component):
    """It stands nearest the engine, so retries, redirects and rendering are over when it sees a result."""

    def process_request(self, request: Request) -> None:
        trail = self.run.traffic.fetching(request)
        # These pass the duplicate filter by `dont_filter`, which would also let them off the site.
        if trail and not trail.is_first and trail.kind != "gone" and self.run.traffic.is_offsite(request):
            raise IgnoreRequest("it is outside allowed_domains")

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        trail = self.run.traffic.landed(request)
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
        trail = self.run.traffic.landed(request)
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
