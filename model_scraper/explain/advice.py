"""For an attribute that is missing or doubtful: the columns that came close, and what to add to the spec."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.records.assignment import Assignment, rank
from model_scraper.records.confidence import backing
from model_scraper.records.cues import SHOWN, cues_of
from model_scraper.records.fit import Fit
from model_scraper.records.templates import sturdiest
from model_scraper.records.weights import WEIGHTS
from model_scraper.signature.value_selectors import IMAGE, LINK
from model_scraper.signature.xpaths import node_xpath, portable, value_xpath
from model_scraper.spec import Conditions
from model_scraper.spec.format import SelectorKeys
from model_scraper.spec.pins import pin_of
from model_scraper.spec.plan import AttributePlan
from model_scraper.wording import brief, printable

_MOST_COLUMNS = 3
_VALUES_SHOWN = 3
_MOST_PINS = 8
_FURTHEST_BEHIND = 4.0
_PLAIN_CLASS = re.compile(r'\.//([a-z0-9]+)\[has-class\("([A-Za-z_][\w-]*)"\)\]')


@dataclass(frozen=True)
class CloseColumn:
    where: str
    values: str
    verdict: str
    additions: tuple[dict[str, Any], ...]  # any one of them, added to the spec, points to this column

    @property
    def lines(self) -> list[str]:
        return [printable(json.dumps(addition, ensure_ascii=False)[1:-1]) for addition in self.additions]


@dataclass(frozen=True)
class Advice:
    name: str
    problem: str
    columns: list[CloseColumn]
    remedy: str


def where_is(fit: Fit) -> str:
    return printable(value_xpath(sturdiest(fit)))


def clues_of(fit: Fit) -> dict[str, float]:
    clues: dict[str, float] = defaultdict(float)
    for (role, name), value in fit.terms.items():
        clues[name] += WEIGHTS[role][name] * value
    return clues


def advise(assignment: Assignment, levels: Mapping[str, str], site: str) -> list[Advice]:
    """``levels`` is empty where the page gave no records, and ``assignment`` is then its likeliest list's."""

    def needs_help(plan: AttributePlan) -> bool:
        fit = assignment.chosen.get(plan)
        if not levels:
            return plan in assignment.unmet or (not assignment.unmet and plan.required and not _named(fit))
        return fit is None or levels.get(plan.key) == "doubtful" or not backing(fit)

    return [_advice(assignment, plan, site) for plan in assignment.sample.plans if needs_help(plan)]


def _named(fit: Fit | None) -> bool:
    return fit is not None and fit.named > 0.5


def _advice(assignment: Assignment, plan: AttributePlan, site: str) -> Advice:
    chosen, attribute = assignment.chosen.get(plan), plan.attribute
    fits, remedies = assignment.ranked[plan], []
    if not fits and attribute.pin:
        remedies.append("Its selector finds no value of its type; these columns are there.")
        fits = rank(assignment.sample, replace(plan, attribute=replace(attribute, pin=None)))
    elif not fits and attribute.conditions != Conditions():
        fits = rank(assignment.sample, replace(plan, attribute=replace(attribute, conditions=Conditions())))
        remedies += ["These are of its type, but break its `regexes`, `value` or `length`."] * bool(fits)
    if not fits:
        remedies.append(f"No text in this list is of the type `{attribute.type}`.")
    if chosen is None and plan.required:
        remedies.append('If records may lack it, add `"optional": true`.')
    elif chosen is None:
        remedies.append("If the page does not have it, there is nothing to mend.")
    close = _distinct([chosen, *fits] if chosen else fits)
    columns = [_column(assignment, plan, fit, site) for fit in close]
    problem = (
        "is missing" if chosen is None else "is doubtful" if backing(chosen) else "has nothing to back it"
    )
    return Advice(plan.key, problem, columns, " ".join(remedies))


def _distinct(fits: list[Fit]) -> list[Fit]:
    by_values: dict[str, Fit] = {}
    for fit in fits:
        if fit.score > fits[0].score - _FURTHEST_BEHIND and 3 * fit.filled > fits[0].filled:
            by_values.setdefault(repr(fit.values), fit)
    return list(by_values.values())[:_MOST_COLUMNS]


def _column(assignment: Assignment, plan: AttributePlan, fit: Fit, site: str) -> CloseColumn:
    values = [brief(value, 28) for value in fit.values if value is not None][:_VALUES_SHOWN]
    owner = next((w for w, other in assignment.chosen.items() if other.column is fit.column), None)
    clue, worth = min(clues_of(fit).items(), key=lambda clue: clue[1], default=("", 0.0))
    state = "chosen" if owner is plan else f"taken by `{owner.key}`" if owner else ""
    verdict = ", ".join(
        filter(None, [f"score {fit.score:.1f}", state, f"{clue} {worth:.1f}" * (worth < -0.5)])
    )
    return CloseColumn(where_is(fit), " | ".join(values), verdict, tuple(_additions(fit, site)))


def _additions(fit: Fit, site: str) -> Iterator[dict[str, Any]]:
    key = fit.plan.key
    if (hint := _hint(fit)) and not _named(fit):
        yield {"attributes": _nested(key, {"hints": [*fit.plan.attribute.hints, hint]})}
    if selector := _selector(fit):
        yield {"sites": {site: {"attributes": _nested(key, selector)}}}
    elif "." not in key and (value := next((v for v in fit.values if v is not None), None)) is not None:
        yield {"example": {key: json.loads(json.dumps(value, default=str))}}


def _selector(fit: Fit) -> dict[str, str] | None:
    """A pin reads an element whole, or its first figure, so it cannot give every column."""
    column = fit.column
    if column.sample.records[0].tag[0] == "#":
        return None
    pins = []
    for address in column.addresses:
        xpath = node_xpath(address.node) if address.source in (LINK, IMAGE) else value_xpath(address)
        if (css := _PLAIN_CLASS.fullmatch(xpath)) is not None:
            pins.append({"css": f"{css[1]}.{css[2]}"})
        pins.append({"xpath": portable(xpath).replace('"', "'") if "'" not in xpath else portable(xpath)})
    for pin in sorted(pins, key=lambda pin: ("css" not in pin, len(str(pin))))[:_MOST_PINS]:
        pinned = pin_of(SelectorKeys.model_validate(pin))
        plan = replace(fit.plan, attribute=replace(fit.plan.attribute, pin=pinned))
        if any(Fit(plan, other).values == fit.values for other in column.sample.columns(plan)):
            return pin
    return None


def _nested(key: str, keys: dict[str, Any]) -> dict[str, Any]:
    name, _, inner = key.partition(".")
    return {name: {"attributes": _nested(inner, keys)} if inner else keys}


def _hint(fit: Fit) -> str:
    """A word that the page sets by this column: its header or label, else its class."""
    shown = [cue for cue in cues_of(fit.column) if cue.source in (*SHOWN, "property") and cue.strength > 0.7]
    node = fit.column.present[0].node
    classes = (node.parent or node).classes if node.tag[0] == "#" else node.classes
    words = [cue.text.strip(" :：") for cue in shown] + list(classes[-1:])
    return next((word for word in words if re.search(r"[^\W\d_]{2}", word)), "")
