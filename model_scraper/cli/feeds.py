"""Where a crawl's records go: the files that were named, or standard output when that is piped."""

from __future__ import annotations

import os
import sys
from io import RawIOBase
from pathlib import Path
from typing import Any

from scrapy import Spider
from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings
from scrapy.utils.conf import feed_process_params_from_cli

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.output.formats import TABLE_EXPORTERS
from model_scraper.crawl.scrapy_adapter import add_defaults, close_spider, with_feed_mode


def feed_settings(outputs: list[str], settings: BaseSettings) -> dict[str, Any]:
    feeds: dict[Any, Any] = settings.getdict("FEEDS")
    add_defaults(settings, "FEED_EXPORTERS", TABLE_EXPORTERS)
    if not outputs and not feeds and not sys.stdout.isatty():
        outputs = ["-"]
    for output in outputs:
        feeds |= _feed("-:jsonl" if output == "-" else output, settings)
    return {"FEEDS": feeds, "FEED_STORAGES": {"stdout": PipeStorage, **settings.getdict("FEED_STORAGES")}}


def _feed(output: str, settings: BaseSettings) -> dict[str | Path, Any]:
    suffix = Path(output).suffix
    named = f"{output}:{suffix[1:].lower()}" if suffix.isupper() and ":" not in suffix else output
    try:
        uri, options = next(iter(feed_process_params_from_cli(settings, [named]).items()))
    except UsageError:
        raise SetupError(
            f"the format of {output} is not known: name a .csv, .json, .jsonl, .xml, .xlsx, .sqlite or"
            " .parquet file."
        ) from None
    if uri == "stdout:":
        return {uri: with_feed_mode(options, overwrite=False)}
    if "://" not in uri and "%(" not in uri:
        check_writable(path := Path(uri).expanduser())
        return {path.absolute(): with_feed_mode(options, overwrite=True)}
    return {uri: with_feed_mode(options, overwrite=True)}


class PipeStorage:
    """Standard output, where each record goes at once. The crawl ends when its reader does."""

    supported_modes = frozenset(("append", "create", "overwrite"))

    def __init__(self, uri: str, *, feed_options: dict[str, Any] | None = None) -> None:
        pass

    def open(self, spider: Spider) -> RawIOBase:
        return _Pipe(spider)

    def store(self, file: RawIOBase) -> None:
        pass


class _Pipe(RawIOBase):
    def __init__(self, spider: Spider) -> None:
        self._crawler = spider.crawler
        self.name = "Standard output"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again at exit
            if not isinstance(error, BrokenPipeError):
                raise
            close_spider(self._crawler, "output_closed")
        return len(data)
