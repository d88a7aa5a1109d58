"""The one record that a page of data is about, read by its keys alone."""

from __future__ import annotations

from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import Node
from model_scraper.keyed.columns import NAMED, alternatives
from model_scraper.keyed.lists import KeyedList, keyed_lists
from model_scraper.signature.nesting import assembled, flattened, nested_lists
from model_scraper.signature.rows import Row, is_whole, read_rows
from model_scraper.spec import Attribute, Spec
from model_scraper.spec.plan import plans_of


def keyed_record(document: Document, spec: Spec) -> dict[str, Any]:
    """The values by flattened name. They are all None where the page holds a list of such records."""
    plans = plans_of(flattened(spec.attributes), spec.by_example)
    best = max(keyed_lists(document, plans), key=lambda one: one.score, default=None)
    if best is None or len(best.records) > 1:
        return dict.fromkeys(plan.key for plan in plans)
    return _rows(best, spec.attributes, spec.by_example)[0].values


def _rows(found: KeyedList, attributes: tuple[Attribute, ...], by_example: bool) -> list[Row]:
    document, selectors = found.document, {}
    for plan in found.plans:
        if (named := found.named(plan)) and named[0].score >= NAMED:
            selectors[plan.key] = (named[0].selector, *alternatives(named[0], named))
    rows = read_rows(document, found.records, selectors, found.plans)
    for name, attribute in nested_lists(attributes).items():
        for row in rows:
            row.values[name] = _nested(document, row.node, attribute, by_example)
    return rows


def _nested(document: Document, record: Node, attribute: Attribute, by_example: bool) -> list[dict[str, Any]]:
    plans = plans_of(flattened(attribute.attributes), by_example)
    lists = keyed_lists(document, plans, set(document.descendants(record)))
    rows = _rows(lists[0], attribute.attributes, by_example) if lists else []
    return [assembled(attribute.attributes, row.values) for row in rows if is_whole(row, plans)]
