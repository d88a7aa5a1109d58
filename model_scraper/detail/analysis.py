"""What the engine says of one detail page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from model_scraper.confidence import Confidence, level_of
from model_scraper.detail.candidates import key_of
from model_scraper.detail.inference import Inference
from model_scraper.detail.learning import signature_of
from model_scraper.detail.reuse import Attempt
from model_scraper.signature import Signature
from model_scraper.signature.nesting import assembled
from model_scraper.spec import Spec

Record = TypeVar("Record")

_OF_PAGE = 0.9, 0.5  # the least probabilities of "sure" and of "likely"
_MOST_WITHOUT_RECORD = 0.25  # the probability of a page that lacks what the spec requires
_DOUBTED = 0.5  # a value that is given with a lower probability makes the record doubtful


@dataclass(frozen=True)
class DetailAnalysis(Generic[Record]):
    record: Record | None
    confidence: Confidence
    probability: float  # that the page is about one such record
    reason: str
    attribute_confidence: dict[str, Confidence] = field(default_factory=dict)
    # That what was chosen for each attribute, a value or none, is right.
    attribute_probability: dict[str, float | None] = field(default_factory=dict)
    # True when a signature that was passed in still fitted. `signature` may have grown since.
    reused: bool = False
    # What was found, with every key, even where that is no record.
    values: dict[str, Any] = field(default_factory=dict, repr=False)
    # The workings. They hold on to the parsed page.
    spec: Spec | None = field(default=None, repr=False, compare=False)
    inference: Inference | None = field(default=None, repr=False, compare=False)
    attempt: Attempt | None = field(default=None, repr=False, compare=False)

    @cached_property
    def signature(self) -> Signature | None:
        """None where there is no record, or no selector gives one of its values."""
        if self.record is None or self.spec is None:
            return None
        if self.inference is None:
            return self.attempt.signature if self.attempt else None
        return signature_of(self.inference, self.spec, self.confidence, self.attempt)


def analysis_of(
    spec: Spec,
    values: dict[str, Any],
    probability: float,
    chances: Mapping[str, float | None],
    rejection_reason: str,
    **workings: Any,
) -> DetailAnalysis[Any]:
    """``chances`` has the probability of each attribute's choice."""
    record = assembled(spec.attributes, values)
    chances = {key: chances.get(key) for key in record}
    levels = {key: level_of(chance or 0.0) for key, chance in chances.items()}
    doubted = [
        key for key, chance in chances.items() if (chance or 0) < _DOUBTED and record[key] not in (None, [])
    ]
    confidence = "doubtful" if doubted or rejection_reason else level_of(probability, _OF_PAGE)
    if confidence == "sure" and set(levels.values()) != {"sure"}:
        confidence = "likely"
    reason = rejection_reason or _why(probability, doubted, workings.get("inference"))
    if (old := workings.get("attempt")) and old.change:
        reason += f"; the saved signature no longer fits: {old.change}"
    built = None if rejection_reason else spec.build(record)
    probability = min(probability, _MOST_WITHOUT_RECORD) if rejection_reason else probability
    return DetailAnalysis(
        built, confidence, probability, reason, levels, chances, values=record, spec=spec, **workings
    )


def is_kept(old: Attempt, inference: Inference) -> bool:
    """Whether inference gives all that the signature read."""
    values = old.row.values.items() if old.row else ()
    kept = (value is None or key_of(value) == key_of(inference.row.values[key]) for key, value in values)
    return bool(old.row) and all(kept)


def _why(probability: float, doubted: list[str], inference: Inference | None) -> str:
    title = inference and inference.survey.title
    parts = [f'the page is about "{title.text[:60]}"' if title else "the page has one such record"]
    parts += ["it may not be about one such record"] * (probability < _OF_PAGE[1])
    parts += [f"{', '.join(doubted)} may be wrong"] * bool(doubted)
    if inference and any(chosen.chooser == "llm" for chosen in inference.chosen.values()):
        parts.append("the language model chose the values")
    return "; ".join(parts)
