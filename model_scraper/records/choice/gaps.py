"""One field at two places, as an author who is not always a link: what fills the chosen column's gaps."""

from __future__ import annotations

from typing import Any

import numpy as np

from model_scraper.document.cells import Cell
from model_scraper.features.scales import scaled
from model_scraper.records.choice.assignment import Assignment, ColumnChoice
from model_scraper.records.features.relations import places_of, relations
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import NONE, Candidates, Features, Model
from model_scraper.spec.plan import AttributePlan

_RIVALS = 14
_MOST_FILLERS = 3
_LOOKS = ("looks", "length=", "words=", "digits=", "begins=", "magnitude=", "decimals=", "has currency")


def fillers(assignment: Assignment, plan: AttributePlan, model: Model) -> list[Column]:
    """Further columns for the attribute, in the order in which they are to be tried."""
    if (given := assignment.chosen[plan].fillers) is not None:
        return list(given)
    values = assignment.chosen[plan].values
    found: list[Column] = []
    while len(found) < _MOST_FILLERS and (offer := gap_offer(assignment, plan, values)):
        columns, candidates = offer
        probabilities = model.gaps.probabilities(candidates)
        if probabilities[-1] > 0.5:
            break
        found.append(columns[int(probabilities[:-1].argmax())])
        more = assignment.table.values(plan, found[-1])
        values = [other if own is None else own for own, other in zip(values, more, strict=True)]
    return found


def gap_offer(
    assignment: Assignment, plan: AttributePlan, values: list[Any]
) -> tuple[list[Column], Candidates] | None:
    """The likeliest columns that have values where ``values`` has none."""
    gaps = [row for row, value in enumerate(values) if value is None]
    if not gaps or plan.attribute.pin:
        return None
    first, chances, table = assignment.first, assignment.first_probabilities, assignment.table
    winner = assignment.chosen[plan]
    found: dict[int, Column] = {}
    for entry in sorted(first.entries(plan)[:-1], key=lambda entry: -chances[entry]):
        column = first.column(entry)
        if column and any(column.cells[row] for row in gaps) and len(found) < _RIVALS:
            own = table.values(plan, column)
            if any(own[row] is not None for row in gaps):
                found[entry] = column
    if not found:
        return None
    columns, entries = list(found.values()), np.array(list(found))
    # Only the cells that would be used are compared with the other attributes'.
    places = np.stack([places_of(column) for column in columns])
    with_winner = relations(places, places_of(winner.column)[None])
    places[:, [value is not None for value in values]] = 0
    others = [
        places_of(c.column)
        for c in assignment.chosen.values()
        if c is not winner and c.plan.kind == plan.kind
    ]
    with_others = relations(places, np.stack(others)) if others else {}
    rows = [_features(assignment, winner, column, values) for column in columns]
    pairs = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    pairs |= {name: column[entries] for name, column in first.candidates.pairs.items()}
    pairs |= {f"{name}: the chosen": shares[:, 0] for name, shares in with_winner.items()}
    pairs |= {
        f"{name}: another's": with_others[name].max(axis=1)
        for name in ("same", "overlaps", "same text")
        if others
    }
    pairs["first pass"] = np.log(chances[entries] + 1e-6) / 4
    question = first.candidates.questions[first.plans.index(plan)] | {
        "gaps": sum(table.weights[row] for row in gaps),
        "probability": winner.probability,
        "named": float(assignment.offer.candidates.pairs["named"][winner.entry]),
    }
    offered = np.arange(len(columns) + 1)
    answers = [*(first.evidence.of(column).features for column in columns), NONE]
    pairs = {name: np.append(column, [0]) for name, column in pairs.items()}
    return columns, Candidates([question], answers, np.zeros_like(offered), offered, pairs)


def _features(assignment: Assignment, winner: ColumnChoice, column: Column, values: list[Any]) -> Features:
    evidence, own = assignment.first.evidence, assignment.table.values(winner.plan, column)
    shared = [a == b for a, b in zip(values, own, strict=True) if a is not None and b is not None]
    filling = [row for row, (a, b) in enumerate(zip(values, own, strict=True)) if a is None and b is not None]
    known, found = evidence.of(winner.column), evidence.of(column)
    names = {name for name in known.features.keys() | found.features.keys() if name.startswith(_LOOKS)}
    labels = [{label.text for label in one.labels} for one in (known, found)]
    lengths = [len(cell.text) for row in filling if (cell := column.cells[row])]
    places = [(c.node.path, c.node.classes) for c in winner.column.present]
    complete = [
        all(
            c.values[row] is not None
            for c in assignment.chosen.values()
            if c.plan.required and c is not winner
        )
        for row in filling
    ]
    return {
        "agrees": sum(shared) / len(shared) if shared else 0.0,
        "disagrees": not all(shared),
        "takes turns": not shared,
        "fills": len(filling) / values.count(None),
        "filled rows": scaled(len(filling)),
        "looks apart": sum(abs(known.features.get(name, 0) - found.features.get(name, 0)) for name in names)
        / 6,
        "length apart": abs(scaled(sum(lengths) / len(lengths)) - scaled(winner.column.length)) * 2,
        "same labels": len(labels[0] & labels[1]) / max(1, len(labels[0] | labels[1])),
        "seen values": sum(own[row] in values for row in filling) / len(filling),
        "same markup": sum((c.node.path, c.node.classes) in places for r in filling if (c := column.cells[r]))
        / len(filling),
        "same cuts": column.ops == winner.column.ops and column.source == winner.column.source,
        "another column of the table": _in_another_column(
            assignment.table, winner.column, column, filling[0]
        ),
        "rest is there": sum(complete) / len(complete),
    }


def _in_another_column(table: ColumnTable, chosen: Column, other: Column, row: int) -> bool:
    """An empty cell of a table says that there is no value."""

    def place(at: int, cell: Cell | None) -> int | None:
        grid = table.document.grid_of(table.records[at])
        cells = grid.slots[table.records[at]] if grid and grid.headers and cell else []
        return next((number for number, one in enumerate(cells) if cell and one.holds(cell.node)), None)

    places = {place(*chosen.probes[0]), place(row, other.cells[row])}
    return len(places - {None}) == 2
