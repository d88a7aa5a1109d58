"""Numbers in any script and grouping. Finding is per text; the decimal mark is decided per column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from model_scraper.values import number_words as words
from model_scraper.values.currencies import (
    currency_from,
    currency_until,
    is_currency_code,
    is_doubtful,
    possible_codes,
)
from model_scraper.values.currency_words import THREE_DECIMALS
from model_scraper.values.locales import conventions, is_default
from model_scraper.values.text import LETTER, plain, remembered

_LONGEST_FIGURE = 40
_DIGIT = re.compile(r"\d")
_FIGURE = re.compile(
    r"""(?<![0-9]:)[1-9][0-9]{0,2}(?:\ [0-9]{3}(?![0-9])){1,6}(?:[.,][0-9]+)?
      | [0-9]+(?:[.,][0-9]+|'[0-9]{3}(?![0-9]))*
      | (?<![^\s($€£+−-])\.[0-9]+""",
    re.VERBOSE,
)
_NO_CENTS = re.compile(r"[.,:][-–—]{1,2}(?![0-9])")
_RAISED_CENTS = re.compile("[.,]?([⁰¹²³⁴-⁹]{2})")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_CENTS_AFTER_SIGN = re.compile(r"€([0-9]{2})(?![0-9]|[.,][0-9]| ?€)")
_SPLIT_PRICE = re.compile(
    r"([^0-9]{0,5}?) ?([0-9]{1,6}|[0-9]{1,3}(?:[., ][0-9]{3})+)"
    r"( [.,] ?|[.,] | |(?: ?€) )([0-9]{2}) ?([^0-9]{0,5})"
)
_WORD = re.compile(rf" ?({LETTER}{{1,12}})(\.?)")
_SCALES = {word: scale for scale, listed in words.SCALES.items() for word in listed.split()}
_EAST_ASIAN_SCALE = "|".join(sorted(words.EAST_ASIAN_SCALES, key=len, reverse=True))
_EAST_ASIAN_TERM = re.compile(
    rf" ?([0-9],?[0-9]{{3}}|[0-9]{{1,3}})(?![0-9])({_EAST_ASIAN_SCALE}|(?=[円元원]|$))"
)
_EAST_ASIAN = re.compile(rf" ?({_EAST_ASIAN_SCALE})(?![葉代])")
_RANGE_WORDS = frozenset(words.RANGE_WORDS.split())
_PERCENT = re.compile(" ?%")
_MONEY = re.compile(r".*[., '][0-9]{2,3}")
_CENTS = re.compile(r".*[.,][0-9]{2}")
_ACCOUNTING_LOSS = re.compile(r"\([0-9]{1,3}(?:,[0-9]{3})+\.[0-9]+\)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '])(?:[0-9]{3}\1)*[0-9]{3}|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")
_UNDECIDED = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_MARKS = re.compile("[., ']")
_OTHER_MARK = {".": ",", ",": "."}


class Number(NamedTuple):
    start: int  # the span covers sign, digits and scale word
    end: int
    digits: str  # ASCII, with its marks as written
    negative: bool = False
    scale: int = 1  # a multiplier: 1000 for "1.2k"
    currency: str = ""
    percent: bool = False


@remembered
def find_numbers(text: str) -> tuple[Number, ...]:
    """Every figure in the text, with the sign, scale and currency beside it.

    The two ends of a range share a currency, a percent sign and a scale: ``$40–55k``.
    """
    if not _DIGIT.search(text):
        return ()
    text = plain(text)
    if len(text) <= _LONGEST_FIGURE and " " in text and (price := _split_price(text)):
        return (price,)
    numbers: list[Number] = []
    taken = 0
    while figure := _FIGURE.search(text, taken):
        number, end = _read(text, figure, taken)
        if numbers and _is_range(text[taken : number.start], number.currency):
            numbers[-1], number = _shared(numbers[-1], number)
        numbers.append(number)
        taken = end
    return tuple(numbers)


def _split_price(text: str) -> Number | None:
    """A text that is one price, with a gap where its elements met: ``$ 12 99``."""
    parts = _SPLIT_PRICE.fullmatch(text)
    if not parts:
        return None
    signs = [sign for sign in (parts[1], parts[3].strip(" .,"), parts[5]) if sign]
    if len(signs) != 1 or not possible_codes(signs[0]) or is_doubtful(signs[0]):
        return None
    return Number(parts.start(2), parts.end(4), f"{_MARKS.sub('', parts[2])}.{parts[4]}", currency=signs[0])


def _read(text: str, figure: re.Match[str], taken: int) -> tuple[Number, int]:
    """Read around one figure, not before ``taken``. Also say where its currency or percent sign ends."""
    digits, end, currency = _with_cents(text, figure[0], figure.end())
    start, negative = _sign(text, figure.start(), taken)
    leading, leading_start = _currency_before(text, start, taken, digits)
    if leading and start == figure.start():
        sign_start, negative = _sign(text, leading_start, taken)
        start = sign_start if negative else start
    digits, scale, end = _scaled(text, digits, end, bool(leading))
    if percent := _PERCENT.match(text, end):
        return Number(start, end, digits, negative, scale, "", True), percent.end()
    trailing, trailing_end = _currency_after(text, end, digits, leading)
    negative = negative or (start == 1 and bool(_ACCOUNTING_LOSS.fullmatch(text)))
    percent_first = start > taken and text[start - 1] == "%"
    return Number(
        start, end, digits, negative, scale, trailing or leading or currency, percent_first
    ), trailing_end


def _with_cents(text: str, digits: str, end: int) -> tuple[str, int, str]:
    """Take in ``299,-``, ``12⁹⁹`` and ``12€99``."""
    if end < len(text) and text[end] != " " and (digits.isdigit() or _GROUPED.fullmatch(digits)):
        if dash := _NO_CENTS.match(text, end):
            mark = "," if dash[0][0] == ":" else dash[0][0]
            return f"{digits.replace(mark, '')}{mark}00", dash.end(), ""
        if cents := _RAISED_CENTS.match(text, end) or _CENTS_AFTER_SIGN.match(text, end):
            currency = "€" if text[end] == "€" else ""
            return f"{_MARKS.sub('', digits)}.{cents[1].translate(_RAISED)}", cents.end(), currency
    return digits, end, ""


def _sign(text: str, start: int, taken: int) -> tuple[int, bool]:
    """Where the number starts, and whether it is negative. A dash that joins two things is no sign."""
    at = start - 2 if text[start - 1 : start] == " " else start - 1
    if at < taken or text[at] not in "-−–+▼▽△":
        return start, False
    sign, spaced = text[at], at == start - 2
    if sign in "▼▽△":
        return at, True
    after_number = taken > 0 and not text[taken:at].strip()
    before = text[at - 1 : at]
    joined = (before.isalnum() or before in ("-", "/", ".", ")", "%")) and not currency_until(text, at)
    if joined or (after_number and (spaced or at == taken or sign == "–")):
        return start, False
    if spaced and sign in "-–" and (at > 0 or not _FIGURE.fullmatch(text[start:].rstrip(" %"))):
        return start, False
    return at, sign != "+"


def _currency_before(text: str, start: int, taken: int, digits: str) -> tuple[str, int]:
    end = start
    while end > max(taken, start - 3) and text[end - 1] == " ":
        end -= 1
    sign = currency_until(text, end)
    if not sign or end - len(sign) < taken or (is_doubtful(sign) and not _is_money(digits)):
        return "", start
    return sign, end - len(sign)


def _is_money(digits: str) -> bool:
    return bool(_MONEY.fullmatch(digits)) and _parts(digits, ".") is not None


def _currency_after(text: str, end: int, digits: str, leading: str) -> tuple[str, int]:
    start = end
    while start < end + 3 and text[start : start + 1] == " ":
        start += 1
    sign = currency_from(text, start)
    if not sign or (leading and (is_currency_code(leading) or not is_currency_code(sign))):
        return "", end
    if is_doubtful(sign) and not (_is_money(digits) or (len(digits) > 2 and sign not in ("KM", "R", "Q"))):
        return "", end
    if start > end and _leads_next(text, sign, start + len(sign), digits):
        return "", end
    return sign, start + len(sign)


def _leads_next(text: str, sign: str, end: int, digits: str) -> bool:
    """Whether a currency between two figures belongs to the second, as in ``size 42 € 59,95``."""
    spaced = text[end : end + 1] == " "
    following = _FIGURE.match(text, end + spaced)
    if not following or currency_until(text, end) != sign:
        return False
    after = following.end() + (text[following.end() : following.end() + 1] == " ")
    if currency_from(text, after) == sign and not _FIGURE.match(text, after + len(sign)):
        return False
    if not spaced:
        return True
    return not _CENTS.fullmatch(digits) and (sign[-1] in "$£¥₹" or bool(_CENTS.fullmatch(following[0])))


def _scaled(text: str, digits: str, end: int, is_money: bool) -> tuple[str, int, int]:
    word = _WORD.match(text, end)
    if not word:
        return digits, 1, end
    if unit := _EAST_ASIAN.match(text, end):
        return _summed(text, digits, words.EAST_ASIAN_SCALES[unit[1]], unit.end())
    name, stop = word[1].lower(), word.end(1)
    if word[2] and f"{name}." in _SCALES:
        return digits, _SCALES[f"{name}."], word.end()
    if name in _SCALES:
        return digits, _SCALES[name], stop
    if text[stop : stop + 1].isdigit():
        return digits, 1, end
    if word.start(1) == end and word[1] in words.ATTACHED_SCALES:
        return digits, words.ATTACHED_SCALES[word[1]], stop
    if name in words.MONEY_SCALES and (
        is_money or currency_from(text, stop + (text[stop : stop + 1] == " "))
    ):
        return digits, words.MONEY_SCALES[name], stop
    return digits, 1, end


def _summed(text: str, digits: str, scale: int, end: int) -> tuple[str, int, int]:
    """Add the smaller terms of ``1億2000万``."""
    rest, unit = 0, scale
    while digits.isdigit() and len(digits) <= 4 and (term := _EAST_ASIAN_TERM.match(text, end)):
        term_unit = words.EAST_ASIAN_SCALES.get(term[2], 1)
        value = int(term[1].replace(",", "")) * term_unit
        if not 0 < value < unit:
            break
        rest, unit, end = rest + value, term_unit, term.end()
    return (str(int(digits) * scale + rest), 1, end) if rest else (digits, scale, end)


def _is_range(between: str, currency: str) -> bool:
    return len(between) < 12 and between.replace(currency, "").strip() in _RANGE_WORDS


def _shared(low: Number, high: Number) -> tuple[Number, Number]:
    if low.scale == 1 and high.scale > 1:
        first, second = (to_decimal(number._replace(scale=1), ".") for number in (low, high))
        if first is not None and second is not None and first <= second:
            low = low._replace(scale=high.scale)
    if high.percent:
        return low._replace(percent=not low.currency), high
    if low.percent or not _is_ascending(low, high):
        return low, high
    return low._replace(currency=low.currency or high.currency), high._replace(
        currency=high.currency or low.currency
    )


def _is_ascending(low: Number, high: Number) -> bool:
    """Tell a range from ``$20 - 3 left``."""
    values = [(to_decimal(low, mark), to_decimal(high, mark)) for mark in ".,"]
    return any(first is not None and second is not None and first <= second for first, second in values)


def _parts(digits: str, mark: str) -> tuple[str, str, str] | None:
    """The whole part, the decimal mark that the figure shows or implies, and the fraction."""
    if len(digits) > _LONGEST_FIGURE:
        return None
    if digits.isdigit():
        return digits, "", ""
    at = max(digits.rfind("."), digits.rfind(","))
    if _GROUPED.fullmatch(digits) and not (_UNDECIDED.fullmatch(digits) and digits[at] == mark):
        return _MARKS.sub("", digits), _OTHER_MARK[digits[at]] if at > 0 else "", ""
    whole, fraction = digits[:at] or "0", digits[at + 1 :]
    if at < 0 or digits[at] in whole or not fraction.isdigit():
        return None
    return (
        (_MARKS.sub("", whole), digits[at], fraction)
        if whole.isdigit() or _GROUPED.fullmatch(whole)
        else None
    )


def to_decimal(number: Number, mark: str) -> Decimal | None:
    """The value, or None for a figure such as ``12.03.2024``. Only ``1.299`` and its like need ``mark``."""
    parts = _parts(number.digits, mark)
    if parts is None:
        return None
    whole, _, fraction = parts
    value = Decimal(f"{whole}.{fraction}" if fraction else whole)
    if number.scale != 1:
        value *= number.scale
        value = Decimal(int(value)) if value == int(value) else value.normalize()
    return value.copy_negate() if number.negative and value else value


def decimal_mark(numbers: Iterable[Number], language: str, settled: bool = False) -> str:
    """Decide between ``.`` and ``,`` for a column.

    Figures that can be read one way only vote first. Then comes a locale that the user gave (``settled``),
    then the look of the column, and last the page's language.
    """
    column = list(numbers)
    undecided = [number for number in column if _UNDECIDED.fullmatch(number.digits)]
    votes = Counter(
        parts[1]
        for number in column
        if not _UNDECIDED.fullmatch(number.digits) and (parts := _parts(number.digits, "."))
    )
    if votes["."] != votes[","]:
        return "." if votes["."] > votes[","] else ","
    usual = conventions(language).decimal
    if settled or not undecided:
        return usual
    shown = Counter(number.digits[-4] for number in undecided).most_common(1)[0][0]
    return _OTHER_MARK[shown] if _groups_thousands(shown, undecided, column, language) else shown


def _groups_thousands(shown: str, undecided: list[Number], column: list[Number], language: str) -> bool:
    codes = {code for number in undecided for code in possible_codes(number.currency)[:1]}
    if any(number.percent for number in undecided) or (shown == "." and codes.intersection(THREE_DECIMALS)):
        return False
    usual = conventions(language)
    if shown == usual.group:
        return True
    # A column of three decimals would write 980 as 980.000, and would not end in zeros throughout.
    if any(number.digits.isdigit() and len(number.digits) in (2, 3) for number in column):
        return True
    if len(undecided) > 2 and all(number.digits.endswith("00") for number in undecided):
        return True
    if shown != usual.decimal:
        return bool(codes) or all(number.digits.endswith("0") for number in undecided)
    # Fuel and shares cost a few dollars or pounds to three places; little else does.
    small = codes <= {"USD", "GBP"} and all(len(number.digits) == 5 for number in undecided)
    return is_default(language) and bool(codes) and not small
