"""Lists seen as tables: the header of one that is no grid, and a grid's columns as records."""

from __future__ import annotations

import re
from collections import Counter

from model_scraper.document.document import Document
from model_scraper.document.flags import LINK
from model_scraper.document.grid import Grid, is_grid, is_numeric, label_of, value_in
from model_scraper.document.labels import LONGEST_LABEL
from model_scraper.document.nodes import COLUMN, Node, join
from model_scraper.values.text import DIGIT

__all__ = [
    "Grid",
    "cells_across",
    "header_row",
    "is_grid",
    "label_of",
    "other_half",
    "title_column",
    "transposed",
    "value_in",
]

_MOST_COMPARED = 40
_LEAST_FROZEN_ROWS = 4
_MOST_FROZEN = 3
_NO_WORDS = re.compile(r"[\W\d_]*")


def header_row(document: Document, records: list[Node]) -> list[str]:
    """The header of a list that is no table, or of a table whose header stands in another."""
    first = records[0]
    width = Counter(len(cells_across(document, record)) for record in records[:8]).most_common(1)[0][0]
    middle = records[len(records) // 2]
    if (
        width < 2
        or not first.children
        or first.tag == COLUMN
        or first.children[0].tag == "tr"
        or middle.leaf_count > 3 * width
    ):
        return []
    for node in (*reversed(document.nodes[max(1, first.index - 12 * width - 20) : first.index]), first):
        cells = cells_across(document, node) if node is first else document.parts(node)
        is_just_above = node.flow is first.flow and 0 <= first.start - node.end < 40
        is_menu = all(leaf.flags & LINK for leaf in node.leaves) and node.tag != "tr"
        if len(cells) == width and (node is first or is_just_above) and not is_menu:
            texts = [cell.text for cell in cells]
            if _are_headers(
                texts, [cells_across(document, record) for record in records[1:4]], node is first
            ):
                return texts
    return []


def _are_headers(texts: list[str], rows: list[list[Node]], is_record: bool) -> bool:
    worded = [text for text in texts if not _NO_WORDS.fullmatch(text)]
    if (
        len(worded) < max(2, 0.6 * len(texts))
        or any(len(t) > LONGEST_LABEL or t[0].isdigit() for t in worded)
        or (is_record and DIGIT.search("".join(texts)))
    ):
        return False
    below = [row for row in rows if len(row) == len(texts)]
    over_figures = any(
        text in worded and all(is_numeric(row[at].text) for row in below) for at, text in enumerate(texts)
    )
    return bool(below) and (over_figures or (not is_record and len(worded) > 2))


def cells_across(document: Document, record: Node) -> list[Node]:
    cells = document.parts(record)
    while len(cells) == 1 and cells[0].children:
        cells = document.parts(cells[0])
    return cells


def other_half(document: Document, row: Node) -> Node | None:
    """The rest of a row whose first columns are frozen: they are a narrow table just before the others."""
    grid = document.grid_of(row)
    if grid is None or row.tag != "tr" or len(grid.rows) < _LEAST_FROZEN_ROWS:
        return None
    own, leaves = grid.table, row.flow.leaves
    for leaf in (*leaves[max(0, own.first - 1) : own.first], *leaves[own.stop : own.stop + 1]):
        table = next((node for node in leaf.ancestors() if node.tag == "table"), None)
        if table is not None and not table.holds(row):
            other = document.grid(table)
            left, right = (other, grid) if table.index < own.index else (grid, other)
            if len(left.rows) == len(right.rows) and left.width <= min(_MOST_FROZEN, right.width - 1):
                return other.rows[grid.places[row]]
    return None


def title_column(document: Document, grid: Grid) -> int | None:
    """The one column in which like tables' headers differ: each has its title there, such as a league."""
    for other in document.grids[:_MOST_COMPARED] if len(grid.headers) > 2 else ():
        if len(other.headers) == len(grid.headers):
            differing = [at for at, texts in enumerate(grid.headers) if texts != other.headers[at]]
            if len(differing) == 1:
                return differing[0]
    return None


def transposed(grid: Grid) -> list[Node]:
    """A table's columns as records. The first holds their labels."""
    rows = [slots for slots in grid.slots.values() if len(slots) == grid.width and len(set(slots)) > 1]
    if (
        grid.table.tag != "table"
        or len(rows) < 2
        or any(cell.leaf_count > 12 for slots in rows for cell in slots)
    ):
        return []
    return [join(COLUMN, [slots[column] for slots in rows]) for column in range(1, grid.width)]
