"""The numbers and dates among a page's facts, each with the words that name it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from model_scraper.detail.facts import SHOWN, Fact
from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.figures import dates_in, numbers_in
from model_scraper.document.labels import Label
from model_scraper.values.links import ADDRESS
from model_scraper.values.numbers import may_hold_number

_LONGEST_WITH_FIGURES = 160
_LONGEST_BLOCK = 80
# Up to three words and the marks after them, matched on the reversed text: searching for their start is slow.
_WORDS_BEFORE = re.compile(r"[^\w\n]{0,4}((?:[^\s\d,;|·•]+[^\S\n]?){1,3})")
_WORDS_AFTER = re.compile(r"\+?[^\S\n]?(%|/?[^\W\d][^\s\d,;|·•():：]*[23²³]?(?: [^\W\d]+){0,2})(?![\w:：])")
_CODE = re.compile(r"\S*[A-Za-z_]\d+[A-Za-z_-]+\d\S*")


def figure_facts(document: Document, facts: Iterable[Fact], kind: str) -> list[Fact]:
    """A figure is named by the words beside it, and by each fact that holds it, the first figure most."""
    figures: dict[tuple[int, int], Fact] = {}
    for fact in facts:
        whole = fact.cell
        size = whole.end - whole.start
        if size > (_LONGEST_BLOCK if whole.node.children and not whole.attribute else _LONGEST_WITH_FIGURES):
            continue
        cells = figures_in(document, whole, kind)
        for position, cell in enumerate(cells):
            key = (id(fact) if cell.attribute else id(cell.source), cell.start)
            figure = figures.get(key) or figures.setdefault(key, Fact(cell, _beside(cell), None, fact.datum))
            share = (
                (0.8 if position else 1.0) * (1.0 if size < 40 else 0.85) * (1.0 if len(cells) < 4 else 0.7)
            )
            figure.labels += fact.labels if share == 1 else (label.faded(share) for label in fact.labels)
            # "Weight" over "2 kg" says all of `weight_kg`.
            if unit := next((label.text for label in figure.labels[:4] if label.source == "unit"), ""):
                shown = [label for label in fact.labels if label.source in SHOWN[:4]]
                figure.labels += (Label(f"{text} {unit}", source, share) for text, source, _ in shown)
    return list(figures.values())


def figures_in(document: Document, cell: Cell, kind: str) -> list[Cell]:
    text = cell.raw
    if cell.attribute and (ADDRESS.match(text) or cell.attribute in ("alt", "option")):
        return []
    if kind == "date":
        return dates_in(document, cell)
    is_code = cell.attribute and not text.startswith("P") and _CODE.fullmatch(text)
    return numbers_in(document, cell) if may_hold_number(text) and not is_code else []


def _beside(cell: Cell) -> list[Label]:
    source = cell.source
    if cell.attribute.startswith("data-"):
        return []
    lead = source[max(0, cell.start - 60) : cell.start]
    backwards = lead.rstrip(" \t").removesuffix(getattr(cell.found, "currency", ""))[::-1]
    before = _WORDS_BEFORE.match(backwards)
    after = _WORDS_AFTER.match(source, cell.end)
    labels = []
    if after and not getattr(cell.found, "currency", ""):
        labels += [Label(after[1].partition(" ")[0], "unit", 0.95), Label(after[1], "unit")]
    if before and any(map(str.isalpha, before[1])):
        words = before[1][::-1].split()
        # In "3 beds 2 baths", "beds" is the unit of the 3.
        taken = backwards[before.end() : before.end() + 1].isdigit() and after
        if not taken or ":" in before[0]:
            labels += [Label(" ".join(words), "words before"), Label(words[-1], "words before", 0.9)]
    return labels
