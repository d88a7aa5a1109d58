"""Which record set is the list, if any? That is decided here, and nowhere else."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from model_scraper.document import Document
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import Node
from model_scraper.document.regions import is_filter, page_frame
from model_scraper.features.attributes import spec_features
from model_scraper.pagination.emptiness import why_empty
from model_scraper.records.choice import Assignment, assign
from model_scraper.records.features.columns import Evidence
from model_scraper.records.features.example import likeliest_record
from model_scraper.records.features.lists import assignment_features
from model_scraper.records.features.record_sets import (
    nesting_features,
    page_features,
    promise_features,
    set_features,
)
from model_scraper.records.sets.proposing import RecordSet, lone_records, record_sets
from model_scraper.records.table import ColumnTable
from model_scraper.scoring import Candidates, Features, Model
from model_scraper.shortcuts import lazy
from model_scraper.spec.plan import AttributePlan

MOST_READ = 4
_COMPARED = ("present, mean", "probability, mean", "named, mean", "found", "whole records", "text used")
_CONVINCING = 0.9  # a list this likely ends the search, unless the next one promises much
_WORTH_A_LOOK = 0.2
_HOPELESS = 0.004
_OUTWEIGHS_A_NOTICE = 0.6
_LEAST_PROBABILITY = 0.15  # that the page has the list at all


@dataclass
class RankedSet:
    """A record set with its columns chosen."""

    record_set: RecordSet
    assignment: Assignment
    features: Features
    probability: float = 0.0  # that it is the list
    members: Mapping[int, bool] = field(default_factory=dict)  # by node: what a language model took in or out


class Search:
    """A page's record sets, and what has been worked out about each."""

    def __init__(self, document: Document, scope: list[Node]) -> None:
        self.document = document
        self.scope = scope
        self._features: dict[RecordSet, Features] = {}
        self._evidence: dict[RecordSet, Evidence] = {}

    @lazy
    def proposed(self) -> list[RecordSet]:
        found = record_sets(self.document, self.scope)
        for record_set, nesting in zip(found, nesting_features(found), strict=True):
            self._features[record_set] = set_features(self.document, record_set) | nesting
        return found

    def features(self, record_set: RecordSet) -> Features:
        if record_set not in self._features:
            self._features[record_set] = set_features(self.document, record_set)
        return self._features[record_set]

    def evidence(self, record_set: RecordSet, plans: tuple[AttributePlan, ...]) -> Evidence:
        if record_set not in self._evidence:
            example, _ = likeliest_record(record_set.records, plans)
            table = ColumnTable(self.document, record_set.records, [example] if example else [])
            self._evidence[record_set] = Evidence(table)
        return self._evidence[record_set]

    def forget(self, kept: RecordSet | None) -> None:
        """Free the tables of all sets but one."""
        self._evidence = {one: evidence for one, evidence in self._evidence.items() if one is kept}

    def first_look(self, plans: tuple[AttributePlan, ...]) -> Candidates:
        """The question of which proposed sets are worth reading."""
        pairs = [promise_features(self.document, record_set, plans) for record_set in self.proposed]
        answers = [self.features(record_set) for record_set in self.proposed]
        compared = _compared(pairs, ("named", "holds example"))
        return Candidates.of_one(spec_features(plans) | page_features(self.document), answers, compared)

    def promising(self, plans: tuple[AttributePlan, ...], model: Model) -> list[tuple[RecordSet, float]]:
        chances = model.record_sets.probabilities(self.first_look(plans))
        return sorted(zip(self.proposed, map(float, chances), strict=False), key=lambda pair: -pair[1])

    def read(
        self, record_set: RecordSet, promise: float, plans: tuple[AttributePlan, ...], model: Model
    ) -> RankedSet:
        assignment = assign(self.evidence(record_set, plans), plans, model)
        features = assignment_features(assignment) | {"promise": math.log(promise + 1e-4) / 4 + 1}
        return RankedSet(record_set, assignment, features)

    def closer_look(self, readings: list[RankedSet], plans: tuple[AttributePlan, ...]) -> Candidates:
        """The question of which of the sets that were read is the list."""
        answers = [self.features(reading.record_set) for reading in readings]
        pairs = _compared([reading.features for reading in readings], _COMPARED)
        for reading, pair in zip(readings, pairs, strict=True):
            own, count = reading.record_set, reading.features["whole records"]
            rivals = [
                r for r in readings if r.record_set.within(own.middle) or r.record_set.around(own.middle)
            ]
            sound = [
                r for r in rivals if r.features.get("present, mean", 0) > pair.get("present, mean", 0) - 0.1
            ]
            pair["a shown rival"] = bool(own.middle.flags & HIDDEN) and any(
                not r.record_set.middle.flags & HIDDEN and r.features.get("present, min", 0) > 0.5
                for r in readings
            )
            pair["a hidden rival"] = not own.middle.flags & HIDDEN and any(
                r.record_set.middle.flags & HIDDEN for r in readings
            )
            pair["a sound rival has more"] = (
                max((r.features["whole records"] for r in sound), default=count) - count
            ) * 4
        return Candidates.of_one(spec_features(plans) | page_features(self.document), answers, pairs)


