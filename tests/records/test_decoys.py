"""What looks like a list, or like a value, and is none."""

import json

import pytest

from model_scraper import analyze
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, cards, each, page, rows, zipped

OTHERS = [f"Gift voucher {word}" for word in ("one", "two", "three", "four", "five", "six")]
FILTERS = (
    "<ul>"
    + each('<li><a href="?max={0}">Under ${0} ({1})</a></li>', [10, 25, 50, 100, 200], [4, 9, 7, 2, 1])
    + "</ul>"
)
PROSE = "".join(
    f"<p>{headline}, at a cost of ${n}5 million over ten years, as the council said on Monday night.</p>" * 6
    for n, headline in enumerate(HEADLINES)
)
DECOYS = {
    "filters": f"<div>{FILTERS}</div>",
    "a side bar": "<aside>" + each("<div><h4>{}</h4><i>$5.00</i></div>", OTHERS) + "</aside>",
    "a carousel": '<div class="carousel">' + each("<div><h4>{}</h4><i>$5.00</i></div>", OTHERS) + "</div>",
    "a hidden template": '<div style="display: none">' + cards(OTHERS, ["0.00"] * 6) + "</div>",
    "a template element": f"<template>{cards(OTHERS, ['1.00'] * 6)}</template>",
}


@pytest.mark.parametrize("decoy", DECOYS.values(), ids=DECOYS)
def test_the_list_wins_over(decoy):
    assert rows(decoy + cards(), PRODUCT) == zipped(NAMES, PRICES)


def test_copies_for_screen_readers_and_phones_stay_out():
    card = '<div><h3>{0}<i class="sr-only">, opens {0}</i><i class="d-md-none">{0}</i></h3>${1}</div>'
    assert rows(each(card, NAMES, PRICES), PRODUCT) == zipped(NAMES, PRICES)


def test_the_first_link_is_not_the_records():
    item = '<article><a href="/topic/{0}">Topic {0}</a><h2><a href="/story/{0}">{1}</a></h2></article>'
    links = [f"https://shop.example/story/{n}" for n in range(4)]
    assert rows(each(item, range(4), HEADLINES), {"title": "string", "url": "url"}) == zipped(
        HEADLINES, links
    )


def test_an_optional_attribute_takes_no_stranger():
    card = "<div><h3>{}</h3><p>${}</p><p>{} reviews</p><button>Add to basket</button></div>"
    found = rows(
        each(card, NAMES, PRICES, [3, 12, 7, 40]), {**PRODUCT, "brand": "string?", "weight": "float?"}
    )
    assert found == zipped(NAMES, PRICES, [None] * 4, [None] * 4)


@pytest.mark.parametrize(
    "main",
    ["<h1>No entry</h1><p>Code 41.7a2. Come back in 60 seconds.</p>", f"<aside>{FILTERS}</aside>", PROSE],
    ids=["a refusal", "filters alone", "amounts in prose"],
)
def test_no_records_and_a_reason(main):
    analysis = analyze(page(main), {"attributes": PRODUCT}, URL)
    assert (analysis.records, analysis.signature) == ([], None)
    assert analysis.cause in ("no_list", "no_match")
    assert any(words in analysis.reason for words in ("`name`", "`price`", "filters"))


ITEMS = [
    {"name": n, "url": f"/p/{i}", "offers": {"price": str(p)}}
    for i, (n, p) in enumerate(zipped(NAMES, PRICES))
]
EMBEDDED = {
    "JSON-LD": '<script type="application/ld+json">'
    + json.dumps(
        {
            "@type": "ItemList",
            "itemListElement": [{"position": n + 1, "item": item} for n, item in enumerate(ITEMS)],
        }
    )
    + "</script>",
    "a framework's state": '<script id="__NEXT_DATA__" type="application/json">'
    + json.dumps({"props": {"hits": ITEMS}})
    + "</script>",
    "a script's variable": f"<script>window.__STATE__ = {json.dumps({'products': ITEMS})};</script>",
}


@pytest.mark.parametrize("script", EMBEDDED.values(), ids=EMBEDDED)
def test_a_list_that_is_only_in_json(script):
    links = [f"https://shop.example/p/{n}" for n in range(4)]
    found = rows('<div id="app"></div>', {**PRODUCT, "url": "url"}, after=script)
    assert found == zipped(NAMES, PRICES, links)


def test_microdata_gives_what_the_text_does_not():
    card = '<div itemscope><h3 itemprop="name">{}</h3><meta itemprop="price" content="{}"></div>'
    assert rows(each(card, NAMES, PRICES), PRODUCT, lang="de") == zipped(NAMES, PRICES)


def test_a_page_whose_list_a_script_has_yet_to_fill_is_no_record():
    filters = each('<li><a href="?under={0}">Under €{0}</a> ({1})</li>', [25, 50, 100], [6, 13, 15])
    side = f"<aside><h3>Price</h3><ul>{filters}</ul></aside>"
    html = f'<div class="layout">{side}<main><h1>Brewing gear</h1><ul class="grid"></ul></main></div>'
    assert analyze(html, {"attributes": PRODUCT}, URL).records == []
