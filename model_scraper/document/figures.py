"""The numbers and dates inside a cell, each as a cell of its own."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from model_scraper.document.cells import Cell, new_cell
from model_scraper.document.document import Document
from model_scraper.document.flags import STRUCK
from model_scraper.document.nodes import SEAM, TEXT, Node, one_line
from model_scraper.document.periods import periods_above
from model_scraper.values.currencies import currency_from, currency_until, find_currency
from model_scraper.values.date_text import DateText
from model_scraper.values.dates import find_dates, find_single_dates, may_hold_date
from model_scraper.values.numbers import FULL_STARS, Number, find_numbers, free_in
from model_scraper.values.numerals import find_numerals
from model_scraper.values.partial_dates import completed, lone_day, lone_time, unix_date
from model_scraper.values.prices import price_roles, roles_named
from model_scraper.words import name_of, split_words

_Finder = Callable[[str], tuple[Number, ...]]

_START, _END = attrgetter("start"), attrgetter("end")
_SEAM_IN_DIGITS = re.compile(rf"(?<=\d){SEAM}(?=\d)")
_CENTS = re.compile(r"\s?[.,]?\s?[^\w\s%+(/:–-]?\s?(\d\d)(?![\d%]|[.,]\d)")
_WHOLE = re.compile(r"\d{1,3}(?:[., ']\d{3})*|\d+")
_ONLY_CENTS = re.compile(r"€?\d\d")
_UNLIT = re.compile(r"(?<![a-z])(?:empty|off|inactive|gr[ae]y|muted|unchecked|outline|blank|o)(?![a-z])")
_SHARE_SHOWN = re.compile(r"(?<!-)width\s*:\s*(\d{1,3}(?:\.\d+)?)%")
# "€3.00 / l" belongs to the amount before it, whatever follows.
_OWN_UNIT = re.compile(r".*\d\s?[^\W\d]{0,3}[^\w\s]?\s?(?:/|per |pro )\s?\d*\s?\w+\.?(?:\)|(?=\s*\W?\s*$))")
_DAY_CLASS = re.compile("day|date", re.IGNORECASE)
_LONGEST_SPLIT_PRICE = 24
_LONGEST_DATED_TEXT = 600
_LONGEST_PARTIAL_DATE = 28
_REACH = 40


def numbers_in(document: Document, cell: Cell) -> list[Cell]:
    """The numbers that touch the cell. "Free" is one of them where no other price stands."""
    found: list[Cell] | None = document.figures.get(cell)
    if found is None:
        found = _figures(document, cell, find_numbers)
        for figure in found:
            if figure.found.form:
                found = _as_shown(found)
                break
        document.figures[cell] = found
    return found


def numerals_in(document: Document, cell: Cell) -> list[Cell]:
    """The figures that format-1 signatures count, for which ``1 h 10 min`` is two."""
    return _figures(document, cell, find_numerals)


def amounts_in(document: Document, cell: Cell) -> list[Cell]:
    return [number for number in numbers_in(document, cell) if number.found.is_amount]


def dates_in(document: Document, cell: Cell) -> list[Cell]:
    """The cell's dates, each with what it lacks taken from its ``datetime`` or the headings above it."""
    text = cell.text[:_LONGEST_DATED_TEXT]
    if not may_hold_date(text, document.language):
        return []
    key = (*cell[:4], "dates")
    found: list[Cell] | None = document.figures.get(key)
    if found is None:
        stated = find_dates(text, document.language) or _partial_date(document, cell, text)
        dates = (date if date.year or date.shift else _placed(document, cell, date) for date in stated)
        found = document.figures[key] = [_date_cell(cell, date) for date in dates if date]
    return found


def single_dates_in(document: Document, cell: Cell) -> list[Cell]:
    """The dates that format-1 signatures count."""
    dates = find_single_dates(cell.text[:_LONGEST_DATED_TEXT], document.language)
    return [_date_cell(cell, date) for date in dates]


def _date_cell(cell: Cell, date: DateText) -> Cell:
    return cell.part(cell.start + date.start, cell.start + date.end, date)


def _partial_date(document: Document, cell: Cell, text: str) -> tuple[DateText, ...]:
    if len(text) > _LONGEST_PARTIAL_DATE:
        return ()
    node = cell.node
    if len(text) > 8 and text[-3].isdigit():
        names = cell.attribute if cell.attribute.startswith("data-") else " ".join(node.classes)
        if unix := unix_date(text, f"{names} {cell.attribute} {node.tag} {node.get('itemprop')}"):
            return (unix,)
    if cell.attribute not in ("", "datetime") or not (cell.attribute or node.end - node.start == len(text)):
        return ()
    day, is_sure = lone_day(text, document.language) or (None, False)
    if day and (is_sure or node.tag == "time" or _DAY_CLASS.search(" ".join(node.classes))):
        return (day,)
    return (time,) if (time := lone_time(text)) else ()


