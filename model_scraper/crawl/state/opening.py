"""Choose a run's store, and check that it is this run's."""

from __future__ import annotations

import time
from pathlib import Path

from scrapy.settings import BaseSettings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.state.store import LocalStore, Store

VERSION = 1  # of what the tables and the queued requests hold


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
    if not store.claim("run", ["version"], VERSION)[0]:
        store.close()
        raise SetupError(f"{place} was begun by a newer model-scraper. Upgrade to go on with it.")
    if not store.claim("run", ["fields"], " ".join(fields))[0]:
        store.close()
        raise SetupError(f"{place} was begun with a spec of other attributes. Use that spec, or start anew.")
    store.claim("run", ["began"], time.time())
    return store


def _shared(settings: BaseSettings, run: str, worker: str) -> Store:
    try:
        from model_scraper.crawl.state.shared import SharedStore
    except ModuleNotFoundError as error:
        raise SetupError(f"a shared run needs {error.name}: install model-scraper's `redis` extra.") from None
    return SharedStore(settings, run, worker)
