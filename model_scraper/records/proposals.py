"""Which cuts are worth trying on a column, from a look at its cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in, roles_of
from model_scraper.document.flags import CONTROL, HIDDEN, LINK
from model_scraper.document.labels import labelled_values
from model_scraper.document.nodes import TEXT, Node
from model_scraper.signature.node_selectors import (
    TagPath,
)
from model_scraper.signature.text_ops import (
    PLACE,
    SEPARATORS,
    AfterFirst,
    BeforeLast,
    ByWord,
    Form,
    Labelled,
    NthAmount,
    NthDate,
    NthNumber,
    Paid,
    Piece,
    Role,
    TextOp,
    Trim,
    Unnumbered,
    WithoutFirstText,
    Year,
    form_in,
    word_after,
    word_before,
)
from model_scraper.values.forms import YEAR
from model_scraper.values.numbers import may_hold_number

if TYPE_CHECKING:
    from model_scraper.records.columns import Column

_DIGIT = re.compile(r"\d")
_CAPITALS = re.compile(r"[A-Z]{2}")
_BRACKETED = re.compile(r"\([^()]+\)|\[[^\[\]]+\]|（[^（）]+）|【[^【】]+】")
_INITIAL = re.compile(r"\w\. ")
ASKED_FORMS = ("postcode", "phone", "email")  # looked for only where an attribute is one
_USUAL = 0.6  # the share of a column that a separator must be in
_LONGEST_TO_CUT = 260
_MOST_PIECES = 5
_SIDES: Any = (("after", word_after), ("before", word_before))


def text_cuts(column: Column, depth: int) -> Iterator[TextOp]:
    cells = column.present
    last_cut = column.address.ops[-1] if depth else None
    if len(column.address.ops) > 1:
        return
    if depth == 0 and column.address.node == TagPath(""):
        yield from (Labelled(label) for label in {x: 0 for cell in cells for x in labelled_values(cell)})
    if (isinstance(last_cut, Form) and last_cut.side == "itself") or (
        isinstance(last_cut, BeforeLast | AfterFirst) and last_cut.separator != "line"
    ):
        return
    lines = sum(has_own_lines(cell.node) and "\n" in cell.raw for cell in cells)
    if lines >= 0.4 * len(cells) and not isinstance(last_cut, Piece):
        yield from _separator_cuts("line", max(cell.raw.count("\n") for cell in cells) + 1)
    if sum("\n" in cell.raw for cell in cells) > 0.5 * len(cells):
        if depth == 0 and sum(len(cell.node.children) > 1 for cell in cells) > 0.5 * len(cells):
            yield from _trims(column)
        return
    yield from _trims(column)
    if is_numbered(column):
        yield Unnumbered()
    if depth == 0 and sum(_starts_with_element(cell.node) for cell in cells) >= _USUAL * len(cells):
        yield WithoutFirstText()
    if sum(map(len, column.texts)) > _LONGEST_TO_CUT * len(cells) or cells[
        0
    ].node.flags & ~column.sample.records[0].flags & (HIDDEN | CONTROL):
        return
    for name, separator in SEPARATORS.items():
        if name != "line" and name != getattr(last_cut, "separator", ""):
            counts = sorted(len(separator.findall(text)) for text in column.texts)
            # A text that merely ends in a full stop has no pieces.
            if counts[int((1 - _USUAL) * len(counts))] > (name == "stop" and column.texts[0].endswith(".")):
                yield from _separator_cuts(name, counts[len(counts) // 2] + 1)
    yield from _form_cuts(column, depth)


def is_numbered(column: Column) -> bool:
    """The texts begin with their records' places, as in "3. Vertigo"."""
    places = [int(match[1]) for text in column.texts if (match := PLACE.match(text))]
    if len(places) < max(3, 0.8 * len(column.texts)) or places[-1] - places[0] > len(column.sample.everyone):
        return False
    is_dated = form_in(column.sample.document, column.present[0], "date")  # "3. Mai"
    return all(a < b for a, b in pairwise(places)) and not (
        is_dated and is_dated[0] == column.present[0].start
    )


def has_own_lines(node: Node) -> bool:
    return any(child.tag in ("br", TEXT) for child in node.children)


def _starts_with_element(node: Node) -> bool:
    children = node.children
    return len(children) > 2 and children[0].tag != TEXT and any(child.tag == TEXT for child in children)


def _separator_cuts(separator: str, count: int) -> Iterator[TextOp]:
    for position in range(min(count, _MOST_PIECES + 3 * (separator == "line"))):
        yield Piece(separator, position)
    if separator not in ("bracket", "quote"):
        yield Piece(separator, -1)
        yield BeforeLast(separator)
        yield AfterFirst(separator)
    elif count > 3:
        yield Piece(separator, -2)


def _form_cuts(column: Column, depth: int) -> Iterator[TextOp]:
    document, cells = column.sample.document, column.present[:4]
    if all(" " not in text and text.isascii() for text in column.texts):
        return
    has_digits = sum(bool(_DIGIT.search(text)) for text in column.texts) >= 0.8 * len(column.texts)
    forms = ["time", "date", "amount", "code"] if has_digits else []
    if sum(bool(_CAPITALS.search(text)) for text in column.texts) >= 0.8 * len(column.texts):
        forms.append("capitals")
    forms += [form for form in ASKED_FORMS if any(plan.means(form) > 0.8 for plan in column.sample.plans)]
    if "capitals" in forms and any(plan.means("code") > 0.8 for plan in column.sample.plans):
        forms.append("reference")
    for form in forms:
        spans = [(cell, span) for cell in cells if (span := form_in(document, cell, form))]
        if len(spans) < 0.75 * len(cells):
            continue
        if form == "code" and any(_is_in_date(document, cell, span) for cell, span in spans):
            continue
        yield from (Form(form, "itself"), Form(form, "before"), Form(form, "after"))


