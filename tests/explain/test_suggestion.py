import json
import re
from datetime import date

import pytest

from model_scraper import analyze, extract, suggest
from model_scraper.explain.fields import COMMON
from model_scraper.wording import as_json
from tests.explain.pages import TWO_LISTS, URL, table
from tests.generator import generate
from tests.support import shops
from tests.support.language_model import BIRD, STONE, choosing, nameless, pairs


def records_by_suggestion(html):
    return extract(html, as_json(suggest(html, url=URL)), URL)


def test_the_main_list_wins_over_a_side_bar():
    found = [(r["name"], float(r["price"]), r["url"]) for r in records_by_suggestion(TWO_LISTS)]
    assert found == [
        (p["name"], p["price"], f"https://www.shop.example{p['url']}") for p in shops.products(10)
    ]


def test_headers_name_the_columns_in_english():
    rows = [("USD", "1,0812", "1,1044", "02.03.2026"), ("CHF", "0,9433", "0,9671", "03.03.2026")]
    rows += [("GBP", "0,8320", "0,8561", "14.03.2026"), ("SEK", "11,204", "11,5126", "15.03.2026")]
    html = '<html lang="de">' + table(["Währung", "Kauf", "Verkauf", "Datum"], rows)
    first = records_by_suggestion(html)[0]
    assert first | {"date": str(first["date"])} == {
        "currency": "USD",
        "buy": 1.0812,
        "sell": 1.1044,
        "date": "2026-03-02",
    }


def test_labels_classes_and_lists():
    posts = [("Tide tables", "Ann Lee", 3, "sea moon"), ("Kiln notes", "Bo Marsh", 41, "clay fire glaze")]
    posts += [("Hedge laying", "Cy Dunn", 7, "hazel"), ("Dry walls", "Di Rowe", 12, "stone lime")]
    html = shops.page(
        "".join(
            f'<article><h2>{title}</h2><p class="bold post-author">{author}</p><p>Comments: {count}</p><ul>'
            + "".join(f'<li class="chip">{tag}</li>' for tag in tags.split())
            + "</ul><button>Read</button></article>"
            for title, author, count, tags in posts
        )
    )
    assert records_by_suggestion(html) == [
        {"name": title, "author": author, "comments": count, "tags": tags.split()}
        for title, author, count, tags in posts
    ]


def test_a_list_in_the_pages_json_is_named_by_its_keys():
    items = [{"title": p["name"], "unitsSold": 100 + 7 * n} for n, p in enumerate(shops.products(8))]
    html = shops.page(f'<script type="application/json">{json.dumps({"items": items})}</script>')
    assert records_by_suggestion(html) == [{"title": i["title"], "units_sold": i["unitsSold"]} for i in items]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<p>Closed.</p>",
        "<ul>" + "".join(f'<li><a href="/{c}">{c * 5}</a> ({ord(c)})</li>' for c in "abcde"),
    ],
    ids=["menu alone", "one sentence", "filters"],
)
def test_no_list_is_better_than_a_menu(body):
    assert suggest(shops.page(body), url=URL) is None


def test_suggested_specs_give_the_lists_of_generated_pages():
    cases = [
        generate(seed, shape) for seed in range(4) for shape in ("cards", "table", "facts", "grid", "runs")
    ]
    suggestions = [suggest(case.html, url=case.url) for case in cases]
    counts = [len(extract(c.html, s, c.url)) if s else 0 for c, s in zip(cases, suggestions, strict=True)]
    assert sum(count == len(case.records) for count, case in zip(counts, cases, strict=True)) >= 17


def test_cards_of_which_one_has_a_badge():
    courses = [("Pottery", "Ann Lee", 89), ("Spanish", "Bo Marsh", 120), ("Yoga", "Cy Dunn", 35)]
    courses += [("Baking", "Di Rowe", 45)]
    html = "".join(
        f'<div class="card">{"<span class=badge>NEW</span>" * (n == 1)}<h3><a href="/{n}">{name}</a></h3>'
        f"<p>Tutor: {tutor}</p><div><b>€{price}.00</b> <i>{n + 2} places left</i></div></div>"
        for n, (name, tutor, price) in enumerate(courses)
    )
    found = [(record["name"], record["price"]) for record in records_by_suggestion(html)]
    assert found == [(name, price) for name, _, price in courses]


def test_a_word_before_a_date_names_it_only_if_it_can_mean_one():
    meetings = ["Planning Committee", "Full Council", "Allotments Group", "Finance and Audit"]
    html = "".join(
        f'<b>{name}</b><br>Held {day} March 2026<br><a href="/{day}.pdf">Minutes</a><br><br>'
        for day, name in enumerate(meetings, 4)
    )
    assert str(records_by_suggestion(html)[0]["date"]) == "2026-03-04"


