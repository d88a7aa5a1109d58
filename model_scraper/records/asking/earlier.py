"""An earlier answer holds on a page that is inferred again for its new markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from model_scraper.asking import (
    Answer,
)
from model_scraper.records.asking.options import column_chances
from model_scraper.records.choice.assignment import overruled
from model_scraper.records.sets.ranking import RankedSet
from model_scraper.records.table import Column
from model_scraper.scoring import shipped_model
from model_scraper.signature.checking import Attempt
from model_scraper.signature.markup import kinds_of


def as_answered_before(lists: Sequence[RankedSet], attempt: Attempt) -> RankedSet | None:
    """Return the list that a signature has read, with the columns that a language model chose for it then.

    An attribute that it found absent may now take a column, if that stands in markup that it never saw.
    """
    asked = {profile.name for profile in attempt.signature.profiles if profile.chooser == "llm"}
    read = {row.node.index: row.values for row in attempt.rows}
    ranked = next((one for one in lists if one.record_set.middle.index in read), None)
    if not asked or ranked is None:
        return None
    assignment, table = ranked.assignment, ranked.assignment.table
    columns: dict[str, Column | None] = {}
    for plan in (plan for plan in assignment.plans if plan.key in asked):
        old = {at: read[node.index][plan.key] for at, node in enumerate(table.records) if node.index in read}
        old = {at: value for at, value in old.items() if value is not None}
        if old:
            same = (
                c
                for c in column_chances(assignment, plan)
                if all(table.values(plan, c)[at] == old[at] for at in old)
            )
            if column := next(same, None):
                columns[plan.key] = column
        elif plan.key not in dict(attempt.signature.layouts[0].values):
            cells = assignment.chosen[plan].column.present if plan in assignment.chosen else []
            if attempt.news.isdisjoint(kinds_of([leaf for cell in cells for leaf in cell.leaves()])):
                columns[plan.key] = None
    return replace(ranked, assignment=overruled(assignment, Answer(0, columns), shipped_model()))
