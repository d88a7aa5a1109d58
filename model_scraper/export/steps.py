"""From an address's cuts and an attribute's type to the steps that an exported spider takes."""

from __future__ import annotations

import re
from datetime import date
from typing import Any

from babel import Locale, UnknownLocaleError

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.export.plain import cuts, values
from model_scraper.signature import text_ops
from model_scraper.signature.reading import Formats
from model_scraper.signature.text_ops import LIST_SEPARATOR, PATTERNED_FORMS, PLACE, SEPARATORS, TextOp
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.currencies import find_currency
from model_scraper.values.dates import day_first, find_dates
from model_scraper.values.forms import YEAR
from model_scraper.values.hexes import HEX
from model_scraper.values.numbers import decimal_mark
from model_scraper.values.times import TIME

Step = tuple[Any, ...]

_FIGURE = r"[-−]?\d+(?:[.,'’]\d+| \d{3}(?!\d))*"
_TIME = "(?ix)" + re.sub(r"\n *", " ", TIME.pattern)
_DATE = (
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}|(?:\d+年)?\d+月\d+日|[^\W\d]+\.? \d\d?(?:\w\w)?, \d{4}"
    r"|\d\d?(?:\.|\w\w)? (?:de )?[^\W\d]+\.? (?:de )?\d{4}(?: [гr]\.)?"
)
_SIGN = r"(?:[A-Z]{0,2}[$€£¥₹₽]|\b[A-Z]{3}\b|zł|Kč|kr|円|руб\.?)"
_AMOUNT = rf"{_SIGN} ?{_FIGURE}|{_FIGURE} ?{_SIGN}"
_FORMS = {
    "time": _TIME,
    "date": _DATE,
    "amount": _AMOUNT,
    **{form: pattern.pattern for form, pattern in PATTERNED_FORMS.items()},
}
_NEXT_LABEL = r"(?=$|\n|(?:[,;|·•/、，]| [-–—] |\.\s|(?<=\d)\s)\s*[^\d\n,;|·•/:：]{1,40}[:：])"
_MAJOR_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "ru", "uk", "tr", "ar")


def cut_steps(ops: tuple[TextOp, ...]) -> list[Step]:
    """The cuts of a text. Which figure of it is meant is left to `Reader`."""
    return [step for op in ops for step in steps_for(op) or ()]


def steps_for(op: TextOp) -> list[Step] | None:
    """The steps that do what an operation does, or None if there are no such steps."""
    match op:
        case (
            text_ops.NthNumber()
            | text_ops.EachNumber()
            | text_ops.Paid()
            | text_ops.NthAmount(0)
            | text_ops.NthDate(0)
        ):
            return []
        case text_ops.Piece(separator, position):
            return [(cuts.piece, SEPARATORS[separator].pattern, position)]
        case text_ops.BeforeLast(separator):
            return [(cuts.before, SEPARATORS[separator].pattern, -1)]
        case text_ops.AfterFirst(separator):
            return [(cuts.after, SEPARATORS[separator].pattern)]
        case text_ops.Unnumbered():
            return [(cuts.part, rf"(?s)^(?:{PLACE.pattern})?(?P<value>.+)")]
        case text_ops.Trim(prefix, suffix):
            return [(cuts.trim, prefix, suffix)]
        case text_ops.Labelled(label):
            return [(cuts.part, rf"{re.escape(label)} ?[:：]\s*(?P<value>.+?)(?: [|·•] |{_NEXT_LABEL})")]
        case text_ops.Form(form, side) if form in _FORMS:
            return [({"before": cuts.before, "itself": cuts.part, "after": cuts.after}[side], _FORMS[form])]
        case text_ops.Matching(source, loose):
            return [
                (cuts.part, p) for p in python_patterns([text_ops.pattern_of(source, loose).source])
            ] or None
        case text_ops.ByWord(kind, side, word):
            return [(cuts.part, _beside_word(kind, side, word))]
        case text_ops.Role():  # an amount that another follows
            return [(cuts.part, rf"(?s)(?P<value>{_AMOUNT})(?=\D{{0,20}}?(?:{_AMOUNT}))")]
        case text_ops.Year():
            return [(cuts.part, YEAR.pattern)]
        case text_ops.NthAmount(position) | text_ops.NthDate(position):
            return [(cuts.part, _FORMS[op.stored_as.removeprefix("nth ")], position)]
        case text_ops.EachDate() | text_ops.EachTime():
            return [(cuts.part, _DATE if isinstance(op, text_ops.EachDate) else _TIME, None)]
        case text_ops.EachPiece():
            return [(cuts.piece, LIST_SEPARATOR.pattern)]
    return None


def _beside_word(kind: str, side: str, stem: str) -> str:
    word = re.escape(stem) + (r"[^\W\d]*" if len(stem) >= 5 else r"s?(?![^\W\d])")
    if side == "after":
        return rf"(?i)(?P<value>{_FIGURE}[km]?)\+?\s?{word}"
    value = _DATE if kind == "date" else rf"{_FIGURE}(?:[km]\b)?"
    return rf"(?i){word}\.?\s?[:：]?\s?[(#]?[^\w\s−-]?\s*(?P<value>{value})"


def python_patterns(sources: list[str]) -> list[str]:
    """Those of a user's patterns that Python's own `re` can read."""
    found = []
    for source in sources:
        pattern = re.sub(r"\(\?<(?=\w)", "(?P<", source)
        try:
            found.append(re.compile(pattern).pattern)
        except re.error:
            continue
    return found


