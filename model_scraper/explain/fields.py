"""The columns of a list that are worth having, each with its type, when no spec says what to look for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.flags import EMPHASIS, HIDDEN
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
from model_scraper.values.types.base import is_placeholder
from model_scraper.words import traits_of

MOST_FIELDS = 40
_MOST_LINKS = 4
_CONVINCING = 0.6
_USUAL, _RARE = 0.8, 0.2  # shares of the records
_SHORT, _LONG = 40, 250
_CLOCK = re.compile(r"\d?\d:\d\d(?::\d\d)?(?: ?[ap]m)?", re.IGNORECASE)
_BAR = re.compile(r"\s[|·•]\s")
# The traits of values that are data even where all records have the same, and are their names too.
_KNOWN_VALUES = frozenset(
    """status stock condition colour genre fuel transmission employment gender degree cuisine licence material
    institution venue city country""".split()  # noqa: SIM905
)
_CODE = re.compile(
    r"(?<![\d.,' ])0\d|^0\d|\d:\d\d|^\d+[A-J]$|\b[A-Z]{1,2}-?\d|\d ?[^\W\d]+ ?\d"
)  # as a number it would lose its form
# What many kinds of record have. The model knows these by their looks, and where each begins and ends.
COMMON: dict[str, TypeName] = {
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
    "body": "string",
    "rating": "float",
    "reviews": "int",
    "url": "url",
    "image": "image",
}
# An attribute whose name says nothing ranks the columns by how much each looks like a field at all.
_ASKED = (
    *(Attribute(name, kind, optional=name != "name") for name, kind in COMMON.items()),
    Attribute("xq", optional=True),
    Attribute("xq2", optional=True, count=Range(min=1)),
    Attribute("xq3", "url", optional=True),
    Attribute("xq4", "date", optional=True),
    Attribute("xq5", "float", optional=True),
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
    return fields_by(common_assignment(evidence))


def common_assignment(evidence: Evidence) -> Assignment:
    """The columns that the model takes for the ``COMMON`` attributes, and how it ranks the others."""
    return assign(evidence, plans_of(_ASKED, False), shipped_model())


def fields_by(assignment: Assignment) -> list[Field]:
    evidence = assignment.offer.evidence
    text, tags, link, date, number = assignment.plans[len(COMMON) :]
    known = sorted(filter(_is_common, assignment.chosen.values()), key=_precedence)
    texts = [(c, said) for c, said in _ranked(assignment, text) if _is_data(c, said) and not _is_several(c)]
    texts.sort(key=lambda pair: pair[1]["filled"] < _USUAL)
    offered = [
        *(Field(c, "string") for c, said in _ranked(assignment, tags) if _is_tags(c, said)),
        *(
            Field(choice.column, choice.plan.attribute.type, _common_name(assignment, choice))
            for choice in known
        ),
        *(Field(column, "string") for column, _ in texts),
        *(Field(c, "url") for c, said in _ranked(assignment, link) if _is_link(said)),
        *(Field(c, "date") for c, said in _ranked(assignment, date) if _is_figure(c, said) and _has_days(c)),
        *(_number(evidence.table, c) for c, said in _ranked(assignment, number) if _is_named_figure(c, said)),
    ]
    kept: list[Field] = []
    for field in offered:
        if len(kept) == MOST_FIELDS:
            break
        if _is_stray(field):
            continue
        is_spare = field.type == "url" and sum(one.type == "url" for one in kept) == _MOST_LINKS
        if not is_spare and not any(_share_values(field.column, one.column) for one in kept):
            kept.append(field)
    typed = [_typed(evidence.table, field) for field in kept]
    return sorted(
        typed, key=lambda field: (field.type == "image", field.type == "url", _place(evidence, field))
    )


def _precedence(choice: ColumnChoice) -> tuple[bool, float]:
    """A date takes its time with it, and a post's body its first paragraph."""
    is_long = choice.plan.key == "body" and choice.column.length > _LONG
    return choice.plan.key in ("time", "description", "body") and not is_long, -choice.probability


def _is_common(choice: ColumnChoice) -> bool:
    """Any figure may pass for a price or a rating, and any piece of a text for a name."""
    key, column = choice.plan.key, choice.column
    if key not in COMMON or choice.probability < _CONVINCING:
        return False
    if key == "date":
        return _has_days(column)
    if COMMON[key] == "price":
        return any(cell.found.currency for cell in column.present)
    if choice.plan.kind == "number":
        return bool(column.source) or min(cell.node.size for cell in column.present) < _SHORT
    is_whole = key in ("author", "time") or all(map(_cuts_a_field, column.ops))
    is_badge = len(set(column.texts)) == 1 and None in column.cells
    return COMMON[key] != "string" or (is_whole and not is_badge)


def _common_name(assignment: Assignment, choice: ColumnChoice) -> str:
    """A count is one of reviews only beside a rating, or where the page says so."""
    if choice.plan.key != "reviews":
        return choice.plan.key
    is_rated = any(plan.key == "rating" for plan in assignment.chosen)
    is_named = assignment.offer.candidates.pairs["named at all"][choice.entry]
    return "reviews" if is_rated or is_named else ""


def _is_stray(field: Field) -> bool:
    """One text above the whole list, unless it is the records' date; or a part of a running text."""
    column = field.column
    if column.is_heading:
        return len(set(column.texts)) == 1 and field.type != "date"
    if field.type == "string" and not column.items and _is_within_a_sentence(column):
        return True
    parts = [cell.node for cell in column.present if cell.node.tag in ("p", TEXT)]
    counts = {sum(one.tag == node.tag for one in node.parent.children) for node in parts if node.parent}
    return column.length > _SHORT and len(counts) > 2


