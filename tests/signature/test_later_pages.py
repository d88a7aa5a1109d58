"""What a later page changes, a signature either reads rightly or notices."""

from decimal import Decimal

import pytest

from model_scraper import Signature, analyze
from tests.records.pages import NAMES, PRICES, PRODUCT, URL, cards, each, page, table, zipped

LOWER = [Decimal(price) for price in ("19.50", "12.00", "28.90", "7.95")]


def read(main, signature=None, attributes=PRODUCT):
    stored = signature and Signature.from_dict(signature.to_dict())
    return analyze(page(main), {"attributes": attributes}, URL, stored)


def values(analysis):
    return [tuple(record.values()) for record in analysis.records]


def priced(prices):
    return f'<div class="grid">{each("<div class=card><h3 class=name>{}</h3>{}</div>", NAMES, prices)}</div>'


@pytest.mark.parametrize("on_sale", [{1}, {0, 2}, {0, 1, 2, 3}], ids=["one", "half", "all"])
@pytest.mark.parametrize(
    "sale",
    [
        '<p class="price"><del>${old}</del> <ins>${new}</ins></p>',
        '<p class="price">Was ${old}, now ${new}</p>',
        '<p class="price"><s>${old}</s></p><p class="x">${new}</p>',
        '<p class="price" style="text-decoration: line-through">${old}</p><b>${new}</b>',
        '<div class="was-price"><p class="price">${old}</p></div><div><p class="price">${new}</p></div>',
        '<p class="price price--compare">${old}</p><p class="price">${new}</p>',
        '<p class="price">${old}</p><p class="special">${new}</p>',
        '<p class="price">${old}</p><p>Now ${new}</p>',
        '<p class="cut">${new}</p><p class="price"><del>${old}</del></p>',
        '<p class="price">Save $3.00</p><p class="price">${new}</p>',
    ],
)
def test_a_sale_on_a_later_page_gives_what_is_paid(sale, on_sale):
    shown = [
        sale.format(old=old, new=new) if n in on_sale else f'<p class="price">${new}</p>'
        for n, (old, new) in enumerate(zipped(PRICES, LOWER))
    ]
    later = read(priced(shown), read(cards()).signature)
    assert values(later) == zipped(NAMES, LOWER)
    assert values(read(cards(), later.signature)) == zipped(NAMES, PRICES)


@pytest.mark.parametrize("beside", ["<p>Shipping: $4.00</p>", "<p>Deposit $5.00</p>", "<p>$0.40 / kg</p>"])
def test_another_amount_beside_the_price_does_not_replace_it(beside):
    shown = [f'<p class="price">${price}</p>{beside}' for price in PRICES]
    assert values(read(priced(shown), read(cards()).signature)) == zipped(NAMES, PRICES)


def test_a_struck_figure_with_no_currency_yields_too():
    plain = table(("Name", "Price"), *zipped(NAMES, PRICES))
    sale = plain.replace("17.00", "<del>17.00</del> 12.00")
    assert values(read(sale, read(plain).signature))[:2] == zipped(NAMES[:2], [PRICES[0], LOWER[1]])


def test_a_struck_price_with_no_other_stays():
    shown = [f'<p class="price"><s>${price}</s></p>' for price in PRICES]
    assert values(read(priced(shown), read(cards()).signature)) == zipped(NAMES, PRICES)


def test_a_users_selector_is_obeyed_though_its_price_is_struck():
    shown = [f"<del>${old}</del> <ins>${new}</ins>" for old, new in zipped(PRICES, LOWER)]
    spec = {"attributes": PRODUCT, "sites": {"shop.example": {"attributes": {"price": {"css": "del"}}}}}
    analysis = analyze(page(priced(shown)), spec, URL)
    assert values(analysis) == zipped(NAMES, PRICES)
    assert [profile.chooser for profile in analysis.signature.profiles] == ["model", "user"]


