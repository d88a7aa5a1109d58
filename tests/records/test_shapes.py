"""However a list is built, its records come out."""

from datetime import date

import pytest

from model_scraper import extract
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, cards, each, page, rows, table, zipped

SHAPES = {
    "cards": cards(),
    "runs of siblings": each("<h3>{}</h3><p>${}</p>", NAMES, PRICES),
    "a definition list": "<dl>" + each("<dt>{}</dt><dd>${}</dd>", NAMES, PRICES) + "</dl>",
    "two rows a record": "<table>"
    + each("<tr><td><b>{}</b></td></tr><tr><td>Now ${}</td></tr><tr></tr>", NAMES, PRICES)
    + "</table>",
    "lines between brs": "<p>" + each("{} ${}<br>", NAMES, PRICES) + "</p>",
    "blocks between rules": each("<b>{}</b><br>${}<hr>", NAMES, PRICES),
    "preformatted text": "<pre>" + each("{:<28}${}\n", NAMES, PRICES) + "</pre>",
    "the cells of a CSS grid": '<div class="g">'
    + each("<div>{}</div><div>${}</div>", NAMES, PRICES)
    + "</div>",
    "two containers": f"<section>{cards(NAMES[:2], PRICES[:2])}</section>"
    f"<div><div>{cards(NAMES[2:], PRICES[2:])}</div></div>",
    "a table": table(("Product", "Price"), *zipped(NAMES, [f"${p}" for p in PRICES])),
    "a table that runs across": table(("Name", *NAMES), ("Price", *(f"${p}" for p in PRICES))),
    "a table for each record": "<table>"
    + each("<tr><td><table><tr><td>{}</td><td>${}</td></tr></table></td></tr>", NAMES, PRICES)
    + "</table>",
    "rows kept open by a stray tag": "<table>"
    + each("<tr><td>{}</td><td>${}</td><x:>", NAMES, PRICES)
    + "</table>",
    "a header row of divs": '<div class="r"><div>Name</div><div>Price</div></div>'
    + each('<div class="r"><div>{}</div><div>{}</div></div>', NAMES, PRICES),
    "300 elements deep": "<div>" * 300 + cards() + "</div>" * 300,
}


@pytest.mark.parametrize("main", SHAPES.values(), ids=SHAPES)
def test_shape(main):
    assert rows(main, PRODUCT) == zipped(NAMES, PRICES)


def test_a_minified_page_that_leaves_out_every_tag_it_may():
    html = "<!doctype html><title>x</title><ul>" + each("<li><h3>{}</h3><p>${}", NAMES, PRICES) + "</ul>"
    assert [tuple(record.values()) for record in extract(html, {"attributes": PRODUCT})] == zipped(
        NAMES, PRICES
    )


def test_a_list_of_one():
    assert rows(cards(NAMES[:1], PRICES[:1]), PRODUCT) == [(NAMES[0], PRICES[0])]


def test_rows_of_cards_are_not_the_records():
    names = [f"{name} {size}" for size in ("mini", "midi", "maxi") for name in NAMES]
    main = "".join(cards(names[start : start + 3], (PRICES * 3)[start : start + 3]) for start in (0, 3, 6, 9))
    assert rows(main, PRODUCT) == zipped(names, PRICES * 3)


def test_a_lead_story_in_a_layout_of_its_own():
    texts = [f"{headline}, said the council on Monday, and more is to follow soon." for headline in HEADLINES]
    lead = f'<section class="top"><header><h1>{HEADLINES[0]}</h1></header><div>{texts[0]}</div></section>'
    main = lead + each("<article><h2>{}</h2><p>{}</p></article>", HEADLINES[1:], texts[1:])
    assert rows(main, {"title": "string", "summary": "string"}) == zipped(HEADLINES, texts)


def test_a_run_starts_where_the_first_one_does():
    days = [date(2026, 3, day) for day in (9, 7, 4, 2)]
    main = each('<span class="d">{}</span><h2><a href="/n/{}">{}</a></h2>', days, range(4), HEADLINES)
    assert rows(main, {"title": "string", "date": "date"}) == zipped(HEADLINES, days)


def test_group_headings_give_a_value_to_the_records_under_them():
    item = '<div class="show"><b>{}</b> <a href="/s">{}</a></div>'
    main = "<h2>4 May 2026</h2>" + each(item, ["18:00", "20:30"], HEADLINES[:2])
    main += "<h2>5 May 2026</h2>" + each(item, ["17:15", "21:00"], HEADLINES[2:])
    days = [date(2026, 5, day) for day in (4, 4, 5, 5)]
    expected = zipped(days, ["18:00", "20:30", "17:15", "21:00"], HEADLINES)
    assert rows(main, {"date": "date", "time": "string", "title": "string"}) == expected


