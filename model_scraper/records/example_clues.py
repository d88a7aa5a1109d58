"""Clues from the spec's example, after Griazev and Ramanauskaitė: one known record finds the rest."""

from __future__ import annotations

import math
import re
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from model_scraper.document.nodes import Node, text_of
from model_scraper.records.fit import Fit, fit_clue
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


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _digits(value: Decimal) -> str:
    return format(abs(value).normalize(), "f").replace(".", "")


def nearness(example: Any, value: Any) -> float:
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


def _matches(fit: Fit) -> list[float]:
    examples = fit.plan.attribute.example
    matches = []
    for value in fit.values:
        values = [] if value is None else value if isinstance(value, list) else [value]
        found = sum(max((nearness(example, v) for v in values), default=0.0) for example in examples)
        matches.append(found / max(len(values), len(examples)))
    return matches


@fit_clue
def as_in_example(fit: Fit) -> float:
    """The example's value, or one near it, in the record that the example seems to be."""
    anchor = fit.column.sample.anchor
    return _matches(fit)[anchor] if anchor is not None else 0.0


@fit_clue
def example_somewhere(fit: Fit) -> float:
    return max(_matches(fit))


@fit_clue
def shaped_like_example(fit: Fit) -> float:
    example = fit.plan.attribute.example[0]
    values = [value for _, value in fit.valid[:10]]
    if isinstance(example, str):
        return mean(_text_likeness(example, str(value)) for value in values) - 0.5
    if isinstance(example, Decimal):
        return mean(_number_likeness(float(example), float(value)) for value in values) - 0.5
    return 0.0


@lru_cache(maxsize=4096)
def _profile(text: str) -> tuple[float, ...]:
    size = len(text)
    digits, capitals = sum(map(str.isdigit, text)), sum(map(str.isupper, text))
    marks = size - sum(map(str.isalnum, text)) - text.count(" ")
    return digits / size, capitals / size, text.count(" ") / size, marks / size, 0.2 * bool(digits)


def _text_likeness(example: str, text: str) -> float:
    if not example or not text:
        return 0.0
    by_length = math.sqrt(min(len(example), len(text)) / max(len(example), len(text)))
    apart = sum(abs(a - b) for a, b in zip(_profile(example[:200]), _profile(text[:200]), strict=True))
    return by_length * max(0.0, 1 - apart)


def _number_likeness(example: float, value: float) -> float:
    orders_apart = abs(math.log10(abs(example) + 0.5) - math.log10(abs(value) + 0.5))
    return 1 / (1 + orders_apart) - 0.2 * (not example.is_integer() and value.is_integer())
