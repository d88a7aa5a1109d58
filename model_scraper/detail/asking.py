"""The question that a language model gets about a detail page, and the choices that its answer makes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from model_scraper.asking import (
    Answer,
    Offered,
    Option,
    Question,
    is_private,
    kind_of,
    question_of,
    samples_of,
)
from model_scraper.detail.candidates import Candidate, key_of
from model_scraper.detail.choice import Chosen
from model_scraper.detail.facts import DATA
from model_scraper.detail.inference import Inference
from model_scraper.detail.pointers import is_own_link
from model_scraper.detail.reuse import Attempt
from model_scraper.document.labels import Label
from model_scraper.document.nodes import class_kind
from model_scraper.spec.plan import AttributePlan

_TASK = "The page is about one record, so each column shows one value, and the page's words for it."
_ROOM = 2_800  # characters for the values
_MOST_VALUES = 12  # of one attribute
_MOST_IF_SURE = 2
_SURE = 0.9
_ANSWERED = 0.95  # the probability of a language model's choice
# The words for labels that a question knows.
_SOURCES = {
    **dict.fromkeys(("pair", "group", "heading", "section", "caption", "breadcrumb"), "label"),
    **dict.fromkeys(("prefix", "words before", "neighbour"), "text before"),
    **dict.fromkeys((*DATA, "data attribute"), "property"),
}


def layout_of(inference: Inference) -> str:
    """The same for a site's pages that are built alike."""
    title = inference.survey.title
    return "detail " + " < ".join(map(class_kind, islice(title.node.lineage(), 3) if title else ()))


def question_about(inference: Inference) -> Question[Candidate] | None:
    """None if there is nothing to choose."""
    plans = [plan for plan in inference.chosen if not is_own_link(plan)]
    options: dict[tuple[str, str], Option[Candidate]] = {}
    room = _ROOM
    for rank, row in enumerate(zip_longest(*(_values(inference.chosen[plan]) for plan in plans))):
        for plan, candidate in zip(plans, row, strict=True):
            if candidate is None:
                continue
            look = kind_of(plan), candidate.key
            if look not in options and (room > 0 or rank == 0):
                options[look] = Option(look[0], _samples(candidate), {})
                room -= len(options[look].samples) + 5
            if look in options:
                options[look].candidates[plan.key] = candidate
    if not options:
        return None
    chosen = {plan: inference.chosen[plan].candidate for plan in plans}
    guesses = {p.key: options.get((kind_of(p), one.key)) if one else None for p, one in chosen.items()}
    return question_of(
        _TASK, plans, [Offered("1 record", [*options.values()], guesses)], layout_of(inference)
    )


def as_answered(inference: Inference, answer: Answer[Candidate]) -> Inference:
    if answer.list is None:
        return replace(inference, probability=0.0)
    named = {plan: answer.columns[plan.key] for plan in inference.chosen if plan.key in answer.columns}
    return replace(_overruled(inference, named), probability=max(inference.probability, _ANSWERED))


def as_answered_before(inference: Inference, old: Attempt) -> Inference:
    """What a language model chose for a signature stands, unless the page names an absent value anew."""
    asked = {profile.name for profile in old.signature.profiles if profile.chooser == "llm"}
    named: dict[AttributePlan, Candidate | None] = {}
    for plan, chosen in inference.chosen.items() if old.row else ():
        if old.row and plan.key in asked and plan.key in old.row.cells:
            key = key_of(old.row.values[plan.key])
            if same := next((one for _, one in chosen.ranked if one.key == key), None):
                named[plan] = same
        elif plan.key in asked and not plan.required and old.news.isdisjoint(old.mentions.get(plan.key, ())):
            named[plan] = None
    return _overruled(inference, named) if named else inference


def _overruled(inference: Inference, named: dict[AttributePlan, Candidate | None]) -> Inference:
    chosen = {
        plan: Chosen(one, _ANSWERED, inference.chosen[plan].ranked, "llm") for plan, one in named.items()
    }
    return replace(inference, chosen=inference.chosen | chosen)


def _values(chosen: Chosen) -> Iterator[Candidate]:
    """One place for each of the likeliest values."""
    by_value: dict[str, Candidate] = {}
    for candidate in filter(None, (chosen.candidate, *(one for _, one in chosen.ranked))):
        if candidate is chosen.candidate or not is_private(candidate.cell):
            by_value.setdefault(candidate.key, candidate)
    is_sure = chosen.candidate and chosen.probability >= _SURE
    yield from [*by_value.values()][: _MOST_IF_SURE if is_sure else _MOST_VALUES]


def _samples(candidate: Candidate) -> str:
    fact = candidate.fact
    labels = [Label(text, _SOURCES.get(source, source)) for text, source, _ in fact.labels]
    return samples_of([candidate.cells], labels, [f"in {fact.datum.source}"] if fact.datum else [])