def test_prices_of_which_one_is_a_word_are_still_prices_and_lose_no_record():
    courses = [("Pottery", "€89.00"), ("Spanish", "€120.50"), ("Yoga", "on request"), ("Baking", "€45.00")]
    html = "".join(
        f'<div><h3><a href="/{name}">{name} for beginners</a></h3><b>{price}</b></div>'
        for name, price in courses
    )
    assert [record["price"] for record in records_by_suggestion(html)] == [89, 120.5, None, 45]


MEMBERS = ["Ann Lee", "Bo Marsh", "Cy Dunn", "Di Rowe", "Ed Platt"]


def test_columns_that_nothing_names_are_each_given_once():
    rows = [(name, f"Q{n}x-{n * 7}k", 310 + 53 * n % 7) for n, name in enumerate(MEMBERS, 1)]
    records = records_by_suggestion(shops.page(table([], rows)))
    assert [tuple(record.values()) for record in records] == rows


def test_words_that_values_begin_with_are_no_name():
    rows = [(name, f"Price Street {n + 3}, North {name[-4:]}") for n, name in enumerate(MEMBERS)]
    first = records_by_suggestion(shops.page(table([], rows)))[0]
    assert "Price Street 3" in str(first) and not any("price" in name for name in first)


def test_a_time_keeps_its_form_and_a_constant_under_a_header_is_kept():
    rows = [(name, f"12:2{n}:59", "finished") for n, name in enumerate(MEMBERS)]
    first = records_by_suggestion(shops.page(table(["Pilot", "Start", "Status"], rows)))[0]
    assert first == {"pilot": "Ann Lee", "start": "12:20:59", "status": "finished"}


def test_a_second_link_is_named_by_the_text_that_it_is_on():
    html = "".join(
        f'<article><h2><a href="/notes/{n}">Notes from week {n} on the allotment</a></h2>'
        f'<a class="author" href="/people/{name[:2]}">{name}</a></article>'
        for n, name in enumerate(MEMBERS)
    )
    first = records_by_suggestion(shops.page(html))[0]
    assert first["url"].endswith("/notes/0") and first["author_url"].endswith("/people/An")


def test_a_post_of_several_paragraphs_is_one_text():
    said = ["The frost came early this year, and took the last of the beans with it."]
    said += ["We lifted the potatoes on Sunday; about half were worth keeping!"]
    said += ["Has anyone a barrow to lend? Mine lost its wheel by the gate."]
    said += ["Netting kept the pigeons off, though not the slugs, who had a fine summer."]
    said += ["Seed orders close at the end of the month, so tell me what you want."]
    posts = [(said * 2)[n : n + 1 + n % 4] for n in range(5)]
    html = "".join(
        f'<div class="post"><b class="author">{name}</b><div><p>{"</p><p>".join(lines)}</p></div></div>'
        for name, lines in zip(MEMBERS, posts, strict=True)
    )
    found = [list(record.values()) for record in records_by_suggestion(shops.page(html))]
    assert found == [[name, " ".join(lines)] for name, lines in zip(MEMBERS, posts, strict=True)]


def test_codes_times_and_durations_stay_text():
    rows = [(f"KR{n}00", f"{n + 6:02}:15", f"{n} hr {n}5 min", f"{n}1.{n}25") for n in range(1, 6)]
    records = records_by_suggestion('<html lang="en">' + table(["Model", "Starts", "Lasts", "Index"], rows))
    assert [tuple(record.values()) for record in records] == [(*row[:3], float(row[3])) for row in rows]


def test_fields_between_bars_are_offered_one_by_one():
    books = [("Salt Roads", "Ann Lee", "Heron Press"), ("Low Tide", "Bo Marsh", "Kiln Books")]
    books += [("Dry Walls", "Cy Dunn", "Hazel House"), ("Night Ferry", "Di Rowe", "Lime & Sons")]
    cards = (f'<li><h3><a href="/{n}">{t}</a></h3><p>{a} | {p}</p></li>' for n, (t, a, p) in enumerate(books))
    records = records_by_suggestion(shops.page(f"<ul>{''.join(cards)}</ul>"))
    assert [tuple(record.values())[:3] for record in records] == books


def test_a_language_model_names_the_columns_that_nothing_else_names():
    for name, author, order in ((BIRD, STONE, 1), (STONE, BIRD, -1)):
        llm = choosing(**dict.fromkeys(COMMON) | {"name": name, "author": author})
        records = extract(nameless(pairs()), suggest(nameless(pairs()), URL, llm=llm), URL)
        assert [(record["name"], record["author"]) for record in records] == [p[::order] for p in pairs()]
        assert len(llm.questions) == 1