def test_spanning_cells_and_two_header_rows():
    main = """<table>
      <tr><th rowspan=2>Coast</th><th rowspan=2>Harbour</th>
        <th colspan=2>Imports</th><th colspan=2>Exports</th></tr>
      <tr><th>Ships</th><th>Tonnes</th><th>Ships</th><th>Tonnes</th></tr>
      <tr><td rowspan=2>East</td><td>Saltby</td><td>14</td><td>9,100</td><td>11</td><td>7,250</td></tr>
      <tr><td colspan="">Wrenmouth</td><td>3</td><td>880</td><td>6</td><td>1,020</td></tr>
      <tr><td>West</td><td>Port Ash</td><td>27</td><td>30,400</td><td>22</td><td>18,600</td></tr></table>"""
    assert rows(main, {"export_tonnes": "int", "harbour": "string", "coast": "string"}) == [
        (7250, "Saltby", "East"),
        (1020, "Wrenmouth", "East"),
        (18600, "Port Ash", "West"),
    ]


def test_tables_under_much_the_same_header_are_one_list():
    main = table(("Name", "Price"), *zipped(NAMES[:2], PRICES[:2]))
    main += "<div hidden>" + table(("Name", "Prices"), *zipped(NAMES[2:], PRICES[2:])) + "</div>"
    assert rows(main, PRODUCT) == zipped(NAMES, PRICES)


def test_a_record_that_is_its_link_under_a_base_tag():
    main = each('<a href="{}.pdf">{}</a>', range(4), HEADLINES)
    links = [f"https://shop.example/papers/{n}.pdf" for n in range(4)]
    head = f'<meta name="keywords" content="{"paper, " * 900}"><base href="/papers/">'
    assert rows(main, {"title": "string", "url": "url"}, head=head) == zipped(HEADLINES, links)


def test_nested_records():
    offer = '<li class="offer"><span class="seller">{}</span> <span class="price">${}</span></li>'
    sellers = [["Hob & Co", "Pantry Ltd"], ["Pantry Ltd"], ["Larder", "Hob & Co", "Pantry Ltd"]]
    offers = [each(offer, names, PRICES[: len(names)]) for names in sellers]
    main = each('<div class="item"><h3>{}</h3><ul>{}</ul></div>', NAMES[:3], offers)
    nested = {"list": True, "attributes": {"seller": "string", "price": "price"}}
    assert extract(page(main), {"attributes": {"name": "string", "offers": nested}}, URL) == [
        {"name": name, "offers": [{"seller": s, "price": p} for s, p in zip(names, PRICES, strict=False)]}
        for name, names in zip(NAMES, sellers, strict=False)
    ]


def test_one_nested_record():
    item = '<li><h3>{}</h3><a class="author" href="/by/{}">{}</a></li>'
    writers = ["Ada Finch", "Omar Haddad", "Lena Weiss", "Tom Reed"]
    author = {"attributes": {"name": "string", "url": "url"}}
    found = rows(
        "<ul>" + each(item, HEADLINES, range(4), writers) + "</ul>", {"title": "string", "author": author}
    )
    assert found == [
        (title, {"name": name, "url": f"https://shop.example/by/{n}"})
        for n, (title, name) in enumerate(zipped(HEADLINES, writers))
    ]


def test_a_container_at_the_records_depth_gives_the_records_inside_it():
    names = [f"{word} {headline}" for word in ("Today:", "Later:") for headline in HEADLINES]
    story = '<div class="story"><h3 class="head"><a href="/n/{}">{}</a></h3></div>'
    main = each(story, range(6), names[:6]) + f'<div class="pair">{each(story, [6, 7], names[6:])}</div>'
    assert [title for title, _ in rows(main, {"title": "string", "url": "url"})] == names


def test_a_cell_under_two_headers_is_the_value_for_both():
    main = table(
        ("Film", "Director", "Writer"),
        ("Low Tide", "Ada Finch", "Tom Reed"),
        ("Moss", "Lena Weiss", "Omar Haddad"),
    )
    main = main.replace("</table>", '<tr><td>North</td><td colspan="2">Eva Lind</td></tr></table>')
    found = rows(main, {"film": "string", "director": "string", "writer": "string"})
    assert found[2] == ("North", "Eva Lind", "Eva Lind")


def test_a_very_wide_table_is_read_by_its_rows():
    weeks = range(150)
    header = ("Name", *(f"Week {week}" for week in weeks), "Price")
    lines = (
        (name, *(f"{(7 * row + 3 * week) % 50}.00" for week in weeks), f"${price}")
        for row, (name, price) in enumerate(zipped(NAMES, PRICES))
    )
    assert rows(table(header, *lines), PRODUCT) == zipped(NAMES, PRICES)


@pytest.mark.parametrize(
    "title", ['<span class="badge">New in</span> <span>{}</span>', '{} <i class="pill">Hot</i>']
)
def test_a_badge_in_some_titles_is_no_part_of_them(title):
    titles = [title.format(name) if n % 2 else f"<span>{name}</span>" for n, name in enumerate(NAMES)]
    main = each('<div class="item"><h3>{}</h3><p class="price">${}</p></div>', titles, PRICES)
    assert rows(main, PRODUCT) == zipped(NAMES, PRICES)
