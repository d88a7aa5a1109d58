"""The fields that a list's records have, each with a type and a name, when no spec says what to look for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.flags import CONTROL, HEADING, HIDDEN, LINK, STRUCK
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.explain.naming import name_for
from model_scraper.records.columns import Column, Sample
from model_scraper.signature.node_selectors import (
    Heading,
)
from model_scraper.signature.text_ops import (
    SEPARATORS,
    Piece,
)
from model_scraper.spec import Attribute, Range, TypeName
from model_scraper.spec.plan import plans_of
from model_scraper.values.numbers import decimal_mark, to_decimal

MOST_FIELDS = 12
_USUAL = 0.8


@dataclass(frozen=True, eq=False)
class Field:
    column: Column
    type: TypeName
    name: str = ""
    hint: str = ""  # the page's own word for it
    is_hinted: bool = False
    may_lack: bool = False

    @property
    def filled(self) -> float:
        return len(self.column.present) / len(self.column.cells)

    @property
    def is_optional(self) -> bool:
        has_gaps = self.filled < 1 or any(map(_is_blank, self.column.texts))
        return self.may_lack or has_gaps or self.type == "image"

    @property
    def is_list(self) -> bool:
        return self.column.items is not None


def fields_of(sample: Sample) -> list[Field]:
    """In the order of the page, with the record's link and picture last."""
    wholes = _apart([*_list_columns(sample), *_text_columns(sample)])
    texts = [Field(column, _type_of(column)) for whole in wholes for column in _pieces(whole)]
    texts = sorted(texts, key=lambda field: -field.filled)[:MOST_FIELDS]
    texts.sort(key=_place)
    title = max(
        (f for f in texts if f.type == "string" and f.filled > _USUAL and not f.is_list),
        key=_prominence,
        default=None,
    )
    fields = [Field(f.column, f.type, *name_for(f.column, f.type, f is title)) for f in texts]
    kinds: tuple[TypeName, ...] = ("url", "image")
    fields += [Field(column, kind, kind) for kind in kinds if (column := _pointer(sample, kind, title))]
    counts: Counter[str] = Counter()
    for position, field in enumerate(fields):
        counts[field.name] += 1
        if counts[field.name] > 1:
            fields[position] = replace(field, name=f"{field.name}_{counts[field.name]}")
    return fields


def _share(column: Column, test: Callable[[Cell], object]) -> float:
    return sum(bool(test(cell)) for cell in column.present) / len(column.present)


def _commonest(keys: Iterable[object]) -> float:
    counts = Counter(keys)
    return max(counts.values()) / counts.total()


def _is_blank(text: str) -> bool:
    return not any(map(str.isalnum, text)) or text.casefold() == "n/a"


def _text_columns(sample: Sample) -> Iterator[Column]:
    """Texts that vary, and are one thing and of one kind in every record."""
    unseen = (HIDDEN | CONTROL) & ~sample.records[0].flags
    for column in sample.texts:
        if column.address.source or isinstance(column.address.node, Heading):
            continue
        varies = len(set(column.texts)) > 1 or (
            len(column.present) == 1 and column.present[0].node.flags & STRUCK
        )
        if (
            varies
            and _share(column, lambda cell: cell.node.flags & unseen or _is_blank(cell.text)) < 0.5
            and _share(column, _is_one_thing) >= _USUAL
            and _share(column, lambda cell: cell.text.endswith((":", "："))) < 0.5
            and (_is_in_cells(column) or _commonest(map(_kind, column.present)) > 0.9)
        ):
            yield column


def _list_columns(sample: Sample) -> Iterator[Column]:
    """Short texts of one kind side by side, of which records have more or fewer: tags, say."""
    (plan,) = plans_of((Attribute("tags", count=Range(min=1)),), False)
    for column in sample.columns(plan):
        cells, items = column.all_cells, [cells for cells in column.items or () if cells]
        if (
            column.address.every
            and len(set(map(len, items))) > 1
            and 2 * len(cells) > 3 * len(items)
            and all(len(cell.leaves()) == 1 and cell.node.tag in ("a", "li", "span") for cell in cells)
            and all(len(cell.text) < 30 and not re.search(r"[\d:：]", cell.text) for cell in cells)
            and all(one[-1].node.first - one[0].node.first < 2 * len(one) for one in items)
            and _commonest(map(_kind, cells)) == 1
            and not any(cell.node.flags & HIDDEN for cell in cells)
        ):
            yield column


def _pieces(column: Column) -> list[Column]:
    """A line such as "Leeds · Full time · 3 days ago" is several fields."""
    for separator in ("bar", "dash"):
        counts = {len(SEPARATORS[separator].split(text)) for text in column.texts}
        if len(counts) == 1 and (count := counts.pop()) > (1 if separator == "bar" else 2):
            wanted = [(Piece(separator, position),) for position in range(count)]
            made = {
                a.ops: p for p in column.sample.pieces([column]) if p.origin is column for a in p.addresses
            }
            if all(cuts in made for cuts in wanted):
                return [made[cuts] for cuts in wanted if len(set(made[cuts].texts)) > 1]
    return [column]


