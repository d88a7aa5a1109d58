"""Score columns for an attribute: all of them by the quick clues, and the best of those by every clue."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from model_scraper.records import clues, example_clues, extent_clues, figure_clues, link_clues, text_clues  # noqa: F401
from model_scraper.records.columns import Column
from model_scraper.records.fit import COLUMN_CLUES, FIT_CLUES, Fit
from model_scraper.records.weights import WEIGHTS
from model_scraper.spec.plan import AttributePlan

# These cost little, and among them are all that can lift a column by much.
_QUICK = frozenset(
    """missing filled named best_named looks_like_name typical preferred patterned hidden above_record
    above_list in_attribute cut_out many_lines is_label distinct in_heading in_link wordy several
    varied_count stands_alone in_prose row_number has_currency struck_out whole_date says_yes_or_no
    is_its_form is_its_badge as_in_example example_somewhere shaped_like_example percent_as_named
    out_of_as_named""".split()  # noqa: SIM905
)
_MOST_FITS = 10
_FURTHEST_BEHIND = 6.0
_GOOD = 4.0

Term = tuple[
    str, str, float, bool, Callable[[Any], float]
]  # role, clue, strength, whether of the column, function


@cache
def _terms(roles: tuple[tuple[str, float], ...], quick: bool) -> list[Term]:
    return [
        (role, name, strength, name in COLUMN_CLUES, COLUMN_CLUES.get(name) or FIT_CLUES[name])
        for role, strength in roles
        for name in WEIGHTS[role]
        if (name in _QUICK) == quick
    ]


def _add(fit: Fit, terms: list[Term]) -> None:
    column = fit.column
    for role, name, strength, of_column, clue in terms:
        if value := clue(column if of_column else fit):
            fit.terms[role, name] = value = strength * value
            fit.score += value * WEIGHTS[role][name]


def best_fits(plan: AttributePlan, columns: list[Column], best: float = -99.0) -> list[Fit]:
    """The columns that may hold the attribute, best first, leaving out those far behind ``best``."""
    sparse = [column for column in columns if 3 * len(column.present) < len(column.cells)]
    fits = _scored(plan, [column for column in columns if 3 * len(column.present) >= len(column.cells)], best)
    # Sparse columns are many, and of no use beside a good one that has no gaps.
    is_met = bool(fits) and fits[0].filled == 1 and fits[0].score > _GOOD
    if sparse and not (is_met and plan.required and not plan.attribute.example):
        fits = _scored(plan, sparse, best, fits)
    return fits


def _scored(plan: AttributePlan, columns: list[Column], best: float, fuller: Sequence[Fit] = ()) -> list[Fit]:
    fits = [fit for column in columns if (fit := Fit(plan, column)).filled]
    quick, slow = _terms(plan.roles, True), _terms(plan.roles, False)
    for fit in fits:
        _add(fit, quick)
    scored: list[Fit] = []
    fits.sort(key=lambda fit: -fit.score)
    for fit in fits:
        fit.peers = [*fuller, *fits[: 2 * _MOST_FITS]] if fit.filled < 1 or plan.many else []
        ahead = sum(other.score >= fit.score for other in scored)
        if (
            ahead >= _MOST_FITS // 2 + len(plan.roles)
            or len(scored) >= 2 * _MOST_FITS
            or fit.score < best - _FURTHEST_BEHIND
        ):
            break
        _add(fit, slow)
        scored.append(fit)
        best = max(best, fit.score)
    return sorted((*fuller, *scored), key=lambda fit: -fit.score)
