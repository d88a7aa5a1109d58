"""The few records that stand for a whole record set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.shortcuts import spread

_USUAL_RECORDS = 7
_ODD_RECORDS = 8
_MOST_COMPARED = 500


def sample_of(document: Document, records: list[Node], also: Iterable[Node] = ()) -> dict[Node, float]:
    """Usual records, and those with markup that these lack, each with the share that it stands for."""
    if len(records) <= _USUAL_RECORDS + 2:
        return dict.fromkeys(records, 1 / len(records))
    # The first and the last are the likeliest to be odd, and are then taken as such.
    usual = [*spread(records, _USUAL_RECORDS + 2)[1:-1], *also]
    shapes = {record: _shape(document, record) for record in (*usual, *spread(records, _MOST_COMPARED))}
    counts = Counter(mark for shape in shapes.values() for mark in shape)
    known = set().union(*(shapes[record] for record in usual))
    odd: dict[Node, float] = {}
    unusual = {record: shape - known for record, shape in shapes.items() if not shape <= known}
    while unusual and len(odd) < _ODD_RECORDS:
        record = max(unusual, key=lambda record: sum(counts[mark] for mark in unusual[record]))
        marks = unusual[record]
        odd[record] = max(counts[mark] for mark in marks) / len(shapes)
        unusual = {other: left for other, new in unusual.items() if (left := new - marks)}
    weights = odd | dict.fromkeys(usual, max(0.5, 1 - sum(odd.values())) / len(usual))
    total = sum(weights.values())
    return {record: weights[record] / total for record in sorted(weights, key=lambda record: record.index)}


def _shape(document: Document, record: Node) -> set[object]:
    """Where the record has text, and which labels it shows."""
    leaves = record.leaves
    shape: set[object] = {min(len(leaves), 12)}
    for leaf in leaves[:200]:
        is_label = leaf.flow.text[leaf.end - 1] in ":：" and leaf.end - leaf.start < 30
        shape.add(
            leaf.text if is_label else (leaf.path, leaf.classes[:1], leaf.parent and leaf.parent.classes[:1])
        )
    if document.grid_of(record):
        shape.update((at, "cell") for at, cell in enumerate(document.parts(record)) if cell.end > cell.start)
    return shape
