"""Which text operations are worth trying on a column, from a look at its cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in, roles_of
from model_scraper.document.flags import CONTROL, HIDDEN, LINK
from model_scraper.document.labels import labelled_values
from model_scraper.document.nodes import TEXT, Node, class_kind
from model_scraper.records.table.column import Column
from model_scraper.shortcuts import common_start
from model_scraper.signature.icons import RATINGS, STOCK, TICK
from model_scraper.signature.template import RECORD
from model_scraper.signature.text_ops import (
    PLACE,
    SEPARATORS,
    AfterFirst,
    BeforeLast,
    ByWord,
    Form,
    Labelled,
    Matching,
    NthAmount,
    NthDate,
    NthNumber,
    Paid,
    Piece,
    Role,
    TextOp,
    Trim,
    Unnumbered,
    WithoutEdge,
    WithoutFirstText,
    Year,
    form_in,
    word_after,
    word_before,
)
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.numbers import may_hold_number
from model_scraper.values.text import DIGIT

_CAPITALS = re.compile(r"[A-Z]{2}")
_ANY_MARK = re.compile(r"[^\w\s]|\s(?:vs?|x|at|by|in)\s")
_BRACKETED = re.compile(r"\([^()]+\)|\[[^\[\]]+\]|（[^（）]+）|【[^【】]+】|[\"“„«].+[\"”“»]")
_INITIAL = re.compile(r"\w\. ")
_LEADING_WORDS = re.compile(r"[^\d]*?(?::(?!/)\s?|：)|\D*\s|[#№@]")
_SIDES: tuple[Literal["itself", "before", "after"], ...] = ("itself", "before", "after")
_BESIDE: dict[Literal["before", "after"], Callable[[Cell], str]] = {
    "after": word_after,
    "before": word_before,
}
_USUAL = 0.6  # the share of a column that a separator must be in
_LONGEST_TO_CUT = 260
_LONGEST_PHRASE = 110
_LONGEST_CUT_AGAIN = 60
_STRONG = ("bar", "dash", "bracket", "quote")  # separators that part fields even in a long text
_ON_REQUEST = ("line", "space", "URL mark")  # separators that are not tried on every text
_MOST_PIECES = 5


def text_ops(document: Document, column: Column, records: int) -> Iterator[TextOp]:
    cells = [cell for _, cell in column.probes]
    last = column.ops[-1] if column.ops else None
    separator = getattr(last, "separator", "")
    is_sparse = 3 * len(column.present) < len(column.cells)
    if last is not None and (is_sparse or column.source or column.is_heading or not _may_hold_fields(last)):
        return
    if last is None and not column.source and (column.routes[0].nodes[0] == RECORD or column.lines > 1):
        labels = Counter(label for cell in column.present for label in labelled_values(cell))
        yield from (Labelled(label) for label, count in labels.items() if count > 1 or len(cells) < 3)
    if is_sparse:
        yield from _trims(column) if column.lines == 1 and not column.source else ()
        return
    broken = [cell for cell in column.present if "\n" in cell.raw]
    if sum(has_own_lines(c.node) for c in broken) >= 0.3 * len(column.present) and not isinstance(
        last, Piece
    ):
        yield from _separator_ops("line", max(cell.raw.count("\n") for cell in broken) + 1)
    if last is None and not column.source and column.lines < 4:
        yield from _edge_ops(column)
    if 2 * len(broken) > len(column.present):
        yield from _trims(column) if last is None else ()
        return
    if not isinstance(last, Trim):
        yield from _trims(column)
    if is_numbered(document, column, records):
        yield Unnumbered()
    if last is None and sum(_starts_with_element(cell.node) for cell in cells) >= _USUAL * len(cells):
        yield WithoutFirstText()
    if column.length > _LONGEST_TO_CUT or cells[0].node.flags & CONTROL:
        return
    if len(set(column.texts)) == 1 and len(column.texts) > 2 and not column.is_heading:
        return
    if cells[0].node.flags & HIDDEN or column.source:
        return
    if last is not None and separator != "line" and column.length > _LONGEST_CUT_AGAIN:
        return
    marked = [text for text in column.texts if _ANY_MARK.search(text)]
    for name, pattern in SEPARATORS.items() if marked else ():
        is_tried = name != "range" or all(form_in(document, cell, "time") for cell in cells)
        if (
            name not in (*_ON_REQUEST, separator)
            and is_tried
            and (column.length < _LONGEST_PHRASE or name in _STRONG)
        ):
            # A text that merely ends in a full stop has no pieces.
            counts = sorted(n for text in marked if (n := len(pattern.findall(text.removesuffix(".")))))
            least = 0.25 if name in ("bracket", "bar") and last is None else _USUAL
            if counts and len(counts) >= least * len(column.texts):
                yield from _separator_ops(name, counts[len(counts) // 2] + 1)
    if column.length < _LONGEST_PHRASE and not isinstance(last, Form) and not column.is_heading:
        yield from _form_ops(document, column)


def _may_hold_fields(op: TextOp) -> bool:
    """Whether what an operation leaves is worth cutting again."""
    if isinstance(op, Form):
        return op.side != "itself" and op.form in ("time", "date", "amount")
    if isinstance(op, Piece):
        return op.separator in ("line", "bar", "dash", "slash", "bracket", "colon")
    return isinstance(op, Trim | Labelled)


def asked_forms(plan: AttributePlan) -> tuple[TextOp, ...]:
    """Forms that are looked for only where the attribute is one."""
    forms = [form for form in ("postcode", "phone", "email", "time") if plan.means(form) > 0.8]
    forms += ["reference"] * (plan.means("code") > 0.8)
    is_place = plan.means("address", "place") > 0.7
    sides = [Form("postcode", "before"), Form("postcode", "after"), Form("phone", "before")] * is_place
    is_part_of_name = not plan.name.concepts.keys().isdisjoint(("forename", "surname"))
    words = [
        Piece("space", 0),
        Piece("space", -1),
        AfterFirst("space"),
        BeforeLast("space"),
    ] * is_part_of_name
    return (*(Form(form, "itself") for form in forms), *sides, *words)


def prose_ops(plan: AttributePlan) -> tuple[TextOp, ...]:
    """A long text may be all that follows a heading, or all that precedes a signature."""
    return (AfterFirst("line"), BeforeLast("line")) if plan.plays("long_text") else ()


def may_be_in_address(plan: AttributePlan) -> bool:
    return plan.means("email", "phone") > 0.8 or "id" in plan.name.concepts


def address_ops(plan: AttributePlan, column: Column) -> Iterator[TextOp]:
    """What an `href` or an `id` may hold that the page does not show: a way to write or call, or a number."""
    first = column.texts[0]
    if first.startswith("mailto:") and plan.means("email") > 0.8:
        yield Form("email", "itself")
    elif first.startswith("tel:") and plan.means("phone") > 0.8:
        yield Trim("tel:", "")
    elif "id" in plan.name.concepts and len(set(column.texts)) == len(column.cells):
        pieces = [SEPARATORS["URL mark"].split(text) for text in column.texts]
        for position in range(-min(_MOST_PIECES + 3, *map(len, pieces)), 0):
            found = {own[position] for own in pieces}
            if len(found) == len(pieces) and all(map(DIGIT.search, found)):
                yield Piece("URL mark", position)


def icon_sources(plan: AttributePlan) -> tuple[str, ...]:
    if plan.attribute.type == "bool":
        return TICK, STOCK
    return RATINGS if plan.kind == "number" and plan.means("rating") > 0.5 else ()


def pattern_ops(plan: AttributePlan) -> tuple[TextOp, ...]:
    ops = [
        Matching(pattern.source, loose)
        for pattern in plan.attribute.conditions.regexes
        for loose in (False, True)
        if (pattern.picks or (plan.kind == "text" and loose))
        and not (loose and pattern.source[:1] != "^" and pattern.source[-1:] != "$")
    ]
    if plan.kind == "text" and plan.code_like_example:
        ops.append(Matching(plan.code_like_example, True))
    return tuple(ops)


def year_ops(plan: AttributePlan) -> tuple[TextOp, ...]:
    return (Year(),) if plan.kind == "number" and plan.means("year") else ()


def is_numbered(document: Document, column: Column, records: int) -> bool:
    """The texts begin with their records' places, as in "3. Vertigo"."""
    places = [int(match[1]) for text in column.texts if (match := PLACE.match(text))]
    if len(places) < max(3, 0.8 * len(column.texts)) or places[-1] - places[0] > records:
        return False
    dated = form_in(document, column.present[0], "date")  # "3. Mai"
    return all(a < b for a, b in pairwise(places)) and not (dated and dated[0] == column.present[0].start)


