"""An analysis put into words, once, for the terminal and for the HTML report."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import RUN, Node
from model_scraper.explain.advice import Offered, advise, where_is
from model_scraper.explain.lists import PageList, inferred_list, learnt_list, list_in_words, members
from model_scraper.explain.picking import site_key
from model_scraper.explain.reasons import column_reasons, list_reasons, why_behind
from model_scraper.records import Analysis
from model_scraper.records.analysis import Alternative
from model_scraper.records.choice import Assignment, ColumnChoice
from model_scraper.records.confidence import choices_of
from model_scraper.records.infer import infer
from model_scraper.records.sets.ranking import RankedSet, Search, rejection_reason
from model_scraper.signature.nesting import assembled, flattened
from model_scraper.signature.rows import Row
from model_scraper.spec import Spec
from model_scraper.spec.plan import plans_of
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
    search: Search | None
    rendered: bool
    records: list[dict[str, Any]]
    rows: list[Row]
    confidence: str
    reason: str
    winner: str
    why: str
    choices: list[Choice]  # with no records, those of the page's likeliest list
    runners_up: list[RunnerUp]
    shown: PageList | None  # the list that the choices are of
    alternatives: list[Alternative]


def explain(page: Document, spec: Spec, analysis: Analysis[Any], rendered: bool = False) -> Explanation:
    """``analysis`` had no known signature, and ``spec`` has the site's corrections applied."""
    rows = analysis.reading.rows if analysis.reading and analysis.records else []
    inference = analysis.reading.inference if analysis.reading else None
    records = [assembled(spec.attributes, row.values) for row in rows]
    search, shown, why = inference.search if inference else None, None, ""
    alternatives: list[Alternative] = []
    if inference is None and analysis.signature:
        document = page.with_locale(spec.locale)
        document = (analysis.signature.embedded and document.embedded) or document
        shown = learnt_list(document, spec, analysis.signature)
        search, alternatives = _inferred_anew(document, spec)
        why = "the spec's `learnt` selects it"
    elif inference and inference.lists:
        best = inference.winner or inference.lists[0]
        shown = inferred_list(spec, best, analysis.signature)
        alternatives = list(analysis.alternatives)
        why = "for: its keys" if page.data else list_reasons(inference.search, best)
        why = "the spec's `record` selects it" if spec.record else why
    winner = shown.ranked if shown and rows else None
    return Explanation(
        page,
        spec,
        search,
        rendered,
        records,
        rows,
        analysis.confidence,
        printable(analysis.reason),
        _in_words(winner.record_set.records, winner) if winner else "",
        why,
        list(_choices(shown, rows, site_key(page, spec))) if shown else [],
        list(islice(_runners_up(alternatives, records, search, winner), _MOST_RUNNERS_UP)) if search else [],
        shown,
        alternatives,
    )


def _inferred_anew(document: Document, spec: Spec) -> tuple[Search, list[Alternative]]:
    """The lists that inference would weigh, had the spec learnt nothing."""
    inference = infer(document, document.nodes, plans_of(flattened(spec.attributes), spec.by_example), "")
    lists = inference.lists
    return inference.search, [Alternative(ranked, rejection_reason(ranked, lists), spec) for ranked in lists]


def _choices(shown: PageList, rows: list[Row], site: str) -> Iterator[Choice]:
    if shown.ranked is None:
        return
    assignment = shown.ranked.assignment
    levels, plans = choices_of(assignment), {plan.key: plan for plan in assignment.plans}
    for own, attribute in members(shown.attributes):
        if own in shown.nested:
            yield from _choices(shown.nested[own], [], site)
            continue
        plan, path = plans[".".join(own)], shown.path + own
        level, chosen = levels[plan.key], assignment.chosen.get(plan)
        found, why = "absent on this site" if attribute.is_absent else "no column", ""
        if chosen:
            count = sum(plan.key in row.cells for row in rows)
            found = f"{count}/{len(rows)} from " * bool(rows) + where_is(assignment, chosen)
            why = _why_column(assignment, chosen)
        is_sure = bool(chosen and (rows or shown.path)) and level.confidence == "sure"
        advice = advise(assignment, plan, path, is_sure, site)
        yield Choice(".".join(path), level.confidence, level.probability, found, why, *advice)


def _why_column(assignment: Assignment, chosen: ColumnChoice) -> str:
    if chosen.plan.attribute.pin:
        return "the spec's selector"
    return "for: its key" if assignment.table.document.data else column_reasons(assignment, chosen)


def _runners_up(
    alternatives: list[Alternative], found: list[dict[str, Any]], search: Search, winner: RankedSet | None
) -> Iterator[RunnerUp]:
    """The lists that would give other records than the winner's."""
    given, seen = {repr(record) for record in found}, []
    for alternative in alternatives:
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
    return f"{list_in_words(records)}, {percent(ranked.probability)}"
