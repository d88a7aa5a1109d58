"""A list's columns for the report's script. Each is read as a spec's selector reads it in a crawl."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.flags import EMBEDDED, HIDDEN
from model_scraper.document.nodes import COLUMN, Node
from model_scraper.explain.facsimile import Places
from model_scraper.redaction import keys_in, with_keys_hidden
from model_scraper.signature import Layout
from model_scraper.signature.prices import may_be_replaced, paid_instead, paid_price
from model_scraper.signature.reading import read_cells
from model_scraper.signature.record_selectors import replies_in
from model_scraper.signature.rows import Row, entries_of, read_rows
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.model import ABSENT, Pin
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.currencies import currency_code
from model_scraper.wording import shown

MOST_ENTRIES = 1_000
NAMELESS_TYPES = ("string", "url", "image")  # these are read alike under any name
_ANY_PIN = Pin(".")


class Columns:
    """The entries that some layouts find, and each distinct column that has been read in them."""

    def __init__(self, document: Document, layouts: Sequence[Layout], places: Places) -> None:
        self.cells: list[list[Any]] = []  # for each column, a cell or 0 for each entry that is shown
        self.size = 0  # of those, in characters
        self._document, self._places = document, places
        self._sources = [
            (layout, one, entries_of(document, layout, one)) for layout in layouts for one in layout.records
        ]
        self.count = sum(len(nodes) for _, _, nodes in self._sources)
        self._numbers: dict[object, int | None] = {}

    def for_script(self) -> dict[str, Any]:
        counts = {"count": self.count, "sources": len(self._sources)}
        return {"entries": self._entries(), "columns": self.cells, **counts}

    def _entries(self) -> list[dict[str, Any]]:
        found = [(source, node) for source, (_, _, nodes) in enumerate(self._sources) for node in nodes]
        return [
            {
                "number": number,
                "span": [node.index, node.last],
                "parts": self._places.of_record(node),
                "parent": node.parent.index if node.parent else 0,
                "source": source,
                **({"isColumn": True} if node.tag == COLUMN else {}),
            }
            for number, (source, node) in enumerate(found[:MOST_ENTRIES])
        ]

    def of_layouts(self, plan: AttributePlan) -> int:
        """The number of the column that the layouts give the attribute."""
        rows = [
            self._read(plan, dict(layout.values).get(plan.key, ()), nodes)
            for layout, _, nodes in self._sources
        ]
        return self._kept(plan, rows, with_sales=paid_price((plan,)) is plan)

    def of_selector(self, plan: AttributePlan, selector: ValueSelector, may_be_unseen: bool) -> int | None:
        """The number of a pin's column; None if it has no values, or those of hidden places."""
        attribute = plan.attribute
        name = "" if plan.type.name in NAMELESS_TYPES else attribute.read_name
        key = selector, plan.type, attribute.count, attribute.conditions, name, may_be_unseen
        if key not in self._numbers:
            rows = [self._read(plan, (selector,), nodes) for _, _, nodes in self._sources]
            filled = [(row.node, row.cells[plan.key]) for some in rows for row in some if row.cells]
            is_unseen = (_is_unseen(node, cell) for node, cells in filled for cell in cells)
            is_offered = filled and (may_be_unseen or self._document.data or not any(is_unseen))
            self._numbers[key] = self._kept(plan, rows, with_sales=False) if is_offered else None
        return self._numbers[key]

    def _read(
        self, plan: AttributePlan, selectors: tuple[ValueSelector, ...], nodes: list[Node]
    ) -> list[Row]:
        """With no rule that spans attributes: the script applies those."""
        pin = ABSENT if plan.attribute.is_absent else _ANY_PIN
        alone = replace(plan, attribute=replace(plan.attribute, pin=pin))
        return read_rows(self._document, nodes, {plan.key: selectors}, (alone,))

    def _kept(self, plan: AttributePlan, rows: list[list[Row]], with_sales: bool) -> int:
        cells: list[Any] = []
        for (_, selector, _), some in zip(self._sources, rows, strict=True):
            sales = dict(self._sales(plan, some)) if with_sales else {}
            for row in some[: MOST_ENTRIES - len(cells)]:
                replies = replies_in(self._document, row.node) if selector.threaded else []
                cell = self._cell(plan, row.values[plan.key], row.cells.get(plan.key, []), replies)
                if row in sales:
                    paid = [self._cell(plan, value, [one], replies) for one, value in sales[row]]
                    cell.append({"paid": paid, "isExample": row.values[plan.key] in plan.attribute.example})
                cells.append(cell or 0)
        key = json.dumps(cells, ensure_ascii=False, separators=(",", ":"))
        if key not in self._numbers:
            self._numbers[key] = len(self.cells)
            self.cells.append(cells)
            self.size += len(key)
        return self._numbers[key] or 0

    def _cell(self, plan: AttributePlan, value: Any, cells: list[Cell], replies: list[Node]) -> list[Any]:
        """The value as it is shown, its places, and what else the script must know of it."""
        if value is None and not cells:
            return []
        text = shown(value)
        cell: list[Any] = [with_keys_hidden(text, keys_in(text)) if "=" in text else text]
        cell += map(self._places.of_cell, cells)
        if cells and plan.plays("price") and (sign := cells[0].found.currency):
            cell.append({"currency": currency_code(sign, self._document.language, self._document.url)})
        if cells and any(reply.holds(cells[0].node) for reply in replies):
            cell.append({"isBorrowed": True})
        return cell

    def _sales(self, plan: AttributePlan, rows: list[Row]) -> Iterator[tuple[Row, list[tuple[Cell, Any]]]]:
        """The rows in which another amount may be the one that is paid, each with those amounts."""
        own = {row: row.cells[plan.key][0] for row in rows if row.cells}
        paid = {
            row: list(paid_instead(self._document, plan, row.node, cell))
            for row, cell in own.items()
            if may_be_replaced(row.node, cell)
        }
        others = [cell for cells in paid.values() for cell in cells]
        values = iter(read_cells(self._document, plan, [*others, *own.values()]) if others else ())
        return ((row, [(cell, next(values)) for cell in cells]) for row, cells in paid.items() if cells)


def _is_unseen(record: Node, cell: Cell) -> bool:
    """What nobody sees on the page may be a secret."""
    if cell.node.flags & EMBEDDED:
        return not record.holds(cell.node)
    is_hidden = bool(cell.node.flags & HIDDEN and not record.flags & HIDDEN)
    return is_hidden or cell.attribute == "value" or cell.attribute.startswith("data-")