def _is_in_date(document: Document, cell: Cell, span: tuple[int, int]) -> bool:
    return any(date.start <= span[0] < date.end for date in dates_in(document, cell))


def _trims(column: Column) -> Iterator[TextOp]:
    prefix, suffix = common_edges(column)
    if prefix or suffix:
        yield Trim(prefix, suffix)
    if prefix and suffix:
        yield Trim(prefix, "")
        yield Trim("", suffix)


def common_edges(column: Column) -> tuple[str, str]:
    """The words that nearly all of a column's texts begin with, and the element that they end with."""
    if "edges" not in column.memo:
        column.memo["edges"] = _brackets(column) or (_common_prefix(column), _common_suffix(column))
    return column.memo["edges"]  # type: ignore[no-any-return]


def _brackets(column: Column) -> tuple[str, str] | None:
    """Those that set every value off from the text beside it."""
    first = column.texts[0]
    return (first[0], first[-1]) if all(map(_BRACKETED.fullmatch, column.texts)) else None


def _common_prefix(column: Column) -> str:
    texts = column.texts
    if len(set(texts)) == 1:
        return match[0] if (match := re.match(r"[^\d:：]{1,30}(?::\s|：)", texts[0])) else ""
    opening, count = Counter(text[:3] for text in texts).most_common(1)[0]
    if count < 0.8 * len(texts):
        return ""
    alike = [text[:60] for text in texts if text.startswith(opening)]
    shared = "".join(
        letters[0] for letters in takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))
    )
    match = re.match(r"[^\d]*?(?::(?!/)\s?|：)|\D*\s|[#№]", shared)
    return match[0] if match and not _INITIAL.fullmatch(match[0]) else ""


def _common_suffix(column: Column) -> str:
    ends = [leaves[-1] for cell in column.present if cell.node.children and len(leaves := cell.leaves()) > 1]
    text, count = Counter(leaf.text for leaf in ends).most_common(1)[0] if ends else ("", 0)
    is_action = any(leaf.flags & (LINK | CONTROL) and leaf.text == text for leaf in ends)
    is_usual = count >= max(2, (0.4 if is_action else 0.8) * len(column.present))
    return text if is_usual and 2 < len(text) < 40 else ""


def figure_cuts(column: Column, kind: str) -> Iterator[TextOp]:
    texts = column.texts
    length = sum(map(len, texts)) / len(texts)
    is_record = column.address.node == TagPath("")
    if kind == "date":
        yield from _date_cuts(column, length, is_record)
    elif any(map(may_hold_number, texts)) and (is_record or length <= _LONGEST_TO_CUT):
        yield from _number_cuts(column, length, is_record)


def _date_cuts(column: Column, length: float, is_record: bool) -> Iterator[TextOp]:
    is_block = column.lines > 3 or (length > _LONGEST_TO_CUT and column.present[0].node.children)
    if is_block and not is_record and not has_own_lines(column.present[0].node):
        return
    if not any(_DIGIT.search(text) or len(text) < 20 for text in column.texts):
        return
    found = [dates_in(column.sample.document, cell) for cell in column.present]
    most = max(map(len, found))
    yield from (NthDate(position) for position in range(min(most, 3)))
    if most > 1:
        yield NthDate(-1)
        words = Counter(word_before(date) for dates in found for date in dates)
        yield from (ByWord("date", "before", word) for word in words if word and words[word] > 1)


def _number_cuts(column: Column, length: float, is_record: bool) -> Iterator[TextOp]:
    sample = column.sample
    found = [numbers_in(sample.document, cell) for cell in column.present]
    most = max(map(len, found))
    amounts = [[number for number in numbers if number.found.is_amount] for numbers in found]
    most_amounts = max(map(len, amounts))
    is_field = column.lines < 2 or has_own_lines(column.present[0].node)
    if is_field or most < 2:
        yield from (NthNumber(position) for position in range(min(most, _MOST_PIECES if length < 80 else 1)))
        if most > 1:
            yield NthNumber(-1)
    if most_amounts and any(plan.plays("price") or plan.means("money") for plan in sample.plans):
        if most > 1 or column.present[0].node.children or length < 30:
            yield Paid()
        if most > 1 and (is_field or column.lines < 4):
            yield from (NthAmount(position) for position in (0, 1, -1)[: 1 if most_amounts == 1 else 3])
        wanted = {role for plan in sample.plans for role in plan.price_roles}
        seen = (
            {role for some in amounts for amount in some for role in roles_of(amount)} if wanted else wanted
        )
        yield from (Role(role) for role in sorted(wanted & seen))
    if is_field and any(plan.means("year") for plan in sample.plans) and any(map(YEAR.search, column.texts)):
        yield Year()
    if most > 1 and (is_record or (is_field and length < 120)):
        for side, beside in _SIDES:
            words = Counter(word for numbers in found for word in dict.fromkeys(map(beside, numbers)) if word)
            least = max(sample.least, min(2, len(found)))
            yield from (ByWord("number", side, word) for word, count in words.items() if count >= least)
