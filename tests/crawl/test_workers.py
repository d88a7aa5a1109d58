"""Workers that share a run through a real Redis."""

import json
import threading
from contextlib import ExitStack

import pytest
from redis import Redis

from tests.crawl.stopping import EXPECTED, Gate, pairs, shop
from tests.support.crawl import Crawl, crawl
from tests.support.processes import free_port, kill, wait_for
from tests.support.redis_server import redis_server
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products, scripted
from tests.support.site import Site


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as url:
        yield {"REDIS_URL": url}


def test_three_workers_give_each_record_of_thirty_sites_once(tmp_path, shared):
    with ExitStack() as stack:
        sites, expected, all_there = [], [], threading.Event()
        for number in range(30):
            records = products(15, 20 * number)
            pages = [records[:6], records[5:11], records[10:]]
            routes = paged("/list", pages, number, scripted if number == 7 else str)
            routes["/robots.txt"] = lambda visit: all_there.wait(300) and ""
            sites.append(stack.enter_context(Site(routes)))
            expected += as_found(records, sites[-1])
        (tmp_path / "sites.txt").write_text("".join(site.url("/list\r\n") for site in sites))
        job = {"spec": SPEC, "urls": "sites.txt", "run": "thirty", "signatures": "signatures.json"}
        settings = shared | {"CONCURRENT_REQUESTS": 3}
        workers = [stack.enter_context(Crawl(tmp_path, **job, settings=settings)) for _ in range(3)]
        wait_for(lambda: all("Crawled 0 pages" in worker.log for worker in workers), "the workers")
        all_there.set()
        results = [worker.finish() for worker in workers]

    assert sorted((item for result in results for item in result.items), key=str) == sorted(expected, key=str)
    assert all(result.items and result.log.count(" last_page  ") == 30 for result in results)
    assert sum(result.stat("signatures/learnt") for result in results) == 30
    assert len(json.loads((tmp_path / "signatures.json").read_text())["sites"]) == 30
    # The first page is fetched plainly and in the browser; after that every worker knows.
    assert [site.hits("/list") for site in sites] == [4 if number == 7 else 3 for number in range(30)]
    assert not any("Warning" in result.log or "Traceback" in result.log for result in results)


def test_running_again_finishes_what_a_killed_worker_held(tmp_path, site, shared):
    job = {"spec": shop(site), "run": "killed", "settings": shared, "options": ["-O", "feed.jsonl"]}
    gate = Gate(site, ["/list?page=3", "/p/7"])
    with Crawl(tmp_path, **job) as doomed:
        doomed.wait_for(lambda: gate.waiting == 2)
        kill(doomed.process)
        first = doomed.finish()
    gate.open()
    rest = crawl(tmp_path, **job)
    assert f"{site.url('/list')} was left unfinished" in rest.log
    assert set(pairs(first.items + rest.items)) == set(EXPECTED)
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED
    lines = [
        line for name in ("feed.jsonl", "feed-2.jsonl") for line in (tmp_path / name).read_text().splitlines()
    ]
    assert set(pairs(map(json.loads, lines))) == set(EXPECTED)

    again = crawl(tmp_path, **job)
    assert again.items == [] and "needs a new run name" in again.log


def test_a_worker_in_another_folder_writes_the_output_whole(tmp_path, site, shared):
    job = {"spec": shop(site), "run": "apart", "settings": shared}
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    there.mkdir()
    first = crawl(here, **job | {"settings": shared | {"CLOSESPIDER_ITEMCOUNT": 3, "CONCURRENT_REQUESTS": 1}})
    rest = crawl(there, **job)
    assert first.items and rest.items and "Warning" not in rest.log
    assert pairs(json.loads((there / "out.json").read_text())) == EXPECTED


def test_a_worker_waits_for_another_and_takes_over_when_that_is_killed(tmp_path, site, shared):
    records = products(18)
    site.routes = paged("/list", in_pages(records, 6))
    spider = f"""
    import scrapy
    from model_scraper.crawl.mixin import ModelSpiderMixin

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec, start_urls = "shop", {SPEC}, ["{site.url("/list")}"]
    """
    settings = shared | {"MODEL_SCRAPER_RUN": "takeover"}
    gate = Gate(site, ["/list?page=2"])
    with Crawl(tmp_path, spider, settings=settings) as doomed:
        doomed.wait_for(lambda: gate.waiting)
        with Crawl(tmp_path, spider, settings=settings) as survivor:
            survivor.wait_for(lambda: "Spider opened" in survivor.log)
            kill(doomed.process)
            gate.open()
            first, rest = doomed.finish(), survivor.finish()
    assert first.items + rest.items == as_found(records, site)
    assert rest.stat("taken_up") == 1


def test_a_server_that_is_not_there_is_a_clear_error(tmp_path, site):
    settings = {"REDIS_URL": f"redis://:secret@127.0.0.1:{free_port()}/0"}
    result = crawl(tmp_path, spec=SPEC, url=site.url("/"), run="nowhere", settings=settings)
    assert result.status == 2 and "Redis cannot be reached" in result.log and "secret" not in result.log


def test_a_worker_that_loses_redis_stops_and_running_again_loses_nothing(tmp_path, site):
    job = {"spec": shop(site), "run": "outage", "seen": "seen.db"}
    (tmp_path / "out.json").write_text('["from yesterday"]')
    gate = Gate(site, ["/list?page=3", "/p/7"])
    with ExitStack() as server:
        url = server.enter_context(redis_server(tmp_path))
        with Crawl(tmp_path, **job, settings={"REDIS_URL": url}) as running, Redis.from_url(url) as client:
            running.wait_for(lambda: gate.waiting == 2)
            client.save()
            server.close()
            gate.open()
            first = running.finish()
    assert first.log.count("Redis failed") == 1 and "run again" in first.log and "Traceback" not in first.log
    assert (tmp_path / "out.json").read_text() == '["from yesterday"]'
    with redis_server(tmp_path) as url:
        rest = crawl(tmp_path, **job, settings={"REDIS_URL": url})
    assert set(pairs(first.items + rest.items)) == set(EXPECTED)
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED


def test_a_run_that_redis_has_forgotten_replaces_no_file(tmp_path, site, shared):
    spec = shop(site)
    (tmp_path / "out.json").write_text('["from yesterday"]')
    gate = Gate(site, ["/list?page=3"])
    with Crawl(tmp_path, spec=spec, run="forgotten", settings=shared) as running:
        running.wait_for(lambda: gate.waiting)
        with Redis.from_url(shared["REDIS_URL"]) as client:
            client.flushdb()
        gate.open()
        assert "no longer holds this run" in running.finish().log
    assert (tmp_path / "out.json").read_text() == '["from yesterday"]'


def test_the_duplicate_filter_uses_the_crawls_own_fingerprinter(tmp_path, site, shared):
    site.routes["/list"] = lambda visit: page(listing(products(4, 10 * int(visit.headers["X-Branch"]))))
    spider = f"""
    import scrapy
    from scrapy.utils.request import fingerprint
    from model_scraper import ModelSpiderMixin

    class ByBranch:
        def fingerprint(self, request):
            return fingerprint(request, include_headers=["X-Branch"])

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec = "shop", {SPEC}
        custom_settings = {{"REQUEST_FINGERPRINTER_CLASS": ByBranch}}

        async def start(self):
            for branch in "0122":
                yield scrapy.Request("{site.url("/list")}", headers={{"X-Branch": branch}})
    """
    result = crawl(tmp_path, spider, settings=shared | {"MODEL_SCRAPER_RUN": "branches"})
    assert (len(result.items), site.hits("/list")) == (12, 3)
