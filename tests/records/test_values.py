"""Each record gets its own values, of the right type, and never a neighbour's."""

from datetime import date
from decimal import Decimal

import pytest

from model_scraper import extract
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, each, page, rows, table, zipped


def priced(*texts):
    return each('<div class="card"><h3>{}</h3><p>{}</p></div>', NAMES, texts)


def decimals(*texts):
    return [None if text is None else Decimal(text) for text in texts]


PRICED = {
    "all equal": (["$2.00"] * 4, "en", ["2", "2", "2", "2"]),
    "after a count or an old price": (
        ["3 packs from $120", "<s>$90</s> $45", "$64", "$7.80"],
        "en",
        ["120", "45", "64", "7.80"],
    ),
    "a thousands dot": (
        ["2.150 €", "1.049,00 €", "18,90 €", "11.000 €"],
        "de",
        ["2150", "1049", "18.90", "11000"],
    ),
    "split over elements": (
        [
            f"<i>$</i><span>{d}</span><sup>{c}</sup>"
            for d, c in (("14", "99"), ("3", "45"), ("210", "00"), ("8", "05"))
        ],
        "en",
        ["14.99", "3.45", "210", "8.05"],
    ),
    "beside a unit price": (
        [
            f"<span>({unit} €/kg)</span> <span>{p} €</span>"
            for unit, p in (("9,80", "4,90"), ("3,10", "6,20"), ("22,00", "2,20"), ("1,50", "7,50"))
        ],
        "de",
        ["4.90", "6.20", "2.20", "7.50"],
    ),
    "beside one without tax": (
        [f"<span>£{net} ex VAT</span><br><span>£{net * 12 // 10}</span>" for net in (10, 25, 40, 55)],
        "en",
        ["12", "30", "48", "66"],
    ),
    "in Arabic figures": (["١٢٠ ر.س", "٤٥ ر.س", "٦٤ ر.س", "٧ ر.س"], "ar", ["120", "45", "64", "7"]),
}


@pytest.mark.parametrize(("texts", "lang", "expected"), PRICED.values(), ids=PRICED)
def test_prices(texts, lang, expected):
    assert rows(priced(*texts), PRODUCT, lang=lang) == zipped(NAMES, decimals(*expected))


def test_a_missing_value_stays_with_its_own_record():
    found = rows(priced("$5.00", "", "$7.25", "$3.10"), {"name": "string", "price": "price?"})
    assert found == zipped(NAMES, decimals("5", None, "7.25", "3.10"))


def test_an_old_price_only_where_there_is_one_and_the_currency_everywhere():
    main = priced("€5.00", "<del>€12.00</del> <b>€9.00</b>", "€7.25", "€3.10")
    found = rows(main, {"price": "price", "old_price": "price?", "currency": "currency?", "name": "string"})
    assert found == zipped(
        decimals("5", "9", "7.25", "3.10"), decimals(None, "12", None, None), ["EUR"] * 4, NAMES
    )


def test_a_lone_amount_is_the_price_whatever_its_class():
    main = priced(*(f'<span class="regular-price">${price}</span>' for price in PRICES))
    assert rows(main, {**PRODUCT, "old_price": "price?"}) == zipped(NAMES, PRICES, [None] * 4)


def test_a_column_settles_three_decimals():
    main = table(("Metal", "Density"), ("Iron", "7.874"), ("Lithium", "0.534"), ("Gold", "19.3"))
    assert rows(main, {"metal": "string", "density": "float"}) == [
        ("Iron", 7.874),
        ("Lithium", 0.534),
        ("Gold", 19.3),
    ]


def test_several_labelled_values_in_one_text():
    main = each("<div>Boat: {}, Berths: {}</div>", ["Petrel", "Grey heron", "Tern"], [4, 12, 2])
    assert rows(main, {"boat": "string", "berths": "int"}) == [("Petrel", 4), ("Grey heron", 12), ("Tern", 2)]


def test_several_values_between_bars():
    places, kinds = (
        ["Leeds", "Lisbon", "Hamburg", "Dublin"],
        ["Full-time", "Part-time", "Contract", "Full-time"],
    )
    main = each("<li><h3>{}</h3><p>{} | {}</p></li>", HEADLINES, kinds, places)
    found = rows(f"<ul>{main}</ul>", {"title": "string", "location": "string", "employment_type": "string"})
    assert found == zipped(HEADLINES, places, kinds)


def test_values_are_found_by_their_label_when_rows_shift():
    facts = [
        "<li>Colour: red</li><li>Material: oak</li>",
        "<li>Material: tin</li>",
        "<li>Colour: blue</li><li>Material: slate</li>",
        "<li>Origin: Porto</li><li>Colour: tan</li><li>Material: cork</li>",
    ]
    found = rows(
        each("<div><h3>{}</h3><ul>{}</ul></div>", NAMES, facts),
        {"name": "string", "colour": "string?", "material": "string"},
    )
    assert found == zipped(NAMES, ["red", None, "blue", "tan"], ["oak", "tin", "slate", "cork"])


