"""The three levels of confidence, from the model's probabilities."""

from __future__ import annotations

from collections.abc import Mapping

from model_scraper.confidence import level_of
from model_scraper.records.choice import Assignment
from model_scraper.signature import Confidence
from model_scraper.signature.model import Choice, Chooser
from model_scraper.spec.plan import AttributePlan

# The least probability of "sure" and of "likely".
_OF_PAGE = 0.8, 0.7


def choices_of(assignment: Assignment) -> dict[str, Choice]:
    return {
        plan.key: Choice(
            level_of(probability := min(1.0, assignment.probability(plan))),
            probability,
            _chooser(assignment, plan),
        )
        for plan in assignment.plans
    }


def _chooser(assignment: Assignment, plan: AttributePlan) -> Chooser:
    if plan in assignment.asked:
        return "llm"
    return "user" if plan.attribute.pin else "example" if plan.attribute.example else "model"


def page_level(probability: float, choices: Mapping[str, Choice]) -> Confidence:
    """``probability`` is that of nearly all values being right. No page is sure with a doubtful attribute."""
    level = level_of(probability, _OF_PAGE)
    return (
        "likely" if level == "sure" and any(c.confidence == "doubtful" for c in choices.values()) else level
    )
