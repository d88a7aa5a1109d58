"""Which of a list's columns a question shows, and by which records."""

from __future__ import annotations

from collections import defaultdict
from typing import TypeAlias

from model_scraper.asking import (
    Offered,
    Option,
    is_private,
    kind_of,
    samples_of,
    texts_of,
)
from model_scraper.document.cells import Cell
from model_scraper.document.flags import CONTROL, HIDDEN
from model_scraper.records.choice import Assignment
from model_scraper.records.choice.gaps import fillers
from model_scraper.records.sets.ranking import RankedSet
from model_scraper.records.table import Column
from model_scraper.scoring import shipped_model
from model_scraper.spec.plan import AttributePlan
from model_scraper.wording import amount

_SAMPLES = 3
_SHORTLIST = 80
_LIKELY = 0.1  # a column of this worth also shows its oddest cell
_WHOLE_FIELD = 0.004  # a text of its own is worth as much as a column of this probability
Pair: TypeAlias = tuple[str, Column]  # a column, under the heading of its kind


def options_of(ranked: RankedSet, plans: list[AttributePlan], room: int) -> Offered[Column]:
    """Return the likeliest columns that fit into the room. Those that look the same are one option."""
    assignment = ranked.assignment
    chances = {plan: column_chances(assignment, plan) for plan in plans}
    chosen = {
        plan: [choice.column, *(c for c in fillers(assignment, plan, shipped_model()) if c in chances[plan])]
        for plan, choice in assignment.chosen.items()
        if plan in chances
    }
    worth = _worth(chances, chosen)
    shortlist = sorted(worth, key=lambda pair: -worth[pair])[: _SHORTLIST + 2 * len(plans)]
    shortlist = [pair for at, pair in enumerate(shortlist) if not _is_outdone(pair, shortlist[:at], worth)]
    rows = _telling_rows({column: worth[kind, column] for kind, column in shortlist})
    options: dict[object, Option[Column]] = {}
    option_of: dict[Pair, Option[Column]] = {}
    for kind, column in shortlist:
        shown = _shown(column, rows)
        look = (kind, _look(column, shown))
        if look not in options:
            odd = _odd(column, rows) if worth[kind, column] > _LIKELY else []
            samples = samples_of(shown, assignment.offer.evidence.of(column).labels, _notes(column), odd)
            if len(samples) > room and worth[kind, column] < 1:
                continue
            options[look], room = Option(kind, samples, {}), room - len(samples) - 5
        option_of[kind, column] = options[look]
    for plan in plans:
        for column in chances[plan]:
            if option := option_of.get((kind_of(plan), column)):
                option.candidates.setdefault(plan.key, column)
    named = {p.key: [*dict.fromkeys(option_of[kind_of(p), c] for c in chosen.get(p, ()))] for p in plans}
    guesses = {key: next(iter(some), None) for key, some in named.items()}
    places = {option: _place(assignment, column) for (_, column), option in reversed(option_of.items())}
    heading = f"{amount(len(ranked.record_set.records), 'record')} or so"
    return Offered(
        heading,
        sorted(places, key=places.__getitem__),
        guesses,
        {key: some[1:] for key, some in named.items()},
    )


def column_chances(assignment: Assignment, plan: AttributePlan) -> dict[Column, float]:
    """Return the columns that give the attribute a value, with their probabilities, the likeliest first."""
    first, found = assignment.first, {}
    for entry in first.entries(plan):
        if (column := first.column(entry)) and not is_private(column.present[0]):
            found[column] = float(assignment.first_probabilities[entry]) / 2
    for choice in assignment.ranked[plan]:
        if choice.column in found or choice is assignment.chosen.get(plan):
            found[choice.column] = found.get(choice.column, 0) + choice.probability / 2
    ranked = sorted(found, key=lambda column: -found[column])
    values = assignment.table.values
    return {c: found[c] for c in ranked if any(value is not None for value in values(plan, c))}


def _worth(
    chances: dict[AttributePlan, dict[Column, float]], chosen: dict[AttributePlan, list[Column]]
) -> dict[Pair, float]:
    """Return how much each column deserves a line. Those that were chosen have 1 or more."""
    worth: dict[Pair, float] = defaultdict(float)
    for plan, own in chances.items():
        # Where the model sees no column at all, its best ones are still the ones to show.
        total = (sum(own.values()) + 1e-9) ** 0.6
        for column, chance in own.items():
            worth[kind_of(plan), column] += chance / total / 2
        for column in chosen.get(plan, ()):
            worth[kind_of(plan), column] += 1
    for kind, column in worth:
        cell = column.present[0]
        is_aside = column.source or column.is_heading or cell.node.flags & (CONTROL | HIDDEN)
        if not (is_aside or cell.node.children) and cell.text == cell.node.text:
            worth[kind, column] += _WHOLE_FIELD
    return worth


def _is_outdone(pair: Pair, likelier: list[Pair], worth: dict[Pair, float]) -> bool:
    """A far likelier column has all of its cells, and more."""
    kind, column = pair
    return worth[pair] < 1 and any(
        other_kind == kind
        and worth[other_kind, other] > 10 * worth[pair]
        and len(other.present) > len(column.present)
        and all(not a or (b and a[:3] == b[:3]) for a, b in zip(column.cells, other.cells, strict=True))
        for other_kind, other in likelier
    )


def _telling_rows(worth: dict[Column, float]) -> list[int]:
    """Return the sampled records in which the likely columns have values, and differ most."""
    texts = {column: [texts_of(cells) for cells in column.rows] for column in worth}
    count = len(next(iter(texts.values()), ()))

    def told_apart(rows: list[int]) -> float:
        looks: dict[object, float] = {}
        for column, own in texts.items():
            look = tuple(own[row] for row in rows)
            looks.setdefault(look, min(worth[column], 1) ** 0.5 * len(set(filter(None, look))) ** 0.3)
        return sum(looks.values())

    chosen: list[int] = []
    for _ in range(min(_SAMPLES, count)):
        others = (row for row in range(count) if row not in chosen)
        chosen.append(max(others, key=lambda row: told_apart([*chosen, row])))
    return sorted(chosen)


def _shown(column: Column, rows: list[int]) -> list[list[Cell]]:
    """Return its cells in those records; in one more, if it has none there."""
    every = column.rows
    shown = [every[row] for row in rows]
    return shown if any(shown) else [*shown, next(filter(None, every))]


def _odd(column: Column, rows: list[int]) -> list[Cell]:
    """Return a record's cells that are set otherwise than in those records, and so may be another field."""
    present = [row for row, cell in enumerate(column.cells) if cell]
    contexts = dict(zip(present, column.contexts, strict=True))
    shown = {contexts[row] for row in rows if row in contexts}
    return next((column.rows[row] for row in present if shown and contexts[row] not in shown), [])


def _look(column: Column, shown: list[list[Cell]]) -> object:
    """Equal texts are one value, unless they are so few and short that they may be so by chance."""
    texts = tuple(tuple("".join(text.split()) for text in texts_of(cells)) for cells in shown)
    is_telling = sum(len(text) for text in {text for some in texts for text in some}) > 12
    place = None if is_telling else next(cells[0][:3] for cells in shown if cells)
    return texts, len(column.present), place


def _notes(column: Column) -> list[str]:
    notes = [f"in {len(column.present)} of {len(column.cells)}"] * (None in column.cells)
    return notes + ["above the records"] * column.is_heading


def _place(assignment: Assignment, column: Column) -> tuple[int, int]:
    row, cell = column.probes[0]
    return cell.node.index - assignment.table.records[row].index, cell.start - cell.node.start
