"""The columns of a list that are worth having, each with its type, when no spec says what to look for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.nodes import TEXT
from model_scraper.records.choice import Assignment, ColumnChoice, assign
from model_scraper.records.features.columns import Evidence
from model_scraper.records.table import Column, ColumnTable
from model_scraper.scoring import Features, shipped_model
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.signature.text_ops import (
    Labelled,
    Piece,
    TextOp,
    Trim,
    Unnumbered,
    WithoutEdge,
    WithoutFirstText,
)
from model_scraper.spec import Attribute, Range, TypeName
from model_scraper.spec.plan import AttributePlan, plans_of
from model_scraper.words import traits_of

MOST_FIELDS = 20
_MOST_LINKS = 4
_CONVINCING = 0.6
_USUAL, _RARE = 0.8, 0.2  # shares of the records
_SHORT = 40
# The traits of values that are data even where all records have the same, and are their names too.
_KNOWN_VALUES = frozenset(
    """status stock condition colour genre fuel transmission employment gender degree cuisine licence material
    institution venue city country""".split()  # noqa: SIM905
)
_CODE = re.compile(r"(?<![\d.,' ])0\d|^0\d|\d:\d\d|^\d+[A-J]$")  # as a number it would lose its form
# What many kinds of record have. The model knows these by their looks, and where each begins and ends.
_COMMON: dict[str, TypeName] = {
    "name": "string",
    "price": "price",
    "old_price": "price",
    "date": "date",
    "time": "string",
    "author": "string",
    "company": "string",
    "location": "string",
    "category": "string",
    "description": "string",
    "rating": "float",
    "reviews": "int",
    "url": "url",
    "image": "image",
}
# An attribute whose name says nothing ranks the columns by how much each looks like a field at all.
_ASKED = (
    *(Attribute(name, kind, optional=name != "name") for name, kind in _COMMON.items()),
    Attribute("xq", optional=True),
    Attribute("xq2", optional=True, count=Range(min=1)),
    Attribute("xq3", "url", optional=True),
)


@dataclass(frozen=True, eq=False)
class Field:
    column: Column
    type: TypeName
    common: str = ""  # the common attribute that the model takes it for

    @property
    def plan(self) -> AttributePlan:
        """A plan that reads the column's values."""
        count = Range(min=1) if self.column.items else None
        return plans_of((Attribute("xq", self.type, count=count),), False)[0]


def fields_of(evidence: Evidence) -> list[Field]:
    """In the order of the page, with links and pictures last. No two share any text."""
    plans = plans_of(_ASKED, False)
    assignment = assign(evidence, plans, shipped_model())
    text, tags, link = plans[-3:]
    known = sorted(filter(_is_common, assignment.chosen.values()), key=lambda choice: -choice.probability)
    offered = [
        *(Field(c, "string") for c, said in _ranked(assignment, tags) if _is_tags(c, said)),
        *(Field(choice.column, choice.plan.attribute.type, choice.plan.key) for choice in known),
        *(Field(c, "string") for c, said in _ranked(assignment, text) if _is_data(c, said)),
        *(Field(c, "url") for c, said in _ranked(assignment, link) if _is_link(said)),
    ]
    kept: list[Field] = []
    for field in offered:
        if _is_stray(field):
            continue
        is_spare = field.type == "url" and sum(one.type == "url" for one in kept) == _MOST_LINKS
        if not is_spare and not any(_share_values(field.column, one.column) for one in kept):
            kept.append(field)
    typed = [_typed(evidence.table, field) for field in kept[:MOST_FIELDS]]
    return sorted(
        typed, key=lambda field: (field.type == "image", field.type == "url", _place(evidence, field))
    )


def _is_common(choice: ColumnChoice) -> bool:
    """Any figure may pass for a price or a rating, and any piece of a text for a name."""
    key, column = choice.plan.key, choice.column
    if key not in _COMMON or choice.probability < _CONVINCING:
        return False
    if _COMMON[key] == "price":
        return any(cell.found.currency for cell in column.present)
    if choice.plan.kind == "number":
        return bool(column.source) or min(cell.node.size for cell in column.present) < _SHORT
    is_whole = key in ("author", "time") or all(map(_cuts_a_field, column.ops))
    is_badge = len(set(column.texts)) == 1 and None in column.cells
    return _COMMON[key] != "string" or (is_whole and not is_badge)


def _is_stray(field: Field) -> bool:
    """One text above the whole list, unless it is the records' date; or one of several paragraphs."""
    column = field.column
    if column.is_heading:
        return len(set(column.texts)) == 1 and field.type != "date"
    holders = [cell.node.parent for cell in column.present if cell.node.tag in ("p", TEXT)]
    return column.length > _SHORT and len({len(node.children) for node in holders if node}) > 2


def _ranked(assignment: Assignment, plan: AttributePlan) -> Iterator[tuple[Column, Features]]:
    """All of the attribute's columns with their features, the likeliest first."""
    offer = assignment.first
    for entry in sorted(offer.entries(plan), key=lambda entry: -assignment.first_probabilities[entry]):
        if column := offer.column(entry):
            yield column, offer.evidence.of(column).features


