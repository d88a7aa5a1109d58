"""What a column looks like, in a few figures that a signature can keep and compare."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from statistics import median
from typing import Any
from zlib import crc32

from model_scraper.document.cells import Cell
from model_scraper.shortcuts import spread
from model_scraper.signature.model import Layout
from model_scraper.signature.reading import magnitude
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.text import DIGITS

_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?")
_CELLS_MEASURED = 20
_CELLS_REMEMBERED = 60
_CELLS_COMPARED = 8
_MOST_WORDS = 40


def text_look(cells: list[Cell]) -> tuple[float, float]:
    """The usual length of the texts, and the share of digits in them."""
    texts = [cell.raw for cell in cells[:: 1 + len(cells) // _CELLS_MEASURED]]
    if not texts:
        return 0.0, 0.0
    digits = median([len("".join(DIGITS.findall(text))) / len(text) for text in texts])
    return median(map(len, texts)), round(digits, 2)


def is_placed(layouts: tuple[Layout, ...], plan: AttributePlan) -> bool:
    """Whether nothing but its place tells the attribute: no class, no label and no header."""
    layout = layouts[0]
    if layout.header or layout.records[0].header or plan.kind in ("link", "image"):
        return False
    return any(some[0].by_position for key, some in layout.values if key == plan.key and some)


def usual_words(cells: list[Cell]) -> str:
    """Short hashes of the commonest words, so that a signature holds none of the page's values."""
    counts = Counter(word for cell in spread(cells, _CELLS_REMEMBERED) for word in _words_of(cell))
    return " ".join(sorted(word for word, _ in counts.most_common(_MOST_WORDS)))


def share_known(words: str, cells: list[Cell]) -> float:
    """The share of the cells' words that are among ``usual_words``."""
    shown = [word for cell in spread(cells, _CELLS_COMPARED) for word in _words_of(cell)]
    return sum(map(words.__contains__, shown)) / len(shown) if shown else 0.0


def _words_of(cell: Cell) -> tuple[str, ...]:
    """A figure's words are its unit and its currency."""
    return _hashes(cell.node.text[:80] if cell.found and not cell.attribute else cell.raw[:80])


@lru_cache(maxsize=4096)
def _hashes(text: str) -> tuple[str, ...]:
    words = _FIGURE.sub("9", text.lower()).split()
    return tuple(f"{crc32(word.encode(errors='replace')) & 0xFFFF:04x}" for word in words)


def fit_of(plan: AttributePlan, cells: list[Cell]) -> float:
    """How well the texts suit the attribute's name, from -1 to 1."""
    if plan.kind != "text":
        return 0.0
    return plan.name.fits([cell.text for cell in spread(cells, _CELLS_COMPARED)])


def range_of(values: list[Any]) -> tuple[float, float] | None:
    """The least and the greatest of these numbers or dates."""
    sizes = [size for size in map(magnitude, values) if size is not None]
    return (min(sizes), max(sizes)) if sizes else None
