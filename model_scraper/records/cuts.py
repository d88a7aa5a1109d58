"""Ways to take a part of a cell. A cut is a tuple that begins with its name in ``CUTS`` or ``LIST_CUTS``."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.figures import amounts_in, dates_in, numbers_in, roles_of
from model_scraper.document.flags import STRUCK
from model_scraper.document.labels import labelled_values
from model_scraper.spec import Pattern
from model_scraper.values.numbers import Number
from model_scraper.values.times import find_times

_Item = TypeVar("_Item")
Cut: TypeAlias = tuple[Any, ...]

SEPARATORS = {
    name: re.compile(pattern)
    for name, pattern in {
        "line": r"\n",
        "bar": r"\s*[|·•∙⋅▪●｜・]\s*|\s[›»]\s",
        "dash": r"\s[-–—]+\s|—",
        "slash": r"\s/\s?|/\s|／",
        "comma": r"(?:[,;،](?=\s|$)|[、，；])\s*",
        "colon": r"(?::\s|：)\s*",
        "bracket": r"\s*[()\[\]（）【】]\s*",
        "quote": r"\s*[\"“”„«»「」『』《》]\s*",
        "stop": r"(?:(?<=[\d)\]])|(?<=[^\W\d]{4}))\.(?:\s|$)|。",  # not after an initial or "Dr."
        "versus": r"\s(?:vs?\.?|x|@|at|by|in)\s",
        "arrow": r"\s*(?:→|->|⇒|➔|➜)\s*",
    }.items()
}
_LIST_SEPARATOR = re.compile(r"\s*(?:[,;،](?!\d)|[、，；|·•・\n]|\s[/+]\s)\s*")
_JOINERS = " \n\t,;:|·•、，："
_OPENING, _CLOSING = re.compile(r"[(（\[]"), re.compile(r"[)）\]]")
# What a text may hold that a pattern alone can find.
PATTERNED_FORMS = {
    "code": re.compile(r"(?<![^\s(\[#])(?=[^\s,;()\[\]]*\d)[^\s,;()\[\]]{2,}(?<![.:])"),
    "capitals": re.compile(r"(?<![\w-])[A-ZÀ-ÞА-Я]{2,}(?![\w-])"),
    "reference": re.compile(r"(?<![\w-])[A-Z]{1,5}\.? \d[\w./-]*(?<![./-])"),  # "CS 101", "HB 12-3"
    "postcode": re.compile(
        r"(?<![\w.,/])(?:\d{5}-\d{3,4}|\d{2,4}-\d{3,4}|\d{3} \d\d|\d{4} ?[A-Z]{2}|\d{4,6}"
        r"|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)(?![\w-])(?!.*\b\d{4,6}\b)"
    ),
    "phone": re.compile(
        r"(?<![\w/.-])(?!\d\d?[./]\d\d?[./]\d{4}\b|\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[-()./ ]{0,2}\d){6,14}(?!\w)"
    ),
    "email": re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
}
PLACE = re.compile(r"(\d{1,5})[.)] (?=\S)")
_YEAR = re.compile(r"(?<![\d.,])(?:1[5-9]|20)\d\d(?!\d)")
_WORD_AFTER = re.compile(r"\+?\s?([^\W\d]{1,20}|%|°)")
_WORD_BEFORE = re.compile(r"\s?[^\w\s]?[(#]?\s?[.:：]?([^\W\d]{2,20})")  # on the reversed text
_ANCHOR = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|[$^]")


def tidy(cell: Cell, start: int, end: int) -> Cell | None:
    """A part of the cell without the marks that joined it to its neighbours."""
    source = cell.source
    while start < end and (
        source[start] in _JOINERS or (source[start] in "./-–—" and source[start + 1 : start + 2] in " \n")
    ):
        start += 1
    while start < end and (
        source[end - 1] in _JOINERS + "(（[" or (source[end - 1] in "/-–—" and source[end - 2] in " \n")
    ):
        end -= 1
    if start < end and (source[start] in "(（[" or source[end - 1] in ")）]"):
        unclosed = len(_OPENING.findall(source, start, end)) - len(_CLOSING.findall(source, start, end))
        start += unclosed > 0 and source[start] in "(（["
        end -= unclosed < 0 and source[end - 1] in ")）]"
    return cell.part(start, end) if end > start else None


def pieces(document: Document, cell: Cell, separator: str) -> list[tuple[int, int]]:
    marks = [match.span() for match in SEPARATORS[separator].finditer(cell.source, cell.start, cell.end)]
    if marks and separator == "comma":
        dates = dates_in(document, cell) if any(map(str.isdigit, cell.raw)) else ()
        marks = [mark for mark in marks if not any(date.start < mark[0] < date.end for date in dates)]
    edges = [cell.start, *(edge for mark in marks for edge in mark), cell.end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def form_in(document: Document, cell: Cell, form: str) -> tuple[int, int] | None:
    """Where the cell holds a time, a date, an amount, or one of the patterned forms."""
    if form == "time":
        spans = [(cell.start + start, cell.start + end) for start, end in find_times(cell.text)]
    elif form == "date":
        spans = [(date.start, date.end) for date in dates_in(document, cell)]
    elif form == "amount":
        spans = [_with_currency(amount) for amount in amounts_in(document, cell)]
    else:
        match = PATTERNED_FORMS[form].search(cell.raw)
        spans = [(cell.start + match.start(), cell.start + match.end())] if match else []
    return (max(cell.start, spans[0][0]), min(cell.end, spans[0][1])) if spans else None


def _with_currency(amount: Cell) -> tuple[int, int]:
    sign = amount.found.currency
    at = amount.source.find(sign, max(0, amount.start - len(sign) - 1), amount.end + len(sign) + 1)
    return (amount.start, amount.end) if at < 0 else (min(at, amount.start), max(at + len(sign), amount.end))


def word_after(cell: Cell) -> str:
    """The stem of the unit that follows a figure."""
    match = _WORD_AFTER.match(cell.source, cell.end)
    return _stem(match[1]) if match else ""


def word_before(cell: Cell) -> str:
    match = _WORD_BEFORE.match(cell.source[max(0, cell.start - 26) : cell.start][::-1])
    return _stem(match[1][::-1]) if match else ""


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:5] or word


@lru_cache(maxsize=256)
def pattern_of(source: str, loose: bool) -> Pattern:
    """The user's pattern; if ``loose``, its anchors match at the edges of words."""
    edges = {"^": r"(?<![^\W_])", "$": r"(?![^\W_])"} if loose else {}
    return Pattern(_ANCHOR.sub(lambda match: edges.get(match[0], match[0]), source))


