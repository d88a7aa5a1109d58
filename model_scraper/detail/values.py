"""A record's values: those that the model chose, the pinned ones, and its nested records."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from model_scraper.detail.candidates import candidates_for, named_facts, naming_of
from model_scraper.detail.choice import Chosen, choose
from model_scraper.detail.entries import entries_of
from model_scraper.detail.facts import Fact
from model_scraper.detail.pointers import is_own_link
from model_scraper.detail.survey import Survey, survey_of_data, survey_within
from model_scraper.document import Document
from model_scraper.document.declared import data_of
from model_scraper.document.nodes import Node
from model_scraper.scoring import Ranker
from model_scraper.signature.nesting import assembled
from model_scraper.signature.node_selectors import Pinned
from model_scraper.signature.pins import pinned_selector
from model_scraper.signature.prices import paid_price
from model_scraper.signature.rows import Row, fill, settle
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan, plans_of

_NAMED = 0.55
_MOST_SCOPES = 4
_MOST_NESTED = 200


@dataclass(frozen=True)
class Nested:
    """What was read for a nested attribute."""

    value: Any = None
    probability: float = 1.0
    scope: Fact | None = None  # the part of the page or of its data that holds the records
    choices: list[dict[AttributePlan, Chosen]] = field(default_factory=list)  # of each record


def is_inferred(plan: AttributePlan) -> bool:
    return not plan.attribute.pin and not plan.attribute.attributes


def row_of(survey: Survey, plans: Sequence[AttributePlan], chosen: Mapping[AttributePlan, Chosen]) -> Row:
    """Every attribute's value, or None; as yet without nested records."""
    row = pinned_row(survey.document, (survey.nodes or [survey.document.root])[0], plans)
    for plan, one in chosen.items():
        if one.candidate:
            row.values[plan.key], row.cells[plan.key] = one.candidate.value, one.candidate.cells
    return settled(survey.document, row, plans)


def settled(document: Document, row: Row, plans: Sequence[AttributePlan]) -> Row:
    """The row, after the rules that span a record's values."""
    # The price was chosen among the page's amounts, so no sale price is sought beyond its own text.
    if (price := paid_price(tuple(plans))) and price.key in row.cells:
        row.node = row.cells[price.key][0].node
    settle(document, [row], tuple(plans))
    return row


def pinned_row(document: Document, scope: Node, plans: Sequence[AttributePlan]) -> Row:
    """A row with every key, and with the values that the user's selectors give, as in a list."""
    row = Row(scope, dict.fromkeys(plan.key for plan in plans), {})
    for plan in plans:
        if plan.attribute.pin and not plan.attribute.attributes:
            fill(document, plan, pinned_selector(plan, plan.attribute.pin), [row])
    return row


def own_links(document: Document, plans: Sequence[AttributePlan], row: Row) -> dict[str, str]:
    """The page's address, for the attributes that ask for it and that no label has given another."""
    address = document.address or document.url
    return {p.key: address for p in plans if is_own_link(p) and address and row.values[p.key] is None}


def missing_from(values: Mapping[str, Any], plans: Sequence[AttributePlan]) -> tuple[str, ...]:
    return tuple(plan.key for plan in plans if plan.required and values.get(plan.key) in (None, []))


def why_incomplete(values: Mapping[str, Any], plans: Sequence[AttributePlan]) -> str:
    """One gap among many values is a null. A third of the required ones means another kind of page."""
    missing = missing_from(values, plans)
    if missing and 3 * len(missing) >= sum(plan.required for plan in plans):
        return f"no value for {', '.join(missing)}"
    return "no attribute has a value" * all(value in (None, []) for value in values.values())


def whole_record(plan: AttributePlan, values: dict[str, Any]) -> dict[str, Any] | None:
    """One of the attribute's nested records, unless it lacks a required value."""
    inner = plans_of(plan.attribute.attributes, plan.from_example)
    is_whole = not missing_from(values, inner) and not why_incomplete(values, inner)
    return assembled(plan.attribute.attributes, values) if is_whole else None


def read_nested(survey: Survey, plan: AttributePlan, ranker: Ranker) -> Nested:
    """The records of the best named part of the page that holds any."""
    inner = plans_of(plan.attribute.attributes, plan.from_example)
    for scope, parts in _scopes(survey, plan):
        records, choices = [], []
        for part, chosen in _chosen_in(parts, [*filter(is_inferred, inner)], ranker):
            values = row_of(part, inner, chosen).values
            values |= {p.key: read_nested(part, p, ranker).value for p in inner if p.attribute.attributes}
            if record := whole_record(plan, values):
                records.append(record)
                choices.append(chosen)
        if records and (plan.attribute.count is None or len(records) in plan.attribute.count):
            least = min((one.probability for one in choices[0].values()), default=1.0)
            return Nested(records if plan.many else records[0], least, scope, choices)
    return Nested()


def _chosen_in(
    parts: list[Survey], plans: list[AttributePlan], ranker: Ranker
) -> Iterator[tuple[Survey, dict[AttributePlan, Chosen]]]:
    """Objects with the same keys, as a product's many variants are, share one choice among them."""
    by_keys: dict[object, dict[AttributePlan, Chosen]] = {}
    for part in parts:
        keys = part if part.nodes else tuple(fact.datum.path for fact in part.others if fact.datum)
        if keys in by_keys:
            yield part, {plan: _at_same_key(part, plan, one) for plan, one in by_keys[keys].items()}
        else:
            yield part, by_keys.setdefault(keys, choose(part, plans, ranker))


def _at_same_key(part: Survey, plan: AttributePlan, chosen: Chosen) -> Chosen:
    datum = chosen.candidate and chosen.candidate.fact.datum
    if not datum:
        return chosen
    same = (one for one in candidates_for(part, plan) if one.fact.datum and one.fact.datum.path == datum.path)
    return Chosen(next(same, None), chosen.probability)


def _scopes(survey: Survey, plan: AttributePlan) -> Iterator[tuple[Fact | None, list[Survey]]]:
    document = survey.document
    if plan.attribute.pin:
        selector = ValueSelector(Pinned(plan.attribute.pin.xpath), every=True)
        cells = selector.cells(document, survey.nodes[0]) if survey.nodes else []
        yield None, [survey_within(document, cell) for cell in cells[:_MOST_NESTED] if not cell.attribute]
        return
    named = [fact for fact in named_facts(survey, plan) if naming_of(plan, fact) >= _NAMED]
    named = [f for f in named if not f.is_label and (f.datum.things if f.datum else not f.cell.attribute)]
    for fact in sorted(named, key=lambda fact: (-naming_of(plan, fact), not fact.datum))[:_MOST_SCOPES]:
        if datum := fact.datum:
            things = datum.things[: _MOST_NESTED if plan.many else 1]
            yield fact, [survey_of_data(document, data_of(document, one, datum.source)) for one in things]
        else:
            cells = (fact.items or entries_of(document, fact.cell)) if plan.many else [fact.cell]
            yield fact, [survey_within(document, cell) for cell in cells[:_MOST_NESTED]]
    if not plan.many and not survey.nested:
        yield None, [survey.untitled()]
