"""Our requests, from when they are queued until their records are delivered.

A scheduler forgets a request as it hands it out. In a run that outlives its process, the ledger keeps it
until its work is done, so that another process can take up what a killed one held, and nothing else.
"""

from __future__ import annotations

import logging
import pickle
from collections.abc import Mapping

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter
from scrapy.utils.request import request_from_dict

from model_scraper.crawl.state.store import Store, pack
from model_scraper.crawl.trail import Trail

logger = logging.getLogger(__name__)

PENDING = "pending"
Entry = tuple[str, str, bytes | None]  # the worker that queued it, its start page, and the request


class Ledger:
    def __init__(self, crawler: Crawler, store: Store, worker: str) -> None:
        self._crawler, self._store, self._worker = crawler, store, worker
        self._held: dict[str, Request] = {}
        self._tried: set[str] = set()

    def enter(self, request: Request, trail: Trail) -> bool:
        """False if this piece of work is, or was, some process's already."""
        if not self._store.lasting:
            return True
        entry = (self._worker, trail.start, self._packed(request))
        if not self._store.claim(PENDING, [trail.task], entry)[0]:
            return False
        if self._store.claim("entered", [trail.task], self._worker)[0]:
            return True
        self._store.remove(PENDING, trail.task)
        return False

    def hold(self, request: Request, trail: Trail) -> None:
        if self._store.lasting:
            self._held[trail.task] = request

    def requeued(self, trail: Trail) -> None:
        self._held.pop(trail.task, None)

    def cancel(self, trail: Trail) -> None:
        self._store.remove(PENDING, trail.task)

    def settle(self) -> None:
        """Strike out the requests that have left the engine, once their records have left our buffers."""
        engine = self._crawler.engine
        scraping = engine.scraper.slot.active if engine.scraper.slot else ()
        done = [t for t, r in self._held.items() if r not in engine.downloader.active and r not in scraping]
        if done:
            self._flush_feeds()
        for task in done:
            del self._held[task]
            self._store.remove(PENDING, task)

    def take_up(self, lost: Mapping[str, Entry]) -> tuple[bool, list[Request]]:
        """Whether any of these lost tasks is new to this process, and the requests of those that it won."""
        untried = lost.keys() - self._tried
        self._tried |= untried
        requests = []
        for task in sorted(untried):
            owner, start, packed = lost[task]
            if packed and self._store.claim("taken_up", [f"{task}:{owner}"], self._worker)[0]:
                self._store.put(PENDING, task, (self._worker, start, packed))
                requests.append(request_from_dict(pickle.loads(packed), spider=self._crawler.spider))
        return bool(untried), requests

    def unfinished(self) -> set[str]:
        """The start pages that still have requests to do."""
        return {start for _, (_, start, _) in self._store.items(PENDING)}

    def _packed(self, request: Request) -> bytes | None:
        try:
            return pack(request.to_dict(spider=self._crawler.spider))
        except (ValueError, TypeError, AttributeError, pickle.PicklingError) as error:
            logger.debug("%s cannot be stored, so it would not outlive this process: %s", request, error)
            return None

    def _flush_feeds(self) -> None:
        exporter = self._crawler.get_extension(FeedExporter)
        for slot in exporter.slots if exporter else ():
            if slot.file and not slot.file.closed:
                slot.file.flush()
