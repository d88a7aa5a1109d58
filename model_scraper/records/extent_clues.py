"""Clues for strings: whether a cell is one whole value, and neither a part of it nor more than it."""

from __future__ import annotations

import math
import re
from collections import Counter

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.nodes import TEXT, Node
from model_scraper.records.clues import has_header, placed, share
from model_scraper.records.columns import Column
from model_scraper.records.fit import Fit, column_clue, fit_clue
from model_scraper.records.proposals import ASKED_FORMS, common_edges, is_numbered
from model_scraper.shortcuts import mean
from model_scraper.signature.text_ops import (
    PATTERNED_FORMS,
    SEPARATORS,
    Form,
    Piece,
    Separated,
    TextOp,
    Trim,
)
from model_scraper.values.times import find_times

_STOPS = (".", "!", "?", "…", "。")
_BADGE = re.compile(r"badge|label|tag|pill|chip|flag|new|neu|sticker|ribbon|status", re.IGNORECASE)
_BYLINES = ("by", "from", "von", "par", "por", "di", "door", "av", "af", "przez", "od", "от")
_KIND_OF_FORM = {"amount": "money", "capitals": "code", "reference": "code"}
_CUT_COSTS = {
    "trim": 0.0,
    "unnumbered": 0.0,
    "labelled": 0.0,
    "each piece": 0.0,
    "each time": 0.3,
    "without first text": 0.7,
}
_SEPARATOR_COSTS = {
    "line": 0.3,
    "bar": 0.4,
    "arrow": 0.6,
    "dash": 0.8,
    "slash": 0.8,
    "versus": 1.2,
    "comma": 1.1,
    "stop": 1.2,
}


@column_clue
def cut_out(column: Column) -> float:
    """A piece of a text is a less likely value than a whole one."""
    costs = sorted(map(_cost_of, column.address.ops))
    return sum(costs[-1:]) + 0.6 * sum(costs[:-1])


@column_clue
def numbered(column: Column) -> float:
    return is_numbered(column)


def _cost_of(cut: TextOp) -> float:
    if isinstance(cut, Separated):
        return _SEPARATOR_COSTS.get(cut.separator, 1.0) + (0.0 if isinstance(cut, Piece) else 0.2)
    return (
        0.9
        if isinstance(cut, Form) and cut.form not in ("code", "capitals", "reference")
        else _CUT_COSTS.get(cut.stored_as, 1.2)
    )


@fit_clue
def trimmed_of_words(fit: Fit) -> float:
    """A common beginning that is not marked as a label, nor names the attribute, may be part of the value."""
    origin, cut = fit.column.origin, (fit.column.address.ops or [None])[-1]
    if not isinstance(cut, Trim) or not cut.prefix or origin is None or _is_label(origin, cut.prefix):
        return 0.0
    return 1 - 0.8 * fit.plan.name.match(cut.prefix)


def _is_label(column: Column, prefix: str) -> bool:
    leaves = column.present[0].leaves()
    own_element = len(leaves) > 1 and leaves[0].text.strip(" :") == prefix.strip(" :")
    is_byline = prefix.casefold().strip().rpartition(" ")[2] in _BYLINES
    return own_element or is_byline or prefix in "([（【" or prefix.rstrip().endswith((":", "："))


@column_clue
def holds_label(column: Column) -> float:
    prefix, suffix = common_edges(column)
    return max(bool(prefix) and _is_label(column, prefix), 0.6 * bool(suffix))


@column_clue
def joined_blocks(column: Column) -> float:
    """The cell is several fields: blocks that differ from each other."""
    return share(column, lambda cell: "\n" in cell.raw and not _is_prose(cell))


def _is_prose(cell: Cell) -> bool:
    shown = [child for child in cell.node.children if child.end > child.start]
    blocks = {(child.tag, child.classes) for child in shown if child.tag in flags.BLOCKS}
    if blocks == {("p", ())} and all(child.text.endswith(_STOPS) for child in shown):
        return True
    if len(blocks) > 1 and not all(
        tag in ("p", "ul", "ol", "blockquote", "pre") and not c for tag, c in blocks
    ):
        return False
    return cell.end - cell.start > 60 * (cell.raw.count("\n") + 1) and all(tag != "div" for tag, _ in blocks)


@column_clue
def many_lines(column: Column) -> float:
    return mean(min(1.0, math.log2(1 + cell.raw.count("\n")) / 3) for cell in column.present[:12])


@column_clue
def joined_parts(column: Column) -> float:
    """The same two or more elements make up every cell's line."""
    shapes = [_parts_of(cell) for cell in column.present[:12]]
    usual, count = Counter(shapes).most_common(1)[0]
    return count / len(shapes) if len(usual) > 1 else 0.0


def _parts_of(cell: Cell) -> tuple[str, ...]:
    if cell.attribute:
        return ()
    return tuple(
        child.tag
        for child in cell.node.children
        if child.end > child.start
        and child.start < cell.end
        and child.end > cell.start
        and not _is_highlight(child)
        and (child.end - child.start > 2 or child.text.isalnum())
    )[:3]


