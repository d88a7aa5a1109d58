from datetime import datetime
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.values.booleans import read_bool
from model_scraper.values.currencies import currency_code, find_currency
from model_scraper.values.dates import day_first, find_dates, find_times, to_date
from model_scraper.values.hexes import find_hex
from model_scraper.values.numbers import decimal_mark, find_numbers, to_decimal
from model_scraper.values.prices import price_roles

PIECES = [
    *"0123456789.,-–/:' €$%k万億年月日元(İ²٣",
    "00",
    "12",
    "2024",
    "1402",
    "May",
    " days ago",
    "令和",
    "دی",
    "today",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join)


def read_every_way(text, language):
    numbers, dates = find_numbers(text), find_dates(text, language)
    for number in numbers:
        to_decimal(number, decimal_mark(numbers[:9], language))
    for found in dates:
        to_date(found, day_first(dates[:9], language), datetime(2024, 2, 29))
    currency_code(find_currency(text), language, text)
    read_bool(text), find_hex(text), price_roles(text, text)
    for spans in (numbers, dates, find_times(text)):
        assert all(0 <= span[0] < span[1] <= len(text) for span in spans)
        assert all(first[1] <= second[0] for first, second in pairwise(spans))


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(TEXTS, st.sampled_from(["", "en", "de-AT", "ja", "fa", "th", "zz", "-"]))
def test_any_text_gives_ordered_spans_within_it(text, language):
    read_every_way(text, language)


@pytest.mark.parametrize("piece", ["9", "1.", "111 ", "1-", " ", "a", "$", "1 May ", "1万"])
def test_long_runs_are_read(piece):
    read_every_way("1" + piece * 5000, "")