def _placed(document: Document, cell: Cell, date: DateText) -> DateText | None:
    node = cell.part(cell.start + date.start, cell.start + date.end).node
    stated = next(filter(None, (holder.get("datetime") for holder in node.lineage())), "")
    own = [found for found in find_dates(stated) if found.complete]
    return completed(date, own or periods_above(document, node.element)) or (date if date.month else None)


def _figures(document: Document, cell: Cell, find: _Finder) -> list[Cell]:
    """They are found by the line, because a sign or a currency often stands in another element."""
    source, start, end, node, attribute, _ = cell
    found: list[Cell] = []
    line = source.rfind("\n", 0, start) + 1
    is_leaf = not node.children and node.start == start and node.end == end
    while line < end:
        if line == start and is_leaf and not attribute and source[end : end + 1] in "\n":
            line_end, numbers = end, _numbers_of_text(source[start:end], find)
        else:
            if (known := document.figures.get((source, line, find))) is None:
                known = document.figures[source, line, find] = _read_line(cell, line, find)
            line_end, numbers = known
            first = bisect_right(numbers, start - line, key=_END) if start > line else 0
            numbers = numbers[first : bisect_left(numbers, end - line, first, key=_START)]
        for number in numbers:
            left, right = line + number.start, line + number.end
            if not found or left >= found[-1].end:
                if attribute or (not node.children and node.start <= left and right <= node.end):
                    figure = new_cell((source, left, right, node, attribute, number))
                else:
                    figure = cell.part(left, right, number)
                cents = not attribute and _CENTS.match(source, right)
                found.append(_with_cents(figure, cents) if cents else figure)
        line = line_end + 1
    return found


def _numbers_of_text(text: str, find: _Finder) -> tuple[Number, ...]:
    """Those of a line that no markup divides, as most are."""
    return find(text) or ((free,) if find is find_numbers and (free := free_in(text)) else ())


def _read_line(cell: Cell, start: int, find: _Finder) -> tuple[int, tuple[Number, ...]]:
    """Where the line ends, and its numbers, whose spans count from its start."""
    end = cell.source.find("\n", start)
    end = len(cell.source) if end < 0 else end
    text = cell.source[start:end]
    text = _SEAM_IN_DIGITS.sub("|", text) if SEAM in text else text
    if cell.attribute or (cell.node.start == start and cell.node.end == end and not cell.node.children):
        return end, _numbers_of_text(text, find)
    numbers = find(text)
    leaves = cell.node.flow.leaves
    first = bisect_left(leaves, start, key=_START)
    leaves = leaves[first : bisect_left(leaves, end, first, key=_START)]
    if any(number.currency for number in numbers) and (cuts := [at - start for at in _own_amounts(leaves)]):
        pieces = pairwise([0, *cuts, len(text)])
        numbers = tuple(_moved(number, left) for left, right in pieces for number in find(text[left:right]))
    may_be_free = find is find_numbers and (len(leaves) > 1 or not numbers)
    if may_be_free and (frees := [_moved(free, at - start) for at, free in _frees(leaves, text)]):
        numbers = tuple(sorted([*numbers, *frees], key=_START))
    return end, numbers


def _moved(number: Number, by: int) -> Number:
    return number._replace(start=number.start + by, end=number.end + by)


def _own_amounts(leaves: list[Node]) -> Iterator[int]:
    """Where elements meet with a currency between two figures: it belongs to the one in its own element."""
    for left, right in pairwise(leaves):
        before, after = left.text, right.text
        if before[-1].isdigit() and (sign := currency_from(after, 0)):
            is_amount = after[len(sign) :].lstrip()[:1].isdigit()
            is_cents = before.isdigit() and left.end == right.start and _ONLY_CENTS.fullmatch(after)
        elif after[0].isdigit() and (sign := currency_until(before, len(before))):
            is_amount, is_cents = before[: -len(sign)].rstrip()[-1:].isdigit(), _ONLY_CENTS.fullmatch(after)
        else:
            continue
        if is_amount and not is_cents:
            yield right.start


def _frees(leaves: list[Node], line: str) -> Iterator[tuple[int, Number]]:
    """Each "Free" that is a text of its own, and no marked word in "<b>Free</b> range eggs"."""
    if leaves and (free := free_in(line)):
        yield leaves[0].start, free
        return
    for at, leaf in enumerate(leaves if len(leaves) > 1 else ()):
        if free := free_in(leaf.text):
            words = [n.text[-1] for n in leaves[max(0, at - 1) : at] if n.tag == TEXT]
            words += [n.text[0] for n in leaves[at + 1 : at + 2] if n.tag == TEXT]
            if not any(map(str.isalpha, words)):
                yield leaf.start, free


