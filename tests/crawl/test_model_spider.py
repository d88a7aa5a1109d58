"""The `model` spider on static sites: records, paging, outputs, and what it says."""

import csv
import json
import xml.etree.ElementTree as xml

import pytest

from tests.support.crawl import FAILED, crawl
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products
from tests.support.site import Reply, Site

PAGED, ENDLESS, SINGLE, BROKEN = products(13), products(12, 100), products(5, 200), products(6, 300)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """One crawl of start pages that each end in their own way."""
    folder = tmp_path_factory.mktemp("many")
    routes = {
        "/robots.txt": "User-agent: model-scraper\nDisallow: /private",
        **paged("/paged", in_pages(PAGED, 6)),
        "/endless": lambda visit: page(
            listing(ENDLESS[4:] if "page" in visit.query else ENDLESS[:6]),
            f"/endless?page={int(visit.query.get('page', 1)) + 1}",
        ),
        "/single": page(listing(SINGLE)),
        "/broken": page(listing(BROKEN), "/broken?page=2"),
        "/broken?page=2": Reply("Sorry", status=500),
        "/blocked": Reply("No robots", status=403),
        "/private": page(listing(SINGLE)),
        "/prose": page("<p>We are a small family business, and our shop is closed for the winter.</p>"),
        "/manual.pdf": Reply(b"%PDF-1.4\0\1\2"),
        "/deep": "<div>" * 1500 + listing(SINGLE),
        "/reset": Reply(fault="reset"),
    }
    outputs = {
        "/paged": "out/paged.json",
        "/endless": "out/shared.csv",
        "/single": "out/shared.csv",
        "/broken": None,
        "/blocked": "out/blocked.json",
        "/private": None,
        "/prose": None,
        "/manual.pdf": None,
        "/deep": None,
        "/reset": None,
    }
    (folder / "out").mkdir()
    (folder / "out/blocked.json").write_text('[{"name": "from yesterday"}]')
    (folder / "out/paged.json").write_text('[{"name": "from yesterday"}]')
    with Site(routes) as site:
        webpages = [
            {"url": site.url(path), "output": out} if out else site.url(path) for path, out in outputs.items()
        ]
        (folder / "spec.json").write_text(json.dumps({**SPEC, "webpages": webpages}))
        result = crawl(folder, spec="spec.json", options=["-O", "all.xml"])
        result.site, result.folder = site, folder
        yield result


def row_of(result, path):
    """Pages, records and stop reason, from the table in the summary."""
    rows = (line.split() for line in result.log.splitlines())
    return next(row[:3] for row in rows if row[3:4] == [result.site.url(path)] and row[0].isdigit())


def test_every_record_comes_out_once(many):
    expected = as_found(PAGED + ENDLESS + SINGLE + BROKEN, many.site)
    assert sorted(many.items, key=str) == sorted(expected, key=str)
    assert many.status == FAILED


def test_a_last_page_with_one_record_is_read(many):
    assert row_of(many, "/paged") == ["3", "13", "last_page"]


def test_paging_ends_when_a_page_adds_nothing(many):
    assert row_of(many, "/endless") == ["3", "12", "no_new_records"]
    assert many.site.hits("/endless") == 3
    assert many.stat("repeats") == 2 + 8


def test_a_failed_later_page_keeps_the_earlier_records(many):
    assert row_of(many, "/broken") == ["1", "6", "failed"]


