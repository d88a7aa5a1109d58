"""The types whose values hold other values."""

from __future__ import annotations

from typing import Any, ClassVar

from model_scraper.values.types.base import Column, Kind, ValueType


class Map(ValueType):
    name = "map"
    kind: ClassVar[Kind] = "map"
    python = dict
    other_names = ("dict", "object", "mapping", "table")
    expected = 'labels with their values, such as {"Weight": "3.5 kg"}'

    def read(self, column: Column) -> list[Any]:
        return [column.pairs(cell) or None for cell in column.cells]

    def example(self, value: object, key: str, locale: str | None) -> object:
        if not isinstance(value, dict) or any(isinstance(inner, list | dict) for inner in value.values()):
            return None
        return tuple((label, " ".join(str(inner).split())) for label, inner in value.items())


class Record(ValueType):
    """A nested record. A spec asks for one by giving its attributes, each of which is read on its own."""

    name = "record"
    kind: ClassVar[Kind] = "record"
