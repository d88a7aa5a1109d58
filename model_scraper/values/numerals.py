"""Numerals in any script and grouping, each with its sign, multiplier and currency."""

from __future__ import annotations

import re

from model_scraper.values import number_words as words
from model_scraper.values.currencies import (
    currency_from,
    currency_until,
    is_currency_code,
    is_doubtful,
    possible_codes,
)
from model_scraper.values.number_text import GROUPED, LONGEST_FIGURE, MARKS, Number, parts_of, to_decimal
from model_scraper.values.text import DIGIT, LETTER, plain, remembered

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
_WORD = re.compile(rf" ?({LETTER}{{1,15}})(\.?)")
_SCALES = {word: scale for scale, listed in words.SCALES.items() for word in listed.split()}
_UNSPACED_SCALE = "|".join(sorted(words.UNSPACED_SCALES, key=len, reverse=True))
_UNSPACED_TERM = re.compile(rf" ?([0-9],?[0-9]{{3}}|[0-9]{{1,3}})(?![0-9])({_UNSPACED_SCALE}|(?=[円元원]|$))")
_UNSPACED = re.compile(rf" ?({_UNSPACED_SCALE})(?![葉代克米瓦卡ธ])")
_RANGE_WORDS = frozenset(words.RANGE_WORDS.split())
_PERCENT = re.compile(" ?%")
_MONEY = re.compile(r".*[., '][0-9]{2,3}")
_CENTS = re.compile(r".*[.,][0-9]{2}")
_ACCOUNTING_LOSS = re.compile(r"\([0-9]{1,3}(?:,[0-9]{3})+\.[0-9]+\)")
_WHOLE_TEXT = re.compile(r"([$£€]?)([0-9]+(?:[.,][0-9]+)*)")


@remembered
def find_numerals(text: str) -> tuple[Number, ...]:
    """Every numeral on its own, as format-1 signatures count them: ``1 h 10 min`` has two."""
    return tuple(numerals(plain(text))) if DIGIT.search(text) else ()


def numerals(text: str) -> list[Number]:
    """Those of a ``plain`` text. The ends of a range share a currency, a percent sign and a scale."""
    if bare := bare_numeral(text):
        return [bare]
    if len(text) <= LONGEST_FIGURE and " " in text and (price := _split_price(text)):
        return [price]
    numbers: list[Number] = []
    taken = 0
    while figure := _FIGURE.search(text, taken):
        number, end = _read(text, figure, taken)
        if numbers and is_range(text[taken : number.start], number.currency):
            numbers[-1], number = _shared(numbers[-1], number)
        numbers.append(number)
        taken = end
    return numbers


def bare_numeral(text: str) -> Number | None:
    """That of a text such as ``12`` or ``$1,299.00``, with nothing else to read."""
    whole = _WHOLE_TEXT.fullmatch(text)
    return Number(whole.end(1), len(text), whole[2], False, 1, whole[1]) if whole else None


def _split_price(text: str) -> Number | None:
    """A text that is one price, with a gap where its elements met: ``$ 12 99``."""
    parts = _SPLIT_PRICE.fullmatch(text)
    if not parts:
        return None
    signs = [sign for sign in (parts[1], parts[3].strip(" .,"), parts[5]) if sign]
    if len(signs) != 1 or not possible_codes(signs[0]) or is_doubtful(signs[0]):
        return None
    return Number(parts.start(2), parts.end(4), f"{MARKS.sub('', parts[2])}.{parts[4]}", currency=signs[0])


def _read(text: str, figure: re.Match[str], taken: int) -> tuple[Number, int]:
    """Read around one figure, not before ``taken``. Also say where its currency or percent sign ends."""
    digits, end, currency = _with_cents(text, figure[0], figure.end())
    start, negative, leading = figure.start(), False, ""
    if start:
        start, negative = _sign(text, start, taken, digits)
        leading, leading_start = _currency_before(text, start, taken, digits)
    if leading and start == figure.start():
        sign_start, negative = _sign(text, leading_start, taken, digits)
        start = sign_start if negative else start
    if end == len(text):
        is_percent = start > taken and text[start - 1] == "%"
        return Number(start, end, digits, negative, 1, leading or currency, is_percent), end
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
    if end < len(text) and text[end] != " " and (digits.isdigit() or GROUPED.fullmatch(digits)):
        if dash := _NO_CENTS.match(text, end):
            mark = "," if dash[0][0] == ":" else dash[0][0]
            return f"{digits.replace(mark, '')}{mark}00", dash.end(), ""
        if cents := _raised_cents(text, end - len(digits), end) or _CENTS_AFTER_SIGN.match(text, end):
            currency = "€" if text[end] == "€" else ""
            return f"{MARKS.sub('', digits)}.{cents[1].translate(_RAISED)}", cents.end(), currency
    return digits, end, ""


