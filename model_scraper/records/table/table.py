"""The columns that a record set offers to an attribute. Equal ones collapse, and none depends on a score."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node
from model_scraper.records.table import proposals, pruning
from model_scraper.records.table.column import Column, Route
from model_scraper.records.table.frozen import frozen_slots
from model_scraper.records.table.headings import heading_slots
from model_scraper.records.table.sampling import sample_of
from model_scraper.shortcuts import lazy
from model_scraper.signature.icons import FULL_STARS, OPTION
from model_scraper.signature.node_selectors import Heading, NodeSelector
from model_scraper.signature.pins import pinned_selector
from model_scraper.signature.reading import read_cells
from model_scraper.signature.sources import IMAGE, LINK, PLAYERS, read_source
from model_scraper.signature.template import RECORD, Slot, Template, families
from model_scraper.signature.text_ops import (
    EachDate,
    EachNumber,
    EachPiece,
    EachTime,
    Form,
    Matching,
    TextOp,
)
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec import Pin
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.types import value_type

_SOURCES = {"link": LINK, "image": IMAGE}
_EACH: dict[str, TextOp] = {"text": EachPiece(), "number": EachNumber(), "date": EachDate()}
_TOOLTIPS = ("title", "alt", "aria-label")
_VALUE_ATTRIBUTES = frozenset((*_TOOLTIPS, "datetime", "content", "value"))
_WRITTEN_URL = re.compile(r"https?://\S+")
_LONGEST_ATTRIBUTE = 400
_LONGEST_LINE = 120
_MOST_ROUTES = 8


class ColumnTable:
    def __init__(self, document: Document, everyone: list[Node], also: Iterable[Node] = ()) -> None:
        """``also`` are records that the sample must hold."""
        self.document = document
        self.everyone = everyone
        sample = sample_of(document, everyone, also)
        self.records = list(sample)
        self.weights = list(sample.values())  # the share of all records that each sampled one stands for
        self._values: dict[tuple[AttributePlan, Column], list[Any]] = {}
        self._made: dict[object, list[Column]] = {}

    def columns(self, plan: AttributePlan) -> list[Column]:
        """The columns that may hold an attribute."""
        if plan.attribute.pin:
            return self._pinned(plan, plan.attribute.pin)
        if plan.many:
            return self._lists(plan)
        if plan.kind in _SOURCES:
            return self._pointers(plan)
        if plan.kind == "map":
            return [column for column in self.texts if len(column.present[0].node.leaves) > 1]
        patterned = self._cut_all(self.fields[::-1], proposals.pattern_ops(plan))
        if plan.picks:
            return patterned if plan.kind == "text" else self._figures(plan.kind, patterned)
        named = [column for column in self._data if plan.name.match(column.source[5:]) > 0.6]
        named += self._in_addresses(plan)
        named += self._icons(proposals.icon_sources(plan))
        if plan.kind == "text":
            forms = self._cut_all(self._lines, proposals.asked_forms(plan))
            prose = self._cut_all(filter(pruning.is_prose, self.texts), proposals.prose_ops(plan))
            usual = self._once("text", lambda: [*filter(pruning.may_be_one_text, self.texts), *self._pieces])
            extra = [*forms, *prose, *patterned, *named]
            return _unique((*usual, *extra)) if extra else usual
        usual = self._once(plan.kind, lambda: self._figures(plan.kind, self.texts))
        years = self._cut_all(self.fields, proposals.year_ops(plan))
        extra = [*years, *self._figures(plan.kind, self._data if plan.kind == "date" else named)]
        return _unique((*usual, *extra)) if extra else usual

    def values(self, plan: AttributePlan, column: Column) -> list[Any]:
        """Each sampled record's value, or None; for a list, its values."""
        if (plan, column) not in self._values:
            read = iter(read_cells(self.document, plan, column.all_cells))
            if column.items is None:
                values = [next(read) if cell else None for cell in column.cells]
            else:
                lists = [
                    [value for _ in cells if (value := next(read)) is not None] for cells in column.items
                ]
                count = plan.attribute.count
                values = [found if found and count and len(found) in count else None for found in lists]
            self._values[plan, column] = values
        return self._values[plan, column]

    @lazy
    def places(self) -> list[int]:
        """Each sampled record's place among all."""
        places = {record: place for place, record in enumerate(self.everyone)}
        return [places[record] for record in self.records]

    @lazy
    def links(self) -> list[dict[str | None, list[Node]]]:
        """Each sampled record's links, by their ``href``."""
        found: list[dict[str | None, list[Node]]] = [{} for _ in self.records]
        for record, links in zip(self.records, found, strict=True):
            for node in (record, *self.document.descendants(record)[:400]):
                if node.tag == "a":
                    links.setdefault(node.get("href"), []).append(node)
        return found

    @lazy
    def _template(self) -> Template:
        return Template(self.document, self.records)

    @lazy
    def slots(self) -> dict[Slot, list[NodeSelector]]:
        above = heading_slots(self.document, self.everyone, self.records)
        slots = self._template.slots() | frozen_slots(self.document, self.records)
        return slots | {nodes: selectors for nodes, selectors in above.items() if nodes not in slots}

    @lazy
    def _all_slots(self) -> dict[Slot, list[NodeSelector]]:
        """The slots inside the records, those of bare icons too."""
        slots = {nodes: ways for nodes, ways in self.slots.items() if not isinstance(ways[0], Heading)}
        return self._template.textless_slots() | slots

    @lazy
    def texts(self) -> list[Column]:
        """Each slot's text, and the attributes that hold values."""
        shown = self._of_source("")
        said = {tuple(column.texts) for column in shown if not column.is_heading}
        held = [c for c in self._of_attributes(_VALUE_ATTRIBUTES.__contains__) if tuple(c.texts) not in said]
        chosen = (_read(*slot, OPTION) for slot in self._all_slots.items() if _tag_of(slot[0]) == "select")
        return _unique((*pruning.without_strays(shown), *held, *chosen))

    @lazy
    def fields(self) -> list[Column]:
        """The texts that are not whole blocks of several fields."""
        return [*filter(_is_field, self.texts)]

    @lazy
    def _lines(self) -> list[Column]:
        columns = (*self.texts, *self._plain_pieces)
        return [c for c in columns if c.lines == 1 and not c.source and c.length < _LONGEST_LINE]

    @lazy
    def _plain_pieces(self) -> list[Column]:
        """Those that one cut gives, at a separator or an edge."""
        return [piece for piece in self._pieces if len(piece.ops) == 1 and not isinstance(piece.ops[0], Form)]

    @lazy
    def _data(self) -> list[Column]:
        return _unique(self._of_attributes(lambda name: name.startswith("data-")))

    @lazy
    def _pieces(self) -> list[Column]:
        """The pieces of texts, and the pieces of those."""
        seen = {column.key: column for column in self.texts}
        found: list[Column] = []
        wholes = [c for c in self.texts if _is_field(c) or c.routes[0].nodes[0] == RECORD]
        # Small texts first, so that a piece keeps the simplest of its routes.
        for column in sorted(wholes, key=lambda column: column.length):
            ops = proposals.text_ops(self.document, column, len(self.everyone))
            found += _unique((self._cut(column, op) for op in ops), seen)
        for column in list(found):
            ops = proposals.text_ops(self.document, column, len(self.everyone))
            found += _unique((self._cut(column, op) for op in ops), seen)
        return found

    def _once(self, key: object, make: Callable[[], list[Column]]) -> list[Column]:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def _of_source(self, source: str) -> list[Column]:
        slots = (item for item in self.slots.items() if not source or _may_point(item[0], source))
        return _unique(_read(nodes, selectors, source) for nodes, selectors in slots)

    def _in_addresses(self, plan: AttributePlan) -> list[Column]:
        if not proposals.may_be_in_address(plan):
            return []
        wholes = self._once("addresses", lambda: _unique(self._addresses()))
        return _unique(
            self._cut(column, op) for column in wholes for op in proposals.address_ops(plan, column)
        )

    def _addresses(self) -> Iterator[Column]:
        yield _read(tuple(self.records), [RECORD], "id")
        yield from (_read(*slot, "href") for slot in self._all_slots.items() if _tag_of(slot[0]) == "a")

    def _icons(self, sources: tuple[str, ...]) -> list[Column]:
        columns = (_read(*slot, source) for source in sources for slot in self._all_slots.items())
        # Stars that all look alike may be lit by a style sheet.
        told = (column for column in columns if column.source != FULL_STARS or len(set(column.texts)) > 1)
        return self._once(sources, lambda: _unique(told))

    def _pointers(self, plan: AttributePlan) -> list[Column]:
        """A `url` that is named as a picture may be a link to one, or the picture itself."""
        found: list[Column] = []
        if plan.kind == "link":
            found += self._once(LINK, lambda: self._of_source(LINK) + self._written_urls())
        if plan.kind == "image" or value_type("image").is_named_by(plan.key):
            found += self._once(IMAGE, lambda: self._of_source(IMAGE))
        return found

    def _written_urls(self) -> list[Column]:
        shown = (column for column in self.texts if not column.source)
        return [column for column in shown if all(map(_WRITTEN_URL.fullmatch, column.texts))]

    def _of_attributes(self, is_wanted: Callable[[str], bool]) -> Iterator[Column]:
        for nodes, selectors in self._all_slots.items():
            if (node := next(filter(None, nodes))).is_element:
                for name, value in node.element.items():
                    is_text = 0 < len(value) <= _LONGEST_ATTRIBUTE and str(value)[:1] not in "{[/"
                    if is_text and is_wanted(str(name)) and value != node.text:
                        yield _read(nodes, selectors, str(name))

    def _cut(self, column: Column, op: TextOp) -> Column:
        document = self.document
        cells = [next(iter(op.apply(document, cell)), None) if cell else None for cell in column.cells]
        return Column(cells, _then(column, op), column)

    def _cut_all(self, columns: Iterable[Column], ops: tuple[TextOp, ...]) -> list[Column]:
        if not ops:
            return []
        return self._once(ops, lambda: _unique(self._cut(column, op) for op, column in product(ops, columns)))

    def _figures(self, kind: str, sources: list[Column]) -> list[Column]:
        propose = proposals.date_ops if kind == "date" else proposals.number_ops
        sources = sorted(sources, key=lambda column: column.length)
        return _unique(self._cut(column, op) for column in sources for op in propose(self.document, column))

    def _lists(self, plan: AttributePlan) -> list[Column]:
        columns = self._once(("lists", plan.kind), lambda: _unique(self._lists_of(plan.kind)))
        if plan.kind == "text" and plan.means("time"):
            wholes = (*self.fields, *(column for column in columns if not column.ops))
            columns = _unique((*columns, *(self._split(column, EachTime()) for column in wholes)))
        picks = [Matching(pattern.source, False) for pattern in plan.attribute.conditions.regexes]
        if plan.picks and plan.kind == "text":
            return _unique(self._split(column, op) for column in columns for op in picks)
        return columns

    def _lists_of(self, kind: str) -> Iterator[Column]:
        source = _SOURCES.get(kind, "")
        for node in families(self.slots):
            selector = ValueSelector(node, source, (_EACH[kind],) if kind in ("number", "date") else (), True)
            yield (column := self._by_selector(selector))
            if kind == "text" and not column.present:  # swatches and icons have only tooltips
                yield from self._tooltips(node)
        if kind in _EACH:
            shown = (c for c in (*self.fields, *self._plain_pieces) if not c.source and not c.is_heading)
            yield from (self._split(column, _EACH[kind]) for column in shown)

    def _tooltips(self, family: NodeSelector) -> Iterator[Column]:
        nodes = (family.find(self.document, record) for record in self.records)
        names = dict.fromkeys(name for node in nodes if node for name in _TOOLTIPS if node.get(name))
        return (self._by_selector(ValueSelector(family, name, (), True)) for name in names)

    def _split(self, column: Column, op: TextOp) -> Column:
        items = [[part for cell in cells for part in op.apply(self.document, cell)] for cells in column.rows]
        return Column.of_lists(items, _then(column, op), column)

    def _by_selector(self, selector: ValueSelector) -> Column:
        items = selector.column(self.document, self.records)
        return Column.of_lists(items, [Route([selector.node], selector.source, selector.ops, selector.every)])

    def _pinned(self, plan: AttributePlan, pin: Pin) -> list[Column]:
        column = self._by_selector(pinned_selector(plan, pin))
        return _unique([column if plan.many else Column(column.cells, column.routes)])


