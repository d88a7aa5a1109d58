"""Files that are written whole when the crawl ends, from records kept in the run's store."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.utils.misc import build_from_crawler, load_object
from w3lib.url import safe_url_string

from model_scraper.crawl.options import check_writable
from model_scraper.crawl.outcomes import Outcome, broke_off
from model_scraper.crawl.output.drafts import Draft, holds_something
from model_scraper.crawl.state.store import Store
from model_scraper.crawl.trail import Trail

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Output:
    path: Path
    table: str
    format: str = ""  # by default what the extension says, else JSON


class OutputFiles:
    def __init__(self, crawler: Crawler, store: Store, job: str) -> None:
        self._crawler, self._store, self._job = crawler, store, quote(job, safe="")
        self._by_start: dict[str, list[Output]] = defaultdict(list)
        self._for_all: list[Output] = []
        self._for_the_rest: list[Output] = []
        self._tables: dict[Path, str] = {}
        self.written: list[tuple[Path, int]] = []
        self.all_delivered = True

    @property
    def wanted(self) -> bool:
        return bool(self._by_start or self._for_all or self._for_the_rest)

    @property
    def names(self) -> set[str]:
        """Of the tables that records are kept in."""
        own = chain(self._for_the_rest, *self._by_start.values())
        return {output.table.removeprefix("output:") for output in own} | {"-O" for _ in self._for_all}

    def add(self, start: str, path: str) -> None:
        outputs, output = self._by_start[safe_url_string(start)], self._own(path)
        if output not in outputs:
            outputs.append(output)

    def add_for_the_rest(self, path: str) -> None:
        self._for_the_rest.append(self._own(path))

    def add_for_all(self, path: str, format_: str) -> None:
        """All such files share the first one's table, so a job may go on under another file name."""
        output = self._output(Path(path), format_=format_)
        self._store.claim("run", ["whole"], output.table)
        self._for_all.append(replace(output, table=self._store.get("run", "whole")))

    def keep(self, trail: Trail, position: str, item: Any) -> None:
        """The key sorts records into the order of their pages, and a page read twice overwrites itself."""
        for table in {output.table for output in self._outputs(trail.start)}:
            key = f"{trail.rank or 0:09}:{trail.list_id}:{trail.page:09}:{position}"
            self._store.put(table, key, ItemAdapter(item).asdict())

    def write(self, outcomes: Iterable[Outcome], complete: bool, only_new: bool) -> None:
        """With ``only_new``, nothing new on pages that had records is a result, and replaces a file."""
        feeding: dict[Output, list[Outcome]] = {output: [] for output in self._for_all}
        for outcome in outcomes:
            for output in self._outputs(outcome.url):
                feeding.setdefault(output, []).append(outcome)
        for output, lists in feeding.items():
            try:
                self._write(output, lists, complete, only_new)
            except (OSError, ValueError, TypeError) as error:
                self.all_delivered = False
                logger.error("%s could not be written: %s", output.path, error)

    def _write(self, output: Output, lists: list[Outcome], complete: bool, only_new: bool) -> None:
        earlier = holds_something(output.path)
        if earlier and not complete and self._store.lasting:
            logger.warning("%s is kept as it was until this crawl is resumed and finishes", output.path)
            return
        draft = Draft(output.path)
        count = self._export(output, draft)
        found = count > 0 or (only_new and any(outcome.records for outcome in lists))
        if not earlier:
            draft.publish()
        elif not draft.conclude(found, complete and not broke_off(lists)):
            self.all_delivered = self.all_delivered and not count
            return
        self.written.append((output.path, count))

    def _export(self, output: Output, draft: Draft) -> int:
        settings = self._crawler.settings
        exporters = settings.getwithbase("FEED_EXPORTERS")
        kind = exporters.get(output.format or output.path.suffix[1:].lower()) or exporters["json"]
        exporter = build_from_crawler(
            load_object(kind),
            self._crawler,
            draft.file,
            encoding=settings["FEED_EXPORT_ENCODING"] or "utf-8",
            indent=None if settings["FEED_EXPORT_INDENT"] is None else settings.getint("FEED_EXPORT_INDENT"),
            fields_to_export=settings.getdictorlist("FEED_EXPORT_FIELDS") or None,
        )
        exporter.start_exporting()
        count = 0
        for _, record in self._store.items(output.table):
            exporter.export_item(record)
            count += 1
        exporter.finish_exporting()
        return count

    def _outputs(self, start: str) -> list[Output]:
        own = self._by_start.get(start, self._for_the_rest)
        return [output for output in own if all(output.path != o.path for o in self._for_all)] + self._for_all

    def _own(self, name: str) -> Output:
        """Each Scrapyd job has files of its own."""
        return self._output(Path(name), self._job)

    def _output(self, given: Path, job: str = "", format_: str = "") -> Output:
        """The table goes by the name as given, which is the same for a run's every process in any folder."""
        path = given.expanduser().absolute()
        check_writable(path)
        path = path.with_stem(f"{path.stem}-{job}") if job else path
        return Output(path, self._tables.setdefault(path, f"output:{given.as_posix()}"), format_)