def test_numbers_are_found_by_their_unit():
    facts = ["3 beds 2 baths", "1 bath", "4 beds 3 baths", "1 bed 1 bath"]
    found = rows(
        each("<div><h3>{}</h3><p>{}</p></div>", NAMES, facts),
        {"name": "string", "baths": "int", "beds": "int?"},
    )
    assert found == zipped(NAMES, [2, 1, 3, 1], [3, None, 4, 1])


def test_a_label_in_singular_and_plural_is_no_value():
    item = "<li><span>{}</span> <span>{}</span> <span>{}</span></li>"
    main = each(
        item, [1, 4, 1, 9], ["reply", "replies", "reply", "replies"], ["kitfox", "m_oss", "bramble", "yew7"]
    )
    assert rows(f"<ul>{main}</ul>", {"replies": "int", "nick": "string"}) == [
        (1, "kitfox"),
        (4, "m_oss"),
        (1, "bramble"),
        (9, "yew7"),
    ]


def test_a_text_cut_short_comes_whole_from_its_tooltip():
    main = each(
        '<div><a href="/n/{}" title="{}">{}…</a></div>', range(4), HEADLINES, [h[:18] for h in HEADLINES]
    )
    assert [row[0] for row in rows(main, {"title": "string", "url": "url"})] == HEADLINES


def test_a_date_for_machines_beats_a_relative_one():
    days = [date(2025, 11, day) for day in (20, 18, 11, 2)]
    main = each(
        '<div><h3>{}</h3>Date: <time datetime="{}">{} days ago</time></div>', HEADLINES, days, [2, 4, 11, 20]
    )
    assert rows(main, {"title": "string", "date": "date"}) == zipped(HEADLINES, days)


def test_lists_of_none_one_and_many():
    tags = [["kitchen", "wood", "storage"], [], ["stone"], ["table", "cork"]]
    lists = [each("<li>{}</li>", words) for words in tags]
    main = each('<div><h3>{}</h3><ul class="tags">{}</ul></div>', NAMES, lists)
    assert rows(main, {"name": "string", "tags": "string[]?"}) == zipped(NAMES, tags)


def test_english_names_on_a_page_in_another_language():
    main = table(
        ("Verlag", "Seiten", "Titel", "Autor"),
        ("Nordlicht", 212, "Das Moor", "Jan Roth"),
        ("Edition Ufer", 96, "Am Deich", "Eva Lind"),
    )
    found = rows(
        main, {"title": "string", "author": "string", "publisher": "string", "pages": "int"}, lang="de"
    )
    assert found == [("Das Moor", "Jan Roth", "Nordlicht", 212), ("Am Deich", "Eva Lind", "Edition Ufer", 96)]


def test_meaning_tells_look_alike_fields_apart():
    firms, towns = ["Acme Ltd", "Norda GmbH", "Pine Inc.", "Vela S.A."], ["Berlin", "Madrid", "Oslo", "Turin"]
    main = each("<div><h3>{}</h3><span>{}</span> <span>{}</span></div>", HEADLINES, towns, firms)
    assert rows(main, {"company": "string", "city": "string", "title": "string"}) == zipped(
        firms, towns, HEADLINES
    )


def test_paired_names_keep_their_sides_whatever_the_order_of_the_spec():
    main = each("<li><h3>{}</h3><p>Salary {}k–{}k</p></li>", HEADLINES, [30, 41, 52, 28], [36, 55, 60, 33])
    found = rows(f"<ul>{main}</ul>", {"salary_max": "int", "title": "string", "salary_min": "int"})
    assert found[1] == (55000, HEADLINES[1], 41000)


def test_two_scores_share_one_text():
    teams = [("Saltby", "Port Ash"), ("Wrenmouth", "Oakham"), ("Elm Town", "Saltby")]
    main = (
        "<table>"
        + each("<tr><td>{0[0]}</td><td>{1}</td><td>{0[1]}</td></tr>", teams, ["2:1", "0:0", "1:3"])
        + "</table>"
    )
    found = extract(page(main), "football", URL)
    assert [(r["home"], r["away"], r["home_score"], r["away_score"]) for r in found][::2] == [
        ("Saltby", "Port Ash", 2, 1),
        ("Elm Town", "Saltby", 1, 3),
    ]


