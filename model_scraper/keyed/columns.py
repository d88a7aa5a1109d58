"""The keys that an attribute could be read from in one list, each with how surely it is meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from model_scraper.document import Document
from model_scraper.document.cells import Cell
from model_scraper.document.data_shapes import OWN_KEY
from model_scraper.document.nodes import Node
from model_scraper.keyed import words
from model_scraper.keyed.naming import EXACT, is_anyones, is_other_value, naming
from model_scraper.keyed.paths import KeyPath, names_somebody, spelling
from model_scraper.shortcuts import lazy, mean, spread
from model_scraper.signature.keys import OBJECT, AsDate, AsNumber, Key
from model_scraper.signature.reading import read_cells
from model_scraper.signature.sources import IMAGE, LINK
from model_scraper.signature.text_ops import (
    LIST_SEPARATOR,
    EachPiece,
    Matching,
    TextOp,
    Year,
)
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.spec.plan import AttributePlan
from model_scraper.values.types import value_type
from model_scraper.words import name_of, split_words
from model_scraper.words.text import singular

NAMED = 0.4  # the least score of a key that is taken with no more evidence

_WEIGHTS = {
    "shown by the example": 1.02,
    "holds a short example": 0.45,  # added
    "wrapped": 0.995,
    "anyone's, in the core": 0.89,
    "first of several": 0.4,
    "first of a list": 0.2,  # in an object that is in none, and so is likelier that list's envelope
    "of a group": 0.85,  # the object around some of the records
    "of the envelope": 0.6,
    "told by its values": 0.45,
    "told by a later time": 0.41,
    "slug": 0.97,  # beside a key with the same words for people
    "unlike the name's values": 0.45,
    "all alike": 0.85,  # for a title
    "hardly filled": 0.8,
}
_SOURCES = {"link": LINK, "image": IMAGE, "map": OBJECT}
_AS_FIGURE: dict[str, TextOp] = {"number": AsNumber(), "date": AsDate()}
_ANY_NAME = {"link": ("url", "link"), "image": ("image",), "date": ("date",)}
_SAMPLES = 12
_WELL_NAMED = 0.7
_NO_NAME = re.compile(r"(?:[a-z]|col|column|field|value)?\d*")
_LONGEST_TITLE = 200
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)+")
_MOST_NAMED = 400  # past so many keys of a record, only one that is spelt as the attribute counts
_MOST_UNNAMED = 80
_FIGURE = re.compile(r"-?\d+(?:\.\d+)?")


@dataclass(frozen=True, eq=False)
class KeyColumn:
    """The values at one path of keys, as a list's records have them."""

    start: KeyPath  # of the records, or of an object around them
    way: tuple[KeyPath, ...]
    up: int = 0

    @property
    def path(self) -> KeyPath:
        return self.way[-1] if self.way else self.start

    @lazy
    def keys(self) -> list[str]:
        """From the list's own key down, without the objects that only hold more of the record."""
        own = (path for path in self.way if not (path.is_wrapper or path.is_core) or path is self.path)
        return [self.all_keys[0], *(path.key for path in own)]

    @lazy
    def all_keys(self) -> list[str]:
        named = next((path for path in reversed(self.start.lineage()) if not path.is_wrapper), self.start)
        return [
            (self.start if self.start.is_array or self.up else named).key,
            *(path.key for path in self.way),
        ]

    @lazy
    def samples(self) -> list[Node]:
        return spread(self.path.filled, _SAMPLES)

    def selector(self, plan: AttributePlan) -> ValueSelector:
        is_array = any(path.is_array for path in self.way)
        is_plural = plan.type.name == "string" and _is_plural(plan.key)
        nth = "*" if plan.many or is_plural else "1"
        key = Key(" > ".join(f"div.{path.name}[{nth}]" for path in self.way), self.up)
        picks = [
            Matching(pattern.source, False) for pattern in plan.attribute.conditions.regexes if pattern.picks
        ]
        ops: list[TextOp] = [*picks[:1]]
        if plan.many and not is_array and plan.kind in ("text", "number") and self._holds_lists(plan):
            ops.insert(0, EachPiece())
        if plan.kind in _AS_FIGURE:
            ops.append(Year() if self.has_years(plan) else _AS_FIGURE[plan.kind])
        return ValueSelector(key, _SOURCES.get(plan.kind, ""), tuple(ops), plan.many)

    def sample_cells(self, document: Document, selector: ValueSelector) -> list[Cell]:
        found = ValueSelector(Key(""), selector.source, selector.ops, True).column(document, self.samples)
        return [cells[0] for cells in found if cells]

    def _holds_lists(self, plan: AttributePlan) -> bool:
        """Its texts are lists, as "Crime, Drama" is and "Christie, Agatha" is not."""
        parted = mean(bool(LIST_SEPARATOR.search(node.text)) for node in self.samples)
        return _is_plural(self.path.key) or (parted > 0.3 and not plan.means("person"))

    def has_years(self, plan: AttributePlan) -> bool:
        is_year = plan.kind == "number" and plan.means("year") > 0.5
        return is_year and any(not _FIGURE.fullmatch(node.text) for node in self.samples)


