"""Give each attribute its best value, so that no two take the same place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from model_scraper.detail.clues import clues_of, score_of
from model_scraper.detail.facts import Fact
from model_scraper.detail.lists import entries_of
from model_scraper.detail.naming import is_plain, naming
from model_scraper.detail.options import Option, options_for
from model_scraper.detail.survey import Survey
from model_scraper.detail.weights import THRESHOLD
from model_scraper.signature.nesting import assembled
from model_scraper.signature.node_selectors import Pinned
from model_scraper.signature.pins import pinned_selector
from model_scraper.signature.reading import magnitude
from model_scraper.signature.rows import Row, fill, settle
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan, plans_of

_FEW = 3
_NAMED = 0.4
_MOST_SCOPES = 4
_MOST_NESTED = 200


def read_record(survey: Survey, plans: Sequence[AttributePlan]) -> dict[str, Any]:
    """Every attribute's value, or None."""
    inferred = [plan for plan in plans if not plan.attribute.pin and not plan.attribute.attributes]
    chosen = _assign({plan: ranked(survey, plan, inferred) for plan in inferred})
    row = _pinned(survey, plans)
    for plan in plans:
        option = chosen.get(plan)
        if option:
            row.values[plan.key], row.cells[plan.key] = option.value, [option.cell]
        if plan.attribute.attributes:
            row.values[plan.key] = _nested(survey, plan)
        elif _is_own_link(survey, plan) and not (option and option.clues["named_exactly"]):
            row.values[plan.key] = survey.document.address or survey.document.url or row.values[plan.key]
    settle(survey.document, [row], tuple(plans))
    return row.values


def missing_from(record: dict[str, Any], plans: Sequence[AttributePlan]) -> tuple[str, ...]:
    return tuple(plan.key for plan in plans if plan.required and record[plan.key] in (None, []))


def ranked(survey: Survey, plan: AttributePlan, plans: Sequence[AttributePlan]) -> list[Option]:
    """The attribute's options, best first. A value that is also given in another place gains."""
    options = options_for(survey, plan)
    # A pattern that many of the page's texts fit says little of any one.
    rarity = min(1.0, _FEW / (len({str(option.value) for option in options}) or 1))
    alike = defaultdict(list)
    for option in options:
        option.clues = {clue: float(value) for clue, value in clues_of(survey, plan, plans, option)}
        option.clues["fits_pattern"] *= rarity
        if score_of(option) > THRESHOLD - 1:
            alike[str(option.value).casefold()].append(option)
    for group in alike.values():
        places = {(option.declared, option.cell.node) for option in group}
        for option in group:
            option.clues["repeated"] = float(len(places) > 1 and len(str(option.value)) > 1)
    return sorted(options, key=lambda option: -score_of(option))


def _assign(options: dict[AttributePlan, list[Option]]) -> dict[AttributePlan, Option]:
    """The surest pairs of attribute and value first."""
    pairs = [(score_of(option), plan, option) for plan in options for option in options[plan][:20]]
    chosen: dict[AttributePlan, Option] = {}
    for score, plan, option in sorted(pairs, key=lambda pair: -pair[0]):
        free = score >= THRESHOLD and plan not in chosen
        if free and not any(_clash(plan, option, *taken) for taken in chosen.items()):
            chosen[plan] = option
    return chosen


def _clash(plan: AttributePlan, option: Option, other: AttributePlan, taken: Option) -> bool:
    sizes = magnitude(option.value), magnitude(taken.value)
    if sizes[0] is not None and sizes[1] is not None:
        if plan.above == other.key and sizes[0] <= sizes[1]:
            return True
        if other.above == plan.key and sizes[0] >= sizes[1]:
            return True
    if (
        plan.many != other.many
        or plan.kind != other.kind
        or {plan.attribute.type, other.attribute.type} & {"bool", "currency"}
    ):
        return False
    if plan.kind == "text":
        return option.value == taken.value and (
            option.cell[:3] == taken.cell[:3] or option.clues["named"] < 0.7
        )
    return option.cell.overlaps(taken.cell) and (not option.declared or option.cues == taken.cues)


def _is_own_link(survey: Survey, plan: AttributePlan) -> bool:
    """A plain ``url`` is the page's own address, unless a label on the page gives another."""
    plain = plan.kind == "link" and not plan.many and not plan.attribute.hints and is_plain(plan, "url")
    return plain and not survey.nested and not plan.attribute.pin and not plan.attribute.conditions.regexes


def _pinned(survey: Survey, plans: Sequence[AttributePlan]) -> Row:
    """A row with every key, and with the values that the user's selectors give, as in a list."""
    row = Row(survey.document.root, dict.fromkeys(plan.key for plan in plans), {})
    for plan in plans:
        if plan.attribute.pin and not plan.attribute.attributes and survey.nodes:
            row.node = survey.nodes[0]
            fill(survey.document, plan, pinned_selector(plan, plan.attribute.pin), [row])
    return row


def _nested(survey: Survey, plan: AttributePlan) -> Any:
    """Records from the best named part of the page that holds any."""
    inner = plans_of(plan.attribute.attributes, plan.from_example)
    for parts in _scopes(survey, plan):
        read = (read_record(part, inner) for part in parts)
        whole = [
            r for r in read if not missing_from(r, inner) and any(v not in (None, []) for v in r.values())
        ]
        records = [assembled(plan.attribute.attributes, record) for record in whole]
        if records and (plan.attribute.count is None or len(records) in plan.attribute.count):
            return records if plan.many else records[0]
    return None


def _scopes(survey: Survey, plan: AttributePlan) -> Iterator[list[Survey]]:
    if plan.attribute.pin:
        found = (
            ValueSelector(Pinned(plan.attribute.pin.xpath), every=True).cells(
                survey.document, survey.nodes[0]
            )
            if survey.nodes
            else []
        )
        yield [survey.within(cell) for cell in found[:_MOST_NESTED] if not cell.attribute]
        return
    named = [(naming(survey, plan, fact.cues)[0], fact) for fact in survey.facts if not fact.is_label]
    for strength, fact in sorted(named, key=lambda pair: -pair[0])[:_MOST_SCOPES]:
        if strength >= _NAMED:
            yield _parts(survey, plan, fact)
    if not plan.many:
        yield [survey.untitled()]


def _parts(survey: Survey, plan: AttributePlan, fact: Fact) -> list[Survey]:
    if fact.cell.attribute:
        return [survey.of_data(facts) for facts in fact.members or ()]
    cells = (fact.items or entries_of(survey, fact.cell)) if plan.many else [fact.cell]
    return [survey.within(cell) for cell in cells[:_MOST_NESTED]]
