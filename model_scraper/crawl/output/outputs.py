"""Feeds that are written whole when the crawl ends, in the order of the pages, from the run's store."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from scrapy.settings import BaseSettings
from w3lib.url import safe_url_string

from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.output.values import as_dict
from model_scraper.crawl.scrapy_adapter import with_feed_mode
from model_scraper.crawl.state.store import Store

SCHEME = "model-scraper"  # of our feed storage, and the format of our exporter for such a feed
TABLE_OPTION, PATH_OPTION = "model_scraper_table", "model_scraper_path"
# What a feed does with an earlier file, if not replace it: "add" to it, or "keep" it and take another name.
EARLIER_OPTION = "model_scraper_earlier"


@dataclass(frozen=True)
class _File:
    path: Path
    table: str


class NoItems:
    """A feed's item filter, for a feed that takes its items from the store."""

    def __init__(self, feed_options: Mapping[str, Any]) -> None:
        pass

    def accepts(self, item: Any) -> bool:
        return False


class Outputs:
    def __init__(self, store: Store, job: str) -> None:
        self._store, self._job = store, quote(job, safe="")
        self._by_start: dict[str, list[_File]] = defaultdict(list)
        self._for_the_rest: list[_File] = []
        self._tables: dict[Path, str] = {}
        self._for_all: str = ""  # the table of the feeds that take every record
        self._has_local_feed = False

    @property
    def wanted(self) -> bool:
        return bool(self._by_start or self._for_all or self._for_the_rest)

    @property
    def has_own_files(self) -> bool:
        """Some start page has a `webpages[].output`."""
        return bool(self._by_start)

    @property
    def names(self) -> set[str]:
        """What a job must have again to go on."""
        own = {file.table.removeprefix("output:") for file in self._files()}
        return own | ({"-O"} if self._has_local_feed else set())

    @property
    def paths(self) -> list[Path]:
        return list(self._tables)

    def add(self, start: str, path: str) -> None:
        files, file = self._by_start[safe_url_string(start)], self._file(path)
        if file not in files:
            files.append(file)

    def add_for_the_rest(self, path: str) -> None:
        self._for_the_rest.append(self._file(path))

    def whole_feed(self, uri: str, options: Mapping[str, Any], is_local: bool) -> dict[str, Any]:
        """Return the options that make a feed hold the whole run's records, whichever process found them.

        All such feeds share one table, so a job may go on under another file name.
        """
        self._store.claim("run", ["whole"], f"output:{Path(uri).as_posix() if is_local else 'feeds'}")
        self._for_all = self._store.get("run", "whole")
        self._has_local_feed |= is_local
        return _replaying(options, self._for_all)

    def feeds(self, settings: BaseSettings) -> dict[str, dict[str, Any]]:
        """Return entries of FEEDS for the start pages' own files, but for a file that is a feed already."""
        formats = settings.getwithbase("FEED_EXPORTERS")
        taken = {Path(str(uri)).absolute() for uri in settings.getdict("FEEDS")}
        feeds = {}
        for file in self._files():
            if file.path not in taken:
                suffix = file.path.suffix[1:].lower()
                options = {
                    "format": suffix if formats.get(suffix) else "json",
                    "encoding": settings["FEED_EXPORT_ENCODING"] or "utf-8",
                    PATH_OPTION: str(file.path),
                }
                feeds[f"{SCHEME}:{str(file.path).replace('%', '')}"] = _replaying(options, file.table)
        return feeds

    def own_tables(self, start: str) -> list[str]:
        return [file.table for file in self._by_start.get(start, self._for_the_rest)]

    def keep(self, state: ListState, position: str, item: Any, for_feeds: bool = True) -> None:
        """The key sorts records into the order of their pages, and a page read twice overwrites itself."""
        key = f"{state.rank or 0:09}:{state.list_id}:{state.page:09}:{position}"
        for table in {*self.own_tables(state.given), self._for_all if for_feeds else ""} - {""}:
            self._store.put(table, key, as_dict(item))

    def keep_last(self, position: str, item: Any) -> None:
        """Keep an item that comes from none of our pages, for the feeds that take every item."""
        if self._for_all:
            self._store.put(self._for_all, f"~{position}", as_dict(item))

    def records(self, table: str) -> Iterator[dict[str, Any]]:
        return (record for _, record in self._store.items(table))

    def lists_of(self, table: str | None, outcomes: Iterable[Outcome]) -> list[Outcome] | None:
        """Return the lists whose records go to this table's feed, or None if it takes them all."""
        if table is None or table == self._for_all:
            return None
        return [outcome for outcome in outcomes if table in self.own_tables(outcome.source or outcome.url)]

    def _files(self) -> Iterator[_File]:
        return chain(self._for_the_rest, *self._by_start.values())

    def _file(self, name: str) -> _File:
        """The table goes by the name as given, which is the same for a run's every process in any folder.

        Each Scrapyd job has files of its own.
        """
        path = Path(name).expanduser().absolute()
        check_writable(path)
        path = path.with_stem(f"{path.stem}-{self._job}") if self._job else path
        return _File(path, self._tables.setdefault(path, f"output:{Path(name).as_posix()}"))


def _replaying(options: Mapping[str, Any], table: str) -> dict[str, Any]:
    arguments = {**options.get("item_export_kwargs", {}), "table": table, "inner_format": options["format"]}
    ours = {"format": SCHEME, "item_filter": NoItems, "item_export_kwargs": arguments, TABLE_OPTION: table}
    return with_feed_mode({**options, **ours, "store_empty": True, "batch_item_count": 0}, overwrite=True)
