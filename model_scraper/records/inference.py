"""From a page and a spec to a signature: propose lists, read the promising ones, and widen the winner."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from model_scraper.document import Document
from model_scraper.document.nodes import Node, Taken
from model_scraper.document.tables import header_row
from model_scraper.records.assignment import Assignment
from model_scraper.records.candidates import Candidate
from model_scraper.records.confidence import attribute_confidence, margin, page_confidence
from model_scraper.records.contest import contest
from model_scraper.records.gate import objection
from model_scraper.records.prior import lone_records, promising
from model_scraper.records.rating import Rated, odd_ones, rate
from model_scraper.records.rules import rules_for
from model_scraper.records.templates import Addresses, addresses_of
from model_scraper.records.widening import (
    like_lists,
    like_valued,
    other_templates,
    same_template,
    thread_tops,
    without_containers,
    without_side_parts,
)
from model_scraper.shortcuts import spread
from model_scraper.signature import Layout, Signature
from model_scraper.signature.learning import signature_of
from model_scraper.signature.model import Choice, Chooser
from model_scraper.signature.record_selectors import RecordSelector, without_figures
from model_scraper.signature.rows import Row, extract_rows, read_rows, whole_rows
from model_scraper.spec.plan import AttributePlan

_POOR_QUALITY = 2.0
_PROBABILITIES = {"doubtful": 0.5, "likely": 0.9, "sure": 0.99}
_MOST_RECORDS_RETRIED = 120


@dataclass
class Inference:
    document: Document
    lists: list[Rated]  # all that were read, best first
    winner: Rated | None = None
    signature: Signature | None = None
    rows: tuple[Row, ...] = ()


def infer(
    document: Document, scope: list[Node], plans: tuple[AttributePlan, ...], fingerprint: str, pin: str = ""
) -> Inference:
    """``scope`` is the nodes that may be records, and ``pin`` the user's selector for them, if any."""
    if pin:
        nodes = RecordSelector(xpath=pin).find(document)
        lists = [rate(document, Candidate(nodes), plans)] if nodes else []
        acceptable = [rated for rated in lists if not rated.assignment.unmet]
    else:
        lists = contest(document, promising(document, scope, plans), plans)
        acceptable = [rated for rated in lists if not objection(rated)]
        if not acceptable or acceptable[0].terms["quality"] < _POOR_QUALITY:
            lone = [
                r for r in contest(document, lone_records(document, scope, plans), plans) if not objection(r)
            ]
            if lone and (not acceptable or _is_apart_and_better(lone[0], acceptable[0])):
                lists, acceptable = [lone[0], *lists], [lone[0], *acceptable]
    if not acceptable:
        return Inference(document, lists)
    lead = _lead(acceptable[0], acceptable[1:])
    first, winner = acceptable[0], _looked_at_closely(document, acceptable[0])
    if len(acceptable) > 1 and winner.rating < acceptable[1].rating - 1:  # the first look flattered it
        second = _looked_at_closely(document, acceptable[1])
        if second.rating > winner.rating:
            lead = _lead(second, [winner, *acceptable[2:]])
            first, winner = acceptable[1], second
    templates = (
        (template_of(document, winner, pin),)
        if pin
        else _templates(document, scope, winner, [r for r in acceptable if r is not first])
    )
    rows, places = extract_rows(document, templates, plans)
    if not rows:
        return Inference(document, lists)
    levels = [attribute_confidence(winner.assignment, plan) for plan in plans]
    choices = {
        plan.key: Choice(level, _PROBABILITIES[level], _chooser(plan))
        for plan, level in zip(plans, levels, strict=True)
    }
    confidence = page_confidence(winner, levels, lead)
    signature = signature_of(document, fingerprint, templates, plans, rows, places, confidence, choices)
    others = [rated for rated in lists if rated is not first]
    return Inference(document, [winner, *others], winner, signature, tuple(rows))


def _chooser(plan: AttributePlan) -> Chooser:
    return "user" if plan.attribute.pin else "example" if plan.attribute.example else "model"


