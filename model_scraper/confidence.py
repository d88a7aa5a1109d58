"""How sure a result is."""

from typing import Literal

Confidence = Literal["sure", "likely", "doubtful"]
LEVELS: tuple[Confidence, ...] = ("doubtful", "likely", "sure")


def level_of(probability: float, least: tuple[float, float] = (0.9, 0.6)) -> Confidence:
    """``least`` has the least probabilities of "sure" and of "likely", by default those of one attribute."""
    return "sure" if probability >= least[0] else "likely" if probability >= least[1] else "doubtful"


class ExtractionWarning(UserWarning):
    """A result is doubtful, entries were skipped, the language model did not answer, or a page is a URL."""
