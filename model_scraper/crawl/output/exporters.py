"""Scrapy's exporters, with prices as numbers, nulls as nulls, and no text that a spreadsheet would run.

In someone else's project, items that are not records are written as Scrapy would write them.
"""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from itemadapter import ItemAdapter, is_item
from scrapy import exporters
from scrapy.crawler import Crawler
from scrapy.utils.misc import build_from_crawler, load_object

from model_scraper.crawl.output.delivery import Delivery
from model_scraper.crawl.output.formats import TABLE_EXPORTERS
from model_scraper.crawl.output.outputs import Outputs
from model_scraper.crawl.output.values import SINGLE, as_text, for_json, joined, json_text, mapped
from model_scraper.crawl.run import Run
from model_scraper.crawl.scrapy_adapter import RenamingXmlExporter

_DRAFT_ENDING = re.compile(r"\.\w+\.partial$")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?")
_LETTERS = "A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
_NOT_IN_A_NAME = re.compile(f"[^{_LETTERS}0-9.-]|^(?=[0-9.-])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class RecordExporter(exporters.BaseItemExporter):
    _record_fields: frozenset[str] = frozenset()  # in a guest
    _delivery: Delivery | None = None  # in our own spider, where a failed write ends the crawl
    _place = ""
    _is_record = True

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: BytesIO, **options: Any) -> RecordExporter:
        exporter = cls(file, **options)  # type: ignore[call-arg, arg-type]
        run = Run.find(crawler)
        if run and run.is_guest:
            exporter._record_fields = frozenset(run.identity.names)
        elif run:
            exporter._delivery, exporter._place = run.delivery, name_of(file)
        return exporter

    def export_item(self, item: Any) -> None:
        self._is_record = not self._record_fields or self._record_fields <= set(ItemAdapter(item).keys())
        self._attempt(self._export, item)

    def finish_exporting(self) -> None:
        self._attempt(self._finish)

    def _finish(self) -> None:
        super().finish_exporting()

    def _export(self, item: Any) -> None:
        super().export_item(item)  # type: ignore[safe-super]

    def _attempt(self, write: Callable[..., object], *arguments: Any) -> None:
        try:
            write(*arguments)
        except (OSError, ValueError) as error:
            if self._delivery is None:
                raise
            self._delivery.fail(self._place, error)

    def get_serialized_fields(
        self, item: Any, default_value: Any = None, include_empty: bool | None = None
    ) -> Iterable[tuple[str, Any]]:
        if type(item) is dict and self._is_record and self.fields_to_export is None:  # it needs no adapter
            return [(name, self._written(value)) for name, value in item.items()]
        return super().get_serialized_fields(item, default_value, include_empty)

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if self._is_record and "serializer" not in field:
            return self._written(value)
        return super().serialize_field(field, name, value)

    def _written(self, value: Any) -> Any:
        return value if type(value) is str else mapped(for_json, value)


class JsonExporter(RecordExporter, exporters.JsonItemExporter):
    pass


class JsonLinesExporter(RecordExporter, exporters.JsonLinesItemExporter):
    pass


class XmlExporter(RecordExporter, RenamingXmlExporter):
    def _written(self, value: Any) -> Any:
        return mapped(lambda inner: _NOT_IN_XML.sub("", as_text(inner)), value)

    def attribute_text(self, text: str) -> str:
        return _NOT_IN_XML.sub("", text)

    def element_name(self, name: str) -> str:
        """An attribute may be called "old price", and an element may not."""
        return (_NOT_IN_A_NAME.sub("_", name) or "_") if self._is_record else name


class CsvExporter(RecordExporter, exporters.CsvItemExporter):
    def __init__(self, file: BytesIO, join_multivalued: str = ",", **options: Any) -> None:
        super().__init__(file, join_multivalued=join_multivalued, **options)
        self._file, self._separator = file, join_multivalued
        self._dialect = {
            name: options[name] for name in ("delimiter", "dialect", "quotechar") if name in options
        }
        self._has_heading = getattr(file, "mode", "") == "ab" and file.seekable() and file.tell() > 0

    def _export(self, item: Any) -> None:
        if self._has_heading and self.include_headers_line and not self._record_fields:
            self._take_heading(item)
        super()._export(item)

    def _take_heading(self, item: Any) -> None:
        """Add to the file under the heading that it has, or not at all."""
        encoding = "utf-8-sig" if (self.encoding or "").lower() == "utf-8" else self.encoding
        with Path(self._file.name).open(encoding=encoding, errors="replace", newline="") as text:
            heading = next(csv.reader(text, **self._dialect), [])
        with Path(self._file.name).open("rb") as raw:
            raw.seek(-1, os.SEEK_END)
            is_open_line = raw.read() not in (b"\r", b"\n", b"\0")
        wanted = self.fields_to_export or ItemAdapter(item).field_names()
        fields = {v: k for k, v in wanted.items()} if isinstance(wanted, Mapping) else {k: k for k in wanted}
        if missing := [name for name in fields if name not in heading]:
            raise ValueError(
                f"its header row lacks {', '.join(missing)}, so nothing was appended. Name another file"
            )
        self.fields_to_export = [fields.get(name, "") for name in heading]
        self.include_headers_line = False
        if is_open_line:
            self._file.write(b"\r\n")

    def _written(self, value: Any) -> Any:
        value = joined(value, self._separator)
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value) else value
        is_nested = not isinstance(value, SINGLE) and (isinstance(value, Mapping) or is_item(value))
        return json_text(value) if is_nested else as_text(value)


class ReplayExporter(exporters.BaseItemExporter):
    """Writes a table of the run's store when its feed is closed, with the exporter of the feed's format."""

    def __init__(
        self,
        exporter: exporters.BaseItemExporter,
        outputs: Outputs,
        table: str,
        fail: Callable[[Exception], None],
    ) -> None:
        super().__init__()
        self._exporter, self._outputs, self._table, self._fail = exporter, outputs, table, fail
        self.replayed = 0

    @classmethod
    def from_crawler(
        cls, crawler: Crawler, file: BytesIO, *, table: str, inner_format: str, **options: Any
    ) -> ReplayExporter:
        run, kind = Run.of(crawler), load_object(crawler.settings.getwithbase("FEED_EXPORTERS")[inner_format])
        exporter = build_from_crawler(kind, crawler, file, **options)
        return cls(exporter, run.outputs, table, partial(run.delivery.fail, name_of(file)))

    def export_item(self, item: Any) -> None:
        self._exporter.export_item(item)
        self.replayed += 1

    def finish_exporting(self) -> None:
        try:
            self._exporter.start_exporting()
            for record in self._outputs.records(self._table):
                self.export_item(record)
            self._exporter.finish_exporting()
        except (OSError, ValueError, TypeError) as error:
            self._fail(error)


EXPORTERS: dict[str, Any] = {
    "json": JsonExporter,
    "jsonlines": JsonLinesExporter,
    "jsonl": JsonLinesExporter,
    "jl": JsonLinesExporter,
    "csv": CsvExporter,
    "xml": XmlExporter,
    **TABLE_EXPORTERS,
}


def name_of(file: BytesIO) -> str:
    return _DRAFT_ENDING.sub("", str(getattr(file, "name", "A feed")))
