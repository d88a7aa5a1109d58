"""The lists of a page that is data, as the engine's own record sets and columns.

The keys decide what they can. The model chooses among keys that are named equally well, or not at all.
"""

from __future__ import annotations

from dataclasses import replace

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.keyed import KeyedList, keyed_lists
from model_scraper.keyed.columns import NAMED, KeyChoice, alternatives, columns_of, is_nameless
from model_scraper.keyed.lists import HINTED
from model_scraper.keyed.naming import EXACT
from model_scraper.records.choice import Assignment, ColumnChoice
from model_scraper.records.features.columns import Evidence
from model_scraper.records.features.example import likeliest_record
from model_scraper.records.sets.proposing import RecordSet
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Model
from model_scraper.signature import Layout
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan
from model_scraper.wording import printable

Plans = tuple[AttributePlan, ...]

_MOST_READ = 3
_RIVAL = 0.8  # of the best list's score
_MOST_OFFERED = 24
_KEYS_LISTED = 30
_TIE = 0.015
_TIED = 0.8  # what is left of the probability of a key that another ties with
_LEAST_UNNAMED, _MOST_UNNAMED = 0.5, 0.65  # the probability of a key that only its values speak for
_LEAST_OF_PLACE = 0.01
_ABSENT = 0.95, 0.7  # that no key is the attribute's: with no key like it, and with one


class KeyTable(ColumnTable):
    """Each column is one key, whole, so a record that lacks the key never gives its neighbour's value."""

    def __init__(self, found: KeyedList) -> None:
        example, _ = likeliest_record(found.records, tuple(found.choices))
        rare = (choice.column for plan in found.choices for choice in found.named(plan)[:2])
        filled = [column.path.filled[0] for column in rare if column.path.filled and not column.up]
        holding = set(found.records).intersection(n for node in filled for n in (node, *node.ancestors()))
        also = sorted(holding, key=lambda node: node.index)
        super().__init__(found.document, found.records, [*also, *filter(None, [example])])
        self.found = found
        self._keyed: dict[ValueSelector, Column] = {}

    def columns(self, plan: AttributePlan) -> list[Column]:
        if plan.attribute.pin:
            return super().columns(plan)
        # A plan that is not the list's own asks what a change to the spec would do.
        like = (own for own in self.found.choices if (own.key, own.kind) == (plan.key, plan.kind))
        choices = next(map(self.found.choices.get, like), None) or []
        return [column for choice in choices[:_MOST_OFFERED] if (column := self.column(choice)).present]

    def column(self, choice: KeyChoice) -> Column:
        if choice.selector not in self._keyed:
            column = self._by_selector(choice.selector)
            self._keyed[choice.selector] = (
                column if choice.selector.every else Column(column.cells, column.routes)
            )
        return self._keyed[choice.selector]


class KeySearch(Search):
    def __init__(self, document: Document, scope: list[Node], pin: str) -> None:
        super().__init__(document, scope)
        self._pin = pin

    def ranked(self, plans: Plans, model: Model) -> list[RankedSet]:
        """The best lists, with their columns chosen."""
        nodes = RecordSelector(xpath=self._pin).find(self.document) if self._pin else self.scope
        lists = keyed_lists(self.document, plans, None if nodes is self.document.nodes else set(nodes))
        readings: list[RankedSet] = []
        for found in lists[:_MOST_READ]:
            if (
                readings
                and (found.unmet or not readings[0].assignment.unmet)
                and not _rivals(found, lists[0])
            ):
                break
            record_set = RecordSet(found.records)
            self._evidence[record_set] = Evidence(KeyTable(found))
            ranked = self.read(record_set, 1, plans, model)
            assignment = _by_keys(ranked.assignment, found)
            is_first = not any(one.probability > 0.5 for one in readings) and not assignment.unmet
            chance = 0.9 if is_first or (not readings and plans[0].from_example) else 0.05
            readings.append(replace(ranked, assignment=assignment, probability=chance))
        return sorted(readings, key=lambda ranked: -ranked.probability)


def keyed_layout(winner: RankedSet, pin: str) -> Layout:
    """A key that is null in every record keeps its selector, for the pages to come."""
    assignment, table = winner.assignment, winner.assignment.table
    assert isinstance(table, KeyTable)
    values = []
    for plan in assignment.plans:
        named, chosen = table.found.named(plan), assignment.chosen.get(plan)
        own = next((choice for choice in named if chosen and table.column(choice) is chosen.column), None)
        if own:
            values.append((plan.key, (own.selector, *alternatives(own, named))))
        elif chosen:
            values.append((plan.key, (next(chosen.column.selectors()),)))
        elif named and not named[0].column.path.filled and not plan.attribute.pin:
            values.append((plan.key, (named[0].selector,)))
    return Layout((RecordSelector(xpath=pin) if pin else table.found.selector,), tuple(values))


def keyed_trust(winner: RankedSet) -> float:
    """The probability that nearly all values are right: that of the least likely choice."""
    return min(1.0, *map(winner.assignment.probability, winner.assignment.plans))