def _is_highlight(node: Node) -> bool:
    return node.tag in ("em", "mark", "i", "sub", "sup")


@column_clue
def holds_badge(column: Column) -> float:
    """Some cells are one text, and others have a badge beside it, such as "NEW"."""
    nodes = [cell.node for cell in column.present if not cell.attribute and not column.address.ops]
    pairs = [shown for node in nodes if len(shown := [c for c in node.children if c.end > c.start]) == 2]
    extras = [a if b.tag == TEXT else b for a, b in pairs if (a.tag == TEXT) != (b.tag == TEXT)]
    badges = {extra.text for extra in extras if extra.classes and _BADGE.search(" ".join(extra.classes))}
    return 0 < len(badges) <= 2 and max(map(len, badges)) < 20 and len(pairs) < len(nodes)


@column_clue
def joined_by_marks(column: Column) -> float:
    """Every cell has a bar or a bullet, which stand between fields."""
    return share(column, lambda cell: cell.end - cell.start < 200 and SEPARATORS["bar"].search(cell.raw)) ** 2


@column_clue
def sentence_part(column: Column) -> float:
    """The words go on beside the cell, and differ from record to record."""
    around = [_beside(cell) for cell in column.present[:12] if not cell.attribute]
    if not around or column.address.ops:
        return 0.0
    counts = Counter(around)
    return sum(1 for words in around if words and (counts[words] == 1 or len(around) == 1)) / len(around)


def _beside(cell: Cell) -> str:
    node = cell.node
    while node.parent and (node.parent.start, node.parent.end) == (node.start, node.end):
        node = node.parent
    if node.parent is None or node.tag in flags.BLOCKS:
        return ""
    before = cell.source[max(node.parent.start, cell.start - 14) : cell.start].rpartition("\n")[2]
    after = cell.source[cell.end : min(node.parent.end, cell.end + 14)].partition("\n")[0]
    siblings = node.parent.children
    in_text = any(child.tag == TEXT for child in siblings) and (
        node.tag != TEXT or any(map(_is_stress, siblings))
    )
    before = before.split()[-1] if before.rstrip()[-1:].isalpha() else ""
    after = after.split()[0] if after.lstrip()[:1].isalpha() else ""
    return before + after if in_text else ""


def _is_stress(node: Node) -> bool:
    return node.end > node.start and (node.tag in flags.EMPHASIS or node.tag == "a" or node.tag == "span")


@column_clue
def partial(column: Column) -> float:
    """One of several like siblings, such as the first of a few paragraphs, authors or tags."""
    if column.items is not None or column.address.ops or column.address.source:
        return 0.0
    is_row = has_header(column)  # then a record's children are its cells
    counts = [_like_siblings(cell.node, record, is_row) for cell, record in placed(column)[:12]]
    return math.sqrt(sum(count > 1 for count in counts) / len(counts)) if len(set(counts)) > 1 else 0.0


def _like_siblings(node: Node, record: Node, is_row: bool) -> int:
    while (
        node.parent
        and node.parent is not record
        and node.parent.end - node.parent.start == node.end - node.start
    ):
        node = node.parent
    if (
        node.parent is None
        or node is record
        or (is_row and node.parent is record)
        or node.tag in (TEXT, "td", "dd")
        or len(node.parent.children) > 40
    ):
        return 1
    return sum(
        c.tag == node.tag and c.classes == node.classes and c.end > c.start for c in node.parent.children
    )


@column_clue
def bare_byline(column: Column) -> float:
    """The text ends in "by", and the name is in the next element."""
    return math.sqrt(mean(text.casefold().rpartition(" ")[2] in _BYLINES for text in column.texts))


@fit_clue
def beyond_form(fit: Fit) -> float:
    """A time of day, a postcode, a phone number or an e-mail address, with more around it."""
    if form := next((form for form in ASKED_FORMS if fit.plan.means(form) > 0.8), ""):
        found = [
            (text, match) for text in fit.column.texts[:8] if (match := PATTERNED_FORMS[form].search(text))
        ]
        return mean(any(map(str.isalpha, text.replace(match[0], ""))) for text, match in found)
    if fit.plan.means("time") < 0.8:
        return 0.0
    timed = [(text, times) for text in fit.column.texts[:8] if (times := find_times(text))]
    beyond = mean(
        (times[0][0] > 2 or len(text) - times[-1][1] > 8 or "," in text) + (len(text) > 30)
        for text, times in timed
    )
    return beyond * (1 - fit.plan.means("date"))


@fit_clue
def is_its_form(fit: Fit) -> float:
    """The piece was cut out as a time, date, amount or code, and the name asks for just that."""
    cuts = (address.ops[-1] for address in fit.column.addresses if address.ops)
    forms = {cut.form for cut in cuts if isinstance(cut, Form) and cut.side == "itself"}
    return max((fit.plan.means(_KIND_OF_FORM.get(form, form)) for form in forms), default=0.0)
