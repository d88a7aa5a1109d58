"""Ranges of start pages."""

import json
from itertools import islice

import pytest

from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.ranges import expanded
from tests.support.crawl import crawl
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        ("/{1..3}", ["/1", "/2", "/3"]),
        ("/{08..10}", ["/08", "/09", "/10"]),
        ("/?from={0..45..20}", ["/?from=0", "/?from=20", "/?from=40"]),
        ("/{2..0}", ["/2", "/1", "/0"]),
        ("/{a..b}/{1..2}", ["/a/1", "/a/2", "/b/1", "/b/2"]),
        ("/%7B1..2%7D", ["/1", "/2"]),
        ("/{1..999999999999}/{1..999999999999}", [f"/1/{n}" for n in range(1, 6)]),
        ("/1..3", ["/1..3"]),
    ],
)
def test_a_range_is_written_as_in_a_shell(written, paths):
    urls = expanded(start_url("shop.example" + written))
    assert list(islice(urls, 5)) == ["https://shop.example" + path for path in paths]


@pytest.mark.parametrize("written", ["{1..}", "{1...5}", "{1-5}", "{1 .. 5}", "{1..5..0}"])
def test_a_mistyped_range_is_refused(written):
    with pytest.raises(SetupError, match="not a valid range"):
        start_url(f"https://shop.example/{written}")


def test_saved_pages_may_be_a_range(tmp_path):
    (tmp_path / "page-1.html").write_text("")
    urls = expanded(start_url("page-{1..2}.html", tmp_path))
    assert list(urls) == [(tmp_path / f"page-{n}.html").as_uri() for n in (1, 2)]


def test_a_range_of_pages_is_the_pager_and_a_range_of_lists_has_pagers(tmp_path, site):
    records = products(42)
    for number, shown in enumerate(in_pages(records[:18], 6), 1):
        site.routes[f"/all?page={number}"] = page(listing(shown), f"/all?page={number + 1}&from=pager")
        site.routes[f"/all/{number}"] = page(listing(shown), f"/all/{number + 1}")
    site.routes |= paged("/shelf/1", in_pages(records[18:30], 6)) | paged(
        "/shelf/2", in_pages(records[30:], 6)
    )
    pages = [site.url(path) for path in ("/all?page={1..2}", "/all/{2..3}", "/shelf/{1..2}")]
    spec = {**SPEC, "webpages": [{"url": url, "output": f"{n}.json"} for n, url in enumerate(pages)]}
    result = crawl(tmp_path, spec=spec)
    assert result.status == 0 and sorted(result.items, key=str) == sorted(as_found(records, site), key=str)
    assert len(site.visits) == 1 + 2 + 2 + 4
    assert json.loads((tmp_path / "2.json").read_text()) == as_found(records[18:], site)


def test_the_mixin_reads_an_endless_range_as_fast_as_it_crawls(tmp_path, site):
    site.routes["*"] = lambda visit: page(listing(products(6, 6 * int(visit.query["page"]))))
    spider = f"""
    import scrapy
    from model_scraper import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, start_urls = "shop", {SPEC}, ["{site.url("/?page={1..999999999}")}"]
    """
    result = crawl(tmp_path, spider, settings={"CLOSESPIDER_ITEMCOUNT": 30, "CONCURRENT_REQUESTS": 2})
    assert len(result.items) >= 30 and result.stats["scheduler/enqueued"] < 100