@dataclass(frozen=True)
class KeyChoice:
    column: KeyColumn
    selector: ValueSelector
    score: float  # 1 where the key is the attribute's name; 0 where only its type fits


def columns_of(records: KeyPath, scope: set[Node] | None) -> list[KeyColumn]:
    """The record's own keys, and those of the objects around it within the scope."""
    columns = [KeyColumn(records, way) for way in records.below()]
    columns += [KeyColumn(records, ())] * bool(records.filled)
    inner = records
    for up, outer in enumerate(reversed(records.lineage()[:-1]), 1):
        if scope is not None and outer.nodes[0] not in scope:
            break
        ways = outer.below(without=inner)
        columns += [KeyColumn(outer, way, up) for way in ways if not any(path.has_several for path in way)]
        inner = outer
    return columns


def choices_for(
    document: Document, plan: AttributePlan, columns: list[KeyColumn], thorough: bool = False
) -> list[KeyChoice]:
    """The keys that can be read as the attribute, the best first.

    Keys with other names follow at 0: where one key has its very name, only if ``thorough``.
    """
    scored = [
        (_named(plan, column, at), column) for at, column in enumerate(columns) if _may_hold(plan, column)
    ]
    scored.sort(key=lambda pair: -pair[0])
    choices: list[KeyChoice] = []
    for named, column in scored[:_MOST_UNNAMED] if not plan.attribute.example else scored:
        is_settled = bool(choices) and choices[0].score >= EXACT
        if is_settled and named < NAMED and not (thorough or plan.attribute.example):
            break
        selector = column.selector(plan)
        share = _share_read(document, plan, column, selector)
        if not column.path.filled and not column.path.children:
            is_best = all(choice.score < min(named, EXACT) for choice in choices) and named >= _WELL_NAMED
            if is_best and not plan.required and not column.up and (named >= EXACT or not plan.many):
                choices.append(KeyChoice(column, selector, named))  # the key is there, and says null
        elif share > (0 if named >= EXACT or plan.is_picky else 0.5):
            choices.append(KeyChoice(column, selector, _score(plan, column, named, share)))
        elif named >= EXACT and plan.kind == "number" and not choices and _are_figures(column):
            return []  # its own key holds fractions, or numbers out of its range; no other key is meant
    return sorted(choices, key=lambda choice: -choice.score)


def is_nameless(column: KeyColumn) -> bool:
    """Its key only gives a place, as `3`, `f_12` and `value` do."""
    return column.path.key == OWN_KEY or _NO_NAME.fullmatch(spelling(column.path.key)) is not None


def _may_hold(plan: AttributePlan, column: KeyColumn) -> bool:
    path = column.path
    return bool(path.children) if plan.kind == "map" else bool(path.filled or not path.children)


def _named(plan: AttributePlan, column: KeyColumn, place: int) -> float:
    if place > _MOST_NAMED and spelling(column.path.key) != spelling(plan.key):
        return 0.0
    named = naming(plan, column.keys, not column.up)
    if len(column.all_keys) > len(column.keys):  # a wrapper may be what is asked for, as `content` is
        is_in_core = any(path.is_core and not path.is_wrapper for path in column.way[:-1])
        named *= _WEIGHTS["anyone's, in the core" if is_in_core and is_anyones(plan.key) else "wrapped"]
        named = max(named, naming(plan, column.all_keys, not column.up))
    for path in column.way[:-1]:
        if path.has_several and not plan.many and not _stands_for_all(plan, path):
            named *= _WEIGHTS["first of several" if column.start.is_array else "first of a list"]
    return _around(plan, column, named) if column.up else named


def _stands_for_all(plan: AttributePlan, array: KeyPath) -> bool:
    """Its first member may give the value: the first variant's price, or the first of `authors`."""
    return spelling(array.key) in words.PARTS or naming(plan, ["", array.key], True) >= NAMED


def _around(plan: AttributePlan, column: KeyColumn, named: float) -> float:
    """The naming of a key outside the record. One that all records share serves only a required attribute."""
    if plan.kind == "date" and len(column.way) == 1:  # the day of a group of matches, or of all the rates
        own = naming(plan, ["", column.path.key], True)
        is_label = column.up == 1 and column.path.key.startswith("@") and spelling(plan.key) == "date"
        named = own if own >= EXACT else max(named, EXACT * is_label)
    elif len(column.start.nodes) == 1 and named < EXACT:
        return 0.0
    return named * (
        _WEIGHTS["of a group"] if len(column.start.nodes) > 1 else _WEIGHTS["of the envelope"] * plan.required
    )


def _share_read(document: Document, plan: AttributePlan, column: KeyColumn, selector: ValueSelector) -> float:
    """The share of some of its values that are of the attribute's type and meet its conditions."""
    if plan.kind == "map":
        return 1.0
    values = read_cells(document, plan, column.sample_cells(document, selector))
    return sum(value is not None for value in values) / max(1, len(column.samples))


