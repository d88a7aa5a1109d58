"""Each record once, and every record."""

import json
import re

from tests.crawl.offline import Offline
from tests.support.crawl import crawl
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products

RECORDS = products(12)
FARES = {"attributes": {"route": "string", "fare": "price"}}
TRIPS = [("Harbour Line", "2.40"), ("Airport Bus", "6.00"), ("Harbour Line", "2.40"), ("Night Tram", "3.10")]


def trips(first, rows):
    cells = (
        f"<tr><td>R{first + n}</td><td>{route}</td><td>${fare}</td></tr>"
        for n, (route, fare) in enumerate(rows)
    )
    return f"<table><tr><th>Ticket</th><th>Route</th><th>Fare</th></tr>{''.join(cells)}</table>"


def test_rows_with_equal_values_are_records_of_their_own_unless_the_row_itself_comes_again(tmp_path, site):
    site.routes = {
        "/trips": page(trips(1, TRIPS), "/trips?page=2"),
        "/trips?page=2": page(trips(4, TRIPS[3:] + TRIPS)),
        "/other-card": page(trips(1, TRIPS[:3] + TRIPS[:2])),
    }
    result = crawl(tmp_path, spec={**FARES, "webpages": [site.url("/trips"), site.url("/other-card")]})
    assert sorted(result.column("route")) == sorted(route for route, _ in TRIPS * 2 + TRIPS[:3] + TRIPS[:2])
    assert result.stat("repeats") == 1


def test_links_differ_by_any_parameter_that_is_not_known_tracking(tmp_path):
    def marks(*queries):
        records = [*RECORDS[:5], *(RECORDS[5] | {"url": f"/talk?{query}"} for query in queries)]
        with Offline(SPEC, SEEN=tmp_path / "seen", MARK_CHANGES=True) as spider:
            items = spider.records("https://a.example/", page(listing(records)))
        return [
            (item["url"].partition("?")[2], item["record_status"]) for item in items if "?" in item["url"]
        ]

    marks("session_id=1", "pk_id=1")
    today = ("session_id=1&pk_campaign=x", "pk_id=1&utm_source=y", "session_id=2", "pk_id=2")
    assert marks(*today) == [("session_id=2", "new"), ("pk_id=2", "new")]
    assert marks(*today) == []


def test_each_output_gets_a_record_once_however_many_start_pages_lead_to_it(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS, 4)) | {"/offers": page(listing(RECORDS[2:7]))}
    outputs = {"/list": "list.json", "/list?page=2": "list.json", "/offers": "offers.json"}
    spec = {**SPEC, "webpages": [{"url": site.url(path), "output": out} for path, out in outputs.items()]}
    result = crawl(tmp_path, spec=spec, seen="seen.db")
    for items in (result.items, json.loads((tmp_path / "list.json").read_text())):
        assert sorted(items, key=str) == sorted(as_found(RECORDS, site), key=str)
    assert json.loads((tmp_path / "offers.json").read_text()) == as_found(RECORDS[2:7], site)
    assert crawl(tmp_path, spec=spec, seen="seen.db").items == []


def test_items_differ_by_what_a_callback_adds_and_not_by_its_making_them_anew(tmp_path, site):
    site.routes = {f"/{name}": page(listing(RECORDS[:4])) for name in ("kitchen", "gifts", "a", "b")}
    spider = f"""
    import scrapy
    from model_scraper import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, start_urls = "shop", {SPEC}, {[site.url(path) for path in site.routes]}

        def parse(self, response):
            aisle = response.url.rpartition("/")[2]
            for record in self.extract_records(response):
                if len(aisle) > 1:
                    record["aisle"] = aisle
                    yield record
                else:
                    yield {{"title": record["name"].upper(), "link": record["url"]}}
    """
    aisles = [item.get("aisle", "") for item in crawl(tmp_path, spider).items]
    assert sorted(aisles) == sorted(["", "kitchen", "gifts"] * 4)


def test_a_row_with_no_link_and_no_id_is_a_repeat_only_at_the_top_of_a_page(tmp_path, site):
    second = [TRIPS[3], ("Ferry", "4.50"), TRIPS[0], ("Cable Car", "7.20")]
    first_page, second_page = (re.sub(r"R\d+", "Adult", trips(1, rows)) for rows in (TRIPS, second))
    site.routes = {"/trips": page(first_page, "/trips?page=2"), "/trips?page=2": page(second_page)}
    result = crawl(tmp_path, spec=FARES, url=site.url("/trips"))
    assert result.column("route") == [route for route, _ in TRIPS + second[1:]]
