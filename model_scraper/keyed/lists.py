"""Which objects of a page that is data are the records, and which of their keys is which attribute."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.keyed import words
from model_scraper.keyed.columns import NAMED, KeyChoice, KeyColumn, choices_for, columns_of, is_nameless
from model_scraper.keyed.naming import EXACT, is_other_kind, is_other_value
from model_scraper.keyed.paths import KeyPath, spelling
from model_scraper.shortcuts import lazy
from model_scraper.signature.record_selectors import RecordSelector, Step
from model_scraper.spec.plan import AttributePlan

Plans = tuple[AttributePlan, ...]

HINTED = 0.35  # the least score of a key for a required attribute

_WEIGHTS = {
    "optional": 0.7,
    "unnamed": 0.15,  # a required attribute that only its values could tell
    "one object": 0.8,
    "side list": 0.7,
    "main list": 1.03,
    "named list": 1.05,  # `products`, for `product_name`
    "length": 0.02,  # for each tenfold
    "depth": 0.001,
}
_MOST_LISTS = 30


@dataclass(eq=False)
class KeyedList:
    document: Document
    path: KeyPath
    records: list[Node]
    plans: Plans
    scope: set[Node] | None = None  # the nodes that values may come from, if not all

    @lazy
    def columns(self) -> list[KeyColumn]:
        return columns_of(self.path, self.scope)

    @lazy
    def choices(self) -> dict[AttributePlan, list[KeyChoice]]:
        return {plan: choices_for(self.document, plan, self.columns) for plan in self.plans}

    @lazy
    def selector(self) -> RecordSelector:
        return RecordSelector((Step("main"), *(Step("div", path.name) for path in self.path.lineage())))

    @lazy
    def free(self) -> dict[AttributePlan, list[KeyChoice]]:
        """Each attribute's choices, without the keys that name another attribute better."""
        taken: dict[KeyPath, list[tuple[AttributePlan, float]]] = {}
        free = {}
        for plan in sorted(
            self.choices, key=lambda plan: -max((c.score for c in self.choices[plan]), default=0)
        ):
            free[plan] = [
                c for c in self.choices[plan] if not _is_taken(plan, c, taken.get(c.column.path, []))
            ]
            for best in free[plan][:1]:
                if best.score >= HINTED:
                    taken.setdefault(best.column.path, []).append((plan, best.score))
        return free

    def named(self, plan: AttributePlan) -> list[KeyChoice]:
        """The attribute's choices that their keys speak for."""
        return [choice for choice in self.free[plan] if choice.score >= (HINTED if plan.required else NAMED)]

    def unnamed(self, plan: AttributePlan) -> list[KeyChoice]:
        """The choices that only their values could speak for. An object by itself has too few of those."""
        own = (choice for choice in self.free[plan] if not choice.column.up and self.path.is_array)
        return [
            choice
            for choice in own
            if not is_other_value(plan, choice.column.path.key)
            and (
                choice.score or is_nameless(choice.column) or not is_other_kind(plan, choice.column.path.key)
            )
        ]

    @lazy
    def unmet(self) -> list[AttributePlan]:
        required = [plan for plan in self.choices if plan.required and not plan.attribute.pin]
        return [plan for plan in required if not self.named(plan) and not self.unnamed(plan)]

    @lazy
    def score(self) -> float:
        total = 0.0
        for plan in self.choices:
            if named := self.named(plan):
                total += min(1, named[0].score) * (1 if plan.required else _WEIGHTS["optional"])
            elif plan.required and plan not in self.unmet:
                total += _WEIGHTS["unnamed"]
        lineage = self.path.lineage()
        if any(spelling(path.key) in words.SIDE_LISTS for path in lineage):
            total *= _WEIGHTS["side list"]
        if not self.path.is_array:
            return total * _WEIGHTS["one object"] + _WEIGHTS["depth"] * len(lineage)
        total *= _WEIGHTS["main list"] if _is_main(self.path) else 1
        total *= _WEIGHTS["named list"] if any(p.name.match(self.path.key) > 0.7 for p in self.choices) else 1
        return total * (1 + _WEIGHTS["length"] * min(2, math.log10(len(self.records))))


def keyed_lists(document: Document, plans: Plans, scope: set[Node] | None = None) -> list[KeyedList]:
    """The lists that may hold such records, the best first. An object by itself is a list of one."""
    paths = list(_record_paths(KeyPath.of(document)))
    if scope is None and _is_empty(paths):
        return []
    found: list[KeyedList] = []
    for path in sorted(paths, key=lambda path: -sum(node.size for node in path.nodes)):
        records = [node for node in path.nodes if node.has_text and (scope is None or node in scope)]
        if records and (path.children or len(plans) == 1) and len(found) < _MOST_LISTS:
            found.append(KeyedList(document, path, records, plans, scope))
    return sorted(found, key=lambda one: (_is_refused(one), -one.score))


def main_list(document: Document) -> KeyPath | None:
    """The objects that the page is most likely for, whatever is asked of it."""

    def rank(path: KeyPath) -> tuple[bool, bool, int]:
        is_aside = any(spelling(outer.key) in words.SIDE_LISTS for outer in path.lineage())
        size = sum(node.size for node in path.nodes) if path.is_array else len(path.children)
        return not is_aside, path.is_array, size

    paths = list(_record_paths(KeyPath.of(document)))
    return (
        None if _is_empty(paths) else max((path for path in paths if path.children), key=rank, default=None)
    )


def _is_empty(paths: list[KeyPath]) -> bool:
    """The array that is named as the results has no member, whatever stands beside it."""
    main = [path for path in paths if path.is_array and _is_main(path) and _is_outermost(path)]
    # One product's `features` may be empty too.
    main = [
        p for p in main if spelling(p.key) in words.RESULTS or len(p.parent.children if p.parent else ()) < 5
    ]
    return bool(main) and not any(node.has_text for path in main for node in path.nodes)


def _record_paths(path: KeyPath) -> Iterator[KeyPath]:
    """Each array, and each object that is in none."""
    if path.is_array or (path.children and _is_outermost(path)):
        yield path
    for child in path.children:
        yield from _record_paths(child)


def _is_outermost(path: KeyPath) -> bool:
    return not any(outer.is_array for outer in path.lineage()[:-1])


def _is_main(path: KeyPath) -> bool:
    return path.parent is None or spelling(path.key) in words.MAIN_LISTS


def _is_refused(one: KeyedList) -> bool:
    """An example does not say what is required."""
    plans = one.plans
    return 2 * len(one.unmet) >= len(plans) if plans[0].from_example else bool(one.unmet)


def _is_taken(plan: AttributePlan, choice: KeyChoice, owners: list[tuple[AttributePlan, float]]) -> bool:
    if choice.score >= EXACT or plan.picks:
        return False
    is_part = (
        plan.many
        or (plan.kind == "number" and plan.means("year") > 0.5)
        or plan.type.name in ("image", "currency")
    )
    return any(
        (other.kind, other.many) == (plan.kind, plan.many) or (score >= EXACT and not is_part)
        for other, score in owners
    )