def why_no_keys(lists: list[RankedSet]) -> tuple[str, str]:
    """The cause, as a word for stats, and the reason, with the keys that the likeliest list does have."""
    if not lists or not isinstance(table := lists[0].assignment.table, KeyTable):
        return "no_list", "the data's list is empty"
    own = (column for column in columns_of(table.found.path, None) if not column.up and column.path.filled)
    keys = list(dict.fromkeys(".".join(column.keys[1:]) for column in own))
    listed = ", ".join(keys[:_KEYS_LISTED]) + ", …" * (len(keys) > _KEYS_LISTED)
    unmet = (
        ", ".join(f"`{plan.key}`" for plan in lists[0].assignment.unmet) or "every required attribute at once"
    )
    return "no_match", printable(f"no key of the data holds {unmet}; its likeliest list has {listed}")


def _rivals(other: KeyedList, best: KeyedList) -> bool:
    return not other.unmet and other.score >= _RIVAL * best.score


def _by_keys(assignment: Assignment, found: KeyedList) -> Assignment:
    chosen: dict[AttributePlan, ColumnChoice] = {}
    absent = dict(assignment.absent)
    for plan in sorted(assignment.plans, key=lambda plan: not found.named(plan)):
        if plan.attribute.pin:
            choice = assignment.chosen.get(plan)
        else:
            taken = {other.column for other in chosen.values()}
            choice = _named(assignment, found, plan) or _unnamed(assignment, found, plan, taken)
            is_near = any(NAMED > other.score > NAMED / 2 for other in found.free[plan])
            absent[plan] = 1 - choice.probability if choice else _ABSENT[is_near]
        chosen |= {plan: choice} if choice else {}
    in_order = {plan: chosen[plan] for plan in assignment.plans if plan in chosen}
    ranked = {plan: _after(chosen.get(plan), others) for plan, others in assignment.ranked.items()}
    return replace(assignment, chosen=in_order, ranked=ranked, absent=absent)


def _named(assignment: Assignment, found: KeyedList, plan: AttributePlan) -> ColumnChoice | None:
    named = found.named(plan)
    if not named or not (named[0].column.path.filled or plan.kind == "map"):
        return None
    best, way = named[0].score, named[0].column.way
    # Inside one object, the order of the keys for values decides.
    named = [one for one in named if one.score == best or not way[:-1] or one.column.way[:-1] != way[:-1]]
    is_exact = EXACT <= best <= 1
    tied = _offered(assignment, plan, named[:1] if is_exact else [c for c in named if c.score > best - _TIE])
    if not tied:
        return None
    choice = max(tied, key=lambda choice: choice.probability)
    probability = 1.0 if best >= EXACT else min(0.97, 0.3 + 0.95 * best)
    has_rival = any(other.values != choice.values for other in tied)
    return replace(choice, probability=probability * (_TIED if has_rival else 1))


def _unnamed(
    assignment: Assignment, found: KeyedList, plan: AttributePlan, taken: set[Column]
) -> ColumnChoice | None:
    """The model's choice for a required attribute that no key names well."""
    unnamed = found.unnamed(plan) if plan.required and not found.named(plan) else []
    free = [
        choice
        for one in unnamed
        for choice in _offered(assignment, plan, [one])
        if choice.column not in taken and choice.probability >= _least_probability(one)
    ]
    choice = max(free, key=lambda choice: choice.probability, default=None)
    return choice and replace(choice, probability=min(choice.probability, _MOST_UNNAMED))


def _least_probability(choice: KeyChoice) -> float:
    """The less a key says against the attribute, the less sure the model need be."""
    if is_nameless(choice.column):
        return _LEAST_OF_PLACE
    return max(_LEAST_OF_PLACE, _LEAST_UNNAMED * (1 - choice.score / HINTED))


def _offered(assignment: Assignment, plan: AttributePlan, choices: list[KeyChoice]) -> list[ColumnChoice]:
    """Those of the choices that have values in the table, each with the model's probability."""
    table, first, second = assignment.table, assignment.first, assignment.offer
    assert isinstance(table, KeyTable)
    alone = {
        first.column(entry): float(assignment.first_probabilities[entry]) for entry in first.entries(plan)
    }
    entries = {second.column(entry): int(entry) for entry in second.entries(plan)}
    columns = [column for column in map(table.column, choices) if column in alone]
    return [
        ColumnChoice(
            plan, column, table.values(plan, column), alone[column], entries.get(column, entries[None])
        )
        for column in columns
    ]


def _after(chosen: ColumnChoice | None, choices: list[ColumnChoice]) -> list[ColumnChoice]:
    """The model's other choices share what the chosen key leaves."""
    if chosen is None:
        return choices
    others = (choice for choice in choices if choice.values != chosen.values)
    return [chosen, *(replace(one, probability=one.probability * (1 - chosen.probability)) for one in others)]
