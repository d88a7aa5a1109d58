"""Words that name a value: labels, icons and tooltips."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from model_scraper.document.cells import Cell
from model_scraper.document.nodes import Node
from model_scraper.document.slots import CELL_ROLES

NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "data-qa", "data-label", "data-title", "data-th")
LONGEST_LABEL = 40
_ICON_NAMES = (
    "class",
    "alt",
    "title",
    "aria-label",
    "data-icon",
    "data-testid",
    "data-lucide",
    "data-feather",
)
TOOLTIPS = ("title", "aria-label", "data-original-title", "data-tooltip")
_LABEL_END = re.compile(r"(?<=\D)(?::(?!//)|：)|(?<=\d):(?=\s)")
_LABEL_START = re.compile(r".*(?:[\n,;|·•/()、，]|[a-z\d]{3}\.\s|\s[-–—]\s|\d\s)", re.DOTALL)
_FIELD_END = re.compile(r" [|·•] ")
_LONGEST_INLINE_LABEL = 40


class Label(NamedTuple):
    """Words that may name a value, where they were found, and how surely they belong to that value."""

    text: str
    source: str
    strength: float = 1.0

    def faded(self, share: float) -> Label:
        return Label(self.text, self.source, self.strength * share)


def icon_of(node: Node) -> str:
    """The name of the icon that an element is. An empty cell is none: its class names its own value."""
    is_cell = not node.children and (node.tag in ("td", "dd") or node.get("role") in CELL_ROLES)
    return "" if is_cell else textless_name(node)


def textless_name(node: Node) -> str:
    """What an element with no text is called: its classes, or its picture's name."""
    if node.has_text or node.tag in ("br", "hr", "meta", "input"):
        return ""
    names: list[str] = []
    for element in islice(node.element.iter(), 4):
        names += filter(None, map(element.get, _ICON_NAMES))
        if element.tag == "use":
            names.append((element.get("href") or element.get("xlink:href") or "").rpartition("#")[2])
        elif element.tag == "title":
            names.append(element.text or "")
        elif element.tag == "img":
            names.append(element.get("src", "").rpartition("/")[2][:LONGEST_LABEL])
    return " ".join(" ".join(names).split())[:120]


def labelled_values(cell: Cell) -> dict[str, tuple[int, int]]:
    """Each ``Label:`` in the cell, with the span from there to the next label or the end of the line."""
    source = cell.source
    colons = [match.start() for match in islice(_LABEL_END.finditer(source, cell.start, cell.end), 40)]
    leaves = [leaf.start for leaf in cell.leaves()] if colons else []
    labels: list[tuple[int, int]] = []
    for colon in colons:
        floor = max(cell.start, colon - 2 * _LONGEST_INLINE_LABEL, labels[-1][1] + 1 if labels else 0)
        if earlier := bisect_left(leaves, colon - 1):
            floor = max(floor, leaves[earlier - 1])
        lead = _LABEL_START.match(source, floor, max(floor, colon - 4))
        start = lead.end() if lead else floor
        follows_label = labels and start == labels[-1][1] + 1
        if 0 < colon - start <= _LONGEST_INLINE_LABEL and not follows_label:
            labels.append((start, colon))
    found: dict[str, tuple[int, int]] = {}
    for position, (start, colon) in enumerate(labels):
        limit = labels[position + 1][0] if position + 1 < len(labels) else cell.end
        line_end = source.find("\n", colon + 2, limit)
        limit = limit if line_end < 0 else line_end
        bar = _FIELD_END.search(source, colon + 2, limit)
        found.setdefault(source[start:colon].strip(), (colon + 1, bar.start() if bar else limit))
    return found