def has_own_lines(node: Node) -> bool:
    return any(child.tag in ("br", TEXT) for child in node.children)


def _starts_with_element(node: Node) -> bool:
    children = node.children
    return len(children) > 2 and children[0].tag != TEXT and any(child.tag == TEXT for child in children)


def _edge_ops(column: Column) -> Iterator[TextOp]:
    """An element that stands before or after the text, in some cells or all: a label, a badge, a button."""
    kinds: Counter[str] = Counter()
    for cell in column.present:
        shown = cell.node.shown_children
        if len(shown) > 1 and (len(shown) > 2 or column.lines == 1):
            inner = {class_kind(child) for child in shown[1:-1]}
            ends = {
                class_kind(child) for child in (shown[0], shown[-1]) if 2 * child.size < cell.node.size + 20
            }
            kinds.update(sorted(ends - inner - {TEXT}))  # a tie must fall the same way in every process
    return (WithoutEdge(kind) for kind, _ in kinds.most_common(2 if column.lines == 1 else 1))


def _separator_ops(separator: str, count: int) -> Iterator[TextOp]:
    for position in range(min(count, _MOST_PIECES + 3 * (separator == "line"))):
        yield Piece(separator, position)
    if separator not in ("bracket", "quote"):
        yield from (Piece(separator, -1), BeforeLast(separator), AfterFirst(separator))
    if count > 3:
        yield Piece(separator, -2)


