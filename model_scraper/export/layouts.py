"""A signature's templates as an exported spider's layouts."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from model_scraper.document import Document
from model_scraper.document.nodes import Node, text_of
from model_scraper.export.places import Column, places_for
from model_scraper.export.plain import shapes, texts
from model_scraper.export.plain.reading import Field
from model_scraper.export.plain.reading import Layout as PlainLayout
from model_scraper.signature import Layout, Signature
from model_scraper.signature.nesting import flattened
from model_scraper.signature.reading import Formats
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.rows import Row, whole_rows
from model_scraper.signature.xpaths import header_test, holds, records_xpath, run_edges
from model_scraper.spec import Attribute
from model_scraper.spec.plan import AttributePlan, plans_of

_MOST_RECORDS_COMPARED = 60


class Layouts:
    def __init__(self, document: Document, by_example: bool, fresh_tree: Callable[[], Any]) -> None:
        """``fresh_tree`` gives the page as the spider has it. Grouping records changes that tree."""
        self._document, self._by_example, self._fresh_tree = document, by_example, fresh_tree

    def of(
        self, signature: Signature, attributes: tuple[Attribute, ...], depth: int = 0
    ) -> list[PlainLayout]:
        """``depth`` is the length of the path to the record that holds these, if one does."""
        return [
            self._layout(signature, template, rule, attributes, depth)
            for template in signature.layouts
            for rule in template.records
        ]

    def _layout(
        self,
        signature: Signature,
        template: Layout,
        rule: RecordSelector,
        attributes: tuple[Attribute, ...],
        depth: int,
    ) -> PlainLayout:
        plans = plans_of(flattened(attributes), self._by_example)
        addresses, layout = dict(template.values), _bare_layout(template, rule)
        nodes = rule.find(self._document)
        rows = whole_rows(self._document, nodes, addresses, plans, signature.formats)
        pairs = _paired(nodes, rows, layout.find(self._fresh_tree()))[:_MOST_RECORDS_COMPARED]

        def field(attribute: Attribute, prefix: str) -> Field:
            key = prefix + attribute.name
            if attribute.type != "record":
                plan = next(plan for plan in plans if plan.key == key)
                places = places_for(
                    Column(self._document, plan, pairs, signature.formats.get(key, Formats())),
                    addresses.get(key, ()),
                )
                return _field(attribute, plan, places, rows)
            if attribute.count is None:
                inner = [PlainLayout(".", {a.name: field(a, f"{key}.") for a in attribute.attributes})]
            else:
                nested = dict(signature.nested).get(key)
                inner = self.of(nested, attribute.attributes, len(rule.path)) if nested else []
            is_required = not (attribute.optional or attribute.is_absent or self._by_example)
            return Field(inner, is_required, attribute.count is not None, keep=not attribute.dont_extract)

        layout.fields = {attribute.name: field(attribute, "") for attribute in attributes}
        layout.xpath = records_xpath(rule, depth)
        if self._by_example:
            count = sum(not attribute.is_absent for attribute in attributes)
            layout.least = (count + (count == 2) + 1) // 2
        return layout


def _bare_layout(template: Layout, rule: RecordSelector) -> PlainLayout:
    group: tuple[Any, ...] = (shapes.columns,) if rule.transposed else ()
    if rule.split and rule.split.mode == "every":
        group = (shapes.runs, "", "", int(rule.split.key))
    elif rule.split:
        group = (shapes.runs, *run_edges(rule.split))
    tests = [holds(rule.has)] if rule.has and rule.split else []
    tests += [f"not({words})"] if (words := header_test(template.header)) else []
    tests += [f"count(td | th) = {rule.width}"] if rule.width and not group else []
    return PlainLayout(records_xpath(rule), {}, group, " and ".join(tests), rule.hidden)


def _paired(nodes: list[Node], rows: list[Row], elements: list[Any]) -> list[tuple[Row, Any]]:
    """Each of the engine's rows with the spider's element for it: by place, or failing that by text."""
    if len(nodes) == len(elements):
        by_place = {node.index: element for node, element in zip(nodes, elements, strict=True)}
        return [(row, by_place[row.node.index]) for row in rows]
    by_text = {"".join(texts.text_of(element).split()): element for element in elements}
    keyed = ((row, "".join(text_of(row.node).split())) for row in rows)
    return [(row, by_text[key]) for row, key in keyed if key in by_text]


def _field(attribute: Attribute, plan: AttributePlan, places: list[Any], rows: list[Row]) -> Field:
    return Field(
        places,
        required=plan.required and not plan.from_example,
        many=plan.many,
        link=plan.kind in ("link", "image"),
        default=next((row.values[plan.key] for row in rows if plan.key not in row.cells), None),
        greater_than="" if plan.many else attribute.greater_than or "",
        keep=not attribute.dont_extract,
    )