POSTS = [f'<a href="/post/{n}">{post}</a>' for n, post in enumerate(["Baker", "Pilot", "Vet", "Surveyor"])]
FIRMS = ["Finch & Reed Ltd", "Northwind GmbH", "Tidal Works Inc", "Larch Partners LLC"]
OTHER_FIRMS = ["Copperline Corp", "Mistral AG", "Heron Holdings", "Quayside PLC"]
TOWNS, OTHER_TOWNS = ["Lisbon", "Oslo", "Vienna", "Dublin"], ["Prague", "Madrid", "Chicago", "Toronto"]
JOB = {"title": "string", "company": "string", "location": "string"}
BARE = {
    "cells": ("<table>{}</table>", "<tr><td>{}</td><td>{}</td><td>{}</td></tr>"),
    "spans": ("<ul>{}</ul>", '<li><h3>{}</h3><span class="fact">{}</span> <span class="fact">{}</span></li>'),
    "pieces": ("<ul>{}</ul>", '<li><h3>{}</h3><p class="facts">{} | {}</p></li>'),
}


def bare(shape, *columns):
    return BARE[shape][0].format(each(BARE[shape][1], POSTS, *columns))


@pytest.mark.parametrize("shape", BARE)
@pytest.mark.parametrize(
    ("firms", "towns"), [(FIRMS, TOWNS), (OTHER_FIRMS, OTHER_TOWNS)], ids=["same", "new"]
)
def test_texts_that_change_places_are_noticed_and_new_texts_are_not(shape, firms, towns):
    signature = read(bare(shape, FIRMS, TOWNS), attributes=JOB).signature
    assert read(bare(shape, firms, towns), signature, JOB).reused
    later = read(bare(shape, towns, firms), signature, JOB)
    assert not later.reused and "another column" in later.reason
    assert [record["company"] for record in later.records] == firms


def test_a_swap_with_a_column_that_the_spec_does_not_ask_for_is_noticed():
    job = {"title": "string", "company": "string"}
    later = read(
        bare("cells", TOWNS, FIRMS), read(bare("cells", FIRMS, TOWNS), attributes=job).signature, job
    )
    assert [record["company"] for record in later.records] == FIRMS


def test_numbers_that_change_places_are_noticed_and_a_sorted_lists_next_page_is_not():
    counts = {"title": "string", "replies": "int", "views": "int"}
    few, many = [3, 12, 7, 20], [410, 980, 655, 1300]
    signature = read(bare("cells", few, many), attributes=counts).signature
    later = read(bare("cells", many, few), signature, counts)
    assert "have changed places" in later.reason
    assert later.confidence == "doubtful" or [record["views"] for record in later.records] == many
    assert read(bare("cells", [1, 0, 2, 1], [19, 15, 11, 9]), signature, counts).reused


def test_the_return_matches_are_no_swap():
    teams = {"title": "string", "home_team": "string", "away_team": "string"}
    signature = read(bare("cells", TOWNS, OTHER_TOWNS), attributes=teams).signature
    assert read(bare("cells", OTHER_TOWNS, TOWNS), signature, teams).reused


_MORE = cards(["Oak tray", "Tin jug", "Wool rug"], ["3.00", "4.00", "5.00"])


@pytest.mark.parametrize(
    "later",
    [
        cards() + f"<section>{_MORE}</section>",
        cards()[:-6] + _MORE.removeprefix('<div class="grid">').replace("card", "tile"),
    ],
    ids=["in another part", "of another class"],
)
def test_entries_that_the_signature_would_drop_are_read(later):
    analysis = read(later, read(cards()).signature)
    assert [record["name"] for record in analysis.records] == [*NAMES, "Oak tray", "Tin jug", "Wool rug"]
    assert analysis.reused


