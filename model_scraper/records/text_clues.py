"""Clues for strings: what a text looks like, and how the page sets it."""

from __future__ import annotations

import math
import re
from collections import Counter
from statistics import median

from model_scraper.document import flags
from model_scraper.document.cells import Cell
from model_scraper.document.figures import amounts_in, dates_in
from model_scraper.document.nodes import Node
from model_scraper.records.clues import constant, flagged, has_header, looks_like_name, placed, share
from model_scraper.records.columns import Column
from model_scraper.records.extent_clues import is_its_form
from model_scraper.records.fit import Fit, column_clue, fit_clue
from model_scraper.shortcuts import mean
from model_scraper.signature.text_ops import (
    Form,
)
from model_scraper.values.booleans import read_bool
from model_scraper.values.dates import is_weekday
from model_scraper.words import same_word

_FIGURES = re.compile(r"[\d.,]+")
_LETTER = re.compile(r"[^\W\d_]")
_WIDE = re.compile("[\u2e80-\ud7ff]")


def length_of(column: Column) -> float:
    """The usual length, where a Chinese or Korean character counts for two and a half letters."""
    if "length" not in column.memo:
        texts = [cell.text for cell in column.all_cells[:12]]
        lengths = (len(t) if t.isascii() else len(t) + 1.5 * len(_WIDE.findall(t)) for t in texts)
        column.memo["length"] = median(lengths)
    return column.memo["length"]  # type: ignore[no-any-return]


@column_clue
def no_letters(column: Column) -> float:
    return share(column, lambda cell: not _LETTER.search(cell.raw))


@column_clue
def mixed_forms(column: Column) -> float:
    """Some cells are figures and others words alone: a missing neighbour has shifted one kind here."""
    figures = sum(3 * sum(map(str.isdigit, text)) > len(text) for text in column.texts)
    words = sum(not any(map(str.isdigit, text)) for text in column.texts)
    return 0.0 if has_header(column) else math.sqrt(2 * min(figures, words) / len(column.texts))


@column_clue
def is_amount(column: Column) -> float:
    if length_of(column) > 30:
        return 0.0
    return share(column, lambda cell: amounts_in(column.sample.document, cell))


@column_clue
def is_date(column: Column) -> float:
    if length_of(column) > 45 or not any(map(_FIGURES.search, column.texts)):
        return 0.0
    document = column.sample.document
    cells = column.present[:3]
    return mean(sum(d.end - d.start for d in dates_in(document, c)) > 0.3 * (c.end - c.start) for c in cells)


@column_clue
def is_count(column: Column) -> float:
    """One phrase around a changing figure, as in "12 comments"."""
    frames = {_FIGURES.sub("0", text)[:12] for text in column.texts}
    return len(frames) <= 1 + len(column.texts) // 4 and all("0" in frame for frame in frames)


@fit_clue
def figures_for_words(fit: Fit) -> float:
    """A number, amount or date, where nothing in the spec asks for one."""
    plan, column = fit.plan, fit.column
    if plan.is_mainly_figures or plan.attribute.conditions.regexes or plan.attribute.type == "hex":
        return 0.0
    figures = max(no_letters(column), is_amount(column), is_date(column), 0.6 * is_count(column))
    return figures * (1 - 0.5 * min(1.0, fit.named))


@column_clue
def repeats(column: Column) -> float:
    """The same words in every record, be they singular or plural."""
    counts = Counter(column.texts)
    if len(column.texts) < 2 or len(counts) > 2 + len(column.texts) // 8:
        return 0.0
    usual = counts.most_common(1)[0][0].casefold().split()
    alike = sum(
        count
        for text, count in counts.items()
        if len(words := text.casefold().split()) == len(usual) and all(map(same_word, usual, words))
    )
    is_before_colon = column.present[0].source.startswith((":", "："), column.present[0].end)
    return min(1.0, 0.4 + 0.15 * alike) if alike == len(column.texts) or is_before_colon else 0.0


@fit_clue
def is_label(fit: Fit) -> float:
    """Text that repeats is a label, unless a header or label of its own says that it is this value."""
    column = fit.column
    if all(text.endswith((":", "：")) for text in column.texts):
        return 1.5
    if not fit.plan.attribute.label_detection or not repeats(column):
        return 0.0
    if column.items and len({cell.text for cell in column.all_cells}) > 3:  # only their first items are alike
        return 0.0
    if fit.plan.name.match(column.texts[0]) > 0.7 and not _FIGURES.search(column.texts[0]):
        return 1.5
    with_figures = 0.4 * (1 - is_its_form(fit)) if _FIGURES.search(column.texts[0]) else 1.0
    # A label comes before what varies; the rest of a text, after its date or time, is a value.
    is_rest = any(isinstance(op, Form) and op.side == "after" for op in column.address.ops[-1:])
    return repeats(column) * with_figures * (1 - 0.6 * is_rest) * (1 - 0.8 * min(1.0, fit.named))


