"""Give columns to all the attributes at once, by the model's probabilities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.asking import Answer
from model_scraper.records.choice.offers import Offer, first_offer, second_offer
from model_scraper.records.features.columns import Evidence
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Array, Model
from model_scraper.spec.plan import AttributePlan

_BEAM = 8
_OPTIONS = 5
_SHARED_COLUMN = 0.02  # how often two attributes rightly read the same text
_LEAST = 1e-9
_SAME_NAME = 0.9
_OVERRULING = 0.75  # how often a language model is right where it differs from the trained one
_CONFIRMING = 0.15  # of the trained model's doubt, this much is left where a language model agrees


@dataclass(eq=False)
class ColumnChoice:
    """A column as an attribute's candidate."""

    plan: AttributePlan
    column: Column
    values: list[Any]  # of the sampled records
    probability: float  # that these values are the attribute's
    entry: int  # in the offer
    fillers: Sequence[Column] | None = None  # for its gaps, where a language model has said which


@dataclass
class Assignment:
    offer: Offer  # the second
    first: Offer
    first_probabilities: Array
    chosen: dict[AttributePlan, ColumnChoice]
    ranked: dict[AttributePlan, list[ColumnChoice]]  # each attribute's columns of other values, best first
    absent: dict[AttributePlan, float]  # the probability that no column is the attribute's
    asked: frozenset[AttributePlan] = frozenset()  # those that a language model has settled

    @property
    def table(self) -> ColumnTable:
        return self.offer.evidence.table

    @property
    def plans(self) -> tuple[AttributePlan, ...]:
        return self.offer.plans

    @property
    def unmet(self) -> list[AttributePlan]:
        return [plan for plan in self.plans if plan.required and plan not in self.chosen]

    def probability(self, plan: AttributePlan) -> float:
        """That what was chosen for the attribute, a column or none, is right."""
        return self.chosen[plan].probability if plan in self.chosen else self.absent[plan]


def assign(evidence: Evidence, plans: tuple[AttributePlan, ...], model: Model) -> Assignment:
    first = first_offer(evidence, plans)
    alone = model.columns.probabilities(first.candidates)
    second = second_offer(first, alone)
    return assignment_of(first, alone, second, model.together.probabilities(second.candidates))


def assignment_of(first: Offer, alone: Array, offer: Offer, probabilities: Array) -> Assignment:
    ranked = {plan: _ranked(offer, plan, probabilities) for plan in offer.plans}
    absent = {plan: float(probabilities[offer.entries(plan)[-1]]) for plan in offer.plans}
    for plan in offer.plans:
        for choice in ranked[plan] if plan.attribute.pin or _is_the_currency(plan, ranked[plan]) else ():
            choice.probability, absent[plan] = 1.0, 0.0
    beam: list[tuple[float, tuple[ColumnChoice, ...]]] = [(0.0, ())]
    for plan in sorted(offer.plans, key=lambda plan: -max((c.probability for c in ranked[plan]), default=0)):
        options = ranked[plan][:_OPTIONS]
        grown = [
            (total + math.log(choice.probability * _room(choice, others) + _LEAST), (*others, choice))
            for total, others in beam
            for choice in options
        ]
        if not options or not (plan.attribute.pin or (plan.required and not plan.from_example)):
            grown += [
                (total + math.log(_without(options, absent[plan]) + _LEAST), others) for total, others in beam
            ]
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    chosen = {choice.plan: choice for choice in sorted(beam[0][1], key=lambda choice: choice.plan.position)}
    return Assignment(offer, first, alone, chosen, ranked, absent)


def overruled(assignment: Assignment, answer: Answer[Column], model: Model) -> Assignment:
    """The assignment with these columns, or none, for the attributes that a language model has settled."""
    first, alone = assignment.first, assignment.first_probabilities.copy()
    settled = {plan: answer.columns[plan.key] for plan in assignment.plans if plan.key in answer.columns}
    for plan, column in settled.items():
        entries = first.entries(plan)
        alone[entries] = [first.column(entry) is column for entry in entries]
    offer = second_offer(first, alone)
    anew = assignment_of(
        first, assignment.first_probabilities, offer, model.together.probabilities(offer.candidates)
    )
    chosen, absent = dict(anew.chosen), dict(anew.absent)
    for plan, column in settled.items():
        values = column and assignment.table.values(plan, column)
        before = assignment.chosen.get(plan)
        agrees = values == (before and before.values)
        chance = 1 - _CONFIRMING * (1 - assignment.probability(plan)) if agrees else _OVERRULING
        chosen.pop(plan, None)
        absent[plan] = chance if column is None else 0.0
        if column and values:
            entry = next(entry for entry in offer.entries(plan) if offer.column(entry) is column)
            chosen[plan] = ColumnChoice(
                plan, column, values, chance, int(entry), answer.fallbacks.get(plan.key)
            )
    in_order = {plan: chosen[plan] for plan in assignment.plans if plan in chosen}
    return replace(anew, chosen=in_order, absent=absent, asked=frozenset(settled))


def _without(options: list[ColumnChoice], absent: float) -> float:
    """What a null is worth. It beats a column whose values are more likely wrong than right."""
    if not options:
        return 1.0
    best = options[0]
    right = sum(choice.probability * agreement(best.values, choice.values) for choice in options)
    return absent if right >= 0.5 else max(absent, 1.01 * best.probability)


def agreement(values: list[Any], others: list[Any]) -> float:
    """The share of the first values that the others have too."""
    given = [value == other for value, other in zip(values, others, strict=True) if value is not None]
    return sum(given) / len(given)


def _ranked(offer: Offer, plan: AttributePlan, probabilities: Array) -> list[ColumnChoice]:
    """Columns of equal values are one choice, under the likeliest of them."""
    choices: list[ColumnChoice] = []
    for entry in sorted(offer.entries(plan), key=lambda entry: -probabilities[entry]):
        if (column := offer.column(entry)) is None:
            continue
        values = offer.evidence.table.values(plan, column)
        if twin := next((choice for choice in choices if choice.values == values), None):
            twin.probability += float(probabilities[entry])
        elif values.count(None) < len(values):
            choices.append(ColumnChoice(plan, column, values, float(probabilities[entry]), int(entry)))
    if plan.attribute.type == "currency":
        choices = _fullest(choices)
    return sorted(choices, key=lambda choice: -choice.probability)


def _is_the_currency(plan: AttributePlan, choices: list[ColumnChoice]) -> bool:
    """Every record shows a currency and no other, and the attribute's name asks for just that."""
    is_asked = plan.attribute.type == "currency" and plan.name.match("currency") > _SAME_NAME
    return is_asked and len(choices) == 1 and None not in choices[0].values


def _fullest(choices: list[ColumnChoice]) -> list[ColumnChoice]:
    """Every amount of a record shows its currency, so a column with gaps counts for a fuller one."""
    kept: list[ColumnChoice] = []
    for choice in sorted(choices, key=lambda choice: choice.values.count(None)):
        if fuller := next((one for one in kept if agreement(choice.values, one.values) == 1), None):
            fuller.probability += choice.probability
        else:
            kept.append(choice)
    return kept


def _room(choice: ColumnChoice, others: tuple[ColumnChoice, ...]) -> float:
    plan = choice.plan
    for other in others:
        if other.plan.attribute.type == plan.attribute.type and not (plan.above or other.plan.above):
            rows = [
                a[:3] == b[:3]
                for a, b in zip(choice.column.cells, other.column.cells, strict=True)
                if a and b
            ]
            if 2 * sum(rows) > len(rows):
                return _SHARED_COLUMN
    return 1.0
