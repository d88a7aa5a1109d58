"""A price is what the buyer pays, also where a sale has put another amount in its usual place."""

from __future__ import annotations

from collections.abc import Iterator

from model_scraper.document import Document
from model_scraper.document.cells import Cell, cell_of
from model_scraper.document.figures import amounts_in, numbers_in, roles_of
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
    """The lower amounts that have replaced this one, the nearest first."""
    sign = cell.found.currency
    is_old = "old" in roles_of(cell)
    if not is_old and _is_reduced(cell):
        return
    holders = [n for n in (cell.node, *cell.node.ancestors()) if any(p.holds(n) for p in record.children)]
    for whole in filter(None, map(cell_of, (*holders, record))):
        is_bare = not sign and len(whole.raw) <= _LONGEST_BARE_PAIR
        for other in (numbers_in if is_bare else amounts_in)(document, whole):
            is_rival = sign in ("", other.found.currency) and not roles_of(other)
            if is_rival and (is_old or _is_reduced(other)):
                old, new = read_cells(document, plan, [cell, other])
                if old is not None and new is not None and 0 <= new < old:
                    yield other


def _is_reduced(cell: Cell) -> bool:
    for node in (cell.node, *cell.node.ancestors()):
        if node.size > 2 * len(cell.raw) + 12 or text_of(node).count(cell.found.currency or "\0") > 1:
            break
        if node.tag == "ins" or any(_REDUCED.intersection(split_words(name)) for name in node.classes):
            return True
    return word_before(cell) in _REDUCED_STEMS