@column_clue
def in_link(column: Column) -> float:
    return flagged(column, flags.LINK)


@column_clue
def bold(column: Column) -> float:
    return flagged(column, flags.BOLD)


@column_clue
def short(column: Column) -> float:
    return max(0.0, 1 - length_of(column) / 12)


@column_clue
def tiny(column: Column) -> float:
    return length_of(column) < 2 and not has_header(column)


@column_clue
def long(column: Column) -> float:
    return min(1.0, max(0.0, math.log2(length_of(column) / 70)))


@column_clue
def wordy(column: Column) -> float:
    return min(1.2, max(0.0, math.log2(length_of(column) / 12) / 3))


@column_clue
def echoed(column: Column) -> float:
    """The record's picture or link says the same, in ``alt`` or ``title``."""
    sample = column.sample
    if "tooltips" not in sample.memo:
        sample.memo["tooltips"] = {
            record: [
                value
                for node in sample.document.nodes[record.index : min(record.last, record.index + 200)]
                if node.tag in ("img", "a") and (value := node.get("alt") or node.get("title"))
            ]
            for record in sample.records
        }
    pairs = placed(column)[:6]
    tooltips = sample.memo["tooltips"]
    return mean(
        not cell.attribute
        and any(len(cell.text) > 0.5 * len(t) and cell.text[:20] in t for t in tooltips[record])
        for cell, record in pairs
    )


@fit_clue
def unexpectedly_long(fit: Fit) -> float:
    plan = fit.plan
    described = plan.plays("long_text") or plan.attribute.conditions.length or plan.attribute.example
    return 0.0 if described else long(fit.column) * (1 - 0.5 * plan.plays("title"))


@fit_clue
def not_a_title(fit: Fit) -> float:
    """A heading, for an attribute that is not the title where another is."""
    others = any(plan.plays("title") for plan in fit.column.sample.plans if plan is not fit.plan)
    return flagged(fit.column, flags.HEADING) * (not constant(fit.column)) if others else 0.0


@fit_clue
def names_another(fit: Fit) -> float:
    """A heading that is a person's name, where another attribute is the person."""
    people = [
        w
        for w in fit.column.sample.plans
        if w is not fit.plan and w.kind == "text" and w.means("person") > 0.9
    ]
    if not people or fit.plan.means("person") or fit.plan.name.match("name") > 0.9:
        return 0.0
    return max(0.0, 2 * max(plan.name.fits(fit.column.texts) for plan in people) - 1)


@fit_clue
def says_yes_or_no(fit: Fit) -> float:
    return mean(read_bool(text) is not None for text in fit.column.texts)


@fit_clue
def is_its_badge(fit: Fit) -> float:
    """The text is the attribute's own name or hint."""
    return max(map(fit.plan.name.match, fit.column.texts[:4]))


@fit_clue
def both_answers(fit: Fit) -> float:
    answers = {bool(value) for value in fit.values}
    return len(answers) > 1 if True in answers else -1.0


@fit_clue
def unnamed_constant(fit: Fit) -> float:
    return repeats(fit.column) * max(0.0, 1 - 2 * fit.named) if fit.plan.kind in ("text", "number") else 0.0


@column_clue
def top_heading(column: Column) -> float:
    """Of a record's headings, the one of the highest level."""

    def is_top(cell: Cell, record: Node) -> bool:
        own = next(
            (node.tag for node in (cell.node, *cell.node.ancestors()) if node.tag in flags.HEADINGS), ""
        )
        nodes = column.sample.document.nodes[record.index : record.last]
        return own == min(
            (node.tag for node in nodes if node.tag in flags.HEADINGS and node.end > node.start), default="-"
        )

    return mean(is_top(*pair) for pair in placed(column)[:4]) if flagged(column, flags.HEADING) else 0.0


@column_clue
def is_answer(column: Column) -> float:
    """Yes or no, in stock or sold out, or a day of the week."""
    language = column.sample.document.language
    texts = [text for text in column.texts[:4] if 1 < len(text) < 25]
    return sum(read_bool(text) is not None or is_weekday(text, language) for text in texts) / len(
        column.texts[:4]
    )


@fit_clue
def answer_for_name(fit: Fit) -> float:
    return (
        is_answer(fit.column)
        * (1 - fit.plan.means("weekday", "date"))
        * max(0.0, 1 - 2 * fit.named - max(0.0, looks_like_name(fit)))
    )
