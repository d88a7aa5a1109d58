from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import pytest

from model_scraper.detail import extract_detail
from model_scraper.document.tree import MAX_DEPTH

URL = "https://shop.example/p/1"


def page(body):
    return f"<html lang='en'><title>Oak Stool - Shop</title><body><h1>Oak Stool</h1>{body}</body></html>"


def read(body, attributes, **keys):
    return extract_detail(page(body), {"attributes": {"name": "string", **attributes}, **keys}, URL)


def value(body, name, attribute, **keys):
    attribute = {"type": attribute} if isinstance(attribute, str) else attribute
    return read(body, {name: {**attribute, "optional": True}}, **keys)[name]


@pytest.mark.parametrize(
    ("body", "name", "attribute", "expected"),
    [
        ("<p>Zyx: Oiled</p>", "finish", {"hints": ["zyx"]}, "Oiled"),
        ("<p>Made to order (RUB only)</p>", "zone", {"regexes": ["^[A-Z]{3}$"]}, "RUB"),
        ("<p>Batch b-77/x</p>", "lot", {"regexes": [r"b-(?<value>\d+)"]}, "77"),
        ("<p>Height: 450 or 45</p>", "height", {"type": "int", "value": {"max": 100}}, 45),
        ("<p>Height: 450 or 45</p>", "height", {"type": "int", "prefer": {"value": {"max": 100}}}, 45),
        ("<p>Material: Oak</p>", "material", {"length": {"min": 5}}, None),
        ("<p>Tags: oak, seat</p>", "tags", {"list": True}, ["oak", "seat"]),
        ("<p>Tags: oak, seat</p>", "tags", {"list": {"min": 3}}, []),
        ("<p>Sizes: 40, 45, 50</p>", "sizes", {"type": "int", "list": True}, [40, 45, 50]),
        ("<p>Colour: #A0522D</p>", "colour", "hex", "#A0522D"),
        ("<p>€30</p>", "currency", "currency", "EUR"),
        ("<p>Foldable: no</p>", "foldable", "bool", False),
        ("<ul><li>Foldable</li></ul>", "foldable", "bool", True),
        ("<ul><li><i class='fa fa-times'></i> Foldable</li></ul>", "foldable", "bool", False),
        ("<p>Sturdy</p>", "foldable", "bool", None),
        ("<p>Eco label</p>", "green", {"type": "bool", "regexes": ["Eco"]}, True),
        ("<p>Sturdy</p>", "green", {"type": "bool", "regexes": ["Eco"]}, False),
        ("<p>Weight: 900 g</p>", "weight_kg", "float", 0.9),
        ("<p>Assembly: 1 h 30 min</p>", "assembly_minutes", "int", 90),
        ("<p>Manual URL: https://docs.example/7</p>", "manual_url", "string", "https://docs.example/7"),
        ("<p>Assembly: 90 min</p>", "assembly_hours", "float", 1.5),
        ("<a href='/other'>Other</a>", "url", "url", URL),
        ("<a href='file:///etc/manual'>Manual</a>", "manual", "url", None),
        ("<p class='list-price'>$30</p>", "price", "price", 30),
        (
            "<p>We gave $30 to every school in the county last spring, and will again.</p>",
            "price",
            "price",
            None,
        ),
    ],
)
def test_value(body, name, attribute, expected):
    assert value(body, name, attribute) == expected


def test_locale_settles_numbers_and_dates():
    body = "<p>Weight: 1.299</p><p>Released: 03/04/2026</p>"
    attributes = {"weight": "float", "released": "date"}
    assert read(body, attributes, locale="de-DE") == {
        "name": "Oak Stool",
        "weight": 1299,
        "released": date(2026, 4, 3),
    }
    assert read(body, attributes, locale="en-US")["released"] == date(2026, 3, 4)


def test_greater_than_leaves_out_a_smaller_value():
    old = {"type": "price", "optional": True, "greaterThan": "price"}
    assert read("<p class='price'>$30</p><s>$40</s>", {"price": "price", "old_price": old})["old_price"] == 40
    assert (
        read("<p class='price'>$30</p><s>$20</s>", {"price": "price", "old_price": old})["old_price"] is None
    )


def test_an_attribute_that_is_not_extracted_still_has_to_be_there():
    attributes = {"price": {"type": "price", "dontExtract": True}}
    assert read("<p>$30</p>", attributes) == {"name": "Oak Stool"}
    assert read("", attributes) is None


def test_the_example_settles_which_value_is_meant():
    body = "<p>Height: 80</p><p>Height: 46</p>"
    assert value(body, "height", "int", example={"height": 45}) == 46


