"""The year, month or day that the headings above an element name.

This reads the tree, since a signature leaves all that is beside its list out of the outline.
"""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from model_scraper.document.document import Document
from model_scraper.document.flags import BLOCKS, HEADINGS
from model_scraper.document.tree import Element
from model_scraper.values.date_text import DateText
from model_scraper.values.partial_dates import Period, period_of

_LONGEST_HEADING = 60
_DIVIDERS = BLOCKS - {"td", "th", "br", "hr"}
_RECORDS = frozenset(("li", "tr", "article", "dd"))
_DIVIDER_LEVEL = 7  # below h6; a divider that names a month or a day is lower still


class _Heading(NamedTuple):
    level: int
    period: Period | None


def periods_above(document: Document, element: Element) -> list[DateText]:
    """Nearest first. A heading with other words, or a plain divider, counts only from outside the record."""
    periods = []
    is_outside = False
    branch = element
    while (parent := branch.getparent()) is not None:
        is_outside = is_outside or branch.tag in _RECORDS or _has_twin(branch, element)
        for level, period in reversed(_headings_in(document, parent).get(branch, ())):
            if period and (is_outside or (period.is_bare and level < _DIVIDER_LEVEL)):
                periods.append(period.date)
        branch = parent
    return periods


def _has_twin(branch: Element, element: Element) -> bool:
    """Whether it holds more than the date, and stands beside one of its own kind."""
    if branch is element or len(branch) + bool(branch.text and branch.text.strip()) < 2:
        return False
    kind = branch.tag, branch.get("class")
    beside = (*islice(branch.itersiblings(), 2), *islice(branch.itersiblings(preceding=True), 2))
    return any((other.tag, other.get("class")) == kind for other in beside)


def _headings_in(document: Document, parent: Element) -> dict[Element, tuple[_Heading, ...]]:
    """For each child, the headings among its earlier siblings that it falls under."""
    under: dict[Element, tuple[_Heading, ...]] | None = document.figures.get((parent, "periods"))
    if under is None:
        under = document.figures[parent, "periods"] = {}
        open_now: tuple[_Heading, ...] = ()
        for child in parent:
            heading = _heading(child, document.language) if len(parent) > 1 or open_now else None
            if heading:
                ends = _DIVIDER_LEVEL if heading.period is None else 99
                open_now = tuple(h for h in open_now if not heading.level <= h.level < ends)
            if open_now:
                under[child] = open_now
            if heading and heading.period:
                open_now += (heading,)
    return under


def _heading(element: Element, language: str) -> _Heading | None:
    if element.tag not in _DIVIDERS:
        return None
    inner = element if element.tag in HEADINGS else None
    if element.tag in ("header", "hgroup"):
        inner = next(element.iterdescendants(*HEADINGS), None)
    texts = (str(text).strip() for text in (element if inner is None else inner).itertext())
    pieces = list(islice(filter(None, texts), 2 if inner is None else 5))
    text = " ".join(" ".join(pieces).split())
    if inner is None and len(pieces) == 1 and len(element):
        inner = next(element.iterdescendants(*HEADINGS), None)
    if inner is None and len(pieces) != 1:
        return None
    period = period_of(text, language) if len(text) <= _LONGEST_HEADING else None
    if inner is not None:
        return _Heading(int(inner.tag[1]), period)
    if period is None or not (period.is_bare or element.tag == "caption"):
        return None
    return _Heading(
        _DIVIDER_LEVEL + bool(period.date.month) + bool(period.date.day or period.date.shift), period
    )
