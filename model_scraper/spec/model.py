"""What the user asked for, checked and compiled. The engine trusts these values."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from model_scraper.spec.patterns import Pattern

TypeName = Literal[
    "string", "int", "float", "price", "currency", "date", "url", "image", "bool", "hex", "record"
]


@dataclass(frozen=True)
class Range:
    """Limits and the most typical value. Dates are held as ordinals."""

    min: float | None = None
    mid: float | None = None
    max: float | None = None

    def __contains__(self, value: float) -> bool:
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


@dataclass(frozen=True)
class Conditions:
    regexes: tuple[Pattern, ...] = ()
    value: Range | None = None
    length: Range | None = None


@dataclass(frozen=True)
class Pin:
    """A user's selector. CSS is translated when the spec is read."""

    xpath: str


@dataclass(frozen=True)
class Attribute:
    name: str
    type: TypeName = "string"
    conditions: Conditions = Conditions()
    prefer: Conditions = Conditions()
    count: Range | None = None  # how many values one record holds; None unless this is a list
    optional: bool = False
    label_detection: bool = True
    dont_extract: bool = False
    hints: tuple[str, ...] = ()
    greater_than: str | None = None
    attributes: tuple[Attribute, ...] = ()  # those of a nested record
    example: tuple[object, ...] = ()  # the example's values (one, unless a list): str, Decimal, date, bool
    pin: Pin | None = None


@dataclass(frozen=True)
class Spec:
    """A description of a record, the same for every site that lists such records."""

    attributes: tuple[Attribute, ...]
    locale: str | None = None
    by_example: bool = False  # the example is the whole spec: a record may lack some of its values
    within: Pin | None = None
    record: Pin | None = None
    next: Pin | None = None
    item_class: type | None = field(default=None, compare=False)
