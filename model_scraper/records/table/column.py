"""A column: one cell, or none, in each sampled record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from model_scraper.document.cells import Cell
from model_scraper.document.flags import HIDDEN
from model_scraper.shortcuts import lazy, spread
from model_scraper.signature.node_selectors import Heading, NodeSelector
from model_scraper.signature.sources import LINK
from model_scraper.signature.text_ops import TextOp
from model_scraper.signature.value_selectors import ValueSelector

PROBES = 3  # the cells of a column that are looked at closely


class Route(NamedTuple):
    """How a column's cells were reached. Selectors are made of these for the chosen columns only."""

    nodes: list[NodeSelector]
    source: str = ""
    ops: tuple[TextOp, ...] = ()
    every: bool = False


class Column:
    def __init__(
        self,
        cells: list[Cell | None],
        routes: list[Route],
        origin: Column | None = None,
        items: list[list[Cell]] | None = None,
    ) -> None:
        self.cells = cells
        self.routes = routes
        self.origin = origin  # the column that this one was cut from
        self.items = items  # of a list: each record's values; `cells` has the first
        self.present = [*filter(None, cells)]
        self.source = routes[0].source
        self.ops = routes[0].ops

    @classmethod
    def of_lists(cls, items: list[list[Cell]], routes: list[Route], origin: Column | None = None) -> Column:
        return cls([cells[0] if cells else None for cells in items], routes, origin, items)

    @property
    def is_heading(self) -> bool:
        """Its cells stand above their records."""
        return isinstance(self.routes[0].nodes[0], Heading)

    @property
    def rows(self) -> list[list[Cell]]:
        """Each sampled record's cells: none, one, or a list's several."""
        return self.items or [[cell] if cell else [] for cell in self.cells]

    @lazy
    def texts(self) -> list[str]:
        return [cell.text for cell in self.present]

    @lazy
    def all_cells(self) -> list[Cell]:
        return self.present if self.items is None else [cell for cells in self.items for cell in cells]

    @lazy
    def probes(self) -> list[tuple[int, Cell]]:
        """A few cells from all over the column, each with its row. One is an odd one, if there is any."""
        rows = [(row, cell) for row, cell in enumerate(self.cells) if cell]
        if len(rows) <= PROBES:
            return rows
        usual = max(dict.fromkeys(self.contexts), key=self.contexts.count)
        alike = [row for row, context in zip(rows, self.contexts, strict=True) if context == usual]
        odd = [row for row, context in zip(rows, self.contexts, strict=True) if context != usual]
        odd = odd[: PROBES - min(2, len(alike))]
        return [*spread(alike[1:-1] if len(alike) > PROBES + 1 else alike, PROBES - len(odd)), *odd]

    @lazy
    def probe_texts(self) -> list[str]:
        return [cell.text for _, cell in self.probes]

    @lazy
    def contexts(self) -> list[tuple[object, ...]]:
        """Each cell's markup and the marks beside it. Cells that only share a position differ in these."""
        return [_context(cell) for cell in self.present]

    @lazy
    def lines(self) -> int:
        """How many lines a usual cell has."""
        counts = sorted(cell.source.count("\n", cell.start, cell.end) for _, cell in self.probes)
        return 1 + counts[len(counts) // 2]

    @lazy
    def length(self) -> float:
        return sum(cell.end - cell.start for cell in self.present) / len(self.present)

    @property
    def key(self) -> tuple[Any, ...]:
        """Equal for columns of the same cells."""
        if self.items is not None:
            return tuple(tuple(cell[:3] for cell in cells) for cells in self.items)
        first = self.present[0]
        # One link in two places is two columns: the place says what the link is.
        place = first.node if first.attribute == LINK else first.node.flags & HIDDEN
        return (place, *[cell and cell[:3] for cell in self.cells])

    def selectors(self) -> Iterator[ValueSelector]:
        for nodes, source, ops, every in self.routes:
            yield from (ValueSelector(node, source, ops, every) for node in nodes)

    def __repr__(self) -> str:
        return f"Column({next(self.selectors())}, {[text[:30] for text in self.texts[:3]]})"


def _context(cell: Cell) -> tuple[object, ...]:
    source, start, end, node, _, found = cell
    holder = node.holder
    before = source[max(0, start - 8) : start]
    label = before if before[-2:-1] in ":：" or before[-1:] in ":：" else before[-1:] == "\n"
    unit = (
        source[end : end + 4].strip()[:3]
        if found and source[end : end + 1] != "\n"
        else source[end : end + 1] == "\n"
    )
    return holder.path, holder.classes[:1], label, unit
