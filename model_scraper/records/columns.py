"""Columns of a sample of records. One address across the records is one column; equal ones collapse."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.flags import HIDDEN
from model_scraper.document.nodes import TEXT, Node
from model_scraper.records.headings import Headings
from model_scraper.records.proposals import figure_cuts, has_own_lines, text_cuts
from model_scraper.shortcuts import lazy
from model_scraper.signature.node_naming import name_nodes
from model_scraper.signature.node_selectors import (
    After,
    Before,
    ClassPath,
    Heading,
    Icon,
    LinkText,
    Mark,
    NodeSelector,
    TagPath,
    is_own_text,
)
from model_scraper.signature.text_ops import (
    EachDate,
    EachNumber,
    EachPiece,
    EachTime,
    Form,
    Matching,
    TextOp,
)
from model_scraper.signature.value_selectors import (
    IMAGE,
    LINK,
    PLAYERS,
    ValueSelector,
    pinned_selector,
    read_source,
)
from model_scraper.spec.plan import AttributePlan

_VALUE_ATTRIBUTES = frozenset(("title", "datetime", "content", "alt", "aria-label", "value"))
_LONGEST_ATTRIBUTE = 400
_FIRST_TEXT = f" > {TEXT}[1]"


class Column:
    def __init__(
        self, sample: Sample, cells: list[Cell | None], address: ValueSelector, origin: Column | None
    ) -> None:
        self.sample = sample
        self.cells = cells
        self.addresses = [address]
        self.origin = origin  # the column that this one was cut from
        self.items: list[list[Cell]] | None = None  # of a list: each record's values; `cells` has the first
        self.present = [cell for cell in cells if cell]
        self.memo: dict[Any, Any] = {}

    @property
    def address(self) -> ValueSelector:
        return self.addresses[0]

    @lazy
    def texts(self) -> list[str]:
        return [cell.text for cell in self.present]

    @lazy
    def all_cells(self) -> list[Cell]:
        return self.present if self.items is None else [cell for cells in self.items for cell in cells]

    @lazy
    def spans(self) -> set[tuple[Any, ...]]:
        return {cell[:3] for cell in self.all_cells}

    @lazy
    def lines(self) -> int:
        """How many lines a usual cell has."""
        return 1 + sorted(c.source.count("\n", c.start, c.end) for c in self.present)[len(self.present) // 2]

    def __repr__(self) -> str:
        return f"Column({self.address}, {[text[:30] for text in self.texts[:3]]})"


class Sample:
    """A few records of a list, and their columns of each kind, made when first asked for."""

    def __init__(
        self,
        document: Document,
        everyone: list[Node],
        records: list[Node],
        plans: tuple[AttributePlan, ...],
        least: int,
    ) -> None:
        self.document = document
        self.everyone = everyone
        self.records = records
        self.plans = plans
        self.least = least  # cells that a column needs
        self.ruled_out: set[NodeSelector] = set()  # by an earlier look at this list
        self.anchor: int | None = None  # the record that the example seems to be
        self.memo: dict[Any, Any] = {}

    def columns(self, plan: AttributePlan) -> list[Column]:
        """The columns that may hold an attribute, apart from pieces of texts."""
        if plan.attribute.pin:
            return self._pinned(plan, plan.attribute.pin.xpath)
        if plan.many:
            return self._lists(plan)
        if plan.kind in ("link", "image"):
            return self._of_source(LINK if plan.kind == "link" else IMAGE)
        if plan.kind == "map":
            return list(self.texts)
        if plan.picks:
            return (
                self._patterned(plan)
                if plan.kind == "text"
                else self._figures(plan.kind, self._patterned(plan))
            )
        if plan.kind == "text":
            texts = self.texts if plan.plays("long_text") or plan.attribute.example else self.fields
            return [*texts, *self._unique(self._patterned(plan), {_key(column): column for column in texts})]
        if plan.kind not in self.memo:
            self.memo[plan.kind] = self._figures(plan.kind, self.texts)
        return list(self.memo[plan.kind])

    def pieces(self, columns: list[Column]) -> list[Column]:
        """The pieces of these texts and theirs, and the record's labelled values."""
        usual = (c for c in columns if 3 * len(c.present) >= len(c.cells) or c in columns[:3])
        return self.pieces_of([*self._whole_record, *usual])

    def pieces_of(self, columns: list[Column]) -> list[Column]:
        found = []
        for column in dict.fromkeys(columns):
            if not column.address.source and not column.address.ops:
                pieces = self._pieces_of(column, 0)
                found += [*pieces, *(part for piece in pieces for part in self._pieces_of(piece, 1))]
        return list(dict.fromkeys(found))

    def _pieces_of(self, column: Column, depth: int) -> list[Column]:
        if "pieces" not in column.memo:
            made = (self._cut(column, cut) for cut in text_cuts(column, depth))
            column.memo["pieces"] = [piece for piece in map(self._known, made) if piece and piece.address.ops]
        return column.memo["pieces"]  # type: ignore[no-any-return]

    def _known(self, column: Column) -> Column | None:
        """This piece, or an equal one that another text gave."""
        self._unique([column], self._seen)
        return self._seen[_key(column)] if len(column.present) >= self.least else None

    @lazy
    def _seen(self) -> dict[Any, Column]:
        return {_key(column): column for column in self.texts}

    @lazy
    def _whole_record(self) -> list[Column]:
        return [column for column in self.texts[:1] if column.address == ValueSelector(TagPath(""))]

    @lazy
    def fields(self) -> list[Column]:
        """The texts that are not whole blocks of several fields."""
        return [column for column in self.texts if column.lines < 4 or has_own_lines(column.present[0].node)]

    def unused(self, kept: Iterable[Column]) -> set[NodeSelector]:
        """The locators that none of these columns comes from."""
        used = {address.node for column in kept for address in column.addresses}
        return {
            locator for locators in self._nodes.values() if used.isdisjoint(locators) for locator in locators
        }

    @lazy
    def _nodes(self) -> dict[tuple[Node | None, ...], list[NodeSelector]]:
        size = len(self.records)
        headings = Headings(self.document, self.everyone)
        found: dict[NodeSelector, list[Node | None]] = {}
        for position, record in enumerate(self.records):
            for named in (name_nodes(self.document, record), headings.name_nodes(record)):
                for locator, node in named:
                    nodes = found.get(locator) or found.setdefault(locator, [None] * size)
                    if nodes[position] is None:
                        nodes[position] = node
        columns = defaultdict(list)
        for locator, nodes in found.items():
            if (
                isinstance(locator, TagPath | ClassPath)
                and locator.path.endswith(_FIRST_TEXT)
                and None in nodes
            ):
                nodes = _with_own_texts(
                    nodes, found.get(type(locator)(locator.path.removesuffix(_FIRST_TEXT)))
                )
            # A text that stands by one value only is another value, not a label.
            least = (
                max(self.least, min(2, size))
                if isinstance(locator, After | Before | Icon | LinkText)
                else self.least
            )
            if size - nodes.count(None) >= least:
                columns[tuple(nodes)].append(locator)
        return {
            nodes: locators
            for nodes, locators in columns.items()
            if not self.ruled_out.issuperset(locators) or locators[0] == TagPath("")
        }

    @lazy
    def texts(self) -> list[Column]:
        """Each node's text, and the attributes that may hold a value."""
        columns = self._of_source("")
        for nodes, locators in self._nodes.items():
            node = next(filter(None, nodes))
            if node.tag[0] != "#" and not isinstance(locators[0], Heading):
                for name, value in node.element.items():
                    if self._may_be_value(str(name), str(value)) and value != node.text:
                        columns += self._read(nodes, locators, str(name))
        return self._unique(columns)

    def _may_be_value(self, name: str, value: str) -> bool:
        if name in _VALUE_ATTRIBUTES:
            return 0 < len(value) <= _LONGEST_ATTRIBUTE
        is_data = name.startswith("data-") and len(value) < 200 and value[:1] not in "{[/"
        return is_data and any(plan.name.match(name[5:]) > 0.6 for plan in self.plans)

    def _of_source(self, source: str) -> list[Column]:
        if source not in self.memo:
            found = (
                c for nodes, locators in self._nodes.items() for c in self._read(nodes, locators, source)
            )
            self.memo[source] = self._unique(found)
        return list(self.memo[source])

    def _read(
        self, nodes: tuple[Node | None, ...], locators: list[NodeSelector], source: str
    ) -> Iterator[Column]:
        if source in (LINK, IMAGE) and not any(node and _may_point(node, source) for node in nodes):
            return
        cells = [read_source(node, source) if node else None for node in nodes]
        column = Column(self, cells, ValueSelector(locators[0], source), None)
        column.addresses = [ValueSelector(locator, source) for locator in locators]
        yield column

    def _cut(self, column: Column, cut: TextOp) -> Column:
        cells = [cell and next(iter(cut.apply(self.document, cell)), None) for cell in column.cells]
        made = Column(self, cells, column.address.then(cut), column)
        made.addresses = [address.then(cut) for address in column.addresses]
        return made

    def _figures(self, kind: str, sources: list[Column]) -> list[Column]:
        # Small nodes first, so that a figure keeps the simplest of its addresses.
        sources = sorted(sources, key=lambda column: sum(map(len, column.texts)) / len(column.texts))
        return self._unique(self._cut(column, cut) for column in sources for cut in figure_cuts(column, kind))

    def _patterned(self, plan: AttributePlan) -> list[Column]:
        cuts = [
            Matching(pattern.source, loose)
            for pattern in plan.attribute.conditions.regexes
            for loose in (False, True)
            if (pattern.picks or (plan.kind == "text" and loose))
            and not (loose and pattern.source[:1] != "^" and pattern.source[-1:] != "$")
        ]
        if plan.kind == "text" and plan.code_like_example:
            cuts.append(Matching(plan.code_like_example, True))
        return self._unique(self._cut(column, cut) for cut in cuts for column in self.fields[::-1])

    def _lists(self, plan: AttributePlan) -> list[Column]:
        source = {"link": LINK, "image": IMAGE}.get(plan.kind, "")
        splitter = {"text": EachPiece(), "number": EachNumber(), "date": EachDate()}.get(plan.kind)
        columns = []
        for locator, families in self._families.items():
            address = ValueSelector(locator, source, (), True)
            items = [[cell for node in nodes if (cell := read_source(node, source))] for nodes in families]
            if splitter and plan.kind != "text":
                address = address.then(splitter)
                items = [self._split(cells, splitter) for cells in items]
            columns.append(self._listed(items, [address], None))
        for name in filter(
            None, (splitter, EachTime() if plan.kind == "text" and plan.means("time") else None)
        ):
            for column in self.fields + [
                p for p in self.pieces(self.fields) if not isinstance(p.address.ops[-1], Form)
            ]:
                items = [self._split([cell] if cell else [], name) for cell in column.cells]
                columns.append(self._listed(items, [a.then(name) for a in column.addresses], column))
        if plan.picks and plan.kind == "text":
            picks = [Matching(p.source, False) for p in plan.attribute.conditions.regexes]
            columns = [self._cut_items(column, cut) for column in self._unique(columns) for cut in picks]
        return self._unique(columns)

    def _cut_items(self, column: Column, cut: TextOp) -> Column:
        items = [self._split(cells, cut) for cells in column.items or ()]
        return self._listed(items, [column.address.then(cut)], column)

    @lazy
    def _families(self) -> dict[NodeSelector, list[list[Node]]]:
        locators = sorted(
            {found for record in self.records[:12] for found in name_groups(self.document, record)},
            key=NodeSelector.stored,
        )
        return {
            locator: [list(locator.find_all(self.document, record)) for record in self.records]
            for locator in locators
        }

    def _split(self, cells: list[Cell], cut: TextOp) -> list[Cell]:
        return [part for cell in cells for part in cut.apply(self.document, cell)]

    def _listed(
        self, items: list[list[Cell]], addresses: list[ValueSelector], origin: Column | None
    ) -> Column:
        column = Column(self, [cells[0] if cells else None for cells in items], addresses[0], origin)
        column.items, column.addresses = items, addresses
        return column

    def _pinned(self, plan: AttributePlan, xpath: str) -> list[Column]:
        address = pinned_selector(plan, xpath)
        column = self._listed(
            [address.cells(self.document, record) for record in self.records], [address], None
        )
        column.items = column.items if plan.many else None
        return [column] if column.present else []

    def _unique(self, columns: Iterable[Column], seen: dict[Any, Column] | None = None) -> list[Column]:
        seen = {} if seen is None else seen
        kept = []
        for column in columns:
            if len(column.present) >= self.least:
                twin = seen.setdefault(_key(column), column)
                if twin is column:
                    kept.append(column)
                elif len(column.address.ops) <= len(twin.address.ops) and len(twin.addresses) < 40:
                    twin.addresses += column.addresses
        return kept


