"""Detail pages: behind a list's records, as articles, and visited alone."""

import json

import pytest

from model_scraper.detail import extract_detail
from tests.support.crawl import crawl
from tests.support.shops import SPEC, in_pages, page, paged, product_page, products, scripted, sku
from tests.support.site import Reply, Site

DETAIL = {"link": "url", "attributes": {"sku": "string", "brand": "string", "tags": "string[]?"}}
RECORDS = products(12)
TWIN = RECORDS[0] | {"name": "Alder Classic Kettle, red", "price": 77.7}
MISSING, RESET, BUILT, ELSEWHERE = RECORDS[2], RECORDS[3], RECORDS[9], RECORDS[7]


@pytest.fixture(scope="module")
def detailed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("detailed")
    (folder / "secret.html").write_text(product_page(ELSEWHERE))
    listed = [*RECORDS[:5], TWIN, *RECORDS[5:]]
    routes = paged("/list", in_pages(listed, 7)) | {record["url"]: product_page(record) for record in RECORDS}
    routes["/list?page=2"] = routes["/list?page=2"].replace(ELSEWHERE["url"], "/moved")
    routes["/moved"] = Reply(status=302, headers={"Location": (folder / "secret.html").as_uri()})
    routes[MISSING["url"]] = Reply("Not found", status=404)
    routes[RESET["url"]] = Reply(fault="reset")
    main = product_page(BUILT).partition("<main>")[2].partition("</main>")[0]
    routes[BUILT["url"]] = page(scripted(main)).replace("<h1>All products</h1>", "")
    with Site(routes) as site:
        spec = {**SPEC, "detail": DETAIL, "webpages": [{"url": site.url("/list"), "output": "out.json"}]}
        result = crawl(folder, spec=spec)
        result.site, result.folder = site, folder
        result.by_name = {item["name"]: item for item in result.items}
        yield result


def test_each_record_gets_the_values_behind_its_link(detailed):
    for record in RECORDS:
        if record not in (MISSING, RESET, ELSEWHERE):
            brand = record["name"].split()[0] + " Works"
            link = detailed.site.url(record["url"])
            assert detailed.by_name[record["name"]] == record | {
                "url": link,
                "sku": sku(record),
                "brand": brand,
                "tags": [],
            }


def test_two_records_with_one_link_share_one_fetch(detailed):
    twin = detailed.by_name[TWIN["name"]]
    assert (twin["price"], twin["sku"]) == (77.7, sku(RECORDS[0]))
    assert detailed.site.hits(TWIN["url"]) == 1


def test_a_failed_page_leaves_its_record_whole(detailed):
    for record in (MISSING, RESET, ELSEWHERE):
        item = detailed.by_name[record["name"]]
        assert (item["price"], item["sku"], item["brand"], item["tags"]) == (record["price"], None, None, [])
    assert (detailed.stat("detail/failed"), detailed.stat("detail/failed/http_404")) == (3, 1)
    assert "Traceback" not in detailed.log


def test_the_output_keeps_the_order_of_the_list(detailed):
    written = json.loads((detailed.folder / "out.json").read_text())
    assert [item["name"] for item in written] == [r["name"] for r in (*RECORDS[:5], TWIN, *RECORDS[5:])]


def test_records_are_kept_where_the_host_forbids_their_pages(tmp_path, site):
    records = [*RECORDS[:3], RECORDS[3] | {"url": f"http://localhost:{site.port}/p/3"}, *RECORDS[4:8]]
    site.routes = paged("/list", in_pages(records, 4)) | {r["url"]: product_page(r) for r in RECORDS}
    spider = f"""
    import scrapy
    from model_scraper.crawl.mixin import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, allowed_domains = "shop", ["127.0.0.1"]
        spec = {SPEC | {"detail": DETAIL, "webpages": [site.url("/list")]}}
    """
    result = crawl(tmp_path, spider, settings={"DEPTH_LIMIT": 1})
    skus = {item["name"]: item["sku"] for item in result.items}
    assert [skus[record["name"]] for record in records] == [*map(sku, records[:3]), *[None] * 5]
    assert site.hits("/p/3") == 0


