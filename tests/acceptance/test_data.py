"""JSON, feeds and a virtual grid from other people's software, by specs of plain names and types."""

import json

import pytest

from model_scraper import extract, extract_detail, suggest
from tests.acceptance.software import grid
from tests.acceptance.software.truth import as_written
from tests.support.crawl import crawl

BOOK = "id:int,title,author,isbn,genre,published:date,pages:int?,price:price,in_print:bool"
EMPLOYEE = "name,department,city:string?,salary:price"
HIDDEN = "id:int,hired:date,badge,age:int,phone:string?,rating:float,remote:bool"


def truth(software, spec):
    return as_written(software.truth(*(attribute.partition(":")[0] for attribute in spec.split(","))))


@pytest.mark.parametrize(
    ("query", "spec"),
    [
        ("", BOOK),
        ("?_shape=objects&_labels=on", f"{BOOK},publisher"),
        ("?_shape=object", BOOK),
        ("?_shape=array", BOOK),
        ("?_shape=array&_nl=on", BOOK),
    ],
)
def test_datasette_gives_every_book_in_each_shape(datasette, tmp_path, query, spec):
    result = crawl(tmp_path, spec=spec, url=datasette.url(f"/library/books.json{query}"))
    assert as_written(result.items) == truth(datasette, spec)
    assert result.status == 0 and datasette.site.hits("/library/books.json") == 3


def test_datasette_gives_one_book_and_a_spec(datasette):
    book = extract_detail(datasette.get("/library/books/7.json"), BOOK)
    assert book == {name: datasette.records[6][name] for name in book}
    page = datasette.get("/library/books.json")
    books = extract(page, suggest(page))
    assert [(b["title"], b["published"], b["price"]) for b in books] == [
        (b["title"], b["published"], b["price"]) for b in datasette.records[:100]
    ]


@pytest.mark.parametrize(
    ("feed", "spec"),
    [
        ("atom", "title,url:url,date:date,author,category,summary"),
        ("rss", "title,url:url,date:date,author,summary"),
    ],
)
def test_pelican_gives_every_post_in_its_feeds(pelican, tmp_path, feed, spec):
    result = crawl(tmp_path, spec=spec, url=pelican.url(f"/feeds/all.{feed}.xml"))
    assert as_written(result.items) == truth(pelican, spec)


@pytest.mark.parametrize("path", ["/fetched", "/inline"])
def test_ag_grid_is_whole_with_its_hidden_columns_and_no_scrolling(ag_grid, tmp_path, path):
    result = crawl(tmp_path, spec=f"{EMPLOYEE},{HIDDEN}", url=ag_grid.url(path))
    assert as_written(result.items) == truth(ag_grid, f"{EMPLOYEE},{HIDDEN}")
    assert result.status == 0 and not result.stat("render/steps")


def test_ag_grid_is_scrolled_where_its_rows_are_in_no_json(ag_grid, tmp_path):
    rows = json.loads(ag_grid.get("/api/employees"))["rows"]
    packed = json.dumps(json.dumps(rows)[::-1])
    ag_grid.site.routes["/packed"] = grid.PAGE % f"show(JSON.parse([...{packed}].reverse().join('')));"
    result = crawl(tmp_path, spec=EMPLOYEE, url=ag_grid.url("/packed"))
    assert as_written(result.items) == truth(ag_grid, EMPLOYEE)
    assert result.status == 0 and result.stat("render/steps")
