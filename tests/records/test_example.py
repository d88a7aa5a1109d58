"""One known record is a whole spec."""

import pytest

from model_scraper import extract
from tests.records.pages import NAMES, PRICES, cards, page, table, zipped

YESTERDAY = {"example": {"code": "EUR", "buy": 4.262, "sell": 4.341}}
RATES = [("USD", 3.905, 3.984), ("EUR", 4.268, 4.347), ("CHF", 4.551, 4.643)]
CASH = [(3.81, 4.07), (4.17, 4.44), (4.43, 4.75)]


def commas(*numbers):
    return [f"{number:.4f}".replace(".", ",") for number in numbers]


BANKS = {
    "down": table(("Waluta", "A", "B"), *((code, *commas(buy, sell)) for code, buy, sell in RATES)),
    "sell first": table(("Waluta", "A", "B"), *((code, *commas(sell, buy)) for code, buy, sell in RATES)),
    "beside cash rates": table(
        ("Waluta", "A", "B", "C", "D"),
        *((code, *commas(*cash, buy, sell)) for (code, buy, sell), cash in zipped(RATES, CASH)),
    ),
    "across": table(
        ("", *(rate[0] for rate in RATES)),
        ("B", *commas(*(rate[2] for rate in RATES))),
        ("A", *commas(*(rate[1] for rate in RATES))),
    ),
}


@pytest.mark.parametrize("main", BANKS.values(), ids=BANKS)
def test_yesterdays_rate_finds_todays_table(main):
    assert [tuple(record.values()) for record in extract(page(main, lang="pl"), YESTERDAY)] == RATES


def test_an_example_from_another_site():
    found = extract(page(cards()), {"example": {"name": "Steel garden trowel", "price": "$140.00"}})
    assert [tuple(record.values()) for record in found] == zipped(NAMES, PRICES)


def test_a_whole_number_in_the_example_does_not_rule_out_cents():
    found = extract(page(cards()), {"example": {"name": NAMES[1], "cost": 17}})
    assert [record["cost"] for record in found] == [float(price) for price in PRICES]


def test_a_record_that_lacks_some_of_the_example_is_still_a_record():
    main = table(("A", "B", "C"), ("Saltby", "Kent", 410), ("Oakham", "", 95), ("Elm Town", "Devon", 1200))
    found = extract(page(main), {"example": {"town": "Saltby", "county": "Kent", "people": 400}})
    assert found[1] == {"town": "Oakham", "county": None, "people": 95}
