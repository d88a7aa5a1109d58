from __future__ import annotations

from copy import deepcopy
from typing import Any

from lxml import etree


def runs(parent: Any, opens: str = "", between: str = "", size: int = 0) -> list[Any]:
    """Wrap each run of siblings in an element. A run begins at `opens`, after `between`, or every `size`."""
    openers = set(parent.xpath(opens) if opens else ())
    gaps = set(parent.xpath(between) if between else ())
    nodes = parent.xpath("*[not(self::script or self::style)] | text()")
    parent.text, parent[:] = None, []
    found: list[Any] = []
    run, count = None, 0
    for node in nodes:
        is_text = isinstance(node, str)
        counts = bool(node.strip()) if is_text else node.tag not in ("br", "hr")
        if node in gaps:
            run = None
        elif node in openers or (counts and not opens and (count % size == 0 if size else run is None)):
            found.append(run := etree.SubElement(parent, "run"))
        count += counts
        append(parent if run is None else run, node)
    return found


def append(parent: Any, node: Any) -> None:
    if not isinstance(node, str):
        node.tail = None
        parent.append(node)
    elif len(parent):
        parent[-1].tail = (parent[-1].tail or "") + node
    else:
        parent.text = (parent.text or "") + node


def repeat_spanning_cells(root: Any) -> None:
    """Put a copy of a table's cell in each place that it spans."""
    for cell in root.xpath("//tr[count(*) > 1]/*[@colspan]"):  # a row of one cell is a title
        for _ in range(span(cell, "colspan") - 1):
            cell.addnext(deepcopy(cell))
    for row in root.xpath("//table[*/*/@rowspan or */*/*/@rowspan]//tr"):
        below = row.xpath("following-sibling::tr[1]")
        for position, cell in enumerate(row):
            if (left := span(cell, "rowspan") - 1) and below:
                below[0].insert(position, deepcopy(cell))
                below[0][min(position, len(below[0]) - 1)].set("rowspan", str(left))


def span(cell: Any, name: str) -> int:
    digits = cell.attrib.pop(name, "").strip()
    return max(1, min(int(digits), 200)) if digits.isdecimal() else 1


def columns(table: Any) -> list[Any]:
    """A table's columns after the first, each as a row."""
    rows = [row.xpath("td | th") for row in table.xpath("tr | */tr")]
    width = max(map(len, rows), default=0)
    rows = [row for row in rows if len(row) == width and len({etree.tostring(cell) for cell in row}) > 1]
    turned = [etree.SubElement(table, "column") for _ in range(1, width)]
    for position, column in enumerate(turned, 1):
        column.extend(row[position] for row in rows)
    return turned
