import csv
import json
import signal
import subprocess

import pytest

from tests.cli.command import COMMAND, DEMO, QUICK, SHORT, lines, run, run_at_terminal
from tests.crawl.tables import rows_of
from tests.project import demo
from tests.support import shops
from tests.support.processes import DEADLINE, environment

PRODUCTS = shops.products(12)


@pytest.fixture
def shop(site):
    site.routes |= shops.paged("/list", shops.in_pages(PRODUCTS, 6))
    site.routes["/about"] = shops.page("<p>We are closed for the winter, and will be back soon.</p>")
    return site


@pytest.fixture
def endless(site):
    def page(visit):
        number = int(visit.query.get("page", 1))
        return shops.page(shops.listing(shops.products(6, 6 * number)), f"/list?page={number + 1}")

    site.routes["/list"] = page
    return site


def test_a_pipe_gets_json_lines_and_nothing_else(shop, tmp_path):
    done = run(tmp_path, "crawl", SHORT, shop.url("/list"), *QUICK)
    assert (done.returncode, lines(done.stdout)) == (0, shops.as_found(PRODUCTS, shop))
    assert done.stderr.startswith("Finished: 12 records from 2 pages")
    assert list(tmp_path.iterdir()) == []


def test_the_demo_shop_goes_into_a_file_in_place_of_the_old_one(tmp_path):
    (tmp_path / "Out.CSV").write_text("yesterday's\n")
    done = run(tmp_path, "crawl", "eshop", "-o", "Out.CSV", DEMO, "--quiet")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert demo.rows(tmp_path / "Out.CSV") == demo.EXPECTED


def test_an_example_is_a_spec(shop, tmp_path):
    example = '{"name": "Pine Shelf", "price": "$12.50",}'
    done = run(tmp_path, "crawl", "--example", example, shop.url("/list"), "--max-pages", 1, *QUICK)
    assert lines(done.stdout) == [{"name": p["name"], "price": p["price"]} for p in PRODUCTS[:6]]


def test_with_no_spec_the_first_page_suggests_one_even_if_a_script_builds_it(site, tmp_path):
    site.routes |= shops.paged("/list", shops.in_pages(PRODUCTS, 6), build=shops.scripted)
    (tmp_path / "pages.txt").write_text(site.url("/list"))
    done = run(tmp_path, "crawl", "--urls", "pages.txt", *QUICK)
    assert (done.returncode, lines(done.stdout)) == (0, shops.as_found(PRODUCTS, site))
    assert "this one is used: name:string,price:price,url:url" in done.stderr


def test_a_start_page_without_records_is_status_1_and_costs_the_others_nothing(shop, tmp_path):
    done = run(tmp_path, "crawl", SHORT, shop.url("/about"), shop.url("/list"), "-o", "out.csv", *QUICK)
    assert done.returncode == 1
    assert f"warning: No records on {shop.url('/about')}" in done.stderr
    assert len(list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))) == 12


def test_nothing_new_is_status_0(shop, tmp_path):
    runs = [run(tmp_path, "crawl", SHORT, shop.url("/list"), "--seen", "seen.db", *QUICK) for _ in range(2)]
    assert [(done.returncode, len(lines(done.stdout))) for done in runs] == [(0, 12), (0, 0)]


def test_marked_changes_in_a_database(shop, tmp_path):
    words = ["crawl", SHORT, shop.url("/list"), "--seen", "seen.db", "--mark-changes", "-o", "out.sqlite"]
    assert run(tmp_path, *words, *QUICK).returncode == 0
    assert [row["record_status"] for row in rows_of(tmp_path / "out.sqlite")] == ["new"] * 12


def test_a_terminal_gets_progress_and_the_first_records(shop, tmp_path):
    status, shown = run_at_terminal(tmp_path, "crawl", SHORT, shop.url("/list"), *QUICK)
    assert status == 0
    assert "12 records, 2 pages" in shown
    assert PRODUCTS[0]["name"] in shown and PRODUCTS[-1]["name"] not in shown
    assert "Finished: 12 records from 2 pages" in shown
    assert len(json.loads((tmp_path / "output.json").read_text())) == 12


@pytest.mark.parametrize(("how", "status"), [("the reader leaves", 0), ("Ctrl-C", 130)])
def test_an_endless_crawl_ends_when_asked(endless, tmp_path, how, status):
    words = [*COMMAND, "crawl", SHORT, endless.url("/list"), *QUICK]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen(words, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, stderr=log)
    try:
        assert json.loads(process.stdout.readline())["name"]
        if how == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=DEADLINE)
        process.stdout.close()
        assert process.wait(DEADLINE) == status
    finally:
        process.kill()
    assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["name:strng", "URL"], 'Did you mean "string"?'),
        ([SHORT, "URL", "-o", "out.pdf"], "name a .csv, .json, .jsonl, .xml, .xlsx"),
        ([SHORT, "URL", "--min-confidence", "high"], "MIN_CONFIDENCE"),
        (["URL", "--min-confidence", "high"], "MIN_CONFIDENCE"),
        ([SHORT, "URL", "--signatures", "notes.txt"], "is left as it is"),
        ([SHORT], "give a start URL"),
        ([SHORT, "--urls", "URL"], "take a file"),
        ([SHORT, "--urls", "notes.txt", "-o", "notes.txt:csv"], "notes.txt is one of the inputs"),
    ],
)
def test_a_bad_call_is_status_2_before_any_request(shop, tmp_path, words, said):
    (tmp_path / "notes.txt").write_text("mine")
    done = run(tmp_path, "crawl", *(shop.url("/list") if word == "URL" else word for word in words))
    assert (done.returncode, done.stdout, shop.visits) == (2, "", [])
    assert done.stderr.startswith("error: ") and said in done.stderr


def test_the_summary_counts_entries_that_lack_a_required_value(site, tmp_path):
    site.routes["/list"] = shops.page(shops.listing(PRODUCTS)).replace("$49.02", "Sold out")
    done = run(tmp_path, "crawl", SHORT, site.url("/list"), *QUICK)
    assert len(lines(done.stdout)) == len(PRODUCTS) - 1
    assert "skipped: 1 entry with no `price` (make it optional to keep such entries)" in done.stderr


def test_a_job_that_goes_on_in_another_folder_writes_its_output_whole(site, tmp_path):
    site.routes |= shops.paged("/list", shops.in_pages(shops.products(24), 4))
    words = ["crawl", SHORT, site.url("/list"), "-o", "out.jsonl", "-s", f"JOBDIR={tmp_path / 'job'}", *QUICK]
    (there := tmp_path / "there").mkdir()
    assert "unfinished" in run(tmp_path, *words, "-s", "CLOSESPIDER_ITEMCOUNT=4").stderr
    run(there, *words)
    assert len(lines((there / "out.jsonl").read_text())) == 24


def test_saved_pages_wait_for_no_throttle(tmp_path):
    slow = ["-s", f"AUTOTHROTTLE_START_DELAY={10 * DEADLINE}"]
    done = run(tmp_path, "crawl", SHORT, DEMO, "--max-pages", 2, *slow)
    assert "from 2 pages" in done.stderr


def test_a_crawl_into_a_pipe_imports_no_library_that_it_does_not_use(tmp_path):
    words = [*COMMAND, "crawl", SHORT, DEMO, "--max-pages=1"]
    env = environment(PYTHONPROFILEIMPORTTIME="1")
    done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=DEADLINE)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert lines(done.stdout) and "numpy" in imported
    assert not imported & {"aiohttp", "babel", "inflect", "jinja2", "playwright", "pyarrow", "rich"}
