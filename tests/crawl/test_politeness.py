"""What sites ask of a crawler. One crawl visits sites that each ask for something."""

import time
from contextlib import ExitStack
from email.utils import formatdate
from itertools import pairwise

import pytest

from tests.support.crawl import crawl
from tests.support.shops import SPEC, in_pages, paged, products
from tests.support.site import Reply, Site

ROBOTS = {
    "down": Reply("Error", status=503),
    "slow": "User-agent: *\nCrawl-delay: 1",
    "slowest": "User-agent: model-scraper\nCrawl-delay: 3600",
}
PAUSES = {
    "busy": lambda: "2",
    "busy until": lambda: formatdate(time.time() + 3, usegmt=True),
    "shut": lambda: "900",
}


def serve(site, name, first):
    pages, site.times = paged("/list", in_pages(products(12, first), 4)), []

    def answer(visit):
        site.times.append(time.monotonic())
        if name in PAUSES and len(site.times) == 2:
            return Reply("Wait", status=429, headers={"Retry-After": PAUSES[name]()})
        return pages[visit.target]

    site.routes = {"/robots.txt": ROBOTS.get(name, ""), "/list": answer}


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    with ExitStack() as stack:
        sites = {name: stack.enter_context(Site()) for name in ROBOTS | PAUSES}
        for number, (name, site) in enumerate(sites.items()):
            serve(site, name, 20 * number)
        spec = {**SPEC, "webpages": [site.url("/list") for site in sites.values()]}
        result = crawl(tmp_path_factory.mktemp("asked"), spec=spec, settings={"MODEL_SCRAPER_MAX_DELAY": 3})
        result.sites = sites
        yield result


def gaps(site):
    return [later - earlier for earlier, later in pairwise(site.times)]


def test_a_robots_txt_that_fails_forbids_its_site(asked):
    assert asked.sites["down"].times == []
    assert "robots.txt answered with 503, which forbids the whole site" in asked.log


def test_crawl_delay_is_obeyed_up_to_the_cap(asked):
    assert [len(gaps(asked.sites[name])) for name in ("slow", "slowest")] == [2, 2]
    assert min(gaps(asked.sites["slow"])) > 0.7 and min(gaps(asked.sites["slowest"])) > 2.5
    assert "asks for 3600 seconds between requests" in asked.log


@pytest.mark.parametrize("name", ["busy", "busy until"])
def test_retry_after_is_obeyed(asked, name):
    assert len(asked.sites[name].times) == 4 and gaps(asked.sites[name])[1] > 1.9


def test_a_site_that_asks_for_more_than_the_cap_is_left_alone(asked):
    assert len(asked.sites["shut"].times) == 2 and "asks for a pause of 900 seconds" in asked.log
    assert (len(asked.items), asked.stat("broke_off")) == (4 * 12 + 4, 2)
