"""A signature: where a site keeps its records and their values, and what they were like then."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from model_scraper.records.addresses import Address
from model_scraper.records.rules import Rule

FORMAT_VERSION = 1
Confidence = Literal["sure", "likely", "doubtful"]


@dataclass(frozen=True)
class Template:
    """One layout of a record. An attribute's addresses are tried in order."""

    rules: tuple[Rule, ...]
    values: tuple[tuple[str, tuple[Address, ...]], ...]
    header: tuple[str, ...] = ()  # the header row of a list that is no table


class Profile(NamedTuple):
    """What an attribute gave on the page that the signature was learnt from."""

    name: str
    confidence: Confidence
    filled: float
    length: float  # the usual length of its text
    digits: float  # the share of digits in it


@dataclass(frozen=True)
class Signature:
    """Plain data, from ``analyze(...).signature``. Pass it back to read the site's other pages."""

    fingerprint: str  # of the spec
    templates: tuple[Template, ...]
    profiles: tuple[Profile, ...]
    confidence: Confidence
    complete: float  # the share of what the rules found that had every required value
    markup: tuple[str, ...]  # the kinds of element seen in and beside the records
    embedded: bool = False  # the records are in the page's JSON
    nested: tuple[tuple[str, Signature], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The signature as JSON's types, with its format's version."""
        from model_scraper.records.stored import write

        stored: dict[str, Any] = json.loads(json.dumps(write(self)))
        return stored

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Signature:
        """Read what ``to_dict`` gave. Damaged data, or a later release's, raises ``ValueError``."""
        from model_scraper.records.stored import read

        return read(data)