def test_a_sitemap_of_detail_pages(tmp_path, site):
    site.routes = {record["url"]: product_page(record) for record in RECORDS[:5]}
    site.routes["/about"] = page("<p>We have sold household goods for many years.</p>")
    entries = "".join(f"<url><loc>{site.url(path)}</loc></url>" for path in site.routes)
    site.routes["/sitemap.xml"] = f'<?xml version="1.0"?><urlset>{entries}</urlset>'
    spider = f"""
    from scrapy.spiders import SitemapSpider
    from model_scraper.crawl.mixin import ModelSpiderMixin

    class Shop(ModelSpiderMixin, SitemapSpider):
        name, sitemap_urls = "shop", ["{site.url("/sitemap.xml")}"]
        spec = {{"attributes": {{"name": "string", "price": "price", "sku": "string"}}}}

        def parse(self, response):
            yield self.extract_detail(response)
    """
    result = crawl(tmp_path, spider)
    expected = [{"name": r["name"], "price": r["price"], "sku": sku(r)} for r in RECORDS[:5]]
    assert sorted(result.items, key=str) == sorted(expected, key=str)
    assert result.stat("no_records/no_record") == 1 and f"No records on {site.url('/about')}" in result.log


def test_what_the_site_repeats_is_no_records_value_not_even_the_first_ones(tmp_path, site):
    help_box = "<p>Plain words.</p>" * 40 + "<div>Phone: 020 7946 0000</div>"
    site.routes = paged("/list", [RECORDS[:6]])
    site.routes |= {r["url"]: product_page(r).replace("</main>", help_box + "</main>") for r in RECORDS}
    attributes = {"sku": "string", "phone": "string?"}
    assert extract_detail(site.routes["/p/0"], {"attributes": attributes})["phone"] == "020 7946 0000"
    result = crawl(tmp_path, spec={**SPEC, "detail": {"attributes": attributes}}, url=site.url("/list"))
    assert result.column("phone") == [None] * 6


def test_later_pages_and_later_runs_are_read_by_a_signature(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS, 6)) | {r["url"]: product_page(r) for r in RECORDS}
    spec = {**SPEC, "detail": {"attributes": {"sku": "string", "brand": "string"}}}
    options = {"spec": spec, "url": site.url("/list"), "signatures": "known.json"}
    first = crawl(tmp_path, settings={"CONCURRENT_REQUESTS": 1}, **options)
    assert {item["name"]: item["sku"] for item in first.items} == {r["name"]: sku(r) for r in RECORDS}
    assert first.stat("detail/reused") >= 6
    second = crawl(tmp_path, **options)
    assert sorted(second.items, key=str) == sorted(first.items, key=str)
    assert second.stat("detail/reused") == 12 and "another spec" not in second.log


def story(title, part, next_url=None):
    paragraphs = "".join(
        f"<p>In part {part} of the report on {title.lower()}, witness number {n} tells how the council, "
        "after a long and heated evening, agreed to pay for the work, and what the neighbours made of it.</p>"
        for n in range(6)
    )
    pager = f'<nav class="pagination"><a rel="next" href="{next_url}">Next page</a></nav>' if next_url else ""
    return (
        f'<html lang="en"><title>{title}</title><body><article><h1>{title}</h1>{paragraphs}{pager}</article>'
    )


def test_a_front_page_becomes_whole_stories(tmp_path, site):
    titles = [
        "The old bridge reopens",
        "A new school for the valley",
        "Harbour wall is mended",
        "Library stays open",
    ]
    teasers = "".join(
        f'<article><h2><a href="/story-{"abcd"[n]}">{t}</a></h2></article>' for n, t in enumerate(titles)
    )
    site.routes = {
        "/": page(f"<section>{teasers}</section>"),
        "/story-a": story(titles[0], 1, "/story-a?page=2"),
        "/story-a?page=2": story(titles[0], 2, "/story-a?page=3"),
        "/story-a?page=3": story(titles[0], 3),
        "/story-b": story(titles[1], 1, "/story-b?page=2"),
        "/story-b?page=2": Reply("Sorry", status=500),
        "/story-c": story(titles[2], 1),
    }
    spec = {"attributes": {"title": "string", "url": "url"}, "detail": {"link": "url", "article": True}}
    result = crawl(tmp_path, spec=spec, url=site.url("/"), settings={"MODEL_SCRAPER_CLIP_STORE": "clips"})
    texts = {item["title"]: item["text"] for item in result.items}
    assert [(texts[title] or "").count("witness") for title in titles] == [18, 6, 6, 0]
    assert len({tuple(item) for item in result.items}) == 1
    assert result.stat("detail/failed") == 2
    assert len(list((tmp_path / "clips").iterdir())) == 3
