"""A row of the table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass
class Cost:
    cpu: float
    megabytes: float  # a process's peak, or the peak of what Python allocated for a call
    clock: float | None = None  # of whole processes only


@dataclass
class Case:
    name: str
    peer: str
    size: int  # of the usual input, or 0 where there is none
    unit: str
    rounds: Callable[[int, int], Iterator[tuple[Cost, Cost]]]  # of a size and a count: ours, and the peer's
    usual_rounds: int
