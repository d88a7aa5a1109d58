"""Features from the spec's example, after Griazev and Ramanauskaitė: one known record finds the rest."""

from __future__ import annotations

import math
import re
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from model_scraper.document.nodes import Node, text_of
from model_scraper.scoring import Features
from model_scraper.shortcuts import mean
from model_scraper.spec.plan import AttributePlan

NEAR = 0.1  # a number within this share of the example's is a near match
_MOST_RECORDS_SEARCHED = 3000
_NOT_DIGITS = re.compile(r"[.,' ]")


def likeliest_record(records: list[Node], plans: tuple[AttributePlan, ...]) -> tuple[Node | None, float]:
    """The record that holds most of the example, and the share of the example that it holds."""
    examples = [
        value for plan in plans if plan.kind in ("text", "number") for value in plan.attribute.example[:1]
    ]
    words = [_squeezed(value)[:60] for value in examples if isinstance(value, str)]
    figures = [_digits(value) for value in examples if isinstance(value, Decimal)]
    best, most = None, 0.0
    for record in records[:_MOST_RECORDS_SEARCHED] if examples else ():
        text = text_of(record)[:4000]
        squeezed = _squeezed(text)
        held = sum(word in squeezed for word in words) + 0.0
        if figures and (held or not words or not most):
            bare = _NOT_DIGITS.sub("", text)
            held += sum(min(0.8, 0.25 * len(figure)) for figure in figures if figure in bare)
        if held > most:
            best, most = record, held
    return best, most / max(1, len(examples))


def example_features(plan: AttributePlan, values: list[Any], anchor: int | None) -> Features:
    """``values`` are a column's, and ``anchor`` is the row of the record that the example seems to be."""
    examples = plan.attribute.example
    rows = [[] if value is None else value if isinstance(value, list) else [value] for value in values]
    matches = [
        sum(max(_nearness(example, value) for value in row) for example in examples)
        / max(len(row), len(examples))
        if row
        else 0.0
        for row in rows
    ]
    own = matches[anchor] if anchor is not None else 0.0
    return {
        "as in example": own,
        "exactly as in example": own == 1,
        "example somewhere": max(matches),
        "shaped like example": mean(_likeness(examples[0], row[0]) for row in rows[:8] if row),
    }


def is_telling(examples: tuple[object, ...]) -> bool:
    """Whether the example's value is too long to stand in another column by chance."""
    return len(examples) == 1 and not isinstance(examples[0], bool) and len(str(examples[0])) > 3


def is_example(plan: AttributePlan, value: Any) -> bool:
    return _nearness(plan.attribute.example[0], value[0] if isinstance(value, list) else value) >= 0.9


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _digits(value: Decimal) -> str:
    return format(abs(value).normalize(), "f").replace(".", "")


def _nearness(example: Any, value: Any) -> float:
    if isinstance(example, str):
        return float(_squeezed(example) == _squeezed(str(value)))
    if isinstance(example, Decimal) and not isinstance(value, str | date):
        # An example that was typed as 1,299 or 02/10 can be read in two ways.
        if (
            any(math.isclose(float(value) * scale, example) for scale in (1000, 0.001))
            and len(_digits(example)) > 2
        ):
            return 0.9
        gap = abs(float(value) - float(example)) / (abs(float(example)) or 1)
        return 1.0 if gap < 1e-9 else 0.8 * (1 - 0.7 * math.sqrt(gap / NEAR)) if gap <= NEAR else 0.0
    if isinstance(example, date) and isinstance(value, date):
        return float(example.year == value.year and {example.month, example.day} == {value.month, value.day})
    return float(example == value)


def _likeness(example: Any, value: Any) -> float:
    if isinstance(example, Decimal):
        orders_apart = abs(math.log10(abs(float(example)) + 0.5) - math.log10(abs(float(value)) + 0.5))
        return 1 / (1 + orders_apart) - 0.2 * (bool(example % 1) and not float(value) % 1)
    if not isinstance(example, str) or not example or not (text := str(value)):
        return 0.5
    by_length = math.sqrt(min(len(example), len(text)) / max(len(example), len(text)))
    apart = sum(abs(a - b) for a, b in zip(_profile(example[:200]), _profile(text[:200]), strict=True))
    return by_length * max(0.0, 1 - apart)


@lru_cache(maxsize=4096)
def _profile(text: str) -> tuple[float, ...]:
    size = len(text)
    digits, capitals = sum(map(str.isdigit, text)), sum(map(str.isupper, text))
    marks = size - sum(map(str.isalnum, text)) - text.count(" ")
    return digits / size, capitals / size, text.count(" ") / size, marks / size, 0.2 * bool(digits)
