"""The generator's own promises; the engine's tests rely on them."""

from collections import Counter
from datetime import datetime
from urllib.parse import urljoin

import pytest
from lxml import html

from model_scraper.spec import Spec
from model_scraper.values.booleans import read_bool
from model_scraper.values.dates import day_first, find_dates, to_date
from model_scraper.values.numbers import decimal_mark, find_numbers, to_decimal
from tests.generator import SHAPES, generate
from tests.generator.dice import Dice
from tests.generator.kinds import KINDS, fields_of
from tests.generator.listing import Listing
from tests.generator.voice import LOCALES, Voice, labels, vocabulary


@pytest.fixture(scope="module")
def cases():
    return [generate(seed) for seed in range(400)]


def test_a_seed_gives_one_case():
    assert generate(7) == generate(7)
    assert generate(7).html != generate(8).html


def test_every_shape_kind_and_locale_occurs(cases):
    assert {trait for case in cases for trait in case.traits} >= {*SHAPES, *KINDS, *LOCALES}


def test_every_language_has_every_word():
    for tag in LOCALES:
        assert vocabulary(tag[:2]).keys() == vocabulary("en").keys()
        assert labels(tag[:2]).keys() == labels("en").keys()


def test_no_two_fields_of_a_kind_share_a_name():
    for kind in KINDS:
        names = [name for field in fields_of(kind) for name in field.names]
        assert len(names) == len(set(names)), kind


def read_column(texts, kind, language):
    if kind == "bool":
        return [read_bool(text) for text in texts]
    if kind == "date":
        found = [find_dates(text, language)[0] for text in texts]
        return [to_date(day, day_first(found, language), datetime(2025, 10, 14)) for day in found]
    found = [find_numbers(text)[0] for text in texts]
    return [to_decimal(number, decimal_mark(found, language)) for number in found]


@pytest.mark.parametrize("kind", KINDS)
def test_typed_values_read_back_from_their_texts(kind):
    for seed in range(6):
        voice = Voice(Dice(f"{kind} {seed}"))
        listing = Listing(voice, kind, "https://site.example/", 6)
        for key, type_name in listing.types.items():
            if type_name in ("int", "float", "price", "date", "bool"):
                held, texts = zip(*(row[key] for row in listing.rows if row[key]), strict=True)
                assert read_column(texts, type_name, voice.tag) == list(held), texts


def test_records_fit_their_spec(cases):
    for case in cases:
        Spec.load(case.spec)
        attributes = case.spec["attributes"]
        assert max(Counter(map(repr, case.records)).values()) == 1
        for record in case.records:
            assert list(record) == list(attributes)
            assert all(attributes[name].get("optional") for name in record if record[name] in (None, []))


def test_texts_and_addresses_are_on_the_page(cases):
    for case in cases:
        root = html.fromstring(case.html)
        text = " ".join([root.text_content(), *root.xpath("//@title")])
        links = {urljoin(case.url, href) for href in root.xpath("//a/@href")}
        assert case.next_url is None or case.next_url in links
        for name, attribute in case.spec["attributes"].items():
            for value in filter(None, (record[name] for record in case.records)):
                if attribute.get("type") == "string":
                    assert all(item in text for item in (value if attribute.get("list") else [value]))
                elif attribute.get("type") == "url":
                    assert value in links or value in text
                elif attribute.get("type") == "image":
                    assert value.rpartition("/")[2] in case.html
