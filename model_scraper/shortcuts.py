"""Ways round what is slow in the standard library, for the engine's inner loops."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os.path import commonprefix
from typing import TYPE_CHECKING, Any, TypeVar

_Value = TypeVar("_Value")

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        """``cached_property``, which before Python 3.12 takes one lock for all instances."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.compute = compute

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            value = instance.__dict__[self.compute.__name__] = self.compute(instance)
            return value


def mean(values: Iterable[float]) -> float:
    """The mean, or 0 of nothing."""
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0


__all__ = ["lazy", "mean"]


def spread(items: list[_Value], count: int) -> list[_Value]:
    """So many of the items, evenly spaced from the first to the last."""
    if len(items) <= count:
        return list(items)
    return [items[round(step * (len(items) - 1) / (count - 1))] for step in range(count)]


def common_start(texts: list[str]) -> str:
    return commonprefix(texts)  # noqa: RUF071 - these are no paths
