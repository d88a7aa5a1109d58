"""Ways to bring counts and lists of facts to the model's scale, which is about 0 to 1."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

from model_scraper.scoring import Features


def scaled(count: float) -> float:
    """A count on a logarithmic scale, where 50 is about 1."""
    return math.log1p(count) / 4


def band(count: float) -> int:
    """The number of the band that a count is in; each is twice as wide as the one before."""
    return min(int(count).bit_length(), 10)


def shares(facts: Sequence[Iterable[str]]) -> Features:
    """From the facts of each cell or record: the share of those that each fact holds for."""
    among = len(facts)
    return {fact: count / among for fact, count in Counter(chain.from_iterable(facts)).items()}


def commonest_share(items: Sequence[object]) -> float:
    return max(map(items.count, set(items))) / len(items)


def order_of(values: Sequence[Any]) -> Features:
    if len(values) < 4 or len(set(values)) < 3:
        return {}
    steps = [a < b for a, b in pairwise(values) if a != b]
    return {"rises": float(all(steps)), "falls": float(not any(steps))}
