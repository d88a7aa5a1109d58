"""Columns that are many and hardly ever right. Each costs as much time as a good one."""

from __future__ import annotations

from model_scraper.records.table.column import Column
from model_scraper.records.table.proposals import has_own_lines
from model_scraper.signature.node_selectors import ClassPath, TagPath

_LEAST_SENTENCE = 30
_MOST_SHORT_LINES = 5
_FEW_RECORDS = 5


def is_prose(column: Column) -> bool:
    """Whether most records have it, as several lines of which one is as long as a sentence."""
    if column.lines < 2 or 2 * len(column.present) <= len(column.cells):
        return False
    return any(leaf.size > _LEAST_SENTENCE for _, cell in column.probes for leaf in cell.leaves())


def may_be_one_text(column: Column) -> bool:
    """A block of many lines is several fields, unless they are prose or the lines of one element."""
    if column.lines <= _MOST_SHORT_LINES or has_own_lines(column.present[0].node):
        return True
    return column.length > _LEAST_SENTENCE * column.lines


def without_strays(columns: list[Column]) -> list[Column]:
    """One odd record adds many columns of one cell: its blocks, and further places of the usual values."""
    usual = {cell for column in columns if len(column.present) > 1 for cell in column.present}

    def is_stray(column: Column) -> bool:
        if len(column.present) > 1 or len(column.cells) <= _FEW_RECORDS:
            return False
        is_placed = all(
            isinstance(node, TagPath | ClassPath) for route in column.routes for node in route.nodes
        )
        return column.lines > 2 or (is_placed and column.present[0] in usual)

    return [column for column in columns if not is_stray(column)]
