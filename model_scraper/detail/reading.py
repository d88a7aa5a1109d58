"""From a page and a spec to the one record that the page is about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from model_scraper.detail.choice import missing_from, read_record
from model_scraper.detail.survey import survey
from model_scraper.detail.template import Template
from model_scraper.document import Document, Element
from model_scraper.document.nodes import Node
from model_scraper.keyed import keyed_record
from model_scraper.signature.nesting import assembled
from model_scraper.spec import PatternTimeout, Spec
from model_scraper.spec.plan import AttributePlan, plans_of


@dataclass(frozen=True)
class Detail:
    values: dict[str, Any]  # every key; None, or an empty list, where the page has no value
    missing: tuple[str, ...]  # the required attributes among those
    reason: str  # why the page is not about such a record; empty if it is


def read_detail(
    page: Document, spec: Spec, known: Mapping[str, object] | None = None, template: Template | None = None
) -> Detail:
    """Read with what a crawl knows: the list's record, and the site's template, which learns this page."""
    plans = plans_of(spec.attributes, spec.by_example)
    document = page.with_locale(spec.locale)
    if document.data:
        return _read_data(document, spec)
    found = survey(document, known or {}, template or Template(), _pinned_scope(document, spec))
    try:
        record, reason = read_record(found, plans), ""
    except PatternTimeout as error:
        record, reason = dict.fromkeys(plan.key for plan in plans), str(error)
    if template is not None:
        template.learn(found.title.text if found.title else page.url, found.texts())
    missing = missing_from(record, plans)
    return Detail(assembled(spec.attributes, record), missing, reason or _verdict(record, missing, plans))


def _read_data(document: Document, spec: Spec) -> Detail:
    plans = plans_of(spec.attributes, spec.by_example)
    try:
        record, reason = keyed_record(document, spec), ""
    except PatternTimeout as error:
        record, reason = dict.fromkeys(plan.key for plan in plans), str(error)
    missing = missing_from(record, plans)
    return Detail(assembled(spec.attributes, record), missing, reason or _verdict(record, missing, plans))


def _verdict(record: dict[str, Any], missing: tuple[str, ...], plans: Sequence[AttributePlan]) -> str:
    """One gap among many values is a null. A third of the required ones means another kind of page."""
    if missing and 3 * len(missing) >= sum(plan.required for plan in plans):
        return f"no value for {', '.join(missing)}"
    return "" if any(value not in (None, []) for value in record.values()) else "no attribute has a value"


def _pinned_scope(document: Document, spec: Spec) -> Node | None:
    """The one element that the site's ``record`` or ``within`` selects. They may be meant for its lists."""
    for pin in filter(None, (spec.record, spec.within)):
        found = document.tree.xpath(pin.xpath)
        if isinstance(found, list) and len(found) == 1 and isinstance(found[0], Element):
            return document.node_of.get(found[0])
    return None