def test_an_example_alone_is_a_spec():
    example = {"name": "Pine Table", "price": "$120.00", "material": "Pine", "weight": 9.5}
    record = extract_detail(page("<p>$30.50</p><p>Material: Oak</p>"), {"example": example}, URL)
    assert record == {"name": "Oak Stool", "price": Decimal("30.50"), "material": "Oak", "weight": None}


def test_pins_hold_on_their_site_and_are_typed():
    body = "<p class='price'>$30</p><footer><i data-n='1,250'>$25</i><u>a</u><u>b</u></footer>"
    pins = {"price": {"css": "i"}, "stock": {"xpath": "//i/@data-n"}, "tags": {"css": "u"}}
    attributes = {"price": "price", "stock": "int?", "tags": "string[]?"}
    pinned = read(body, attributes, sites={"shop.example": {"attributes": pins}})
    assert pinned == {"name": "Oak Stool", "price": 25, "stock": 1250, "tags": ["a", "b"]}
    assert read(body, attributes, sites={"other.example": {"attributes": pins}})["price"] == 30


def test_a_pinned_record_bounds_the_reading():
    body = "<p class='price'>$30</p><div id='x'><h2>Ash Stool</h2><p>$45</p></div>"
    record = read(body, {"price": "price"}, sites={"shop.example": {"record": "#x"}})
    assert record == {"name": "Ash Stool", "price": 45}


def test_nested_records_from_data():
    data = """{"@type": "Product", "name": "Oak Stool", "offers": [
        {"price": "30.00", "seller": {"name": "Ann"}}, {"price": 28, "seller": {"name": "Bo"}}]}"""
    offers = {"list": True, "attributes": {"seller": "string", "price": "price"}}
    record = read(f"<script type='application/ld+json'>{data}</script>", {"offers": offers})
    assert record["offers"] == [{"seller": "Ann", "price": 30}, {"seller": "Bo", "price": 28}]


def test_an_item_class_gives_an_instance():
    @dataclass
    class Product:
        name: str
        material: str
        legs: int | None

    assert extract_detail(page("<p>Material: Oak</p>"), Product, URL) == Product("Oak Stool", "Oak", None)


def test_one_gap_among_many_required_values_is_a_null():
    body = "<p>$30</p><p>Material: Oak</p>"
    attributes = {"price": "price", "material": "string", "brand": "string"}
    assert read(body, attributes) == {"name": "Oak Stool", "price": 30, "material": "Oak", "brand": None}
    assert read(body, {**attributes, "isbn": "string"}) is None


def test_a_list_of_products_is_not_one_product():
    cards = "".join(f"<li><a href='/p/{n}'>Stool {n}</a><p class='price'>${n}0</p></li>" for n in range(1, 6))
    assert read(f"<ul>{cards}</ul>", {"price": "price"}) is None


@pytest.mark.parametrize("source", ["", b"\xff\x00", "<div>" * (MAX_DEPTH + 5) + "<h1>Oak Stool</h1>"])
def test_an_empty_or_refused_page_gives_none(source):
    assert extract_detail(source, {"attributes": {"name": "string"}}, URL) is None


def test_a_deep_page_is_ordinary():
    assert value("<div>" * 900 + "<p>Material: Oak</p>", "material", "string") == "Oak"


def test_a_field_of_that_name_beats_a_heading_that_names_only_the_table():
    table = "<table><tr><th>id</th><th>title</th><th>author</th></tr><tr><td>7</td><td>Salt</td><td>Ann Lee"
    assert extract_detail(f"<h1>books: 7</h1>{table}", "title,author") == {
        "title": "Salt",
        "author": "Ann Lee",
    }
    assert read("<p>$30</p><h2>Seller</h2><p>Name: Ann Lee</p>", {"price": "price"})["name"] == "Oak Stool"


def test_a_fact_sheet_above_a_long_list_is_a_record():
    facts = "<dl><dt>Industry</dt><dd>Mining</dd><dt>City</dt><dd>Leeds</dd><dt>Staff</dt><dd>48</dd></dl>"
    news = "".join(
        f"<li><h3><a href='/n/{n}'>Quarterly report number {n}</a></h3><p>{n} May" for n in range(1, 30)
    )
    record = extract_detail(f"<h1>Acme</h1>{facts}<ul>{news}</ul>", "name,industry,city,staff:int", URL)
    assert record == {"name": "Acme", "industry": "Mining", "city": "Leeds", "staff": 48}
