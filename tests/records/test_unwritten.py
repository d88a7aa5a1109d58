"""Values that a record holds without writing them out: in icons, form fields and links."""

import pytest

from model_scraper import Signature, analyze
from tests.records.pages import NAMES, PRICES, URL, each, page, rows, table, zipped

PEOPLE = ["Mia Holt", "Tom Reyes", "Ada Lund", "Ben Okafor"]
CITIES = ["Leeds", "Porto", "Malmö", "Osaka"]
NUMBERS = [4411, 902, 17, 6630]
ANSWERS = [True, False, False, True]
CARD = '<div class="card"><h3>{}</h3>{}<p class="price">${}</p></div>'


def stars(lit, unlit):
    return lambda n: "<div>" + f'<i class="{lit}"></i>' * n + f'<i class="{unlit}"></i>' * (5 - n) + "</div>"


def named_stars(n):
    word = ["", "One", "Two", "Three", "Four", "Five"][n]
    return f'<p class="star-rating {word}">' + '<i class="icon-star"></i>' * 5 + "</p>"


RATINGS = {
    "a word in a class": named_stars,
    "a figure in a class": lambda n: f'<span class="rating rating-{n}"></span>',
    "a bar": lambda n: f'<div class="rating"><span style="width:{20 * n}%"></span></div>',
    "marked when empty": stars("fas fa-star", "far fa-star"),
    "marked when full": stars("star checked", "star"),
}


@pytest.mark.parametrize("write", RATINGS.values(), ids=RATINGS)
def test_a_rating_in_stars(write):
    main = each(CARD, NAMES, map(write, [3, 5, 1, 4]), PRICES)
    assert rows(main, {"name": "string", "rating": "int"}) == zipped(NAMES, [3, 5, 1, 4])


@pytest.mark.parametrize("write", [named_stars, stars("star checked", "star")])
def test_five_unmarked_stars_are_no_rating_where_others_are_marked(write):
    main = each(CARD, NAMES, map(write, [3, 0, 5, 4]), PRICES)
    assert rows(main, {"name": "string", "rating": "int?"}) == zipped(NAMES, [3, None, 5, 4])


def test_half_stars():
    marks = [f'<i class="a-icon a-star-{name}"></i>' for name in ("4-5", "3", "2-5", "5")]
    found = rows(each(CARD, NAMES, marks, PRICES), {"name": "string", "rating": "float"})
    assert found == zipped(NAMES, [4.5, 3.0, 2.5, 5.0])


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ('<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'),
        ('<input type="checkbox" checked>', '<input type="checkbox">'),
        ('<div aria-checked="true"><svg></svg></div>', '<div aria-checked="false"><svg></svg></div>'),
    ],
)
def test_a_tick_under_its_header_and_not_the_box_that_selects_the_row(yes, no):
    ticks = [yes if answer else no for answer in ANSWERS]
    main = table(
        ("", "Name", "City", "Remote"), *zipped(['<input type="checkbox">'] * 4, PEOPLE, CITIES, ticks)
    )
    assert rows(main, {"name": "string", "remote": "bool"}) == zipped(PEOPLE, ANSWERS)


def test_stock_in_a_cards_class():
    states = ["instock" if answer else "outofstock" for answer in ANSWERS]
    main = each('<div class="product {}"><h3>{}</h3><p>${}</p></div>', states, NAMES, PRICES)
    assert rows(main, {"name": "string", "in_stock": "bool"}) == zipped(NAMES, ANSWERS)


def test_swatches():
    colours = [["Red", "Navy"], ["Black"], ["Olive", "Red", "White"], ["Navy", "Grey"]]
    swatches = ["<div>" + each('<span class="swatch" title="{}"></span>', own) + "</div>" for own in colours]
    found = rows(each(CARD, NAMES, swatches, PRICES), {"name": "string", "colours": "string[]"})
    assert found == zipped(NAMES, colours)


def test_the_chosen_option_of_an_editable_cell():
    menus = [f"<select><option>Oslo</option><option selected>{city}</option></select>" for city in CITIES]
    main = table(("Name", "City"), *zipped(PEOPLE, menus))
    assert rows(main, {"name": "string", "city": "string"}) == zipped(PEOPLE, CITIES)


def test_an_email_and_a_phone_that_only_their_links_hold():
    emails = [f"{name.split()[0].lower()}@firm.example" for name in PEOPLE]
    phones = [f"+44113496{number:04}" for number in NUMBERS]
    card = '<div><h3>{}</h3><p>{}</p><a href="mailto:{}?subject=Hi">Write</a> <a href="tel:{}">Call</a></div>'
    found = rows(
        each(card, PEOPLE, CITIES, emails, phones), dict.fromkeys(["name", "email", "phone"], "string")
    )
    assert found == zipped(PEOPLE, emails, phones)


@pytest.mark.parametrize("link", ["/people/{1}/profile", "/show?id={1}&tab=2"])
def test_an_id_in_the_records_link(link):
    main = each(f'<div><h3><a href="{link}">{{0}}</a></h3><p>{{2}}</p></div>', PEOPLE, NUMBERS, CITIES)
    assert rows(main, {"name": "string", "id": "int"}) == zipped(PEOPLE, NUMBERS)


def test_a_files_name_that_is_cut_short_is_whole_in_its_link():
    files = ["notes.txt", "minutes-of-the-spring-meeting.docx", "plan.pdf", "data-2024.csv"]
    shown = [name if len(name) < 20 else name[:17] + "..&gt;" for name in files]
    lines = each('<a href="{}">{}</a>      02-Mar-2024 10:15       {}\n', files, shown, NUMBERS)
    assert rows(f"<pre>{lines}</pre>", {"name": "string", "size": "int"}) == zipped(files, NUMBERS)


def test_a_stored_signature_reads_the_stars_of_the_next_page():
    spec = "name,rating:int"
    first, second = (
        page(each(CARD, NAMES, map(named_stars, own), PRICES)) for own in ([3, 5, 1, 4], [2, 2, 4, 5])
    )
    stored = Signature.from_dict(analyze(first, spec, URL).signature.to_dict())
    later = analyze(second, spec, URL, signature=stored)
    assert later.reused
    assert [record["rating"] for record in later.records] == [2, 2, 4, 5]
