"""The commands, each timed as a whole process. Crawls read a shop on loopback, with AutoThrottle off."""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks import pages, peer
from benchmarks.pages import DETAIL_SPEC, SPEC
from benchmarks.speed.case import Case, Cost
from benchmarks.static_shop import Shop, check
from tests.support.processes import environment

CASES = []
OURS = ["-m", "model_scraper.cli"]
SCRAPY = ["-m", "scrapy"]
# Neither side opens a port, or waits between requests to our own site.
NO_PORTS = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "REMOTE_CONTROL_ENABLED=0"]
NO_WAITS = ["-s", "AUTOTHROTTLE_ENABLED=0", "-s", "DOWNLOAD_DELAY=0"]
PEER = [*SCRAPY, "runspider", peer.__file__, "-a", "urls=urls.txt", "-O", "peer.jsonl", *NO_PORTS, *NO_WAITS]
CRAWL = [*OURS, "crawl", "spec.json", "--urls", "urls.txt"]
SEEN = [*CRAWL, "--seen", "seen.db"]
MODEL_SPIDER = [*SCRAPY, "crawl", "model", "-a", "spec=spec.json", "-a", "urls=urls.txt"]
SPIDER = "a spider with selectors"
MIXIN = """
import scrapy
from model_scraper import ModelSpiderMixin

class Mixed(ModelSpiderMixin, scrapy.Spider):
    name = "mixed"
    spec = "spec.json"
    custom_settings = {"ROBOTSTXT_OBEY": True, "LOG_LEVEL": "INFO"}
    start_urls = open("urls.txt").read().split()
"""


class Bench(ExitStack):
    """A folder to run commands in, and the site that they read."""

    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.write("spec.json", json.dumps(SPEC))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def save_list(self, size):
        """Save a list as page.html, and give its records."""
        records, url = pages.products(size), (self.folder / "page.html").as_uri()
        self.write("page.html", pages.list_page(records))
        self.write("urls.txt", url)
        return [pages.as_found(record, SPEC, url) for record in records]

    def serve_shop(self, size, **options):
        shop = self.enter_context(Shop(size, **options))
        shop.write_start_pages(self.folder / "urls.txt")
        return shop

    def run(self, *command, **variables):
        """The cost of a Python process. What it prints goes to the file `printed`."""
        env = environment(PYTHONDONTWRITEBYTECODE="", **variables)  # an installed package has its bytecode
        command = [sys.executable, "-S", Path(__file__).with_name("meter.py"), *command]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        self.write("printed", done.stdout)
        return Cost(*json.loads(self.read("cost.json")))

    def run_peer(self, records, *options):
        cost = self.run(*PEER, *options)
        check(self.items("peer.jsonl"), records)
        return cost

    def items(self, name):
        path = self.folder / name
        if path.suffix == ".sqlite":
            with closing(sqlite3.connect(path)) as database:
                database.row_factory = sqlite3.Row
                return database.execute("SELECT * FROM records").fetchall()
        if path.suffix == ".parquet":
            import pyarrow.parquet

            return pyarrow.parquet.read_table(path).to_pylist()
        if path.suffix == ".xlsx":
            import openpyxl

            names, *rows = openpyxl.load_workbook(path).active.values
            return [dict(zip(names, row, strict=True)) for row in rows]
        return [json.loads(line) for line in self.read(name).splitlines()]


def case(name, peer_name, size=0, unit="", rounds=2, **options):
    """Add a row. The function takes a Bench and a size, runs and checks both sides, and gives the costs."""

    def add(run):
        CASES.append(Case(name, peer_name, size, unit, partial(_rounds, partial(run, **options)), rounds))
        return run

    return add


def _rounds(run, size, number):
    for _ in range(number):
        with Bench() as bench:
            yield run(bench, size)


@case("import", "import scrapy", rounds=3)
def import_engine(bench, size):
    return bench.run("-c", "from model_scraper import extract"), bench.run("-c", "import scrapy")


