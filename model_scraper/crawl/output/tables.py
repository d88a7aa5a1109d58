"""The exporters for Excel, SQLite and Parquet.

Such a file has its columns before its first row. So rows wait in a temporary file, and the columns are
settled when the last has come.
"""

from __future__ import annotations

import pickle
import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from model_scraper.crawl.items import added_fields
from model_scraper.crawl.output.columns import Column, columns_of
from model_scraper.crawl.output.exporters import RecordExporter, name_of
from model_scraper.crawl.output.values import SINGLE, mapped, storable
from model_scraper.crawl.run import Run


class TableExporter(RecordExporter):
    def __init__(self, file: BytesIO, **options: Any) -> None:
        super().__init__(**options)
        if getattr(file, "mode", "") == "ab" and file.seekable() and file.tell():
            raise ValueError(
                f"{name_of(file)} cannot be appended to. Replace it with -O, or name another file"
            )
        self._file = file
        self._declared: dict[str, Column] = {}
        self._columns: dict[str, Column] = {}
        self._waiting = TemporaryFile()  # noqa: SIM115
        self._count = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: BytesIO, **options: Any) -> RecordExporter:
        exporter = super().from_crawler(crawler, file, **options)
        if isinstance(exporter, TableExporter) and (run := Run.find(crawler)):
            exporter._declared = columns_of(run.spec, [*run.fields, *added_fields(run.options)])
        return exporter

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Yield the rows so far."""
        self._waiting.seek(0)
        return (pickle.load(self._waiting) for _ in range(self._count))

    def write(self, path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
        raise NotImplementedError

    def _export(self, item: Any) -> None:
        adapter, row = ItemAdapter(item), {}
        for name, heading in self._headings(adapter.keys()).items():
            if name in adapter:
                serializer = adapter.get_field_meta(name).get("serializer")
                row[heading] = mapped(_plain, serializer(adapter[name]) if serializer else adapter[name])
                self._column(name, heading).note(row[heading])
        pickle.dump(row, self._waiting)
        self._count += 1

    def _finish(self) -> None:
        # A field that a pipeline has taken from every item gets no column.
        names = [name for name in self._declared if name in self._columns or not self._count]
        headings = self._headings([*names, *self._columns])
        columns = [self._column(name, heading) for name, heading in headings.items()]
        with self._waiting, TemporaryDirectory() as folder:
            path = Path(folder, "table")
            self.write(path, columns, self)
            with path.open("rb") as written:
                shutil.copyfileobj(written, self._file)

    def _headings(self, names: Iterable[str]) -> Mapping[str, str]:
        """Return the heading of each field that is exported."""
        wanted = self.fields_to_export or names
        return wanted if isinstance(wanted, Mapping) else {name: str(name) for name in wanted}

    def _column(self, name: str, heading: str) -> Column:
        if name not in self._columns:
            self._columns[name] = replace(self._declared.get(name) or Column(name), name=heading)
        return self._columns[name]


class ExcelExporter(TableExporter):
    def write(self, path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
        from model_scraper.crawl.output.excel import write_workbook

        write_workbook(path, columns, rows, name_of(self._file))


class SqliteExporter(TableExporter):
    def write(self, path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
        from model_scraper.crawl.output.database import write_database

        write_database(path, columns, rows)


class ParquetExporter(TableExporter):
    def write(self, path: Path, columns: list[Column], rows: Iterable[dict[str, Any]]) -> None:
        from model_scraper.crawl.output.parquet import write_parquet

        write_parquet(path, columns, rows)


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    return value if isinstance(value, SINGLE) else str(value)
