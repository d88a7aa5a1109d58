"""The lists of a page that is data, as the engine's own record sets and columns.

The keys decide what they can. The model chooses among keys that are named equally well, or not at all.
"""

from __future__ import annotations

from dataclasses import replace

from model_scraper.document import Document
from model_scraper.document.nodes import Node, first_class
from model_scraper.keyed import KeyedList, keyed_lists
from model_scraper.keyed.columns import NAMED, KeyChoice, alternatives, choices_for, is_nameless
from model_scraper.keyed.lists import HINTED
from model_scraper.keyed.naming import EXACT
from model_scraper.keyed.paths import spelling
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
_OF_BEST, _OF_OTHERS = 0.9, 0.04  # a list's probability
_MOST_OFFERED = 48
_KEYS_LISTED = 30
_TIE = 0.015
_TIED = 0.8  # what is left of the probability of a key that another ties with
_LEAST_UNNAMED, _MOST_UNNAMED = 0.5, 0.65  # the probability of a key that only its values speak for
_LEAST_OF_PLACE = 0.01
_OWN_KEY = 0.95
_ABSENT = 0.95, 0.7  # that no key is the attribute's: with no key like it, and with one


class KeyTable(ColumnTable):
    """Each column is one key, whole, so a record that lacks the key never gives its neighbour's value."""

    def __init__(self, found: KeyedList) -> None:
        example, _ = likeliest_record(found.records, found.plans)
        rare = (choice.column for plan in found.plans for choice in found.named(plan)[:2])
        filled = [column.path.filled[0] for column in rare if column.path.filled and not column.up]
        holding = set(found.records).intersection(n for node in filled for n in node.lineage())
        also = sorted(holding, key=lambda node: node.index)
        super().__init__(found.document, found.records, [*also, *filter(None, [example])])
        self.found = found
        self._keyed: dict[ValueSelector, Column] = {}

    def columns(self, plan: AttributePlan) -> list[Column]:
        """Every key that can be read as the attribute, so that a user or a language model may take any."""
        if plan.attribute.pin:
            return super().columns(plan)

        def make() -> list[Column]:
            choices = choices_for(self.document, plan, self.found.columns, thorough=True)[:_MOST_OFFERED]
            return [column for column in map(self.column, choices) if column.present]

        return self._once(plan, make)

    def column(self, choice: KeyChoice) -> Column:
        if choice.selector not in self._keyed:
            column = self._by_selector(choice.selector)
            self._keyed[choice.selector] = (
                column if choice.selector.every else Column(column.cells, column.routes)
            )
        return self._keyed[choice.selector]


class KeySearch(Search):
    """Its record sets are the data's own arrays and objects."""

    def __init__(self, document: Document, scope: list[Node], pin: str = "") -> None:
        super().__init__(document, RecordSelector(xpath=pin).find(document) if pin else scope)
        self._found: dict[RecordSet, KeyedList] = {}

    def promising(self, plans: Plans, model: Model) -> list[tuple[RecordSet, float]]:
        scope = None if self.scope is self.document.nodes else set(self.scope)
        found = {RecordSet(one.records): one for one in keyed_lists(self.document, plans, scope)}
        self._found |= found
        return [(record_set, min(1.0, one.score / len(plans))) for record_set, one in found.items()]

    def read(self, record_set: RecordSet, promise: float, plans: Plans, model: Model) -> RankedSet:
        self._evidence[record_set] = Evidence(KeyTable(self._found[record_set]))
        ranked = super().read(record_set, promise, plans, model)
        return replace(ranked, assignment=_by_keys(ranked.assignment, self._found[record_set]))

    def ranked(self, plans: Plans, model: Model) -> list[RankedSet]:
        """The best list that meets the spec, and those that come close, with their columns chosen."""
        promising = self.promising(plans, model)[:_MOST_READ]
        readings: list[RankedSet] = []
        for record_set, promise in promising:
            if readings and promise < _RIVAL * promising[0][1]:
                break
            ranked = self.read(record_set, promise, plans, model)
            is_met = not ranked.assignment.unmet or plans[0].from_example
            is_best = is_met and all(one.probability < _OF_BEST for one in readings)
            readings.append(replace(ranked, probability=_OF_BEST if is_best else _OF_OTHERS))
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


def with_own_keys(ranked: RankedSet) -> RankedSet:
    """A list in a page's scripts, which the model chose, with each key that has an attribute's name."""
    assignment, table = ranked.assignment, ranked.assignment.table
    chosen = dict(assignment.chosen)
    for plan in assignment.plans:
        if plan.attribute.pin or plan.attribute.example or plan.many:
            continue
        if plan in chosen and _is_under_own_key(plan, chosen[plan].column, table):
            continue
        own = (column for column in table.columns(plan) if _is_under_own_key(plan, column, table))
        column = min(own, key=lambda column: (len(column.ops), -len(column.present)), default=None)
        if column and any(value is not None for value in table.values(plan, column)):
            entries = assignment.offer.entries(plan)
            entry = next((one for one in entries if assignment.offer.column(one) is column), entries[-1])
            chosen[plan] = ColumnChoice(plan, column, table.values(plan, column), _OWN_KEY, int(entry))
    in_order = {plan: chosen[plan] for plan in assignment.plans if plan in chosen}
    return replace(ranked, assignment=replace(assignment, chosen=in_order))


def _is_under_own_key(plan: AttributePlan, column: Column, table: ColumnTable) -> bool:
    nodes = (cell.node for cell in column.present)
    keys = (node.parent if node.tag in ("a", "img") and node.parent else node for node in nodes)
    name = spelling(plan.key)
    return all(key.parent in table.records and spelling(first_class(key)) == name for key in keys)


def why_no_keys(lists: list[RankedSet]) -> tuple[str, str]:
    """The cause, as a word for stats, and the reason, with the keys that the likeliest list does have."""
    if not lists or not isinstance(table := lists[0].assignment.table, KeyTable):
        return "no_list", "the data's list is empty"
    own = (column for column in table.found.columns if not column.up and column.path.filled)
    keys = list(dict.fromkeys(".".join(column.keys[1:]) for column in own))
    listed = ", ".join(keys[:_KEYS_LISTED]) + ", …" * (len(keys) > _KEYS_LISTED)
    unmet = (
        ", ".join(f"`{plan.key}`" for plan in lists[0].assignment.unmet) or "every required attribute at once"
    )
    return "no_match", printable(
        f"no key in the data fits {unmet}; its most likely list has the keys {listed}"
    )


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
