"""Crawls in which some lists need Chromium. The renderer's own behaviour is tested in tests/render."""

import csv
import json

from tests.support.crawl import crawl
from tests.support.processes import ROOT
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products, scripted
from tests.support.site import Reply

CZECH = [
    {"name": name, "price": 10.5 + 7 * number, "url": f"/p/{number}"}
    for number, name in enumerate(
        ["Žlutý čajník", "Šedá křesla", "Dřevěný stůl", "Příborník z buku", "Růžová váza"]
    )
]
RENAMED = [record | {"url": record["url"] + "-b"} for record in CZECH]


def test_the_main_job_from_the_checkout(tmp_path):
    (tmp_path / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text())
    result = crawl(
        tmp_path, spec="eshop.json", options=["-O", "out.csv"], settings={"AUTOTHROTTLE_ENABLED": None}
    )
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["name", "price", "old_price", "currency", "url", "image"]
    assert (result.stat("pages"), result.stat("render/pages"), result.stat("stop/last_page")) == (3, 1, 1)
    assert len({row["name"] for row in rows}) == len(rows) == result.stat("records") > 10
    assert all(float(row["old_price"]) > float(row["price"]) for row in rows if row["old_price"])


def test_the_http_cache_replays_plain_and_rendered_pages(tmp_path, site):
    def in_windows_1250(body):
        return Reply(page(body, charset="windows-1250").encode("cp1250"))

    built = scripted(listing(RENAMED)).replace(json.dumps("Žlutý")[1:-1], "Žlutý")
    site.routes = {
        **paged("/built", in_pages(products(10, 50), 5), build=scripted),
        "/czech": in_windows_1250(listing(CZECH)),
        "/czech-built": in_windows_1250(built),
    }
    spec = {**SPEC, "webpages": [site.url(path) for path in ("/czech", "/czech-built", "/built")]}
    expected = sorted(as_found(CZECH + RENAMED + products(10, 50), site), key=str)
    cache = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": tmp_path / "cache", "CONCURRENT_REQUESTS": 1}
    first = crawl(tmp_path, spec=spec, settings=cache)
    assert sorted(first.items, key=str) == expected
    site.visits.clear()
    second = crawl(tmp_path, spec=spec, settings=cache)
    assert sorted(second.items, key=str) == expected
    assert site.visits == []


def test_a_site_may_pin_its_render_mode_and_its_next_link(tmp_path, site):
    records = products(10)
    site.routes = {
        "/first": page(listing(records[:5]) + '<a id="onward" href="/second">Elsewhere</a>', "/first?page=2"),
        "/second": page(listing(records[5:]) + '<a id="onward" href="/third">Elsewhere</a>'),
        "/third": page(scripted(listing(products(5, 10)))),
    }
    spec = {**SPEC, "sites": {"127.0.0.1": {"render": "never", "next": {"css": "#onward"}}}}
    result = crawl(tmp_path, spec=spec, url=site.url("/first"), render="always")
    assert result.items == as_found(records, site)
    assert (result.stat("render/pages"), result.stat("no_records/needs_browser")) == (0, 1)
    assert "need JavaScript" in result.log
