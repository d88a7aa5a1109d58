"""An analysis put into words, once, for the terminal and for the HTML report."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import COLUMN, RUN, Node, class_kind
from model_scraper.explain.advice import Offered, advise, where_is
from model_scraper.explain.picking import site_name
from model_scraper.explain.reasons import column_reasons, list_reasons, why_behind
from model_scraper.records import Analysis
from model_scraper.records.analysis import Alternative
from model_scraper.records.choice import Assignment
from model_scraper.records.confidence import choices_of
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.signature.rows import Row
from model_scraper.spec import Spec
from model_scraper.wording import brief, percent, printable

_MOST_RUNNERS_UP = 5


@dataclass(frozen=True)
class Choice:
    """The column that an attribute got, or none, and those that it could take."""

    name: str
    confidence: str
    probability: float
    found: str
    why: str
    remark: str
    offered: list[Offered]


@dataclass(frozen=True)
class RunnerUp:
    alternative: Alternative
    summary: str
    first: str


@dataclass(frozen=True)
class Explanation:
    page: Document
    spec: Spec
    document: Document | None
    rendered: bool
    records: list[dict[str, Any]]
    rows: list[Row]
    confidence: str
    reason: str
    winner: str
    why: str
    choices: list[Choice]  # with no records, those of the page's likeliest list
    runners_up: list[RunnerUp]


def explain(page: Document, spec: Spec, analysis: Analysis[Any], rendered: bool = False) -> Explanation:
    """``analysis`` was inferred, with no known signature, and ``spec`` has the site's corrections applied."""
    inference = analysis.reading.inference if analysis.reading else None
    rows = analysis.reading.rows if analysis.reading and analysis.records else []
    winner = inference.winner if inference and rows else None
    likeliest = winner or (inference.lists[0] if inference and inference.lists else None)
    why = "the spec's `record` selects it" if spec.record else ""
    return Explanation(
        page,
        spec,
        inference.search.document if inference else None,
        rendered,
        analysis.records,
        rows,
        analysis.confidence,
        printable(analysis.reason),
        _in_words(winner.record_set.records, winner) if winner else "",
        why or (list_reasons(inference.search, winner) if inference and winner else ""),
        list(_choices(likeliest.assignment, rows, site_name(page))) if likeliest else [],
        list(_runners_up(analysis, inference.search, winner))[:_MOST_RUNNERS_UP] if inference else [],
    )


def _choices(assignment: Assignment, rows: list[Row], site: str) -> Iterator[Choice]:
    levels = choices_of(assignment)
    for plan in assignment.plans:
        level, found, why = levels[plan.key], "no column", ""
        if chosen := assignment.chosen.get(plan):
            count = sum(plan.key in row.cells for row in rows)
            found = f"{count}/{len(rows)} from " * bool(rows) + where_is(assignment, chosen)
            why = "the spec's selector" if plan.attribute.pin else column_reasons(assignment, chosen)
        advice = advise(assignment, plan, bool(rows and chosen) and level.confidence == "sure", site)
        yield Choice(plan.key, level.confidence, level.probability, found, why, *advice)


def _runners_up(analysis: Analysis[Any], search: Search, winner: RankedSet | None) -> Iterator[RunnerUp]:
    """The lists that would give other records than the winner's."""
    given, seen = {repr(record) for record in analysis.records}, []
    for alternative in analysis.alternatives:
        ranked = alternative.ranked
        records = [] if winner and _is_a_recut(ranked, winner) else alternative.records
        keys = {repr(record) for record in records}
        if not keys <= given and keys not in seen:
            seen.append(keys)
            first = " | ".join(brief(value, 30) for value in records[0].values() if value not in (None, []))
            loss = (winner and why_behind(search, ranked, winner)) or printable(alternative.reason)
            yield RunnerUp(
                alternative, f"{_in_words([r.node for r in alternative.rows], ranked)}: {loss}", first
            )


def _is_a_recut(ranked: RankedSet, winner: RankedSet) -> bool:
    """Runs that only cut the winner's part of the page another way, and which no selector could choose."""
    runs, records = ranked.record_set.records, winner.record_set.records
    start, stop = records[0].index, records[-1].last
    return runs[0].tag == RUN and any(run.index < stop and start < run.last for run in runs)


def _in_words(records: list[Node], ranked: RankedSet) -> str:
    first = records[0]
    kind = {RUN: "run of siblings", COLUMN: "table column"}.get(first.tag, class_kind(first))
    landmarks = ("main", "aside", "nav", "header", "footer", "table")
    holder = next((node for node in first.ancestors() if node.classes or node.tag in landmarks), None)
    place = f" in {class_kind(holder)}" if holder else ""
    return printable(f"{len(records)} × {kind}{place}, {percent(ranked.probability)}")
