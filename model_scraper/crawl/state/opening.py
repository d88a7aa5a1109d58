"""Choose a run's store, and check that it is this run's."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from scrapy.settings import BaseSettings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.scrapy_adapter import drop_disk_queue
from model_scraper.crawl.state.store import LocalStore, Store

VERSION = 2  # of what the tables and the queued requests hold


def open_store(settings: BaseSettings, run: str, worker: str, fields: list[str]) -> Store:
    """``fields`` are a record's: a run cannot go on with records of another shape."""
    if run:
        store, place = _shared(settings, run, worker), f"the run {run!r}"
    elif folder := settings.get("JOBDIR"):
        path = Path(folder, "model-scraper.sqlite")
        check_writable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        store, place = LocalStore(path), f"JOBDIR {folder}"
    else:
        store, place = LocalStore(), ""
    store.claim("run", ["version"], VERSION)
    if (store.get("run", "version") or VERSION) > VERSION:
        store.close()
        raise SetupError(f"{place} was started by a newer model-scraper. Upgrade to resume it.")
    if not store.claim("run", ["fields"], " ".join(fields))[0]:
        store.close()
        raise SetupError(
            f"{place} was started with different attributes. Use the same spec, or start a new job."
        )
    if store.get("run", "version") == 1:  # it lacks only fields that have defaults
        store.put("run", "upgraded", True)
        store.put("run", "version", VERSION)
    store.claim("run", ["began"], time.time())
    # Scrapy's disk queues are whole only after a clean stop. Our requests of theirs are still pending.
    if settings["JOBDIR"] and store.get("run", "open"):
        drop_disk_queue(settings["JOBDIR"])
    return store


def hold_to(store: Store, key: str, names: Iterable[str]) -> None:
    """Refuse to go on with other outputs or settings, which would have seen only a part of the run."""
    now = "\n".join(sorted(names))
    if not store.claim("run", [key], now)[0]:
        texts = store.get("run", key), now
        store.close()
        then, now = (text.replace("\n", ", ") or "none" for text in texts)
        raise SetupError(
            f"this job was started with other {key} ({then}; now {now}). Use the same, or start a new job."
        )


def _shared(settings: BaseSettings, run: str, worker: str) -> Store:
    try:
        from model_scraper.crawl.state.shared import RedisStore
    except ModuleNotFoundError as error:
        raise SetupError(
            f"a shared run needs {error.name}, of the `redis` extra: pip install scrapy-redis"
        ) from None
    return RedisStore(settings, run, worker)