def test_an_output_gets_its_start_pages_records_in_order(many):
    assert json.loads((many.folder / "out/paged.json").read_text()) == as_found(PAGED, many.site)
    with (many.folder / "out/shared.csv").open(newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == [
            record["name"] for record in ENDLESS + SINGLE
        ]


def test_a_blocked_page_leaves_its_earlier_output(many):
    assert "from yesterday" in (many.folder / "out/blocked.json").read_text()
    assert "blocked.json was not replaced" in many.log
    assert sorted(file.name for file in (many.folder / "out").iterdir()) == [
        "blocked.json",
        "paged.json",
        "shared.csv",
    ]


def test_several_feeds_work_side_by_side(many):
    prices = [float(item.findtext("price")) for item in xml.parse(many.folder / "all.xml").getroot()]
    assert prices == many.column("price")


@pytest.mark.parametrize(
    ("path", "words", "cause"),
    [
        ("/blocked", "blocked with 403", "http_403"),
        ("/broken?page=2", "answered with 500", "http_500"),
        ("/private", "robots.txt", "robots_txt"),
        ("/prose", "price", "no_match"),
        ("/manual.pdf", "not a web page", "not_html"),
        ("/deep", "depth limit", "limit"),
        ("/reset", "the download failed", "download"),
    ],
)
def test_a_page_without_records_says_why(many, path, words, cause):
    log = many.log.partition("Finished:")[0]
    (line,) = (line for line in log.splitlines() if f"o records on {many.site.url(path)}:" in line)
    assert "WARNING" in line and words in line
    assert many.stat(f"no_records/{cause}") == 1


def test_it_is_polite(many):
    assert many.site.hits("/private") == 0
    assert all(visit.headers["User-Agent"].startswith("model-scraper") for visit in many.site.visits)


def test_the_log_is_short_and_ends_with_a_summary(many):
    assert len(many.log.splitlines()) < 35 and "Traceback" not in many.log
    summary = many.log[many.log.index("Finished: 36 records") :]
    assert "name 100%, price 100%, url 100%" in summary
    assert "out/paged.json (13 records)" in summary and "all.xml (36 records)" in summary


def test_max_pages_and_the_default_output(tmp_path, site):
    site.routes = paged("/list", in_pages(PAGED, 4))
    polite = {"AUTOTHROTTLE_ENABLED": None, "LOG_LEVEL": "INFO"}
    spec = {**SPEC, "pagination": {"maxPages": 3}}
    result = crawl(
        tmp_path, spec=spec, url=f"127.0.0.1:{site.port}/list", max_pages=2, feed=False, settings=polite
    )
    assert json.loads((tmp_path / "output.json").read_text()) == as_found(PAGED[:8], site)
    assert (result.stat("stop/max_pages"), site.hits("/list")) == (1, 2)
    assert "throttle.AutoThrottle" in result.log


def test_a_crawl_that_finds_nothing_keeps_the_earlier_feed(tmp_path, site):
    (tmp_path / "out.csv").write_text("name\nfrom yesterday\n")
    result = crawl(tmp_path, spec=SPEC, url=site.url("/gone"), options=["-O", "out.csv"])
    assert (tmp_path / "out.csv").read_text() == "name\nfrom yesterday\n"
    assert "out.csv was not replaced" in result.log and not list(tmp_path.glob("*.partial"))


def test_saved_pages_lead_only_into_their_own_folder(tmp_path, site):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/list-1.html").write_text(page(listing(PAGED[:4]), "list-2.html"))
    (tmp_path / "saved/list-2.html").write_text(page(listing(PAGED[4:8]), "../list-3.html"))
    (tmp_path / "list-3.html").write_text(page(listing(PAGED[8:])))
    site.routes["/list"] = page(listing(SINGLE), (tmp_path / "list-3.html").as_uri())
    (tmp_path / "spec.json").write_text(
        json.dumps({**SPEC, "webpages": ["saved/list-1.html", site.url("/list")]})
    )
    result = crawl(tmp_path, spec="spec.json")
    assert sorted(result.column("name")) == sorted(record["name"] for record in PAGED[:8] + SINGLE)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"spec": {"attributes": {"price": "prise"}}}, "attributes.price"),
        ({"spec": "news"}, "give a start URL: -a url="),
        ({"spec": "eshop", "start_url": "page.html"}, "-a url=URL"),
        ({"spec": "eshop", "start_urls": "page.html"}, "-a url=URL"),
        ({"spec": "eshop", "max_page": 2}, "Did you mean -a max_pages="),
    ],
)
def test_a_bad_call_is_refused_before_any_request(tmp_path, arguments, words):
    result = crawl(tmp_path, **arguments)
    assert (result.status, result.stats) == (2, {})
    assert words in result.log and "Traceback" not in result.log


def test_a_loop_of_redirects_and_a_body_that_cannot_be_unpacked_are_failures(tmp_path, site):
    site.routes = paged("/list", in_pages(PAGED, 6)) | {
        "/list?page=2": Reply(b"not packed", headers={"Content-Encoding": "gzip"}),
        "/loop": Reply(status=302, headers={"Location": "/loop"}),
    }
    result = crawl(tmp_path, spec={**SPEC, "webpages": [site.url("/list"), site.url("/loop")]})
    assert result.stat("stop/failed") == 2 and result.stat("broke_off") == 2
    assert "redirections" in result.log and "Traceback" not in result.log
