"""The `model` spider's feeds, set up so that no crawl, stopped or failed, leaves one worse than it was."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.output.outputs import SCHEME, Outputs
from model_scraper.crawl.scrapy_adapter import feed_mode, with_feed_mode
from model_scraper.crawl.state.store import SharedStore, Store

_UPLOADED = ("ftp", "ftps", "s3", "gs")
_TAKES_SOME = ("item_filter", "item_classes", "item_processor", "batch_item_count")


def guard_feeds(settings: BaseSettings, outputs: Outputs, store: Store) -> None:
    feeds = {}
    has_all_records = store.get("run", "whole") is not None or not store.get("run", "upgraded")
    for uri, given in settings.getdict("FEEDS").items():
        is_uploaded = urlsplit(str(uri)).scheme in _UPLOADED
        mode = feed_mode(given, settings) or ("overwrite" if is_uploaded else "append")
        options = {"format": Path(str(uri)).suffix[1:], **given}
        options = options if mode == "create" else with_feed_mode(options, mode == "overwrite")
        if is_uploaded and store.lasting:
            _check_resumable(uri, mode, options, settings)
            # In a job of format 1 the feed holds the earlier records, and the store does not.
            store.claim("run", ["numbered"], not has_all_records)
            uri = _numbered(uri) if store.get("run", "numbered") else uri
            options = outputs.whole_feed(uri, options, is_local=False)
        elif mode == "overwrite" and _is_written_whole(str(uri), options, store):
            options = outputs.whole_feed(str(uri), options, is_local=True)
        feeds[f"{SCHEME}:{uri}" if is_uploaded and mode == "overwrite" else uri] = options
    settings.set("FEEDS", feeds, settings.getpriority("FEEDS") or 0)


def _check_resumable(uri: str, mode: str, options: Mapping[str, Any], settings: BaseSettings) -> None:
    if (
        mode != "overwrite"
        or any(map(options.get, _TAKES_SOME))
        or settings.getint("FEED_EXPORT_BATCH_ITEM_COUNT")
    ):
        raise SetupError(
            f"the feed {uri} could lose records when this crawl is stopped and resumed. With JOBDIR or a run"
            " name, a remote feed overwrites its target, and has no filter and no batches."
        )


def _numbered(uri: str) -> str:
    suffix = Path(uri).suffix
    return f"{uri.removesuffix(suffix)}-2{suffix}"


def _is_written_whole(uri: str, options: Mapping[str, Any], store: Store) -> bool:
    """In a job, a plain file that is overwritten would lose the records from before the stop."""
    is_job = store.lasting and not isinstance(store, SharedStore)
    is_file = "%(" not in uri and ":" not in uri[2:] and (Path(uri).is_file() or not Path(uri).exists())
    return is_job and is_file and options.keys() <= {"format", "overwrite", "mode"}
