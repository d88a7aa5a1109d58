"""Scrapy's exporters, with prices as numbers, nulls as nulls, and no text that a spreadsheet would run.

In someone else's project, items that are not records are written as Scrapy would write them.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import Any
from xml.sax.xmlreader import AttributesImpl

from itemadapter import ItemAdapter, is_item
from pydantic import AnyUrl
from scrapy import exporters
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

from model_scraper.crawl.component import run_of

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*%?")
_LETTERS = "A-Za-z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
_NOT_IN_A_NAME = re.compile(f"[^{_LETTERS}0-9.-]|^(?=[0-9.-])")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _RecordExporter(exporters.BaseItemExporter):
    _record_fields: frozenset[str] = frozenset()
    _is_record = True

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: BytesIO, **options: Any) -> _RecordExporter:
        exporter = cls(file, **options)  # type: ignore[call-arg, arg-type]
        run = run_of(crawler)
        if run and run.is_guest:
            exporter._record_fields = frozenset(run.identity.names)
        return exporter

    def export_item(self, item: Any) -> None:
        self._is_record = not self._record_fields or self._record_fields <= set(ItemAdapter(item).keys())
        super().export_item(item)  # type: ignore[safe-super]

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if self._is_record and "serializer" not in field:
            return self._written(value)
        return super().serialize_field(field, name, value)

    def _written(self, value: Any) -> Any:
        return _mapped(_for_json, value)


class JsonExporter(_RecordExporter, exporters.JsonItemExporter):
    pass


class JsonLinesExporter(_RecordExporter, exporters.JsonLinesItemExporter):
    pass


class XmlExporter(_RecordExporter, exporters.XmlItemExporter):
    def _written(self, value: Any) -> Any:
        return _mapped(lambda inner: _NOT_IN_XML.sub("", _text(inner)), value)

    def _export_xml_field(self, name: str, serialized_value: Any, depth: int) -> None:
        # An attribute may be called "old price", and an element may not.
        element = _NOT_IN_A_NAME.sub("_", name) if self._is_record else name
        if element == name or depth < 3 or not isinstance(serialized_value, str):
            super()._export_xml_field(element, serialized_value, depth)
            return
        # The labels of a map are data, so each is kept whole.
        self._beautify_indent(depth=depth)
        self.xg.startElement(element, AttributesImpl({"name": _NOT_IN_XML.sub("", name)}))
        self.xg.characters(serialized_value)
        self.xg.endElement(element)
        self._beautify_newline()


class CsvExporter(_RecordExporter, exporters.CsvItemExporter):
    def start_exporting(self) -> None:
        file = self.stream.buffer
        if not self._record_fields and getattr(file, "mode", "") == "ab" and file.seekable() and file.tell():
            self.include_headers_line = False  # the file that we add to has one

    def _written(self, value: Any) -> Any:
        if isinstance(value, list | tuple) and all(map(self._can_join, value)):
            value = self._join_multivalued.join(value)
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value) else value
        if isinstance(value, list | tuple | Mapping) or is_item(value):
            return json.dumps(_mapped(_for_json, value), cls=ScrapyJSONEncoder, ensure_ascii=False)
        return _text(value)

    def _can_join(self, value: Any) -> bool:
        return isinstance(value, str) and self._join_multivalued not in value


EXPORTERS = {
    "json": JsonExporter,
    "jsonlines": JsonLinesExporter,
    "jsonl": JsonLinesExporter,
    "jl": JsonLinesExporter,
    "csv": CsvExporter,
    "xml": XmlExporter,
}


def _mapped(write: Callable[[Any], Any], value: Any) -> Any:
    """Apply ``write`` to each single value in lists and nested records."""
    if value is None or isinstance(value, str | Decimal | int | float | date):
        return write(value)
    if isinstance(value, list | tuple):
        return [_mapped(write, inner) for inner in value]
    if is_item(value):
        return {name: _mapped(write, inner) for name, inner in ItemAdapter(value).items()}
    return write(value)


def _for_json(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return _text(value) if isinstance(value, AnyUrl | date) else value


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return f"{value:f}"
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)