def _as_shown(figures: list[Cell]) -> list[Cell]:
    """Without a "Free" that stands beside a price, and with stars counted as their styles light them."""
    if any(figure.found.form.startswith("free") for figure in figures) and any(
        figure.found.currency and not roles_of(figure) for figure in figures
    ):
        figures = [figure for figure in figures if not figure.found.form.startswith("free")]
    return [lit for one in figures if (lit := _lit(one) if one.found.form == "stars" else one)]


def _lit(cell: Cell) -> Cell | None:
    """A row of full stars may be greyed or clipped by CSS. None where only a style sheet knows how."""
    leaves = cell.leaves()
    if not leaves or cell.text.strip(f"{FULL_STARS}\ufe0f \t"):
        return cell
    for node in (*leaves, cell.node, *filter(None, [cell.node.parent])):
        if share := _SHARE_SHOWN.search(node.get("style") or ""):
            value = sum(map(node.text.count, FULL_STARS)) * Decimal(share[1]) / 100
            return cell._replace(found=cell.found.worth(value, cell.found.end, "stars"))
    looks = [f"{' '.join(leaf.classes)} {leaf.get('style') or ''}".lower() for leaf in leaves]
    if any(map(_UNLIT.search, looks)):
        lit = [leaf for leaf, look in zip(leaves, looks, strict=True) if not _UNLIT.search(look)]
    else:
        plain = [re.sub(r"\b\D*-\d\b", "", look) for look in looks]  # "star-1", "star-2", …
        lit = [leaf for leaf, look in zip(leaves, plain, strict=True) if look == plain[0]]
    value = Decimal(sum(leaf.text.count(star) for leaf in lit for star in FULL_STARS))
    is_styled = len(leaves) == 1 and value == 5 and re.search(r"--\w|\d\b", looks[0])
    return None if is_styled else cell._replace(found=cell.found.worth(value, cell.found.end, "stars"))


def _with_cents(cell: Cell, cents: re.Match[str]) -> Cell:
    """Join two digits that follow in an element of their own, where a block holds just this price."""
    number: Number = cell.found
    if number.form or cents.start(1) < cell.node.end or not _WHOLE.fullmatch(number.digits):
        return cell
    joined = cell.part(cell.start, cents.end())
    following = cell.source[cents.end() : cell.part(*cents.span(1)).node.end].lstrip()
    if following[:1].isalpha() and not currency_from(following, 0):  # "25 sold"
        return cell
    block = joined.node
    while block.parent and block.parent.end - block.parent.start <= block.end - block.start + 4:
        block = block.parent
    if block.end - block.start > _LONGEST_SPLIT_PRICE:
        return cell
    currency = number.currency or find_currency(block.text)
    rest = block.flow.text[block.start : cell.start] + block.flow.text[cents.end() : block.end]
    alone = not any(map(str.isdigit, rest))
    marked = cell.source[cell.end : cents.start(1)].strip() in (".", ",")
    if not alone or joined.node.tag == "tr" or not (currency or marked) or rest.count(currency or "\0") > 1:
        return cell
    is_worded = not number.currency and any(map(str.isalpha, cell.node.text))  # "Lot 120" before "€40"
    if currency and currency in cents[0] and (currency in rest or is_worded):
        return cell
    digits = re.sub(r"\D", "", number.digits) + f".{int(cents[1]):02}"
    return joined._replace(found=number._replace(digits=digits, currency=currency))


def roles_of(cell: Cell) -> frozenset[str]:
    """What an amount is, if it is not simply the price: by its look, the words around it, and its classes."""
    source, node = cell.source, cell.node
    before = source[max(0, cell.start - _REACH) : cell.start]
    after = source[cell.end : cell.end + _REACH].partition("\n")[0]
    above, newline, line = before.rpartition("\n")
    if newline and (any(map(str.isalpha, line)) or not above.endswith(":")):
        before = line
    before = _OWN_UNIT.sub("", before)
    roles = price_roles(one_line(before), one_line(after)) - {"from"}
    if getattr(cell.found, "form", "") == "free shipping":
        roles |= {"shipping"}
    if node.flags & STRUCK:
        return roles | {"old"}
    for holder in node.lineage():
        if holder.end - holder.start > 2 * (cell.end - cell.start) + 12 or holder.tag in ("td", "li", "body"):
            break
        for name in holder.classes:
            roles |= _roles_of_class(name)
    return roles


@lru_cache(maxsize=4096)
def _roles_of_class(name: str) -> frozenset[str]:
    words = split_words(name)
    roles = roles_named(words) - {"from"}
    # "list" or "regular" speaks of a price only beside that word, or on its own.
    return roles if len(words) == 1 or name_of("price").match(name) > 0.5 else frozenset()
