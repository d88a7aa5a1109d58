"""The places that say whether the subject is to be had: notices, buttons that buy, and classes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from model_scraper.document.cells import Cell, attribute_cell, cell_of
from model_scraper.document.flags import CONTROL, LINK
from model_scraper.document.nodes import TEXT, Node
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.booleans import read_stock
from model_scraper.words import name_of, split_words

STOCK_CLASS = re.compile(r"(?<![a-z])(?:in[-_]?stock|out[-_]?of[-_]?stock|sold[-_]?out)(?!\S)", re.I)
PURCHASE_CLASS = re.compile(r"add[-_]?to[-_]?(?:cart|basket|bag)", re.IGNORECASE)
_IDLE_WORDS = ("is", "currently", "now", "product", "item")
_LONGEST_NOTICE = 80


def asks_for_stock(plan: AttributePlan) -> bool:
    if plan.kind != "text" or plan.many:
        return False
    name = " ".join(word for word in split_words(plan.key) if word not in _IDLE_WORDS)
    said = read_stock(name)  # `parking_available` asks for something else
    return bool(said and said.phrase == name) or plan.name.match("availability") > 0.7


def names_stock(text: str) -> float:
    """How well a label speaks of stock, whatever the attribute is called."""
    return name_of("availability", ("stock", "in stock")).match(text)


def is_offer_to_buy(cell: Cell) -> bool:
    """A caption such as "Add to cart" shows that there is stock, and is no word for it."""
    return bool((said := read_stock(cell.text)) and said.is_purchase)


def notices_in(nodes: Iterable[Node]) -> Iterator[Cell]:
    """The texts that speak of stock, and the classes that do."""
    for node in nodes:
        if not node.children and 2 < node.end - node.start <= _LONGEST_NOTICE and read_stock(node.text):
            # "Not <b>available</b>" and "<b>0</b> in stock" are one notice each.
            whole = node.parent if node.parent and _is_one_line(node.parent) else node
            yield from filter(None, [cell_of(whole)])
        elif node.classes and (cell := _in_attribute(node, "class", STOCK_CLASS)):
            yield cell


def buttons_in(nodes: Iterable[Node]) -> Iterator[Cell]:
    """The captions of the buttons that buy; in an unknown language, their classes."""
    for node in nodes:
        if node.tag == "input" and node.get("type") in ("submit", "button", "image"):
            caption = attribute_cell(node, "value", node.get("value"))
        elif node.tag == "button" or (node.tag == "a" and node.size < 40) or node.get("role") == "button":
            caption = cell_of(node)
        else:
            continue
        if caption and (said := read_stock(caption.text)):
            if said.is_purchase or node.tag != "a":
                yield caption
        elif cell := _in_attribute(node, "class", PURCHASE_CLASS) or _in_attribute(
            node, "id", PURCHASE_CLASS
        ):
            yield cell


def is_disabled(node: Node) -> bool:
    return any(
        n.get("disabled") is not None or n.get("aria-disabled") == "true" or "disabled" in n.classes
        for n in islice(node.lineage(), 4)
    )


def _is_one_line(node: Node) -> bool:
    if (
        node.size > _LONGEST_NOTICE // 2
        or node.leaf_count > 3
        or "\n" in node.flow.text[node.start : node.end]
    ):
        return False
    if any(leaf.flags & (CONTROL | LINK) & ~node.flags for leaf in node.leaves) or ":" in node.text:
        return False
    return any(child.tag == TEXT for child in node.children)


def _in_attribute(node: Node, name: str, pattern: re.Pattern[str]) -> Cell | None:
    found = pattern.search(node.get(name) or "")
    return Cell(found.string, found.start(), found.end(), node, name) if found else None
