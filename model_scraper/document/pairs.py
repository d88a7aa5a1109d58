"""The labels and values that an element shows, as a table of specifications does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from model_scraper.document.cells import Cell, cell_of, tidy
from model_scraper.document.document import Document
from model_scraper.document.flags import CONTROL, HEADING, LINK
from model_scraper.document.json_lists import members_of
from model_scraper.document.labels import labelled_values
from model_scraper.document.nodes import TEXT, Node, class_kind, is_bold
from model_scraper.document.slots import GRID_ROLES, defined_pairs
from model_scraper.values.text import COLONS

_LONGEST_LABEL = 80
_LEAST_COVERED = 0.6  # of an element's text
_DEEPEST = 12


class Pair(NamedTuple):
    label: str
    value: str
    start: int
    end: int


def map_in(document: Document, cell: Cell) -> dict[str, str]:
    """Each label with its value, if they are most of the cell. A repeated label gets a number."""
    if cell.attribute:
        return {}
    if document.data:
        return members_of(cell.node, document.data.keys)
    pairs = [pair for pair in pairs_in(document, cell.node) if cell.start <= pair.start < cell.end]
    if sum(pair.end - pair.start + 1 for pair in pairs) < _LEAST_COVERED * (cell.end - cell.start):
        return {}
    found: dict[str, str] = {}
    seen: dict[str, int] = {}
    for label, value, *_ in (pair for pair in pairs if pair.label):
        seen[label] = seen.get(label, 0) + 1
        found[label if seen[label] == 1 else f"{label} ({seen[label]})"] = value
    return found


def label_of_cell(document: Document, cell: Cell) -> str:
    """The header above a figure, or the label before it."""
    line = cell.source[max(0, cell.start - _LONGEST_LABEL) : cell.start].rstrip()
    if line.endswith((*COLONS, ")")):
        return line.rpartition("\n")[2].rsplit(",", 1)[-1]
    for holder in cell.node.lineage() if not cell.attribute else ():
        grid = holder.parent and document.grid_of(holder.parent)
        if grid and holder.parent and (headers := grid.headers_of(holder.parent, holder)):
            return " ".join(headers)
        if grid or holder.tag == "dd":
            label = line.rpartition("\n")[2]
            return label if cell.start == holder.start and not label[:1].isdigit() else ""
    return ""


def pairs_in(document: Document, node: Node, depth: int = 0) -> list[Pair]:
    """Those of tables, of definition lists, of like elements side by side, and of ``Label: value`` lines."""
    pairs: list[Pair] | None = document.figures.get((node, "pairs"))
    if pairs is None:
        if depth > _DEEPEST:
            return []
        pairs = document.figures[node, "pairs"] = list(_pairs(document, node, depth + 1))
    return pairs


def _pairs(document: Document, node: Node, depth: int) -> Iterator[Pair]:
    shown = node.shown_children
    is_tabular = node.tag in ("table", "tbody", "tr") or node.get("role") in (*GRID_ROLES, "rowgroup")
    if is_tabular and (rows := _of_table(document, node)) is not None:
        yield from rows
    elif any(child.tag == "dt" for child in shown):
        yield from _of_terms(node)
    elif not shown or any(child.tag == TEXT for child in shown):
        yield from _of_lines(document, node, shown, depth)
    else:
        inner = [pairs_in(document, child, depth) for child in shown]
        are_pairs = all(inner) or any(len(some) > 1 for some in inner[1::2])
        if not are_pairs and _alternate(node, shown):
            yield from (_pair(label, [value]) for label, value in zip(shown[::2], shown[1::2], strict=True))
        else:
            yield from (pair for some in inner for pair in some)


def _pair(label: Node, values: list[Node]) -> Pair:
    texts = (_text(value) for value in values if value.has_text and value.text not in COLONS)
    end = max([label.end, *(value.end for value in values if value.flow is label.flow)])
    return Pair(label.text.rstrip(":： "), " ".join(texts).lstrip(":： "), label.start, end)


def _text(node: Node) -> str:
    items = node.children[0].children if len(node.children) == 1 else node.children
    return (
        ", ".join(item.text for item in items)
        if items and all(i.tag in ("li", "dd") for i in items)
        else node.text
    )


def _is_label(node: Node) -> bool:
    return 0 < node.size <= _LONGEST_LABEL and any(map(str.isalpha, node.text))


def _is_marked(node: Node) -> bool:
    return node.text.endswith(COLONS) or is_bold(node)


def _of_table(document: Document, node: Node) -> list[Pair] | None:
    """None for a table that only lays other things out."""
    table = next((n for n in node.lineage() if n.tag == "table" or n.get("role") in GRID_ROLES), None)
    if table is None or (grid := document.grid(table)).holds_tables:
        return None
    head = [row for row in grid.head if _is_header(row)]
    rows = (row for row in grid.rows if row not in head and row.has_text)
    body = list(islice(rows, 2 if node.tag == "tr" else None))  # a row need only know if it is the only one
    if len(head) == len(body) == 1 and len(grid.slots[head[0]]) == len(grid.slots[body[0]]) > 1:
        across = zip(grid.slots[head[0]], grid.slots[body[0]], strict=True)
        return [_pair(a, [b])._replace(end=a.end + b.size) for a, b in across if _is_label(a)]
    pairs: list[Pair] = []
    for row in body if node.tag != "tr" else [node]:
        cells = list(dict.fromkeys(grid.slots.get(row, ())))
        if len(cells) > 2 and len(cells) % 2 == 0 and all(map(_is_marked, cells[::2])):
            pairs += (_pair(a, [b]) for a, b in zip(cells[::2], cells[1::2], strict=True) if _is_label(a))
        elif len(cells) == 1:
            pairs += pairs_in(document, cells[0])
        elif cells and _is_label(cells[0]) and sum(c.size > 1 for c in cells[1:]) <= 1 + (not head):
            pairs.append(_pair(cells[0], cells[1:]))
    return pairs


def _is_header(row: Node) -> bool:
    """A first row of words above figures is a pair like any other: only markup makes a header here."""
    is_in_head = row.parent is not None and row.parent.tag == "thead"
    return is_in_head or all(cell.tag == "th" or cell.get("role") == "columnheader" for cell in row.children)


def _of_terms(node: Node) -> Iterator[Pair]:
    for term, value in defined_pairs(node):
        yield Pair(term.rstrip(":： "), _text(value), max(node.start, value.start - len(term) - 1), value.end)


def _of_lines(document: Document, node: Node, children: list[Node], depth: int) -> Iterator[Pair]:
    cell = cell_of(node)
    if cell is None:
        return
    labelled = labelled_values(cell)
    for label, span in labelled.items():
        if (value := tidy(cell, *span)) and any(map(str.isalpha, label)):
            yield Pair(label, value.text, max(cell.start, span[0] - len(label) - 1), value.end)
    is_inline = len(children) == 2 and children[0].tag != TEXT and not children[0].flags & LINK
    if not labelled and is_inline and _is_label(children[0]) and _has_twin(node):
        yield _pair(children[0], children[1:])


def _alternate(node: Node, children: list[Node]) -> bool:
    """Whether the children are a label and its value, in one of several like rows, or again and again."""
    labels, values = children[::2], children[1::2]
    if len(labels) != len(values) or not all(map(_is_label, labels)):
        return False
    if any(leaf.flags & (LINK | CONTROL) for label in labels for leaf in label.leaves):
        return False
    if all(label.text.endswith(COLONS) for label in labels):
        return True
    if any(": " in label.text for label in labels) or children[0].tag == "li":
        return False
    if len(children) == 2:
        return _has_twin(node) and not (labels[0].flags & HEADING and values[0].leaf_count > 3)
    kinds = [{class_kind(child) for child in side} for side in (labels, values)]
    return len(kinds[0]) == 1 and not kinds[0] & kinds[1]


def _has_twin(node: Node) -> bool:
    element = node.element
    return any(
        other is not None and other.tag == node.tag for other in (element.getprevious(), element.getnext())
    )
