"""Stopping a crawl that has a JOBDIR, gently or not, and going on."""

import json
import os
import signal

import pytest

from tests.crawl.stopping import EXPECTED, RECORDS, Gate, pairs, shop
from tests.support.crawl import Crawl, crawl
from tests.support.shops import SPEC, in_pages, paged, scripted


def test_an_interrupted_crawl_goes_on_where_it_stopped(tmp_path, site):
    job = {
        "spec": shop(site),
        "settings": {"JOBDIR": "job", "CONCURRENT_REQUESTS": 2},
        "options": ["-O", "all.json"],
    }
    (tmp_path / "out.json").write_text('["from yesterday"]')
    gate = Gate(site, [record["url"] for record in RECORDS[6:12]])
    with Crawl(tmp_path, **job) as running:
        running.wait_for(lambda: gate.waiting)
        second = crawl(tmp_path, **job)
        assert second.status == 2 and "another crawl is using" in second.log
        running.process.send_signal(signal.SIGINT)
        running.wait_for(lambda: "Received SIGINT" in running.log)
        gate.open()
        first = running.finish()
    assert 0 < len(first.items) <= 12 and "1 start URL unfinished" in first.log
    assert (tmp_path / "out.json").read_text() == '["from yesterday"]'

    rest = crawl(tmp_path, **job)
    assert first.stats["item_scraped_count"] + rest.stats["item_scraped_count"] == len(RECORDS)
    for name in ("out.json", "all.json"):
        assert pairs(json.loads((tmp_path / name).read_text())) == EXPECTED
    assert all(site.hits(target) == 1 for target in site.routes if target != "/list")
    assert rest.stat("signatures/learnt") == 0

    again = crawl(tmp_path, **job)
    assert again.stat("pages") == 0 and "needs a new JOBDIR" in again.log
    assert pairs(json.loads((tmp_path / "all.json").read_text())) == EXPECTED


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_crawl_stopped_in_the_middle_of_a_render_loses_nothing(tmp_path, site, how):
    job = {"spec": shop(site, scripted), "settings": {"JOBDIR": "job"}}
    gate = Gate(site, ["/list?page=3"])
    with Crawl(tmp_path, **job) as running:
        running.wait_for(lambda: gate.waiting)
        os.killpg(running.process.pid, how)  # as a terminal does, to the browser's driver too
        if how == signal.SIGINT:
            running.wait_for(lambda: "Received SIGINT" in running.log)
        gate.open()
        running.finish()
    crawl(tmp_path, **job)
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED


def test_a_stopped_crawl_without_a_job_directory_replaces_no_file(tmp_path, site):
    spec = shop(site)
    for name in ("out.json", "feed.json"):
        (tmp_path / name).write_text('["from yesterday"]')
    gate = Gate(site, ["/list?page=2"])
    with Crawl(tmp_path, spec=spec, seen="seen.db", options=["-O", "feed.json"]) as running:
        running.wait_for(lambda: gate.waiting)
        running.process.send_signal(signal.SIGINT)
        running.wait_for(lambda: "Received SIGINT" in running.log)
        gate.open()
        result = running.finish()
    for name in ("out.json", "feed.json"):
        assert (tmp_path / name).read_text() == '["from yesterday"]'
        (partial,) = tmp_path.glob(f"{name}.*.partial")
        assert len(json.loads(partial.read_text())) == 6 and partial.name in result.log
    assert len(crawl(tmp_path, spec=spec, seen="seen.db").items) == len(RECORDS)


def test_a_spider_with_the_mixin_does_not_read_its_start_page_again(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS, 4))
    spider = f"""
    import scrapy
    from model_scraper.crawl.mixin import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, start_urls = "shop", {SPEC}, ["{site.url("/list")}"]
    """
    first = crawl(tmp_path, spider, settings={"JOBDIR": "job", "CLOSESPIDER_PAGECOUNT": 2})
    rest = crawl(tmp_path, spider, settings={"JOBDIR": "job"})
    assert first.items and rest.items
    assert first.column("name") + rest.column("name") == [record["name"] for record in RECORDS]


def test_a_spider_with_the_mixin_goes_on_after_a_stop_and_then_a_kill(tmp_path, site):
    spider = f"""
    import scrapy
    from model_scraper import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec = "shop", {shop(site)}
    """
    settings = {"JOBDIR": "job", "CONCURRENT_REQUESTS": 1}
    crawl(tmp_path, spider, settings=settings | {"CLOSESPIDER_PAGECOUNT": 1})
    gate = Gate(site, ["/p/9"])
    with Crawl(tmp_path, spider, settings=settings) as doomed:
        doomed.wait_for(lambda: gate.waiting)
    gate.open()
    assert "Traceback" not in crawl(tmp_path, spider, settings=settings).log
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED


def test_a_job_does_not_go_on_with_outputs_or_a_seen_file_that_missed_its_start(tmp_path, site):
    spec = shop(site)
    job = {"spec": spec, "feed": False, "settings": {"JOBDIR": "job"}, "options": ["-O", "all.json"]}
    crawl(tmp_path, **job | {"settings": {"JOBDIR": "job", "CLOSESPIDER_ITEMCOUNT": 3}})
    for change, said in (
        ({"options": []}, "-O"),
        ({"spec": spec | {"webpages": [{"url": site.url("/list"), "output": "other.json"}]}}, "out.json"),
        ({"seen": "seen.db"}, "MODEL_SCRAPER_SEEN"),
    ):
        refused = crawl(tmp_path, **job | change)
        assert refused.status == 2 and said in refused.log
    assert crawl(tmp_path, **job | {"options": ["-O", "renamed.json"]}).stat("taken_up") == 0
    assert pairs(json.loads((tmp_path / "renamed.json").read_text())) == EXPECTED
