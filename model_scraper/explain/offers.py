"""The columns that a report offers to each attribute, and those of which it can make a new one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from model_scraper.explain.advice import UNLIKELY, as_example, chances_of
from model_scraper.explain.columns import NAMELESS_TYPES, Columns
from model_scraper.explain.data_spec import name_of_key, type_of_key
from model_scraper.explain.fields import fields_of
from model_scraper.explain.naming import names_of
from model_scraper.explain.pinning import in_words, pin_keys, selector_by
from model_scraper.explain.saving import for_script
from model_scraper.keyed.columns import KeyChoice
from model_scraper.records.choice import Assignment, assign
from model_scraper.records.features.columns import Evidence
from model_scraper.records.keyed import KeyTable
from model_scraper.records.table import Column
from model_scraper.scoring import shipped_model
from model_scraper.spec import Attribute, Range
from model_scraper.spec.plan import AttributePlan, plans_of

_FEWEST = 5  # for each attribute, however long the list is
_OPTION_SIZE = 400
_NO_NAME = "x"
_ADDABLE = ("string", "int", "float", "price", "date", "url", "image")


class Offer(NamedTuple):
    plan: AttributePlan
    column: Column
    probability: float
    name: str = ""  # for a new attribute, if the column looks like a field


def offers_to(assignment: Assignment, plans: tuple[AttributePlan, ...]) -> dict[str, list[Offer]]:
    """All of each attribute's columns, the likeliest first, as if nothing were pinned."""
    plans = plans_of(tuple(replace(plan.attribute, pin=None) for plan in plans), plans[0].from_example)
    if plans != assignment.plans:
        assignment = assign(assignment.offer.evidence, plans, shipped_model())
    return {plan.key: [Offer(plan, *pair) for pair in chances_of(assignment, plan).items()] for plan in plans}


def additions(evidence: Evidence, by_example: bool) -> list[Offer]:
    """Every column as a new attribute. Those that look like fields come first, with their names."""
    if isinstance(evidence.table, KeyTable):
        return list(_keys_to_add(evidence.table, by_example))
    attributes = [Attribute(_NO_NAME, kind, optional=True) for kind in _ADDABLE]
    attributes += [Attribute(_NO_NAME, kind, count=Range(), optional=True) for kind in ("string", "url")]
    plans = {(a.type, a.count is not None): plans_of((a,), by_example)[0] for a in attributes}
    table, fields = evidence.table, fields_of(evidence)
    offers = [
        Offer(plans[kind], field.column, 0.0, name)
        for field, name in names_of(evidence, fields).items()
        if (kind := (field.type, bool(field.column.items))) in plans
    ]
    by_kind = []
    for kind in [kind for kind in plans if kind[0] not in ("int", "price")]:
        columns = sorted(
            table.columns(plans[kind]),
            key=lambda column: (column.is_heading, column.lines > 1, len(column.ops)),
        )
        if kind[1]:
            columns = [column for column in columns if len(column.all_cells) > len(column.present)]
        typed = (plans[_number_type(c) if kind[0] == "float" else kind[0], kind[1]] for c in columns)
        by_kind.append([Offer(plan, column, 0.0) for plan, column in zip(typed, columns, strict=True)])
    return [*offers, *(offer for _, offer in _in_turns(dict(enumerate(by_kind))))]


def _keys_to_add(table: KeyTable, by_example: bool) -> Iterator[Offer]:
    for key in table.found.columns:
        if key.path.filled and (name := name_of_key(key)):
            count = Range() if any(path.has_several for path in key.way) else None
            attribute = Attribute(
                _NO_NAME, type_of_key(table.document, key, name), count=count, optional=True
            )
            (plan,) = plans_of((attribute,), by_example)
            yield Offer(plan, table.column(KeyChoice(key, key.selector(plan), 0.0)), 0.0, name)


def _number_type(column: Column) -> str:
    numbers = [cell.found for cell in column.present]
    if 2 * sum(bool(number.currency) for number in numbers) > len(numbers):
        return "price"
    return "int" if all(number.digits.isdigit() for number in numbers) else "float"


def _in_turns(offers: Mapping[Any, list[Offer]]) -> Iterator[tuple[Any, Offer]]:
    """The first of each, then the second of each, and so on."""
    for turn in zip_longest(*offers.values()):
        yield from ((key, offer) for key, offer in zip(offers, turn, strict=True) if offer)


def options(
    evidence: Evidence, columns: Columns, offers: Mapping[Any, list[Offer]], room: int
) -> dict[Any, list[dict[str, Any]]]:
    """The offers as the script takes them, until they fill so many characters. Additions are under None."""
    found: dict[Any, dict[object, dict[str, Any]]] = {key: {} for key in offers}
    taken = 0
    for key, (plan, column, probability, name) in _in_turns(offers):
        if columns.size + _OPTION_SIZE * taken > room and len(found[key]) >= _FEWEST and not name:
            continue
        values = [value for value in evidence.table.values(plan, column) if value is not None]
        if not values:
            continue
        taken += 1
        keys = pin_keys(evidence, plan, column)
        selector = selector_by(plan, keys)
        number = columns.of_selector(plan, selector, probability >= UNLIKELY)
        if number is None:
            continue
        option = {"column": number, "pin": for_script(keys), "where": in_words(selector, keys.get("css", ""))}
        option |= {"probability": float(f"{probability:.2g}")}
        if key is None:
            option |= _as_addition(plan, name, values[0]) | {"cuts": len(selector.ops)}
        found[key].setdefault((number, plan.type), option)
    return {key: list(options.values()) for key, options in found.items()}


def _as_addition(plan: AttributePlan, name: str, value: Any) -> dict[str, Any]:
    return {
        "name": name,
        "traits": traits_of(plan) | {"readName": "" if plan.type.name in NAMELESS_TYPES else _NO_NAME},
        **({"example": for_script(as_example(value))} if plan.from_example else {}),
    }


def traits_of(plan: AttributePlan) -> dict[str, Any]:
    """What the rules that span a record's values ask of an attribute."""
    traits = {
        "type": plan.type.name,
        "isList": plan.many,
        "isFigure": plan.kind in ("number", "date"),
        "isPrice": plan.plays("price") > 0 and not plan.many,
        "isCurrency": plan.plays("currency") > 0 and not plan.many,
        "isNamedPrice": plan.name.match("price") > 0.45,
        "priceRoles": sorted(plan.price_roles),
        "greaterThan": plan.attribute.greater_than,
    }
    return {name: value for name, value in traits.items() if value}
