from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from model_scraper.export.plain.cuts import pick

FIGURE = re.compile(
    r"(?P<minus>(?<![\w/.)%-])(?<!\d )[-−–▼▽][$€£¥]?)?"
    r"(?P<digits>(?<!\d:)[1-9]\d{0,2}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,٫٬]\d+|['’]\d{3}(?!\d))*)"
)
SPLIT_PRICE = re.compile(r"^(\D{0,6}\d+(?:[., ]\d{3})*)\s?[.,]?\s?[^\w\s]?\s?(?<!\d)(\d\d)(\D{0,6})$")


def number(
    text: str, mark: str, position: int | None = 0, scales: dict[str, int] | None = None
) -> list[Decimal]:
    """The numbers in a text. `mark` is the decimal mark, and `scales` has the words that multiply."""
    found = []
    for figure in pick(list(FIGURE.finditer(text)), position):
        digits = figure["digits"].replace("٫", mark).replace("٬", "")
        last = re.search(r"[.,](?=(\d{1,2}|\d{4,})$)", digits)
        whole, _, fraction = digits.partition(last[0] if last else mark)
        value = Decimal(re.sub(r"\D", "", whole) + (f".{fraction}" if fraction.isdecimal() else ""))
        rest = text[figure.end() :].lstrip()
        for word, scale in (scales or {}).items():
            if rest.startswith(word) and not re.match("[a-zа-я]", rest[len(word) :]):
                value *= scale
                break
        found.append(-value if figure["minus"] else value)
    return found


def joined_cents(text: str, mark: str) -> list[str]:
    """A price whose cents stand in an element of their own."""
    return [SPLIT_PRICE.sub(rf"\1{mark}\2\3", text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))]


def integer(value: Decimal) -> list[int]:
    return [int(value)] if value == int(value) else []


def fraction(value: Decimal) -> list[float]:
    return [float(value)]


def unsigned(value: Decimal) -> list[Decimal]:
    return [abs(value)]


def day(text: str, order: str, months: dict[str, int] | None = None) -> list[date]:
    """A date in figures, in the `order` "dmy" or "mdy", or with one of the `months`."""
    text = re.sub(r"(?<!\d)\d\d?:\d\d(?::\d\d)?", " ", text.lower())
    named = next((months[w] for w in re.findall(r"[^\W\d_]+", text) if w in months), 0) if months else 0
    figures = re.findall(r"\d+", text)[: 2 if named else 3]
    if figures and len(figures[0]) == 4:
        order = "ymd"
    elif named:
        order = "dmy"
    parts = dict(zip(order.replace("m", "") if named else order, map(int, figures), strict=False))
    with suppress(KeyError, ValueError, OverflowError):
        month, today = named or parts["m"], date.today()
        if "y" in parts:
            return [date(parts["y"] + 2000 * (parts["y"] < 100), month, parts.get("d", 1))]
        near = (date(today.year + years, month, parts["d"]) for years in (0, -1, 1))
        return [min(near, key=lambda option: abs(option - today))]
    return []


def ago(text: str, phrases: dict[str, tuple[int, str]]) -> list[date]:
    """A relative date. Each phrase has its amount and unit; "#" stands for a figure that multiplies."""
    key, figure = re.sub(r"\d+", "#", text.lower()), re.search(r"\d{1,4}", text)
    for phrase, (amount, unit) in phrases.items():
        if phrase in key:
            now, amount = datetime.now(), amount * (int(figure[0]) if figure and "#" in phrase else 1)
            if unit not in ("month", "year"):
                return [(now + timedelta(**{f"{unit}s": amount})).date()]
            year, month = divmod(now.year * 12 + now.month - 1 + amount * (12 if unit == "year" else 1), 12)
            last = date(year + month // 11, (month + 1) % 12 + 1, 1) - timedelta(days=1)
            return [last.replace(day=min(now.day, last.day))]
    return []


def meaning(text: str, words: dict[str, Any]) -> list[Any]:
    """What the first of these words that the text holds stands for; "#" is a figure other than 0."""
    key = re.sub(r"[1-9]\d*", "#", text.replace("\n", " "))
    return [value for word, value in words.items() if word in key][:1]


def holds(text: str, *patterns: str) -> list[bool]:
    return [any(re.search(pattern, text) for pattern in patterns)]
