"""One object for each type of value. A new type is one more class in one of these modules."""

from model_scraper.values.types import numeric, temporal, textual, compound  # isort: skip
from model_scraper.values.types.base import TYPES, Formats, Kind, ValueType, value_type

__all__ = [
    "TYPES",
    "Formats",
    "Kind",
    "ValueType",
    "compound",
    "numeric",
    "temporal",
    "textual",
    "value_type",
]
