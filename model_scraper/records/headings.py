"""Values that stand above their records: the date over a day's events, the league over its matches."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.nodes import COLUMN, Node, Taken
from model_scraper.signature.node_naming import name_nodes
from model_scraper.signature.node_selectors import (
    Heading,
    NodeSelector,
    TagPath,
    earlier_sibling,
)

_MOST_LEVELS = 12
_MOST_LEVELS_WITH_HEADINGS = 3
_MOST_KINDS = 5
_LONGEST_HEADING = 160


class Headings:
    def __init__(self, document: Document, records: list[Node]) -> None:
        self._document = document
        self._records = records
        self._taken = Taken(records)
        self._kinds: dict[Node, list[str]] = {}
        self._inside: dict[Node, list[tuple[str, Node]]] = {}

    def name_nodes(self, record: Node) -> Iterator[tuple[NodeSelector, Node]]:
        if record.tag == COLUMN:
            return
        node, useful = record, 0
        for levels, parent in zip(range(_MOST_LEVELS), record.ancestors(), strict=False):
            found = [
                (k, h) for k in self._heading_kinds(parent) if (h := earlier_sibling(self._document, node, k))
            ]
            for kind, heading in sorted(found, key=lambda pair: -pair[1].index)[:_MOST_KINDS]:
                for path, inner in self._nodes_of(heading):
                    yield Heading(levels, kind, path), inner
            useful += bool(found)
            if useful == _MOST_LEVELS_WITH_HEADINGS or (useful and self._holds_all(parent) and levels > 1):
                return
            node = parent

    def _heading_kinds(self, parent: Node) -> list[str]:
        """Kinds of child that are short and are no part of any record."""
        if parent not in self._kinds:
            self._kinds[parent] = [
                kind
                for kind, nodes in self._document.children_by_kind(parent).items()
                if nodes[0].end - nodes[0].start <= _LONGEST_HEADING
                and not any(node in self._taken for node in nodes[:20])
                and not self._comes_with_each_record(nodes)
            ]
        return self._kinds[parent]

    def _comes_with_each_record(self, nodes: list[Node]) -> bool:
        """What comes once with each record is a part of it, and runs of siblings take it in."""
        usual = 0.6 if nodes[0].index > self._records[0].index else 0.9
        return len(nodes) > max(2, usual * len(self._records))

    def _holds_all(self, node: Node) -> bool:
        return node.holds(self._records[0]) and node.holds(self._records[-1])

    def _nodes_of(self, heading: Node) -> list[tuple[str, Node]]:
        if heading not in self._inside:
            small = heading.stop - heading.first <= 8 and heading.end - heading.start <= _LONGEST_HEADING
            named = name_nodes(self._document, heading) if small and heading.tag != "thead" else ()
            self._inside[heading] = [
                (locator.path, node)
                for locator, node in named
                if isinstance(locator, TagPath) and node.end > node.start and "[-1]" not in locator.path
            ]
        return self._inside[heading]
