"""Keeps a page's rendered copy apart from its plain one in the HTTP cache."""

from __future__ import annotations

import hashlib

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.misc import build_from_crawler, load_object
from scrapy.utils.request import RequestFingerprinterProtocol

from model_scraper.crawl.render.meta import plan_of
from model_scraper.crawl.render.options import RenderOptions

WRAPPED_FINGERPRINTER = "_MODEL_SCRAPER_WRAPPED_FINGERPRINTER"


class RenderFingerprinter:
    def __init__(self, wrapped: RequestFingerprinterProtocol, options: RenderOptions) -> None:
        self._limits = f"{options.max_steps} {options.wait}"
        self._wrapped = wrapped

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RenderFingerprinter:
        wrapped = build_from_crawler(load_object(crawler.settings[WRAPPED_FINGERPRINTER]), crawler)
        return cls(wrapped, RenderOptions.of(crawler.settings))

    def fingerprint(self, request: Request) -> bytes:
        plain = self._wrapped.fingerprint(request)
        plan = plan_of(request)
        if plan is None:
            return plain
        # A script may route by the fragment, and a render that was paged less far holds fewer records.
        variant = f"rendered {self._limits} {plan.steps} {plan.pager} {request.url.partition('#')[2]}"
        return hashlib.sha1(plain + variant.encode(), usedforsecurity=False).digest()