def _form_ops(document: Document, column: Column) -> Iterator[TextOp]:
    cells, texts = [cell for _, cell in column.probes], column.probe_texts
    if all(" " not in text and text.isascii() for text in texts):
        return
    forms = (
        ["time", "date", "amount", "code"]
        if sum(map(bool, map(DIGIT.search, texts))) >= 0.75 * len(texts)
        else []
    )
    forms += ["capitals"] * all(map(_CAPITALS.search, texts))
    for form in forms:
        spans = [(cell, span) for cell in cells if (span := form_in(document, cell, form))]
        if len(spans) < 0.75 * len(cells) or all(span == (cell.start, cell.end) for cell, span in spans):
            continue
        dates = ((date, span) for cell, span in spans for date in dates_in(document, cell))
        if form != "code" or not any(date.start <= span[0] < date.end for date, span in dates):
            yield from (Form(form, side) for side in (_SIDES[:2] if form == "code" else _SIDES))


def _trims(column: Column) -> Iterator[TextOp]:
    prefix, suffix = common_edges(column)
    if prefix or suffix:
        yield Trim(prefix, suffix)
    if prefix and suffix:
        yield from (Trim(prefix, ""), Trim("", suffix))
    if " " in prefix.strip():  # the value may begin with the same word every time
        yield Trim(prefix.partition(" ")[0] + " ", "")


def common_edges(column: Column) -> tuple[str, str]:
    """The words that nearly all of a column's texts begin with, and those that they end with."""
    first = column.texts[0]
    if all(map(_BRACKETED.fullmatch, column.texts)):
        return first[0], first[-1]
    return _common_prefix(column.texts), _common_last_element(column) or _common_last_words(column.texts)


