"""An empty result is better than a menu: what keeps the best list of a page from being its records."""

from __future__ import annotations

from model_scraper.records.confidence import backing
from model_scraper.records.rating import Rated
from model_scraper.records.scene import size_of
from model_scraper.records.weights import LEAST_RATING

_LEAST_UNBACKED_QUALITY = 0.3


def objection(rated: Rated) -> str:
    """Why this list is not what the spec describes; empty if it may be."""
    assignment = rated.assignment
    wishes = assignment.sample.wishes
    if assignment.unmet and (not wishes[0].loose or 2 * len(assignment.chosen) <= len(wishes)):
        return f"nothing in it fits {', '.join(f'`{wish.key}`' for wish in assignment.unmet)}"
    required = [fit for wish, fit in assignment.chosen.items() if wish.required]
    unbacked = [f"`{fit.wish.key}`" for fit in required if not backing(fit)]
    if rated.terms["incomplete"] > 0.75:
        return "few of its entries have every required value"
    if rated.terms["filters"] > 0.7 and (len(wishes) > 2 or rated.terms["page_frame"] or rated.terms["side_words"]):
        return "its entries are filters"
    for fit in required:
        if fit.wish.plays("price") and not backing(fit):
            return f"its numbers have no currency, and nothing names them `{fit.wish.key}`"
    if rated.rating < LEAST_RATING + (1 + 5 * _prose_elsewhere(rated)) * len(unbacked) / max(1, len(required)):
        return f"nothing in it points to {', '.join(unbacked)}" if unbacked else "it is a poor match"
    if unbacked and rated.terms["quality"] < _LEAST_UNBACKED_QUALITY:
        return f"nothing in it points to {', '.join(unbacked)}"
    if len(rated.candidate.records) == 1 and 3 * len(unbacked) > len(required):
        return f"it has one entry, where nothing points to {', '.join(unbacked)}"
    return ""


def _prose_elsewhere(rated: Rated) -> float:
    """How far the page is an article, whose lists are only its furniture."""
    scene = rated.assignment.sample.scene
    listed = sum(map(size_of, rated.candidate.records))
    is_prose = rated.candidate.records[0].tag == "p" or rated.candidate.split is not None
    return min(1.0, scene.prose / (2000 + 1.5 * listed * (not is_prose)))
