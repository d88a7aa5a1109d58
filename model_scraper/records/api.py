"""``extract`` and ``analyze``: a page and a spec in, records out."""

from __future__ import annotations

import warnings
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar, overload

from model_scraper.asking import Answer, Llm, ask, checked
from model_scraper.confidence import ExtractionWarning
from model_scraper.document import Document, PageError, PageSource
from model_scraper.document.nodes import Node
from model_scraper.records.analysis import Analysis
from model_scraper.records.asking import (
    ListQuestion,
    layout_of,
    lists_to_offer,
    question_about,
)
from model_scraper.records.behind import with_rows_behind
from model_scraper.records.infer import Inference
from model_scraper.records.learnt import read_learnt
from model_scraper.records.reasons import why_none, why_these
from model_scraper.records.reuse import Reading, read_as_chosen, read_known, read_list
from model_scraper.records.table import Column
from model_scraper.signature import LEVELS, Confidence, Signature
from model_scraper.signature.checking import part_for
from model_scraper.signature.model import Known, signatures_in
from model_scraper.signature.nesting import assembled, nested_lists
from model_scraper.signature.record_selectors import pinned_nodes
from model_scraper.spec import PatternTimeout, Spec
from model_scraper.spec.model import Description

Item = TypeVar("Item")

NO_LIST = "the language model finds no list of such records"
_FEW_RECORDS = 6
_CONVINCING = 0.8


