"""One crawl's parts, put together.

A request that is bound for extraction gets a `Trail` when it is scheduled (traffic). Its response is read
before the callback runs (middleware, reading). The callback takes that reading (lists, details), and gets
items for the pipelines (items, output/). All that must be shared or resumed is in the trail or the store.
"""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, cast

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from model_scraper.crawl.details import Details
from model_scraper.crawl.ending import Ending
from model_scraper.crawl.following import Following
from model_scraper.crawl.identity import Identity, digest
from model_scraper.crawl.idling import Idling
from model_scraper.crawl.items import Items, fields_of, without_added_fields
from model_scraper.crawl.lists import Lists
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.output.files import OutputFiles
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan
from model_scraper.crawl.state.ledger import Ledger
from model_scraper.crawl.state.opening import hold_to, open_store
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.signatures import Signatures
from model_scraper.crawl.traffic import Traffic
from model_scraper.crawl.trail import Kind, Trail
from model_scraper.spec import Spec

if TYPE_CHECKING:
    from model_scraper.crawl.mixin import ModelSpiderMixin
    from model_scraper.crawl.state.shared import SharedStore


class Run:
    def __init__(self, crawler: Crawler, spider: ModelSpiderMixin, spec: Spec) -> None:
        self.crawler, self.spider = crawler, spider
        self.is_guest = True
        self.worker = secrets.token_hex(6)
        self.options = options = Options.read(crawler.settings)
        self.spec = spec = without_added_fields(spec, options)
        self.fields, self.identity = fields_of(spec), Identity(spec)

        self.store = store = open_store(crawler.settings, options.run, self.worker, self.fields)
        self.shared = cast("SharedStore", store) if options.run else None
        self.ledger = Ledger(crawler, store, self.worker)
        self.outcomes = Outcomes(crawler, store)
        self.signatures = Signatures(spec, store, options.signatures, options.strict_signatures)
        self.seen = Seen(options.seen, store, self.identity, self.fields) if options.seen else None

        self.items = Items(spec, options, self.outcomes, self.seen)
        self.outputs = OutputFiles(crawler, store, getattr(spider, "_job", ""))  # Scrapyd names the job
        for page in spec.webpages:
            if page.output:
                self.outputs.add(page.url, page.output)
        hold_to(store, "outputs", self.outputs.names)
        hold_to(store, "settings", options.shaping_records)

        self.following = Following(crawler.settings)
        self.lists, self.details = Lists(self), Details(self)
        self.traffic, self.idling, self.ending = Traffic(self), Idling(self), Ending(self)

    def request_of(self, response: Response) -> Request:
        """A response that a test has made by hand has none."""
        response.request = response.request or Request(response.url)
        return response.request

    def trail_of(self, response: Response, kind: Kind) -> Trail:
        request = self.request_of(response)
        trail = Trail.of(request)
        if trail is None:
            self.traffic.callbacks.learn(request, kind)
            trail = Trail.come_upon(request, kind)
            request.meta.update(trail.as_meta())
        return trail

    def render_plan(self, request: Request) -> RenderPlan | None:
        trail = Trail.of(request)
        if trail is None or trail.kind == "gone":
            return None
        spec = self.spec.for_url(request.url)
        mode = spec.render or self.options.render
        if trail.kind != "list":
            is_article = trail.kind == "detail" and spec.detail and spec.detail.article
            return RenderPlan(mode, "article" if is_article else "detail")
        steps = self.lists.max_pages and max(self.lists.max_pages - trail.page, 0)
        return RenderPlan(mode, "list", steps, spec.next.xpath if spec.next else "")

    async def record_keys(self, response: Response) -> RecordKeys:
        trail = self.trail_of(response, "list")
        if trail.kind == "list":
            listed = await self.lists.readings.get_async(response)
            keys, doubtful = tuple(found.digest for found in listed.found), listed.confidence == "doubtful"
            return RecordKeys(keys, doubtful, bool(listed.next_url), _is_limit(listed.problem), listed.places)
        reading = await self.details.readings(trail).get_async(response)
        keys = () if reading.problem or reading.doubtful else (digest(reading.values),)
        return RecordKeys(keys, refused=_is_limit(reading.problem))


def _is_limit(problem: Problem | None) -> bool:
    return problem is not None and problem.cause == "limit"