def rank_record_sets(
    search: Search, plans: tuple[AttributePlan, ...], model: Model, thorough: bool = False
) -> list[RankedSet]:
    """The sets that were worth reading, the likeliest first. The rest of the probability is for none."""
    readings: list[RankedSet] = []
    best = 0.0
    for record_set, promise in search.promising(plans, model)[:MOST_READ]:
        if readings and not thorough:
            is_open = best < _CONVINCING or _finds_more(record_set, readings[0])
            if promise < (_HOPELESS if is_open else _WORTH_A_LOOK):
                continue
        if not any(
            _is_same_list(reading, record_set) for reading in readings if reading.probability > _CONVINCING
        ):
            readings = _ranked(
                search, [*readings, search.read(record_set, promise, plans, model)], plans, model
            )
            best = sum(reading.probability for reading in readings)
    if best < 0.5 and (lone := lone_records(search.document, search.scope, plans)):
        readings = _ranked(
            search, [*readings, *(search.read(one, 0, plans, model) for one in lone)], plans, model
        )
    return readings


def _ranked(
    search: Search, readings: list[RankedSet], plans: tuple[AttributePlan, ...], model: Model
) -> list[RankedSet]:
    chances = model.lists.probabilities(search.closer_look(readings, plans))
    ranked = (
        replace(reading, probability=float(chance))
        for reading, chance in zip(readings, chances, strict=False)
    )
    return sorted(ranked, key=lambda reading: -reading.probability)


def _finds_more(record_set: RecordSet, best: RankedSet) -> bool:
    """It has many more records in the same place, and the best set shows signs of missing them."""
    own = best.record_set
    if len(record_set.records) < 1.1 * len(own.records):
        return False
    inside = record_set.within(own.middle)
    if len(inside) > 1 and own.middle.tag == "tr" and record_set.split:
        return True
    if inside and best.features["lumped"] > 0.1:
        return True
    if len(inside) < 2:
        return record_set.around(own.middle) is not None
    # Most of each record's text is unread, and lies in parts that could hold all the values.
    shown = [plan for plan in best.assignment.chosen if plan.kind not in ("link", "image")]
    return best.features["text used"] < 0.4 and inside[0].leaf_count >= max(3, len(shown) - 1)


def _is_same_list(reading: RankedSet, other: RecordSet) -> bool:
    """The other's records are parts of those that were read, one of each."""
    own = reading.record_set
    return len(other.records) == len(own.records) and len(other.within(own.middle)) == 1


def _compared(rows: list[Features], names: tuple[str, ...]) -> list[Features]:
    best = {name: max((row.get(name, 0.0) for row in rows), default=0.0) for name in names}
    return [
        row | {f"{name}, behind the best": best[name] - row.get(name, 0.0) for name in names} for row in rows
    ]


def rejection_reason(reading: RankedSet, readings: list[RankedSet]) -> str:
    """Why this record set is not the list that the spec describes; empty if it may be."""
    assignment = reading.assignment
    plans = assignment.plans
    if assignment.unmet and (not plans[0].from_example or 2 * len(assignment.chosen) <= len(plans)):
        return f"it has no value that fits {_names(assignment.unmet)}"
    if reading is readings[0] and any(plan.attribute.pin for plan in assignment.chosen):
        return ""  # the user's own selector finds values in it
    document = assignment.table.document
    if not document.data and _is_unconvincing(reading) and (why := why_empty(document)):
        return why
    rivals = sum(other.probability for other in readings if other.probability >= reading.probability)
    if (
        sum(other.probability for other in readings) >= _LEAST_PROBABILITY
        and reading.probability >= 0.2 * rivals
    ):
        return ""
    if all(map(is_filter, assignment.table.records)):
        return "its entries are search filters"
    required = sorted((plan for plan in plans if plan.required), key=lambda plan: -assignment.absent[plan])
    weakest = [plan for plan in required if assignment.absent[plan] > 0.3] or required[:1] or list(plans[:1])
    return f"none of its columns looks like {_names(weakest)}"


def _is_unconvincing(reading: RankedSet) -> bool:
    """Only then does a sign of an empty list count, since a notice may be about another list."""
    is_selected = reading.probability == 1  # by the user
    is_aside = page_frame(reading.record_set.middle) > 0 and not is_selected
    return is_aside or reading.probability < _OUTWEIGHS_A_NOTICE


def _names(plans: list[AttributePlan]) -> str:
    return ", ".join(f"`{plan.key}`" for plan in plans)
