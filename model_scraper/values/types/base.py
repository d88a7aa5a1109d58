"""What every type of value can do, and what it is told about the cells that it reads."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Literal, Protocol

Kind = Literal["text", "number", "date", "link", "image", "map", "record"]
TYPES: dict[str, ValueType] = {}

_PLACEHOLDER = re.compile(r"[\s\-–—_.…·|,:;/]*|n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Formats:
    """What a column has proved about how its site writes numbers and dates."""

    decimal_mark: str = ""
    day_first: bool | None = None


class Cell(Protocol):
    """A span of a page's text or of an attribute's, with the figure that was found there."""

    @property
    def source(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def attribute(self) -> str: ...
    @property
    def found(self) -> Any: ...


class Column(Protocol):
    """The cells of one attribute, and answers about that attribute and about the markup around a cell."""

    cells: Sequence[Any]
    formats: Formats
    key: str
    language: str
    has_locale: bool
    url: str
    now: datetime
    from_example: bool
    price_roles: frozenset[str]

    def means(self, *kinds: str) -> float:
        """How surely the attribute's name is of one of these kinds; with none given, of any known kind."""

    def names(self, text: str) -> float:
        """How well the text names the attribute."""

    def fits_pattern(self, cell: Any) -> bool | None:
        """Whether one of the attribute's patterns is found; None if it has none."""

    def absolute(self, cell: Any) -> str | None: ...

    def is_for_machines(self, cell: Any) -> bool: ...

    def element_text(self, cell: Any) -> str: ...

    def label(self, cell: Any) -> str:
        """The header or the label that the cell stands under."""

    def roles(self, cell: Any) -> frozenset[str]: ...

    def restated(self, cell: Any) -> list[Any]:
        """The dates that the cell's element gives in its other form: for machines, or for readers."""

    def pairs(self, cell: Any) -> dict[str, str]: ...


class ValueType:
    """A subclass with a ``name`` is a type that specs may use."""

    name: ClassVar[str]
    kind: ClassVar[Kind]  # of the column that it is read from
    python: ClassVar[type | None] = None  # the annotation that stands for it in an item class
    other_names: ClassVar[tuple[str, ...]] = ()  # in other languages, for the hint in an error
    expected: ClassVar[str] = "a text"  # what an example must be
    has_range: ClassVar[bool] = False  # whether a spec may limit its "value"

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            TYPES[cls.name] = cls()

    def read(self, column: Column) -> list[Any]:
        """One value for each cell, or None where it holds none of this type."""
        raise NotImplementedError

    def formats_of(self, column: Column) -> Formats:
        return Formats()

    def is_shown_by(self, text: str, key: str) -> bool:
        """Whether an example with this text, under this name, is of this type."""
        return False

    def is_named_by(self, key: str) -> bool:
        """Whether a text attribute of this name asks for this type."""
        return False

    def example(self, value: object, key: str, locale: str | None) -> object:
        """An example's value as the engine compares it, or None if it is not of this type."""
        return None if isinstance(value, list | dict) else " ".join(str(value).split())

    def __reduce__(self) -> tuple[Any, ...]:
        return value_type, (self.name,)

    def __repr__(self) -> str:
        return f"value_type({self.name!r})"


class String(ValueType):
    name = "string"
    kind: ClassVar[Kind] = "text"
    python = str
    other_names = ("str", "text", "time", "email", "phone")

    def read(self, column: Column) -> list[Any]:
        texts = [cell.text for cell in column.cells]
        return [None if is_placeholder(text) else text for text in texts]


def is_placeholder(text: str) -> bool:
    """Whether the text only says that there is no value."""
    return text == "NULL" or (len(text) < 4 and _PLACEHOLDER.fullmatch(text) is not None)


def value_type(name: str) -> ValueType:
    return TYPES[name]
