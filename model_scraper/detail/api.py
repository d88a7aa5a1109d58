"""``extract_detail`` and ``analyze_detail``: a page and a spec in, one record out."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar, overload

from model_scraper.asking import Answer, Llm, Question, ask, checked
from model_scraper.confidence import ExtractionWarning
from model_scraper.detail.analysis import DetailAnalysis, analysis_of, is_kept
from model_scraper.detail.asking import as_answered, as_answered_before, layout_of, question_about
from model_scraper.detail.candidates import Candidate
from model_scraper.detail.inference import Inference, infer
from model_scraper.detail.reuse import Attempt, attempt, fingerprint_of
from model_scraper.detail.template import Template
from model_scraper.detail.values import why_incomplete
from model_scraper.document import Document, PageError, PageSource
from model_scraper.keyed import keyed_record
from model_scraper.scoring import shipped_detail_model
from model_scraper.signature import Signature
from model_scraper.signature.model import Known, signatures_in
from model_scraper.signature.nesting import assembled
from model_scraper.spec import PatternTimeout, Spec
from model_scraper.spec.model import Description
from model_scraper.spec.plan import plans_of

Item = TypeVar("Item")

_WORTH_ASKING = 0.05  # the least probability of a page about which a language model is asked


@overload
def extract_detail(
    page: PageSource, spec: type[Item], url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> Item | None: ...
@overload
def extract_detail(
    page: PageSource, spec: Description, url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> dict[str, Any] | None: ...
def extract_detail(
    page: PageSource, spec: Any, url: str = "", *, now: datetime | None = None, llm: Llm | None = None
) -> Any:
    """The one record that the page is about. Where it is None, ``analyze_detail`` says why.

    The arguments are those of ``extract``. An ``ExtractionWarning`` says when the record is doubtful.
    """
    analysis = analyze_detail(page, spec, url, now=now, llm=llm)
    if analysis.record is not None and analysis.confidence == "doubtful":
        warnings.warn(f"the result is doubtful: {analysis.reason}", ExtractionWarning, stacklevel=2)
    return analysis.record


@overload
def analyze_detail(
    page: PageSource,
    spec: type[Item],
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> DetailAnalysis[Item]: ...
@overload
def analyze_detail(
    page: PageSource,
    spec: Description,
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> DetailAnalysis[dict[str, Any]]: ...
def analyze_detail(
    page: PageSource,
    spec: Any,
    url: str = "",
    signature: Known = None,
    *,
    now: datetime | None = None,
    llm: Llm | None = None,
) -> DetailAnalysis[Any]:
    """The one record that the page is about, with how sure it is and why.

    A ``signature`` from an earlier page of the site, or several, is tried first, and checked.
    """
    checked(llm)
    loaded, offered = Spec.load(spec), signatures_in(signature)
    try:
        parsed = Document.of(page, url, now)
    except PageError as refusal:
        return DetailAnalysis(None, "doubtful", 0.0, str(refusal))
    analysis = read_detail(parsed, loaded.for_url(parsed.url), offered)
    if llm and (question := open_question(analysis)) and (answer := ask(llm, question)):
        return answered(analysis, answer)
    return analysis


def read_detail(
    page: Document,
    spec: Spec,
    signatures: Sequence[Signature] = (),
    listed: Mapping[str, Any] | None = None,
    template: Template | None = None,
) -> DetailAnalysis[Any]:
    """Read with what a crawl knows: the list's record, and the site's template, which learns this page."""
    document = page.with_locale(spec.locale)
    try:
        if document.data:
            return _of_data(document, spec)
        old = _best_attempt(document, spec, signatures)
        if old and old.row and not (old.change or old.news):
            chances = {profile.name: profile.probability for profile in old.signature.profiles}
            return analysis_of(
                spec, old.row.values, old.signature.complete, chances, "", reused=True, attempt=old
            )
        inference = infer(document, spec, shipped_detail_model(), listed, template or ())
        if template is not None:
            template.learn(inference.survey.title_key or page.url, inference.survey.texts())
        return _of_inference(as_answered_before(inference, old) if old else inference, spec, old)
    except PatternTimeout as error:
        return DetailAnalysis(None, "doubtful", 0.0, str(error), values=assembled(spec.attributes, {}))


def standing_alone(spec: Spec) -> Spec:
    """The spec of a detail page that no list led to. It may lack what only the list shows."""
    if not (spec.detail and spec.detail.spec):
        return spec
    listed = tuple(replace(attribute, optional=True) for attribute in spec.attributes)
    return replace(spec, attributes=listed + spec.detail.spec.attributes)


def open_layout(analysis: DetailAnalysis[Any]) -> str:
    """The page's layout, if a language model's answer could change what it gives."""
    inference = analysis.inference
    is_open = inference and not analysis.reused and analysis.confidence != "sure"
    return layout_of(inference) if inference and is_open and inference.probability >= _WORTH_ASKING else ""


def open_question(analysis: DetailAnalysis[Any]) -> Question[Candidate] | None:
    return question_about(analysis.inference) if analysis.inference and open_layout(analysis) else None


def answered(analysis: DetailAnalysis[Item], answer: Answer[Candidate]) -> DetailAnalysis[Item]:
    assert analysis.inference and analysis.spec
    return _of_inference(as_answered(analysis.inference, answer), analysis.spec, None)


def _best_attempt(page: Document, spec: Spec, signatures: Sequence[Signature]) -> Attempt | None:
    """The first that fits with no news, or else the one that came nearest."""
    attempts = []
    for signature in signatures:
        if signature.fingerprint != fingerprint_of(spec):
            attempts.append(Attempt(signature, page, change="it was made for another spec, or for a list"))
            continue
        attempts.append(found := attempt(page, spec, signature))
        if not (found.change or found.news):
            return found
    return min(attempts, key=lambda one: (one.row is None, bool(one.change), len(one.news)), default=None)


def _of_inference(inference: Inference, spec: Spec, old: Attempt | None) -> DetailAnalysis[Any]:
    chances = {plan.key: inference.probability_of(plan) for plan in inference.plans}
    reason = inference.rejection_reason
    reused = bool(old and not reason and is_kept(old, inference))
    old = replace(old, change="" if reused else old.change or "it reads a different value") if old else None
    workings = {"reused": reused, "inference": inference, "attempt": old}
    return analysis_of(spec, inference.row.values, inference.probability, chances, reason, **workings)


def _of_data(document: Document, spec: Spec) -> DetailAnalysis[Any]:
    """JSON and XML name their values by keys, so nothing is inferred."""
    values = assembled(spec.attributes, found := keyed_record(document, spec)) | found
    plans = plans_of(spec.attributes, spec.by_example)
    return analysis_of(spec, values, 1.0, dict.fromkeys(values, 1.0), why_incomplete(values, plans))