def _score(plan: AttributePlan, column: KeyColumn, named: float, share: float) -> float:
    score = named if named >= EXACT else max(named * _suitability(plan, column), _told(plan, column, share))
    if len(column.keys) > 2 and all(_SLUG.fullmatch(node.text) for node in column.samples):
        score *= _WEIGHTS["slug"]
    example = plan.attribute.example
    if not example or not any(_shows(node.text, example[0]) for node in column.path.filled):
        return score
    if len(str(example[0])) > 3:
        return _WEIGHTS["shown by the example"] + score / 10 - column.up / 100
    return max(score, min(score + _WEIGHTS["holds a short example"], EXACT))


def _suitability(plan: AttributePlan, column: KeyColumn) -> float:
    """What the values leave of a key's naming, where that is not exact."""
    texts = [node.text for node in column.samples]
    left = 1.0
    if plan.type.name == "string":
        are_addresses = _are_addresses(column) and not plan.means("code")
        are_figures = _are_figures(column) and not plan.expects_figures
        are_truths = set(texts) <= {"true", "false"}
        is_unfit = not plan.expects_figures and plan.name.fits(texts) < -0.5
        if are_addresses or are_figures or are_truths or is_unfit:
            left *= _WEIGHTS["unlike the name's values"]
    elif plan.kind == "link" and (_are_pictures(column) or not _are_addresses(column)):
        left *= _WEIGHTS["unlike the name's values"]
    if (plan.plays("title") or plan.plays("own_link")) and texts:
        left *= _WEIGHTS["all alike"] ** (1 - len(set(texts)) / len(texts))
    lacking = max(0, 1 - len(column.path.filled) / len(column.start.nodes))
    return left * (1 - lacking * (1 - _WEIGHTS["hardly filled"]))


def _told(plan: AttributePlan, column: KeyColumn, share: float) -> float:
    """The score of values that say what they are: the pictures, say, for an attribute called `image`."""
    is_own = len(column.keys) < 3 or (plan.kind == "image" and not names_somebody(column.keys[1]))
    if column.up or not is_own or is_other_value(plan, column.path.key) or not _is_told(plan, column, share):
        return 0.0
    is_later = not words.LATER_WORDS.isdisjoint(split_words(column.path.key))
    return _WEIGHTS["told by a later time" if is_later else "told by its values"]


def _is_told(plan: AttributePlan, column: KeyColumn, share: float) -> bool:
    key = column.path.key
    if plan.attribute.conditions.regexes and plan.type.name != "bool":
        return share > 0.5
    if plan.type.name == "currency":
        return name_of(key).kinds.get("money", 0) > 0.5
    if plan.plays("title") == 1:
        is_short = all(node.size < _LONGEST_TITLE for node in column.samples)
        return plan.required and spelling(key) in words.TITLE_KEYS and is_short and not _are_figures(column)
    if plan.kind == "number":
        return name_of(key).kinds.get("date", 0) > 0.5 and column.has_years(plan)
    if not any(plan.name.match(name) > 0.85 for name in _ANY_NAME.get(plan.kind, ())):
        return False
    if plan.kind == "link":
        is_bare = (plan.required or len(split_words(key)) == 1) and spelling(key) not in words.OTHER_LINKS
        return is_bare and _are_addresses(column) and not _are_pictures(column)
    return _are_pictures(column) if plan.kind == "image" else not _are_figures(column)


def _are_figures(column: KeyColumn) -> bool:
    return bool(column.samples) and all(_FIGURE.fullmatch(node.text) for node in column.samples)


def _are_addresses(column: KeyColumn) -> bool:
    return mean(node.get("href") == node.text for node in column.samples) > 0.5


def _are_pictures(column: KeyColumn) -> bool:
    is_picture = value_type("image").is_shown_by
    return mean(bool(node.get("data-image")) or is_picture(node.text, "") for node in column.samples) > 0.5


def _shows(text: str, example: object) -> bool:
    if isinstance(example, Decimal):
        figure = _FIGURE.search(text) if len(text) < 30 else None
        return figure is not None and Decimal(figure[0]) == example and len(text) - len(figure[0]) < 6
    if isinstance(example, date):
        return text.startswith(example.isoformat()[:10])
    return isinstance(example, str) and text.casefold() == example.casefold()


def _is_plural(key: str) -> bool:
    last = split_words(key)[-1:]
    return bool(last) and singular(last[0]) != last[0]


def alternatives(chosen: KeyChoice, choices: list[KeyChoice]) -> Iterator[ValueSelector]:
    """The selectors for records that have an object where others have a text, or the reverse."""
    way = chosen.column.way
    for choice in choices:
        other = choice.column.way
        is_kin = choice.column.up == chosen.column.up and way != other
        if is_kin and way[: len(other)] == other[: len(way)] and choice.score > 0.9 * chosen.score:
            yield choice.selector
