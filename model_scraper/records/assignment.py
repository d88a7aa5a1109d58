"""Give columns to attributes jointly: a beam search over each attribute's best few."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from model_scraper.records import clues, text_clues
from model_scraper.records.columns import Sample
from model_scraper.records.fit import Fit
from model_scraper.records.pairs import PAIR_CLUES, Pair
from model_scraper.records.scoring import best_fits
from model_scraper.records.weights import OPTIONAL_BAR, WEIGHTS
from model_scraper.spec.plan import AttributePlan

_BEAM = 12
_FITS_KEPT = 8
_UNMET = -12.0  # for a required attribute with no column
_UNMET_IN_EXAMPLE = -1.5  # an example does not say what is required


@dataclass
class Assignment:
    sample: Sample
    chosen: dict[AttributePlan, Fit]
    total: float
    ranked: dict[AttributePlan, list[Fit]]  # each attribute's candidates, best first
    rivals: list[tuple[float, dict[AttributePlan, Fit]]]  # the next best assignments

    @property
    def unmet(self) -> list[AttributePlan]:
        return [plan for plan in self.sample.plans if plan.required and plan not in self.chosen]


def rank(sample: Sample, plan: AttributePlan) -> list[Fit]:
    """An attribute's best columns. Texts are cut up throughout only where no whole one is plainly right."""
    columns = sample.columns(plan)
    fits = best_fits(plan, columns)
    if plan.kind != "text" or plan.many or plan.attribute.pin or plan.picks:
        return fits
    is_settled = bool(fits) and _is_plainly_right(fits[0])
    pieces = sample.pieces([fit.column for fit in fits[:3]] if is_settled else sample.fields)
    fits += best_fits(
        plan, [piece for piece in pieces if piece not in columns], fits[0].score if fits else -99
    )
    return sorted(fits, key=lambda fit: -fit.score)


def _is_plainly_right(fit: Fit) -> bool:
    if fit.plan.attribute.example:
        return fit.terms.get(("example", "example_somewhere"), 0) == 1
    is_title = fit.plan.plays("title") and (clues.in_heading(fit.column) or text_clues.in_link(fit.column))
    return fit.score > 3 and (fit.named > 0.6 or bool(is_title))


def _rests(sample: Sample, plan: AttributePlan, ranked: dict[AttributePlan, list[Fit]]) -> list[Fit]:
    """What is left of a text once another attribute has its piece. Alone, it would seldom look good."""
    if plan.kind != "text" or plan.many or plan.attribute.pin or plan.picks:
        return []
    own = ranked[plan][:4]
    rests: list[Fit] = []
    for taken in (fit for other, fits in ranked.items() if other is not plan for fit in fits[:2]):
        if (
            taken.column.origin
            and not taken.plan.many
            and taken.plan.attribute.type not in ("bool", "currency")
        ):
            wholes = [fit.column for fit in own if Pair(fit, taken).overlap() > 0.5]
            pieces = (Fit(plan, piece) for piece in sample.pieces_of(wholes))
            rests += best_fits(plan, [fit.column for fit in pieces if not Pair(fit, taken).overlap()])[:2]
    return list({fit.column: fit for fit in rests}.values())


def pair_terms(one: Fit, other: Fit) -> dict[str, float]:
    pair = Pair(one, other)
    return {name: value for name, clue in PAIR_CLUES.items() if (value := clue(pair))}


def assign(sample: Sample) -> Assignment:
    ranked = {plan: rank(sample, plan) for plan in sample.plans}
    rests = {plan: _rests(sample, plan, ranked) for plan in sample.plans}

    @cache
    def together(one: Fit, other: Fit) -> float:
        return sum(WEIGHTS["pair"][name] * value for name, value in pair_terms(one, other).items())

    beam: list[tuple[float, tuple[Fit, ...]]] = [(0.0, ())]
    for plan in sorted(
        sample.plans, key=lambda w: (not w.required, -(ranked[w][0].score if ranked[w] else 0))
    ):
        is_free = not plan.required and not plan.attribute.pin
        bar = OPTIONAL_BAR if is_free else 0.0
        options = _shortlist(ranked[plan], bar - 3 if is_free else -99)
        options += [fit for fit in rests[plan] if all(fit.column is not other.column for other in options)]
        grown = [
            (total + (0 if is_free else _UNMET_IN_EXAMPLE if plan.from_example else _UNMET), fits)
            for total, fits in beam
        ]
        grown += [
            (total + _gain(fit, fit.score - bar + sum(together(other, fit) for other in fits)), (*fits, fit))
            for total, fits in beam
            for fit in options
        ]
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    results = [(total, {fit.plan: fit for fit in fits}) for total, fits in beam]
    return Assignment(sample, results[0][1], results[0][0], ranked, results[1:])


def _gain(fit: Fit, worth: float) -> float:
    """An optional column is worth as much less as it fills fewer records."""
    return worth if fit.plan.required or worth < 0 else worth * (0.3 + 0.7 * fit.filled)


def _shortlist(fits: list[Fit], least: float) -> list[Fit]:
    """The best fits, of which at most three read the same place, so that copies crowd out no real rival."""
    kept: list[Fit] = []
    for fit in sorted(fits, key=lambda fit: -_gain(fit, fit.score - OPTIONAL_BAR)):
        is_in_reach = len(kept) < _FITS_KEPT and fit.score >= max(least, fits[0].score - 9)
        if is_in_reach and sum(Pair(fit, other).overlap() > 0.5 for other in kept) < 3:
            kept.append(fit)
    return kept
