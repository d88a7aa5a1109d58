"""Which cell stands where, in each kind of markup that makes a table."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

from lxml import etree

from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import RUN, Node, join, new_node

Slots: TypeAlias = dict[Node, list[Node]]  # each row's cells, by column
Pairs: TypeAlias = list[tuple[str, Node]]  # each label, with its value

GRID_ROLES = ("table", "grid", "treegrid")
CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_WIDEST_SPAN = 1000  # as in browsers
_WIDEST_EMPTY_SPAN = 200  # a title's colspan=999 adds no columns past this
_NO_VALUES = ("hidden", "password", "submit", "button", "reset", "image", "file", "checkbox", "radio")
_WHOLE_NUMBER = re.compile(r"\s*([0-9]{1,7})")


def table_slots(table: Node) -> Slots:
    rows = (row for child in table.children for row in ([child] if child.tag == "tr" else child.children))
    return _spanned({r: [c for c in r.children if c.tag in ("td", "th")] for r in rows if r.tag == "tr"}, "")


def aria_slots(grid: Node) -> Slots:
    """A row that is split, to pin some columns, is named by its widest part."""
    rows = _nearest(grid, lambda node: node.get("role") == "row")
    cells = {
        row: [*_nearest(row, lambda node: node.get("role") in CELL_ROLES)] or row.children
        for row in rows
        if row.tag != "tr"
    }
    placed = {row: _by_column(row, own) for row, own in cells.items()}
    numbers = {row: _number(row, "aria-rowindex") for row in cells}
    order = sorted(cells, key=numbers.__getitem__) if all(numbers.values()) else list(cells)
    indexed = any(_number(cell, "aria-colindex") for own in cells.values() for cell in own)
    models = {column: cell for own in placed.values() for column, cell in own.items()}
    if not indexed or len(models) > _WIDEST_SPAN:
        return _spanned({row: cells[row] for row in order}, "aria-")
    parts = defaultdict(list)
    for row in order:
        parts[numbers[row] or row].append(row)
    slots: Slots = {}
    for alike in parts.values():
        columns = [column for part in alike for column in placed[part]]
        for joined in [alike] if len(columns) == len(set(columns)) else [[row] for row in alike]:
            row = max(joined, key=lambda part: len(placed[part]))
            line = {column: cell for part in joined for column, cell in placed[part].items()}
            slots[row] = [line.get(column) or _blank(row, models[column]) for column in sorted(models)]
    return slots


def defined_pairs(definitions: Node) -> Pairs:
    """A definition list's terms. Several values of one term are one node."""
    groups: list[tuple[Node, list[Node]]] = []
    for node in _nearest(definitions, lambda node: node.tag in ("dt", "dd", "dl")):
        if node.tag == "dt":
            groups.append((node, []))
        elif node.tag == "dd" and groups:
            groups[-1][1].append(node)
    return [
        (term.text, join(RUN, values) if len(values) > 1 else values[0] if values else _blank(term, term))
        for term, values in groups
    ]


def field_pairs(inside: list[Node]) -> Pairs:
    """The labelled fields that show a value, among the nodes inside a form."""
    by_id = {node.get("for"): node for node in inside if node.tag == "label" and node.get("for")}
    pairs = []
    for node in inside:
        if node.tag in ("input", "textarea", "select") and not node.flags & HIDDEN:
            label = by_id.get(node.get("id")) or next((n for n in node.ancestors() if n.tag == "label"), None)
            text = label.text if label else node.get("aria-label")
            if text and (node.get("type") or "").lower() not in _NO_VALUES:
                pairs.append((text, node))
    return pairs


def _nearest(holder: Node, is_wanted: Callable[[Node], bool]) -> Iterator[Node]:
    """The wanted descendants that are in no other, nor in a grid of their own."""
    pending = holder.children[::-1]
    while pending:
        node = pending.pop()
        if is_wanted(node):
            yield node
        elif node.children and node.get("role") not in GRID_ROLES:
            pending += node.children[::-1]


def _by_column(row: Node, cells: list[Node]) -> dict[int, Node]:
    placed: dict[int, Node] = {}
    column = _number(row, "aria-colindex") or 1
    for cell in cells:
        column = _number(cell, "aria-colindex") or column
        span = min(_number(cell, "aria-colspan") or 1, _WIDEST_EMPTY_SPAN)
        placed |= dict.fromkeys(range(column, column + span), cell)
        column += span
    return placed


def _blank(row: Node, model: Node) -> Node:
    """An empty cell, for one that the markup leaves out."""
    cell = new_node(model.tag, etree.Element("td"), row, row.flow, row.index, row.flags, model.path)
    cell.classes = model.classes
    cell.last = cell.index
    cell.start = cell.end = row.start
    cell.first = cell.stop = row.first
    return cell


def _spanned(rows: Slots, prefix: str) -> Slots:
    """The rows with each cell repeated in the columns and rows that it spans."""
    slots: Slots = {}
    widest = max(_WIDEST_EMPTY_SPAN, *map(len, rows.values()), 0)
    hanging: dict[int, tuple[Node, int]] = {}  # column -> a cell from above, and the rows it still covers
    group = None

    def take_hanging(line: list[Node]) -> None:
        while len(line) in hanging:
            cell, left = hanging.pop(len(line))
            if left > 1:
                below[len(line)] = (cell, left - 1)
            line.append(cell)

    for row, cells in rows.items():
        line: list[Node] = []
        below: dict[int, tuple[Node, int]] = {}
        if row.parent is not group:
            hanging, group = {}, row.parent
        for cell in cells:
            if hanging:
                take_hanging(line)
            names = cell.element.keys()
            down = _number(cell, prefix + "rowspan") if prefix + "rowspan" in names else 1
            across = _number(cell, prefix + "colspan") if prefix + "colspan" in names else 1
            if down < 2 and across < 2:
                line.append(cell)
                continue
            for _ in range(max(1, min(across, _WIDEST_SPAN, widest - len(line)))):
                if down > 1 and len(line) < _WIDEST_SPAN:
                    below[len(line)] = (cell, down - 1)
                line.append(cell)
        take_hanging(line)
        slots[row], hanging = line, below
    return slots


def _number(node: Node, attribute: str) -> int:
    digits = _WHOLE_NUMBER.match(node.get(attribute) or "")
    return int(digits[1]) if digits else 0
