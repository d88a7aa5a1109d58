"""One model of a table, whatever its markup: rows of cells, and a header for each column."""

from __future__ import annotations

import re

from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.nodes import Node, is_bold
from model_scraper.document.slots import (
    GRID_ROLES,
    Slots,
    aria_slots,
    defined_pairs,
    field_pairs,
    table_slots,
)
from model_scraper.document.totals import total_rows
from model_scraper.shortcuts import lazy

_MOST_HEADER_ROWS = 4
_WORDS = re.compile(r"(?!#\w+$|\S*\d\S*$).*[^\W\d]")  # a code such as #F0F8FF is none
_FIGURE = re.compile(r"\W*\d")


class Grid:
    """A ``table`` or an ARIA grid; or a definition list or a form, as one row under its labels."""

    def __init__(self, table: Node, slots: Slots, labels: tuple[str, ...] = ()) -> None:
        self.table = table
        self.slots = slots  # each row's cells by column: a spanning cell is repeated, an empty one stays
        self.rows = list(slots)
        self.is_pairs = table in slots
        self.head = [] if self.is_pairs else self._header_rows()
        self.width = max(map(len, slots.values()), default=0)
        self.headers = tuple((label,) for label in labels) or self._headers()

    @classmethod
    def of(cls, table: Node, nodes: list[Node]) -> Grid:
        """The grid of one of a page's ``nodes``."""
        if table.tag == "table":
            return cls(table, table_slots(table))
        if table.get("role") in GRID_ROLES:
            return cls(table, aria_slots(table))
        pairs = defined_pairs(table) if table.tag == "dl" else field_pairs(nodes[table.index : table.last])
        labels = tuple(label.strip(" :：*") for label, _ in pairs)
        return cls(table, {table: [value for _, value in pairs]} if pairs else {}, labels)

    def body(self, with_totals: bool = False) -> list[Node]:
        """The rows that may be records: no headers, repeated or not, no titles across it, and no totals."""
        return self._filled if with_totals or self.is_pairs else self._records

    def headers_of(self, row: Node, cell: Node) -> tuple[str, ...]:
        """The texts over one of a row's cells, from the top down."""
        return self.headers[self.slots[row].index(cell)] if self.headers and cell in self.slots[row] else ()

    @lazy
    def places(self) -> dict[Node, int]:
        """Each row's number, from 0."""
        return {row: place for place, row in enumerate(self.rows)}

    @lazy
    def holds_tables(self) -> bool:
        return next(self.table.element.iterdescendants("table"), None) is not None

    @lazy
    def _filled(self) -> list[Node]:
        head_texts = {row.text for row in self.head}
        return [
            row
            for row, cells in self.slots.items()
            if row.has_text
            and not (self.width > 1 and cells and cells[0] is cells[-1])
            and not (self.head and (row.text in head_texts or self._is_marked_header(row)))
        ]

    @lazy
    def _records(self) -> list[Node]:
        totals = total_rows(self._filled, self.slots)
        return [row for row in self._filled if row not in totals]

    def _header_rows(self) -> list[Node]:
        rows = [row for row in self.rows[:40] if row.has_text]
        head: list[Node] = []
        for position, row in enumerate(rows[:-1][:_MOST_HEADER_ROWS] or rows):
            if len(set(self.slots[row])) == 1 and not self._is_marked_header(row):
                continue
            grouped = not head or _has_spans(self.slots[head[-1]])
            if not (self._is_marked_header(row) or (grouped and self._heads(row, rows[position + 1 :]))):
                break
            head.append(row)
        return head if len(head) < len(rows) or len(rows) == 1 else head[:1]

    def _is_marked_header(self, row: Node) -> bool:
        if row.parent is not None and row.parent.tag == "thead":
            return True
        if row.tag != "tr":
            return any(cell.get("role") == "columnheader" for cell in self.slots[row][-2:])
        tags = [cell.tag for cell in row.children if cell.has_text]
        return tags.count("th") >= min(len(tags), max(3, 0.7 * len(tags)))

    def _heads(self, row: Node, below: list[Node]) -> bool:
        """A row of plain cells is a header when it is bold, or holds words, where the rows below do not."""
        below = [other for other in below[:8] if len(self.slots[other]) == len(self.slots[row])]
        if not below or row.size > 60 * len(set(self.slots[row])):
            return False
        if is_bold(row) and not any(map(is_bold, below[1:] or below)):
            return True
        words_over_figures = figures = 0
        for column, cell in enumerate(self.slots[row]):
            if 2 * sum(_is_figure(self.slots[other][column]) for other in below) > len(below):
                figures += _is_figure(cell)
                words_over_figures += not _is_figure(cell) and _WORDS.match(cell.text) is not None
        return words_over_figures > 2 * figures

    def _headers(self) -> tuple[tuple[str, ...], ...]:
        """For each column, its header cells' texts from the top down."""
        rows = [self.slots[row] for row in self.head if len(set(self.slots[row])) > 1]
        if not rows:
            return ()
        return tuple(
            tuple(
                dict.fromkeys(text for row in rows if column < len(row) and (text := label_of(row[column])))
            )
            for column in range(self.width)
        )


def is_grid(node: Node) -> bool:
    return node.tag in ("table", "dl", "form") or (bool(node.children) and node.get("role") in GRID_ROLES)


def value_in(cell: Node) -> Cell | None:
    """What a cell shows: its text, or a form field's value."""
    if cell.tag == "input":
        return attribute_cell(cell, "value", cell.get("value"))
    if cell.tag == "textarea":
        return attribute_cell(cell, "text", cell.element.text)
    if cell.tag == "select":
        chosen = (option for option in cell.element.iter("option") if option.get("selected") is not None)
        return next((attribute_cell(cell, "option", option.text) for option in chosen), None)
    return cell_of(cell)


def label_of(cell: Node) -> str:
    """A header cell's words, or those of the picture or tooltip that stands for them."""
    if cell.has_text:
        return cell.text
    found = (e.get(name) for e in cell.element.iter() for name in ("title", "alt", "aria-label"))
    return next(filter(None, found), "") or " ".join("".join(map(str, cell.element.itertext())).split())


def _has_spans(line: list[Node]) -> bool:
    return len(set(line)) < len(line)


def is_numeric(text: str) -> bool:
    """Whether over a third of it is digits, as in a figure with its marks and unit."""
    return 3 * sum(map(str.isdigit, text)) > len(text)


def _is_figure(cell: Node) -> bool:
    text = cell.text
    return _FIGURE.match(text) is not None or is_numeric(text)
