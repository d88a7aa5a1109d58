"""Start pages' requests, kept so that the pages behind them get the same callback, headers and meta."""

from __future__ import annotations

import pickle
from contextlib import suppress

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.request import request_from_dict

from model_scraper.crawl.following import Following
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.state.store import Store, pack
from model_scraper.pagination import Submission


class StartRequests:
    def __init__(self, crawler: Crawler, store: Store, following: Following) -> None:
        self._crawler, self._store, self._following = crawler, store, following
        self._held: dict[str, Request] = {}

    def keep(self, source: Request, state: ListState) -> None:
        if state.owner == state.list_id:
            request = self._held[state.owner] = self._following.alike(source, Submission(source.url), state)
            with suppress(ValueError, TypeError, AttributeError, pickle.PicklingError):  # a lambda stays here
                self._store.put(
                    "start_requests", state.owner, pack(request.to_dict(spider=self._crawler.spider))
                )

    def get(self, owner: str) -> Request | None:
        if owner not in self._held and (packed := self._store.get("start_requests", owner)):
            self._held[owner] = request_from_dict(pickle.loads(packed), spider=self._crawler.spider)
        return self._held.get(owner)
