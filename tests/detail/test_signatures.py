"""A site's later pages are read by what its first ones taught, and never worse for it."""

import json
import random

import pytest

from model_scraper import Signature, analyze, analyze_detail
from tests.detail.shop import BUTTON, SPEC, URL, offer, product
from tests.detail.test_pages import PAGES, case_of

ROWS = [("Colour", "Red"), ("SKU", "K-17")]
SALE = "<del>$40.00</del> <ins>$25.00</ins>"
# A drop-down's options, and nested records in markup, have no selectors.
WITHOUT_SIGNATURE = {"car", "company", "event-microdata", "shop-variants"}


def learnt(page, spec=SPEC):
    stored = json.dumps(analyze_detail(page, spec, URL).signature.to_dict())
    return Signature.from_dict(json.loads(stored))


@pytest.mark.parametrize("name", sorted(PAGES.keys() - WITHOUT_SIGNATURE))
def test_a_stored_signature_alone_gives_the_same_record(name):
    spec = {"attributes": case_of(name)["spec"]}
    again = analyze_detail(PAGES[name], spec, URL, learnt(PAGES[name], spec))
    assert again.inference is None and again.record == analyze_detail(PAGES[name], spec, URL).record


def test_a_value_is_found_by_its_label_wherever_its_row_stands():
    page = product("Ash Bench", "<span class='now'>$45.00</span>", rows=[("SKU", "B-2"), ("Size", "L")])
    later = analyze_detail(page, SPEC, URL, learnt(product(rows=ROWS)))
    assert later.reused and later.inference is None
    assert (later.record["name"], later.record["price"], later.record["sku"]) == ("Ash Bench", 45, "B-2")


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"price": SALE}, "price", 25),
        ({"price": "<span class='now'>$40.00</span><p class='special'>Now $25.00</p>"}, "price", 25),
        ({"stock": "<p>Out of stock</p><button disabled>Add to cart</button>"}, "in_stock", False),
        ({"rows": [*ROWS, ("Warranty", "2 years")]}, "warranty", "2 years"),
        ({"rows": [("Colour", "Red"), ("Size", "K-17")]}, "sku", None),
    ],
)
def test_what_is_new_is_inferred_once(changes, key, value):
    page = product(**{"rows": ROWS} | changes)
    later = analyze_detail(page, SPEC, URL, learnt(product(rows=ROWS)))
    assert later.record[key] == value
    for same, first in ((page, later), (product(rows=ROWS), analyze_detail(product(rows=ROWS), SPEC, URL))):
        again = analyze_detail(same, SPEC, URL, later.signature)
        assert again.record == first.record
        assert again.inference is None or same is not page


def test_whatever_came_before_a_page_gives_what_it_gives_alone():
    dice, signature, inferred = random.Random(4), None, 0
    for number in range(60):
        amount, in_stock = dice.randint(11, 39), dice.random() < 0.7
        rows = [("SKU", f"K-{number}0"), ("Warranty", "2 years"), ("Colour", "Red"), ("Size", "L")]
        page = product(
            f"Stool {number}",
            dice.choice(
                [f"<span class='now'>${amount}.00</span>", f"<del>$40.00</del> <ins>${amount}.00</ins>"]
            ),
            BUTTON if in_stock else dice.choice(["<p>Sold out</p>", "<button disabled>Sold out</button>"]),
            dice.sample(rows, dice.randint(2, 4)),
            {"offers": offer(amount, "InStock" if in_stock else "OutOfStock")},
        )
        analysis = analyze_detail(page, SPEC, URL, signature)
        assert analysis.record == analyze_detail(page, SPEC, URL).record
        signature, inferred = analysis.signature, inferred + (analysis.inference is not None)
    assert inferred <= 15


def test_a_signature_serves_only_its_own_spec_layout_and_kind_of_page():
    signature = learnt(product(rows=ROWS))
    other = analyze_detail(product(), "name,price:price", URL, signature)
    assert not other.reused and "another spec" in other.reason and other.record["price"] == 30
    redesigned = analyze_detail("<h1>Ash Bench</h1><p>$45</p>", SPEC, URL, signature)
    assert not redesigned.reused and redesigned.record["price"] == 45
    assert not analyze(product(rows=ROWS), SPEC, URL, signature).reused