def _nth(items: list[_Item], position: int) -> _Item | None:
    return items[position] if -len(items) <= position < len(items) else None


def _piece(document: Document, cell: Cell, separator: str, position: int) -> Cell | None:
    span = _nth(pieces(document, cell, separator), position)
    return tidy(cell, *span) if span else None


def _before_last(document: Document, cell: Cell, separator: str) -> Cell | None:
    spans = pieces(document, cell, separator)
    return tidy(cell, cell.start, spans[-2][1]) if len(spans) > 1 else None


def _after_first(document: Document, cell: Cell, separator: str) -> Cell | None:
    spans = pieces(document, cell, separator)
    return tidy(cell, spans[1][0], cell.end) if len(spans) > 1 else None


def _without_first_text(document: Document, cell: Cell) -> Cell | None:
    leaves = cell.leaves()
    return tidy(cell, leaves[1].start, cell.end) if len(leaves) > 1 else None


def _unnumbered(document: Document, cell: Cell) -> Cell | None:
    place = PLACE.match(cell.text)
    return tidy(cell, cell.start + place.end(), cell.end) if place else cell


def _trim(document: Document, cell: Cell, prefix: str, suffix: str) -> Cell | None:
    text = cell.text
    start = len(prefix) if text.startswith(prefix) else 0
    end = len(text) - (len(suffix) if text.endswith(suffix) else 0)
    return tidy(cell, cell.start + start, cell.start + end) if end > start else None


def _labelled(document: Document, cell: Cell, label: str) -> Cell | None:
    span = labelled_values(cell).get(label) if label in cell.raw else None
    return tidy(cell, *span) if span else None


def _form(document: Document, cell: Cell, form: str, side: str) -> Cell | None:
    span = form_in(document, cell, form)
    if span is None:
        return None
    return tidy(cell, *{"before": (cell.start, span[0]), "itself": span, "after": (span[1], cell.end)}[side])


def _pattern(document: Document, cell: Cell, source: str, loose: bool) -> Cell | None:
    span = pattern_of(source, loose).find(cell.text)
    return cell.part(cell.start + span[0], cell.start + span[1]) if span and span[1] > span[0] else None


def _year(document: Document, cell: Cell) -> Cell | None:
    match = _YEAR.search(cell.source, cell.start, cell.end)
    return match and cell.part(*match.span(), Number(0, 4, str(int(match[0]))))


def _paid(document: Document, cell: Cell) -> Cell | None:
    amounts = [amount for amount in amounts_in(document, cell) if not amount.node.flags & STRUCK]
    if len(amounts) < 2:
        return _nth(amounts, 0)
    return next((amount for amount in amounts if not roles_of(amount)), amounts[0])


def _role(document: Document, cell: Cell, role: str) -> Cell | None:
    return next((amount for amount in amounts_in(document, cell) if role in roles_of(amount)), None)


def _by_word(document: Document, cell: Cell, kind: str, side: str, word: str) -> Cell | None:
    figures = (numbers_in if kind == "number" else dates_in)(document, cell)
    beside = word_after if side == "after" else word_before
    return next((figure for figure in figures if beside(figure) == word), None)


def _each_piece(document: Document, cell: Cell) -> Iterator[Cell]:
    start = cell.start
    marks = [match.span() for match in _LIST_SEPARATOR.finditer(cell.source, cell.start, cell.end)]
    for end, following in (*marks, (cell.end, cell.end)):
        if end > start and (piece := tidy(cell, start, end)):
            yield piece
        start = following


def _each_time(document: Document, cell: Cell) -> Iterator[Cell]:
    return (cell.part(cell.start + start, cell.start + end) for start, end in find_times(cell.text))


CUTS: dict[str, Callable[..., Cell | None]] = {
    "piece": _piece,
    "before last": _before_last,
    "after first": _after_first,
    "without first text": _without_first_text,
    "unnumbered": _unnumbered,
    "trim": _trim,
    "labelled": _labelled,
    "form": _form,
    "pattern": _pattern,
    "number": lambda document, cell, position: _nth(numbers_in(document, cell), position),
    "amount": lambda document, cell, position: _nth(amounts_in(document, cell), position),
    "date": lambda document, cell, position: _nth(dates_in(document, cell), position),
    "year": _year,
    "paid": _paid,
    "role": _role,
    "by word": _by_word,
}
LIST_CUTS: dict[str, Callable[..., Any]] = {
    "each piece": _each_piece,
    "each time": _each_time,
    "each number": numbers_in,
    "each date": dates_in,
}


def apply_cut(document: Document, cell: Cell, cut: Cut) -> Cell | None:
    return CUTS[cut[0]](document, cell, *cut[1:])
