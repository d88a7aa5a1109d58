"""What a person at a terminal sees during a crawl: a running count, and the first records."""

from __future__ import annotations

from typing import Any

from itemadapter import ItemAdapter
from rich import progress
from rich.console import Console
from scrapy import Request, signals
from scrapy.crawler import Crawler

from model_scraper.explain.terminal import RecordsTable
from model_scraper.redaction import redacted
from model_scraper.wording import amount, printable

_RECORDS_SHOWN = 5


class Progress:
    def __init__(self, crawler: Crawler, shows_records: bool) -> None:
        self._crawler = crawler
        self._first: list[dict[str, Any]] = []
        self._display = progress.Progress(
            progress.SpinnerColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", style="bold", markup=False),
            progress.TextColumn("{task.fields[url]}", style="dim", markup=False),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._display.add_task("starting", total=None, url="")
        crawler.signals.connect(self._fetching, signals.request_reached_downloader)
        crawler.signals.connect(self._count, signals.item_scraped)
        if shows_records:
            crawler.signals.connect(self._keep, signals.item_scraped)
        crawler.signals.connect(self._finish, signals.spider_closed)

    def __enter__(self) -> None:
        self._display.start()

    def __exit__(self, *exception: object) -> None:
        self._display.stop()

    def _fetching(self, request: Request) -> None:
        place = printable(redacted(request.url).split("://", 1)[-1])
        self._display.update(self._task, url=place if len(place) < 42 else f"{place[:16]}…{place[-24:]}")

    def _count(self) -> None:
        records, pages = (
            self._crawler.stats.get_value(f"model_scraper/{n}", 0) for n in ("records", "pages")
        )
        self._display.update(self._task, description=f"{amount(records, 'record')}, {amount(pages, 'page')}")

    def _keep(self, item: Any) -> None:
        if len(self._first) < _RECORDS_SHOWN:
            self._first.append(ItemAdapter(item).asdict())

    def _finish(self) -> None:
        self._display.stop()
        if self._first:
            Console().print(RecordsTable(self._first))