@overload
def extract(
    page: PageSource, spec: type[Item], url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> list[Item]: ...
@overload
def extract(
    page: PageSource, spec: Description, url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> list[dict[str, Any]]: ...
def extract(
    page: PageSource, spec: Any, url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> list[Any]:
    """The page's records. Where there are none, ``analyze`` says why.

    ``page`` is a str, bytes, a Selector or a Response. ``spec`` is a Spec, a dict, a path, the name of a
    ready spec, or an item class. Links are resolved against ``url``, and "2 days ago" counts from ``now``.
    ``llm`` is a function from a question to a language model's answer. It is called if something is not sure.
    An ``ExtractionWarning`` says when the records are doubtful, or entries were left out.
    """
    analysis = analyze(page, spec, url, now=now, llm=llm)
    if analysis.records and (analysis.confidence == "doubtful" or analysis.left_out):
        verdict = "doubtful" if analysis.confidence == "doubtful" else "incomplete"
        warnings.warn(f"the result is {verdict}: {analysis.reason}", ExtractionWarning, stacklevel=2)
    return analysis.records


@overload
def analyze(
    page: PageSource,
    spec: type[Item],
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> Analysis[Item]: ...
@overload
def analyze(
    page: PageSource,
    spec: Description,
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> Analysis[dict[str, Any]]: ...
def analyze(
    page: PageSource,
    spec: Any,
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> Analysis[Any]:
    """The page's records, with how sure they are and why.

    A ``signature`` from an earlier page, or several, is tried first. It is checked against what it gave then,
    and one that was learnt with another spec is never used.
    """
    checked(llm)
    loaded, offered = Spec.load(spec), signatures_in(signature)
    try:
        parsed = Document.of(page, url, now)
        loaded = loaded.for_url(parsed.url)
        known = [one for one in offered if one.fingerprint in loaded.fingerprints]
        reading = _read_corrected(parsed.with_locale(loaded.locale), loaded, known)
        if offered and not known:
            reading.change = "it was made for another spec"
        analysis = _analysis_of(reading, loaded)
        if llm and (asked := open_question(analysis)) and (answer := ask(llm, asked.question)):
            return answered(analysis, asked, answer)
    except (PageError, PatternTimeout) as refusal:
        return Analysis([], "doubtful", None, str(refusal), cause=getattr(refusal, "cause", "limit"))
    return analysis


def open_question(analysis: Analysis[Any]) -> ListQuestion | None:
    """What to ask a language model of an inferred page; None if all is sure."""
    if (inference := _unsure(analysis)) is None:
        return None
    lists = lists_to_offer(inference, analysis.confidence == "doubtful")
    return question_about(lists, inference.lists[0].assignment.plans, inference.groups)


def open_layout(analysis: Analysis[Any]) -> str:
    """The layout that ``open_question`` would ask about, at no cost; empty if there is none."""
    inference = _unsure(analysis)
    return layout_of(inference.winner or inference.lists[0]) if inference else ""


def _unsure(analysis: Analysis[Any]) -> Inference | None:
    reading = analysis.reading
    inference = reading.inference if reading and not (reading.reused or reading.origin) else None
    is_sure = {analysis.confidence, *analysis.attribute_confidence.values()} == {"sure"}
    return inference if inference and inference.lists and not is_sure else None


def answered(analysis: Analysis[Item], asked: ListQuestion, answer: Answer[Column]) -> Analysis[Item]:
    """The analysis by the list and the columns that the answer names."""
    assert analysis.reading and analysis.spec
    anew = _analysis_of(read_as_chosen(analysis.reading, analysis.spec, asked.chosen(answer)), analysis.spec)
    if anew.records:
        return replace(anew, reason=f"{anew.reason}; the language model chose the columns")
    return replace(anew, cause="no_list", reason=NO_LIST)


def _analysis_of(reading: Reading, spec: Spec) -> Analysis[Any]:
    if not reading.rows or reading.signature is None:
        cause, reason = why_none(reading.inference, spec)
        reason += f"; the saved signature no longer fits: {reading.change}" * bool(reading.change)
        return Analysis([], "doubtful", None, reason, cause=cause, reading=reading, spec=spec)
    return Analysis(
        [spec.build(assembled(spec.attributes, row.values)) for row in reading.rows],
        reading.signature.confidence,
        reading.signature,
        why_these(reading),
        _attribute_confidence(spec, reading.signature),
        _attribute_probability(spec, reading.signature),
        reused=reading.reused,
        left_out=reading.left_out,
        reading=reading,
        spec=spec,
    )


def _read_corrected(page: Document, spec: Spec, known: list[Signature]) -> Reading:
    """What the spec has learnt serves where no known signature does."""
    reading = _read(page, spec, known) if known else None
    if spec.learnt and not (reading and reading.reused) and (learnt := read_learnt(page, spec)):
        if learnt.change and learnt.signature:
            return replace(_read(page, spec, [learnt.signature]), reused=False)
        return learnt
    return reading or _read(page, spec, [])


def _read(page: Document, spec: Spec, known: list[Signature]) -> Reading:
    if page.data:
        return read_list(page, _scope(page, spec), spec, spec.attributes, known)
    if page.behind:
        return with_rows_behind(page, spec, lambda asked: _read_markup(page, asked, known))
    return _read_markup(page, spec, known)


def _read_markup(page: Document, spec: Spec, known: list[Signature]) -> Reading:
    in_json = None
    if known_in_json := [signature for signature in known if signature.embedded]:
        in_json = _read_json(page, spec, known_in_json)
        if in_json and in_json.reused:
            return in_json
    known = [signature for signature in known if not signature.embedded]
    if reading := _read_unmended(page, spec, known):
        return reading
    part = part_for(page, known) if not nested_lists(spec.attributes) else None
    if part and (reading := read_known(part, spec, known)):
        return reading
    reading = _read_whole(page, spec, known, in_json)
    if known_in_json and not reading.reused and not reading.change:
        reading.change = in_json.change if in_json else "the page's JSON has no such records"
    return reading


def _read_unmended(page: Document, spec: Spec, known: list[Signature]) -> Reading | None:
    """What a signature of format 1 reads in the tree that it knows, unless the mended tree gives more."""
    old = [signature for signature in known if signature.version == 1]
    if not old or page.unmended is None:
        return None
    before, mended = (
        read_list(d, _scope(d, spec), spec, spec.attributes, old) for d in (page.unmended, page)
    )
    return before if before.reused and len(before.rows) >= len(mended.rows) * mended.reused else None


def _read_whole(page: Document, spec: Spec, known: list[Signature], in_json: Reading | None) -> Reading:
    shown = read_list(page, _scope(page, spec), spec, spec.attributes, known)
    is_settled = _quality(shown) >= _CONVINCING and len(shown.rows) >= _FEW_RECORDS
    if shown.reused or is_settled or spec.within or spec.record:
        return shown
    in_json = in_json or _read_json(page, spec, [])
    return replace(in_json, change=shown.change) if in_json and _is_better(in_json, shown) else shown


def _scope(document: Document, spec: Spec) -> list[Node]:
    if spec.within is None:
        return document.nodes
    holders = pinned_nodes(document, spec.within.xpath)
    return list(
        dict.fromkeys(node for holder in holders for node in document.nodes[holder.index : holder.last])
    )


def _read_json(page: Document, spec: Spec, known: list[Signature]) -> Reading | None:
    document = page.embedded
    reading = document and read_list(document, document.nodes, spec, spec.attributes, known)
    if not reading or not reading.rows or reading.signature is None:
        return None
    return replace(reading, signature=replace(reading.signature, embedded=True))


def _is_better(in_json: Reading, shown: Reading) -> bool:
    """What a reader sees comes first, unless the JSON holds more of that list, or is a much better match."""
    if not shown.rows:
        return True
    key = next((key for key, value in shown.rows[0].values.items() if isinstance(value, str)), None)
    if key and {str(row.values[key]) for row in shown.rows} <= {str(row.values[key]) for row in in_json.rows}:
        cells = [sum(len(row.cells) for row in reading.rows) for reading in (shown, in_json)]
        return cells[1] > cells[0]
    return _quality(shown) < 0.5 and _quality(in_json) >= _CONVINCING and len(in_json.rows) > 3


def _quality(reading: Reading) -> float:
    winner = reading.inference.winner if reading.inference else None
    return (
        sum(ranked.probability for ranked in reading.inference.lists) if reading.inference and winner else 0.0
    )


def _attribute_confidence(spec: Spec, signature: Signature) -> dict[str, Confidence]:
    levels: dict[str, Confidence] = {name: inner.confidence for name, inner in signature.nested}
    for attribute in spec.attributes:
        own = [p.confidence for p in signature.profiles if f"{p.name}.".startswith(f"{attribute.name}.")]
        levels.setdefault(attribute.name, min(own, key=LEVELS.index, default="doubtful"))
    return {a.name: levels[a.name] for a in spec.attributes if not a.dont_extract}


def _attribute_probability(spec: Spec, signature: Signature) -> dict[str, float | None]:
    """Of a nested record it is that of its least likely part. A signature of format 1 holds none."""
    nested = dict(signature.nested)

    def least(name: str) -> float | None:
        own = [p for p in signature.profiles if f"{p.name}.".startswith(f"{name}.")]
        profiles = nested[name].profiles if name in nested else own
        return min((p.probability for p in profiles if p.probability is not None), default=None)

    return {a.name: least(a.name) for a in spec.attributes if not a.dont_extract}
