"""Which of a spider's requests are bound for extraction."""

import pytest

from model_scraper import extracts
from tests.support.crawl import crawl
from tests.support.shops import SPEC, in_pages, listing, page, paged, products, scripted
from tests.support.site import Reply

RECORDS = products(12)
HEAD = f"""
import functools, scrapy
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule
from model_scraper import ModelSpiderMixin, extracts
SPEC = {SPEC}
"""


def names(records):
    return sorted(record["name"] for record in records)


def test_a_declared_callback_runs_once_and_any_other_is_learnt(tmp_path, site):
    paths = ("/declared", "/by-meta", "/helper", "/plain")
    for number, path in enumerate(paths):
        body = listing(products(5, 10 * number))
        site.routes[path] = page(
            "<script>var seen = 1</script>" + body if path == "/plain" else scripted(body)
        )
    spider = f"""{HEAD}
def helper(spider, response, **options):
    yield from spider.extract_records(response)
    yield {{"name": "end of " + response.url.rpartition("/")[2]}}

class Shop(ModelSpiderMixin, scrapy.Spider):
    name, spec = "shop", SPEC

    async def start(self):
        home = "{site.url("")}"
        yield scrapy.Request(home + "/declared", self.declared)
        yield scrapy.Request(home + "/by-meta", self.other, meta={{"model_scraper_extracts": "list"}})
        yield scrapy.Request(home + "/helper", functools.partial(helper, self))
        yield scrapy.Request(home + "/plain", self.plain)
        yield scrapy.Request(home + "/missing", self.plain)

    @extracts("list")
    def declared(self, response):
        return self.other(response)

    def other(self, response):
        self.crawler.stats.inc_value("calls")
        return helper(self, response)

    def plain(self, response, **options):
        return self.other(response, **options)
"""
    result = crawl(tmp_path, spider)
    ends = [{"name": f"end of {path[1:]}"} for path in paths]
    assert names(result.items) == names([*(r for n in range(4) for r in products(5, 10 * n)), *ends])
    assert (result.stats["calls"], site.hits("/plain")) == (3, 1)
    assert f"No records on {site.url('/missing')}" in result.log


def test_a_job_with_a_learnt_callback_reads_no_page_twice(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS, 3))
    spider = f"""{HEAD}
class Shop(ModelSpiderMixin, scrapy.Spider):
    name, spec, start_urls = "shop", SPEC, ["{site.url("/list")}"]

    def parse(self, response):
        yield from super().parse(response)
"""
    first = crawl(tmp_path, spider, settings={"JOBDIR": "job", "CLOSESPIDER_PAGECOUNT": 2})
    rest = crawl(tmp_path, spider, settings={"JOBDIR": "job"})
    assert first.items and rest.items and names(first.items + rest.items) == names(RECORDS)
    assert site.hits("/list") == 4


def test_a_crawl_spiders_start_page_gives_records_only_through_its_rules_callback(tmp_path, site):
    site.routes = paged("/list", in_pages(RECORDS, 4)) | {"/": page(listing(products(5, 50)))}
    spider = f"""{HEAD}
class Shop(ModelSpiderMixin, CrawlSpider):
    name, spec, start_urls = "shop", SPEC, ["{site.url("/")}", "{site.url("/list")}"]
    rules = [Rule(LinkExtractor(allow="/list"), callback="loaded", cb_kwargs={{"shop": "ours"}}, follow=True)]

    def loaded(self, response, shop):
        return [{{"name": record["name"], "shop": shop}} for record in self.extract_records(response)]
"""
    items = crawl(tmp_path, spider).items
    assert names(items) == names(RECORDS) and {item["shop"] for item in items} == {"ours"}


def test_a_loop_of_redirects_and_a_failing_callback_break_a_list_off(tmp_path, site):
    site.routes = paged("/a", in_pages(RECORDS, 4)) | paged("/b", in_pages(products(8, 50), 4))
    site.routes["/a?page=2"] = Reply(status=302, headers={"Location": "/a?page=2"})
    spider = f"""{HEAD}
class Shop(ModelSpiderMixin, scrapy.Spider):
    name, spec, start_urls = "shop", SPEC, ["{site.url("/a")}", "{site.url("/b")}"]
    custom_settings = {{"DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS": False}}

    def parse(self, response):
        yield from super().parse(response)
        assert "/b?page=2" not in response.url
"""
    log = crawl(tmp_path, spider, deprecated=["In a future Scrapy version, exceptions raised"]).log
    why = f"no records on {site.url('/a?page=2')}: max"
    assert f"{site.url('/a')} is incomplete after 4 records on 1 page: {why}" in log
    assert f"{site.url('/b')} is incomplete after 8 records on 2 pages: the callback for" in log


def test_a_declaration_names_a_kind_of_page():
    with pytest.raises(ValueError, match='"list" or "detail"'):
        extracts("records")
