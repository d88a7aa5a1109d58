"""``extract_detail`` and ``analyze_detail``: a page and a spec in, one record out."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar, overload

from model_scraper.confidence import Confidence
from model_scraper.detail.reading import read_detail
from model_scraper.document import Document, PageError, PageSource
from model_scraper.signature import Signature
from model_scraper.signature.model import Known
from model_scraper.spec import Spec, SpecSource
from model_scraper.spec.model import Description

Item = TypeVar("Item")


@dataclass(frozen=True)
class DetailAnalysis(Generic[Item]):
    record: Item | None
    confidence: Confidence
    probability: float  # that the page is about one such record
    reason: str
    attribute_confidence: dict[str, Confidence] = field(default_factory=dict)
    attribute_probability: dict[str, float | None] = field(default_factory=dict)
    signature: Signature | None = None
    reused: bool = False


@overload
def extract_detail(
    page: PageSource, spec: type[Item], url: str = "", *, now: datetime | None = None
) -> Item | None: ...
@overload
def extract_detail(
    page: PageSource, spec: Description, url: str = "", *, now: datetime | None = None
) -> dict[str, Any] | None: ...
def extract_detail(page: PageSource, spec: SpecSource, url: str = "", *, now: datetime | None = None) -> Any:
    """The one record that the page is about, or None."""
    return analyze_detail(page, spec, url, now=now).record


def analyze_detail(
    page: PageSource, spec: SpecSource, url: str = "", signature: Known = None, *, now: datetime | None = None
) -> DetailAnalysis[Any]:
    """The one record that the page is about, with how sure it is and why."""
    loaded = Spec.load(spec)
    try:
        parsed = Document.of(page, url, now)
    except PageError as refusal:
        return DetailAnalysis(None, "doubtful", 0.0, str(refusal))
    loaded = loaded.for_url(parsed.url)
    detail = read_detail(parsed, loaded)
    if detail.reason:
        return DetailAnalysis(None, "doubtful", 0.0, detail.reason)
    probability = 1 - len(detail.missing) / len(detail.values)
    return DetailAnalysis(loaded.build(detail.values), "likely", probability, "the page has such a record")
