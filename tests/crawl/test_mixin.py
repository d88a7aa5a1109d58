"""The mixin as a guest in other people's spiders and projects."""

import json
import subprocess
import sys
from dataclasses import dataclass
from decimal import Decimal

import pytest
import scrapy
from scrapy.http import HtmlResponse
from scrapy.settings import Settings

from model_scraper import Addon
from model_scraper.crawl.mixin import ModelSpiderMixin
from model_scraper.spec import SpecError
from tests.crawl.own_project import write_project
from tests.support import processes
from tests.support.crawl import crawl
from tests.support.shops import SPEC, as_found, in_pages, listing, page, paged, products, scripted
from tests.support.site import Reply, Site

RECORDS = products(12)
HEAD = f"""
import scrapy
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule, SitemapSpider
from model_scraper.crawl.mixin import ModelSpiderMixin
SPEC = {SPEC}
"""


@pytest.fixture(scope="module")
def in_project(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("project"))
    routes = {
        "/": Reply("Welcome", headers={"Set-Cookie": "member=yes"}),
        "/list": page(listing(RECORDS[:6]), "/list?page=2"),
        "/list?page=2": page(scripted(listing(RECORDS[4:]))),
        "/blocked": Reply("No", status=403),
    }
    with Site(routes) as site:
        result = crawl(folder, "laptops", home=site.url("/"), feed=False)
        result.site, result.folder = site, folder
        result.items = json.loads((folder / "own-feed.json").read_text())
        yield result


def test_own_callbacks_get_records_and_pages_rendered_where_needed(in_project):
    expected = [
        record | {"aisle": "kitchen", "checked": True} for record in as_found(RECORDS, in_project.site)
    ]
    assert [item for item in in_project.items if "aisle" in item] == expected


def test_the_hosts_other_items_are_written_as_before(in_project):
    assert {"fee": "1.50", "note": "\u017e", "checked": True} in in_project.items
    assert "\\u017e" in (in_project.folder / "own-feed.json").read_text()


def test_the_hosts_settings_and_handler_stand(in_project):
    lists = [visit for visit in in_project.site.visits if visit.path == "/list"]
    assert {visit.headers["User-Agent"] for visit in lists} == {"own-agent"}
    assert in_project.stats["own_handler/requests"] >= 3
    assert in_project.site.hits("/robots.txt") == 0
    assert "DEBUG: Crawled (200)" in in_project.log and "Dumping Scrapy stats" in in_project.log


def test_later_pages_keep_the_session(in_project):
    later = [visit for visit in in_project.site.visits if visit.query.get("page") == "2"]
    assert {(visit.headers["Cookie"], visit.headers["X-Token"]) for visit in later} == {("member=yes", "t")}


def test_only_pages_bound_for_extraction_are_judged(in_project):
    assert in_project.log.count("No records on") == 1
    assert in_project.stat("no_records/http_403") == 1
    assert in_project.stats["own_errback"] == 1


def test_the_add_on_brings_the_model_spider_to_a_project(tmp_path, site):
    site.routes["/list"] = page(listing(RECORDS))
    write_project(tmp_path, 'ADDONS = {"model_scraper.crawl.addon.Addon": 100}')
    result = crawl(tmp_path, "model", spec=SPEC, url=site.url("/list"))
    assert result.column("name") == [record["name"] for record in RECORDS]
    assert [visit.headers["User-Agent"] for visit in site.visits] == ["own-agent"]


def test_crawl_spider_reads_a_page_once_though_rules_and_paging_both_reach_it(tmp_path, site):
    site.routes = paged("/a", in_pages(RECORDS, 4)) | paged("/b", in_pages(products(8, 50), 4))
    links = f'<a href="/b">Gifts</a> <a href="http://localhost:{site.port}/b?offsite">A friend</a>'
    site.routes["/a"] = site.routes["/a"].replace("</footer>", links + "</footer>")
    spider = f"""{HEAD}
class Shop(ModelSpiderMixin, CrawlSpider):
    name, spec, start_urls = "shop", SPEC, ["{site.url("/a")}"]
    allowed_domains = ["127.0.0.1"]
    rules = [Rule(LinkExtractor(allow=r"/[ab]\\b"), callback="parse", follow=True)]
"""
    result = crawl(tmp_path, spider, settings={"JOBDIR": "job"})
    assert sorted(result.items, key=str) == sorted(as_found(RECORDS + products(8, 50), site), key=str)
    assert (site.hits("/b?offsite"), result.stat("taken_up"), result.stat("unfinished")) == (0, 0, 0)


