"""What a site's entry can say beyond a selector: a cut, a place, absent, and what a report has learnt."""

from decimal import Decimal

import pytest

from model_scraper import Spec, SpecError, analyze, extract
from model_scraper.signature.pins import check_pins

URL = "https://shop.example/"
GOODS = [
    ("Oak shelf", "Kilnsey", 900, 89),
    ("Pine stool", "Hebden", 450, 24),
    ("Elm desk", "Arncliffe", 700, 310),
]
CARD = '<li class="card"><h3>{}</h3><p class="meta">Made in | {} | {} g</p><p class="cost">${}.00</p></li>'
PAGE = f"<h2>Furniture</h2><ul>{''.join(CARD.format(*row) for row in GOODS)}</ul>"
LEARNT = {
    "layouts": [
        {
            "records": [{"path": "html > body > ul > li.card"}],
            "values": {
                "name": [{"at": ["mark", "h3", "", ""]}],
                "price": [{"at": ["mark", "p", "class", "cost"], "cuts": [["paid"]]}],
                "old_price": [],
            },
        }
    ],
    "markup": "h li.card p.cost p.meta",
}
PRICES = {"name": "string", "price": "price", "old_price": "price?"}


def corrected(attributes, pins=None, **entry):
    return {"attributes": attributes, "sites": {"shop.example": {"attributes": pins, **entry}}}


@pytest.mark.parametrize(
    ("kind", "pin", "values"),
    [
        ("string", {"css": ".meta", "cuts": [["piece", "bar", 1]]}, ["Kilnsey", "Hebden", "Arncliffe"]),
        ("int", {"css": ".meta", "cuts": [["piece", "bar", 2]]}, [900, 450, 700]),
        ("string", {"at": ["heading", 1, "h2 h2/h2", ""]}, ["Furniture"] * 3),
        ("price", {"at": ["path", "p[2]"]}, [89, 24, 310]),
        ("price", {"absent": True}, [None] * 3),
    ],
)
def test_a_pin_gives_its_column(kind, pin, values):
    records = extract(PAGE, corrected({"name": "string", "x": kind}, {"x": pin}), URL)
    assert [record["x"] for record in records] == values


def test_an_examples_value_may_be_absent():
    site = {"attributes": {"stock": {"absent": True}}}
    spec = {"example": {"name": "Oak shelf", "stock": 4}, "sites": {"shop.example": site}}
    assert analyze(PAGE, spec, URL).records == [{"name": name, "stock": None} for name, *_ in GOODS]


def test_a_subdomains_pin_replaces_all_of_its_parents():
    spec = corrected(
        {"name": "string", "x": "string"}, {"x": {"css": ".meta", "cuts": [["piece", "bar", 1]]}}
    )
    spec["sites"]["uk.shop.example"] = {"attributes": {"x": {"css": ".cost"}}}
    assert extract(PAGE, spec, "https://uk.shop.example/")[0]["x"] == "$89.00"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"pins": {"price": {"css": "b", "absent": True}}}, 'price: give "css" or "absent"'),
        ({"pins": {"price": {"cuts": [["paid"]]}}}, 'price.cuts: needs "css"'),
        ({"pins": {"price": {"css": "b", "every": True}}}, 'price.every: needs "at"'),
        ({"pins": {"price": {"css": "b", "cuts": [["payed"]]}}}, "price: 'payed' is not an operation"),
        ({"pins": {"price": {"at": ["path"]}}}, "price: it lacks 'path'"),
        ({"pins": {name: {"absent": True} for name in PRICES}}, "all are absent"),
        ({"learnt": {"layouts": [{"values": {}}]}}, "shop.example.learnt: it lacks 'records'"),
    ],
)
def test_a_mistake_is_named(entry, message):
    with pytest.raises(SpecError, match=message):
        check_pins(Spec.load(corrected(PRICES, **entry)))


def test_what_is_learnt_is_read_with_no_inference():
    analysis = analyze(PAGE, corrected(PRICES, {"name": {"css": ".meta"}}, learnt=LEARNT), URL)
    assert analysis.reason == "3 records, by the selectors in the spec's `learnt`"
    assert analysis.records[1] == {"name": "Made in | Hebden | 450 g", "price": 24, "old_price": None}


def test_a_later_page_adds_to_what_is_learnt():
    sale = PAGE.replace("$24.00", '<del class="old-price">$40.00</del> $24.00')
    spec = corrected(PRICES, learnt=LEARNT)
    for known in (None, analyze(PAGE, spec, URL).signature):
        assert analyze(sale, spec, URL, known).records[1] == {
            "name": "Pine stool",
            "price": 24,
            "old_price": 40,
        }


def test_a_redesigned_page_is_inferred():
    page = PAGE.replace("ul>", "ol>")
    assert extract(page, corrected(PRICES, learnt=LEARNT), URL)[2]["price"] == Decimal(310)


def test_an_attribute_that_is_added_later_is_inferred():
    spec = corrected(PRICES | {"weight_kg": "float"}, learnt=LEARNT)
    assert analyze(PAGE, spec, URL).records[0]["weight_kg"] == 0.9


def test_the_users_own_record_overrules_what_is_learnt():
    page = PAGE + "<ol>" + "".join(CARD.format(f"Old {n}", "York", 100, 5 + n) for n in range(3)) + "</ol>"
    analysis = analyze(page, corrected(PRICES, learnt=LEARNT, record="ol li"), URL)
    assert [record["price"] for record in analysis.records] == [5, 6, 7]


def test_a_renamed_attribute_is_read_as_before():
    pins = {"mass": {"css": ".meta"}}
    spec = corrected(PRICES | {"mass": "float"}, pins, learnt=LEARNT | {"renamed": {"mass": "weight_kg"}})
    assert extract(PAGE, spec, URL)[0]["mass"] == 0.9