def _is_data(column: Column, said: Features) -> bool:
    """Texts that a reader sees, and that are no label, no button's caption and no stray piece or item."""

    def holds(*names: str) -> bool:
        return any(said.get(name, 0) > 0.5 for name in names)

    values = {text for text in column.texts if any(map(str.isalnum, text))}
    if not values or column.source or not all(map(_cuts_a_field, column.ops)):
        return False
    if holds("hidden", "in control", "ends=:", "before :") or (holds("looks action") and len(values) < 4):
        return False
    if not holds("by TagPath", "by ClassPath", "by Mark", "by Heading", "has label"):
        return False  # it only follows another value that some records share
    if holds("has header", "has label") and not column.is_heading:
        return len(values) > 1 or (len(column.present) > 1 and not holds("in link"))
    if len(values) == 1:
        return not holds("in link") and bool(known_values(*values))
    is_item = (
        said.get("among its like", 0) + said.get("last of its like", 0) > 0.5 and said["filled"] < _USUAL
    )
    return said["filled"] > _RARE and not is_item and (column.length >= 2 or holds("digits=4"))


def known_values(text: str) -> frozenset[str]:
    """The concepts of which a short text is a usual value, as "In stock" is of stock."""
    return traits_of(text) & _KNOWN_VALUES if "short" in traits_of(text) else frozenset()


def _cuts_a_field(op: TextOp) -> bool:
    """A comma or a bracket more often stands within a value than between two."""
    return isinstance(op, Labelled | Trim | Unnumbered | WithoutEdge | WithoutFirstText) or (
        isinstance(op, Piece) and op.separator in ("line", "bar", "dash", "colon")
    )


def _is_tags(column: Column, said: Features) -> bool:
    """Short texts of one kind side by side, of which records have more or fewer."""
    is_short = all(len(cell.text) < 30 and not re.search(r"[\d:：]", cell.text) for cell in column.all_cells)
    is_even = not said.get("mixed items") and not said.get("items apart") and not column.ops
    return (
        is_short
        and is_even
        and said["several"] > 0.4
        and bool(said["varied count"])
        and _is_data(column, said)
    )


def _is_link(said: Features) -> bool:
    is_idle = any(said.get(name, 0) > 0.5 for name in ("acts", "not a page", "hidden"))
    return not is_idle and said["filled"] > 0.3 and said["distinct"] > 0.3


def _share_values(one: Column, other: Column) -> bool:
    """They take their text from one place in many records, or say the same in nearly all."""
    pairs = [(a, b) for a, b in zip(_rows(one), _rows(other), strict=True) if a and b]
    shared = sum(any(_shown(a).overlaps(_shown(b)) for a in own for b in others) for own, others in pairs)
    same = sum(own[0].text == others[0].text and len(own[0].text) > 4 for own, others in pairs)
    least, is_alike = (
        min(len(one.present), len(other.present)),
        (one.source == LINK) == (other.source == LINK),
    )
    return is_alike and (3 * shared > least or same > _USUAL * least)


def _rows(column: Column) -> list[list[Cell]]:
    return column.items or [[cell] if cell else [] for cell in column.cells]


def _shown(cell: Cell) -> Cell:
    """A value in a tooltip or the like stands for its element's text."""
    return (cell_of(cell.node) if cell.attribute not in ("", LINK, IMAGE) else None) or cell


def _place(evidence: Evidence, field: Field) -> tuple[float, int]:
    pairs = zip(field.column.cells, evidence.table.records, strict=True)
    offsets = [cell.node.index - record.index for cell, record in pairs if cell]
    return sum(offsets) / len(offsets), field.column.present[0].start


def _typed(table: ColumnTable, field: Field) -> Field:
    """A column of texts that are each one date or one number becomes the column of those."""
    if field.common == "name" or field.type != "string" or field.column.items:
        return field
    kind, figures = _figures_in(table.document, field.column)
    places = {cell[:3] for found in figures for cell in found}
    columns = table.columns(Field(field.column, kind).plan) if places else []
    best = min(columns, key=lambda column: len(places ^ {cell[:3] for cell in column.present}), default=None)
    return Field(best, kind) if best and _share_values(best, field.column) else field


def _figures_in(document: Document, column: Column) -> tuple[TypeName, list[list[Cell]]]:
    cells = [cell for cell in column.present if any(map(str.isalnum, cell.text))]
    dates = [[d for d in dates_in(document, cell) if d.found.day or d.found.relative] for cell in cells]
    if _words_around(cells, dates):
        return "date", dates
    figures = [numbers_in(document, cell) for cell in cells]
    words = _words_around(cells, figures)
    usual = max(words, key=words.count, default="")
    alike = sum(
        rest.startswith(usual[:-2]) and abs(len(rest) - len(usual)) <= 2 for rest in words
    )  # "1 view"
    numbers = [found[0].found for found in figures if found]
    if alike <= 0.7 * len(words) or any(_CODE.search(cell.text) for cell in cells):
        return "string", []
    if sum(bool(number.currency) for number in numbers) >= _USUAL * len(numbers):
        return "price", figures
    is_whole = all(re.fullmatch(r"\d+|[1-9]\d{0,2}(\D\d{3})+", n.digits) or n.scale != 1 for n in numbers)
    return "int" if is_whole else "float", figures


def _words_around(cells: list[Cell], figures: list[list[Cell]]) -> list[str]:
    """The few words beside each cell's one figure; nothing unless nearly all cells are like that."""
    rests = [
        re.sub(
            r"\W|\d?\d:\d\d(:\d\d)?", "", c.source[c.start : one[0].start] + c.source[one[0].end : c.end]
        ).casefold()
        for c, one in zip(cells, figures, strict=True)
        if len(one) == 1
    ]
    is_bare = all(len(rest) <= 24 and not re.search(r"\d", rest) for rest in rests)
    return rests if is_bare and len(rests) >= 0.9 * len(cells) else []
