"""What node selectors and text operations share: each describes and stores itself."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from typing import Any, ClassVar


@dataclass(frozen=True)
class Operation:
    """A new operation is one frozen dataclass with a ``stored_as`` of its own.

    It is stored as that name and its fields, and is read back by their annotations. A release never changes
    a stored name, the order of the fields or their meaning: a new meaning is a new operation.
    """

    stored_as: ClassVar[str]
    known: ClassVar[dict[str, type[Any]]]  # the operations of one family, by stored name

    def __init_subclass__(cls) -> None:
        if "stored_as" in vars(cls):
            cls.known[cls.stored_as] = cls

    def describe(self) -> str:
        """What it takes, in a few words for people."""
        return " ".join(map(str, self.stored()))

    def stored(self) -> list[Any]:
        return [self.stored_as, *astuple(self)]

    def check(self) -> None:
        """Raise an error if fields that were read from a file cannot be used."""

    @property
    def by_position(self) -> bool:
        """Whether it would take a neighbour's value, were the two to change places."""
        return False
