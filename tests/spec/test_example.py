from datetime import date, datetime
from decimal import Decimal

import pytest

from model_scraper.spec import Attribute, Range, Spec


@pytest.mark.parametrize(
    ("value", "kind", "typed"),
    [
        (7, "int", Decimal(7)),
        (1.8007, "float", Decimal("1.8007")),
        (True, "bool", True),
        (False, "bool", False),
        (0, "int", Decimal(0)),
        (Decimal("12.50"), "price", Decimal("12.5")),
        ("$12.50", "price", Decimal("12.5")),
        ("$1,299", "price", Decimal(1299)),
        ("1.299,50 €", "price", Decimal("1299.5")),
        ("1 299,- Kč", "price", Decimal(1299)),
        ("12.50 EUR", "price", Decimal("12.5")),
        ("$0.125", "price", Decimal("0.125")),
        ("2026-03-01", "date", date(2026, 3, 1)),
        ("1st March 2026", "date", date(2026, 3, 1)),
        ("27.03.2026", "date", date(2026, 3, 27)),
        ("2026-03-01 10:30:00", "string", None),
        ("1,256,000", "int", Decimal(1256000)),
        ("-0,22%", "float", Decimal("-0.22")),
        ("2026-03-01T10:30:00+01:00", "datetime", datetime.fromisoformat("2026-03-01T10:30:00+01:00")),
        (date(2026, 3, 1), "date", date(2026, 3, 1)),
        ("https://a.example/", "url", None),
        ("/item/7", "url", None),
        ("https://a.example/7.JPG?w=300", "image", None),
        ("#F0F8FF", "hex", None),
        ("  Blue \n mug ", "string", "Blue mug"),
        ("EUR", "string", None),
        ("00123", "string", None),
        ("12:30", "string", None),
        ("5 kg", "string", None),
        ("CSC 101", "string", None),
        ("#123456789", "string", None),
        ("2026-13-45", "string", None),
        ("Win $100 today", "string", None),
    ],
)
def test_a_value_shows_its_type(value, kind, typed):
    spec = Spec.load({"example": {"it": value}})
    assert spec.by_example
    assert spec.attributes == (Attribute("it", kind, example=(value if typed is None else typed,)),)


def test_lists_and_nested_records():
    sizes, offers = Spec.load(
        {
            "example": {
                "sizes": [1, 2.5],
                "offers": [{"shop": "Ann's", "cost": None}, {"shop": "Bo", "cost": "£3"}],
            }
        }
    ).attributes
    assert sizes == Attribute("sizes", "float", count=Range(), example=(1, Decimal("2.5")))
    assert (offers.type, offers.count) == ("record", Range())
    assert offers.attributes == (
        Attribute("shop", example=("Ann's",)),
        Attribute("cost", "price", example=(3,)),
    )


def test_beside_attributes_it_takes_their_types_and_may_leave_some_out():
    spec = Spec.load(
        {
            "attributes": {"zip": "string", "buy": "float", "fee": "price?", "note": "string?"},
            "example": {"zip": 1050, "buy": "3,44", "fee": None},
        }
    )
    assert not spec.by_example
    assert [a.example for a in spec.attributes] == [("1050",), (Decimal("3.44"),), (), ()]


@pytest.mark.parametrize(("locale", "number"), [("de-DE", "1299"), ("en-US", "1.299")])
def test_the_locale_settles_an_ambiguous_number(locale, number):
    spec = Spec.load({"attributes": {"rate": "float"}, "example": {"rate": "1.299"}, "locale": locale})
    assert spec.attributes[0].example == (Decimal(number),)


def test_figures_under_a_name_for_a_code_stay_text():
    spec = Spec.load({"example": {"zip_code": "35243", "people": "35243"}})
    assert [attribute.type for attribute in spec.attributes] == ["string", "int"]
