"""A signature: where a site keeps its records and their values, and what they were like then."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from model_scraper.confidence import Confidence
from model_scraper.signature.record_selectors import RecordSelector
from model_scraper.signature.value_selectors import ValueSelector
from model_scraper.values.types import Formats

FORMAT_VERSION = 2
DETAIL_MARK = "detail:"  # before the fingerprint in a detail page's signature
Chooser = Literal["model", "example", "user", "llm"]


@dataclass(frozen=True)
class Layout:
    """One way in which a site builds a record. An attribute's selectors are tried in order."""

    records: tuple[RecordSelector, ...]
    values: tuple[tuple[str, tuple[ValueSelector, ...]], ...]
    header: tuple[str, ...] = ()  # the header row of a list that is no table


@dataclass(frozen=True)
class Choice:
    """Who chose an attribute's column, and how likely it is to be the right one."""

    confidence: Confidence
    probability: float
    chooser: Chooser


@dataclass(frozen=True)
class Profile:
    """What an attribute gave on the page that the signature was learnt from."""

    name: str
    confidence: Confidence
    filled: float
    length: float  # the usual length of its text
    digits: float  # the share of digits in it
    probability: float | None = None  # format 1 has neither this nor what follows
    chooser: Chooser | None = None
    decimal_mark: Literal["", ".", ","] = ""  # if a page has proved it
    day_first: bool | None = None
    # Where only its place tells the column, what it is known again by:
    words: str = ""  # hashes of its commonest words
    fit: float = 0.0  # how well its texts suit the attribute's name
    limits: tuple[float, float] | None = None  # of its numbers or dates


@dataclass(frozen=True)
class Signature:
    """Plain data, from ``analyze(...).signature``. Pass it back to read the site's other pages."""

    fingerprint: str  # of the spec
    layouts: tuple[Layout, ...]
    profiles: tuple[Profile, ...]
    confidence: Confidence
    complete: float  # the share of what the record selectors found that had every required value
    markup: tuple[str, ...]  # what was seen in and beside the records, as markup.py words it
    embedded: bool = False  # the records are in the page's JSON
    nested: tuple[tuple[str, Signature], ...] = ()
    version: int = FORMAT_VERSION  # of its format; one from a file keeps its own until it is inferred anew

    @property
    def is_detail(self) -> bool:
        """Such a one has the subject's block for its record, and the page's probability as ``complete``."""
        return self.fingerprint.startswith(DETAIL_MARK)

    @property
    def formats(self) -> dict[str, Formats]:
        """What the site's pages have proved about its numbers and dates, by attribute."""
        proved = (p for p in self.profiles if p.decimal_mark or p.day_first is not None)
        return {p.name: Formats(p.decimal_mark, p.day_first) for p in proved}

    def with_formats(self, formats: Mapping[str, Formats]) -> Signature:
        profiles = (replace(p, **vars(formats[p.name])) if p.name in formats else p for p in self.profiles)
        return replace(self, profiles=tuple(profiles)) if formats else self

    def to_dict(self) -> dict[str, Any]:
        """The signature as JSON's types, with its format's version."""
        from model_scraper.signature.storage import write

        return write(self)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Signature:
        """Read what ``to_dict`` gave. Damaged data, or a later release's, raises ``ValueError``."""
        from model_scraper.signature.storage import read

        return read(data)


Known: TypeAlias = Signature | Sequence[Signature] | None


def signatures_in(given: object) -> list[Signature]:
    """The signatures that a caller passed: none, one or several."""
    offered: list[Any] = list(given) if isinstance(given, Iterable) else [] if given is None else [given]
    if not all(isinstance(one, Signature) for one in offered):
        raise TypeError("signature must be a Signature; use Signature.from_dict(data) for a saved one")
    return offered
