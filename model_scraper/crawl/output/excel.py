"""Records as an Excel workbook. What a cell or a sheet cannot hold goes into another, with a warning."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import XlsxWriterException
from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from model_scraper.crawl.output.columns import Column
from model_scraper.crawl.output.values import as_text, joined

logger = logging.getLogger(__name__)

# Excel's limits.
MOST_ROWS = 1_048_575  # below the heading
MOST_LINKS = 65_530  # on a sheet
MOST_COLUMNS = 16_384
LONGEST_TEXT = 32_767  # in UTF-16 units
MOST_DIGITS = 15
FIRST_DAY = date(1900, 3, 1)  # Excel and other programs count the days before it differently

_LINK = re.compile(r"https?://[^\x00-\x1f\ufffe\uffff]{1,2000}")
_NARROWEST, _WIDEST = 8, 60
_FORMATS = {
    "heading": {"bold": True, "bg_color": "#E7EBF0", "bottom": 1},
    "price": {"num_format": "#,##0.00########"},
    "int": {"num_format": "0"},
    "date": {"num_format": "yyyy-mm-dd", "align": "left"},
    "datetime": {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"},
    "quoted": {"quote_prefix": True},  # it stays text when the cell is edited
}


@dataclass
class _Span:
    """The sheet's columns for one of the table's: its own, and those for a long text's rest or a zone."""

    column: Column
    width: int = 0
    pieces: int = 1

    @property
    def has_zones(self) -> bool:
        return "instant" in self.column.found

    @property
    def headings(self) -> list[str]:
        name = self.column.name
        further = [f"{name} ({number})" for number in range(2, self.pieces + 1)]
        return [name, *further, *([f"{name} (zone)"] if self.has_zones else [])]

    @property
    def widths(self) -> list[int]:
        """A heading also has its filter's button."""
        widths = [max(len(heading) + 4, _NARROWEST) for heading in self.headings]
        return [min(max(width, self.width + 2), _WIDEST) for width in widths[:1]] + widths[1:]

    def measure(self, value: Any) -> None:
        value = _cell_value(value)
        if isinstance(value, str):
            self.pieces = max(self.pieces, len(_pieces(value)))
            start = value[:_WIDEST]
            width = len(start) + (0 if start.isascii() else sum(letter >= "\u2e80" for letter in start))
        elif isinstance(value, datetime):
            width = len("2026-03-01 18:30:00")
        else:
            width = len(f"{value:,}") + 3 if isinstance(value, Decimal) else len(str(value))
        self.width = max(self.width, width)

    def cells(self, value: Any) -> list[Any]:
        cell = _cell_value(value)
        cells: list[Any] = _pieces(cell) if isinstance(cell, str) else [cell]
        cells += [None] * (self.pieces - len(cells))
        if self.has_zones:
            offset = f"{value:%z}" if isinstance(value, datetime) else ""
            cells.append(offset and f"{offset[:3]}:{offset[3:5]}")
        return cells


class _Sheets:
    def __init__(self, book: Workbook, spans: list[_Span]) -> None:
        self._book, self._spans = book, spans
        self._formats = {name: book.add_format(properties) for name, properties in _FORMATS.items()}
        self._headings = [heading for span in spans for heading in span.headings]
        if len(self._headings) > MOST_COLUMNS:
            raise ValueError(f"an Excel sheet holds at most {MOST_COLUMNS:,} columns. Choose another format")
        self.count = self.plain_links = 0
        self._begin()

    def add(self, row: dict[str, Any]) -> None:
        if self._row == MOST_ROWS:
            self.end()
            self._begin()
        self._row += 1
        cells = (
            (span.column, cell) for span in self._spans for cell in span.cells(row.get(span.column.name))
        )
        for at, (column, cell) in enumerate(cells):
            if cell is not None and cell != "":
                self._write(at, column, cell)

    def end(self) -> None:
        if self._headings:
            area = (0, 0, self._row, len(self._headings) - 1)
            self._sheet.autofilter(*area)
            self._sheet.ignore_errors({"number_stored_as_text": xl_range(*area)})

    def _begin(self) -> None:
        self.count += 1
        self._sheet: Worksheet = self._book.add_worksheet(
            f"records {self.count}" if self.count > 1 else "records"
        )
        self._row = self._links = 0
        self._sheet.freeze_panes(1, 0)
        for at, width in enumerate(width for span in self._spans for width in span.widths):
            self._sheet.set_column(at, at, width)
            self._sheet.write_string(0, at, self._headings[at], self._formats["heading"])

    def _write(self, at: int, column: Column, value: Any) -> None:
        sheet, row, formats = self._sheet, self._row, self._formats
        if isinstance(value, str):
            if not (column.is_link and self._write_link(at, value)):
                sheet.write_string(row, at, value, None if value[0].isalpha() else formats["quoted"])
        elif isinstance(value, bool):
            sheet.write_boolean(row, at, value)
        elif isinstance(value, date):
            sheet.write_datetime(
                row, at, value, formats["datetime" if isinstance(value, datetime) else "date"]
            )
        else:
            sheet.write_number(
                row, at, float(value), formats.get("price" if column.is_price else column.type)
            )

    def _write_link(self, at: int, url: str) -> bool:
        """Return whether the cell has become a link."""
        if not _LINK.fullmatch(url):
            return False
        if self._links == MOST_LINKS:
            self.plain_links += 1
            return False
        self._links += 1
        return not self._sheet.write_url(self._row, at, url, string=url)


def write_workbook(path: Path, columns: list[Column], rows: Iterable[dict[str, Any]], name: str) -> None:
    """The rows are gone through twice. ``name`` is the file's, for warnings."""
    spans = [_Span(column) for column in columns]
    for row in rows:
        for span in spans:
            span.measure(row.get(span.column.name))
    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    try:
        with Workbook(str(path), options) as book:
            sheets = _Sheets(book, spans)
            for row in rows:
                sheets.add(row)
            sheets.end()
    except XlsxWriterException as error:
        raise OSError(str(error)) from error
    for limit in _limits_reached(spans, sheets):
        logger.warning("%s: %s", name, limit)


def _limits_reached(spans: list[_Span], sheets: _Sheets) -> Iterator[str]:
    for span in spans:
        if span.pieces > 1:
            own, following, *_ = span.headings
            yield f"an Excel cell holds {LONGEST_TEXT:,} characters, so `{own}` continues in `{following}`"
    if sheets.count > 1:
        yield f"an Excel sheet holds {MOST_ROWS:,} records, so they fill {sheets.count} sheets"
    if sheets.plain_links:
        yield f"an Excel sheet holds {MOST_LINKS:,} links, so {sheets.plain_links:,} more URLs are plain text"


def _cell_value(value: Any) -> Any:
    """Return a number or a date that Excel can hold as it is, and anything else as text."""
    if isinstance(value, str | bool):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, int | Decimal) and Decimal(value).is_finite() and abs(value) < 10**MOST_DIGITS:
        return value if Decimal(f"{float(value):.{MOST_DIGITS}g}") == value else as_text(value)
    if isinstance(value, date) and value.toordinal() >= FIRST_DAY.toordinal():
        return value.replace(tzinfo=None) if isinstance(value, datetime) else value
    return as_text(joined(value, ", "))


def _pieces(text: str) -> list[str]:
    if 2 * len(text) <= LONGEST_TEXT:
        return [text]
    pieces = []
    while text:
        units = text[:LONGEST_TEXT].encode("utf-16-le")[: 2 * LONGEST_TEXT]
        pieces.append(units.decode("utf-16-le", "ignore"))  # without half of a character at its end
        text = text[len(pieces[-1]) :]
    return pieces
