"""From a page and a spec to a signature. Every step is here, and each returns a value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from model_scraper.document import Document
from model_scraper.document.flags import EMBEDDED
from model_scraper.document.nodes import Node
from model_scraper.features.attributes import spec_features
from model_scraper.records.choice.selectors import selectors_of
from model_scraper.records.confidence import choices_of, page_level
from model_scraper.records.features.members import group_features, result_features
from model_scraper.records.keyed import KeySearch, keyed_layout, keyed_trust, with_own_keys
from model_scraper.records.sets.layouts import layouts_of
from model_scraper.records.sets.proposing import RecordSet
from model_scraper.records.sets.ranking import RankedSet, Search, rank_record_sets, rejection_reason
from model_scraper.records.sets.widening import Group, groups_of
from model_scraper.scoring import Candidates, Model, shipped_model
from model_scraper.signature import Layout, Signature
from model_scraper.signature.learning import signature_of
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.rows import Row, extract_rows
from model_scraper.spec.plan import AttributePlan

Plans = tuple[AttributePlan, ...]
Judged = dict[Group, float]  # groups of entries, each with the probability that it belongs to the list
_SETTLED = 0.8


@dataclass
class Inference:
    search: Search
    lists: list[RankedSet]  # all that were read, the likeliest first
    winner: RankedSet | None = None
    signature: Signature | None = None
    rows: tuple[Row, ...] = ()
    probability: float = 0.0  # that nearly all of the values are right
    trust: Candidates | None = None  # the question that this answers
    groups: Judged = field(default_factory=dict)
    places: int = 0  # that the signature's record selectors find


def infer(document: Document, scope: list[Node], plans: Plans, fingerprint: str, pin: str = "") -> Inference:
    """``scope`` is the nodes that may be records, and ``pin`` the user's selector for them, if any."""
    if document.data:
        search, model = KeySearch(document, scope, pin), shipped_model()
        lists = search.ranked(plans, model)
        return conclude(model, search, lists, _winner(lists), fingerprint, pin)
    return infer_by(shipped_model(), Search(document, scope), plans, fingerprint, pin)


def infer_by(model: Model, search: Search, plans: Plans, fingerprint: str, pin: str = "") -> Inference:
    lists = _pinned(search, pin, plans, model) if pin else rank_record_sets(search, plans, model)
    if search.document.root.flags & EMBEDDED:
        lists = [*map(with_own_keys, lists)]
    return conclude(model, search, lists, _winner(lists), fingerprint, pin)


def _winner(lists: list[RankedSet]) -> RankedSet | None:
    return next((reading for reading in lists if not rejection_reason(reading, lists)), None)


def conclude(
    model: Model, search: Search, lists: list[RankedSet], winner: RankedSet | None, fingerprint: str, pin: str
) -> Inference:
    """The steps after the choice of a list and its columns, whoever made it."""
    if winner is None:
        return Inference(search, lists)
    document, plans = search.document, winner.assignment.plans
    layouts, groups = _layouts(search, winner, lists, pin, model)
    members = [chance for group, chance in groups.items() for _ in group.rows]
    denied = {plan.key for plan in winner.assignment.asked - winner.assignment.chosen.keys()}
    layouts = tuple(
        replace(one, values=tuple(v for v in one.values if v[0] not in denied)) for one in layouts
    )
    rows, places = extract_rows(document, layouts, plans)
    if not rows:
        return Inference(search, lists)
    trust = Candidates.of_each(
        spec_features(plans), [result_features(winner, layouts, rows, places, members)]
    )
    probability = keyed_trust(winner) if document.data else float(model.trust.probabilities(trust)[0])
    choices = choices_of(winner.assignment)
    level = page_level(probability, choices)
    signature = signature_of(document, fingerprint, layouts, plans, rows, places, level, choices)
    return Inference(search, lists, winner, signature, tuple(rows), probability, trust, groups, places)


def _layouts(
    search: Search, winner: RankedSet, lists: list[RankedSet], pin: str, model: Model
) -> tuple[tuple[Layout, ...], Judged]:
    if search.document.data:
        return (keyed_layout(winner, pin),), {}
    return _pinned_layout(winner, pin, model) if pin else _widened(search, winner, lists, model)


def _widened(
    search: Search, winner: RankedSet, lists: list[RankedSet], model: Model
) -> tuple[tuple[Layout, ...], Judged]:
    """The layouts of all that belongs to the list, and the groups that were judged."""
    groups = groups_of(
        search, winner, [one for one in lists if one.record_set is not winner.record_set], model
    )
    if not any(group.is_own for group in groups):
        return (), {}
    features = group_features(search.document, groups)
    chances = model.members.probabilities(Candidates.of_each({}, features))[::2]
    judged = {g: 1.0 if f["main"] else float(p) for g, f, p in zip(groups, features, chances, strict=True)}
    for group in groups:
        if said := [winner.members[row.node.index] for row in group.rows if row.node.index in winner.members]:
            judged[group] = _SETTLED if said[0] else 1 - _SETTLED
    members, strangers = (
        [group for group in groups if (judged[group] >= 0.5) == side] for side in (True, False)
    )
    return layouts_of(search.document, members, strangers), judged


def _pinned(search: Search, pin: str, plans: Plans, model: Model) -> list[RankedSet]:
    nodes = RecordSelector(xpath=pin).find(search.document)
    return [replace(search.read(RecordSet(nodes), 1, plans, model), probability=1.0)] if nodes else []


def _pinned_layout(winner: RankedSet, pin: str, model: Model) -> tuple[tuple[Layout, ...], Judged]:
    return (Layout((RecordSelector(xpath=pin),), tuple(selectors_of(winner.assignment, model).items())),), {}
