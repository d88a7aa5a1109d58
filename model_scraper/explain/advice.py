"""The other columns that an attribute could take, and what to add to the spec to choose each."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from model_scraper.records.choice import Assignment, ColumnChoice, assign
from model_scraper.records.choice.selectors import sturdiest
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import shipped_model
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.signature.xpaths import node_xpath, portable, value_xpath
from model_scraper.spec import Conditions
from model_scraper.spec.example import with_example
from model_scraper.spec.format import SelectorKeys
from model_scraper.spec.pins import pin_of
from model_scraper.spec.plan import AttributePlan, plans_of
from model_scraper.wording import brief, printable

_MOST_OTHERS = 2
_UNLIKELY = 0.01
_VALUES_SHOWN = 3
_MOST_PINS = 8
_HINT_SOURCES = ("header", "label", "unit", "property", "class")
_PLAIN_CLASS = re.compile(r'\.//([a-z0-9]+)\[has-class\("([A-Za-z_][\w-]*)"\)\]')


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
    return printable(value_xpath(sturdiest(assignment.offer.evidence, choice.plan, choice.column)))


def advise(
    assignment: Assignment, plan: AttributePlan, is_sure: bool, site: str
) -> tuple[str, list[Offered]]:
    """A remark, and the attribute's likeliest columns: the chosen one too, unless it is sure."""
    chosen, attribute, remarks = assignment.chosen.get(plan), plan.attribute, []
    if attribute.pin:
        remarks += ["Its selector finds no value of its type."] * (chosen is None)
        assignment, plan = _assigned_with(assignment, plan, pin=None)
    is_barred = not assignment.ranked[plan] and attribute.conditions != Conditions()
    if is_barred:
        assignment, plan = _assigned_with(assignment, plan, conditions=Conditions())
    if not assignment.ranked[plan]:
        remarks.append(f"No text in this list is of the type `{attribute.type}`.")
    elif is_barred:
        remarks.append("These are of its type, but break its `regexes`, `value` or `length`.")
    if chosen is None and plan.required:
        remarks.append('If records may lack it, add `"optional": true`.')
    others = [other for other in assignment.ranked[plan] if _is_another(other, chosen)]
    offered = []
    for choice in [*([chosen] if chosen and not is_sure else []), *others[:_MOST_OTHERS]]:
        values = [brief(value, 28) for value in choice.values if value is not None][:_VALUES_SHOWN]
        owners = [
            p.key for p, other in assignment.chosen.items() if other.column is choice.column and p != plan
        ]
        state = "chosen" if choice is chosen else f"taken by `{printable(owners[0])}`" if owners else ""
        additions = () if is_barred else tuple(_additions(assignment, choice, is_sure, site))
        offered.append(Offered(choice.probability, " | ".join(values), state, additions))
    return " ".join(remarks), offered


def _is_another(choice: ColumnChoice, chosen: ColumnChoice | None) -> bool:
    """It is neither a part of the chosen column, nor one of the headings and menus above any list."""
    if choice.column.is_heading and choice.probability < _UNLIKELY:
        return False
    return not chosen or any(a not in (None, b) for a, b in zip(choice.values, chosen.values, strict=True))


def _assigned_with(
    assignment: Assignment, plan: AttributePlan, **keys: Any
) -> tuple[Assignment, AttributePlan]:
    """The same list read again, with these keys of one attribute changed."""
    attributes = (replace(p.attribute, **keys) if p is plan else p.attribute for p in assignment.plans)
    plans = plans_of(tuple(attributes), plan.from_example)
    return assign(assignment.offer.evidence, plans, shipped_model()), plans[plan.position]


def _additions(
    assignment: Assignment, choice: ColumnChoice, is_sure: bool, site: str
) -> Iterator[dict[str, Any]]:
    """Each is tried on the list first. A hint holds on every site, so none is set against a sure choice."""
    plan = choice.plan

    def chooses(**keys: Any) -> bool:
        tried, changed = _assigned_with(assignment, plan, **keys)
        return changed in tried.chosen and tried.chosen[changed].values == choice.values

    if not is_sure and not plan.from_example and (hint := _hint(assignment, choice)):
        hints = (*plan.attribute.hints, hint)
        if chooses(hints=hints):
            yield {"attributes": _nested(plan.key, {"hints": hints}, "attributes")}
    if pin := pin_for(assignment.table, plan, choice.column):
        yield {"sites": {site: {"attributes": _nested(plan.key, pin, "attributes")}}}
        return
    examples = (as_example(value) for value in choice.values if value is not None)
    for example in [*examples][:_VALUES_SHOWN]:
        if chooses(example=with_example((plan.attribute,), {plan.key: example}, None)[0].example):
            yield {"sites": {site: {"example": _nested(plan.key, example)}}}
            return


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


def pin_for(table: ColumnTable, plan: AttributePlan, column: Column) -> dict[str, str] | None:
    """The plainest selector that gives this column. A pin reads an element whole, or its first figure."""
    pins = []
    for selector in column.selectors():
        xpath = node_xpath(selector.node) if selector.source in (LINK, IMAGE) else value_xpath(selector)
        if (css := _PLAIN_CLASS.fullmatch(xpath)) is not None:
            pins.append({"css": f"{css[1]}.{css[2]}"})
        pins.append({"xpath": portable(xpath).replace('"', "'") if "'" not in xpath else portable(xpath)})
    for pin in sorted(pins, key=lambda pin: ("css" not in pin, len(str(pin))))[:_MOST_PINS]:
        pinned = replace(
            plan, attribute=replace(plan.attribute, pin=pin_of(SelectorKeys.model_validate(pin)))
        )
        if any(table.values(pinned, other) == table.values(plan, column) for other in table.columns(pinned)):
            return pin
    return None


def _nested(key: str, value: Any, under: str = "") -> dict[str, Any]:
    name, _, rest = key.partition(".")
    inner = _nested(rest, value, under) if rest else value
    return {name: {under: inner} if rest and under else inner}


def _hint(assignment: Assignment, choice: ColumnChoice) -> str:
    """A word that the page sets by this column, and that the attribute's name does not already cover."""
    labels = assignment.offer.evidence.of(choice.column).labels
    words = (
        label.text.strip(" :：") for source in _HINT_SOURCES for label in labels if label.source == source
    )
    hint = next((word for word in words if re.search(r"[^\W\d_]{2}", word)), "")
    return hint if choice.plan.name.match(hint) < 0.5 else ""
