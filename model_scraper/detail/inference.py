"""The steps from a page and a spec to the one record that the page is about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from model_scraper.detail.choice import Chosen, choose
from model_scraper.detail.features.pages import subject_offer
from model_scraper.detail.pointers import is_own_link
from model_scraper.detail.survey import Survey, survey_of
from model_scraper.detail.values import Nested, is_inferred, own_links, read_nested, row_of, why_incomplete
from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.scoring import DetailModel
from model_scraper.shortcuts import lazy
from model_scraper.signature.record_selectors import pinned_nodes
from model_scraper.signature.rows import Row
from model_scraper.spec import Spec
from model_scraper.spec.plan import AttributePlan, plans_of

_LEAST_PROBABILITY = 0.08  # a record that is less likely than this is not given
_LEAST_FACTS = 3


@dataclass(eq=False)
class Inference:
    survey: Survey
    plans: tuple[AttributePlan, ...]
    chosen: dict[AttributePlan, Chosen]
    nested: dict[AttributePlan, Nested]
    probability: float  # that the page is about one such record

    @lazy
    def row(self) -> Row:
        row = row_of(self.survey, self.plans, self.chosen)
        row.values |= {plan.key: nested.value for plan, nested in self.nested.items()}
        row.values |= own_links(self.survey.document, self.plans, row)
        return row

    @property
    def rejection_reason(self) -> str:
        """Why the page is not about such a record; empty if it is."""
        is_another = self.probability < _LEAST_PROBABILITY and not self._is_a_fact_sheet()
        return (
            why_incomplete(self.row.values, self.plans)
            or "the page is not about one such record" * is_another
        )

    def _is_a_fact_sheet(self) -> bool:
        """Several values have a label that the page shows once. In a list, labels recur."""
        candidates = (chosen.candidate for chosen in self.chosen.values() if chosen.candidate)
        labels = {label.text for one in candidates for label in one.fact.labels if label.source == "label"}
        shown = Counter(text.text.strip(" :：") for text in self.survey.document.root.leaves)
        return self.probability > 0 and sum(shown[label] == 1 for label in labels) >= _LEAST_FACTS

    def probability_of(self, plan: AttributePlan) -> float:
        one = self.chosen.get(plan) or self.nested.get(plan)
        return one.probability if one else 1.0


def infer(
    document: Document,
    spec: Spec,
    model: DetailModel,
    listed: Mapping[str, Any] | None = None,
    template: Container[str] = (),
) -> Inference:
    """``listed`` is the list's record that led here, and ``template`` has what the site's pages all show."""
    given = [value for value in (listed or {}).values() if isinstance(value, str) and "://" not in value]
    survey = survey_of(document, model.titles, pinned_scope(document, spec), given, template)
    inference = infer_from(survey, plans_of(spec.attributes, spec.by_example), model)
    return replace(inference, probability=1.0) if listed else inference  # the list says what the page is


def infer_from(survey: Survey, plans: tuple[AttributePlan, ...], model: DetailModel) -> Inference:
    chosen = choose(survey, [*filter(is_inferred, plans)], model.values)
    chosen |= _without_other_links(survey, [*filter(is_own_link, chosen)], chosen)
    nested = {plan: read_nested(survey, plan, model.values) for plan in plans if plan.attribute.attributes}
    telling = {plan: one for plan, one in chosen.items() if not is_own_link(plan)}
    is_pinned = not telling or any(plan.attribute.pin for plan in plans)
    probability = 1.0 if is_pinned else model.subjects.probabilities(subject_offer(survey, telling))[0]
    return Inference(survey, plans, chosen, nested, float(probability))


def _without_other_links(
    survey: Survey, plans: Sequence[AttributePlan], chosen: Mapping[AttributePlan, Chosen]
) -> dict[AttributePlan, Chosen]:
    """A plain ``url`` is the page's own address, unless a label of that very name gives another."""

    def is_labelled(plan: AttributePlan) -> bool:
        candidate = chosen[plan].candidate
        labels = [label for label in candidate.fact.labels if label.source == "label"] if candidate else []
        return bool(candidate) and any(plan.name.match(label.text) == 1 for label in labels)

    has_address = survey.document.address or survey.document.url
    return {plan: Chosen(None, 1.0) for plan in plans if has_address and not is_labelled(plan)}


def pinned_scope(document: Document, spec: Spec) -> Node | None:
    """The one element that the site's ``record`` or ``within`` selects. They may be meant for its lists."""
    found = (pinned_nodes(document, pin.xpath) for pin in (spec.record, spec.within) if pin)
    return next((nodes[0] for nodes in found if len(nodes) == 1), None)