def _raised_cents(text: str, start: int, end: int) -> re.Match[str] | None:
    """Without a currency or a decimal mark, raised digits are a power or a footnote."""
    cents = _RAISED_CENTS.match(text, end)
    if cents is None or text[end] in ".,":
        return cents
    before = currency_until(text, start - (text[start - 1 : start] == " "))
    return cents if before or currency_from(text, _past_space(text, cents.end())) else None


def _past_space(text: str, at: int) -> int:
    return at + (text[at : at + 1] == " ")


def _sign(text: str, start: int, taken: int, digits: str) -> tuple[int, bool]:
    """Where the number starts, and whether it is negative. A dash that joins two things is no sign."""
    at = start - 2 if text[start - 1 : start] == " " else start - 1
    if at < taken or text[at] not in "-−–+▼▽△":
        return start, False
    sign, spaced = text[at], at == start - 2
    if sign in "▼▽△":
        return at, True
    after_number = taken > 0 and not text[taken:at].strip()
    before = text[at - 1 : at]
    # Letters that spell a currency begin codes as well: "CHF-12.50" is an amount, "R-19" and "CAD-101" not.
    joined = (before.isalnum() or before in ("-", "/", ".", ")", "%")) and not (
        currency_until(text, at) and (sign == "−" or not before.isupper() or _is_money(digits))
    )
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
    return bool(_MONEY.fullmatch(digits)) and parts_of(digits, ".") is not None


def _currency_after(text: str, end: int, digits: str, leading: str) -> tuple[str, int]:
    start = end
    while start < end + 3 and text[start : start + 1] == " ":
        start += 1
    sign = currency_from(text, start)
    if not sign or (leading and (is_currency_code(leading) or not is_currency_code(sign))):
        return "", end
    if is_doubtful(sign) and not (_is_money(digits) or (len(digits) > 2 and sign not in ("KM", "R", "Q"))):
        return "", end
    if (start > end or not _CENTS.fullmatch(digits)) and _leads_next(text, sign, start + len(sign), digits):
        return "", end
    return sign, start + len(sign)


def _leads_next(text: str, sign: str, end: int, digits: str) -> bool:
    """Whether a currency between two figures belongs to the second, as in ``size 42 € 59,95``."""
    spaced = text[end : end + 1] == " "
    following = _FIGURE.match(text, end + spaced)
    if not following or currency_until(text, end) != sign:
        return False
    after = _past_space(text, following.end())
    if currency_from(text, after) == sign and not _FIGURE.match(text, after + len(sign)):
        return False
    if not spaced:
        return True
    return not _CENTS.fullmatch(digits) and (sign[-1] in "$£¥₹" or bool(_CENTS.fullmatch(following[0])))


def _scaled(text: str, digits: str, end: int, is_money: bool) -> tuple[str, int, int]:
    word = _WORD.match(text, end)
    if not word:
        return digits, 1, end
    if unit := _UNSPACED.match(text, end):
        return _summed(text, digits, words.UNSPACED_SCALES[unit[1]], unit.end())
    name, stop = word[1].lower(), word.end(1)
    if word[2] and f"{name}." in _SCALES:
        return digits, _SCALES[f"{name}."], word.end()
    if name in _SCALES:
        return digits, _SCALES[name], stop
    if text[stop : stop + 1].isdigit():
        return digits, 1, end
    if word.start(1) == end and word[1] in words.ATTACHED_SCALES:
        return digits, words.ATTACHED_SCALES[word[1]], stop
    has_tenths = digits[-2:-1] in (".", ",")
    if has_tenths and (word[1] == "k" or (word[1] == "B" and word.start(1) == end)):  # "1,2 k", "1.2B"
        return digits, words.MONEY_SCALES[name], stop
    if name in words.MONEY_SCALES and (is_money or currency_from(text, _past_space(text, stop))):
        return digits, words.MONEY_SCALES[name], stop
    return digits, 1, end


def _summed(text: str, digits: str, scale: int, end: int) -> tuple[str, int, int]:
    """Add the smaller terms of ``1億2000万``."""
    rest, unit = 0, scale
    while digits.isdigit() and len(digits) <= 4 and (term := _UNSPACED_TERM.match(text, end)):
        term_unit = words.UNSPACED_SCALES.get(term[2], 1)
        value = int(term[1].replace(",", "")) * term_unit
        if not 0 < value < unit:
            break
        rest, unit, end = rest + value, term_unit, term.end()
    return (str(int(digits) * scale + rest), 1, end) if rest else (digits, scale, end)


def is_range(between: str, currency: str) -> bool:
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
