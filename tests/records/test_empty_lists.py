"""A page whose list is empty gives no records, though its menus fit a loose spec."""

import pytest

from model_scraper import analyze
from tests.support.shops import listing, page, products

EMPTY = {
    "<p>No products found.</p>": "the page says 'No products found.'",
    "<p>Lamps for the garden.</p><p>0 results</p>": "the page says '0 results'",
    "<div>Keine Artikel gefunden.</div>": "Keine Artikel",
    '<ul class="products"></ul>': "nothing under its title",
    "<table><tr><th>Name</th><th>Date</th></tr></table>": "nothing under its title",
}


@pytest.mark.parametrize(("body", "reason"), EMPTY.items())
def test_a_menu_does_not_stand_in_for_it(body, reason):
    analysis = analyze(page(body), "name,url:url", "https://shop.example/")
    assert analysis.records == [] and reason in analysis.reason


@pytest.mark.parametrize("notice", ["<p>You have no items in your bag.</p>", '<a href="/cart">0 items</a>'])
def test_a_notice_about_something_else_hides_no_list(notice):
    assert (
        len(analyze(page(notice + listing(products(5))), "name,url:url", "https://shop.example/").records)
        == 5
    )


def test_a_table_of_contents_is_still_a_list():
    links = "".join(f'<li><a href="{one["url"]}">{one["name"]}</a></li>' for one in products(8))
    html = f"<h1>Contents</h1><nav><ul>{links}</ul></nav>"
    assert len(analyze(html, "name,url:url", "https://shop.example/").records) == 8


def test_a_menu_that_the_user_selects_is_read():
    spec = {"attributes": {"name": "string"}, "sites": {"shop.example": {"record": "nav a"}}}
    analysis = analyze(page("<p>No products found.</p>"), spec, "https://shop.example/")
    assert analysis.records == [{"name": "Home"}, {"name": "About us"}]