@case("help", "scrapy --help", rounds=3)
def show_help(bench, size):
    cost = bench.run(*OURS, "--help")
    assert "explain" in bench.read("printed")
    return cost, bench.run(*SCRAPY, "--help")


@case("crawl-saved", SPIDER, 24, "records")
def crawl_saved(bench, size):
    records = bench.save_list(size)
    cost = bench.run(*OURS, "crawl", "spec.json", "page.html")
    check(bench.items("printed"), records)
    return cost, bench.run_peer(records)


@case("export", SPIDER, 24, "records", words=["export", "spec.json"], shows="card")
@case(
    "explain-html", SPIDER, 24, "records", words=["explain", "--html=report.html", "spec.json"], shows="sure"
)
@case("explain", SPIDER, 24, "records", words=["explain", "spec.json"], shows="sure")
@case("suggest-command", SPIDER, 24, "records", words=["suggest"], shows='"old_price": "price?"')
def study_saved(bench, size, words, shows):
    records = bench.save_list(size)
    cost = bench.run(*OURS, *words, "page.html")
    assert shows in bench.read("printed"), bench.read("printed")
    return cost, bench.run_peer(records)


@case("clip", "trafilatura's command", 15, "paragraphs")
def clip(bench, size):
    texts = pages.paragraphs(size, seed=size)
    (bench.folder / "saved").mkdir()
    bench.write("saved/story.html", pages.article_page(texts))
    cost = bench.run(*OURS, "clip", "saved/story.html")
    (clipped,) = bench.folder.glob("clips/*.html")
    assert all(text in bench.read(clipped) for text in texts)
    program = "from trafilatura.cli import main; main()"
    return cost, bench.run("-c", program, "--input-dir=saved", "--parallel=1", "--html", "--with-metadata")


@case("crawl-polite", SPIDER, 2, "pages", rounds=1)
def crawl_politely(bench, size):
    """With AutoThrottle, as by default: the clock shows what it waits for."""
    records = bench.serve_shop(size).records()
    cost = bench.run(*CRAWL)
    check(bench.items("printed"), records)
    return cost, bench.run_peer(records)


def crawl_case(name, **options):
    return case(name, SPIDER, 50, "pages", rounds=1, **options)


@crawl_case("parquet", output="out.parquet")
@crawl_case("sqlite", output="out.sqlite")
@crawl_case("xlsx", output="out.xlsx")
@crawl_case("seen", command=SEEN)
@crawl_case("mixin", command=[*SCRAPY, "runspider", "mixed.py", *NO_PORTS])
@crawl_case("scrapy-crawl", command=MODEL_SPIDER, project="model_scraper.settings")
@crawl_case("crawl-faults", faulty=0.05)  # the peer comes second, when each page answers
@crawl_case("crawl-heavy", state=150_000)
@crawl_case("crawl")
def crawl(bench, size, command=CRAWL, output="out.jsonl", project="", **shop):
    records = bench.serve_shop(size, **shop).records()
    bench.write("mixed.py", MIXIN)
    cost = bench.run(*command, "-O", output, *NO_WAITS, SCRAPY_SETTINGS_MODULE=project)
    check(bench.items(output), records)
    return cost, bench.run_peer(records)


@crawl_case("seen-again")
def crawl_again(bench, size):
    _, peer_cost = crawl(bench, size, SEEN)
    cost = bench.run(*SEEN, *NO_WAITS)
    assert not bench.items("printed")
    return cost, peer_cost


@case("crawl-details", SPIDER, 4, "pages and their products'", rounds=1)
def crawl_details(bench, size):
    further = {
        name: kind for name, kind in DETAIL_SPEC["attributes"].items() if name not in SPEC["attributes"]
    }
    records = bench.serve_shop(size).records({"attributes": SPEC["attributes"] | further})
    bench.write("spec.json", json.dumps(SPEC | {"detail": {"link": "url", "attributes": further}}))
    cost = bench.run(*CRAWL, "-O", "out.jsonl", *NO_WAITS)
    check(bench.items("out.jsonl"), records)
    return cost, bench.run_peer(records, "-a", "details=1")
