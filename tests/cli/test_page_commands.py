"""suggest, explain, export, clip and bookmarklet, from the outside."""

import csv
import json
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.cli.command import DEMO, QUICK, SHORT, lines, run
from tests.explain.pages import TWO_LISTS
from tests.project import demo
from tests.support import shops
from tests.support.processes import DEADLINE, environment
from tests.support.site import Reply

PRODUCTS = shops.products(18)


def run_exported(folder, output):
    """With model_scraper out of reach."""
    script = "import sys; sys.modules['model_scraper'] = None; from scrapy.cmdline import execute; execute()"
    words = [sys.executable, "-c", script, "runspider", "spider.py", "-O", output, "-L", "WARNING", *QUICK]
    env = environment(SCRAPY_SETTINGS_MODULE="plain_settings", PYTHONPATH=str(folder))
    (folder / "plain_settings.py").write_text("TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False\n")
    done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True, timeout=DEADLINE)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_an_exported_spider_writes_no_formula_into_a_csv(tmp_path):
    signs = ["=", "+", "@", "=1+", "", ""]
    products = [{**p, "name": f"{sign}{p['name']}"} for sign, p in zip(signs, PRODUCTS, strict=False)]
    (tmp_path / "page.html").write_text(shops.page(shops.listing(products)), "utf-8")
    run(tmp_path, "export", "name,price:price", "page.html", "--spider", "spider.py")
    run_exported(tmp_path, "out.csv")
    names = [row["name"] for row in csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())]
    assert names == [("'" if n < 4 else "") + p["name"] for n, p in enumerate(products)]


def test_a_suggested_spec_is_a_file_that_crawl_takes(tmp_path):
    suggested = run(tmp_path, "suggest", DEMO)
    assert set(json.loads(suggested.stdout)["attributes"]) == {
        "badge",
        "name",
        "reviews",
        "price",
        "old_price",
        "url",
        "image",
    }
    assert "Burr" in suggested.stderr
    (tmp_path / "spec.json").write_text(suggested.stdout, "utf-8")
    records = lines(run(tmp_path, "crawl", "spec.json", DEMO).stdout)
    assert [(r["name"], r["price"]) for r in records] == [
        (r["name"], float(r["price"])) for r in demo.EXPECTED
    ]


@pytest.mark.parametrize(
    ("command", "answer", "said"),
    [
        (["suggest"], shops.page("<p>Closed for the winter.</p>"), "has no list"),
        (["explain", SHORT], Reply("No", status=403), "blocked with 403"),
        (
            ["explain", SHORT],
            Reply(b"%PDF-1.7\x01", headers={"Content-Type": "application/pdf"}),
            "not a web page",
        ),
        (["export", SHORT], shops.page("<p>Closed for the winter.</p>"), "nothing to export"),
    ],
)
def test_a_page_that_gives_nothing_is_status_1(site, tmp_path, command, answer, said):
    site.routes["/"] = answer
    done = run(tmp_path, *command, site.url("/"), *QUICK)
    assert (done.returncode, done.stdout) == (1, "") and said in done.stderr


@pytest.mark.parametrize(
    ("command", "function"),
    [(["suggest"], "suggest.suggestion_for"), (["explain", SHORT], "studying.analyze")],
)
def test_a_fault_in_the_engine_is_not_blamed_on_the_download(tmp_path, command, function):
    script = (
        "from unittest.mock import patch; from model_scraper.cli import main\n"
        f"with patch('model_scraper.cli.{function}', side_effect=KeyError('odd')): raise SystemExit(main())"
    )
    words = [sys.executable, "-c", script, *command, DEMO]
    done = subprocess.run(
        words, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=DEADLINE
    )
    assert done.returncode == 1 and "a bug in model-scraper raised KeyError('odd')" in done.stderr
    assert "Traceback" in done.stderr and "download" not in done.stderr


def test_explain_obeys_robots(site, tmp_path):
    site.routes |= {"/robots.txt": "User-agent: *\nDisallow: /", "/": TWO_LISTS}
    done = run(tmp_path, "explain", SHORT, site.url("/"), *QUICK)
    assert (done.returncode, site.hits("/")) == (1, 0) and "robots.txt" in done.stderr


def test_explain_reads_one_page_in_a_browser_where_needed(site, tmp_path):
    site.routes |= shops.paged("/list", shops.in_pages(PRODUCTS, 6), build=shops.scripted)
    done = run(tmp_path, "explain", SHORT, site.url("/list"), "--rows", 2, *QUICK)
    assert done.returncode == 0 and "(rendered)" in done.stdout and "and 4 more records" in done.stdout
    assert PRODUCTS[0]["name"] in done.stdout and "Why this list" in done.stdout
    assert not any(visit.query for visit in site.visits) and list(tmp_path.iterdir()) == []


