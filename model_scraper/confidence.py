"""How sure a result is."""

from typing import Literal

Confidence = Literal["sure", "likely", "doubtful"]
LEVELS: tuple[Confidence, ...] = ("doubtful", "likely", "sure")
