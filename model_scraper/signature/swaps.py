"""Columns that are known by their place alone, and have changed places since the signature was learnt."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations, islice
from math import asinh
from statistics import median

from model_scraper.document.cells import Cell, cell_of
from model_scraper.shortcuts import spread
from model_scraper.signature.looks import fit_of, share_known
from model_scraper.signature.model import Profile
from model_scraper.signature.reading import magnitude
from model_scraper.signature.rows import Row, first_cells
from model_scraper.spec.plan import AttributePlan, are_twins

_LEAST_ROWS = 3
_ROWS_COMPARED = 8
_MOST_NEIGHBOURS = 20
_FAMILIAR = 0.4  # the share of its words by which a column is known again
_WORSE_FIT = 0.25


def swap_in(profiles: dict[str, Profile], plans: tuple[AttributePlan, ...], rows: list[Row]) -> str:
    """Which attribute's values now stand in another column; empty if none do.

    New values alone show nothing, since every page has those. Another column must have the old look.
    """
    placed = [plan for plan in plans if plan.key in profiles and profiles[plan.key].words]
    if not placed or len(rows) < _LEAST_ROWS:
        return ""
    rows = spread(rows, _ROWS_COMPARED)
    for one, other in combinations([plan.key for plan in placed if profiles[plan.key].limits], 2):
        if _has_size_of(rows, profiles[one], profiles[other]) and _has_size_of(
            rows, profiles[other], profiles[one]
        ):
            return f"`{one}` and `{other}` have changed places"
    for plan in placed:
        if _has_moved(plan, profiles[plan.key], plans, rows):
            return f"`{plan.key}` is now in another column"
    return ""


def _has_size_of(rows: list[Row], own: Profile, other: Profile) -> bool:
    """Whether an attribute's values have left their own range, for one much nearer to the other's."""
    sizes = [size for row in rows if (size := magnitude(row.values[own.name])) is not None]
    if len(sizes) < _LEAST_ROWS or not own.limits or not other.limits:
        return False
    middle = median(sizes)
    away, near = (
        abs(asinh(middle) - asinh(min(max(middle, low), high))) for low, high in (own.limits, other.limits)
    )
    return away > 3 * near


def _has_moved(plan: AttributePlan, then: Profile, plans: tuple[AttributePlan, ...], rows: list[Row]) -> bool:
    rows = [row for row in rows if plan.key in row.cells]
    own = first_cells(rows, plan.key)
    known = share_known(then.words, own)
    if len(own) < _LEAST_ROWS or known > 1.5 * _FAMILIAR:
        return False
    # Today's home teams are next week's away teams.
    by_words = known < _FAMILIAR and not any(are_twins(plan, other) for other in plans if other is not plan)
    fit = fit_of(plan, own) if then.fit > _WORSE_FIT else then.fit
    by_fit = fit < then.fit - _WORSE_FIT
    return (by_words or by_fit) and any(
        (by_words and share_known(then.words, cells) >= known + _FAMILIAR)
        or (by_fit and fit_of(plan, cells) > max(fit + _WORSE_FIT, then.fit - _WORSE_FIT))
        for cells in _other_columns(plan.key, rows)
    )


def _other_columns(key: str, rows: list[Row]) -> list[list[Cell]]:
    """Those of the other attributes, and those that stand beside this one's."""
    columns: dict[str | int, list[Cell]] = defaultdict(list)
    for row in rows:
        own = row.cells[key][0]
        for name, cells in row.cells.items():
            columns[name] += [] if cells[0].overlaps(own) else cells[:1]
        node = own.node
        while node.parent and node.parent.size == node.size:
            node = node.parent
        if node.parent and node is not row.node and row.node.holds(node):
            # A record that is a run of siblings shares its parent with the other records.
            neighbours = filter(row.node.holds, node.parent.children)
            for place, other in enumerate(islice(neighbours, _MOST_NEIGHBOURS)):
                columns[place] += [cell] if other is not node and (cell := cell_of(other)) else []
    return [cells for cells in columns.values() if len(cells) >= max(_LEAST_ROWS, len(rows) / 2)]
