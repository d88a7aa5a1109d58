"""Read a proposed list on a sample of its records, and rate it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.flags import HEADINGS, HIDDEN
from model_scraper.document.nodes import COLUMN, Node
from model_scraper.document.regions import is_filter, page_frame, side_words
from model_scraper.records.assignment import Assignment, assign
from model_scraper.records.candidates import Candidate
from model_scraper.records.columns import Sample
from model_scraper.records.example_clues import likeliest_record
from model_scraper.records.prior import text_share
from model_scraper.records.weights import WEIGHTS
from model_scraper.shortcuts import mean, spread
from model_scraper.spec.plan import AttributePlan

_FIRST_LOOK = 4
_CLOSE_LOOK = 9
_ODD_RECORDS = 6
_MOST_SHAPES_COMPARED = 2000


@dataclass
class Rated:
    candidate: Candidate
    assignment: Assignment
    terms: dict[str, float]

    @property
    def whole(self) -> float:
        """About how many of its records have every required value."""
        return len(self.candidate.records) * (1 - self.terms["incomplete"])

    @property
    def rating(self) -> float:
        return sum(WEIGHTS["rating"][name] * value for name, value in self.terms.items())


def sample_of(
    document: Document,
    everyone: list[Node],
    plans: tuple[AttributePlan, ...],
    closely: bool,
    also: Sequence[Node] = (),
) -> Sample:
    # The first and the last of a list are the likeliest to be odd.
    inner = everyone[1:-1] if len(everyone) > 2 * _FIRST_LOOK else everyone
    records = spread(everyone, _CLOSE_LOOK) if closely else spread(inner, _FIRST_LOOK)
    if closely:
        records += [*also, *odd_ones(document, everyone, [*records, *also])]
    anchor, _ = likeliest_record(everyone, plans)
    records = sorted({*records, *filter(None, [anchor])}, key=lambda record: record.index)
    sparse = closely and any(not plan.required or plan.from_example for plan in plans)
    least = 1 if sparse or len(records) < 3 or (anchor and plans[0].from_example) else 2
    sample = Sample(document, everyone, records, plans, least)
    sample.anchor = records.index(anchor) if anchor else None
    return sample


def odd_ones(document: Document, everyone: list[Node], taken: list[Node]) -> list[Node]:
    """Records with markup that the sample lacks: a rare optional value, or another template."""
    known = set().union(*(document.shown_shape(record) for record in taken))
    odd: list[Node] = []
    for record in spread(everyone, _MOST_SHAPES_COMPARED) if len(everyone) > len(taken) else ():
        if len(odd) < _ODD_RECORDS and not (shape := document.shown_shape(record)) <= known:
            known |= shape
            odd.append(record)
    return odd


def outward_rating(document: Document, candidate: Candidate) -> float:
    """What a list would be rated for its size and place alone."""
    middle = candidate.records[len(candidate.records) // 2]
    terms = {
        "count": _count(len(candidate.records)),
        "text_share": text_share(document, candidate.records),
        "page_frame": page_frame(middle),
        "side_words": side_words(middle),
    }
    return sum(WEIGHTS["rating"][name] * value for name, value in terms.items())


def rate(
    document: Document,
    candidate: Candidate,
    plans: tuple[AttributePlan, ...],
    earlier: Rated | None = None,
    also: Sequence[Node] = (),
) -> Rated:
    """Given an ``earlier`` rating, look at more records, but not at the columns that were far behind."""
    sample = sample_of(document, candidate.records, plans, earlier is not None, also)
    if earlier and not any(plan.many for plan in plans):
        kept = [fit.column for fits in earlier.assignment.ranked.values() for fit in fits[:6]]
        sample.ruled_out = earlier.assignment.sample.unused(kept)
    assignment = assign(sample)
    records = assignment.sample.records
    required = [fit.values for plan, fit in assignment.chosen.items() if plan.required]
    shares = [
        mean(values[row] is not None for values in required) if required else 1 for row in range(len(records))
    ]
    complete = mean(share >= (0.5 if plans[0].from_example else 1) for share in shares)
    # Entries of another kind among the records count against the list once, not once for each attribute.
    # By example, gaps count for more here than in the choice of a column, or one matching record would do.
    lacking = WEIGHTS["any"]["missing"] * sum(
        fit.terms.get(("any", "missing"), 0) for fit in assignment.chosen.values()
    )
    terms = {
        "quality": (assignment.total + (1.5 if plans[0].from_example else -0.7) * lacking) / len(plans),
        "count": _count(complete * len(candidate.records)),
        "text_share": text_share(document, candidate.records) * math.sqrt(complete),
        "incomplete": 1 - complete,
        "page_frame": mean(map(page_frame, records[:8])),
        "side_words": mean(map(side_words, records[:8])),
        "filters": mean(map(is_filter, records)),
        "hidden_list": bool(records[0].flags & HIDDEN),
        "lumped": mean(_is_lumped(document, assignment, row) for row in range(min(len(records), 6))),
        "turned": records[0].tag == COLUMN,
        "wrapperless": candidate.split is not None,
        "ends_with_heading": mean(_ends_with_heading(run, candidate.records[0]) for run in records)
        if candidate.split
        else 0.0,
    }
    return Rated(candidate, assignment, terms)


def _ends_with_heading(run: Node, first: Node) -> bool:
    """That is the next record's, if one like it stands before the first: the siblings were cut wrongly."""
    last = next(node for node in reversed(run.children) if node.end > node.start)
    if last.tag not in HEADINGS or first.parent is None:
        return False
    return any(node.tag == last.tag and node.index < first.index for node in first.parent.children)


def _count(records: float) -> float:
    """More records are better, though past a usual page's worth much less so."""
    return math.log(max(1.0, min(records, 30))) + 0.4 * math.log(max(1.0, records / 30))


def _is_lumped(document: Document, assignment: Assignment, row: int) -> bool:
    """The values come from one of several like parts of the record, each of which is a record itself."""
    record = assignment.sample.records[row]
    nodes = [
        cell.node
        for fit in assignment.chosen.values()
        if (cell := fit.column.cells[row]) and record.holds(cell.node)
    ]
    if not nodes or record.tag == COLUMN:
        return False
    holder = next((n for n in (nodes[0], *nodes[0].ancestors()) if all(map(n.holds, nodes))), record)
    if not record.holds(holder) or holder.last - holder.index >= record.last - record.index:
        return False
    shape = document.shape(holder)
    alike = (
        n for n in document.nodes[record.index : record.last] if n.path == holder.path and n is not holder
    )
    return any(n.end > n.start and len(shape & document.shape(n)) >= 0.7 * len(shape) for n in alike)