def _is_in_cells(column: Column) -> bool:
    steps = (step for address in column.addresses for step in address.node.stored()[1:2])
    return any(re.fullmatch(r"td\[\d+\]", str(step)) for step in steps)


def _kind(cell: Cell) -> tuple[str, int]:
    node = cell.node.parent if cell.node.tag == TEXT and cell.node.parent else cell.node
    return re.sub(r"\d", "", class_kind(node)), node.flags & STRUCK


def _is_one_thing(cell: Cell) -> bool:
    leaves = cell.leaves()
    if len(leaves) == 1:
        return True
    is_split_figure = sum(map(str.isalpha, cell.text)) <= 3 and all(len(leaf.text) < 7 for leaf in leaves)
    is_title = cell.node.tag == "a" or cell.node.flags & HEADING
    is_prose = cell.node.tag == "p" and len(cell.text) > 100
    is_alike = len({leaf.flags & STRUCK for leaf in leaves}) == 1
    has_own_text = any(child.tag == TEXT for child in cell.node.children)
    is_whole = (is_split_figure and len(cell.text) < 12) or ((is_title or is_prose) and has_own_text)
    return "\n" not in cell.raw and is_alike and bool(is_whole)


def _apart(columns: Iterable[Column]) -> list[Column]:
    """Columns that share no text. The one whose cells have the same words around them is the truer."""

    def trust(column: Column) -> tuple[bool, float, int, int]:
        steadiness = _commonest(_surroundings(cell) for cell in column.present)
        return (
            column.items is not None,
            round(steadiness, 1),
            len(column.present),
            sum(map(len, column.texts)),
        )

    kept: list[Column] = []
    taken: set[Node] = set()
    for column in sorted(columns, key=trust, reverse=True):
        leaves = {leaf for cell in column.all_cells for leaf in cell.leaves()}
        if taken.isdisjoint(leaves):
            kept.append(column)
            taken |= leaves
    return kept


def _surroundings(cell: Cell) -> str:
    """The label that stands before a cell, if one does."""
    position = cell.node.first - 1
    before = cell.node.flow.leaves[position] if position >= 0 else None
    is_label = before and (before.text.endswith((":", "：")) or before.tag in ("dt", "th"))
    return before.text if before and is_label else cell.text.partition(": ")[0] * (": " in cell.text[:25])


def _place(field: Field) -> float:
    pairs = zip(field.column.cells, field.column.sample.records, strict=True)
    offsets = [cell.node.first - record.first for cell, record in pairs if cell]
    return sum(offsets) / len(offsets) - (1 - field.filled) / 2


def _prominence(field: Field) -> tuple[float, float]:
    column = field.column
    marks = _share(column, lambda c: c.node.flags & HEADING) * 2 + _share(
        column, lambda c: c.node.flags & LINK
    )
    return round(marks + len(set(column.texts)) / len(column.texts)), -_place(field)


def _type_of(column: Column) -> TypeName:
    document = column.sample.document
    cells = [cell for cell in column.present if not _is_blank(cell.text)]
    figures = [(cell, numbers_in(document, cell)) for cell in cells]
    dates = [
        (cell, [d for d in dates_in(document, cell) if d.found.day or d.found.relative]) for cell in cells
    ]
    if _stand_alone(dates):
        return "date"
    if not _stand_alone(figures):
        return "string"
    numbers = [found[0].found for _, found in figures if found]
    if sum(bool(number.currency) for number in numbers) >= _USUAL * len(numbers):
        return "price"
    mark = decimal_mark(numbers, document.language)
    values = [to_decimal(number, mark) for number in numbers]
    if None in values or any(re.match(r"0\d", number.digits) for number in numbers):
        return "string"
    return (
        "int" if all(value is not None and str(value).lstrip("-").isdigit() for value in values) else "float"
    )


def _stand_alone(found: list[tuple[Cell, list[Cell]]]) -> bool:
    """Nearly each cell has one such figure, and the same few words around it."""
    rests = [
        re.sub(
            r"\W|\d\d:\d\d", "", c.source[c.start : one[0].start] + c.source[one[0].end : c.end]
        ).casefold()
        for c, one in found
        if len(one) == 1
    ]
    if (
        not rests
        or len(rests) < 0.9 * len(found)
        or any(len(rest) > 24 or re.search(r"\d", rest) for rest in rests)
    ):
        return False
    is_date = hasattr(next(one[0].found for _, one in found if one), "month")
    return is_date or _commonest(rest[:3] for rest in rests) >= 0.7


def _pointer(sample: Sample, kind: TypeName, title: Field | None) -> Column | None:
    """The column of the records' own links, or of their pictures."""
    (plan,) = plans_of((Attribute(kind, kind),), False)

    def merit(column: Column) -> tuple[bool, int]:
        pairs = zip(column.cells, title.column.cells, strict=True) if title else ()
        return any(a and b and a.node.holds(b.node) for a, b in pairs), len(set(column.texts))

    columns = [column for column in sample.columns(plan) if not isinstance(column.address.node, Heading)]
    best = max(columns, key=merit, default=None)
    return best if best and 2 * len(set(best.texts)) > len(sample.records) else None