def test_sitemap_spider_with_an_item_class(tmp_path, site):
    site.routes = paged("/a", in_pages(RECORDS, 6))
    entries = "".join(f"<url><loc>{site.url(path)}</loc></url>" for path in ("/a", "/a?page=2"))
    site.routes["/sitemap.xml"] = f'<?xml version="1.0"?><urlset>{entries}</urlset>'
    spider = f"""{HEAD}
import dataclasses, decimal

@dataclasses.dataclass(frozen=True, slots=True)
class Product:
    name: str
    price: decimal.Decimal
    source_url: str | None = None

class Check:
    @classmethod
    def from_crawler(cls, crawler):
        cls.crawler = crawler
        return cls()

    def process_item(self, item):
        assert isinstance(item, Product)
        return dataclasses.asdict(item) | {{"place": self.crawler.spider.provenance(item)["source_place"]}}

class Shop(ModelSpiderMixin, SitemapSpider):
    name, spec, sitemap_urls = "shop", Product, ["{site.url("/sitemap.xml")}"]
    custom_settings = {{"MODEL_SCRAPER_PROVENANCE": True, "ITEM_PIPELINES": {{Check: 300}}}}
"""
    result = crawl(tmp_path, spider)
    assert sorted(result.column("price")) == sorted(record["price"] for record in RECORDS)
    assert result.column("source_url").count(site.url("/a?page=2")) == 6
    assert len(set(result.column("place"))) == 6
    assert result.log.count("No records on") == 0


def test_a_callback_can_be_tested_without_a_crawl():
    @dataclass
    class Product:
        name: str
        price: Decimal

        def __post_init__(self):
            if RECORDS[0]["name"] == self.name:
                raise ValueError("not this one")

    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec = "shop", Product

    response = HtmlResponse("https://shop.example/a", body=page(listing(RECORDS), "/a?page=2").encode())
    *items, request = Shop().parse(response)
    assert items == [Product(record["name"], Decimal(str(record["price"]))) for record in RECORDS[1:]]
    assert request.url == "https://shop.example/a?page=2"


def test_plain_pages_need_no_asyncio(tmp_path, site):
    site.routes = paged("/a", in_pages(RECORDS, 6))
    site.routes["/a"] += f"<!--{'large ' * 20_000}-->"
    settings = {"TWISTED_REACTOR": "twisted.internet.selectreactor.SelectReactor", "JOBDIR": "job"}
    result = crawl(tmp_path, spec=SPEC, url=site.url("/a"), settings=settings, deprecated=["Twisted reactor"])
    assert result.items == as_found(RECORDS, site)


def test_mistakes_are_ordinary_errors():
    with pytest.raises(TypeError, match="goes first"):
        type("Shop", (scrapy.Spider, ModelSpiderMixin), {})
    with pytest.raises(SpecError, match="needs a `spec`"):
        type("Shop", (ModelSpiderMixin, scrapy.Spider), {"name": "shop"})().extract_records(None)


def test_a_checkout_lists_its_spiders():
    command = [sys.executable, "-m", "scrapy", "list"]
    listed = subprocess.run(command, cwd=processes.ROOT, capture_output=True, text=True, check=True)
    assert "model" in listed.stdout.split()


def test_the_add_on_is_the_last_wherever_a_project_has_put_it():
    settings = Settings({"ADDONS": {"model_scraper.Addon": 100, "scrapy.Spider": 500}})
    Addon.enable(settings)
    assert settings.getdict("ADDONS") == {"scrapy.Spider": 500, Addon: 1000}


def test_our_own_spider_leaves_the_process_as_it_found_it(tmp_path, site):
    site.routes["/a"] = page(listing(RECORDS))
    program = f"""
import gc, logging
from scrapy.crawler import AsyncCrawlerProcess
from model_scraper.spiders.model import ModelSpider

def state():
    names = ("scrapy", "scrapy.crawler", "tldextract")
    loggers = [(logger.level, list(logger.filters)) for logger in map(logging.getLogger, names)]
    return gc.get_threshold(), loggers, [len(handler.filters) for handler in logging.root.handlers]

process = AsyncCrawlerProcess()
before = state()
process.crawl(ModelSpider, spec={SPEC}, url="{site.url("/a")}")
process.start()
assert state() == before, (before, state())
"""
    options = {"cwd": tmp_path, "env": processes.environment(), "timeout": processes.DEADLINE}
    subprocess.run([sys.executable, "-c", program], check=True, **options)
    assert len(json.loads((tmp_path / "output.json").read_text())) == len(RECORDS)
