"""Ways to take a part of a cell. Stored signatures rely on every pattern here, so none may change."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal

from model_scraper.document import Document
from model_scraper.document.cells import Cell, tidy
from model_scraper.document.figures import (
    amounts_in,
    dates_in,
    numbers_in,
    numerals_in,
    roles_of,
    single_dates_in,
)
from model_scraper.document.flags import STRUCK
from model_scraper.document.labels import labelled_values
from model_scraper.document.nodes import class_kind
from model_scraper.signature.operations import Operation
from model_scraper.spec import Pattern
from model_scraper.values.forms import EMAIL, PHONE, POSTCODE, YEAR
from model_scraper.values.numbers import Number
from model_scraper.values.times import find_times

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
        "dot": r"\s*[ㆍ‧◦]\s*",
        "URL mark": r"[-_./?&=#]+",
        "number sign": r"\s#\s",
        "space": r"\s",
        "range": r"(?<=\d)\s?[-–—~〜～]\s?(?=\d)",
    }.items()
}
LIST_SEPARATOR = re.compile(r"\s*(?:[,;،](?!\d)|[、，；|·•・\n]|\s[/+]\s)\s*")
# What a text may hold that a pattern alone can find.
PATTERNED_FORMS = {
    "code": re.compile(r"(?<![^\s(\[#])(?=[^\s,;()\[\]]*\d)[^\s,;()\[\]]{2,}(?<![.:])"),
    "capitals": re.compile(r"(?<![\w-])[A-ZÀ-ÞА-Я]{2,}(?![\w-])"),
    "reference": re.compile(r"(?<![\w-])[A-Z]{1,5}\.? \d[\w./-]*(?<![./-])"),  # "CS 101", "HB 12-3"
    "postcode": POSTCODE,
    "phone": PHONE,
    "email": EMAIL,
}
PLACE = re.compile(r"(\d{1,5})[.)] (?=\S)")
_WORD_AFTER = re.compile(r"\+?\s?([^\W\d]{1,20}|%|°)")
_WORD_BEFORE = re.compile(r"\s?[^\w\s]?[(#]?\s?[.:：]?([^\W\d]{2,20})")  # on the reversed text
_ANCHOR = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|[$^]")


@dataclass(frozen=True)
class TextOp(Operation):
    known: ClassVar[dict[str, type[Any]]] = {}

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        """The parts of the cell that it takes. The caller must not change the list."""
        raise NotImplementedError


@dataclass(frozen=True)
class Separated(TextOp):
    """An operation on the pieces that one of ``SEPARATORS`` parts a text into."""

    separator: str

    def spans(self, document: Document, cell: Cell) -> list[tuple[int, int]]:
        marks = [m.span() for m in SEPARATORS[self.separator].finditer(cell.source, cell.start, cell.end)]
        if marks and self.separator == "comma":
            dates = single_dates_in(document, cell) if any(map(str.isdigit, cell.raw)) else ()
            marks = [mark for mark in marks if not any(date.start < mark[0] < date.end for date in dates)]
        edges = [cell.start, *(edge for mark in marks for edge in mark), cell.end]
        return list(zip(edges[::2], edges[1::2], strict=True))

    def check(self) -> None:
        if self.separator not in SEPARATORS:
            raise ValueError(f"{self.separator!r} is no separator")

    @property
    def by_position(self) -> bool:
        return True


@dataclass(frozen=True)
class Piece(Separated):
    stored_as = "piece"
    position: int

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        spans = _nth(self.spans(document, cell), self.position)
        return _tidied(cell, *spans[0]) if spans else []

    def describe(self) -> str:
        return f"piece {_counted(self.position)} of it, split at each {self.separator}"


@dataclass(frozen=True)
class BeforeLast(Separated):
    stored_as = "before last"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        spans = self.spans(document, cell)
        return _tidied(cell, cell.start, spans[-2][1]) if len(spans) > 1 else []

    def describe(self) -> str:
        return f"the text before the last {self.separator}"


@dataclass(frozen=True)
class AfterFirst(Separated):
    stored_as = "after first"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        spans = self.spans(document, cell)
        return _tidied(cell, spans[1][0], cell.end) if len(spans) > 1 else []

    def describe(self) -> str:
        return f"the text after the first {self.separator}"


@dataclass(frozen=True)
class WithoutFirstText(TextOp):
    stored_as = "without first text"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        leaves = cell.leaves()
        return _tidied(cell, leaves[1].start, cell.end) if len(leaves) > 1 else []

    def describe(self) -> str:
        return "all but its first text"


@dataclass(frozen=True)
class WithoutEdge(TextOp):
    stored_as = "without edge"
    kind: str  # the tag and first class of an element that may open or close the text

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        shown = cell.node.shown_children
        kept = [child for child in shown if class_kind(child) != self.kind]
        if cell.attribute or not kept or len(kept) == len(shown):
            return [cell]
        return _tidied(cell, max(cell.start, kept[0].start), min(cell.end, kept[-1].end))

    def describe(self) -> str:
        return f"without a {self.kind} at either end"


@dataclass(frozen=True)
class Unnumbered(TextOp):
    stored_as = "unnumbered"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        place = PLACE.match(cell.text)
        return _tidied(cell, cell.start + place.end(), cell.end) if place else [cell]

    def describe(self) -> str:
        return "without the number before it"


@dataclass(frozen=True)
class Trim(TextOp):
    stored_as = "trim"
    prefix: str
    suffix: str

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        text = cell.text
        start = len(self.prefix) if text.startswith(self.prefix) else 0
        end = len(text) - (len(self.suffix) if text.endswith(self.suffix) else 0)
        return _tidied(cell, cell.start + start, cell.start + end) if end > start else []

    def describe(self) -> str:
        edges = (self.prefix and f'a leading "{self.prefix}"', self.suffix and f'a final "{self.suffix}"')
        return "without " + " or ".join(filter(None, edges))


@dataclass(frozen=True)
class Labelled(TextOp):
    stored_as = "labelled"
    label: str

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        span = labelled_values(cell).get(self.label) if self.label in cell.raw else None
        return _tidied(cell, *span) if span else []

    def describe(self) -> str:
        return f'what follows the label "{self.label}"'


@dataclass(frozen=True)
class Form(TextOp):
    """The first time, date, amount or one of ``PATTERNED_FORMS``, or what stands to one side of it."""

    stored_as = "form"
    form: str
    side: Literal["before", "itself", "after"]

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        span = form_in(document, cell, self.form)
        if span is None:
            return []
        sides = {"before": (cell.start, span[0]), "itself": span, "after": (span[1], cell.end)}
        return _tidied(cell, *sides[self.side])

    def describe(self) -> str:
        return f"the {self.form} in it" if self.side == "itself" else f"the text {self.side} the {self.form}"

    def check(self) -> None:
        if self.form not in ("time", "date", "amount", *PATTERNED_FORMS):
            raise ValueError(f"{self.form!r} is no form")


@dataclass(frozen=True)
class Matching(TextOp):
    stored_as = "pattern"
    source: str
    loose: bool

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        start, end = pattern_of(self.source, self.loose).find(cell.text) or (0, 0)
        return [cell.part(cell.start + start, cell.start + end)] if end > start else []

    def describe(self) -> str:
        return f"what matches {self.source}"

    def check(self) -> None:
        pattern_of(self.source, self.loose)


@dataclass(frozen=True)
class NthFigure(TextOp):
    position: int

    def describe(self) -> str:
        return f"{self.stored_as.removeprefix('nth ')} {_counted(self.position)} in it"

    @property
    def by_position(self) -> bool:
        return self.position != 0


@dataclass(frozen=True)
class NthNumber(NthFigure):
    stored_as = "nth number"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth(numbers_in(document, cell), self.position)


@dataclass(frozen=True)
class NthAmount(NthFigure):
    stored_as = "nth amount"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth(amounts_in(document, cell), self.position)


@dataclass(frozen=True)
class NthDate(NthFigure):
    stored_as = "nth date"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth(dates_in(document, cell), self.position)


@dataclass(frozen=True)
class Year(TextOp):
    stored_as = "year"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        match = YEAR.search(cell.source, cell.start, cell.end)
        return [cell.part(*match.span(), Number(0, 4, str(int(match[0]))))] if match else []

    def describe(self) -> str:
        return "the year in it"


@dataclass(frozen=True)
class Paid(TextOp):
    stored_as = "paid"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        amounts = [n for n in numbers_in(document, cell) if n.found.is_amount and not n.node.flags & STRUCK]
        if len(amounts) < 2:
            return amounts
        return [next((amount for amount in amounts if not roles_of(amount)), amounts[0])]

    def describe(self) -> str:
        return "the current price"


@dataclass(frozen=True)
class Role(TextOp):
    stored_as = "role"
    role: str

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return [amount for amount in amounts_in(document, cell) if self.role in roles_of(amount)][:1]

    def describe(self) -> str:
        return f"the {self.role} price"


@dataclass(frozen=True)
class ByWord(TextOp):
    stored_as = "beside word"
    kind: Literal["number", "date"]
    side: Literal["before", "after"]
    word: str

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return self.among((numbers_in if self.kind == "number" else dates_in)(document, cell))

    def among(self, figures: list[Cell]) -> list[Cell]:
        beside = word_after if self.side == "after" else word_before
        return next(([figure] for figure in figures if beside(figure) == self.word), [])

    def describe(self) -> str:
        return f'the {self.kind} with "{self.word}" {self.side} it'


@dataclass(frozen=True)
class EachPiece(TextOp):
    stored_as = "each piece"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        marks = [match.span() for match in LIST_SEPARATOR.finditer(cell.source, cell.start, cell.end)]
        edges = [cell.start, *(edge for mark in marks for edge in mark), cell.end]
        spans = zip(edges[::2], edges[1::2], strict=True)
        return [piece for start, end in spans if end > start for piece in _tidied(cell, start, end)]


@dataclass(frozen=True)
class EachTime(TextOp):
    stored_as = "each time"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return [cell.part(cell.start + start, cell.start + end) for start, end in find_times(cell.text)]


@dataclass(frozen=True)
class EachNumber(TextOp):
    stored_as = "every number"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return numbers_in(document, cell)


@dataclass(frozen=True)
class EachDate(TextOp):
    stored_as = "every date"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return dates_in(document, cell)


# Format 1 counts each numeral on its own, and knows fewer dates. Nothing new is learnt with these.


@dataclass(frozen=True)
class NthNumeral(NthNumber):
    stored_as = "number"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth(numerals_in(document, cell), self.position)


@dataclass(frozen=True)
class NthPricedNumeral(NthAmount):
    stored_as = "amount"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth([one for one in numerals_in(document, cell) if one.found.currency], self.position)


@dataclass(frozen=True)
class NthSingleDate(NthDate):
    stored_as = "date"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return _nth(single_dates_in(document, cell), self.position)


@dataclass(frozen=True)
class NumeralByWord(ByWord):
    stored_as = "by word"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return self.among((numerals_in if self.kind == "number" else single_dates_in)(document, cell))


@dataclass(frozen=True)
class EachNumeral(EachNumber):
    stored_as = "each number"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return numerals_in(document, cell)


@dataclass(frozen=True)
class EachSingleDate(EachDate):
    stored_as = "each date"

    def apply(self, document: Document, cell: Cell) -> list[Cell]:
        return single_dates_in(document, cell)


def form_in(document: Document, cell: Cell, form: str) -> tuple[int, int] | None:
    """Where the cell holds a time, a date, an amount, or one of the patterned forms."""
    if form == "time":
        spans = [(cell.start + start, cell.start + end) for start, end in find_times(cell.text)]
    elif form == "date":
        spans = [(date.start, date.end) for date in single_dates_in(document, cell)]
    elif form == "amount":
        spans = [_with_currency(one) for one in numerals_in(document, cell) if one.found.currency]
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


def _nth(items: list[Any], position: int) -> list[Any]:
    return items[position : position + 1 or None]


def _tidied(cell: Cell, start: int, end: int) -> list[Cell]:
    part = tidy(cell, start, end)
    return [part] if part else []


def _counted(position: int) -> int:
    return position + (position >= 0)
