"""A table's columns. Each has the spec's type, unless a pipeline has put other values there."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from model_scraper.crawl.output.values import as_text
from model_scraper.spec import Attribute, Spec

# An "instant" is a date and time with its zone.
Type = Literal["text", "int", "float", "bool", "date", "datetime", "instant", "list", "record", "map"]
_TYPES: dict[type | None, Type] = {
    bool: "bool",
    int: "int",
    float: "float",
    Decimal: "float",
    date: "date",
    datetime: "datetime",
    list: "list",
    dict: "map",
}


@dataclass
class Column:
    name: str
    declared: Type = "text"
    is_link: bool = False
    is_price: bool = False
    inner: dict[str, Column] = field(default_factory=dict)  # a record's columns; a list's one is named ""
    found: set[Type] = field(default_factory=set)

    def note(self, value: Any) -> None:
        """Take a value into account. All are noted before the type is asked for."""
        if value is None:
            return
        found = _type_of(value)
        if found == "map" and self.declared != "map":
            found = "record" if self.declared == "record" else "text"
        self.found.add(found)
        if found == "list":
            for one in value:
                self._part("").note(one)
        elif found == "record":
            for name, one in value.items():
                self._part(name).note(one)

    @cached_property
    def type(self) -> Type:
        """The type that holds all of its values. Text holds any."""
        if self.found <= {"int", "float"} and "float" in {self.declared, *self.found}:
            return "float"
        return "text" if len(self.found) > 1 else next(iter(self.found), self.declared)

    @property
    def element(self) -> Column:
        """The column of a list's values."""
        return self._part("")

    def typed(self, value: Any) -> Any:
        """Return one of its values as its type has it."""
        if value is None:
            return None
        match self.type:
            case "text":
                return value if isinstance(value, str) else as_text(value)
            case "float":
                return float(value)
            case "list":
                return [self.element.typed(one) for one in value]
            case "record":
                return {name: column.typed(value.get(name)) for name, column in self.inner.items()}
            case "map":
                return {str(name): as_text(one) for name, one in value.items()}
        return value

    def _part(self, name: str) -> Column:
        if name not in self.inner:
            self.inner[name] = Column(name)
        return self.inner[name]


def columns_of(spec: Spec, names: Iterable[str]) -> dict[str, Column]:
    """Return the columns of these fields, which are the spec's, an article's, or added by a setting."""
    behind = spec.detail.spec.attributes if spec.detail and spec.detail.spec else ()
    others = [Column("date", "date"), Column("url", is_link=True), Column("source_url", is_link=True)]
    known = {column.name: column for column in others} | _columns((*spec.attributes, *behind))
    return {name: known.get(name) or Column(name) for name in names}


def _columns(attributes: Iterable[Attribute]) -> dict[str, Column]:
    return {attribute.name: _column(attribute) for attribute in attributes if not attribute.dont_extract}


def _column(attribute: Attribute) -> Column:
    value_type = attribute.read_as
    one = Column(
        attribute.name,
        "record" if attribute.attributes else _TYPES.get(value_type.python, "text"),
        is_link=value_type.kind in ("link", "image"),
        is_price=value_type.python is Decimal,
        inner=_columns(attribute.attributes),
    )
    return one if attribute.count is None else Column(attribute.name, "list", inner={"": one})


def _type_of(value: Any) -> Type:
    """A number that 64 bits cannot hold is text."""
    if isinstance(value, Decimal):
        return "float" if Decimal(repr(float(value))) == value else "text"
    if isinstance(value, datetime):
        return "instant" if value.tzinfo else "datetime"
    found = _TYPES.get(type(value), "text")
    return "text" if found == "int" and abs(value) >= 2**63 else found
