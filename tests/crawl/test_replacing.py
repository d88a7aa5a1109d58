"""Good data is never replaced by worse, and a write that fails is a failure."""

import csv
import io
import json
import re
import resource
import subprocess

import pytest

from model_scraper.crawl.output.census import share_of
from model_scraper.crawl.output.exporters import EXPORTERS
from tests.cli.command import COMMAND, QUICK, SHORT, lines, run
from tests.support.crawl import FAILED, crawl
from tests.support.ftp_server import serve_ftp
from tests.support.processes import DEADLINE, environment
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, product_page, products
from tests.support.site import Reply

RECORDS = products(12)
DOWN = Reply("Down", status=503)
PASSWORD = "open-sesame"


@pytest.fixture
def ftp(tmp_path):
    with serve_ftp(tmp_path / "ftp", "ann", PASSWORD) as server:
        yield server


def write(path, records):
    with io.BytesIO() as file:
        exporter = EXPORTERS[path.suffix[1:]](file, encoding="utf-8")
        exporter.start_exporting()
        for record in records:
            exporter.export_item(record)
        exporter.finish_exporting()
        path.write_bytes(file.getvalue())
    return path


@pytest.mark.parametrize("ending", ["json", "jsonl", "csv", "xml"])
def test_files_are_compared_by_records_and_values_not_by_size(tmp_path, ending):
    earlier = write(tmp_path / f"earlier.{ending}", [{"name": "a", "sku": "b"}] * 10)
    fewer = write(tmp_path / f"fewer.{ending}", [{"name": "a\nb" * 50, "sku": "b"}] * 9)
    blank = write(tmp_path / f"blank.{ending}", [{"name": "a" * 50, "sku": None}] * 10)
    assert [share_of(new, earlier, ending, "utf-8") for new in (fewer, blank, earlier)] == [0.9, 0.5, 1]


def test_each_file_is_judged_by_its_own_lists(tmp_path, site):
    shops = {f"/shop{n}": products(6, 100 + 10 * n) for n in range(9)}
    site.routes = {path: page(listing(records)) for path, records in shops.items()}
    for number, path in enumerate(("/cut", "/grown")):
        site.routes |= paged(path, in_pages(products(12, 20 * number), 4)) | {f"{path}?page=3": DOWN}
    site.routes |= {"/small": page(listing(products(4, 300))), "/dead": DOWN, "/large": DOWN}
    outputs = dict.fromkeys([*shops, "/dead"], "many.json") | {"/cut": "cut.json", "/grown": "grown.json"}
    outputs |= {"/small": "pair.json", "/large": "pair.json"}
    before = {"many.json": 60, "cut.json": 9, "grown.json": 7, "pair.json": 40, "all.json": 116}
    for name, count in before.items():
        write(tmp_path / name, products(count))
    spec = {**SPEC, "webpages": [{"url": site.url(path), "output": out} for path, out in outputs.items()]}
    result = crawl(tmp_path, spec=spec, options=["-O", "all.json"], settings={"RETRY_ENABLED": False})
    files = {re.sub(r"\.json(\.\w{6}(?=\.))?", "", file.name): file for file in tmp_path.glob("*.json*")}
    counts = {name: len(json.loads(file.read_text())) for name, file in files.items()}
    assert counts == {
        "many": 54,
        "many.earlier": 60,
        "cut": 9,
        "cut.partial": 8,
        "grown": 8,
        "pair": 40,
        "pair.partial": 4,
        "all": 116,
        "all.partial": 74,
    }
    assert result.status == FAILED


def test_a_crawl_whose_detail_pages_mostly_fail_replaces_nothing(tmp_path, site):
    site.routes = paged("/list", [RECORDS[:6]]) | {
        record["url"]: product_page(record) for record in RECORDS[:2]
    }
    earlier = write(tmp_path / "out.csv", [record | {"sku": "KT-1"} for record in RECORDS[:6]]).read_text()
    spec = json.dumps({**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}})
    done = run(tmp_path, "crawl", spec, site.url("/list"), "-o", "out.csv", "--quiet", *QUICK)
    assert (done.returncode, (tmp_path / "out.csv").read_text()) == (1, earlier)
    assert "the detail pages of 4 of its records failed" in done.stderr


def test_a_full_disk_fails_the_crawl_keeps_the_earlier_file_and_marks_nothing_as_seen(tmp_path, site):
    site.routes["/list"] = page(
        listing([record | {"url": record["url"] + "x" * 900} for record in products(99)])
    )
    earlier = write(tmp_path / "out.csv", RECORDS).read_text()
    words = ["crawl", SHORT, site.url("/list"), "--seen", "seen.db", *QUICK]
    done = subprocess.run(
        [*COMMAND, *words, "-o", "out.csv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        cwd=tmp_path,
        env=environment(PYTHONDONTWRITEBYTECODE="1"),
        timeout=DEADLINE,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, (tmp_path / "out.csv").read_text()) == (1, earlier)
    assert done.stderr.count("out.csv could not be written") == 1 and "Traceback" not in done.stderr
    assert len(lines(run(tmp_path, *words).stdout)) == 99


def test_a_csv_is_added_to_under_its_own_heading_or_not_at_all(tmp_path, site):
    site.routes["/list"] = page(listing(RECORDS))
    job = {"spec": SPEC, "url": site.url("/list"), "feed": False}
    (tmp_path / "wider.csv").write_text("url,note,price,name\n/old,mine,1,Old", "utf-8-sig")
    assert crawl(tmp_path, **job, options=["-o", "wider.csv"]).status == 0
    rows = list(csv.DictReader((tmp_path / "wider.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["note"]) for row in rows] == [
        ("Old", "mine"),
        *((r["name"], "") for r in RECORDS),
    ]

    (tmp_path / "narrow.csv").write_text("name,price\nOld,1\n")
    refused = crawl(tmp_path, **job, options=["-o", "narrow.csv"])
    assert (refused.status, (tmp_path / "narrow.csv").read_text()) == (FAILED, "name,price\nOld,1\n")
    assert "narrow.csv could not be written: its header row lacks url" in refused.log


def test_a_remote_feed_holds_a_resumed_job_whole_and_outlasts_a_bad_day(tmp_path, site, ftp):
    site.routes = paged("/list", in_pages(RECORDS, 4))
    uri = f"ftp://ann:{PASSWORD}@{ftp.address}/out.jsonl"
    job = {"spec": SPEC, "url": site.url("/list"), "feed": False, "options": ["-o", uri]}
    first = crawl(tmp_path, **job, settings={"JOBDIR": "job", "CLOSESPIDER_ITEMCOUNT": 2})
    assert "CLOSESPIDER_ITEMCOUNT stopped the crawl" in first.log and not list(ftp.folder.iterdir())
    crawl(tmp_path, **job, settings={"JOBDIR": "job"})
    assert lines((ftp.folder / "out.jsonl").read_text()) == as_found(RECORDS, site)

    site.routes["/list?page=2"] = DOWN
    assert PASSWORD not in crawl(tmp_path, **job).log
    assert [len(lines(file.read_text())) for file in sorted(ftp.folder.iterdir())] == [12, 4]

    batches = {"JOBDIR": "other", "FEED_EXPORT_BATCH_ITEM_COUNT": 5}
    refused = crawl(tmp_path, **job, settings=batches)
    assert refused.status == 2 and "could lose records" in refused.log and PASSWORD not in refused.log
