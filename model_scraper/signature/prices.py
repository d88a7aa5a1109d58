"""A price is what the buyer pays, also where a sale has put another amount in its usual place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import numbers_in, roles_of
from model_scraper.document.flags import STRUCK
from model_scraper.document.nodes import Node, text_of
from model_scraper.signature.reading import read_cells
from model_scraper.signature.text_ops import word_before
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.text import listed
from model_scraper.words import split_words

# What marks the price of a sale, in a class or just before the amount.
_REDUCED = frozenset(
    listed(
        """sale, special, now, reduced, discounted, final, promo, deal, jetzt, aktion, reduziert,
        sonderpreis, angebot, solde, maintenant, oferta, rebajado, ahora, agora, scontato, offerta, nu, actie,
        promocja, teraz, akce, nyní, акция, сейчас"""
    )
)
_REDUCED_STEMS = frozenset(word[:5] for word in _REDUCED)
_LINE = re.compile(".+")
_LONGEST_BARE_PAIR = 30  # of a text in which a figure with no currency may be the price


def paid_price(plans: tuple[AttributePlan, ...]) -> AttributePlan | None:
    """The attribute that asks for what is paid, unless several do or the user has said where it stands."""
    plain = [plan for plan in plans if plan.plays("price") and not plan.price_roles and not plan.many]
    if len(plain) > 1:
        plain = [plan for plan in plain if plan.name.match("price") > 0.45]
    return plain[0] if len(plain) == 1 and not (plain[0].attribute.pin or plain[0].picks) else None


def may_be_replaced(record: Node, cell: Cell) -> bool:
    """Whether the amount is struck or its record has another, which is quick to tell and seldom so."""
    sign = cell.found.currency
    return not cell.attribute and bool(cell.node.flags & STRUCK or (sign and text_of(record).count(sign) > 1))


def paid_instead(document: Document, plan: AttributePlan, record: Node, cell: Cell) -> Iterator[Cell]:
    """What is paid in place of this amount: lower ones, nearest first, unless it is a saving."""
    others = [other for other in _amounts_like(document, record, cell) if not other.overlaps(cell)]
    if "saving" in roles_of(cell):
        yield from (other for other in others if not roles_of(other))
    old, *amounts = read_cells(document, plan, [cell, *others])
    lower = [
        other
        for other, new in zip(others, amounts, strict=True)
        if old and new is not None and 0 <= new < old
    ]
    is_old = lower and "old" in roles_of(cell)
    for other in sorted(lower, key=lambda other: abs(other.start - cell.start)):
        if (is_old or (is_reduced(other) and not is_reduced(cell))) and not roles_of(other):
            yield other


def _amounts_like(document: Document, record: Node, cell: Cell) -> Iterator[Cell]:
    """The record's amounts in this one's currency. If it has none, the figures of its own short line."""
    sign = cell.found.currency
    whole = cell_of(record) or next(
        (cell_of(part) for part in record.children if part.holds(cell.node)), None
    )
    for line in _LINE.finditer(whole.source, whole.start, whole.end) if whole else ():
        is_own = line.start() <= cell.start < line.end() and len(line[0]) <= _LONGEST_BARE_PAIR
        if whole and (sign in line[0] if sign else is_own):
            figures = numbers_in(document, whole.part(*line.span()))
            yield from (figure for figure in figures if sign in ("", figure.found.currency))


def is_reduced(cell: Cell) -> bool:
    for node in cell.node.lineage():
        if node.size > 2 * len(cell.raw) + 12 or text_of(node).count(cell.found.currency or "\0") > 1:
            break
        if node.tag == "ins" or any(_REDUCED.intersection(split_words(name)) for name in node.classes):
            return True
    return word_before(cell) in _REDUCED_STEMS
