import pickle
from datetime import date

import pytest

from model_scraper.spec import Attribute, Conditions, Pattern, Range, Spec, SpecError, Webpage


def attribute(keys):
    return Spec.load({"attributes": {"it": keys, "cost": "price"}}).attributes[0]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {}),
        ("price", {"type": "price"}),
        ("date?", {"type": "date", "optional": True}),
        ("url[]", {"type": "url", "count": Range()}),
        ("string[]?", {"count": Range(), "optional": True}),
        ({"list": False, "regexes": [], "length": {}, "optional": None}, {}),
        ({"list": {}}, {"count": Range()}),
        ({"list": {"min": 0, "max": 4}}, {"count": Range(0, 2, 4), "optional": True}),
        ({"length": {"min": 2, "max": 10}}, {"conditions": Conditions(length=Range(2, 6, 10))}),
        ({"length": {"min": 2, "mid": 3, "max": 10}}, {"conditions": Conditions(length=Range(2, 3, 10))}),
        ({"length": {"max": 10}}, {"conditions": Conditions(length=Range(max=10))}),
        ({"prefer": {"regexes": "^A"}}, {"prefer": Conditions((Pattern("^A"),))}),
        ({"hints": "title"}, {"hints": ("title",)}),
        ({"labelDetection": False, "dontExtract": True}, {"label_detection": False, "dont_extract": True}),
        ({"type": "int", "greaterThan": "cost"}, {"type": "int", "greater_than": "cost"}),
        (
            {"list": True, "attributes": {"n": "int"}},
            {"type": "record", "count": Range(), "attributes": (Attribute("n", "int"),)},
        ),
    ],
)
def test_keys_become_fields(keys, expected):
    assert attribute(keys) == Attribute("it", **expected)


def test_date_limits_are_ordinals():
    limits = attribute(
        {"type": "date", "value": {"min": "2026-03-01", "max": date(2026, 3, 5)}}
    ).conditions.value
    assert limits == Range(*(date(2026, 3, day).toordinal() for day in (1, 3, 5)))


def test_a_spec_in_masteras_format():
    spec = Spec.load("""{
      "webpages": [{"url": "https://paint.example/all", "output": "out/paints.json"}],
      "attributes": {
        "name": {"type": "string", "regexes": ["^([A-Z][a-z]+)$"], "labelDetection": true},
        "code": {"type": "hex", "regexes": [], "value": {"min": 0, "max": 16777215}},
        "parts": {"type": "int", "list": {"min": 3, "max": 3}, "optional": false, "dontExtract": true}
      }
    }""")
    assert spec.webpages == (Webpage("https://paint.example/all", "out/paints.json"),)
    name, code, parts = spec.attributes
    assert name.conditions.regexes[0].find("Ochre") == (0, 5)
    assert code.conditions == Conditions(value=Range(0, 8388607.5, 16777215))
    assert (parts.count, parts.dont_extract, parts.optional) == (Range(3, 3, 3), True, False)


@pytest.mark.parametrize(
    ("pagination", "limit"), [(True, None), (False, 1), ({}, None), ({"maxPages": 7}, 7)]
)
def test_pagination(pagination, limit):
    assert Spec.load({"attributes": {"a": "int"}, "pagination": pagination}).max_pages == limit


def test_key_locale_and_detail():
    spec = Spec.load(
        {
            "attributes": {"name": "string", "link": "url"},
            "key": "name",
            "locale": "de_de",
            "detail": {"attributes": {"weight": "float?"}},
        }
    )
    assert (spec.key, spec.locale) == (("name",), "de-DE")
    assert (spec.detail.link, spec.detail.article) == ("link", False)
    assert spec.detail.spec == Spec((Attribute("weight", "float", optional=True),), "de-DE")


def test_detail_with_an_article_alone():
    detail = Spec.load(
        {"attributes": {"a": "url", "b": "url"}, "detail": {"link": "b", "article": True}}
    ).detail
    assert (detail.link, detail.spec, detail.article) == ("b", None, True)


def test_a_spec_can_be_a_key_and_be_pickled():
    spec = Spec.load({"attributes": {"a": {"regexes": ["x"]}}, "sites": {"a.example": {"record": "li"}}})
    assert {spec: 1}[pickle.loads(pickle.dumps(spec))] == 1


def test_what_the_original_format_allows_to_no_effect():
    loose = {"name": {"type": "string", "value": {"min": 1}}, "tags": {"list": {"min": -1}}}
    plain = {"name": "string", "tags": {"list": {"min": 0}}}
    assert Spec.load({"attributes": loose}) == Spec.load({"attributes": plain})


def test_types_and_dates_as_people_type_them():
    typed = {"name": " String ", "day": {"type": "DATE", "value": {"min": "1 Mar 2026", "max": "2026/04/02"}}}
    plain = {"name": "string", "day": {"type": "date", "value": {"min": "2026-03-01", "max": "2026-04-02"}}}
    assert Spec.load({"attributes": typed}) == Spec.load({"attributes": plain})
    with pytest.raises(SpecError, match="expected a date such as"):
        Spec.load({"attributes": {"day": {"type": "date", "value": {"min": "01/03/2026"}}}})
