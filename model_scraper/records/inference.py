"""From a page and a spec to a signature: propose lists, read the promising ones, and widen the winner."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from model_scraper.page.outline import Node
from model_scraper.records.assignment import Assignment
from model_scraper.records.candidates import Candidate
from model_scraper.records.confidence import attribute_confidence, margin, page_confidence
from model_scraper.records.contest import contest
from model_scraper.records.cues import header_row
from model_scraper.records.extraction import Row, extract_rows, read_rows, whole_rows
from model_scraper.records.gate import objection
from model_scraper.records.prior import lone_records, promising, spread
from model_scraper.records.profiles import markup_of, profile_of
from model_scraper.records.rating import Rated, odd_ones, rate
from model_scraper.records.rules import Rule, rules_for, without_figures
from model_scraper.records.scene import Scene, Taken
from model_scraper.records.signature import Signature, Template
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
from model_scraper.records.wishes import Wish

_POOR_QUALITY = 2.0
_MOST_RECORDS_RETRIED = 120


@dataclass
class Inference:
    scene: Scene
    lists: list[Rated]  # all that were read, best first
    winner: Rated | None = None
    signature: Signature | None = None
    rows: tuple[Row, ...] = ()


def infer(
    scene: Scene, scope: list[Node], wishes: tuple[Wish, ...], fingerprint: str, pin: str = ""
) -> Inference:
    """``scope`` is the nodes that may be records, and ``pin`` the user's selector for them, if any."""
    if pin:
        nodes = Rule(xpath=pin).find(scene)
        lists = [rate(scene, Candidate(nodes), wishes)] if nodes else []
        acceptable = [rated for rated in lists if not rated.assignment.unmet]
    else:
        lists = contest(scene, promising(scene, scope, wishes), wishes)
        acceptable = [rated for rated in lists if not objection(rated)]
        if not acceptable or acceptable[0].terms["quality"] < _POOR_QUALITY:
            lone = [r for r in contest(scene, lone_records(scene, scope, wishes), wishes) if not objection(r)]
            if lone and (not acceptable or _is_apart_and_better(lone[0], acceptable[0])):
                lists, acceptable = [lone[0], *lists], [lone[0], *acceptable]
    if not acceptable:
        return Inference(scene, lists)
    lead = _lead(acceptable[0], acceptable[1:])
    first, winner = acceptable[0], _looked_at_closely(scene, acceptable[0])
    if len(acceptable) > 1 and winner.rating < acceptable[1].rating - 1:  # the first look flattered it
        second = _looked_at_closely(scene, acceptable[1])
        if second.rating > winner.rating:
            lead = _lead(second, [winner, *acceptable[2:]])
            first, winner = acceptable[1], second
    templates = (
        (template_of(scene, winner, pin),)
        if pin
        else _templates(scene, scope, winner, [r for r in acceptable if r is not first])
    )
    rows, places = extract_rows(scene, templates, wishes)
    if not rows:
        return Inference(scene, lists)
    levels = [attribute_confidence(winner.assignment, wish) for wish in wishes]
    signature = Signature(
        fingerprint,
        templates,
        tuple(profile_of(wish, level, rows) for wish, level in zip(wishes, levels, strict=True)),
        page_confidence(winner, levels, lead),
        round(len(rows) / places, 2),
        tuple(sorted(markup_of(rows))),
    )
    others = [rated for rated in lists if rated is not first]
    return Inference(scene, [winner, *others], winner, signature, tuple(rows))


def _is_apart_and_better(lone: Rated, best: Rated) -> bool:
    is_apart = lone.candidate.records[0] not in Taken(best.candidate.records)
    return is_apart and lone.terms["quality"] > best.terms["quality"] + _POOR_QUALITY


def _lead(winner: Rated, others: list[Rated]) -> float:
    taken = Taken(winner.candidate.records)
    elsewhere = (r for r in others if not any(record in taken for record in r.assignment.sample.records))
    return next((winner.rating - rated.rating for rated in elsewhere), 9.0)


