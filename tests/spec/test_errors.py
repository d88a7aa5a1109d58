import pickle

import pytest

from model_scraper.spec import Spec, SpecError


def attribute(keys):
    return {"attributes": {"a": keys, "n": "int"}}


def top(**keys):
    return {"attributes": {"name": "string", "url": "url"}, **keys}


def site(**keys):
    return top(sites={"s.example": keys})


# fmt: off
REFUSALS = [
    ({}, "", 'needs "attributes" or an "example"'),
    ({"atributes": {}}, "atributes", 'Did you mean "attributes"? Allowed: attributes, example, webpages'),
    ({"name": "string"}, "name", 'go inside "attributes"'),
    ({"attributes": {}}, "attributes", "expected at least one entry"),
    ({"attributes": ["a"]}, "attributes", 'expected an object ({…}), got ["a"]'),
    ({"attributes": {"": "int"}}, "attributes", "name cannot be empty"),
    ({"attributes": {1: "int"}}, "attributes", "key must be a string"),
    ({"attributes": {"a": "int?"}}, "attributes", "Make at least one required"),
    ({"attributes": {"a": {"dontExtract": True}}}, "attributes", "a record would be empty"),
    (attribute("prize"), "attributes.a.type", 'Did you mean "price"? Allowed: string, int, float, price'),
    (attribute({"type": "number"}), "attributes.a.type", 'Did you mean "float"?'),
    (attribute("int?[]"), "attributes.a.type", 'Did you mean "int"?'),
    (attribute(5), "attributes.a", "got 5"),
    (attribute(int), "attributes.a", "write a type as a string"),
    (attribute({"regex": "x"}), "attributes.a.regex", 'Did you mean "regexes"?'),
    (attribute({"greater_than": "n"}), "attributes.a.greater_than", 'Did you mean "greaterThan"?'),
    (attribute({"css": "b"}), "attributes.a.css", 'under "sites"'),
    (attribute({"optional": "yes"}), "attributes.a.optional", 'expected true or false, got "yes"'),
    (attribute({"hints": ["x", 2]}), "attributes.a.hints[1]", "expected a string"),
    (attribute({"regexes": ["x", "("]}), "attributes.a.regexes[1]", "not a regular expression: missing )"),
    (attribute({"regexes": ["\bx"]}), "attributes.a.regexes[0]", r"write \\b"),
    (attribute({"regexes": ["x{99999999}"]}), "attributes.a.regexes[0]", "at most"),
    (attribute({"length": {"min": -1}}), "attributes.a.length.min", "expected 0 or more, got -1"),
    (attribute({"length": {"min": 9, "max": 3}}), "attributes.a.length", "min (9) is greater than max (3)"),
    (attribute({"length": {"mid": 9, "max": 3}}), "attributes.a.length", "mid (9) is greater than max (3)"),
    (attribute({"list": 3}), "attributes.a.list", "expected true, false or an object"),
    (attribute({"list": {"max": 0}}), "attributes.a.list.max", "1 or more"),
    (attribute({"value": {"min": 1}}), "attributes.a.value", "only numbers and dates"),
    (attribute({"type": "int", "value": {"min": "1"}}), "attributes.a.value.min", "expected a number"),
    (attribute({"type": "int", "value": {"max": float("nan")}}), "attributes.a.value.max", "finite"),
    (attribute({"type": "date", "value": {"min": 2026}}), "attributes.a.value.min", "a date"),
    (attribute({"prefer": {"regexes": "["}}), "attributes.a.prefer.regexes[0]", "not a regular"),
    (attribute({"greaterThan": "n"}), "attributes.a.greaterThan", "this is a string"),
    (attribute({"type": "int", "greaterThan": "m"}), "attributes.a.greaterThan", "Allowed: n."),
    (attribute({"type": "int", "greaterThan": "a"}), "attributes.a.greaterThan", "no record can have a > a"),
    (attribute({"type": "int", "attributes": {"b": "int"}}), "attributes.a.type", "a nested record cannot"),
    (attribute({"attributes": {"b": "itn"}}), "attributes.a.attributes.b.type", 'Did you mean "int"?'),
    ({"example": {"a": None}}, "example.a", "does not show its type"),
    ({"example": {"a": {"b": []}}}, "example.a.b", "does not show its type"),
    (top(example={"nmae": "x"}), "example.nmae", 'Did you mean "name"?'),
    (top(example={"name": ["x", "y"]}), "example.name", "expected one value"),
    (attribute("date") | {"example": {"a": "March"}}, "example.a", 'a date such as "2026-03-01"'),
    (attribute("float") | {"example": {"a": "cheap"}}, "example.a", "expected a number"),
    (top(webpages="https://a.example/"), "webpages", "expected a list"),
    (top(webpages=[{"output": "a.json"}]), "webpages[0].url", "required"),
    (top(webpages=["htps://a.example/"]), "webpages[0].url", 'Did you mean "https"?'),
    (top(webpages=["https:///a"]), "webpages[0].url", "has no host"),
    (top(webpages=["a.example/list"]), "webpages[0].url", "A URL starts with https://"),
    (top(pagination=3), "pagination", "expected true, false or an object"),
    (top(pagination={"maxPages": 0}), "pagination.maxPages", "expected 1 or more, got 0"),
    (top(pagination={"max_pages": 2}), "pagination.max_pages", 'Did you mean "maxPages"?'),
    (top(key=["nam"]), "key", 'Did you mean "name"?'),
    (top(locale="german"), "locale", "language tag"),
    (top(detail={"link": "url"}), "detail", 'needs "attributes"'),
    (top(detail={"link": "name", "article": True}), "detail.link", "Allowed: url."),
    (attribute("int") | {"detail": {"article": True}}, "detail.link", "no link to follow"),
    (top(detail={"attributes": {"name": "string"}}), "detail.attributes.name", "rename one"),
    (top(sites={"s.example/list": {}}), "sites.s.example/list", 'such as "s.example"'),
    (top(sites={"s.example": {}, "S.example": {}}), "sites.S.example", "the same site"),
    (site(render="alwys"), "sites.s.example.render", 'Did you mean "always"?'),
    (site(record="li["), "sites.s.example.record.css", "not a CSS selector"),
    (site(record="li::text"), "sites.s.example.record.css", "must select elements"),
    (site(within="//ul["), "sites.s.example.within.xpath", "not valid XPath"),
    (site(next={"css": "a", "xpath": "a"}), "sites.s.example.next", "not both"),
    (site(attributes={"nam": {"css": "b"}}), "sites.s.example.attributes.nam", 'Did you mean "name"?'),
    (site(attributes={"name": "h2 > a"}), "sites.s.example.attributes.name", '{"css": "h2 > a"}'),
    (site(attributes={"name": {"xpath": "nope()"}}), "sites.s.example.attributes.name.xpath", "XPath"),
]
# fmt: on


@pytest.mark.parametrize(("spec", "place", "problem"), REFUSALS)
def test_a_mistake_is_named_with_its_place(spec, place, problem):
    with pytest.raises(SpecError) as refusal:
        Spec.load(spec)
    assert refusal.value.place == place
    assert problem in refusal.value.problem


def test_the_message_begins_with_the_file_and_survives_pickling(tmp_path):
    file = tmp_path / "shop.json"
    file.write_text('{"attributes": {"price": "prise"}}')
    with pytest.raises(SpecError) as refusal:
        Spec.load(file)
    message = str(pickle.loads(pickle.dumps(refusal.value)))
    assert message.startswith(f'{file}: attributes.price.type: unknown type "prise". Did you mean "price"?')


def test_a_dict_that_holds_itself():
    spec = {}
    spec["attributes"] = spec
    with pytest.raises(SpecError, match="nested more than"):
        Spec.load(spec)