def _common_prefix(texts: list[str]) -> str:
    if len(set(texts)) == 1:
        return match[0] if (match := re.match(r"[^\d:：]{1,30}(?::\s|：)", texts[0])) else ""
    openings = [text[:2] for text in texts]
    usual = max((openings[0], openings[len(texts) // 2]), key=openings.count)
    if openings.count(usual) < 0.75 * len(texts):
        return ""
    match = _LEADING_WORDS.match(common_start([text[:60] for text in texts if text.startswith(usual)]))
    return match[0] if match and not _INITIAL.fullmatch(match[0]) else ""


def _common_last_words(texts: list[str]) -> str:
    if len(set(texts)) < 3:
        return ""
    shared = common_start([text[:-40:-1] for text in texts])[::-1]
    words = shared[shared.find(" ") :] if " " in shared else ""
    return words if len(words) > 2 and not DIGIT.search(words) else ""


def _common_last_element(column: Column) -> str:
    ends = [leaves[-1] for cell in column.present if cell.node.children and len(leaves := cell.leaves()) > 1]
    text, count = Counter(leaf.text for leaf in ends).most_common(1)[0] if ends else ("", 0)
    is_action = any(leaf.flags & (LINK | CONTROL) and leaf.text == text for leaf in ends)
    is_usual = count >= max(2, (0.3 if is_action else 0.8) * len(column.present))
    return text if is_usual and 2 < len(text) < 40 else ""


def date_ops(document: Document, column: Column) -> Iterator[TextOp]:
    node = column.present[0].node
    is_block = column.lines > 3 or (column.length > _LONGEST_TO_CUT and node.children and not column.source)
    if is_block and column.routes[0].nodes[0] != RECORD and not has_own_lines(node):
        return
    if not any(DIGIT.search(text) or len(text) < 20 for text in column.texts):
        return
    found = [dates_in(document, cell) for cell in column.present]
    most = max(map(len, found))
    yield from map(NthDate, range(min(most, 3)))
    if most > 1:
        yield NthDate(-1)
        words = Counter(word_before(date) for dates in found for date in dates)
        yield from (ByWord("date", "before", word) for word, count in words.items() if word and count > 1)


def number_ops(document: Document, column: Column) -> Iterator[TextOp]:
    is_record = column.routes[0].nodes[0] == RECORD and not column.source
    if (column.length > _LONGEST_TO_CUT and not is_record) or not any(map(may_hold_number, column.texts)):
        return
    found = [numbers_in(document, cell) for cell in column.present]
    most = max(map(len, found))
    amounts = [[number for number in numbers if number.found.is_amount] for numbers in found]
    most_amounts = max(map(len, amounts))
    is_field = column.lines < 2 or has_own_lines(column.present[0].node)
    if column.source and (most > 2 or column.length > _LONGEST_CUT_AGAIN):
        return
    if is_field or most < 2:
        yield from map(NthNumber, range(min(most, _MOST_PIECES if column.length < 80 else 1)))
        yield from [NthNumber(-1)] * (most > 1)
    if most_amounts:
        if most > 1 or column.present[0].node.children or column.length < 30:
            yield Paid()
        if most > 1 and (is_field or column.lines < 4):
            yield from map(NthAmount, (0, 1, -1)[: 1 if most_amounts == 1 else 3])
        yield from map(
            Role, sorted({role for some in amounts for amount in some[:8] for role in roles_of(amount)})
        )
    if most > 1 and not column.source and (is_record or (is_field and column.length < 120)):
        for side, beside in _BESIDE.items():
            words = Counter(
                word for numbers in found for word in dict.fromkeys(map(beside, numbers[:30])) if word
            )
            usual = (word for word, count in words.most_common(12) if count >= min(2, len(found)))
            yield from (ByWord("number", side, word) for word in usual)
