"""The hash by which a stored signature knows its spec.

The keys here are stored data, and never follow a rename. A default is left out, so that a key that a later
release adds changes no fingerprint.
"""

from __future__ import annotations

import hashlib
import json
from typing import Any

from model_scraper.spec.model import Attribute, Conditions, Pin, Range, Spec


def fingerprint_of(spec: Spec, css_as_xpath: bool = False) -> str:
    """Release 0.1 hashed the XPath that cssselect made of a CSS selector, as ``css_as_xpath`` does."""

    def pin(given: Pin | None) -> dict[str, str] | None:
        if given is None:
            return None
        selector = {"css": given.css} if given.css and not css_as_xpath else {"xpath": given.xpath}
        return selector | _stated(stored=given.stored or None)

    def attribute(given: Attribute) -> dict[str, Any]:
        return _stated(
            name=given.name,
            type=None if given.type == "string" else given.type,
            conditions=_conditions(given.conditions),
            prefer=_conditions(given.prefer),
            count=_range(given.count),
            optional=given.optional or None,
            label_detection=None if given.label_detection else False,
            dont_extract=given.dont_extract or None,
            hints=given.hints or None,
            greater_than=given.greater_than,
            attributes=[*map(attribute, given.attributes)] or None,
            example=given.example or None,
            pin=pin(given.pin),
            former_name=given.former_name or None,
        )

    attributes = [*map(attribute, spec.attributes)]
    parts = [attributes, spec.locale, spec.by_example, pin(spec.within), pin(spec.record)]
    parts += [spec.learnt] if spec.learnt else []
    return hashlib.sha256(json.dumps(parts, default=str, sort_keys=True).encode()).hexdigest()[:16]


def _conditions(given: Conditions) -> dict[str, Any] | None:
    regexes = [pattern.source for pattern in given.regexes] or None
    return _stated(regexes=regexes, value=_range(given.value), length=_range(given.length)) or None


def _range(given: Range | None) -> dict[str, Any] | None:
    return None if given is None else _stated(min=given.min, mid=given.mid, max=given.max)


def _stated(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