def _is_within_a_sentence(column: Column) -> bool:
    """Highlights and links cut a text at other places in each record."""
    holders = [cell.node.parent for cell in column.present if cell.node.tag in (TEXT, "a", *EMPHASIS)]
    mixed = [node for node in holders if node and "\n" not in node.flow.text[node.start : node.end]]
    counts = {
        len(node.children) for node in mixed if any(c.tag == TEXT and c.size > 3 for c in node.children)
    }
    return len(counts) > 2 and 2 * len(mixed) > len(column.present)


def _ranked(assignment: Assignment, plan: AttributePlan) -> Iterator[tuple[Column, Features]]:
    """All of the attribute's columns with their features, the likeliest first."""
    offer = assignment.first
    is_unseen = assignment.table.records[0].flags & HIDDEN  # as in a tab; then so are all of its values
    for entry in sorted(offer.entries(plan), key=lambda entry: -assignment.first_probabilities[entry]):
        if column := offer.column(entry):
            yield column, offer.evidence.of(column).features | ({"hidden": 0.0} if is_unseen else {})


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
        is_sparse = 1 < len(column.present) < _USUAL * len(column.cells)
        is_badge = is_sparse and not column.ops and bool(column.present[0].node.classes)
        return not holds("in link") and (is_badge or bool(known_values(*values)))
    is_item = (
        said.get("among its like", 0) + said.get("last of its like", 0) > 0.5 and said["filled"] < _USUAL
    )
    return said["filled"] > _RARE and not is_item and (column.length >= 2 or holds("digits=4"))


def _is_several(column: Column) -> bool:
    """Fields with bars between them, each of which is a column too."""
    return not column.ops and all(map(_BAR.search, column.texts))


def _is_figure(column: Column, said: Features) -> bool:
    """A date or a number that most records show, within a short text."""
    is_short = all(cell.node.size < 2 * _SHORT for cell in column.present)
    is_shown = not (column.source or column.is_heading or said.get("hidden"))
    return is_short and is_shown and said["filled"] > _USUAL and len(set(column.texts)) > 1


def _is_named_figure(column: Column, said: Features) -> bool:
    return _is_figure(column, said) and max(said.get("has unit", 0), said.get("has label", 0)) > 0.5


def _has_days(column: Column) -> bool:
    return 2 * sum(bool(cell.found.day or cell.found.relative) for cell in column.present) > len(
        column.present
    )


def known_values(text: str) -> frozenset[str]:
    """The concepts of which a short text is a usual value, as "In stock" is of stock."""
    is_word = "short" in traits_of(text) and not any(map(str.isdigit, text))
    return traits_of(text) & _KNOWN_VALUES if is_word else frozenset()


def _cuts_a_field(op: TextOp) -> bool:
    """A comma or a bracket more often stands within a value than between two."""
    return isinstance(op, Labelled | Trim | Unnumbered | WithoutEdge | WithoutFirstText) or (
        isinstance(op, Piece) and op.separator in ("line", "bar", "dash", "colon")
    )


def _is_tags(column: Column, said: Features) -> bool:
    """Short texts or bullet points of one kind side by side, of which records have more or fewer."""
    is_short = all(len(cell.text) < 30 and not re.search(r"[\d:：]", cell.text) for cell in column.all_cells)
    is_short |= all(cell.node.tag == "li" and not cell.text[0].isdigit() for cell in column.all_cells)
    is_even = not said.get("mixed items") and not said.get("items apart") and not column.ops
    return (
        is_short
        and is_even
        and said["several"] > 0.4
        and bool(said["varied count"])
        and _is_data(column, said)
    )


def _is_link(said: Features) -> bool:
    is_idle = any(said.get(name, 0) > 0.5 for name in ("acts", "not a page"))
    return not is_idle and said["filled"] > 0.3 and said["distinct"] > 0.3


def _share_values(one: Column, other: Column) -> bool:
    """They take their text from one place in many records, or say the same in nearly all."""
    if (one.source == LINK) != (other.source == LINK):
        return False
    pairs = [(a, b) for a, b in zip(one.rows, other.rows, strict=True) if a and b]
    shared = sum(any(_shown(a).overlaps(_shown(b)) for a in own for b in others) for own, others in pairs)
    same = sum(own[0].text == others[0].text and len(own[0].text) > 4 for own, others in pairs)
    least = min(len(one.present), len(other.present))
    return 3 * shared > least or same > _USUAL * least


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
    if not (best and _share_values(best, field.column)):
        return field
    return _number(table, best) if kind == "float" else Field(best, kind)


def _number(table: ColumnTable, column: Column) -> Field:
    """An int, unless the page writes it with decimals."""
    values = table.values(Field(column, "float").plan, column)
    has_decimals = any(
        re.search(r"[.,]\d\d?$", cell.found.digits) and cell.found.scale == 1 for cell in column.present
    )
    return Field(column, "float" if has_decimals or any(value and value % 1 for value in values) else "int")


def _figures_in(document: Document, column: Column) -> tuple[TypeName, list[list[Cell]]]:
    cells = [c for c in column.present if any(map(str.isalnum, c.text)) and not is_placeholder(c.text)]
    if all(_CLOCK.fullmatch(cell.text) for cell in cells):
        return "string", []  # as dates they would repeat the day that stands above them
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
    return "float", figures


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
