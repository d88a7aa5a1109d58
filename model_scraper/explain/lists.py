"""A list of the page as an explanation needs it: its layouts, its columns, and the lists inside it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from model_scraper.document import Document
from model_scraper.document.nodes import COLUMN, RUN, Node, class_kind
from model_scraper.records.analysis import Alternative
from model_scraper.records.keyed import KeySearch, KeyTable, keyed_layout
from model_scraper.records.learnt import entries_in
from model_scraper.records.reuse import read_list
from model_scraper.records.sets.proposing import RecordSet
from model_scraper.records.sets.ranking import RankedSet, Search
from model_scraper.records.sets.selectors import record_selectors
from model_scraper.scoring import shipped_model
from model_scraper.signature import Layout, Signature
from model_scraper.signature.nesting import flattened
from model_scraper.signature.storage import write_value
from model_scraper.spec import Attribute, Pin, Spec
from model_scraper.spec.model import ABSENT, NOWHERE
from model_scraper.spec.plan import AttributePlan, plans_of
from model_scraper.wording import printable

Path = tuple[str, ...]  # an attribute's name, after those of the records that it is nested in


@dataclass(frozen=True)
class PageList:
    path: Path  # empty, unless it is a nested list
    attributes: tuple[Attribute, ...]
    layouts: tuple[Layout, ...]
    ranked: RankedSet | None  # None for a nested list that was not found
    nested: Mapping[Path, PageList]


def members(attributes: tuple[Attribute, ...], path: Path = ()) -> Iterator[tuple[Path, Attribute]]:
    """A record's values and its nested lists, each with its path, in the spec's order."""
    for attribute in attributes:
        if attribute.attributes and attribute.count is None:
            yield from members(attribute.attributes, (*path, attribute.name))
        else:
            yield (*path, attribute.name), attribute


def inferred_list(
    spec: Spec, ranked: RankedSet, signature: Signature | None = None, path: Path = ()
) -> PageList:
    """A list that inference has read. The one that won has a ``signature``."""
    attributes, document = _attributes_at(spec, path), ranked.assignment.table.document
    layouts = signature.layouts if signature else (_layout_of(spec, ranked),)
    nested = {}
    for own, attribute in _nested_lists(attributes):
        scope = [node for entry in entries_in(document, layouts) for node in document.descendants(entry)]
        inner = PageList(path + own, attribute.attributes, (), None, {})
        reading = None if attribute.is_absent else read_list(document, scope, spec, inner.attributes, [])
        if reading and (inference := reading.inference) and inference.lists:
            known = dict(signature.nested).get(".".join(own)) if signature else reading.signature
            best = inference.winner or inference.lists[0]
            if known or best.assignment.unmet:
                inner = inferred_list(spec, best, known, inner.path)
        nested[own] = inner
    return PageList(path, attributes, layouts, ranked, nested)


def learnt_list(document: Document, spec: Spec, signature: Signature | None, path: Path = ()) -> PageList:
    """A list that was read with no inference. Its columns are assigned as if each were pinned."""
    attributes = _attributes_at(spec, path)
    if signature is None:
        return PageList(path, attributes, (), None, {})
    layout = max(signature.layouts, key=lambda layout: len(entries_in(document, (layout,))))
    held = tuple(_held(plan, layout) for plan in plans_of(flattened(attributes), spec.by_example))
    entries = sorted(entries_in(document, (layout,)), key=lambda node: node.index)
    records = RecordSet(entries, layout.records[0].split)
    plans, model = plans_of(held, spec.by_example), shipped_model()
    keyed = KeySearch(document, entries).ranked(plans, model) if document.data else []
    ranked = keyed[0] if keyed else Search(document, []).read(records, 1, plans, model)
    nested = {
        own: learnt_list(document, spec, dict(signature.nested).get(".".join(own)), path + own)
        for own, _ in _nested_lists(attributes)
    }
    return PageList(path, attributes, signature.layouts, replace(ranked, probability=1.0), nested)


def _held(plan: AttributePlan, layout: Layout) -> Attribute:
    selectors = dict(layout.values).get(plan.key)
    pin = Pin(NOWHERE, stored=json.dumps(write_value(selectors[0]))) if selectors else ABSENT
    return replace(plan.attribute, type=plan.type.name, pin=plan.attribute.pin or pin)


def _layout_of(spec: Spec, ranked: RankedSet) -> Layout:
    if isinstance(ranked.assignment.table, KeyTable):
        return keyed_layout(ranked, "")
    layout = Alternative(ranked, "", spec).layout
    if not ranked.assignment.unmet:
        return layout
    # No entry is whole yet, so the selectors must keep out every stranger.
    document, found = ranked.assignment.table.document, ranked.record_set
    return replace(layout, records=record_selectors(document, found.records, found.split, list))


def _nested_lists(attributes: tuple[Attribute, ...]) -> list[tuple[Path, Attribute]]:
    return [(path, attribute) for path, attribute in members(attributes) if attribute.attributes]


def _attributes_at(spec: Spec, path: Path) -> tuple[Attribute, ...]:
    attributes = spec.attributes
    for name in path:
        attributes = next(attribute for attribute in attributes if attribute.name == name).attributes
    return attributes


def list_in_words(records: list[Node]) -> str:
    """A list as ``8 × li.card in ul.grid``."""
    first = records[0]
    kind = {RUN: "group of siblings", COLUMN: "table column"}.get(first.tag, class_kind(first))
    landmarks = ("main", "aside", "nav", "header", "footer", "table")
    holder = next((node for node in first.ancestors() if node.classes or node.tag in landmarks), None)
    return printable(f"{len(records)} × {kind}" + (f" in {class_kind(holder)}" if holder else ""))