def _is_apart_and_better(lone: Rated, best: Rated) -> bool:
    is_apart = lone.candidate.records[0] not in Taken(best.candidate.records)
    return is_apart and lone.terms["quality"] > best.terms["quality"] + _POOR_QUALITY


def _lead(winner: Rated, others: list[Rated]) -> float:
    taken = Taken(winner.candidate.records)
    elsewhere = (r for r in others if not any(record in taken for record in r.assignment.sample.records))
    return next((winner.rating - rated.rating for rated in elsewhere), 9.0)


def _looked_at_closely(document: Document, rated: Rated) -> Rated:
    """Read the list again, with the records that the first reading would fail on, unless all is clear."""
    first = rated.assignment
    sample = first.sample
    failing = _nearly_whole(document, first)
    is_clear = len(first.chosen) == len(sample.plans) and all(
        fit.filled == 1 and margin(first, plan) > 1.5 for plan, fit in first.chosen.items()
    )
    if is_clear and not failing and not odd_ones(document, sample.everyone, sample.records):
        return rated
    closer = rate(document, rated.candidate, sample.plans, rated, failing)
    return rated if closer.assignment.unmet else closer


def _nearly_whole(document: Document, assignment: Assignment) -> list[Node]:
    """A few records that lack just one of several required values."""
    required = [plan.key for plan in assignment.sample.plans if plan.required]
    records = spread(assignment.sample.everyone, _MOST_RECORDS_RETRIED) if len(required) > 1 else []
    plans = tuple(plan for plan in assignment.sample.plans if plan.required)
    rows = read_rows(document, records, addresses_of(assignment), plans)
    return spread([row.node for row in rows if len(row.cells) == len(required) - 1], 3)


def _templates(
    document: Document, scope: list[Node], winner: Rated, others: list[Rated]
) -> tuple[Layout, ...]:
    plans = winner.assignment.sample.plans
    records = without_side_parts(without_containers(document, winner.candidate.records))
    if thread := _thread(document, winner, records):
        return (thread,)
    kin = same_template(document, scope, winner, records)
    addresses = addresses_of(winner.assignment, spread(kin, 12))
    records = records + like_valued(whole_rows(document, kin, addresses, plans), winner)
    templates = [_template(document, Candidate(records, winner.candidate.split), addresses, plans)]
    if len(records) <= _MOST_RECORDS_RETRIED:  # those that lack a value may fit another template
        records = [row.node for row in extract_rows(document, templates, plans)[0]] or records
    for rated in list(like_lists(winner, others, records)):
        templates.append(template_of(document, rated))
        records = records + rated.candidate.records
    return (
        *templates,
        *(template_of(document, rated) for rated in other_templates(document, scope, winner, records, kin)),
    )


def _thread(document: Document, winner: Rated, records: list[Node]) -> Layout | None:
    """One template for records at every depth, where they hold each other and each has values of its own."""
    plans = winner.assignment.sample.plans
    tops = thread_tops(document, records) if len(plans) > 1 else []
    if not tops:
        return None
    plain = _template(document, Candidate(tops), addresses_of(winner.assignment), plans)
    thread = replace(plain, records=tuple(replace(rule, threaded=True) for rule in plain.records))
    nodes = [row.node for row in extract_rows(document, [thread], plans)[0]]
    is_nested = any(outer.holds(inner) for outer, inner in pairwise(nodes))
    return thread if is_nested and len(set(records) & set(nodes)) >= 0.9 * winner.whole else None


def template_of(document: Document, rated: Rated, pin: str = "") -> Layout:
    addresses = addresses_of(rated.assignment)
    if pin:
        return Layout((RecordSelector(xpath=pin),), tuple(addresses.items()))
    return _template(document, rated.candidate, addresses, rated.assignment.sample.plans)


def _template(
    document: Document, candidate: Candidate, addresses: Addresses, plans: tuple[AttributePlan, ...]
) -> Layout:
    def whole(nodes: list[Node]) -> list[Node]:
        return [row.node for row in whole_rows(document, nodes, addresses, plans)]

    rules = rules_for(document, candidate.records, candidate.split, whole)
    header = () if rules[0].header else without_figures(header_row(document, candidate.records))
    return Layout(rules, tuple(addresses.items()), header)
