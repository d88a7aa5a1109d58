"""What the user asked for, checked and compiled. The engine trusts these values."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from model_scraper.spec.patterns import Pattern
from model_scraper.urls import host_of, is_under
from model_scraper.values.links import ADDRESS
from model_scraper.values.types import TYPES, ValueType

TypeName: TypeAlias = str  # a key of `values.types.TYPES`
RenderMode = Literal["auto", "always", "never"]
Description: TypeAlias = "Spec | Mapping[str, Any] | str | os.PathLike[str]"
SpecSource: TypeAlias = "Description | type"


@dataclass(frozen=True)
class Range:
    """Limits and the most typical value. Dates are held as ordinals."""

    min: float | None = None
    mid: float | None = None
    max: float | None = None

    def __contains__(self, value: float) -> bool:
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


@dataclass(frozen=True)
class Conditions:
    regexes: tuple[Pattern, ...] = ()
    value: Range | None = None
    length: Range | None = None


@dataclass(frozen=True)
class Pin:
    """A user's selector. CSS is translated when the spec is read."""

    xpath: str
    css: str = field(default="", compare=False)  # as the user gave it, if it was CSS
    stored: str = ""  # what XPath cannot say, as the JSON of a signature's value selector or of its cuts


NOWHERE = "self::*[false()]"
ABSENT = Pin(NOWHERE)


@dataclass(frozen=True)
class Attribute:
    name: str
    type: TypeName = "string"
    conditions: Conditions = Conditions()
    prefer: Conditions = Conditions()
    count: Range | None = None  # how many values one record holds; None unless this is a list
    optional: bool = False
    label_detection: bool = True
    dont_extract: bool = False
    hints: tuple[str, ...] = ()
    greater_than: str | None = None
    attributes: tuple[Attribute, ...] = ()  # those of a nested record
    example: tuple[object, ...] = ()  # the example's values (one, unless a list): str, Decimal, date, bool
    pin: Pin | None = None
    former_name: str = ""  # before it was renamed in a report

    @property
    def read_name(self) -> str:
        """The name by which its values are read, as a unit in it converts them."""
        return self.former_name or self.name

    @property
    def is_absent(self) -> bool:
        """Whether the spec says that this site has no such value."""
        return all(a.is_absent for a in self.attributes) if self.attributes else self.pin == ABSENT

    @property
    def read_as(self) -> ValueType:
        """Its type. A string that is named as a link or a picture is one, unless the spec shows otherwise."""
        is_text = (
            self.type != "string"
            or self.pin
            or any(pattern.picks for pattern in self.conditions.regexes)
            or not all(ADDRESS.fullmatch(str(value)) for value in self.example)
        )
        named = () if is_text else (kind for kind in TYPES.values() if kind.is_named_by(self.read_name))
        return next(iter(named), TYPES[self.type])


@dataclass(frozen=True)
class Webpage:
    url: str  # a saved page has a file: URL
    output: str | None = None


@dataclass(frozen=True)
class Detail:
    """What to add to each record from the page behind its link."""

    link: str  # the name of an attribute of type url
    spec: Spec | None = None
    article: bool = False


@dataclass(frozen=True)
class Spec:
    """A description of a record, the same for every site that lists such records."""

    attributes: tuple[Attribute, ...]
    locale: str | None = None
    by_example: bool = False  # the example is the whole spec: a record may lack some of its values
    within: Pin | None = None
    record: Pin | None = None
    next: Pin | None = None
    item_class: type | None = field(default=None, compare=False)
    webpages: tuple[Webpage, ...] = ()
    max_pages: int | None = None  # for each start page; None is no limit
    render: RenderMode | None = None  # None unless the site's corrections set it
    key: tuple[str, ...] = ()
    ignore_changes: tuple[str, ...] = ()
    detail: Detail | None = None
    sites: tuple[tuple[str, Spec], ...] = ()  # each host's corrected spec, subdomains first
    learnt: str = ""  # the site's entry of that name, as JSON
    source: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)  # the data as given

    @staticmethod
    def load(source: SpecSource) -> Spec:
        """Read a spec, or raise `SpecError`.

        The source is a Spec, a dict, an item class, a path, the name of a ready spec, JSON text,
        or the shorthand `name:string,price:price`.
        """
        if isinstance(source, Spec):
            return source
        from model_scraper.spec.loading import load  # brings in pydantic

        return load(source)

    def for_url(self, url: str) -> Spec:
        """This spec with the corrections for that page's site applied."""
        host = host_of(url) if self.sites else ""
        return next((spec for site, spec in self.sites if is_under(host, site)), self)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that decides which records a page gives, and of nothing else."""
        from model_scraper.spec.fingerprint import fingerprint_of

        return fingerprint_of(self)

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        """Those that a signature learnt with this spec may hold, whichever release stored it."""
        from model_scraper.spec.fingerprint import fingerprint_of

        return frozenset((self.fingerprint, fingerprint_of(self, css_as_xpath=True)))

    def build(self, record: dict[str, Any]) -> Any:
        """The record as an instance of the item class, or as it is where the spec is no class."""
        if self.item_class is None:
            return record
        from model_scraper.spec.item_classes import build

        return build(self.item_class, record)
