"""A crawl's feeds, set up so that no crawl, stopped or failed, leaves one worse than it was."""

from __future__ import annotations

import socket
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object
from w3lib.url import file_uri_to_path

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.output.database import is_database
from model_scraper.crawl.output.drafts import holds_something
from model_scraper.crawl.output.formats import PARQUET, SQLITE, TABLE_EXPORTERS
from model_scraper.crawl.output.outputs import EARLIER_OPTION, PATH_OPTION, SCHEME
from model_scraper.crawl.run import Run
from model_scraper.crawl.scrapy_adapter import feed_mode, with_feed_mode
from model_scraper.crawl.state.opening import hold_to
from model_scraper.crawl.state.seen_file import is_seen_file
from model_scraper.crawl.state.store import SharedStore

Feed = tuple[Any, dict[str, Any]]  # an entry of FEEDS

_UPLOADED = ("ftp", "ftps", "s3", "gs")
_TAKES_SOME = ("item_filter", "item_classes", "item_processor", "batch_item_count")


def guard_feeds(settings: BaseSettings, run: Run) -> None:
    """In someone else's spider, only feeds of our own formats are changed."""
    for path in run.outputs.paths:
        _check_table(_table_exporter(path.suffix[1:].lower(), settings), path, run)
    feeds = {}
    for uri, given in settings.getdict("FEEDS").items():
        options = {"format": Path(str(uri)).suffix[1:], **given}
        if exporter := _table_exporter(options["format"], settings):
            uri, given = _table_feed(uri, options, exporter, settings, run)
        elif not run.is_guest:
            uri, given = _text_feed(uri, options, settings, run)
        feeds[uri] = given
    settings.set("FEEDS", feeds, settings.getpriority("FEEDS") or 0)
    hold_to(run.store, "output files", run.outputs.names)


def local_path(uri: str | Path) -> Path | None:
    """Return None for a feed that is no file of this machine."""
    if isinstance(uri, Path):
        return uri
    if uri.startswith("file:"):
        return Path(file_uri_to_path(uri))
    return None if len(urlsplit(uri).scheme) > 1 else Path(uri)  # one letter is a drive


def _text_feed(uri: Any, options: dict[str, Any], settings: BaseSettings, run: Run) -> Feed:
    outputs, store = run.outputs, run.store
    has_all_records = store.get("run", "whole") is not None or not store.get("run", "upgraded")
    is_uploaded, mode = _is_uploaded(uri), _mode(uri, options, settings)
    options = options if mode == "create" else with_feed_mode(options, mode == "overwrite")
    if is_uploaded and store.lasting:
        _check_resumable(uri, mode, options, settings)
        # In a job of format 1 the feed holds the earlier records, and the store does not.
        store.claim("run", ["numbered"], not has_all_records)
        uri = _numbered(uri) if store.get("run", "numbered") else uri
        options = outputs.whole_feed(uri, options, is_local=False)
    elif mode == "overwrite" and _is_written_whole(str(uri), options, settings, run):
        options = outputs.whole_feed(str(uri), options, is_local=True)
    return f"{SCHEME}:{uri}" if is_uploaded and mode == "overwrite" else uri, options


def _table_feed(uri: Any, options: dict[str, Any], exporter: str, settings: BaseSettings, run: Run) -> Feed:
    """An Excel, SQLite or Parquet file is written at the end in any case, so it comes from the store."""
    path, mode = local_path(uri), _mode(uri, options, settings)
    is_ours = path is not None or _is_uploaded(uri)  # or else it has a storage that we know nothing of
    is_whole = is_ours and not _takes_some(options, settings)
    _check_table(exporter, path, run)
    if run.store.lasting and not is_whole:
        raise SetupError(
            f"the feed {uri} could lose records when this crawl is stopped and resumed. With JOBDIR or a run"
            f" name, a {options['format']} feed must be a file, with no filter and no batches."
        )
    if not is_ours:
        return uri, options
    if mode != "overwrite":
        can_add = mode == "append" and exporter == SQLITE and not options.get("postprocessing")
        options = options | _beside_earlier(uri, path, can_add, run)
    options = with_feed_mode(options, overwrite=True)
    if is_whole:
        options = run.outputs.whole_feed(str(uri), options, is_local=True)
    if isinstance(uri, Path) and run.is_guest:
        uri, options = str(uri).replace("%", ""), options | {PATH_OPTION: str(uri)}
    return f"{SCHEME}:{uri}" if run.is_guest or path is None else uri, options


