"""How far a result can be trusted: what backs each attribute, and by how much its column won."""

from __future__ import annotations

from model_scraper.records import clues, figure_clues, text_clues
from model_scraper.records.assignment import Assignment
from model_scraper.records.fit import Fit
from model_scraper.records.rating import Rated
from model_scraper.records.weights import OPTIONAL_BAR
from model_scraper.signature import Confidence
from model_scraper.spec.plan import AttributePlan

_CLEAR_LEAD = 3.0


def backing(fit: Fit) -> str:
    """What ties this column to its attribute, beyond being the best on offer; empty if nothing does."""
    plan, column = fit.plan, fit.column
    terms = {name: value for (_, name), value in fit.terms.items()}
    grounds = {
        "pinned": plan.attribute.pin is not None,
        "named": fit.named >= 0.45,
        "example": max(terms.get("as_in_example", 0), terms.get("example_somewhere", 0)) >= 0.5,
        "pattern": terms.get("patterned", 0) >= 0.9,
        "type": plan.kind in ("link", "image", "date") or plan.attribute.type in ("hex", "currency", "bool"),
        "currency": bool(plan.plays("price")) and figure_clues.has_currency(column) >= 0.5,
        "title": bool(plan.plays("title"))
        and max(clues.in_heading(column), text_clues.in_link(column)) >= 0.5,
        "likeness": terms.get("shaped_like_example", 0) >= 0.2,
        "form": terms.get("looks_like_name", 0) >= (0.35 if plan.kind == "text" else 0.5)
        or terms.get("row_number", 0) > 0.5,
    }
    return next((name for name, holds in grounds.items() if holds), "")


def margin(assignment: Assignment, plan: AttributePlan) -> float:
    """The lead over the best assignment that gives this attribute really other values."""
    own = assignment.chosen.get(plan)
    if own is None:
        best = assignment.ranked[plan][0].score if assignment.ranked[plan] else -_CLEAR_LEAD
        leads = [assignment.total - total for total, chosen in assignment.rivals if plan in chosen]
        return min(leads, default=max(OPTIONAL_BAR - best, _CLEAR_LEAD))
    leads = [
        assignment.total - total for total, chosen in assignment.rivals if _differ(own, chosen.get(plan))
    ]
    return min(leads, default=_CLEAR_LEAD)


def _differ(one: Fit, other: Fit | None) -> bool:
    if other is None:
        return True
    rows = [(a, b) for a, b in zip(one.values, other.values, strict=True) if a is not None and b is not None]
    return sum(a != b for a, b in rows) > 0.3 * len(rows) or not rows


def attribute_confidence(assignment: Assignment, plan: AttributePlan) -> Confidence:
    fit, lead = assignment.chosen.get(plan), margin(assignment, plan)
    if fit is None:
        return "doubtful" if plan.required or lead < 0.2 else "likely" if lead < 1 else "sure"
    ground = backing(fit)
    # How values look is weaker ground than what the page says of them.
    doubtful_under, sure_from = (1.3, 1.6) if ground in ("", "form", "likeness") else (0.75, 0.9)
    if ground == "pinned" or (ground and lead >= sure_from):
        return "sure"
    return "doubtful" if lead < doubtful_under else "likely"


def page_confidence(winner: Rated, levels: list[Confidence], lead: float) -> Confidence:
    """``lead`` is the winner's over the best list that lies elsewhere."""
    fits = winner.assignment.chosen.values()
    unbacked = sum(not backing(fit) for fit in fits)
    if "doubtful" in levels or lead < 0.5 or 2 * unbacked > len(fits):
        return "doubtful"
    is_clear = "likely" not in levels and lead >= 1 and winner.terms["incomplete"] < 0.25
    return "sure" if is_clear else "likely"
