"""A run that several workers share through Redis. Only such a run imports this."""

from __future__ import annotations

import logging
import os
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from redis import RedisError
from scrapy import Request, Spider
from scrapy.settings import BaseSettings
from scrapy_redis.connection import get_redis_from_settings  # type: ignore[import-untyped]
from scrapy_redis.dupefilter import RFPDupeFilter  # type: ignore[import-untyped]
from scrapy_redis.scheduler import Scheduler  # type: ignore[import-untyped]

from model_scraper.crawl.errors import SetupError, StoreLost
from model_scraper.crawl.state.store import SharedStore, pack

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

KEPT_FOR = 7 * 24 * 3600  # seconds that a finished run's keys stay in Redis
_BATCH = 500
_REPLACEABLE_SCHEDULERS = ("scrapy.core.scheduler.Scheduler", "scrapy_redis.scheduler.Scheduler")


class RedisStore(SharedStore):
    """A Store in Redis, which also knows which workers are at work.

    After one command has failed it sends no more, so that the run stands as if this worker had been killed,
    and what it held is still pending. Reading a whole table then raises StoreLost.
    """

    lasting = True

    def __init__(self, settings: BaseSettings, run: str, worker: str) -> None:
        self._prefix = f"model-scraper:{run}:"
        self._worker = worker
        self.lost = False
        _share_queue(settings, self._prefix)
        try:
            self._redis = get_redis_from_settings(settings)
            # A worker lives as long as its subscription: Redis sees a killed one go, and a slow one stay.
            self._pulse = self._redis.pubsub()
            self._pulse.subscribe(self._prefix + worker)
            self._pulse.get_message(timeout=30)
            self._redis.sadd(self._prefix + "busy", worker)
            self._redis.sadd(self._prefix + "workers", worker)
        except (RedisError, ValueError) as error:
            raise SetupError(f"Redis cannot be reached at REDIS_URL: {error}") from None
        self.busy = True

    def attempt(self, command: Callable[..., Result], *arguments: Any) -> Result | None:
        if not self.lost:
            try:
                return command(*arguments)
            except RedisError as error:
                self.lost = True
                logger.error("Redis failed, so this worker stops: %s", error)
        return None

    def get(self, table: str, key: str) -> Any:
        packed = self.attempt(self._redis.hget, self._prefix + table, key)
        return pickle.loads(packed) if packed else None

    def put(self, table: str, key: str, value: Any) -> None:
        self.attempt(self._redis.hset, self._prefix + table, key, pack(value))

    def claim(self, table: str, keys: Sequence[str], value: Any) -> list[bool]:
        if not keys:
            return []
        name, packed = self._prefix + table, pack(value)
        commands = self._redis.pipeline(transaction=False)
        for key in keys:
            commands.hsetnx(name, key, packed)
        answers = self.attempt(commands.hmget(name, keys).execute)
        return [held == packed for held in answers[-1]] if answers else [True] * len(keys)

    def add(self, table: str, key: str, amount: int) -> int:
        return self.attempt(self._redis.hincrby, self._prefix + table, key, amount) or 0

    def remove(self, table: str, key: str) -> None:
        self.attempt(self._redis.hdel, self._prefix + table, key)

    def keys(self, table: str) -> list[str]:
        return [key.decode() for key in self.attempt(self._redis.hkeys, self._prefix + table) or ()]

    def items(self, table: str) -> Iterator[tuple[str, Any]]:
        keys = sorted(self.keys(table))
        for first in range(0, len(keys), _BATCH):
            batch = keys[first : first + _BATCH]
            values = self.attempt(self._redis.hmget, self._prefix + table, batch) or ()
            for key, packed in zip(batch, values, strict=False):
                if packed:
                    yield key, pickle.loads(packed)
        self.attempt(self._check_run)
        if self.lost:
            raise StoreLost("Redis failed")

    def close(self) -> None:
        self.rest()
        self._pulse.close()

    def work(self) -> None:
        if not self.busy:
            self.busy = True
            self.attempt(self._redis.sadd, self._prefix + "busy", self._worker)

    def rest(self) -> None:
        if self.busy:
            self.busy = False
            self.attempt(self._redis.srem, self._prefix + "busy", self._worker)

    def keep_alive(self) -> None:
        self.attempt(self._pulse.get_message)  # subscribes again after a lost connection
        self.attempt(self._check_run)

    def at_rest(self, table: str) -> dict[str, Any] | None:
        return self.attempt(self._at_rest, table)

    def expire(self) -> None:
        self.attempt(self._expire)

    def _check_run(self) -> None:
        """A server that has come back empty would look like a run with nothing left to do."""
        if not self._redis.sismember(self._prefix + "workers", self._worker):
            raise RedisError("it no longer holds this run")

    def _at_rest(self, table: str) -> dict[str, Any] | None:
        busy = self._prefix + "busy"
        for worker in self._redis.smembers(busy):
            if self._redis.pubsub_numsub(self._prefix + worker.decode())[0][1]:
                return None
            self._redis.srem(busy, worker)
        moment = self._redis.pipeline().exists(busy, self._prefix + "queue").hgetall(self._prefix + table)
        under_way, entries = moment.execute()
        return None if under_way else {key.decode(): pickle.loads(value) for key, value in entries.items()}

    def _expire(self) -> None:
        commands = self._redis.pipeline(transaction=False)
        for name in self._redis.scan_iter(self._prefix + "*", count=_BATCH):
            commands.expire(name, KEPT_FOR)
        commands.execute()


