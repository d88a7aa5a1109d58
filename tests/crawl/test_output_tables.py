"""Crawls into Excel, SQLite and Parquet."""

import csv
import io
import json
import sqlite3
import threading
from contextlib import closing

import pytest
from scrapy.crawler import Crawler
from scrapy.statscollectors import MemoryStatsCollector

from model_scraper import Addon
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.output import feeds
from model_scraper.crawl.scrapy_adapter import with_feed_mode
from model_scraper.crawl.state.seen_file import SeenFile
from tests.crawl.offline import Shop
from tests.crawl.stopping import DETAILED, EXPECTED, RECORDS, Gate, pairs, shop
from tests.crawl.tables import FORMATS, rows_of
from tests.support.crawl import Crawl, crawl
from tests.support.ftp_server import serve_ftp
from tests.support.redis_server import redis_server
from tests.support.shops import SPEC, as_found, in_pages, paged
from tests.support.site import Reply

FILES = [f"out.{kind}" for kind in FORMATS]


def each(flag, names):
    return {"feed": False, "options": [word for name in names for word in (flag, name)]}


def hold_first_detail_page(site):
    """Make the first record's detail page the last to come."""
    first, last, has_come = site.routes["/p/0"], site.routes["/p/23"], threading.Event()
    site.routes["/p/0"] = lambda visit: has_come.wait(60) and first
    site.routes["/p/23"] = lambda visit: has_come.set() or last


def test_records_come_in_the_lists_order_and_a_bad_crawl_replaces_nothing(tmp_path, site):
    spec = shop(site) | {"webpages": [{"url": site.url("/list"), "output": "own/list.XLSX"}]}
    hold_first_detail_page(site)
    job = {"spec": spec, **each("-O", [*FILES, "out.csv", "dated-%(name)s.xlsx"])}
    assert "out.xlsx (24 records)" in crawl(tmp_path, **job).log
    (tmp_path / "own.xlsx").write_bytes((tmp_path / "own/list.XLSX").read_bytes())
    for name in [*FILES, "own.xlsx", "dated-model.xlsx"]:
        assert pairs(rows_of(tmp_path / name)) == EXPECTED
        assert [row["price"] for row in rows_of(tmp_path / name)] == [record["price"] for record in RECORDS]
    assert pairs(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text()))) == EXPECTED

    earlier = {name: (tmp_path / name).read_bytes() for name in [*FILES, "out.csv", "own/list.XLSX"]}
    site.routes["/list?page=2"] = Reply("Forbidden", status=403)
    crawl(tmp_path, **job)
    assert {name: (tmp_path / name).read_bytes() for name in earlier} == earlier
    for name in FILES:
        (partial,) = tmp_path.glob(f"{name}.*.partial")
        assert pairs(rows_of(partial.rename(tmp_path / f"partial-{name}"))) == EXPECTED[:6]


def test_a_database_is_added_to_or_loses_only_its_records(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS[:8], 4))
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine');"
            "CREATE TABLE records (url, name); INSERT INTO records VALUES ('u', 'n');"
        )
        job, found = {"spec": SPEC, "url": site.url("/list")}, as_found(RECORDS[:8], site)
        (tmp_path / "model.xlsx").write_text("earlier")
        crawl(tmp_path, **job, **each("-o", ["shop.db", *FILES, "%(name)s.xlsx"]))
        assert rows_of(tmp_path / "shop.db") == [{"url": "u", "name": "n", "price": None}, *found]
        assert all(rows_of(tmp_path / name) == found for name in [*FILES, "model-2.xlsx"])
        assert (tmp_path / "model.xlsx").read_text() == "earlier"

        visits = len(site.visits)
        again = crawl(tmp_path, **job, **each("-o", ["out.xlsx"]))
        assert (again.status, len(site.visits)) == (2, visits) and "cannot be appended to" in again.log

        crawl(tmp_path, **job, **each("-O", ["shop.db"]))
        assert rows_of(tmp_path / "shop.db") == found
        assert database.execute("SELECT * FROM notes").fetchall() == [("mine",)]
    assert not list(tmp_path.glob("*.partial"))


