import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.words import KINDS, TRAITS, name_of, traits_of
from model_scraper.words.glossary import glossary
from model_scraper.words.lists import word_lists


@pytest.mark.parametrize(
    "values",
    [
        {"job_type": "Full Time", "fuel_type": "Diesel", "colour": "Dark blue", "stock_note": "Sold out"},
        {"bedrooms": "3 beds", "bathrooms": "2 Badezimmer", "area": "74 m²", "review_count": "12 отзывов"},
        {"gearbox": "M/T", "fuel": "경유", "stock_note": "Only 2 left", "walk_time": "5 Min. zu Fuß"},
        {"user_rank": "Senior Member", "badge": "New", "delivery_info": "Versandkostenfrei", "size": "XL"},
    ],
)
def test_a_value_tells_its_own_attribute(values):
    for name, own in values.items():
        told = name_of(name).is_told_by
        assert told(own) > 0.5 > max(told(other) for other in values.values() if other != own), name


def test_an_ambiguous_word_tells_only_as_the_whole_value():
    told = name_of("badge").is_told_by
    assert told("Hot") > told("Hot chocolate") == 0


def test_a_caption_is_no_value_of_an_attribute_called_action():
    assert name_of("action").is_told_by("Buy now") == 0


@pytest.mark.parametrize(
    "text",
    ["Add to basket", "View seller's page", "Reply", "Jetzt kaufen", "В корзину", "詳細を見る", "More »"],
)
def test_a_caption_is_an_action(text):
    assert "action" in traits_of(text)


@pytest.mark.parametrize(
    "text",
    ["Book of Kells", "12 likes", "Add a flag that turns the cache off", "More Than Words", "東京都", "»"],
)
def test_data_is_no_action(text):
    assert "action" not in traits_of(text)


def test_a_name_has_the_concepts_of_its_words_and_hints():
    assert name_of("msrp", ("Verkäufer",)).concepts.keys() >= {"old", "price", "seller"}
    assert name_of("xyzzy").concepts == {}


def test_every_kind_and_list_of_values_is_known():
    assert {kind for concept in glossary().concepts.values() for kind in concept.kinds} <= set(KINDS)
    assert word_lists("nouns").keys() <= set(KINDS)
    assert word_lists("values").keys() <= {*TRAITS, *glossary().concepts}


_PIECES = st.sampled_from(
    ["12", "3.5", " ", "-", ":", "km", "Anna", "Lyon", "May", "€", "%", "@a.org", "新品"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=30) | st.lists(_PIECES, max_size=6).map("".join))
def test_any_value_has_known_traits_and_tells_in_range(text):
    assert traits_of(text) <= {*TRAITS, *word_lists("values")}
    assert 0 <= name_of("mileage_km").is_told_by(text) <= 1