def _beside_earlier(uri: Any, path: Path | None, can_add: bool, run: Run) -> dict[str, str]:
    """Return the options of a table's feed that may not replace an earlier file, or refuse it."""
    advice = "Replace it with -O, or name another file."
    if path is None:
        raise SetupError(f"{uri} cannot be appended to. {advice}")
    if can_add and not run.store.lasting:
        if holds_something(path) and not is_database(path):
            raise SetupError(f"{path} is not an SQLite database, so it cannot be appended to. {advice}")
        return {EARLIER_OPTION: "add"}
    if "%(" in str(uri):  # its name is not known yet
        return {EARLIER_OPTION: "keep"}
    place = f"{socket.gethostname()}:{path.absolute()}"
    if holds_something(path) and not run.store.get("created", place):
        why = " with JOBDIR or a run name" if can_add else ""
        raise SetupError(f"{path} exists, and cannot be appended to{why}. {advice}")
    run.store.put("created", place, True)
    return {}


def _table_exporter(format_: str, settings: BaseSettings) -> str:
    """Return the path of our exporter for Excel, SQLite or Parquet, if the project has left it in place."""
    ours = TABLE_EXPORTERS.get(format_, "")
    chosen = settings.getwithbase("FEED_EXPORTERS").get(format_)
    return ours if ours and chosen and load_object(chosen) is load_object(ours) else ""


def _check_table(exporter: str, path: Path | None, run: Run) -> None:
    if exporter == PARQUET and not find_spec("pyarrow"):
        raise SetupError("a Parquet file needs the `parquet` extra: pip install pyarrow")
    if exporter and path:
        check_writable(path)
        if path.resolve() == run.options.seen or is_seen_file(path):
            raise SetupError(f"{path} is a seen file. Name another file for the records.")


def _is_uploaded(uri: Any) -> bool:
    return urlsplit(str(uri)).scheme in _UPLOADED


def _mode(uri: Any, options: Mapping[str, Any], settings: BaseSettings) -> str:
    return feed_mode(options, settings) or ("overwrite" if _is_uploaded(uri) else "append")


def _takes_some(options: Mapping[str, Any], settings: BaseSettings) -> bool:
    return any(map(options.get, _TAKES_SOME)) or bool(settings.getint("FEED_EXPORT_BATCH_ITEM_COUNT"))


def _check_resumable(uri: str, mode: str, options: Mapping[str, Any], settings: BaseSettings) -> None:
    if mode != "overwrite" or _takes_some(options, settings):
        raise SetupError(
            f"the feed {uri} could lose records when this crawl is stopped and resumed. With JOBDIR or a run"
            " name, a remote feed must overwrite its target, with no filter and no batches."
        )


def _numbered(uri: str) -> str:
    suffix = Path(uri).suffix
    return f"{uri.removesuffix(suffix)}-2{suffix}"


def _is_written_whole(uri: str, options: Mapping[str, Any], settings: BaseSettings, run: Run) -> bool:
    """In a job, a plain file that is overwritten would lose the records from before the stop.

    And detail pages come in any order, which only JSON Lines keeps, since it is read as it grows.
    """
    if run.store.lasting:
        is_wanted = not isinstance(run.store, SharedStore)
    else:
        is_sorted = options["format"] in ("csv", "json", "xml") and not _takes_some(options, settings)
        is_wanted = is_sorted and run.spec.detail is not None
    is_file = "%(" not in uri and ":" not in uri[2:] and (Path(uri).is_file() or not Path(uri).exists())
    return is_wanted and is_file and options.keys() <= {"format", "overwrite", "mode"}
