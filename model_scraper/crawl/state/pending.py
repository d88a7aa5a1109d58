"""Our requests, from when they are queued until their records are delivered.

A scheduler forgets a request as it hands it out. In a run that outlives its process, it stays here until its
work is done, so that another process can take up what a killed one held, and nothing else.
"""

from __future__ import annotations

import logging
import pickle
from collections.abc import Callable, Mapping
from itertools import count

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import CallLaterResult, call_later
from scrapy.utils.request import request_from_dict

from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.scrapy_adapter import is_in_engine
from model_scraper.crawl.state.store import Store, pack

logger = logging.getLogger(__name__)

PENDING = "pending"
Entry = tuple[str, str, bytes | None]  # the worker that queued it, its start page, and the request
SETTLE_AFTER = 0.1  # seconds. Scrapy sends no signal when a response's last item has been exported


class PendingRequests:
    def __init__(self, crawler: Crawler, store: Store, worker: str, flush: Callable[[], bool]) -> None:
        """``flush`` empties the feeds' buffers, and tells whether all that they were given is written."""
        self._crawler, self._store, self._worker, self._flush = crawler, store, worker, flush
        self._held: dict[str, Request] = {}
        self._landed: set[str] = set()
        self._tried: set[str] = set()
        self._entries = count()
        self._timer: CallLaterResult | None = None

    def enter(self, request: Request, state: ListState) -> bool:
        """Return False if this piece of work is, or was, some process's already."""
        if not self._store.lasting:
            return True
        mark = f"{self._worker}:{next(self._entries)}"
        if not self._store.claim(PENDING, [state.task], (mark, state.start, self._packed(request)))[0]:
            return False
        if self._store.claim("entered", [state.task], mark)[0]:
            return True
        self._store.remove(PENDING, state.task)
        return False

    def hold(self, request: Request, state: ListState) -> None:
        if self._store.lasting:
            self._held[state.task] = request

    def landed(self, state: ListState) -> None:
        """Its download has ended, so it will soon be done."""
        if state.task in self._held:
            self._landed.add(state.task)
            self._timer = self._timer or call_later(SETTLE_AFTER, self._settle_landed)

    def requeued(self, state: ListState) -> None:
        self._held.pop(state.task, None)
        self._landed.discard(state.task)

    def cancel(self, state: ListState) -> None:
        self._store.remove(PENDING, state.task)

    def settle(self) -> None:
        """Strike out the requests that have left the engine, once their records have left our buffers."""
        done = [task for task in self._landed if not is_in_engine(self._crawler, self._held[task])]
        is_written = bool(done) and self._flush()
        for task in done:
            del self._held[task]
            self._landed.remove(task)
            if is_written:
                self._store.remove(PENDING, task)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.settle()

    def take_up(self, lost: Mapping[str, Entry]) -> tuple[bool, list[Request]]:
        """Return whether any of these lost tasks is new to this process, and the requests that it has won."""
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
        """Return the start pages that still have requests to do."""
        return {start for _, (_, start, _) in self._store.items(PENDING)}

    def _settle_landed(self) -> None:
        self.settle()
        self._timer = call_later(SETTLE_AFTER, self._settle_landed) if self._landed else None

    def _packed(self, request: Request) -> bytes | None:
        try:
            return pack(request.to_dict(spider=self._crawler.spider))
        except (ValueError, TypeError, AttributeError, pickle.PicklingError) as error:
            logger.debug("%s cannot be saved, so it is lost if this process stops: %s", request, error)
            return None
