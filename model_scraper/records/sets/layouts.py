"""From the groups that belong to a list to the layouts that find them again."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from model_scraper.document import Document
from model_scraper.document.nodes import Node, Taken
from model_scraper.document.tables import header_row
from model_scraper.records.choice.selectors import Selectors
from model_scraper.records.sets.proposing import RecordSet
from model_scraper.records.sets.selectors import record_selectors
from model_scraper.records.sets.widening import Group, thread_tops
from model_scraper.signature import Layout
from model_scraper.signature.record_selectors import without_figures
from model_scraper.signature.rows import extract_rows, whole_rows
from model_scraper.spec.plan import AttributePlan


def layouts_of(document: Document, members: list[Group], strangers: list[Group]) -> tuple[Layout, ...]:
    """One layout for each set of selectors that read the members, the chosen list's first."""
    by_reading: dict[int, list[Group]] = defaultdict(list)
    for group in members:
        by_reading[id(group.reading)].append(group)
    judged = Taken([row.node for group in (*members, *strangers) for row in group.rows])
    layouts: list[Layout] = []
    for groups in by_reading.values():
        reading, selectors = groups[0].reading, groups[0].selectors
        plans = reading.assignment.plans
        nodes = {row.node for group in groups for row in group.rows}
        # Entries that lack a value here may have it on the next page, and are counted as left out.
        parents = {node.parent for node in nodes}
        nodes.update(n for n in reading.record_set.records if n.parent in parents and n not in judged)
        records = RecordSet(sorted(nodes, key=lambda node: node.index), reading.record_set.split)
        if not layouts and (thread := _thread(document, groups, plans)):
            return (thread,)
        layouts.append(layout_of(document, records, selectors, plans))
    return tuple(layouts)


def layout_of(
    document: Document, record_set: RecordSet, selectors: Selectors, plans: tuple[AttributePlan, ...]
) -> Layout:
    def whole(nodes: list[Node]) -> list[Node]:
        return [row.node for row in whole_rows(document, nodes, selectors, plans)]

    found = record_selectors(document, record_set.records, record_set.split, whole)
    header = () if found[0].header else without_figures(header_row(document, record_set.records))
    return Layout(found, tuple(selectors.items()), header)


def _thread(document: Document, groups: list[Group], plans: tuple[AttributePlan, ...]) -> Layout | None:
    """One layout for records at every depth, where they hold each other and each has values of its own."""
    records = [row.node for group in groups if group.is_own for row in group.rows]
    tops = thread_tops(document, records) if records and len(plans) > 1 else []
    if not tops:
        return None
    plain = layout_of(document, RecordSet(tops), groups[0].selectors, plans)
    thread = replace(plain, records=tuple(replace(one, threaded=True) for one in plain.records))
    nodes = [row.node for row in extract_rows(document, [thread], plans)[0]]
    is_nested = any(outer.holds(inner) for outer, inner in pairwise(nodes))
    return thread if is_nested and len(set(records) & set(nodes)) >= 0.9 * len(records) else None
