"""Eggs deployed to a real Scrapyd."""

import json
import threading

import pytest

from tests.crawl.own_project import write_project
from tests.support.scrapyd import Scrapyd
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products, scripted


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Scrapyd(tmp_path_factory.mktemp("scrapyd")) as started:
        started.deploy()
        yield started


def test_a_ready_spec_and_its_demo_shop_are_in_the_egg(daemon):
    job = daemon.run("model", spec="eshop")
    assert len(job.items) > 10 and all(isinstance(item["price"], int | float) for item in job.items)
    assert "'model_scraper/render/pages': 1" in job.log and "'model_scraper/pages': 3" in job.log
    assert all("/model-scraper-" in item["url"] for item in job.items)  # unpacked from the egg
    assert not list(daemon.folder.glob("output*"))


def test_a_bad_spec_is_in_the_jobs_log(daemon):
    job = daemon.run("model", spec='{"attributes": {"cena žlutá": "prise"}}')
    assert job.items == [] and "cena žlutá" in job.log and "Traceback" not in job.log


def test_two_jobs_at_once_share_no_output_and_keep_each_others_entries(daemon, site):
    together = threading.Barrier(2)
    lists = {"/a": products(10), "/b": products(10, 50)}
    for layout, (path, records) in enumerate(lists.items()):
        site.routes |= paged(path, in_pages(records, 5), 3 * layout)
        last = f"{path}?page=2"
        site.routes[last] = lambda visit, answer=site.routes[last]: [together.wait(200), answer][1]

    def both_jobs():
        specs = [{**SPEC, "webpages": [{"url": site.url(path), "output": "out.json"}]} for path in lists]
        jobs = [
            daemon.schedule("model", spec=spec, seen="seen.db", signatures="signatures.json")
            for spec in specs
        ]
        return [daemon.finish(job) for job in jobs]

    for job, records in zip(both_jobs(), lists.values(), strict=True):
        written = json.loads((daemon.folder / f"out-{job.id}.json").read_text())
        assert job.items == written == as_found(records, site)
    for job in both_jobs():
        assert job.items == [] and "10 unchanged" in job.log
        assert "'model_scraper/signatures/reused': 2" in job.log


def test_a_users_own_project(tmp_path, site):
    records = products(6)
    site.routes = {"/": "Welcome", "/list": page(scripted(listing(records)))}
    for name in ("daemon", "project"):
        (tmp_path / name).mkdir()
    with Scrapyd(tmp_path / "daemon", installed=True) as own:
        own.deploy(write_project(tmp_path / "project"), "own")
        job = own.run("laptops", project="own", home=site.url("/"))
    assert [item["name"] for item in job.items if "aisle" in item] == [record["name"] for record in records]