class SharedDupeFilter(RFPDupeFilter):  # type: ignore[misc]
    """scrapy-redis's filter, with the crawl's own fingerprinter."""

    @classmethod
    def from_spider(cls, spider: Spider) -> SharedDupeFilter:
        dupefilter: SharedDupeFilter = super().from_spider(spider)
        if not _store_of(spider).get("run", "upgraded"):  # a run of format 1 holds scrapy-redis's own
            fingerprint = spider.crawler.request_fingerprinter.fingerprint
            dupefilter.request_fingerprint = lambda request: fingerprint(request).hex()
        return dupefilter


def _store_of(spider: Any) -> RedisStore:
    store: RedisStore = spider._model_run.store
    return store


class SharedScheduler(Scheduler):  # type: ignore[misc]
    """scrapy-redis's scheduler, which never holds a request without the other workers knowing."""

    def open(self, spider: Spider) -> None:
        self.stats = None  # it would count through a deprecated argument, with a warning
        self._store = _store_of(spider)
        with warnings.catch_warnings():  # it greets a worker that joins late through a deprecated method
            warnings.filterwarnings("ignore", r"Spider\.log\(\) is deprecated")
            super().open(spider)

    def has_pending_requests(self) -> bool:
        return bool(self._store.attempt(super().has_pending_requests))

    def enqueue_request(self, request: Request) -> bool:
        return self._store.attempt(super().enqueue_request, request) is not False

    def next_request(self) -> Request | None:
        if not self._store.busy and not self.has_pending_requests():
            return None
        self._store.work()
        return self._store.attempt(super().next_request)


def _share_queue(settings: BaseSettings, prefix: str) -> None:
    url = settings.get("REDIS_URL") or os.environ.get("REDIS_URL")
    if not url:
        raise SetupError("a run name is for workers that share a Redis server: set REDIS_URL too.")
    if settings.get("JOBDIR"):
        raise SetupError("a run in Redis resumes by its name: leave out JOBDIR, or the run name.")
    if settings["SCHEDULER"] not in _REPLACEABLE_SCHEDULERS:
        raise SetupError(
            f"a run in Redis brings its own scheduler, so it cannot use {settings['SCHEDULER']}."
        )
    needed = {
        "REDIS_URL": url,
        "SCHEDULER": SharedScheduler,
        "SCHEDULER_PERSIST": True,
        "SCHEDULER_FLUSH_ON_START": False,
        "SCHEDULER_QUEUE_KEY": prefix + "queue",
        "SCHEDULER_DUPEFILTER_KEY": prefix + "requests",
        "DUPEFILTER_CLASS": "model_scraper.crawl.state.shared.SharedDupeFilter",
    }
    for name, value in needed.items():
        settings.set(name, value, settings.getpriority(name) or "addon")