def _read(nodes: Slot, selectors: list[NodeSelector], source: str) -> Column:
    cells: list[Cell | None] = [read_source(node, source) if node else None for node in nodes]
    return Column(cells, [Route(selectors, source)])


def _is_field(column: Column) -> bool:
    return column.lines < 4 or proposals.has_own_lines(column.present[0].node)


def _tag_of(nodes: Slot) -> str:
    return next(filter(None, nodes)).tag


def _then(column: Column, op: TextOp) -> list[Route]:
    return [Route(nodes, source, (*ops, op), every) for nodes, source, ops, every in column.routes]


def _unique(columns: Iterable[Column], seen: dict[Any, Column] | None = None) -> list[Column]:
    seen = {} if seen is None else seen
    kept = []
    for column in columns:
        if column.present:
            twin = seen.setdefault(column.key, column)
            if twin is column:
                kept.append(column)
            elif len(column.ops) <= len(twin.ops) and len(twin.routes) < _MOST_ROUTES:
                twin.routes = twin.routes + [route for route in column.routes if route not in twin.routes]
    return kept


def _may_point(nodes: Slot, source: str) -> bool:
    for node in nodes:
        if node is None or not node.is_element:
            continue
        if node.tag in (("a", "link", "meta", *PLAYERS) if source == LINK else ("img", "picture", "amp-img")):
            return True
        if source == LINK and any(map(node.element.get, ("data-href", "data-url", "data-link"))):
            return True
        if source == IMAGE and any(
            "url(" in value or "background" in name or name in ("data-bg", "data-src", "data-image")
            for name, value in ((str(n), str(v)) for n, v in node.element.items())
        ):
            return True
    return False
