"""Many start pages, and one very large page."""

from tests.support.crawl import crawl
from tests.support.shops import SPEC, listing, page, products

SPIDER = """
import threading, time
from model_scraper.crawl import list_reading
from model_scraper.crawl.spider import BaseModelSpider

small_page_came = threading.Event()
analyze = list_reading.analyze

def slow_on_large_pages(page, *arguments, **options):
    if "large" in page.url:
        open("began", "w").close()
        assert small_page_came.wait(60), "the large page held up the others"
    return analyze(page, *arguments, **options)

list_reading.analyze = slow_on_large_pages

class Shop(BaseModelSpider):
    name = "shop"

    def parse(self, response):
        small_page_came.set()
        yield from super().parse(response)
"""


def test_other_pages_go_on_while_a_large_one_is_read(tmp_path, site):
    def when_the_large_page_is_being_read(visit):
        while not (tmp_path / "began").exists() and not site.closing.wait(0.05):
            pass
        return page(listing(products(5, 50)))

    large = page(listing(products(10)) + f"<!--{'padding ' * 20_000}-->")
    site.routes = {"/large": large, "/small": when_the_large_page_is_being_read}
    result = crawl(tmp_path, SPIDER, spec={**SPEC, "webpages": [site.url("/large"), site.url("/small")]})
    assert len(result.items) == 15


def test_a_list_of_start_pages_is_read_only_as_far_as_needed(tmp_path, site):
    site.routes["*"] = page(listing(products(5)))
    lines = ["Address", site.url("/0"), "nonsense", *(site.url(f"/{number}") for number in range(20_000))]
    (tmp_path / "urls.csv").write_text("\n".join(lines))
    result = crawl(tmp_path, spec=SPEC, urls="urls.csv", settings={"CLOSESPIDER_PAGECOUNT": 10})
    assert 10 <= result.stats["scheduler/enqueued"] < 100
    assert site.hits("/0") == 1
    assert result.stat("bad_start_pages") == 1 and "urls.csv, line 3" in result.log
