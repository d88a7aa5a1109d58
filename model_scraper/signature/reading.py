"""Cells become typed values, for lists and detail pages alike. Each type's object says how."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.figures import dates_in, roles_of
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.pairs import label_of_cell, map_in
from model_scraper.spec.model import Conditions
from model_scraper.spec.patterns import Pattern
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.types import Formats

__all__ = ["Formats", "formats_of", "magnitude", "meets", "read_cells"]

_MACHINE_ATTRIBUTES = ("content", "value", "datetime")
_MACHINE_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_UNPROVEN = Formats()


def read_cells(
    document: Document, plan: AttributePlan, cells: list[Cell], formats: Formats | None = None
) -> list[Any]:
    """One value for each cell, or None where it is not of the type or breaks a condition.

    The ``formats`` that an earlier page proved hold, unless these cells disprove them.
    """
    if not cells:
        return []
    if plan.kind in ("number", "date") and cells[0].found is None:  # a damaged signature
        return [None] * len(cells)
    values = plan.type.read(_Column(document, plan, cells, formats or _UNPROVEN))
    conditions = plan.attribute.conditions
    if (conditions.regexes or conditions.value or conditions.length) and plan.type.name != "bool":
        return [
            v if v is not None and meets(conditions, c, v) else None
            for c, v in zip(cells, values, strict=True)
        ]
    return values


def formats_of(document: Document, plan: AttributePlan, cells: list[Cell]) -> Formats:
    """What these cells prove about the decimal mark or the order of day and month."""
    return plan.type.formats_of(_Column(document, plan, cells, _UNPROVEN))


def meets(conditions: Conditions, cell: Cell, value: Any) -> bool:
    text = value if isinstance(value, str) else cell.text
    if conditions.length and len(text) not in conditions.length:
        return False
    if conditions.value and (size := magnitude(value)) is not None and size not in conditions.value:
        return False
    return not conditions.regexes or any(_is_found(pattern, cell, text) for pattern in conditions.regexes)


def _is_found(pattern: Pattern, cell: Cell, text: str) -> bool:
    """A pattern may speak of what stands around a figure, or around the part that it picked."""
    if pattern.find(text):
        return True
    if not (cell.found or pattern.picks):
        return False
    return bool(pattern.find(cell.line().raw) or pattern.find(cell.node.text))


def magnitude(value: Any) -> float | None:
    if isinstance(value, date):
        return value.toordinal()
    return float(value) if isinstance(value, int | float | Decimal) else None


class _Column:
    """A `values.types.base.Column` on a document."""

    def __init__(self, document: Document, plan: AttributePlan, cells: list[Cell], formats: Formats) -> None:
        self._document, self._plan = document, plan
        self.cells: Sequence[Cell] = cells
        self.formats = formats
        self.key = plan.attribute.read_name
        self.from_example, self.price_roles = plan.from_example, plan.price_roles
        self.language, self.has_locale = document.language, document.has_locale
        self.url, self.now = document.url, document.now

    def means(self, *kinds: str) -> float:
        return self._plan.means(*kinds) if kinds else max(self._plan.name.kinds.values(), default=0.0)

    def names(self, text: str) -> float:
        return self._plan.name.match(text)

    def fits_pattern(self, cell: Cell) -> bool | None:
        patterns = self._plan.attribute.conditions.regexes
        return any(pattern.find(cell.text) for pattern in patterns) if patterns else None

    def absolute(self, cell: Cell) -> str | None:
        return self._document.absolute(cell.source, cell.node.element)

    def is_for_machines(self, cell: Cell) -> bool:
        attribute = cell.attribute
        if not (attribute in _MACHINE_ATTRIBUTES or attribute[:5] == "data-" or cell.node.flags & EMBEDDED):
            return False
        return _MACHINE_NUMBER.fullmatch(self.element_text(cell)) is not None

    def element_text(self, cell: Cell) -> str:
        return cell.source if cell.attribute else cell.node.text

    def label(self, cell: Cell) -> str:
        return label_of_cell(self._document, cell)

    def roles(self, cell: Cell) -> frozenset[str]:
        return roles_of(cell)

    def restated(self, cell: Cell) -> list[Cell]:
        node = cell.node
        if cell.attribute:
            others = [cell_of(node)] if cell.attribute in _MACHINE_ATTRIBUTES else []
        else:
            node = next((n for n in node.lineage() if n.get("datetime")), node)
            others = [attribute_cell(node, name, node.get(name)) for name in ("datetime", "content", "title")]
        found = (dates_in(self._document, other) for other in others if other)
        return [dates[0] for dates in found if len(dates) == 1]

    def pairs(self, cell: Cell) -> dict[str, str]:
        return map_in(self._document, cell)
