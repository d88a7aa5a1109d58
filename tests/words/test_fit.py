import pytest

from model_scraper.words import name_of

COLUMNS = {
    "contact_person": ["Maria Schneider", "Dr. Tomáš Novák", "J. R. Okafor", "Ольга Иванова"],
    "employer": ["Nordwind Logistik GmbH", "Acme Holdings Ltd", "University of Leeds", "ООО Ромашка"],
    "city": ["Lyon", "Kraków", "Austin, TX", "Новосибирск"],
    "country": ["Deutschland", "Brazil", "日本", "Россия"],
    "address": ["12 Mill Road", "Lindenstraße 4, 10115 Berlin", "Calle Mayor 7", "ул. Ленина, 5"],
    "job_title": ["Senior Data Analyst", "Projektleiter Hochbau", "Night nurse", "Ingeniero civil"],
    "employment_type": ["Full-time", "Teilzeit", "CDI", "Full-time"],
    "fuel": ["Diesel", "Benzin", "Électrique", "Diesel"],
    "colour": ["Black", "Weiß", "Rojo", "Dark blue"],
    "summary": [
        "The council voted on Tuesday to close the old bridge for repairs until the end of next spring."
    ],
    "departure_time": ["08:15", "9:40 pm", "14h30", "23:05"],
    "published": ["2026-03-01", "4 March 2026", "2 days ago", "2026年3月1日"],
    "weekday": ["Monday", "Dienstag", "mer.", "Четверг"],
    "duration": ["2 h 15 min", "45 min", "3 days", "90 Minuten"],
    "phone": ["+44 20 7946 0000", "(555) 010-4477", "030 1234567"],
    "email": ["info@shop.example", "a.b@mail.example"],
    "website": ["https://shop.example/a", "www.shop.example"],
    "version": ["1.2.3", "v2.0", "10.4.1-beta"],
    "reference": ["AB-1042", "22-cv-0193", "X9/44"],
}
NUMBERS = {
    "rank": ["1", "2", "3", "4"],
    "year": ["1999", "2014", "1987", "2021"],
    "rating": ["4.5", "3,9", "4.8", "5.0"],
    "change": ["+0.25", "-1.10", "+3.02", "-0.40"],
    "views": ["1,204", "87", "15,330", "402"],
}


@pytest.mark.parametrize(
    ("name", "columns"), [(name, group) for group in (COLUMNS, NUMBERS) for name in group]
)
def test_a_name_fits_its_own_column_best(name, columns):
    fits = name_of(name).fits
    own = fits(columns[name])
    assert own > 0
    assert [other for other, values in columns.items() if other != name and fits(values) >= own] == []


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("author", COLUMNS["published"]),
        ("city", COLUMNS["employer"]),
        ("bedrooms", ["120", "85"]),
        ("year", ["12", "7"]),
    ],
)
def test_values_of_another_kind_count_against(name, values):
    assert name_of(name).fits(values) < 0


def test_nothing_known_gives_zero():
    assert name_of("xyzzy").kinds == {}
    assert name_of("xyzzy").fits(["Lyon"]) == 0
    assert name_of("city").fits([]) == name_of("city").fits(["", ""]) == 0


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("headline", "title"),
        ("product_name", "title"),
        ("company_name", "organisation"),
        ("seller_location", "place"),
        ("asked_by", "person"),
        ("postedAt", "date"),
        ("date_of_birth", "date"),
        ("first_high_tide", "time"),
        ("number_of_floors", "count"),
        ("flight_number", "code"),
        ("phone_number", "phone"),
        ("email_address", "email"),
        ("price_max_eur", "money"),
        ("percent_funded", "percent"),
        ("cook_time_minutes", "duration"),
        ("botanist", "person"),
        ("ornithologist", "person"),
        ("pack_qty", "count"),
        ("seats_left", "count"),
        ("max_guests", "count"),
        ("no_of_rooms", "count"),
        ("number_of_days", "count"),
        ("booth_no", "code"),
        ("amount_due", "money"),
        ("rent_limit", "money"),
        ("price_per_km", "money"),
        ("price_start", "money"),
        ("warranty_months", "duration"),
        ("contract_until", "date"),
        ("img_src", "url"),
        ("product_page", "url"),
        ("first_page", "count"),
        ("last_poster", "person"),
        ("is_furnished", "category"),
        ("Beschreibung", "long_text"),
        ("город", "place"),
    ],
)
def test_the_head_word_gives_the_kind(name, kind):
    kinds = name_of(name).kinds
    assert max(kinds, key=kinds.get) == kind


def test_a_string_is_no_count_unless_it_can_be_nothing_else():
    assert name_of("comment", (), "words").kinds == {"long_text": 1}
    assert name_of("bedrooms", (), "words").kinds == {"count": 1}


def test_a_hint_gives_the_kind_that_the_name_does_not():
    assert name_of("xyzzy", ("city",)).kinds == {"place": 1}
