"""An empty result is better than a menu: what keeps the best list of a page from being its records."""

from __future__ import annotations

from model_scraper.document.nodes import size_of
from model_scraper.records.clues import above_list, above_record
from model_scraper.records.confidence import backing
from model_scraper.records.extent_clues import cut_out
from model_scraper.records.figure_clues import ends_text, has_decimals, in_prose, stands_alone
from model_scraper.records.fit import Fit
from model_scraper.records.rating import Rated
from model_scraper.records.templates import merit
from model_scraper.records.weights import LEAST_RATING
from model_scraper.shortcuts import mean
from model_scraper.spec.plan import AttributePlan

_LEAST_SUPPORT = -1.0
_SUPPORT_AGAINST_PROSE = 3.2


def objection(rated: Rated) -> str:
    """Why this list is not what the spec describes; empty if it may be."""
    assignment, terms = rated.assignment, rated.terms
    plans = assignment.sample.plans
    if assignment.unmet and (not plans[0].from_example or 2 * len(assignment.chosen) <= len(plans)):
        return f"nothing in it fits {_names(assignment.unmet)}"
    if terms["incomplete"] > 0.75:
        return "few of its entries have every required value"
    if terms["filters"] > 0.7 and (len(plans) > 2 or terms["page_frame"] or terms["side_words"]):
        return "its entries are filters"
    required = [fit for plan, fit in assignment.chosen.items() if plan.required]
    if is_all_headings(rated):
        return f"{_names([fit.plan for fit in required])} would come from a heading above its entries"
    shared = [fit.plan for fit in required if above_list(fit.column)]
    if terms["page_frame"] and 2 * len(shared) >= len(required) > 0:
        return f"it is a menu, and {_names(shared)} would come from elsewhere"
    if problem := next(filter(None, map(_price_problem, required)), ""):
        return problem
    unbacked = [fit.plan for fit in required if not backing(fit)]
    prose = _prose_elsewhere(rated)
    is_weak = rated.rating < LEAST_RATING + len(unbacked) / max(1, len(required))
    if is_weak or support(rated) < _LEAST_SUPPORT + _SUPPORT_AGAINST_PROSE * prose:
        weakest = unbacked or [fit.plan for fit in sorted(required, key=merit)[:1]]
        return f"too little in it points to {_names(weakest)}"
    if rated.whole < 1.5 and (terms["page_frame"] or terms["side_words"]):
        return "it has one entry, in a side part of the page"
    if rated.whole < 1.5 and 3 * len(unbacked) > len(required):
        return f"it has one entry, where nothing points to {_names(unbacked)}"
    return ""


def is_all_headings(rated: Rated) -> bool:
    """No required value is in the entries themselves: they are parts of the records."""
    required = [fit for plan, fit in rated.assignment.chosen.items() if plan.required]
    return bool(required) and all(above_record(fit.column) for fit in required)


def _names(plans: list[AttributePlan]) -> str:
    return ", ".join(f"`{plan.key}`" for plan in plans)


def _price_problem(fit: Fit) -> str:
    if not fit.plan.plays("price") or fit.plan.attribute.pin:
        return ""
    if not backing(fit) and not (has_decimals(fit.column) and stands_alone(fit.column) > 0.9):
        return f"its numbers have no currency, and nothing names them `{fit.plan.key}`"
    cell = fit.column.present[0]
    is_labelled = ":" in cell.source[max(0, cell.start - 6) : cell.start] and fit.named > 0.5
    is_mentioned = in_prose(fit.column) > 0.3 and not ends_text(fit.column) and not is_labelled
    return f"its amounts are mentioned in sentences, and are no `{fit.plan.key}`" if is_mentioned else ""


def support(rated: Rated) -> float:
    """How well the list meets the spec, where one plain title cannot make up for the rest."""
    scores = [
        max(-3.0, min(4.0, merit(fit) + 1.8 * cut_out(fit.column)))
        for plan, fit in rated.assignment.chosen.items()
        if plan.required
    ]
    worst = min(scores, default=0.0)
    is_table = rated.assignment.sample.document.grid_of(rated.candidate.records[0]) is not None
    few = max(0.0, 3 - rated.whole) * (0.3 if is_table else 1.0) * _prose_elsewhere(rated)
    return (2 * mean(scores) + worst) / 3 - few


def _prose_elsewhere(rated: Rated) -> float:
    """How far the page is an article, whose lists are only its furniture."""
    document = rated.assignment.sample.document
    records = rated.candidate.records
    is_prose = records[0].tag == "p" or rated.candidate.split is not None
    listed = 0 if is_prose else sum(map(size_of, records))
    return min(1.0, document.prose / (1500 + 0.2 * listed))
