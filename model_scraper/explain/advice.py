"""The other columns that an attribute could take, and what to add to the spec to choose each."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any

from model_scraper.explain.lists import Path
from model_scraper.explain.pinning import Keys, absent_keys, in_words, pin_keys
from model_scraper.records.choice import Assignment, ColumnChoice, assign
from model_scraper.records.choice.selectors import sturdiest
from model_scraper.records.features.columns import Evidence
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import shipped_model
from model_scraper.spec import Conditions
from model_scraper.spec.plan import AttributePlan, plans_of
from model_scraper.wording import brief, printable

_MOST_OTHERS = 2
UNLIKELY = 0.01
_VALUES_SHOWN = 3
_HINT_SOURCES = ("header", "label", "unit", "property", "class")


@dataclass(frozen=True)
class Offered:
    """A column that the attribute could take."""

    probability: float
    values: str
    state: str
    additions: tuple[dict[str, Any], ...]  # any one of them, added to the spec, chooses this column

    @property
    def lines(self) -> list[str]:
        return [printable(json.dumps(addition, ensure_ascii=False)[1:-1]) for addition in self.additions]


def where_is(assignment: Assignment, choice: ColumnChoice) -> str:
    selector = sturdiest(assignment.offer.evidence, choice.plan, choice.column)
    pin = choice.plan.attribute.pin
    return in_words(selector, pin.css if pin else "")


def advise(
    assignment: Assignment, plan: AttributePlan, path: Path, is_sure: bool, site: str
) -> tuple[str, list[Offered]]:
    """A remark, and the attribute's likeliest columns: the chosen one too, unless it is sure."""
    chosen, attribute, remarks = assignment.chosen.get(plan), plan.attribute, []
    if attribute.pin:
        remarks += ["Its selector finds no value of its type."] * (not chosen and not attribute.is_absent)
        assignment, plan = _assigned_with(assignment, plan, pin=None)
    is_barred = not assignment.ranked[plan] and attribute.conditions != Conditions()
    if is_barred:
        assignment, plan = _assigned_with(assignment, plan, conditions=Conditions())
    others = list(islice(_others(assignment, plan, chosen), _MOST_OTHERS))
    if not assignment.ranked[plan] and not others:
        remarks.append(f"No value in this list has the type `{attribute.type}`.")
    elif is_barred:
        remarks.append("These columns have the right type, but fail its `regexes`, `value` or `length`.")
    if chosen is None and plan.required and not attribute.is_absent:
        remarks.append('If it may be missing, add `"optional": true`.')

    def on_site(keys: Keys) -> Keys:
        return {"sites": {site: _under(path, keys)}}

    offered = []
    for choice in [
        *([chosen] if chosen and not is_sure and not attribute.pin else []),
        *others,
    ]:
        values = [brief(value, 28) for value in choice.values if value is not None][:_VALUES_SHOWN]
        owners = [
            p.key for p, other in assignment.chosen.items() if other.column is choice.column and p != plan
        ]
        state = "chosen" if choice is chosen else f"used for `{printable(owners[0])}`" if owners else ""
        pin = pin_keys(assignment.offer.evidence, plan, choice.column)
        additions = [on_site(pin | (_lifted(attribute.conditions) if is_barred else {}))]
        # A hint holds on every site, so none is set against a sure choice.
        if not (is_sure or is_barred or attribute.pin) and (hints := _choosing_hints(assignment, choice)):
            additions.insert(0, _under(path, {"hints": hints}))
        offered.append(Offered(choice.probability, " | ".join(values), state, tuple(additions)))
    is_wanted = (chosen or plan.required) and not attribute.is_absent and len(assignment.plans) > 1
    if is_wanted and assignment.absent[plan] >= UNLIKELY:
        offered.append(Offered(assignment.absent[plan], "(absent)", "", (on_site(absent_keys(plan)),)))
    return " ".join(remarks), offered


def _lifted(conditions: Conditions) -> Keys:
    """The keys that take these conditions away."""
    lifted: Keys = {"regexes": [], "value": {}, "length": {}}
    return {key: empty for key, empty in lifted.items() if getattr(conditions, key)}


def chances_of(assignment: Assignment, plan: AttributePlan) -> dict[Column, float]:
    """All of the attribute's columns with their probabilities, the likeliest first."""
    first, chances = assignment.first, dict.fromkeys(assignment.table.columns(plan), 0.0)
    for entry in first.entries(plan):
        if column := first.column(entry):
            chances[column] = min(float(assignment.first_probabilities[entry]), UNLIKELY / 2)
    chances |= {choice.column: choice.probability for choice in assignment.ranked[plan]}
    ranked = sorted(chances, key=lambda column: (_is_stray(column, chances[column]), -chances[column]))
    return {column: chances[column] for column in ranked}


def _is_stray(column: Column, probability: float) -> bool:
    """It is one of the headings and menus above any list."""
    return column.is_heading and probability < UNLIKELY


def _others(
    assignment: Assignment, plan: AttributePlan, chosen: ColumnChoice | None
) -> Iterator[ColumnChoice]:
    """The columns that are no part of the chosen one, and each have other values, the likeliest first."""
    seen = []
    for column, probability in chances_of(assignment, plan).items():
        values = assignment.table.values(plan, column)
        own = chosen.values if chosen else [None] * len(values)
        is_another = any(a not in (None, b) for a, b in zip(values, own, strict=True))
        if is_another and values not in seen and not _is_stray(column, probability):
            seen.append(values)
            yield ColumnChoice(plan, column, values, probability, entry=-1)


def _assigned_with(
    assignment: Assignment, plan: AttributePlan, **keys: Any
) -> tuple[Assignment, AttributePlan]:
    """The same list read again, with these keys of one attribute changed."""
    attributes = (replace(p.attribute, **keys) if p is plan else p.attribute for p in assignment.plans)
    plans = plans_of(tuple(attributes), plan.from_example)
    return assign(assignment.offer.evidence, plans, shipped_model()), plans[plan.position]


def _choosing_hints(assignment: Assignment, choice: ColumnChoice) -> tuple[str, ...]:
    """The attribute's hints with one more, if the list then gives it this column."""
    if choice.plan.from_example or assignment.table.document.data or not (hint := _hint(assignment, choice)):
        return ()
    hints = (*choice.plan.attribute.hints, hint)
    tried, plan = _assigned_with(assignment, choice.plan, hints=hints)
    return hints if plan in tried.chosen and tried.chosen[plan].values == choice.values else ()


def as_example(value: Any) -> Any:
    """A value as a spec's example has it."""
    if isinstance(value, list):
        return [*map(as_example, value)]
    return (
        float(value)
        if isinstance(value, Decimal)
        else value.isoformat()
        if isinstance(value, date)
        else value
    )


def pin_for(table: ColumnTable, plan: AttributePlan, column: Column) -> Keys:
    """The keys under `sites` that give the attribute this column."""
    return pin_keys(Evidence(table), plan, column)


def _under(path: Path, keys: Keys) -> Keys:
    for name in reversed(path):
        keys = {"attributes": {name: keys}}
    return keys


def _hint(assignment: Assignment, choice: ColumnChoice) -> str:
    """A word that the page sets by this column, and that the attribute's name does not already cover."""
    labels = assignment.offer.evidence.of(choice.column).labels
    words = (
        label.text.strip(" :：") for source in _HINT_SOURCES for label in labels if label.source == source
    )
    hint = next((word for word in words if re.search(r"[^\W\d_]{2}", word)), "")
    return hint if choice.plan.name.match(hint) < 0.5 else ""
