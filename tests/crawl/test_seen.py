"""Only what is new: `-a seen=FILE`."""

import json
import sqlite3
from contextlib import closing

import pytest

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.state.seen_file import VERSION
from tests.crawl.offline import Offline
from tests.support.crawl import crawl
from tests.support.shops import SPEC, in_pages, listing, page, paged, product_page, products
from tests.support.site import Reply

RECORDS, OTHERS = products(12), products(8, 100)
MARKED = {"MODEL_SCRAPER_MARK_CHANGES": True}


def test_a_daily_watch(tmp_path, site):
    spec = {**SPEC, "webpages": [{"url": site.url("/a"), "output": "a.json"}, site.url("/b")]}
    site.routes = paged("/a", in_pages(RECORDS, 4)) | paged("/b", in_pages(OTHERS, 4))

    def marks():
        result = crawl(tmp_path, spec=spec, seen="seen.db", settings=MARKED)
        return sorted((item["record_status"], item["name"], item["price"]) for item in result.items)

    assert marks() == sorted(("new", r["name"], r["price"]) for r in RECORDS + OTHERS)

    cheaper, added, gone = RECORDS[10] | {"price": 1.25}, products(1, 50)[0], RECORDS[1]
    today = [RECORDS[0], *RECORDS[2:10], cheaper, RECORDS[11], added]
    site.routes |= paged("/a", in_pages(today, 4)) | {"/b?page=2": Reply("Down", status=503)}
    changes = [("changed", cheaper), ("gone", gone), ("new", added)]
    assert marks() == [(status, r["name"], r["price"]) for status, r in changes]
    assert [item["record_status"] for item in json.loads((tmp_path / "a.json").read_text())] == [
        "changed",
        "new",
        "gone",
    ]

    site.routes |= paged("/b", in_pages(OTHERS, 4))
    assert marks() == []
    assert json.loads((tmp_path / "a.json").read_text()) == []


def test_nothing_is_recorded_that_was_not_delivered(tmp_path, site):
    site.routes = paged("/a", [RECORDS[:5]])
    (tmp_path / "taken").write_text("a file, where the feed wants a folder")
    (tmp_path / "picky.py").write_text(
        "from scrapy.exceptions import DropItem\n"
        "class Picky:\n"
        "    def process_item(self, item):\n"
        "        if item['url'].endswith('/0'): raise DropItem()\n"
        "        if item['url'].endswith('/1'): raise OSError()\n"
        "        return dict(item)\n"
    )
    job = {"spec": SPEC, "url": site.url("/a"), "seen": "seen.db"}
    unwritten = crawl(tmp_path, **job, feed=False, options=["-O", "taken/out.json"])
    assert "The seen file was not updated" in unwritten.log
    picky = crawl(tmp_path, **job, settings={"ITEM_PIPELINES": {"picky.Picky": 300}})
    assert picky.column("name") == [record["name"] for record in RECORDS[2:5]]
    assert crawl(tmp_path, **job).column("name") == [record["name"] for record in RECORDS[:2]]


def test_a_detail_page_that_fails_today_is_no_change(tmp_path, site):
    site.routes = paged("/a", [RECORDS[:4]]) | {record["url"]: product_page(record) for record in RECORDS}
    spec = {**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}}
    job = {"spec": spec, "url": site.url("/a"), "seen": "seen.db", "settings": MARKED}
    assert len(crawl(tmp_path, **job).items) == 4
    del site.routes["/p/0"]
    site.routes["/p/1"] = site.routes["/p/1"].replace("KT-7001", "KT-8001")
    assert [(item["record_status"], item["sku"]) for item in crawl(tmp_path, **job).items] == [
        ("changed", "KT-8001")
    ]


def marks(file, records, spec=SPEC, url="https://a.example/"):
    with Offline(spec, SEEN=file, MARK_CHANGES=True) as spider:
        return {item["name"]: item["record_status"] for item in spider.records(url, page(listing(records)))}


def test_tracking_parameters_change_nothing(tmp_path):
    def tracked(campaign):
        return [
            record | {"url": f"/p;jsessionid={campaign}?ref={record['url']}&utm_source={campaign}"}
            for record in RECORDS
        ]

    assert len(marks(tmp_path / "s", tracked("monday"))) == 12
    assert marks(tmp_path / "s", tracked("tuesday")) == {}
    another = tracked("friday")[0] | {"name": "Oak Bench", "url": "/p?ref=99"}
    assert marks(tmp_path / "s", [*tracked("friday"), another]) == {"Oak Bench": "new"}


def test_the_specs_key_says_which_record_it_is(tmp_path):
    moved = [RECORDS[0] | {"url": "/p/moved"}, *RECORDS[1:]]
    for spec, status in ((SPEC, "new"), ({**SPEC, "key": ["name"]}, "changed")):
        marks(tmp_path / status, RECORDS, spec)
        assert marks(tmp_path / status, moved, spec) == {RECORDS[0]["name"]: status}


def test_records_that_share_a_key_settle_and_a_price_that_returns_is_a_change(tmp_path):
    records = [*RECORDS, RECORDS[0] | {"name": "The same in red", "price": 9.5}]
    on_offer = [*records[:-1], records[-1] | {"price": 7.5}]
    marks(tmp_path / "s", records)
    assert marks(tmp_path / "s", records) == {}
    assert marks(tmp_path / "s", on_offer) == marks(tmp_path / "s", records) == {"The same in red": "changed"}


def test_a_job_that_began_earlier_and_ends_later_undoes_nothing(tmp_path):
    newer = [RECORDS[0] | {"price": 2.5}, *RECORDS[1:]]
    with Offline(SPEC, SEEN=tmp_path / "s") as slow:
        slow.records("https://a.example/", page(listing(RECORDS)))
        slow.records("https://b.example/", page(listing(OTHERS)))
        marks(tmp_path / "s", newer)
    assert marks(tmp_path / "s", newer) == marks(tmp_path / "s", OTHERS, url="https://b.example/") == {}


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (f"PRAGMA user_version = {VERSION + 1}", "newer"),
        ("PRAGMA application_id = 7", "other program"),
        (None, "not a database"),
    ],
)
def test_a_strange_file_is_refused_and_left(tmp_path, statement, words):
    file = tmp_path / "s"
    if statement:
        marks(file, RECORDS)
        with closing(sqlite3.connect(file)) as database:
            database.execute(statement)
    else:
        file.write_text("name,price\n" * 50)
    content = file.read_bytes()
    with pytest.raises(SetupError, match=words):
        marks(file, RECORDS)
    assert file.read_bytes() == content