class Reader:
    """The steps that turn a text into a value, as this page's column shows the site to write it."""

    def __init__(
        self, document: Document, plan: AttributePlan, read: list[tuple[Cell, Any]], formats: Formats
    ) -> None:
        self._document, self._plan, self._read, self._formats = document, plan, read, formats
        self._found = [cell.found for cell, _ in read if cell.found]

    def endings(self, ops: tuple[TextOp, ...] = ()) -> list[list[Step]]:
        """Ways to end, the likeliest first. More than one may be needed, as for old and recent dates."""
        kind = self._plan.kind
        last = ops[-1] if ops else None
        position = (
            None
            if isinstance(last, text_ops.EachNumber)
            else last.position
            if isinstance(last, text_ops.NthNumber)
            else 0
        )
        ways = (
            self._numbers(position)
            if kind == "number"
            else self._dates()
            if kind == "date"
            else self._texts()
        )
        return [[*way, *self._limits()] for way in ways]

    def _numbers(self, position: int | None) -> list[list[Step]]:
        mark = self._formats.decimal_mark or decimal_mark(
            self._found, self._document.language, self._document.has_locale
        )
        scales = {
            word: cell.found.scale
            for cell, _ in self._read
            if cell.found.scale > 1 and (word := re.sub(r".*\d\s*", "", cell.text))
        }
        steps: list[Step] = [
            (values.number, mark, *([position, scales] if scales else [position] * (position != 0)))
        ]
        if any(cell.found.negative and value > 0 for cell, value in self._read):
            steps.append((values.unsigned,))
        kinds = {self._type, *(type(value).__name__ for _, value in self._read)}
        steps += [(values.fraction,)] if "float" in kinds else [(values.integer,)] if "int" in kinds else []
        is_split = any(len(cell.leaves()) > 1 or not cell.text.isascii() for cell, _ in self._read)
        return [steps, [(values.joined_cents, mark), *steps]] if is_split else [steps]

    def _dates(self) -> list[list[Step]]:
        stated = [(cell, found) for cell, _ in self._read if not (found := cell.found).relative]
        guess = day_first(self._found, self._document.language, self._document.has_locale)
        order = "dmy" if (guess if self._formats.day_first is None else self._formats.day_first) else "mdy"
        words = {w for cell, _ in stated for w in re.findall(r"[^\W\d_]{3,}", cell.text.lower())}
        ways: list[list[Step]] = [
            [(values.day, order, *([_months(self._document.language, words)] if words else []))]
        ]
        if phrases := dict(_phrase(cell) for cell, _ in self._read if cell.found.relative):
            ways.insert(0, [(values.ago, _longest_first(phrases))])
        return ways

    def _texts(self) -> list[list[Step]]:
        patterns = python_patterns([pattern.source for pattern in self._plan.attribute.conditions.regexes])
        if self._type == "bool" and patterns:
            return [[(values.holds, *patterns)]]
        if self._type == "bool":
            words = {re.sub(r"[1-9]\d*", "#", cell.text): value for cell, value in self._read}
            return [[(values.meaning, _longest_first(words))]]
        if self._type == "currency":
            signs = {find_currency(cell.text): value for cell, value in self._read}
            return [[(values.meaning, _longest_first(signs))], [(cuts.part, r"\b[A-Z]{3}\b")]]
        steps: list[Step] = [(cuts.part, rf"(?i){HEX.pattern}|^[0-9a-f]{{6}}$")]
        steps = steps if self._type == "hex" else []
        if self._plan.kind == "text" and patterns and not any("(?P<value>" in p for p in patterns):
            steps.append((cuts.matching, *patterns))
        length = self._plan.attribute.conditions.length
        return [steps + ([(cuts.sized, _whole(length.min), _whole(length.max))] if length else [])]

    def _limits(self) -> list[Step]:
        limits = self._plan.attribute.conditions.value
        if limits is None or (limits.min is None and limits.max is None):
            return []
        if self._plan.kind == "date":
            return [(cuts.within, *(end and date.fromordinal(int(end)) for end in (limits.min, limits.max)))]
        return [(cuts.within, _whole(limits.min), _whole(limits.max))] if self._plan.kind == "number" else []

    @property
    def _type(self) -> str:
        return self._plan.attribute.type


def _whole(limit: float | None) -> float | None:
    return int(limit) if limit is not None and limit == int(limit) else limit


def _longest_first(words: dict[str, Any]) -> dict[str, Any]:
    return dict(sorted(words.items(), key=lambda pair: -len(pair[0])))


def _phrase(cell: Cell) -> tuple[str, tuple[int, str]]:
    shift, figure = cell.found.shift, re.search(r"\d+", cell.text)
    times = max(1, int(figure[0])) if figure else 1
    return re.sub(r"\d+", "#", cell.text.lower()), (round(shift.amount / times), shift.unit)


def _months(language: str, seen: set[str]) -> dict[str, int]:
    """The month names on this page, and the rest of those of the languages that they belong to."""
    months = {
        word: found[0].month
        for word in sorted(seen)
        if (found := find_dates(f"15 {word} 2020", language)) and found[0].month
    }
    known = (_month_names(tag) for tag in (language[:2], *_MAJOR_LANGUAGES))
    return next((names | months for names in known if 2 * len(names.keys() & months) > len(months)), months)


def _month_names(language: str) -> dict[str, int]:
    try:
        forms = Locale(language).months["format"]
    except (UnknownLocaleError, ValueError):
        return {}
    widths = ("abbreviated", "wide")
    return {name.lower().rstrip("."): month for width in widths for month, name in forms[width].items()}