def test_entries_whose_price_has_moved_are_read():
    shown = [f'<p class="{"price" if n % 2 else "cut"}">${price}</p>' for n, price in enumerate(PRICES)]
    assert values(read(priced(shown), read(cards()).signature)) == zipped(NAMES, PRICES)


def test_an_entry_that_inference_drops_too_is_looked_at_once(monkeypatch):
    shown = priced([*(f'<p class="price">${price}</p>' for price in PRICES[:3]), "<p>Sold out</p>"])
    later = read(shown, read(cards()).signature)
    monkeypatch.delattr("model_scraper.records.reuse.infer")
    assert read(shown, later.signature).left_out == later.left_out == {"price": 1}


def test_two_equal_rows_are_two_records_though_built_differently():
    first = '<div class="card"><h3 class="name">Birch bread bin</h3><p class="price">$24.50</p></div>'
    stored = read(cards()).signature.to_dict()
    (layout,) = stored["templates"]
    layout["records"].append({"path": "html > body > main > div.grid > section"})
    shown = cards()[:-6] + first + first.replace("div", "section") + "</div>"
    assert values(read(shown, Signature.from_dict(stored))).count((NAMES[0], PRICES[0])) == 3


@pytest.mark.parametrize("main", [cards(), "<p>Nothing is listed on this page today.</p>"])
def test_the_reason_says_that_a_signature_is_another_specs(main):
    assert "another spec" in read(main, read(cards(), attributes={"name": "string"}).signature).reason


def test_stored_data_is_not_taken_for_a_signature():
    with pytest.raises(TypeError, match="from_dict"):
        analyze(page(cards()), {"attributes": PRODUCT}, URL, read(cards()).signature.to_dict())


def weighed(weights, days, signature=None, around="{}"):
    shown = around.format(table(("Name", "Weight", "Packed"), *zipped(NAMES, weights, days)))
    analysis = read(shown, signature, {"name": "string", "weight": "float", "packed": "date"})
    return analysis.signature, analysis.records[0]["weight"], analysis.records[0]["packed"].isoformat()


PROVING = ["0,75", "12,5", "3,125", "8,25"], ["25/03/2024", "02/04/2024", "17/04/2024", "05/06/2024"]
UNCLEAR = ["1,250", "2,500", "6,375", "9,125"], ["03/04/2024", "05/06/2024", "07/08/2024", "09/10/2024"]


@pytest.mark.parametrize("around", ["{}", "<section>{}</section>"], ids=["same layout", "another layout"])
def test_what_one_page_proved_holds_on_a_later_one(around):
    signature, *alone = weighed(*UNCLEAR)
    assert alone == [1250, "2024-03-04"]
    for learnt in (weighed(*PROVING)[0], weighed(*PROVING, signature)[0]):
        later, *first = weighed(*UNCLEAR, learnt, around)
        assert first == [1.25, "2024-04-03"] and later.formats == learnt.formats


def test_a_page_that_disproves_a_format_sets_it_anew():
    other = ["0.75", "12.5", "3.125", "8.25"], ["03/25/2024", "04/02/2024", "04/17/2024", "06/05/2024"]
    signature, *first = weighed(*other, weighed(*PROVING)[0])
    assert first == [0.75, "2024-03-25"]
    assert weighed(*UNCLEAR, signature)[1:] == (1250, "2024-03-04")


def test_the_other_records_of_a_run_are_no_other_column():
    def listing(names):
        lines = (
            f'<a href="{n}">{n}</a>   0{at + 1}-Mar-2026 10:15   {at + 3}140\n' for at, n in enumerate(names)
        )
        return f"<pre>{''.join(lines)}</pre>"

    spec = {"name": "string", "modified": "date", "size": "int"}
    first = listing(["README", "oak.csv", "elm.csv", "ash.csv", "yew.csv", "fir.csv"])
    later = listing(["README", "cod.csv", "eel.csv", "ray.csv", "dab.csv", "gar.csv"])
    assert read(later, read(first, attributes=spec).signature, spec).reused