def name_groups(document: Document, record: Node) -> set[NodeSelector]:
    """Locators that may find several nodes, for attributes that are lists."""
    found: set[NodeSelector] = set()
    for locator, node in name_nodes(document, record):
        if isinstance(locator, Mark) and not locator.hidden:
            found.add(locator)
        elif isinstance(locator, TagPath | ClassPath) and locator.path and node.tag != TEXT:
            steps = locator.path.split(" > ")
            for depth in range(max(0, len(steps) - 3), len(steps)):
                opened = steps[depth].rpartition("[")[0] + "[*]"
                found.add(type(locator)(" > ".join((*steps[:depth], opened, *steps[depth + 1 :]))))
    return found


def _with_own_texts(texts: list[Node | None], holders: list[Node | None] | None) -> list[Node | None]:
    """Where some records have a badge or a note beside the text, the others' element is the text."""
    beside = [
        node for text in texts if text and text.parent for node in text.parent.children if node is not text
    ]
    if holders is None or any(map(_continues_text, beside)):
        return texts
    return [
        text or (node if node and is_own_text(node) else None)
        for text, node in zip(texts, holders, strict=True)
    ]


def _continues_text(node: Node) -> bool:
    starts_line = node.flow.text[node.start - 1 : node.start] == "\n"
    return node.end > node.start and not node.classes and (node.tag == TEXT or not starts_line)


def _key(column: Column) -> tuple[Any, ...]:
    if column.items is not None:
        return tuple(tuple(cell[:3] for cell in cells) for cells in column.items)
    first = column.present[0]
    # One link in two places is two columns: the place says what the link is.
    place = first.node if first.attribute == LINK else first.node.flags & HIDDEN
    return (place, *(cell and cell[:3] for cell in column.cells))


def _may_point(node: Node, source: str) -> bool:
    if node.tag[0] == "#":
        return False
    if source == LINK:
        return node.tag in ("a", "link", "meta", *PLAYERS) or any(
            n.startswith("data-") for n in map(str, node.element.keys())
        )
    return node.tag in ("img", "picture", "amp-img") or any(
        "url(" in value or "background" in name or name in ("data-bg", "data-src", "data-image")
        for name, value in ((str(n), str(v)) for n, v in node.element.items())
    )
