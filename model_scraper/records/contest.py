"""Read the promising lists, and settle between those that lie one inside another."""

from __future__ import annotations

from model_scraper.document import Document
from model_scraper.records.candidates import Candidate, nesting
from model_scraper.records.clues import distinct
from model_scraper.records.gate import is_all_headings, objection
from model_scraper.records.prior import text_share
from model_scraper.records.rating import Rated, outward_rating, rate
from model_scraper.spec.plan import AttributePlan

_POINTING_TAGS = {"link": "a", "image": "img"}
_HIGH_QUALITY = 6.0
_GOOD_QUALITY = 3.5
_FURTHEST_BEHIND = 1.8


def contest(document: Document, candidates: list[Candidate], plans: tuple[AttributePlan, ...]) -> list[Rated]:
    """The lists, best first. They are read in order of promise, and those that cannot win are passed over."""
    lists: list[Rated] = []
    sound: list[Rated] = []
    for candidate in candidates:
        if not any(_outclasses(document, rated, candidate) for rated in sound):
            lists.append(rate(document, candidate, plans))
            sound += [] if objection(lists[-1]) else lists[-1:]
    usable = [
        r for r in lists if not r.assignment.unmet and r.terms["incomplete"] < 0.7 and not is_all_headings(r)
    ]
    for outer in usable:
        for inner in usable:
            relation = nesting(outer.candidate, inner.candidate) if inner is not outer else ""
            ahead = outer.terms["quality"] - inner.terms["quality"]
            if relation == "groups" and ahead < 2.2 and inner.whole >= 1.3 * outer.whole:
                outer.terms["lumped"] = 1.5
            elif relation == "wraps" and outer.whole >= 0.9 * inner.whole:
                inner.terms["part_of_record"] = 1.0
    return sorted(lists, key=lambda rated: -rated.rating)


def _outclasses(document: Document, rated: Rated, candidate: Candidate) -> bool:
    quality, behind = rated.terms["quality"], rated.candidate.promise - candidate.promise
    if nesting(rated.candidate, candidate) == "groups" and behind < 2 * _FURTHEST_BEHIND:
        return False
    if nesting(candidate, rated.candidate) == "wraps":
        shares = [text_share(document, one.records) for one in (candidate, rated.candidate)]
        adds_nothing = shares[0] < 1.02 * shares[1] and not _adds_pointers(document, candidate, rated)
        return adds_nothing or behind > _FURTHEST_BEHIND
    is_good = quality >= _GOOD_QUALITY and not rated.terms["incomplete"] and not rated.terms["lumped"]
    if (
        is_good
        and not _repeats_titles(rated)
        and (
            nesting(rated.candidate, candidate) == "wraps" or nesting(candidate, rated.candidate) == "groups"
        )
    ):
        return True
    hoped_for = max(quality + 0.5, _HIGH_QUALITY - 1.5 * behind)
    return (
        behind > _FURTHEST_BEHIND + (not is_good)
        or outward_rating(document, candidate) + hoped_for < rated.rating
    )


def _repeats_titles(rated: Rated) -> bool:
    """Then they may be labels, and the entries only the fields of a record."""
    titles = (fit for plan, fit in rated.assignment.chosen.items() if plan.plays("title"))
    return any(distinct(fit.column) < 0.4 for fit in titles)


def _adds_pointers(document: Document, wrappers: Candidate, rated: Rated) -> bool:
    """A wrapper with no text of its own may still hold the link or the picture that is wanted."""
    tags = {_POINTING_TAGS.get(plan.kind) for plan in rated.assignment.sample.plans}
    inner = rated.assignment.sample.records[0]
    outer = next((record for record in wrappers.records if record.holds(inner)), inner)
    return any(
        node.tag in tags and not inner.holds(node) for node in document.nodes[outer.index : outer.last]
    )
