"""An analysis put into words, once, for the terminal and for the HTML report."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import COLUMN, RUN, Node, class_kind
from model_scraper.explain.advice import Advice, advise, clues_of, where_is
from model_scraper.explain.picking import site_name
from model_scraper.records import Analysis
from model_scraper.records.analysis import Alternative
from model_scraper.records.assignment import Assignment
from model_scraper.records.confidence import backing
from model_scraper.records.fit import Fit, naming
from model_scraper.records.gate import objection
from model_scraper.records.rating import Rated
from model_scraper.records.weights import WEIGHTS
from model_scraper.signature.rows import Row
from model_scraper.spec import Spec
from model_scraper.wording import brief, printable

_MOST_RUNNERS_UP = 5
_MOST_CLUES = 4
_GROUNDS = {
    "pinned": "pinned by the spec",
    "example": "like the example",
    "pattern": "fits the pattern",
    "type": "by its type",
    "currency": "has a currency",
    "title": "is a heading or a link",
    "likeness": "is written like the example",
    "form": "has the form that its name suggests",
    "": "nothing backs it but being the best on offer",
}


@dataclass(frozen=True)
class Choice:
    """The column that an attribute got."""

    name: str
    confidence: str
    filled: str
    where: str
    why: str
    clues: str


@dataclass(frozen=True)
class RunnerUp:
    alternative: Alternative
    place: str
    rating: float
    reason: str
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
    winner_clues: str
    choices: list[Choice]
    runners_up: list[RunnerUp]
    advice: list[Advice]


def explain(page: Document, spec: Spec, analysis: Analysis[Any], rendered: bool = False) -> Explanation:
    """``analysis`` was inferred, with no known signature, and ``spec`` has the site's corrections applied."""
    inference = analysis.reading and analysis.reading.inference
    rows = analysis.reading.rows if analysis.reading and analysis.records else []
    winner = inference.winner if inference and rows else None
    likeliest = winner or (inference.lists[0] if inference and inference.lists else None)
    levels = {p.name: p.confidence for p in analysis.signature.profiles} if analysis.signature else {}
    runners_up = _runners_up(analysis.alternatives, analysis.records, winner)
    return Explanation(
        page,
        spec,
        inference.document if inference else None,
        rendered,
        analysis.records,
        rows,
        analysis.confidence,
        printable(analysis.reason),
        _winner_in_words(winner, runners_up) if winner else "",
        _listed(_weighted(winner)) if winner else "",
        _choices(winner.assignment, rows, levels) if winner else [],
        runners_up,
        advise(likeliest.assignment, levels, site_name(page)) if likeliest else [],
    )


def _choices(assignment: Assignment, rows: list[Row], levels: Mapping[str, str]) -> list[Choice]:
    choices = []
    for plan in assignment.sample.plans:
        fit, count = assignment.chosen.get(plan), sum(plan.key in row.cells for row in rows)
        details = (where_is(fit), _why(fit), _listed(clues_of(fit))) if fit else ("", "no column fits", "")
        choices.append(Choice(plan.key, levels.get(plan.key, ""), f"{count}/{len(rows)}", *details))
    return choices


def _why(fit: Fit) -> str:
    ground, cue = backing(fit), naming(fit.plan, fit.column)[1]
    if ground == "named" and cue:
        return f'named by the {cue.source} "{brief(cue.text, 30)}"'
    return _GROUNDS.get(ground, ground)


def _weighted(rated: Rated) -> dict[str, float]:
    return {name: WEIGHTS["rating"][name] * value for name, value in rated.terms.items()}


def _listed(clues: Mapping[str, float]) -> str:
    weightiest = sorted(clues.items(), key=lambda clue: -abs(clue[1]))[:_MOST_CLUES]
    return ", ".join(f"{name} {worth:+.1f}" for name, worth in weightiest if abs(worth) >= 0.05)


def _winner_in_words(winner: Rated, others: list[RunnerUp]) -> str:
    lead = f"; the next is rated {others[0].rating:.1f}" if others else "; no other list gives records"
    return f"{_place(winner.candidate.records)}, rated {winner.rating:.1f}{lead}"


def _runners_up(
    alternatives: tuple[Alternative, ...], winning: list[dict[str, Any]], winner: Rated | None
) -> list[RunnerUp]:
    """The lists that would give other records than the winner's."""
    given = {repr(record) for record in winning}
    found: list[RunnerUp] = []
    seen = []
    for alternative in alternatives:
        if len(found) == _MOST_RUNNERS_UP or (winner and _is_a_recut(alternative.rated, winner)):
            continue
        records = alternative.records
        keys = {repr(record) for record in records}
        if not keys <= given and keys not in seen:
            seen.append(keys)
            first = " | ".join(brief(value, 30) for value in records[0].values() if value not in (None, []))
            place = _place([row.node for row in alternative.rows])
            found.append(RunnerUp(alternative, place, alternative.rating, _loss(alternative, winner), first))
    return found


def _is_a_recut(rated: Rated, winner: Rated) -> bool:
    """Runs that only cut the winner's part of the page another way, and which no selector could choose."""
    runs, records = rated.assignment.sample.records, winner.candidate.records
    start, stop = records[0].index, records[-1].last
    return runs[0].tag == RUN and any(run.index < stop and start < run.last for run in runs)


def _loss(alternative: Alternative, winner: Rated | None) -> str:
    if winner is not None and alternative.rating >= winner.rating:
        return objection(alternative.rated) or "it looked less promising at first sight, or holds the winner"
    if winner is None:
        return alternative.reason
    ours, theirs = _weighted(winner), _weighted(alternative.rated)
    behind = {name: gap for name in ours | theirs if (gap := theirs.get(name, 0) - ours.get(name, 0)) < -0.2}
    return alternative.reason + (f" ({_listed(behind)})" if behind else "")


def _place(records: list[Node]) -> str:
    first = records[0]
    kind = {RUN: "run of siblings", COLUMN: "table column"}.get(first.tag, class_kind(first))
    landmarks = ("main", "aside", "nav", "header", "footer", "table")
    holder = next((node for node in first.ancestors() if node.classes or node.tag in landmarks), None)
    return printable(f"{len(records)} × {kind}" + (f" in {class_kind(holder)}" if holder else ""))
