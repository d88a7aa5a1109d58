import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.words import Name, guess_name, name_of


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("price", "Price:"),
        ("old_price", "oldPrice"),
        ("reviews", "Review"),
        ("größe", "GRÖSSE"),
        ("价格", "价格"),
    ],
)
def test_the_whole_name_scores_one(name, text):
    assert name_of(name).match(text) == pytest.approx(1)


def test_a_hint_counts_as_the_name():
    assert name_of("xyzzy", ("list price",)).match("List prices") == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("living_area", "Wohnfläche:"),
        ("arrival_time", "Ankunftszeit"),
        ("date", "Дата"),
        ("review_count", "отзывов"),
        ("price", "السعر"),
        ("max_temperature", "最高気温"),
        ("students", "จำนวนนักเรียน"),
        ("author", "by"),
        ("mileage", "km"),
        ("bedrooms", "bds"),
        ("area", "m²"),
        ("area", "m2"),
        ("duration", "min"),
        ("discount", "%"),
        ("old_price", "product-card__oldPrice"),
        ("old_price", "UVP"),
        ("msrp", "List price"),
        ("zip_code", "PLZ"),
        ("goal_difference", "GD"),
        ("passing_yards", "Pass Yds"),
        ("quantity", "Qty"),
        ("qty", "Quantity"),
        ("preis", "Price"),
        ("цена", "Стоимость"),
        ("thread_count", "Wątki"),
        ("user_rank", "Benutzertitel"),
        ("assignee", "Исполнитель"),
        ("salary", "icon-banknote"),
        ("name", "event-card__title"),
        ("permalink", "link"),
        ("rent", "Price"),
        ("hoehe", "Height"),
        ("size", "groesse"),
        ("two_year_rate", "Rate, 2 years"),
        ("publisher", "Publisher / Series title"),
        ("latest_population", "Population (1 May 2020)"),
        ("agenda_link", "Agenda"),
        # None of these is in the glossary: initials, an abbreviation, a cognate, and the word table.
        ("mean_arterial_pressure", "MAP"),
        ("viscosity", "Visc."),
        ("polarisation", "Поляризация"),
        ("window", "Окно"),
    ],
)
def test_a_text_names_its_attribute(name, text):
    assert name_of(name).match(text) >= 0.55


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("buy", "Sell"),
        ("buy_rate", "Курс продажи"),
        ("cash_buy", "现钞卖出价"),
        ("min_price", "Max price"),
        ("home_team", "away-team"),
        ("start_date", "End date"),
        ("first_high_tide", "Bajamar"),
        ("arrival_time", "Abfahrtszeit"),
        ("old_price", "price--new"),
        ("wins", "Niederlagen"),
    ],
)
def test_an_opposite_does_not_match(name, text):
    assert name_of(name).match(text) == 0


def test_an_opposite_overrules_a_hint_unless_it_is_the_hint():
    assert name_of("home", ("team",)).match("awayTeam") == 0
    assert name_of("buy", ("sell",)).match("Sell rate") > 0.7


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("date", "data-id"),
        ("points", "pt-4"),
        ("duration", "h3"),
        ("area", "m-2"),
        ("location", "site-footer"),
        ("seller", "close-btn-handler"),
        ("type", "tooltip"),
        ("content", "justify-content-between"),
        ("text", "text-muted"),
        ("duration", "duration-200"),
        ("summary", "leading-[20px]"),
        ("colour", "hover:color-red"),
        ("area", "css-x9m2k"),
        ("price", "Kontakt"),
        ("price", ""),
        ("price", "price " * 50),
    ],
)
def test_styling_and_prose_name_nothing(name, text):
    assert name_of(name).match(text) < 0.2


@pytest.mark.parametrize(
    "headers",
    [
        {"date": "Date", "answer_date": "Answer date", "question_date": "Question date"},
        {"seller": "seller-name", "seller_location": "seller-address"},
        {"price": "card__price", "old_price": "card__price--was", "unit_price": "card__unit-price"},
        {"city": "Miasto", "region": "Województwo", "country": "Państwo", "postcode": "Kod pocztowy"},
        {"played": "Sp", "goals_for": "GF", "goals_against": "GA", "points": "Pkt"},
        {"open": "始値", "high": "高値", "low": "安値", "close": "終値", "volume": "出来高"},
        {"hearing_date": "Date", "meeting": "Meeting", "meeting_type": "Type"},
        {"eur_rate": "Евро", "usd_rate": "Доллар"},
        {"title": "제목", "author": "작성자", "views": "조회수", "posted": "등록일"},
    ],
)
def test_each_name_prefers_its_own_header(headers):
    for name, own in headers.items():
        match = name_of(name).match
        assert match(own) > max(match(other) for other in headers.values() if other != own), name


@pytest.mark.parametrize("text", ["List price", "UVP", "原价", "Grundpreis", "price-per-month"])
def test_another_price_is_much_less_the_price(text):
    assert 0 < name_of("price").match(text) < 0.6


@pytest.mark.parametrize(
    ("name", "text"),
    [("sealed_on", "Date"), ("proofread_by", "Author"), ("beekeeper", "Autor"), ("title", "Film")],
)
def test_the_general_word_for_a_kind_says_something(name, text):
    assert 0.3 < name_of(name).match(text) < 0.6


@pytest.mark.parametrize("text", ["product-image", "product-rating", "Product"])
def test_a_text_without_the_head_word_says_less_than_the_head_alone(text):
    match = name_of("product_weight").match
    assert 0 < match(text) < match("Weight") - 0.2


def test_a_distinguishing_word_outweighs_a_generic_one():
    match = name_of("seller_name").match
    assert 1 > match("Seller") > match("Name") > 0


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Wohnfläche:", "living_area"),
        ("Date de naissance", "birth_date"),
        ("Precio máximo", "max_price"),
        ("Preis (EUR)", "price"),
        ("Hora", "time"),
        ("Pts", "points"),
        ("最高気温", "max_temperature"),
        ("Date of birth", "date_of_birth"),
        ("Xyzzy", None),
        ("Preis xyzzy", None),
        ("P", None),
        ("2026", None),
        ("", None),
    ],
)
def test_guess_name(text, name):
    assert guess_name(text) == name


_PIECES = st.sampled_from(
    ["price", "old", "of", "by", "min", "2", "价", "買", "дата", "%", "_", " ", "zeit", "s"]
)
_TEXTS = st.text(max_size=30) | st.lists(_PIECES, max_size=6).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(_TEXTS, st.lists(_TEXTS, max_size=2), st.lists(_TEXTS, max_size=4))
def test_any_name_and_text_stay_in_range(text, hints, values):
    name = Name(text, tuple(hints))
    assert all(0 <= name.match(value) <= 1 for value in (text, *values))
    assert all(0 < strength <= 1 for strength in name.kinds.values())
    assert -1 <= name.fits(values) <= 1
    assert guess_name(text) != ""