def test_a_language_model_may_find_no_list():
    assert suggest(nameless(pairs()), URL, llm=lambda question: '{"list": null}') is None


def test_a_text_with_highlights_is_offered_whole():
    texts = [
        "<b>Tide</b> tables for the coast",
        "A guide to <b>tide</b> pools and <b>tide</b> lines",
        "When the <b>tide</b> turns",
    ]
    texts += ["Low <b>tide</b> walks, with a <b>tide</b> clock and a <b>tide</b> chart", "Spring <b>tide</b>"]
    hits = (
        f'<li><h3><a href="/{n}">Result of week {n} in brief</a></h3><p>{text}</p></li>'
        for n, text in enumerate(texts)
    )
    records = records_by_suggestion(shops.page(f"<ol>{''.join(hits)}</ol>"))
    assert [tuple(record.values())[1:-1] for record in records] == [(re.sub("</?b>", "", t),) for t in texts]


BEERS = ["Helles Lager", "Dunkler Bock", "Kellerbier", "Rauchweizen", "Festmärzen", "Altes Pils"]


def stock_list():
    days = ["2026-03-02", "NULL", "2026-01-15", "2025-12-30", "NULL", "2026-02-11"]
    kinds = ["Fass", "Dose", "NULL", "Flasche", "Fass", "Dose"]
    rows = zip(BEERS, [216, 14, 180, 36, 94, 150], days, kinds, strict=True)
    return '<html lang="de">' + table(["Name", "Bestand", "Geliefert", "Typ"], rows)


def test_null_is_no_value_and_leaves_a_column_its_type():
    records = [list(record.values()) for record in records_by_suggestion(stock_list())]
    assert records[1:3] == [["Dunkler Bock", 14, None, "Dose"], ["Kellerbier", 180, date(2026, 1, 15), None]]


def test_a_header_with_several_senses_is_a_count_above_whole_numbers():
    assert records_by_suggestion(stock_list())[0]["stock"] == 216


def test_a_delivery_date_under_a_foreign_header():
    assert extract(stock_list(), "name,delivered:date?", URL)[0]["delivered"] == date(2026, 3, 2)


def folder():
    files = [f"{beer.lower().replace(' ', '-')}.pdf" for beer in BEERS * 2]
    lines = (
        f'<a href="{n}{name}">{n}{name}</a>     {n + 10}-Mar-2026 10:{n + 15}    {(n + 3) * 7141}\n'
        for n, name in enumerate(files)
    )
    return f'<h1>Labels</h1><pre><a href="../">../</a>\n{"".join(lines)}</pre>'


def test_an_entry_with_nothing_but_a_link_is_no_record():
    assert len(analyze(folder(), suggest(folder(), url=URL), URL).records) == 12


def test_a_bare_number_is_not_named_reviews():
    attributes = suggest(folder(), url=URL)["attributes"]
    assert "reviews" not in attributes and "int?" in attributes.values()


def test_times_under_a_day_stay_times():
    rows = "".join(
        f'<tr class="day"><td colspan="3">2026-03-0{day}</td></tr>'
        + "".join(
            f"<tr><td>{day + n + 9}:{day}5</td><td>Brewed the {beer}</td><td>Tank {day}{n}</td></tr>"
            for n, beer in enumerate(BEERS[day : day + 3])
        )
        for day in (1, 2, 3)
    )
    first = records_by_suggestion(f"<table>{rows}</table>")[0]
    assert (first["date"], first["time"]) == (date(2026, 3, 1), "10:15")


def test_an_index_of_bare_links_is_a_list_if_it_goes_on_and_blocks_of_menus_are_none():
    def menu(*names):
        return "<nav><ul>" + "".join(f'<li><a href="/{n}">{n}</a>' for n in names) + "</ul></nav>"

    menus = (
        f"<div><div>{menu('Talk', 'Login', 'Join')}</div><div>{menu('Home', 'Recent', 'Help')}</div></div>"
    )
    lamps = shops.products(12)
    index = "<ul>" + "".join(f'<li><a href="{p["url"]}">{p["name"]}</a>' for p in lamps) + "</ul>"
    found = records_by_suggestion(f'{menus}<div>{index}<a href="?page=2">Next page</a></div>')
    assert [record["name"] for record in found] == [lamp["name"] for lamp in lamps]
    assert suggest(f"{menus}<div>{index}</div>", url=URL) is None
