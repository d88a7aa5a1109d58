"""Features of a record set that has been read: how well its columns meet the spec."""

from __future__ import annotations

from itertools import combinations

from model_scraper.document.nodes import COLUMN, size_of
from model_scraper.features.scales import band, scaled
from model_scraper.records.choice import Assignment, ColumnChoice
from model_scraper.scoring import Features
from model_scraper.shortcuts import mean

_OF_PAIRS = ("named", "fits", "told", "as in example", "example somewhere")
_OF_COLUMNS = (
    "words around=5",
    "words around=6",
    "before ,",
    "constant",
    "distinct",
    "above all records",
    "above a group",
    "mixed tags",
    "in varied words",
    "hidden",
    "first of its like",
)


def assignment_features(assignment: Assignment) -> Features:
    table, plans, pairs = assignment.table, assignment.plans, assignment.offer.candidates.pairs
    evidence = assignment.offer.evidence
    choices = list(assignment.chosen.values())
    required = [choice for choice in choices if choice.plan.required] or choices
    optional = [plan for plan in plans if not plan.required]
    measures = {
        "probability": [choice.probability for choice in required],
        "present": [1 - assignment.absent[plan] for plan in plans if plan.required],
        "doubt": [scaled(1 / (assignment.absent[choice.plan] + 1e-4)) / 2 for choice in required],
        "cuts": [float(len(choice.column.ops)) for choice in required if choice.plan.kind == "text"],
        **{name: [float(pairs[name][c.entry]) for c in required] for name in _OF_PAIRS if name in pairs},
        **{name: [evidence.of(c.column).features.get(name, 0.0) for c in required] for name in _OF_COLUMNS},
    }
    features = {
        f"{name}, {summary.__name__}": float(summary(values))
        for name, values in measures.items()
        for summary in (min, mean, max)
        if values
    }
    for choice in required:
        said = evidence.of(choice.column).features
        for role, names in (
            ("price", ("has currency", "words around=0")),
            ("title", ("distinct", "in heading", "in link", "length")),
        ):
            features |= {
                f"{role} {name}": said.get(name, 0.0) - 0.5 for name in names if choice.plan.plays(role)
            }
    whole = complete_share(assignment)
    shown = [c for c in choices if not c.column.source and not c.column.is_heading]
    return features | {
        "unmet": len(assignment.unmet) / len(plans),
        "any unmet": bool(assignment.unmet),
        "found": scaled(sum(1 - absent for absent in assignment.absent.values())),
        "optional found": mean(1 - assignment.absent[plan] for plan in optional),
        "complete": whole,
        "whole records": scaled(whole * len(table.everyone)),
        f"whole records={band(whole * len(table.everyone))}": 1.0,
        "text used": min(1.0, sum(c.column.length for c in shown) / (1 + mean(map(size_of, table.records)))),
        "repeated records": 1
        - len({repr([c.values[row] for c in choices]) for row in range(len(table.records))})
        / len(table.records),
        "shared text": _shares_text(assignment),
        "heading is title": any(c.column.is_heading for c in choices if c.plan.position == 0),
        "lumped": mean(_is_lumped(assignment, required, row) for row in range(min(len(table.records), 7))),
    }


def _shares_text(assignment: Assignment) -> bool:
    """Whether two strings were read from the same words, for want of enough fields."""
    texts = [c.column.cells for c in assignment.chosen.values() if c.plan.type.name == "string"]
    return any(
        2 * sum(bool(a and b and a.overlaps(b)) for a, b in zip(one, other, strict=True)) > len(one)
        for one, other in combinations(texts, 2)
    )


def complete_share(assignment: Assignment) -> float:
    """The share of the records that have every required value; by example, half of the values."""
    required = [choice.values for plan, choice in assignment.chosen.items() if plan.required]
    least = 0.5 if assignment.plans[0].from_example else 1
    return sum(
        weight
        for row, weight in enumerate(assignment.table.weights)
        if sum(values[row] is not None for values in required) >= least * len(required)
    )


def _is_lumped(assignment: Assignment, choices: list[ColumnChoice], row: int) -> bool:
    """The values come from one of several like parts of the record, each of which is a record itself."""
    document, record = assignment.table.document, assignment.table.records[row]
    nodes = [
        cell.node for choice in choices if (cell := choice.column.cells[row]) and record.holds(cell.node)
    ]
    if not nodes or record.tag == COLUMN:
        return False
    # One value, such as a date, may head the group.
    nodes = sorted(nodes, key=lambda node: node.index)[len(nodes) > 2 :]
    holder = next((n for n in nodes[0].lineage() if all(map(n.holds, nodes))), record)
    if not record.holds(holder) or holder.last - holder.index >= record.last - record.index:
        return False
    shape = document.shape(holder)
    alike = (n for n in document.descendants(record) if n.path == holder.path and n is not holder)
    return any(n.has_text and len(shape & document.shape(n)) >= 0.7 * len(shape) for n in alike)
