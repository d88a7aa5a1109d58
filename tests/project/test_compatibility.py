"""The promises of docs/compatibility.md. Never regenerate a stored file here: users hold such files."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from scrapy.settings import Settings

import model_scraper
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.state.opening import VERSION, open_store
from tests.crawl.offline import Offline
from tests.crawl.stopping import DETAILED, EXPECTED, RECORDS, pairs, shop
from tests.support.crawl import crawl
from tests.support.processes import ROOT

SPEC = {"attributes": {"name": "string", "price": "price", "url": "url"}}
PRICES = {"Oak shelf": "89.00", "Pine stool": "24.50", "Elm desk": "210.00", "Ash bench": "75.00"}


def restore(dump, file):
    file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(Path(__file__).with_name(dump).read_text("utf-8"))


def stored_job(site):
    """The crawl that each job-format-N.sql is of. It was killed halfway through page 2's details."""
    shop(site)
    return {
        "spec": {**DETAILED, "webpages": [{"url": "http://shop.example/list", "output": "out.json"}]},
        "seen": "seen.db",
        "feed": False,
        "options": ["-O", "all.jsonl"],
        "settings": {
            "JOBDIR": "job",
            "DOWNLOAD_HANDLERS": {"http": "tests.project.stand_in.Handler"},
            "STAND_IN": site.url(""),
        },
    }


def changes(file, prices):
    cards = (
        f'<li><a href="/{name.split()[0]}?utm_source={price}">{name}</a> <b>${price}</b></li>'
        for name, price in prices.items()
    )
    with Offline(SPEC, SEEN=file, MARK_CHANGES=True) as spider:
        items = spider.records("https://shop.example/all", f"<ul>{''.join(cards)}</ul>")
    return {item["name"]: item["record_status"] for item in items}


def test_the_page_lists_exactly_the_top_level_names():
    text = (ROOT / "docs" / "compatibility.md").read_text("utf-8").partition("## Stored formats")[0]
    assert set(re.findall(r"`(\w+)`", text)) - {"load"} == set(model_scraper.__all__)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_seen_file_still_knows_its_records(tmp_path, version):
    restore(f"seen-format-{version}.sql", tmp_path / "seen.db")
    today = PRICES | {"Pine stool": "19.00", "Yew chest": "130.00"}
    assert changes(tmp_path / "seen.db", today) == {"Pine stool": "changed", "Yew chest": "new"}


@pytest.mark.parametrize(("version", "left"), [(1, RECORDS[9:12]), (2, RECORDS[6:10])])
def test_a_stored_job_directory_goes_on_in_another_folder(tmp_path, site, version, left):
    restore(f"job-format-{version}.sql", tmp_path / "job" / "model-scraper.sqlite")
    rest = crawl(tmp_path, **stored_job(site))
    assert pairs(json.loads((tmp_path / "out.json").read_text())) == EXPECTED
    assert pairs(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())) == EXPECTED
    asked = {visit.target for visit in site.visits} - {"/robots.txt"}
    assert asked == {"/list?page=3", "/list?page=4", *(record["url"] for record in left + RECORDS[12:])}
    assert rest.stat("signatures/learnt") == 0

    tomorrow = stored_job(site)
    tomorrow["settings"]["JOBDIR"] = "tomorrow"
    assert crawl(tmp_path, **tomorrow).stat("seen/unchanged") == len(RECORDS)


def test_a_job_directory_of_a_later_release_is_refused(tmp_path):
    settings = Settings({"JOBDIR": str(tmp_path)})
    with closing(open_store(settings, "", "worker", ["name"])) as store:
        store.put("run", "version", VERSION + 1)
    with pytest.raises(SetupError, match="newer model-scraper"):
        open_store(settings, "", "worker", ["name"])
