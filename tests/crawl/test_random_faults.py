"""Faults at random places leave only two outcomes: every record once, or a warning and the earlier data."""

import json
from random import Random

import pytest

from tests.crawl.stopping import Gate
from tests.support.crawl import FAILED, Crawl, crawl
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products, scripted
from tests.support.site import Reply

LISTS = 12


def faults(path, target, records):
    """What may stand in the place of a later page."""
    return [
        Reply("Not found", status=404),
        Reply("Down", status=503),
        Reply(fault="reset"),
        Reply(status=302, headers={"Location": target}),
        Reply(status=302, headers={"Location": path}),
        Reply(status=302, headers={"Location": "/login"}),
        page("<p>We have noticed unusual traffic from your network.</p>"),
        page("<h2>Oops, an error!</h2>" + listing(products(2, 990))),
        page(scripted(listing(records))),
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_each_list_is_whole_or_says_that_it_broke_off(tmp_path, site, seed):
    random, expected, broken = Random(seed), {}, set()
    site.routes["/login"] = page("<form><p>Members only</p><input type=password></form>")
    kinds = [*range(len(faults("", "", []))), *[None] * LISTS][:LISTS]
    random.shuffle(kinds)
    for number, kind in enumerate(kinds):
        path, size = f"/list-{chr(97 + number)}", random.randint(4, 7)
        records = products(random.randint(size + 1, 4 * size), 40 * number)
        pages = in_pages(records, size)
        site.routes |= paged(path, pages)
        expected[path] = as_found(records, site)
        # Yesterday's prices tell that file from today's.
        yesterday = [record | {"price": 1} for record in expected[path]]
        (tmp_path / f"{path[1:]}.json").write_text(json.dumps(yesterday))
        if kind is not None:
            at = random.randrange(1, len(pages))
            site.routes[f"{path}?page={at + 1}"] = faults(path, f"{path}?page={at + 1}", pages[at])[kind]
            broken.add(path)
    spec = {**SPEC, "webpages": [{"url": site.url(path), "output": f"{path[1:]}.json"} for path in expected]}
    job = {"spec": spec, "render": "never", "settings": {"JOBDIR": "job", "CONCURRENT_REQUESTS": 4}}

    gate = Gate(site, [f"{random.choice(list(expected))}?page=2"])
    with Crawl(tmp_path, **job) as killed:
        killed.wait_for(lambda: gate.waiting)
    gate.open()
    result = crawl(tmp_path, **job)

    for path, records in expected.items():
        written = json.loads((tmp_path / f"{path[1:]}.json").read_text())
        is_named = f"The list at {site.url(path)} is incomplete" in result.log
        assert is_named == (path in broken), path
        assert written == ([record | {"price": 1} for record in records] if is_named else records), path
    assert result.status == FAILED