def test_a_pattern_finds_a_piece_but_cuts_no_word():
    main = table(
        ("Currency", "Rate"), ("Rouble (100 RUB)", "3.21"), ("Euro (EUR)", "2.35"), ("DOLLAR (USD)", "2.09")
    )
    assert rows(main, {"code": {"regexes": ["^[A-Z]{3}$"]}, "rate": "float"}) == [
        ("RUB", 3.21),
        ("EUR", 2.35),
        ("USD", 2.09),
    ]


def test_a_value_group_picks_its_part():
    main = each("<div><h3>{}</h3><p>Part DS{}, loose</p></div>", NAMES, ["0072", "0131", "2210", "0009"])
    found = rows(main, {"name": "string", "part": {"regexes": [r"Part [A-Z]+(?<value>\d+)"]}})
    assert found == zipped(NAMES, ["0072", "0131", "2210", "0009"])


def test_a_spec_in_the_original_format():
    spec = {
        "webpages": [{"url": URL, "output": "out/paints.json"}],
        "attributes": {
            "name": {"type": "string", "regexes": ["^([A-Z][a-z]+)$"]},
            "code": {"type": "string", "regexes": [r"^#[\dA-F]{6}$"], "length": {"min": 7, "max": 7}},
            "more": {"type": "string", "regexes": ["^Mix$"], "labelDetection": False, "dontExtract": True},
        },
    }
    main = each(
        "<div><i>{}</i><i>{}</i><i>Mix</i></div>",
        ["Plum", "Khaki", "Navy"],
        ["#DDA0DD", "#F0E68C", "#000080"],
    )
    assert extract(page(main), spec)[1:] == [
        {"name": "Khaki", "code": "#F0E68C"},
        {"name": "Navy", "code": "#000080"},
    ]


def test_bools_from_words_and_from_a_badge():
    stock = ["In stock", "Sold out", "In stock", "In stock"]
    badges = ["", "", '<b class="badge">Organic</b>', ""]
    main = each("<div><h3>{}</h3><p>{}</p>{}</div>", NAMES, stock, badges)
    found = rows(main, {"name": "string", "available": "bool", "organic": "bool"})
    assert found == zipped(NAMES, [True, False, True, True], [False, False, True, False])


def test_the_real_picture_behind_lazy_loading():
    main = each('<div><img src="/blank.gif" data-src="/p/{}.svg"><h3>{}</h3></div>', range(4), NAMES)
    assert rows(main, {"name": "string", "image": "image?"})[2] == (NAMES[2], "https://shop.example/p/2.svg")


def test_limits_leave_a_record_out():
    spec = {"name": "string", "price": {"type": "price", "value": {"max": 30}}}
    assert [name for name, _ in rows(priced(*(f"${p}" for p in PRICES)), spec)] == [*NAMES[:2], NAMES[3]]


def test_the_upper_end_of_a_range_by_name_alone():
    main = each("<li><h3>{}</h3><p>€{},000 – €{},000</p></li>", HEADLINES, [30, 41, 52, 28], [36, 55, 60, 33])
    found = rows(f"<ul>{main}</ul>", {"title": "string", "salary_max": "price"})
    assert [top for _, top in found] == [36000, 55000, 60000, 33000]


def test_a_labelled_value_ends_at_a_bar():
    hosts = ["Ada Finch", "Omar Haddad", "Lena Weiss", "Tom Reed"]
    main = each("<div><h3>{}</h3><p>Host: {} | {} min</p></div>", HEADLINES, hosts, [31, 48, 25, 52])
    assert rows(main, {"title": "string", "host": "string"}) == zipped(HEADLINES, hosts)


def test_a_date_a_time_and_a_place_in_one_text():
    main = each("<li>{} May 2026, 18:30, Town Hall, Room 4</li>", [4, 11, 18, 25])
    found = rows(f"<ul>{main}</ul>", {"date": "date", "time": "string", "location": "string"})
    assert found[1] == (date(2026, 5, 11), "18:30", "Town Hall, Room 4")


def test_a_table_that_uses_both_decimal_marks_groups_nothing():
    main = table(
        ("Code", "Rate"),
        ("INR", "0.025"),
        ("ILS", "0,470"),
        ("JOD", "2,360"),
        ("BND", "1.08"),
        ("THB", "0.05"),
    )
    assert dict(rows(main, {"code": "string", "rate": "float"}))["JOD"] == 2.36


def test_round_prices_in_a_currency_with_three_decimals():
    goods = {"Théière": 45, "Plateau": 120, "Tajine": 68, "Lanterne": 210}
    cards = "".join(
        f'<li><h3>{name}</h3><b class="price">{sum_},000 TND</b></li>' for name, sum_ in goods.items()
    )
    records = extract(f'<html lang="fr"><ul>{cards}</ul>', "name,price:price")
    assert {record["name"]: record["price"] for record in records} == goods
