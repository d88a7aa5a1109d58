"""Secrets stay where they were meant."""

import json

from tests.support.crawl import crawl
from tests.support.shops import SPEC, listing, page, product_page, products
from tests.support.site import Reply, Site

RECORDS = products(12)


def moving_shop(home, away):
    """Page 2 redirects to another origin, which holds page 3 and a detail page too."""
    home.routes = {
        "/list": page(listing([*RECORDS[:3], RECORDS[3] | {"url": away.url("/p/3")}]), "/list?page=2"),
        "/list?page=2": Reply(status=302, headers={"Location": away.url("/list?page=2")}),
    }
    away.routes = {
        "/list?page=2": page(listing(RECORDS[4:8]), "/list?page=3"),
        "/list?page=3": page(listing(RECORDS[8:])),
    }
    for site in (home, away):
        site.routes |= {record["url"]: product_page(record) for record in RECORDS}
    return {**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}}


def keys_at(site):
    return {visit.headers["X-Api-Key"] for visit in site.visits}


def referers_at(site):
    return " ".join(visit.headers["Referer"] or "" for visit in site.visits)


def test_a_requests_headers_do_not_follow_it_to_another_origin(tmp_path, site):
    with Site() as away:
        spider = f"""
        import scrapy
        from model_scraper import ModelSpiderMixin

        class Shop(ModelSpiderMixin, scrapy.Spider):
            name, spec = "shop", {moving_shop(site, away)}

            async def start(self):
                yield scrapy.Request("{site.url("/list?token=t1")}", headers={{"X-Api-Key": "k1"}})
        """
        assert len(crawl(tmp_path, spider).items) == 12
    assert (keys_at(site), keys_at(away)) == ({"k1"}, {None})
    assert "token=t1" in referers_at(site) and "token=t1" not in referers_at(away)


def test_default_headers_go_to_the_start_pages_origins_alone(tmp_path, site):
    with Site() as away:
        settings = {"DEFAULT_REQUEST_HEADERS": {"X-Api-Key": "k1", "Accept-Language": "cs"}}
        assert (
            len(crawl(tmp_path, spec=moving_shop(site, away), url=site.url("/list"), settings=settings).items)
            == 12
        )
    assert (keys_at(site), keys_at(away)) == ({"k1"}, {None})
    assert {visit.headers["Accept-Language"] for visit in away.visits} == {"cs"}


def test_a_password_and_a_key_in_the_url_are_used_and_written_nowhere(tmp_path, site):
    echoing = [record | {"url": record["url"] + "?api_key=KEY123"} for record in RECORDS[:6]]
    token = '<input type="hidden" name="csrf_token" value="FORM123">'
    pager = f'<form action="/list">{token}<button name="page" value="2">Next</button></form>'
    site.routes = {"/list?api_key=KEY123": page(listing(echoing) + pager), "/list": Reply("No", status=403)}
    url = site.url("/list?api_key=KEY123").replace("//", "//ann:PASS123@")
    settings = {"LOG_LEVEL": "DEBUG", "MODEL_SCRAPER_PROVENANCE": True}
    result = crawl(tmp_path, spec=SPEC, url=url, signatures="signatures.json", settings=settings)
    assert len(result.items) == 6 and site.hits("/list?csrf_token=FORM123&page=2") == 1
    assert {visit.headers["Authorization"] for visit in site.visits[1:]} == {"Basic YW5uOlBBU1MxMjM="}
    written = result.log + json.dumps(result.items) + (tmp_path / "signatures.json").read_text()
    assert [secret for secret in ("KEY123", "PASS123", "FORM123") if secret in written] == []
