"""Values that stand above their records: the date over a day's events, the league over its matches."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.nodes import COLUMN, Node, Taken
from model_scraper.document.tables import title_column
from model_scraper.signature.node_selectors import Heading, NodeSelector, earlier_sibling, step_tag
from model_scraper.signature.template import Slot

_MOST_LEVELS = 12
_MOST_LEVELS_WITH_HEADINGS = 3
_MOST_KINDS = 4
_LONGEST_HEADING = 160


def heading_slots(
    document: Document, everyone: list[Node], records: list[Node]
) -> dict[Slot, list[NodeSelector]]:
    """The slots that the headings above the sampled records add to their template."""
    found: dict[tuple[int, str, str], list[Node | None]] = {}
    headings = _Headings(document, everyone)
    for row, record in enumerate(records) if records[0].tag != COLUMN else ():
        for levels, kind, heading in headings.above(record):
            for path, node in headings.texts_of(heading):
                found.setdefault((levels, kind, path), [None] * len(records))[row] = node
    slots: dict[Slot, list[NodeSelector]] = {}
    for key, nodes in found.items():
        slots.setdefault(tuple(nodes), []).append(Heading(*key))
    return slots


class _Headings:
    def __init__(self, document: Document, records: list[Node]) -> None:
        self._document = document
        self._records = records
        self._taken = Taken(records)
        self._kinds: dict[Node, list[str]] = {}
        self._texts: dict[Node, list[tuple[str, Node]]] = {}

    def above(self, record: Node) -> Iterator[tuple[int, str, Node]]:
        node, useful = record, 0
        for levels, parent in zip(range(_MOST_LEVELS), record.ancestors(), strict=False):
            kinds = self._heading_kinds(parent)
            found = [(kind, h) for kind in kinds if (h := earlier_sibling(self._document, node, kind))]
            for kind, heading in sorted(found, key=lambda pair: -pair[1].index)[:_MOST_KINDS]:
                yield levels, kind, heading
            useful += bool(found)
            holds_all = parent.holds(self._records[0]) and parent.holds(self._records[-1])
            if useful == _MOST_LEVELS_WITH_HEADINGS or (useful and holds_all and levels > 1):
                return
            node = parent

    def texts_of(self, heading: Node) -> list[tuple[str, Node]]:
        if heading not in self._texts:
            self._texts[heading] = self._in_block(heading) or self._in_head(heading)
        return self._texts[heading]

    def _in_block(self, heading: Node) -> list[tuple[str, Node]]:
        grid = self._document.grid_of(heading)
        is_header = heading.tag == "thead" or (
            grid and heading in grid.head and len(set(grid.slots[heading])) > 2
        )
        is_small = len(heading.leaves) <= 8 and heading.size <= _LONGEST_HEADING
        return list(_with_paths(heading, "")) if is_small and not is_header else []

    def _in_head(self, heading: Node) -> list[tuple[str, Node]]:
        """In a table's header, a title across it, and the one cell that tells it from the like tables."""
        rows = heading.children if heading.tag == "thead" else [heading]
        grid = self._document.grid_of(rows[-1]) if rows else None
        if grid is None or not (heading.tag == "thead" or heading in grid.head):
            return []
        cells = [row.children[0] for row in rows if len(row.children) == 1 and grid.width > 1]
        if grid.head and (column := title_column(self._document, grid)) is not None:
            cells += grid.slots[grid.head[-1]][column : column + 1]
        found = _with_paths(heading, "")
        return [(path, node) for path, node in found if any(cell.holds(node) for cell in cells)]

    def _heading_kinds(self, parent: Node) -> list[str]:
        """Kinds of child that are short and are no part of any record."""
        if parent not in self._kinds:
            self._kinds[parent] = [
                kind
                for kind, nodes in self._document.children_by_kind(parent).items()
                if (nodes[0].size <= _LONGEST_HEADING or nodes[0].tag == "thead")
                and not any(node in self._taken for node in nodes[:20])
                and not self._comes_with_each_record(nodes)
            ]
        return self._kinds[parent]

    def _comes_with_each_record(self, nodes: list[Node]) -> bool:
        """What comes once with each record is a part of it, and runs of siblings take it in."""
        usual = 0.6 if nodes[0].index > self._records[0].index else 0.9
        return len(nodes) > max(2, usual * len(self._records))


def _with_paths(node: Node, path: str) -> Iterator[tuple[str, Node]]:
    yield path, node
    counts: dict[str, int] = {}
    for child in node.children:
        tag = step_tag(child)
        counts[tag] = counts.get(tag, 0) + 1
        if child.has_text and child.flow is node.flow:
            yield from _with_paths(child, f"{path}{' > ' * bool(path)}{tag}[{counts[tag]}]")