def _looked_at_closely(scene: Scene, rated: Rated) -> Rated:
    """Read the list again, with the records that the first reading would fail on, unless all is clear."""
    first = rated.assignment
    sample = first.sample
    failing = _nearly_whole(scene, first)
    is_clear = len(first.chosen) == len(sample.wishes) and all(
        fit.filled == 1 and margin(first, wish) > 1.5 for wish, fit in first.chosen.items()
    )
    if is_clear and not failing and not odd_ones(scene, sample.everyone, sample.records):
        return rated
    closer = rate(scene, rated.candidate, sample.wishes, rated, failing)
    return rated if closer.assignment.unmet else closer


def _nearly_whole(scene: Scene, assignment: Assignment) -> list[Node]:
    """A few records that lack just one of several required values."""
    required = [wish.key for wish in assignment.sample.wishes if wish.required]
    records = spread(assignment.sample.everyone, _MOST_RECORDS_RETRIED) if len(required) > 1 else []
    wishes = tuple(wish for wish in assignment.sample.wishes if wish.required)
    rows = read_rows(scene, records, addresses_of(assignment), wishes)
    return spread([row.node for row in rows if len(row.cells) == len(required) - 1], 3)


def _templates(scene: Scene, scope: list[Node], winner: Rated, others: list[Rated]) -> tuple[Template, ...]:
    wishes = winner.assignment.sample.wishes
    records = without_side_parts(without_containers(scene, winner.candidate.records))
    if thread := _thread(scene, winner, records):
        return (thread,)
    kin = same_template(scene, scope, winner, records)
    addresses = addresses_of(winner.assignment, spread(kin, 12))
    records = records + like_valued(whole_rows(scene, kin, addresses, wishes), winner)
    templates = [_template(scene, Candidate(records, winner.candidate.split), addresses, wishes)]
    if len(records) <= _MOST_RECORDS_RETRIED:  # those that lack a value may fit another template
        records = [row.node for row in extract_rows(scene, templates, wishes)[0]] or records
    for rated in list(like_lists(winner, others, records)):
        templates.append(template_of(scene, rated))
        records = records + rated.candidate.records
    return (
        *templates,
        *(template_of(scene, rated) for rated in other_templates(scene, scope, winner, records, kin)),
    )


def _thread(scene: Scene, winner: Rated, records: list[Node]) -> Template | None:
    """One template for records at every depth, where they hold each other and each has values of its own."""
    wishes = winner.assignment.sample.wishes
    tops = thread_tops(scene, records) if len(wishes) > 1 else []
    if not tops:
        return None
    plain = _template(scene, Candidate(tops), addresses_of(winner.assignment), wishes)
    thread = replace(plain, rules=tuple(replace(rule, threaded=True) for rule in plain.rules))
    nodes = [row.node for row in extract_rows(scene, [thread], wishes)[0]]
    is_nested = any(outer.holds(inner) for outer, inner in pairwise(nodes))
    return thread if is_nested and len(set(records) & set(nodes)) >= 0.9 * winner.whole else None


def template_of(scene: Scene, rated: Rated, pin: str = "") -> Template:
    addresses = addresses_of(rated.assignment)
    if pin:
        return Template((Rule(xpath=pin),), tuple(addresses.items()))
    return _template(scene, rated.candidate, addresses, rated.assignment.sample.wishes)


def _template(scene: Scene, candidate: Candidate, addresses: Addresses, wishes: tuple[Wish, ...]) -> Template:
    def whole(nodes: list[Node]) -> list[Node]:
        return [row.node for row in whole_rows(scene, nodes, addresses, wishes)]

    rules = rules_for(scene, candidate.records, candidate.split, whole)
    header = () if rules[0].header else without_figures(header_row(scene, candidate.records))
    return Template(rules, tuple(addresses.items()), header)
