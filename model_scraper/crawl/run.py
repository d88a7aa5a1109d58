"""One crawl's parts, put together. Each is given the others that it works with, and none knows this module.

A request that is bound for extraction (callbacks) gets a `ListState` when it is scheduled (tracker). Its
response is read before the callback runs (middleware, pages). The callback takes that reading (lists,
details), and gets items for the pipelines and feeds (items, output/). All that must be shared or resumed is
in the list's state or in the store.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from model_scraper.crawl.asking.asker import Asker
from model_scraper.crawl.asking.lists import ListAsking
from model_scraper.crawl.callbacks import Callbacks
from model_scraper.crawl.details import Details
from model_scraper.crawl.following import Following
from model_scraper.crawl.identity import Identity
from model_scraper.crawl.items import Items, fields_of, without_added_fields
from model_scraper.crawl.list_reading import ListReader
from model_scraper.crawl.lists import Lists
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.output.delivery import Delivery
from model_scraper.crawl.output.outputs import Outputs
from model_scraper.crawl.pages import Pages
from model_scraper.crawl.site_templates import SiteTemplates
from model_scraper.crawl.sites.guide import Guide
from model_scraper.crawl.sites.login import Login
from model_scraper.crawl.state.opening import hold_to, open_store
from model_scraper.crawl.state.pending import PendingRequests
from model_scraper.crawl.state.seen import Seen
from model_scraper.crawl.state.signatures import Signatures
from model_scraper.crawl.tracker import RequestTracker
from model_scraper.spec import Spec


class Run:
    def __init__(
        self,
        crawler: Crawler,
        spider: Spider,
        spec: Spec,
        *,
        is_guest: bool,
        start_page_router: Callable[..., Any],
        on_detail: Callable[..., Any],
        on_failed_detail: Callable[..., Any],
        on_guide: Callable[..., Any],
        on_failed_guide: Callable[..., Any],
    ) -> None:
        self.is_guest = is_guest  # in someone else's spider
        self.worker = worker = secrets.token_hex(6)
        self.options = options = Options.read(crawler.settings)
        login = Login.read(crawler.settings)
        self.spec = spec = without_added_fields(spec, options)
        self.fields, self.identity = fields, identity = fields_of(spec), Identity(spec)

        self.store = store = open_store(crawler.settings, options.run, worker, fields)
        self.outcomes = outcomes = Outcomes(crawler, store)
        self.signatures = Signatures(spec, store, options.signatures, options.strict_signatures)
        self.seen = Seen(options.seen, store, spec, fields) if options.seen else None

        self.outputs = Outputs(store, getattr(spider, "_job", ""))  # Scrapyd names the job
        for page in spec.webpages:
            if page.output:
                self.outputs.add(page.url, page.output)
        hold_to(store, "outputs", self.outputs.names)
        hold_to(store, "settings", options.shaping_records)
        self.delivery = Delivery(crawler, only_new=self.seen is not None)

        self.callbacks = Callbacks(spider, store, start_page_router)
        self.pending = PendingRequests(crawler, store, worker, self.delivery.flush)
        self.tracker = RequestTracker(crawler, self.callbacks, self.pending, outcomes)

        self.items = items = Items(spec, options, outcomes, self.seen, secrets=login.secrets)
        following = Following(crawler.settings, on_guide, on_failed_guide)
        templates = SiteTemplates(self.tracker.is_fetching_details)
        self.guide = Guide.of(crawler, spec, options, store, outcomes, following)
        reader = ListReader(replace(spec, item_class=None), identity, options.provenance)
        self.lists = Lists(reader, options, store, self.signatures, outcomes, items, following, self.guide)
        asker = Asker(crawler, outcomes, options) if options.llm else None
        self.details = Details(
            spec, outcomes, items, following, templates, on_detail, on_failed_detail, self.signatures, asker
        )
        asking = ListAsking(asker, self.lists) if asker else None
        self.pages = Pages(spec, options.render, self.tracker, self.lists, self.details, asking)

    @staticmethod
    def find(crawler: Crawler) -> Run | None:
        """Return None if the spider does not use the mixin."""
        return getattr(crawler.spider, "_model_run", None)

    @staticmethod
    def of(crawler: Crawler) -> Run:
        """For a component, which has nothing to do without the mixin."""
        if (run := Run.find(crawler)) is None:
            raise NotConfigured
        return run
