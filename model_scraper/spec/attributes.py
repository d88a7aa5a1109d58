"""From an attribute's keys to the Attribute that the engine trusts, with the checks that span keys."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal

from model_scraper.spec.errors import SpecError, at, quoted, unknown
from model_scraper.spec.format import (
    AttributeKeys,
    ConditionKeys,
    CorrectionKeys,
    PinKeys,
    SizeKeys,
    ValueKeys,
)
from model_scraper.spec.model import Attribute, Conditions, Range, TypeName
from model_scraper.spec.patterns import Pattern
from model_scraper.spec.pins import attribute_pin
from model_scraper.values.types import TYPES
from model_scraper.values.types.temporal import sure_date

Described = Mapping[str, AttributeKeys | CorrectionKeys]
NUMERIC = tuple(kind.name for kind in TYPES.values() if kind.kind == "number")


def compile_attributes(described: Described, *, all_optional: bool = False) -> tuple[Attribute, ...]:
    attributes = []
    for name, keys in described.items():
        if not name.strip():
            raise SpecError("an attribute's name cannot be empty.")
        with at(name):
            attributes.append(_attribute(name, keys))
    _check_comparisons({attribute.name: attribute for attribute in attributes})
    if not all_optional and all(attribute.optional for attribute in attributes):
        raise SpecError("all are optional. Make at least one required, such as the name.")
    if all(attribute.dont_extract for attribute in attributes):
        raise SpecError('all have "dontExtract", so a record would be empty.')
    return tuple(attributes)


def _attribute(name: str, keys: AttributeKeys | CorrectionKeys) -> Attribute:
    kind: TypeName = "record" if keys.attributes else keys.type or "string"
    for key in ("type", "regexes", "value", "length", "prefer", "absent") if keys.attributes else ():
        if getattr(keys, key, None):
            raise SpecError('a nested record cannot have this key; put it on one of its "attributes".', key)
    with at("attributes"):
        nested = compile_attributes(keys.attributes) if keys.attributes else ()
    with at("prefer"):
        prefer = _conditions(keys.prefer, kind) if keys.prefer else Conditions()
    with at("list"):
        limits = keys.count
        if limits and limits.min is not None and limits.min < 0:
            limits = limits.model_copy(update={"min": 0.0})
        count = None if limits is None else _range(limits) or Range()
        if count and count.max is not None and count.max < 1:
            raise SpecError("expected 1 or more.", "max")
    # Maštera's format lets a string have a "value", to no effect. With no type given, it is a slip.
    return Attribute(
        name=name,
        type=kind,
        conditions=_conditions(
            keys.model_copy(update={"value": None}) if keys.type == "string" else keys, kind
        ),
        prefer=prefer,
        count=count,
        optional=bool(keys.optional or (count and count.min == 0)),
        label_detection=keys.label_detection is not False,
        dont_extract=bool(keys.dont_extract),
        hints=tuple(keys.hints or ()),
        greater_than=keys.greater_than,
        attributes=nested,
        pin=attribute_pin(keys) if isinstance(keys, PinKeys) else None,
    )


def _conditions(keys: ConditionKeys, kind: TypeName) -> Conditions:
    patterns = []
    for index, source in enumerate(keys.regexes or ()):
        with at("regexes", index):
            patterns.append(Pattern(source))
    with at("value"):
        value = _range(keys.value, dates=TYPES[kind].kind == "date")
        if value and not TYPES[kind].has_range:
            raise SpecError(
                f'only numbers and dates can have a range, and this is a {kind}. Set "type", or use "length".'
            )
    with at("length"):
        return Conditions(tuple(patterns), value, _range(keys.length))


def _range(keys: SizeKeys | ValueKeys | None, *, dates: bool = False) -> Range | None:
    given = {key: value for key, value in keys or () if value is not None}
    bounds = {key: _bound(key, value, dates) for key, value in given.items()}
    for low, high in (("min", "max"), ("min", "mid"), ("mid", "max")):
        if low in bounds and high in bounds and bounds[low] > bounds[high]:
            shown = {key: f"{bounds[key]:g}" if not dates else given[key] for key in (low, high)}
            raise SpecError(f"{low} ({shown[low]}) is greater than {high} ({shown[high]}).")
    if "min" in bounds and "max" in bounds:
        bounds.setdefault("mid", (bounds["min"] + bounds["max"]) / 2)
    return Range(**bounds) if bounds else None


def _bound(key: str, value: object, dates: bool) -> float:
    if dates and (day := sure_date(value)):
        return float(day.toordinal())
    if not dates and isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return float(value)
    expected = 'a date such as "2026-03-01"' if dates else 'a number (a date needs "type": "date")'
    raise SpecError(f"expected {expected}, got {quoted(value)}.", key)


def _check_comparisons(attributes: dict[str, Attribute]) -> None:
    numeric = [name for name, attribute in attributes.items() if attribute.type in NUMERIC]
    comparing = {name: a.greater_than for name, a in attributes.items() if a.greater_than}
    for name, other in comparing.items():
        with at(name, "greaterThan"):
            if name not in numeric:
                raise SpecError(
                    f"only for the types {', '.join(NUMERIC)}; this is a {attributes[name].type}."
                )
            if other not in numeric:
                raise SpecError(unknown("numeric attribute", other, (n for n in numeric if n != name)))
            chain = [name, other]
            while chain[-1] in comparing and chain[-1] not in chain[:-1]:
                chain.append(comparing[chain[-1]])
            if chain[-1] == name:
                raise SpecError(f"no record can have {' > '.join(chain)}.")
