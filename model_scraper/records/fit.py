"""How one column suits one attribute: the values that it gives, and its score as a sum of named clues."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from model_scraper.document.cells import Cell
from model_scraper.document.labels import Label
from model_scraper.document.nodes import Node
from model_scraper.records.columns import Column, Sample
from model_scraper.records.cues import cues_of, cues_of_cell
from model_scraper.shortcuts import lazy
from model_scraper.signature.reading import read_cells
from model_scraper.spec.plan import AttributePlan

# How far each source of cue is trusted.
_TRUST = {
    "header": 1.0,
    "label": 1.0,
    "unit": 1.0,
    "prefix": 0.8,
    "property": 0.95,
    "class": 0.85,
    "icon": 0.8,
    "path": 0.6,
}

COLUMN_CLUES: dict[str, Callable[[Column], float]] = {}
FIT_CLUES: dict[str, Callable[[Fit], float]] = {}


def column_clue(clue: Callable[[Column], float]) -> Callable[[Column], float]:
    """A clue that depends on the column alone, and so is worked out once for all attributes."""
    name = clue.__name__

    def remembered(column: Column) -> float:
        value: float | None = column.memo.get(name)
        if value is None:
            value = column.memo[name] = float(clue(column))
        return value

    COLUMN_CLUES[name] = remembered
    return remembered


def fit_clue(clue: Callable[[Fit], float]) -> Callable[[Fit], float]:
    FIT_CLUES[clue.__name__] = clue
    return clue


def naming(plan: AttributePlan, column: Column) -> tuple[float, Label | None]:
    """How well the best of a column's cues names an attribute, with a little more for each other source."""
    if plan not in column.memo:
        best: dict[str, tuple[float, Label]] = {}
        for cue in cues_of(column):
            strength = _strength(plan, cue)
            if strength > best.get(cue.source, (0.0,))[0]:
                best[cue.source] = strength, cue
        ranked = sorted(best.values(), reverse=True)
        extra = 0.1 * sum(strength for strength, _ in ranked[1:3])
        if len(ranked) > 1 and ranked[0][0] < 0.7:
            texts = [(cue.text, cue.strength * _TRUST[cue.source]) for _, cue in ranked]
            extra = max(extra, 0.9 * plan.name.match_together(texts) - ranked[0][0])
        column.memo[plan] = (ranked[0][0] + extra, ranked[0][1]) if ranked else (0.0, None)
    return column.memo[plan]  # type: ignore[no-any-return]


def cell_naming(plan: AttributePlan, sample: Sample, cell: Cell, record: Node) -> float:
    return max((_strength(plan, cue) for cue in cues_of_cell(sample, cell, record)), default=0.0)


def _strength(plan: AttributePlan, cue: Label) -> float:
    return plan.name.match(cue.text) * cue.strength * _TRUST[cue.source]


class Fit:
    def __init__(self, plan: AttributePlan, column: Column) -> None:
        self.plan = plan
        self.column = column
        self.terms: dict[tuple[str, str], float] = {}  # (role, clue) -> its value, before the weight
        self.score = 0.0
        self.peers: list[Fit] = []  # the attribute's other likely columns

    @lazy
    def read(self) -> list[Any]:
        """A value, or None, for each of the column's cells."""
        key = self.plan.type, self.plan.attribute.conditions, self.plan.kind == "number" and self.plan.key
        if self.plan.type.name in ("bool", "int"):
            return read_cells(self.column.sample.document, self.plan, self.column.all_cells)
        if key not in self.column.memo:
            self.column.memo[key] = read_cells(self.column.sample.document, self.plan, self.column.all_cells)
        return self.column.memo[key]  # type: ignore[no-any-return]

    @lazy
    def values(self) -> list[Any]:
        """Each sampled record's value, or None; for a list, its values."""
        read = iter(self.read)
        if self.column.items is None:
            return [next(read) if cell else None for cell in self.column.cells]
        lists = [[value for _ in cells if (value := next(read)) is not None] for cells in self.column.items]
        count = self.plan.attribute.count
        return [values if values and count and len(values) in count else None for values in lists]

    @lazy
    def valid(self) -> list[tuple[Cell, Any]]:
        return [
            (c, value) for c, value in zip(self.column.all_cells, self.read, strict=True) if value is not None
        ]

    @lazy
    def filled(self) -> float:
        return 1 - self.values.count(None) / len(self.values)

    @property
    def named(self) -> float:
        return naming(self.plan, self.column)[0]

    def __repr__(self) -> str:
        return f"Fit({self.plan.key}, {self.score:.1f}, {self.column})"
