"""Stored signatures hold these fingerprints, so none may change."""

from dataclasses import fields, replace

import pytest

from model_scraper.spec import Attribute, Range, Spec
from model_scraper.spec.model import Conditions, Pin

FULL = {
    "attributes": {
        "name": {
            "hints": ["title"],
            "length": {"min": 2, "mid": 9, "max": 50},
            "regexes": ["^\\w"],
            "prefer": {"regexes": ["a"]},
            "labelDetection": False,
        },
        "price": {"type": "price", "value": {"min": 1, "max": 9.5}},
        "was": {"type": "price", "optional": True, "greaterThan": "price", "dontExtract": True},
        "day": "date",
        "offers": {"list": True, "attributes": {"shop": "string"}},
    },
    "example": {"name": "Mug", "price": 5.5, "day": "2024-05-03"},
    "locale": "de",
}
BY_XPATH = {"within": "//main", "record": "//li", "attributes": {"name": {"xpath": "./b"}}}
XPATH_THEN = (  # of "li.card", by cssselect 1.6
    "descendant-or-self::li[@class and contains(@class, 'card')"
    " and contains(concat(' ', normalize-space(@class), ' '), ' card ')]"
)
BY_CSS = {
    "attributes": {"name": "string"},
    "sites": {"a.example": {"record": "li.card", "attributes": {"name": {"css": "b::text"}}}},
}


def loaded(spec):
    return Spec.load(spec).for_url("https://a.example/")


@pytest.mark.parametrize(
    ("spec", "fingerprint"),
    [
        (FULL, "27684b300b2a5045"),
        ({"example": {"name": "Mug", "new": True}}, "4ed05c22161c2a30"),
        (FULL | {"sites": {"a.example": BY_XPATH}}, "b330c347c6879c3d"),
        (BY_CSS, "979336279375f86b"),
    ],
)
def test_a_fingerprint_stays(spec, fingerprint):
    assert loaded(spec).fingerprint == fingerprint


def test_another_translation_of_css_leaves_the_fingerprint():
    spec = loaded(BY_CSS)
    assert replace(spec, record=replace(spec.record, xpath="//li")).fingerprint == spec.fingerprint


def test_the_first_releases_fingerprint_of_css_is_still_the_specs():
    """It was a hash of the XPath that cssselect made, which depends on cssselect's version."""
    spec = loaded(BY_CSS)
    assert "fbbd127bec864e47" in replace(spec, record=replace(spec.record, xpath=XPATH_THEN)).fingerprints


@pytest.mark.parametrize("field", [field.name for field in fields(Attribute)])
def test_every_field_of_an_attribute_counts(field):
    plain, limited = Attribute("a"), Conditions(value=Range(1))
    others = {"conditions": limited, "prefer": limited, "count": Range(), "pin": Pin("b")}
    others |= {"label_detection": False, "attributes": (plain,)}
    changed = replace(plain, **{field: others.get(field, "x")})
    assert Spec((changed,)).fingerprint != Spec((plain,)).fingerprint
