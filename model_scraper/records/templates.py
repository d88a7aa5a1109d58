"""Turn an assignment of columns into addresses that hold on the rest of the list and on the next page."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, takewhile

from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node, size_of
from model_scraper.records.assignment import Assignment
from model_scraper.records.columns import Column
from model_scraper.records.cues import cues_of
from model_scraper.records.fit import Fit
from model_scraper.records.weights import WEIGHTS
from model_scraper.signature.node_selectors import (
    Pinned,
)
from model_scraper.signature.text_ops import (
    ByWord,
    NthAmount,
    NthNumber,
    Paid,
    Role,
    TextOp,
)
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan

Addresses = dict[str, tuple[ValueSelector, ...]]

_RIVALS_TRIED = 30
_MOST_FALLBACKS = 3
_FALLBACK_MAY_TRAIL_BY = 2.5
_ABOUT_COVERAGE = ("missing", "filled", "distinct", "is_label", "as_in_example", "example_somewhere")


def addresses_of(assignment: Assignment, kin: Sequence[Node] = ()) -> Addresses:
    """``kin`` are records built a little differently, which the addresses should serve too."""
    return {
        plan.key: tuple(
            sturdiest(fit, kin) for fit in (assignment.chosen[plan], *_fallbacks(assignment, plan))
        )
        for plan in assignment.sample.plans
        if plan in assignment.chosen
    }


def sturdiest(fit: Fit, kin: Sequence[Node] = ()) -> ValueSelector:
    """Of the addresses that give this column, the one least likely to give a neighbour's value elsewhere."""
    document = fit.column.sample.document
    is_row = document.grid_of(fit.column.sample.records[0]) is not None

    def frailty(address: ValueSelector) -> tuple[float, int]:
        kind, *key = address.node.stored()
        words = str(key[-1]) if key else ""
        if (
            kind in ("after", "before", "icon", "link", "mark", "hidden mark")
            and fit.plan.name.match(words) > 0.5
        ):
            rank = 1.0
        elif kind == "after":
            rank = 1.0 if words.endswith((":", "：")) else 6.0
        elif kind in ("mark", "hidden mark"):
            rank = 3.5 if words else 2.5 if key[0][0] == "h" else 5.5
        elif kind == "title link":
            rank = 2.2 if address.source else 5.5
        elif kind == "classes":
            rank = 2.0 if "." in words.rpartition(" > ")[2] and words.endswith("[1]") else 4.0
        elif kind == "path":
            rank = 7.0 if "[-1]" in words else 0.0 if is_row and " > " not in words else 5.0
        else:
            rank = 6.0
        return rank + _slack(fit.column, address) + sum(
            _frailty_of_cut(fit, cut) for cut in address.ops
        ), len(words)

    ranked = sorted(fit.column.addresses, key=frailty)
    faithful = (address for address in ranked if _gives(address, fit.column))
    best = next(faithful, ranked[0])
    by_markup = islice(takewhile(lambda address: frailty(address)[0] <= 4, faithful), 7 if kin else 0)
    return max(
        (best, *by_markup), key=lambda address: sum(bool(address.cells(document, node)) for node in kin)
    )


def _slack(column: Column, address: ValueSelector) -> float:
    """The more text lies around a figure, the likelier that another record has a second figure there."""
    cell = column.present[0]
    if not cell.found or address.source or address.every or isinstance(address.node, Pinned):
        return 0.0
    node = address.node.find(column.sample.document, column.sample.records[column.cells.index(cell)])
    if node is None or isinstance(address.ops[-1], Paid | Role):  # these choose among several
        return 0.0
    return min(4.0, max(0.0, (size_of(node) - size_of(cell.node)) / 15))


def _gives(address: ValueSelector, column: Column) -> bool:
    """An element may have more classes than were named, so that an address finds an earlier one."""
    sample = column.sample
    return all(
        [found.text for found in address.cells(sample.document, record)[:1]] == ([cell.text] if cell else [])
        for record, cell in zip(sample.records, column.cells, strict=True)
    )


def _frailty_of_cut(fit: Fit, cut: TextOp) -> float:
    if isinstance(cut, ByWord):
        cues = (cue.text.casefold() for cue in cues_of(fit.column) if fit.plan.name.match(cue.text) > 0.4)
        return -0.9 if any(cut.word in text for text in cues) else 2.5
    if isinstance(cut, NthNumber | NthAmount):
        return 3.0 * bool(cut.position)
    return {"labelled": -2.0, "role": -2.0, "paid": -0.4, "year": 6.0}.get(cut.stored_as, 0.0)


def _fallbacks(assignment: Assignment, plan: AttributePlan) -> list[Fit]:
    """Runners-up that fill the winner's gaps, and agree with it wherever both have a value."""
    winner = assignment.chosen[plan]
    values = list(winner.values)
    found: list[Fit] = []
    rivals = (
        sorted(assignment.ranked[plan], key=lambda fit: -merit(fit))[:_RIVALS_TRIED] if None in values else []
    )
    for fit in rivals:
        if len(found) == _MOST_FALLBACKS or merit(fit) < merit(winner) - _FALLBACK_MAY_TRAIL_BY:
            break
        rows = list(enumerate(zip(values, fit.values, strict=True)))
        gaps = [row for row, (own, other) in rows if own is None and other is not None]
        shared = [own == other for _, (own, other) in rows if own is not None and other is not None]
        # An optional value that is absent leaves its place to a neighbour, which agrees everywhere else.
        trusted = (plan.required and not plan.from_example) or (fit.named >= max(0.5, winner.named - 0.1))
        if gaps and all(shared) and trusted and not any(_is_taken(assignment, fit, row) for row in gaps):
            found.append(fit)
            values = [other if own is None else own for own, other in zip(values, fit.values, strict=True)]
    return found


def merit(fit: Fit) -> float:
    """A column's score, apart from how many records it covers."""
    return sum(
        WEIGHTS[role][name] * value
        for (role, name), value in fit.terms.items()
        if name not in _ABOUT_COVERAGE
    )


def _is_taken(assignment: Assignment, fit: Fit, row: int) -> bool:
    cell: Cell | None = fit.column.cells[row]
    others = (other.column.cells[row] for other in assignment.chosen.values() if other.plan is not fit.plan)
    return cell is not None and any(
        other and other.overlaps(cell) and not other.attribute for other in others
    )
