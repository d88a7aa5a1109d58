from __future__ import annotations

import re
from typing import Any

from model_scraper.export.plain.texts import tidy


def pick(found: list[Any], position: int | None) -> list[Any]:
    return found if position is None else found[position:][:1] if position >= -len(found) else []


def piece(text: str, separator: str, position: int | None = None) -> list[str]:
    """One piece of a text, or all of them."""
    return [tidy(part) for part in pick(re.split(separator, text), position)]


def before(text: str, pattern: str, position: int = 0) -> list[str]:
    return [tidy(text[: match.start()]) for match in pick(list(re.finditer(pattern, text)), position)]


def after(text: str, pattern: str) -> list[str]:
    return [tidy(text[match.end() :]) for match in pick(list(re.finditer(pattern, text)), 0)]


def part(text: str, pattern: str, position: int | None = 0) -> list[str]:
    """What a pattern matches, or its group named `value`."""
    matches = pick(list(re.finditer(pattern, text)), position)
    return [tidy(match.groupdict().get("value") or match[0]) for match in matches]


def trim(text: str, prefix: str, suffix: str) -> list[str]:
    line = text.replace("\n", " ")
    start, end = len(prefix) * line.startswith(prefix), len(line) - len(suffix) * line.endswith(suffix)
    return [tidy(text[start:end])]


def matching(text: str, *patterns: str) -> list[str]:
    return [text] if any(re.search(pattern, text.replace("\n", " ")) for pattern in patterns) else []


def sized(text: str, least: float | None, most: float | None) -> list[str]:
    return [text] if within(len(text), least, most) else []


def within(value: Any, least: Any, most: Any) -> list[Any]:
    return [value] if (least is None or value >= least) and (most is None or value <= most) else []