def test_a_spider_with_the_mixin_is_stopped_and_killed_and_loses_nothing(tmp_path, site):
    shop(site)
    spider = f"""
    import scrapy
    from model_scraper import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, start_urls = "shop", {DETAILED}, ["{site.url("/list")}"]

        async def start(self):
            if self.settings["CLOSESPIDER_PAGECOUNT"]:
                yield {{"name": "A note of its own"}}
            yield scrapy.Request(self.start_urls[0], dont_filter=True)
    """
    (tmp_path / "out.parquet").write_text("earlier")
    with serve_ftp(tmp_path / "ftp", "ann", "secret") as server:
        names = {name: name != "out.xlsx" for name in [*FILES, f"ftp://ann:secret@{server.address}/up.xlsx"]}
        targets = {name: with_feed_mode({}, overwrite) for name, overwrite in names.items()}
        settings = {"JOBDIR": "job", "CONCURRENT_REQUESTS": 1, "FEEDS": targets}
        crawl(tmp_path, spider, settings=settings | {"CLOSESPIDER_PAGECOUNT": 3}, feed=False)
        gate = Gate(site, ["/p/15"])
        with Crawl(tmp_path, spider, settings=settings, feed=False) as doomed:
            doomed.wait_for(lambda: gate.waiting)
        gate.open()
        assert (tmp_path / "out.parquet").read_text() == "earlier"
        assert "Traceback" not in crawl(tmp_path, spider, settings=settings, feed=False).log
    for name in [*FILES, "ftp/up.xlsx"]:
        assert pairs(rows_of(tmp_path / name)) == [*EXPECTED, ("A note of its own", None)]


def test_each_worker_writes_the_whole_run(tmp_path, site):
    spec = shop(site)
    gate = Gate(site, ["/p/9"])
    with redis_server(tmp_path) as url:
        job = {"spec": spec, "run": "tables", "settings": {"REDIS_URL": url}}
        with Crawl(tmp_path, **job, **each("-O", ["first.xlsx"])) as doomed:
            doomed.wait_for(lambda: gate.waiting)
        gate.open()
        crawl(tmp_path, **job, **each("-o", FILES))
    assert all(pairs(rows_of(tmp_path / name)) == EXPECTED for name in FILES)
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED


def test_a_feed_with_batches(tmp_path, site):
    site.routes = paged("/list", [RECORDS[:8]])
    settings = {"FEEDS": {"part-%(batch_id)d.parquet": {"batch_item_count": 5}}}
    crawl(tmp_path, spec=SPEC, url=site.url("/list"), settings=settings, feed=False)
    assert [rows_of(tmp_path / f"part-{n}.parquet") for n in (1, 2)] == in_pages(
        as_found(RECORDS[:8], site), 5
    )


def set_up(settings):
    crawler = Crawler(Shop, settings)
    crawler.stats = MemoryStatsCollector(crawler)
    crawler.spider = Shop.from_crawler(crawler, spec=SPEC)
    with closing(crawler.spider._model_run.store):
        Addon(crawler).update_settings(crawler.settings)
    return crawler.settings.getdict("FEEDS")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"FEEDS": {"text.parquet": {}}}, "exists, and cannot be appended to"),
        ({"FEEDS": {"text.sqlite": {}}}, "not an SQLite database"),
        ({"FEEDS": {"text.sqlite": {}}, "JOBDIR": "job"}, "cannot be appended to with JOBDIR"),
        ({"FEEDS": {"new.xlsx": {"item_classes": [dict]}}, "JOBDIR": "job"}, "could lose records"),
        ({"FEEDS": {"seen.db": with_feed_mode({}, True)}}, "is a seen file"),
        ({"FEEDS": {"text.sqlite/out.xlsx": {}}}, "cannot be written"),
    ],
)
def test_what_could_lose_records_is_refused(tmp_path, monkeypatch, settings, words):
    monkeypatch.chdir(tmp_path)
    SeenFile(tmp_path / "seen.db").close()
    for name in ("text.parquet", "text.sqlite"):
        (tmp_path / name).write_text("earlier")
    with pytest.raises(SetupError, match=words):
        set_up(settings)


def test_parquet_names_its_extra_and_a_projects_own_exporter_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(feeds, "find_spec", lambda name: None)
    given = {"FEEDS": {str(tmp_path / "out.parquet"): {}}}
    with pytest.raises(SetupError, match="`parquet` extra"):
        set_up(given)
    assert (
        set_up(given | {"FEED_EXPORTERS": {"parquet": "scrapy.exporters.CsvItemExporter"}}) == given["FEEDS"]
    )
