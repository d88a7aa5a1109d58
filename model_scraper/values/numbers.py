"""The numbers of a text. One may take several numerals, as ``1 h 10 min`` does, or none, as ``★★★☆☆``."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from functools import cache
from math import gcd

from model_scraper.values import number_words as words
from model_scraper.values.currencies import currency_from, currency_until
from model_scraper.values.number_text import Number, decimal_mark, to_decimal
from model_scraper.values.numerals import bare_numeral, is_range, numerals
from model_scraper.values.price_words import BEFORE
from model_scraper.values.text import listed, plain, remembered, word_key
from model_scraper.values.unit_words import PORTIONS
from model_scraper.values.units import HOUR, MINUTE, Unit, meanings, unit_at

__all__ = [
    "Number",
    "decimal_mark",
    "find_numbers",
    "fraction_at",
    "free_in",
    "may_hold_number",
    "to_decimal",
]

FULL_STARS = "★⭐✭✮"
_SIGNS = f"¼-¾⅐-⅞{FULL_STARS}☆"
_MAY_HOLD = re.compile(rf"[\d{_SIGNS}]")
_WITHOUT_DIGITS = re.compile(rf"(?:[{FULL_STARS}]\ufe0f? ?)+(?:[½⯪⯨✬✫] ?)?(?:[☆✩] ?)*|☆{{5}}|[¼-¾⅐-⅞]")
_STATED_RATING = re.compile(r"[ (]*(?:[0-9][.,][0-9]|[0-9] ?/ ?(?:5|10)\b|[0-5] [^\W\d]+ (?:of )?5)")
_FRACTION = re.compile(r"([1-9][0-9]?)([/⁄])([1-9][0-9]?)(?![0-9]|[/.,][0-9])")
_FRACTION_AFTER = re.compile(r"[ |-](?=[1-9][0-9]?[/⁄])| ?(?=[¼-¾⅐-⅞])")
_PORTION = re.compile(rf" ?(?:{'|'.join(PORTIONS.split())})\b", re.IGNORECASE)
_POWER = re.compile(r" ?[×x·] ?10(?:[|^]|(?=[−⁻⁰¹²³⁴-⁹]))([-−⁻]?[0-9⁰¹²³⁴-⁹]{1,2})(?![0-9])")
_EXPONENT = re.compile(r"(?<=[0-9])[eE]([-+]?[0-9]{1,2})(?![\w-])")
_MAY_BE_FRACTION = re.compile(r"(?:[ |-][0-9]{1,2})?[/⁄]| ?[¼-¾⅐-⅞]")
_MAY_BE_POWER = re.compile(r" ?[×x·] ?10|[eE][-+0-9]")
_CLOCK = re.compile(r":([0-5][0-9])(?::([0-5][0-9]))?(?![0-9]|:[0-9])")
_ISO_DURATION = re.compile(
    r"P(?:0Y0M)?(?:([0-9]{1,3})D)?T(?=[0-9])(?:([0-9]{1,4})H)?(?:([0-9]{1,5})M)?(?:([0-9]{1,6}(?:\.[0-9]+)?)S)?"
)
_NEXT_TERM = re.compile(
    rf"[.,]? ?(?:(?:{'|'.join(words.AND_WORDS.split())}) )?([0-9]{{1,2}})(?![0-9]|[.,:/][0-9])"
)
_ENDS_SUM = re.compile(r"$|[^\w ]| [^\w%$€£]")
# Besides times, the units that pages add up.
_ADDED = {("ft", "in"), ("lb", "oz"), ("year", "month")}
_LONGEST_FREE = 48


def may_hold_number(text: str) -> bool:
    """A quick test before `find_numbers` and `free_in`."""
    return bool(_MAY_HOLD.search(text) or free_in(text))


def find_numbers(text: str) -> tuple[Number, ...]:
    """Every number in the text, in order, with its sign, multiplier, currency and unit."""
    return (bare,) if (bare := bare_numeral(text)) else _among_words(text)


@remembered
def _among_words(text: str) -> tuple[Number, ...]:
    if not _MAY_HOLD.search(text):
        return ()
    text = plain(text)
    if text[0] == "P" and (iso := _ISO_DURATION.fullmatch(text)):
        seconds = sum(
            Decimal(part or 0) * size for part, size in zip(iso.groups(), (86400, 3600, 60, 1), strict=True)
        )
        return (_in_minutes(Number(0, 0, ""), Decimal(seconds), len(text)),)
    found = numerals(text)
    if not text.isascii() and (drawn := _without_digits(text)):
        found = sorted(found + drawn)
    numbers: list[Number] = []
    taken = 0
    for number in found:
        if number.end <= taken:
            continue
        taken = number.end
        if taken < len(text) and number.form != "stars":
            number, taken = _whole(text, number)
            if number.unit and numbers and _opens_range(text, numbers[-1], number):
                numbers[-1] = numbers[-1]._replace(unit=number.unit)
        numbers.append(number)
    return tuple(numbers)


def _opens_range(text: str, low: Number, high: Number) -> bool:
    return not (low.unit or low.currency or high.form == "sum") and is_range(text[low.end : high.start], "")


def _without_digits(text: str) -> list[Number]:
    """Rows of stars, and signs such as ``½``. A star beside a rating in figures is only its icon."""
    numbers = []
    for found in _WITHOUT_DIGITS.finditer(text):
        start, shown = found.start(), found[0].rstrip()
        number, end = Number(start, start, ""), start + len(shown)
        if shown[0].isnumeric():
            numbers.append(number.worth(_vulgar(shown), end, "fraction"))
        elif (len(shown.strip("\ufe0f")) > 1 or shown == text) and not _STATED_RATING.match(text, end):
            value = sum(map(shown.count, FULL_STARS)) + Decimal(any(half in shown for half in "½⯪⯨✬✫")) / 2
            if value <= 10 and not re.search(r"[0-9][.,][0-9] ?$", text[max(0, start - 4) : start]):
                numbers.append(number.worth(value, end, "stars"))
    return numbers


def _vulgar(sign: str) -> Decimal:
    above, below = unicodedata.normalize("NFKC", sign).split("⁄")
    return Decimal(above) / Decimal(below)


def _whole(text: str, number: Number) -> tuple[Number, int]:
    """The number that begins with this numeral, and where its unit ends."""
    following = text[number.end]
    if ")" in text[number.end : number.end + 8]:
        number = _in_brackets(text, number)
    if number.percent:
        return number, number.end
    if number.scale == 1 and number.exact is None:
        if _MAY_BE_FRACTION.match(text, number.end):
            number = _with_fraction(text, number)
        if _MAY_BE_POWER.match(text, number.end) and (power := _power(text, number)):
            number = power
        elif following == ":" and (clock := _clock(text, number)):
            return clock, clock.end
    if number.currency or following in ".,:/)":
        return number, number.end
    unit, end = unit_at(text, number.end)
    return _summed(text, number._replace(unit=unit), end) if unit else (number, end)


def _in_brackets(text: str, number: Number) -> Number:
    """``$(0.37)`` is a loss. Whether ``(1,200)`` is one, only its column or its name can tell."""
    head = text[max(0, number.start - 24) : number.start].rstrip().removesuffix(number.currency).rstrip()
    tail = text[number.end : number.end + 8].lstrip(" %").removeprefix(number.currency).lstrip()
    if not head.endswith("(") or not tail.startswith(")") or number.negative:
        return number
    head = head[:-1].rstrip()
    sign = "" if any(map(str.isdigit, head[-6:])) else currency_until(head, len(head))
    if sign and not (sign.isalpha() and number.digits.isdigit()):  # "USD (840)" is a currency's number
        return number._replace(negative=True, currency=sign)
    if head.rstrip("%$€£ ")[-1:].isdigit():
        return number
    return number._replace(form="bracketed", currency=number.currency or currency_from(tail[1:].strip(), 0))


def fraction_at(text: str, start: int) -> tuple[Decimal, int] | None:
    """The value and end of a fraction as cooks write it: ``3/4``, but not ``4/5`` or ``2/4``."""
    found = _FRACTION.match(text, start)
    if found is None:
        return None
    above, below = int(found[1]), int(found[3])
    if found[2] == "/" and not (
        below in (2, 3, 4, 8, 16, 32, 64) and above < below and gcd(above, below) == 1
    ):
        return None
    return Decimal(above) / below, found.end()


def _with_fraction(text: str, number: Number) -> Number:
    if not number.digits.isdigit() or len(number.digits) > 4:
        return number
    if gap := _FRACTION_AFTER.match(text, number.end):
        at = gap.end()
        part = fraction_at(text, at) if text[at].isdigit() else (_vulgar(text[at]), at + 1)
        return number.worth(int(number.digits) + part[0], part[1], "fraction") if part else number
    start = number.end - len(number.digits)
    part = fraction_at(text, start) if text[start - 1 : start] != "/" else None
    # Alone, 1/2 is as often a page, a floor or a date.
    if part and (text[number.end] == "⁄" or unit_at(text, part[1])[0] or _PORTION.match(text, part[1])):
        return number.worth(*part, "fraction")
    return number


def _power(text: str, number: Number) -> Number | None:
    """``1.5 × 10⁶`` or ``1.5e6``. A whole number before an e is more often part of a code."""
    found = _POWER.match(text, number.end) or ("." in number.digits and _EXPONENT.match(text, number.end))
    if not found or (value := _size(number)) is None:
        return None
    exponent = int(unicodedata.normalize("NFKC", found[1]).replace("−", "-"))
    return number.worth(value.scaleb(exponent), found.end(), "")


def _size(number: Number) -> Decimal | None:
    """The value of a figure that groups no thousands."""
    return to_decimal(number._replace(negative=False), "," if "," in number.digits else ".")


def _clock(text: str, number: Number) -> Number | None:
    """``1:02:03``, ``2:30 h`` or ``3:45 min``. A bare ``3:45`` may be a score."""
    found = _CLOCK.match(text, number.end)
    if not found or not number.digits.isdigit() or len(number.digits) > 3:
        return None
    word, end = unit_at(text, found.end())
    unit = meanings(word).get("time")
    if found[2]:
        unit, end = HOUR, end if unit else found.end()
    if unit is None or unit not in (HOUR, MINUTE):
        return None
    sixtieths = int(number.digits) * 60 + int(found[1])
    return _in_minutes(number, sixtieths * unit.size / 60 + int(found[2] or 0), end)


def _in_minutes(number: Number, seconds: Decimal, end: int) -> Number:
    return number.worth(seconds / 60, end, "sum")._replace(unit="min")


def _summed(text: str, number: Number, end: int) -> tuple[Number, int]:
    """Add the smaller terms of ``1 h 10 min``, ``1h30`` or ``5 ft 11 in``."""
    if not _NEXT_TERM.match(text, end) and text[end : end + 1] not in ("半", "반"):
        return number, end
    for first in meanings(number.unit).values():
        if first == MINUTE and text[number.end : end] in (" m", " м"):  # "100 m 12 s" is a race
            continue
        rest, last, stop = Decimal(0), first, end
        while term := _next_term(text, stop, last):
            size, last, stop = term
            rest += size
        if stop > end and (value := _size(number)) is not None:
            total = value * first.size + rest
            if first.measure == "time":
                return _in_minutes(number._replace(scale=1), total, stop), stop
            return number._replace(scale=1).worth(total / first.size, stop, "sum"), stop
    return number, end


def _next_term(text: str, start: int, larger: Unit) -> tuple[Decimal, Unit, int] | None:
    if larger == HOUR and text[start : start + 1] in ("半", "반"):
        return HOUR.size / 2, MINUTE, start + 1
    term = _NEXT_TERM.match(text, start)
    if term is None:
        return None
    word, end = unit_at(text, term.end())
    unit = meanings(word).get(larger.measure)
    is_bare = not word and len(term[0].lstrip()) == len(term[1]) == 2 and _ENDS_SUM.match(text, end)
    if is_bare and larger == HOUR and not currency_from(text, end):
        unit = MINUTE
    if unit is None or (size := int(term[1]) * unit.size) >= larger.size or unit.size >= larger.size:
        return None
    return (size, unit, end) if unit.measure == "time" or (larger, unit) in _added() else None


@cache
def _added() -> set[tuple[Unit, ...]]:
    return {tuple(unit for word in pair for unit in meanings(word).values()) for pair in _ADDED}


@cache
def _free() -> tuple[re.Pattern[str], frozenset[str]]:
    """The phrases, and their first three letters, which few other texts share."""
    keys = [[word_key(phrase) for phrase in listed(phrases)] for phrases in (words.FREE, BEFORE["shipping"])]
    free, shipping = map("|".join, keys)
    pattern = re.compile(f"({free})|(?:{free}) ?(?:{shipping})|(?:{shipping}) ?(?:{free})")
    return pattern, frozenset(key[:3] for some in keys for key in some)


def free_in(text: str) -> Number | None:
    """The amount of a text that says no more than ``Free``, ``Price: free`` or ``Free shipping``."""
    if len(text) > _LONGEST_FREE:
        return None
    pattern, openings = _free()
    said = (text if text.isascii() else plain(text)).rpartition(":")[2].lstrip(" (\t")
    if said[:3].isascii() and said[:3].lower() not in openings:
        return None
    start, said = len(text) - len(said), said.rstrip(" !*.)")
    if not (found := pattern.fullmatch(word_key(said))):
        return None
    return Number(start, start + len(said), "0", form="free" if found[1] else "free shipping")
