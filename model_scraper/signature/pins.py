"""The selectors that a site's entry in a spec stands for: an attribute's pin, and the layouts of `learnt`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from model_scraper.signature import text_ops as ops
from model_scraper.signature.keys import AsDate, AsNumber
from model_scraper.signature.model import FORMAT_VERSION, Layout
from model_scraper.signature.node_selectors import Pinned
from model_scraper.signature.value_selectors import IMAGE, LINK, ValueSelector
from model_scraper.spec import Attribute, Pin, Spec, SpecError
from model_scraper.spec.errors import at
from model_scraper.spec.plan import AttributePlan


@dataclass(frozen=True)
class Learnt:
    layouts: Mapping[str, tuple[Layout, ...]]  # the list's own under "", and each nested list's by its name
    embedded: bool
    markup: frozenset[str]


def pinned_selector(plan: AttributePlan, pin: Pin) -> ValueSelector:
    """The selector that reads an attribute by its pin: with no cuts, all its text or its first figure."""
    stored = _stored_selector(pin)
    if stored and not isinstance(stored.node, Pinned):
        return fitted(plan, stored)
    picking = [pattern for pattern in plan.attribute.conditions.regexes if pattern.picks]
    cuts = stored.ops if stored else tuple(ops.Matching(pattern.source, False) for pattern in picking[:1])
    source = {"link": LINK, "image": IMAGE}.get(plan.kind, "")
    return fitted(plan, ValueSelector(stored.node if stored else Pinned(pin.xpath), source, cuts, plan.many))


def fitted(plan: AttributePlan, selector: ValueSelector) -> ValueSelector:
    """The selector, ending in a number or a date if the attribute is one."""
    if plan.kind == "number" and _kind_found(selector) != "number":
        return selector.then(ops.EachNumber() if plan.many else ops.NthNumber(0))
    if plan.kind == "date" and _kind_found(selector) != "date":
        return selector.then(ops.EachDate() if plan.many else ops.NthDate(0))
    return selector


def _kind_found(selector: ValueSelector) -> str:
    match selector.ops[-1] if selector.ops else None:
        case ops.ByWord(kind):
            return kind
        case ops.NthDate() | ops.EachDate() | AsDate():
            return "date"
        case ops.NthFigure() | ops.EachNumber() | ops.Year() | ops.Paid() | ops.Role() | AsNumber():
            return "number"
    return "text"


@lru_cache(maxsize=256)
def _stored_selector(pin: Pin) -> ValueSelector | None:
    if not pin.stored:
        return None
    from model_scraper.signature.storage import read_value  # brings in pydantic

    with _refusing_damage():
        return read_value({"at": Pinned(pin.xpath).stored()} | json.loads(pin.stored))


@lru_cache(maxsize=64)
def learnt_of(text: str) -> Learnt:
    """``text`` is a spec's ``learnt``."""
    data = json.loads(text)
    with _refusing_damage("learnt"):
        lists = {"": data["layouts"], **data.get("nested", {})}
        layouts = {name: tuple(map(_layout, stored)) for name, stored in lists.items()}
    return Learnt(layouts, data.get("embedded", False), frozenset(data.get("markup", "").split()))


def _layout(data: Mapping[str, Any]) -> Layout:
    """Unlike a signature's, it also names the attributes that have no selector."""
    from model_scraper.signature.storage import read_layout

    found = {name: selectors for name, selectors in data["values"].items() if selectors != []}
    layout = read_layout({**data, "values": found}, FORMAT_VERSION)
    return replace(layout, values=tuple((dict.fromkeys(data["values"], ()) | dict(layout.values)).items()))


def check_pins(spec: Spec) -> None:
    """Raise a `SpecError` for an `at`, a cut or a `learnt` that cannot be read."""
    for host, corrected in spec.sites:
        behind = corrected.detail.spec.attributes if corrected.detail and corrected.detail.spec else ()
        with at("sites", host):
            _check_attributes((*corrected.attributes, *behind))
            if corrected.learnt:
                learnt_of(corrected.learnt)


def _check_attributes(attributes: tuple[Attribute, ...]) -> None:
    for attribute in attributes:
        with at("attributes", attribute.name):
            _check_attributes(attribute.attributes)
            if attribute.pin:
                _stored_selector(attribute.pin)


@contextmanager
def _refusing_damage(place: str = "") -> Iterator[None]:
    from model_scraper.signature.storage import DAMAGE

    try:
        yield
    except DAMAGE as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise SpecError(f"{problem}. Copy it from `explain` again, or remove it.", place) from None
