"""What the engine says of one page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

if TYPE_CHECKING:
    from model_scraper.records.signature import Signature

Record = TypeVar("Record")
Confidence = Literal["sure", "likely", "doubtful"]
LEVELS: tuple[Confidence, ...] = ("doubtful", "likely", "sure")


@dataclass(frozen=True)
class Analysis(Generic[Record]):
    records: list[Record]
    confidence: Confidence
    signature: Signature | None
    reason: str
    alternatives: tuple[Any, ...] = ()
    attribute_confidence: dict[str, Confidence] = field(default_factory=dict)
    # Why there are no records, as a word for stats: "no_text", "no_match", "no_list" or "limit".
    cause: str = ""
    # True when the signature that was passed in still fitted, so nothing was inferred.
    reused: bool = False
    # An XPath to each record's first element.
    places: list[str] = field(default_factory=list)
