"""How sure a result is."""

from typing import Literal

Confidence = Literal["sure", "likely", "doubtful"]
LEVELS: tuple[Confidence, ...] = ("doubtful", "likely", "sure")


class ExtractionWarning(UserWarning):
    """A result is doubtful, entries were left out, or the language model did not answer."""
