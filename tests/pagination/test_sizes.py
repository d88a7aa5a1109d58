import pytest

from model_scraper.document import Document
from model_scraper.pagination import StatedSize, stated_size


def size(html, entries=10):
    return stated_size(Document.of(f"<h1>Teas</h1>{html}<p>$4.50</p>", "https://shop.example/tea"), entries)


@pytest.mark.parametrize(
    "text",
    [
        "Showing <b>11</b>–<b>20</b> of <b>1,230</b> results",
        "Showing 11 to 20 of 1230 entries",
        "Items 11 - 20 out of 1 230",
        "Results: 11-20 / 1230",
        "Ergebnisse 11 bis 20 von insgesamt 1.230",
        "11 à 20 sur 1\u202f230 résultats",
        "Mostrando 11-20 de 1.230",
        "Zobrazeno 11–20 z 1230",
        "Показано с 11 по 20 из 1230",
        "1,230件中 １１～２０件を表示",
        "第 11-20 条,共 1230 条",
    ],
)
def test_a_span_of_a_total(text):
    assert size(f"<p>{text}</p>") == StatedSize(1230, 11, 20)


@pytest.mark.parametrize(
    "text",
    [
        "Page 2 of 7",
        "Seite 2 von 7",
        "Strona 2 z 7",
        "Sayfa 2 / 7",
        "2. oldal / 7",
        "第2页 共7页",
        "2/7ページ",
    ],
)
def test_a_page_of_so_many(text):
    assert size(f"<p>{text}</p>") == StatedSize(page=2, pages=7)


def test_the_highest_number_of_a_pager():
    links = " ".join(f'<a href="?page={number}">{number}</a>' for number in (2, 3, 12))
    assert size(f"<nav><b>1</b> {links}</nav>") == StatedSize(pages_ahead=11)


@pytest.mark.parametrize("text", ["34 results", "Gefunden: 34 Treffer", "You've viewed 10 of 34", "全34件"])
def test_a_total_alone(text):
    assert size(f"<p>{text}</p>") == StatedSize(34)


@pytest.mark.parametrize(
    "html",
    [
        "<p>About 3,400 results</p>",
        "<p>1-10 of about 500</p>",
        "<p>1–10 of 1,000+ results</p>",
        "<p>60 items per page</p>",
        "<p>Spring League 2025 results</p>",
        "<p>3 items in your basket</p>",
        "<p>Slide 1 of 5</p><p>Rated 4.5 out of 5</p><p>Open 1-5 of May</p>",
        "<aside><p>40 products</p></aside>",
        "<p><a href=/all>120 products</a></p>",
        "<p>40 products</p><p>25 products</p>",
        "<p>Page 1 of 3</p><p>Page 1 of 9</p>",
    ],
)
def test_what_states_no_size(html):
    assert size(html) == StatedSize()


def test_of_two_lists_the_one_with_this_many_entries_is_meant():
    assert size("<p>1-10 of 30</p><p>Reviews 1-3 of 8</p>") == StatedSize(30, 1, 10)
