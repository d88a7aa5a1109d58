"""Turn chosen columns into selectors that hold on the rest of the list, and on the next page."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import TypeAlias

from model_scraper.document.nodes import Node, size_of
from model_scraper.records.choice.assignment import Assignment
from model_scraper.records.choice.gaps import fillers
from model_scraper.records.features.columns import Evidence
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Model
from model_scraper.signature import node_selectors as nodes
from model_scraper.signature import text_ops as ops
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.text import COLONS

Selectors: TypeAlias = dict[str, tuple[ValueSelector, ...]]

# How readily each way of finding a value gives a neighbour's on another page. Less is sturdier.
_FRAILTY = {
    "table cell": 0.0,
    "named": 1.0,
    "class of its own": 2.0,
    "title link": 2.2,
    "heading": 2.5,
    "marked": 3.5,
    "classes": 4.0,
    "position": 5.0,
    "tag": 5.5,
    "words": 6.0,
    "last": 7.0,
    "named unit": -0.9,
    "unit": 2.5,
    "later figure": 3.0,
}
_FRAILTY_OF_OPS = {ops.Labelled: -2.0, ops.Role: -2.0, ops.Paid: -0.4, ops.Year: 6.0}


def selectors_of(assignment: Assignment, model: Model, kin: Sequence[Node] = ()) -> Selectors:
    """Each attribute's selectors, in the order to try. They should serve ``kin``, further records, too."""
    evidence = assignment.offer.evidence
    return {
        plan.key: tuple(
            sturdiest(evidence, plan, column, kin)
            for column in (choice.column, *fillers(assignment, plan, model))
        )
        for plan, choice in assignment.chosen.items()
    }


def sturdiest(
    evidence: Evidence, plan: AttributePlan, column: Column, kin: Sequence[Node] = ()
) -> ValueSelector:
    """Of the selectors that give this column, the one least likely to give a neighbour's value elsewhere."""
    table = evidence.table
    is_row = table.document.grid_of(table.records[0]) is not None
    units = [
        label.text.casefold() for label in evidence.of(column).labels if plan.name.match(label.text) > 0.4
    ]
    frailty = {
        selector: _FRAILTY[_way(selector, plan, is_row)]
        + _slack(table, column, selector)
        + sum(_frailty_of(op, units) for op in selector.ops)
        for selector in column.selectors()
    }
    ranked = sorted(frailty, key=lambda selector: (frailty[selector], len(str(vars(selector.node)))))
    faithful = (selector for selector in ranked if _gives(table, selector, column))
    best = next(faithful, ranked[0])
    by_markup = islice(
        takewhile(lambda other: frailty[other] <= _FRAILTY["classes"], faithful), 7 if kin else 0
    )
    return max((best, *by_markup), key=lambda one: sum(map(bool, one.column(table.document, list(kin)))))


def _way(selector: ValueSelector, plan: AttributePlan, is_row: bool) -> str:
    match selector.node:
        case (
            nodes.Mark(_, _, words)
            | nodes.After(words)
            | nodes.Before(words)
            | nodes.Icon(words)
            | nodes.LinkText(words)
        ) if plan.name.match(words) > 0.5:
            return "named"
        case nodes.After(words) if words.endswith(COLONS):
            return "named"
        case nodes.Mark(tag, _, value):
            return "marked" if value else "heading" if tag[0] == "h" else "tag"
        case nodes.TitleLink():
            return "title link" if selector.source else "tag"
        case nodes.ClassPath(path) if "[-" in path:
            return "last"
        case nodes.ClassPath(path):
            return (
                "class of its own" if "." in path.rpartition(" > ")[2] and path.endswith("[1]") else "classes"
            )
        case nodes.TagPath(path):
            return "last" if "[-" in path else "table cell" if is_row and " > " not in path else "position"
    return "words"


def _frailty_of(op: ops.TextOp, units: list[str]) -> float:
    if isinstance(op, ops.ByWord):
        return _FRAILTY["named unit" if any(op.word in text for text in units) else "unit"]
    if isinstance(op, ops.NthNumber | ops.NthAmount):
        return _FRAILTY["later figure"] * bool(op.position)
    return _FRAILTY_OF_OPS.get(type(op), 0.0)


def _slack(table: ColumnTable, column: Column, selector: ValueSelector) -> float:
    """The more text lies around a figure, the likelier that another record has a second figure there."""
    row, cell = column.probes[0]
    if (
        not cell.found
        or selector.source
        or selector.every
        or isinstance(selector.ops[-1], ops.Paid | ops.Role)
    ):
        return 0.0
    node = selector.node.find(table.document, table.records[row])
    return min(4.0, max(0.0, (size_of(node) - size_of(cell.node)) / 15)) if node else 0.0


def _gives(table: ColumnTable, selector: ValueSelector, column: Column) -> bool:
    """An element may have more classes than were named, so that a selector finds an earlier one."""
    return all(
        [found.text for found in selector.cells(table.document, record)[:1]] == ([cell.text] if cell else [])
        for record, cell in zip(table.records, column.cells, strict=True)
    )
