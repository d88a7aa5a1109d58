"""Give each attribute its likeliest value, or none, so that no two take the same place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from model_scraper.detail.candidates import Candidate, candidates_for, naming_of
from model_scraper.detail.features.agreement import compare, compare_stock
from model_scraper.detail.features.matches import match_features, question_features, weighty_features
from model_scraper.detail.features.places import place_features
from model_scraper.detail.stock import asks_for_stock
from model_scraper.detail.survey import Survey
from model_scraper.features.scales import scaled
from model_scraper.scoring import NONE, Candidates, Features, Ranker
from model_scraper.signature.model import Chooser
from model_scraper.signature.reading import magnitude
from model_scraper.spec.plan import AttributePlan

# The least probability of a value, and of there being any: for a required attribute, and for an optional one.
_LEAST = {True: (0.15, 0.3), False: (0.25, 0.45)}
_NAMED = 0.55
_TEXT_BLOCKS = ("div", "p", "td", "dd", "pre")

Ranked = list[tuple[float, Candidate]]


@dataclass(frozen=True)
class Chosen:
    candidate: Candidate | None
    probability: float  # that this value, or there being none, is right
    ranked: Ranked = field(default_factory=list)  # all the attribute's candidates, the likeliest first
    chooser: Chooser = "model"


def value_offer(
    survey: Survey, plans: Sequence[AttributePlan], found: Mapping[AttributePlan, Sequence[Candidate]]
) -> Candidates:
    """A question for each attribute in ``found``, whose last answer is ``NONE``."""
    questions, answers, asked, pairs = [], [], [], []
    for number, (plan, candidates) in enumerate(found.items()):
        rivals = [other for other in plans if other is not plan and other.kind == plan.kind]
        own = [match_features(survey, plan, rivals, candidate) for candidate in candidates]
        compare(survey, candidates, own)
        if asks_for_stock(plan):
            compare_stock(survey, candidates, own)
        told: Features = {"candidates": scaled(len(own)), "no title": not survey.titles}
        told |= {f"best {name}": max([p.get(name, 0) for p in own], default=0) for name in ("named", "told")}
        questions.append(question_features(plan, len(plans)) | told)
        places = [place_features(survey, plan, candidate) for candidate in candidates]
        for pair, place in zip(own, places, strict=True):
            pair.update(weighty_features(plan, place))
        answers += [*places, NONE]
        pairs += [*own, {}]
        asked += [number] * (len(own) + 1)
    columns: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(pairs), np.float32))
    for at, pair in enumerate(pairs):
        for name, value in pair.items():
            if value:
                columns[name][at] = value
    return Candidates(questions, answers, np.array(asked), np.arange(len(answers)), dict(columns))


def choose(survey: Survey, plans: Sequence[AttributePlan], ranker: Ranker) -> dict[AttributePlan, Chosen]:
    found = {plan: candidates_for(survey, plan) for plan in plans}
    chances = iter(ranker.probabilities(value_offer(survey, plans, found)).tolist() if plans else ())
    ranked: dict[AttributePlan, Ranked] = {}
    for plan, candidates in found.items():
        ranked[plan] = sorted([(next(chances), one) for one in candidates], key=lambda pair: -pair[0])
        next(chances)  # that of none
    chosen: dict[AttributePlan, Chosen] = {}
    for plan in sorted(plans, key=lambda plan: -_likeliest(ranked[plan])[0]):
        taken = [(other, one.candidate) for other, one in chosen.items() if one.candidate]
        free = [pair for pair in ranked[plan] if not any(_clash(plan, pair[1], *other) for other in taken)]
        chance, best = _likeliest(free)
        any_value = sum(chance for chance, _ in free)
        least, least_of_any = _LEAST[plan.required and not plan.from_example]
        if best and not plan.required and _has_blank_place(survey, plan, best):
            chosen[plan] = Chosen(None, max(0.5, 1 - chance), ranked[plan])
        elif best and chance >= least and any_value >= least_of_any:
            alike = sum(chance for chance, other in free if _say_the_same(plan, best, other))
            chosen[plan] = Chosen(best, min(1.0, alike), ranked[plan])
        else:
            chosen[plan] = Chosen(None, max(0.0, 1 - any_value), ranked[plan])
    return {plan: chosen[plan] for plan in plans}


def _likeliest(ranked: Ranked) -> tuple[float, Candidate | None]:
    """The value whose places together are likeliest, at the likeliest of them."""
    totals: dict[str, float] = defaultdict(float)
    for chance, candidate in ranked:
        totals[candidate.key] += chance
    return max(((totals[one.key], one) for _, one in ranked), key=lambda pair: pair[0], default=(0.0, None))


def _has_blank_place(survey: Survey, plan: AttributePlan, best: Candidate) -> bool:
    """Whether an empty element is named for the attribute, and better than the candidate is."""
    if plan.kind != "text" or best.cell.attribute:  # a script may fill the element from the page's data
        return False
    blanks = (node for node in survey.nodes if node.tag in _TEXT_BLOCKS and not node.children)
    names = {name for node in blanks if not node.has_text for name in node.classes}
    return max(map(plan.name.match, names), default=0.0) > max(_NAMED, naming_of(plan, best.fact))


def _say_the_same(plan: AttributePlan, one: Candidate, other: Candidate) -> bool:
    """Data often has a text in a longer or a shorter form than the page shows."""
    if one.key == other.key:
        return True
    is_restated = plan.type.name == "string" and bool(one.fact.datum or other.fact.datum)
    return is_restated and (one.key in other.key or other.key in one.key)


def _clash(plan: AttributePlan, candidate: Candidate, other: AttributePlan, taken: Candidate) -> bool:
    if other.key == plan.above or plan.key == other.above:
        own, others = magnitude(candidate.value), magnitude(taken.value)
        if own is not None and others is not None:
            return own <= others if other.key == plan.above else own >= others
    types = {plan.attribute.type, other.attribute.type}
    if plan.kind != other.kind or types & {"bool", "currency"}:
        return False
    if plan.many != other.many:
        # The one size on offer is both `size` and `sizes`, but a post's category is not its `tags`.
        is_akin = plan.kind != "text" or not plan.name.concepts.keys().isdisjoint(other.name.concepts)
        if is_akin or len(candidate.cells) != len(taken.cells):
            return False
    if candidate.fact.datum or taken.fact.datum:
        return candidate.fact.datum is taken.fact.datum and candidate.key == taken.key
    same_node = candidate.cell.node is taken.cell.node
    return same_node and (candidate.key == taken.key) and candidate.cell.overlaps(taken.cell)