def test_the_entry_that_pick_prints_chooses_that_runner_up(site, tmp_path):
    site.routes["/"] = TWO_LISTS
    entry = json.loads(run(tmp_path, "explain", SHORT, site.url("/"), "--pick", 1, *QUICK).stdout)
    spec = {"attributes": {"name": "string", "price": "price", "url": "url"}} | entry
    records = lines(run(tmp_path, "crawl", json.dumps(spec), site.url("/"), *QUICK).stdout)
    assert [record["name"] for record in records] == ["Linen Apron", "Wool Blanket", "Cork Mat"]
    too_far = run(tmp_path, "explain", SHORT, site.url("/"), "--pick", 9, *QUICK)
    assert too_far.returncode == 2 and "--pick 9: the page has" in too_far.stderr


def test_a_report_never_takes_the_place_of_its_page(tmp_path):
    (tmp_path / "page.html").write_text(TWO_LISTS, "utf-8")
    done = run(tmp_path, "explain", SHORT, "page.html", "--html", "./page.html")
    assert (done.returncode, (tmp_path / "page.html").read_text("utf-8")) == (2, TWO_LISTS)


def test_an_exported_spider_reads_the_whole_demo_shop(tmp_path):
    done = run(tmp_path, "export", "eshop", DEMO, "--spider", "spider.py", "--render", "always")
    assert done.returncode == 0 and "gives the same 8 records" in done.stdout
    run_exported(tmp_path, "out.csv")
    assert demo.rows(tmp_path / "out.csv") == demo.EXPECTED


def test_stored_signatures_export_alone_and_as_a_spider(site, tmp_path):
    site.routes |= shops.paged("/list", shops.in_pages(PRODUCTS, 6))
    stored = ["--signatures", "signatures.json", *QUICK]
    crawled = lines(run(tmp_path, "crawl", SHORT, site.url("/list"), *stored).stdout)
    listed = run(tmp_path, "export", *stored).stdout
    assert listed.startswith(f"# 127.0.0.1:{site.port} /list\nrecords  /html/body/main/")
    assert run(tmp_path, "export", SHORT, site.url("/list"), "--spider", "spider.py", *stored).returncode == 0
    run_exported(tmp_path, "out.jsonl")
    exported = lines((tmp_path / "out.jsonl").read_text("utf-8"))
    assert [record | {"price": float(record["price"])} for record in exported] == crawled
    assert len(crawled) == 18
    other = run(tmp_path, "export", "name,price:price", site.url("/list"), *stored)
    assert other.returncode == 1 and "no signature in signatures.json fits" in other.stderr


def test_clip_prints_where_each_document_went(site, tmp_path):
    text = (
        "<p>The ferry left at dawn, and the harbour behind it was slow to wake, as it is in winter.</p>" * 9
    )
    site.routes["/story"] = f"<title>The Ferry</title><article><h1>The Ferry</h1>{text}</article>"
    done = run(tmp_path, "clip", site.url("/story"), "--to", "kept", "--format", "markdown", *QUICK)
    assert done.returncode == 0 and "left at dawn" in (tmp_path / done.stdout.strip()).read_text("utf-8")
    assert done.stdout.strip().endswith(".md")
    assert run(tmp_path, "clip", site.url("/gone"), *QUICK).returncode == 1
    assert run(tmp_path, "clip", site.url("/story"), "--format", "pdf").returncode == 2


def test_the_bookmarklet_is_one_line_with_the_flags_given(tmp_path):
    (line,) = run(tmp_path, "bookmarklet", "--project", "mine", "--no-images").stdout.splitlines()
    assert line.startswith("javascript:") and '"mine"' in unquote(line)
    assert "CLIP_IMAGES=False" in unquote(line) and "CLIP_FONT" not in unquote(line)


def test_no_password_or_key_of_the_url_reaches_an_explanation(site, tmp_path):
    echoing = [record | {"url": record["url"] + "?api_key=KEY123"} for record in shops.products(6)]
    site.routes["/list"] = shops.page(shops.listing(echoing))
    url = site.url("/list?api_key=KEY123").replace("//", "//ann:PASS123@")
    done = run(tmp_path, "explain", SHORT, url, "--html", "report.html", *QUICK)
    written = done.stdout + done.stderr + (tmp_path / "report.html").read_text()
    assert done.returncode == 0 and "KEY" not in written and "PASS123" not in written
