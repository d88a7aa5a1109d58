"""Values that a page shows with no text: a tick, a state of stock, a row of stars, a chosen option."""

from __future__ import annotations

import re
from collections.abc import Callable

from model_scraper.document.grid import value_in
from model_scraper.document.labels import textless_name
from model_scraper.document.nodes import Node
from model_scraper.document.tree import Element
from model_scraper.words import split_words

TICK = "(tick)"
STOCK = "(stock)"
OPTION = "(option)"
STARS = "(stars)"
LIT_STARS = "(lit stars)"
FULL_STARS = "(full stars)"
RATINGS = (STARS, LIT_STARS, FULL_STARS)

_YES = frozenset(("check", "checked", "checkmark", "tick", "yes", "true", "ok"))
_NO = frozenset(("times", "cross", "xmark", "x", "minus", "no", "false", "unchecked", "ban"))
_STOCK_WORDS = {"instock": "In stock", "outofstock": "Out of stock", "soldout": "Sold out"}
_LIT = frozenset(("filled", "full", "active", "checked", "on", "selected", "lit"))
_UNLIT = frozenset(("empty", "off", "o", "far", "regular", "outline", "border", "inactive", "gray", "grey"))
_FIGURE_WORDS = {word: str(figure) for figure, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_RATED = re.compile(r"stars?(?![a-z])|(?<!ope)rating|\brated?(?![a-z])", re.IGNORECASE)
# "stars-4", "star-4-5" and "rating45". A 10 may be one star or all of them.
_IN_CLASS = re.compile(r"(?:stars?|rating|rated?)(?:[-_]+[a-z]+)?[-_]*(?!10)([0-5])(?:[-_.]?([05]))?")
_WIDTH = re.compile(r"(?<![\w-])width\s*:\s*(100|\d\d?(?:\.\d+)?)%")
_MOST_STARS = 5


def tick_of(node: Node) -> str | None:
    """Return "yes" or "no" for a checkbox, or for an icon that is named as a tick or a cross."""
    if node.has_text:
        return None
    if node.tag == "input" and node.get("type") == "checkbox":
        return "no" if node.get("checked") is None else "yes"
    if (state := node.get("aria-checked")) in ("true", "false"):
        return "yes" if state == "true" else "no"
    words = split_words(textless_name(node))
    is_yes, is_no = not _YES.isdisjoint(words), not _NO.isdisjoint(words)
    return None if is_yes == is_no else "yes" if is_yes else "no"


def stock_of(node: Node) -> str | None:
    """Return the availability that a class or a schema.org link states."""
    names = (*node.classes, (node.get("href") or "").partition("schema.org/")[2])
    return next(filter(None, (_STOCK_WORDS.get("".join(split_words(name))) for name in names)), None)


def option_of(node: Node) -> str | None:
    cell = value_in(node) if node.tag == "select" else None
    return cell.text if cell else None


def stars_of(node: Node) -> str | None:
    """Return the rating that a class names, or that the width of a bar shows."""
    if _RATED.search(" ".join(node.classes)):
        for name in map(str.lower, node.classes):
            if figures := _IN_CLASS.search(name):
                return ".".join(filter(None, figures.groups())) if figures.end() == len(name) else None
            if words := _FIGURE_WORDS.keys() & split_words(name):
                return _FIGURE_WORDS[min(words)]
    if width := _WIDTH.search(node.get("style") or ""):
        classes = (*node.classes, *(node.parent or node).classes)
        return f"{round(float(width[1]) / 20, 2):g}" if _RATED.search(" ".join(classes)) else None
    return None


def full_stars_of(node: Node) -> str | None:
    """Return the rating in stars whose empty ones are marked."""
    return _count(_stars_in(node), _UNLIT.isdisjoint)


def lit_stars_of(node: Node) -> str | None:
    """Return the rating in stars whose full ones are marked."""
    return _count(_stars_in(node), lambda words: not _LIT.isdisjoint(words))


def _stars_in(node: Node) -> list[tuple[str, ...]]:
    """The words of each star's classes."""
    if not 0 < len(node.element) <= _MOST_STARS or any(child.size > 1 for child in node.children):
        return []
    stars = [split_words(_classes_in(child)) for child in node.element]
    return stars if all("star" in words for words in stars) else []


def _classes_in(element: Element) -> str:
    return " ".join(inner.get("class") or "" for inner in element.iter())


def _count(stars: list[tuple[str, ...]], is_lit: Callable[[tuple[str, ...]], bool]) -> str | None:
    total = sum(0.5 if "half" in words else is_lit(words) for words in stars)
    return f"{total:g}" if total else None


ICONS = {
    TICK: tick_of,
    STOCK: stock_of,
    OPTION: option_of,
    STARS: stars_of,
    LIT_STARS: lit_stars_of,
    FULL_STARS: full_stars_of,
}
