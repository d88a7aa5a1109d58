"""Which callbacks extract, and what a following request keeps of the session."""

import pytest
import scrapy
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.settings import Settings

from model_scraper.crawl.callbacks import Callbacks
from model_scraper.crawl.following import Following
from model_scraper.crawl.mixin import ModelSpiderMixin
from model_scraper.crawl.trail import Trail

TRAIL = Trail("list", "https://a.example/", "id", page=2)


class Shop(ModelSpiderMixin, scrapy.Spider):
    name = "shop"

    def parse(self, response, **options):
        yield from super().parse(response, **options)

    def menu(self, response):
        yield response.follow("/a", self.by_helper)

    def by_helper(self, response):
        return self._cheap(response)

    def _cheap(self, response):
        return [one for page in [response] for one in self.extract_records(page) if one["price"] < 10]

    async def product(self, response):
        yield self.extract_detail(response)


@pytest.mark.parametrize(
    ("callback", "kind"), [("parse", "list"), ("menu", None), ("by_helper", "list"), ("product", "single")]
)
def test_which_callbacks_extract(callback, kind):
    spider = Shop()
    assert Callbacks(spider).kind_of(scrapy.Request("https://a.example/", getattr(spider, callback))) == kind


def test_a_proxys_credentials_go_on_to_the_next_page():
    proxies = HttpProxyMiddleware()
    first = scrapy.Request(
        "https://a.example/", meta={"proxy": "http://me:p%40ss@proxy.example:3128", "retry_times": 2}
    )
    proxies.process_request(first)
    second = Following(Settings()).request(first, "https://a.example/2", TRAIL)
    proxies.process_request(second)
    assert second.headers["Proxy-Authorization"] == first.headers["Proxy-Authorization"]
    assert "retry_times" not in second.meta


def test_headers_stay_with_their_origin():
    first = scrapy.Request("https://a.example/", headers={"Authorization": "secret", "If-None-Match": "1"})
    following = Following(Settings())
    assert list(following.request(first, "https://a.example/2", TRAIL).headers) == [b"Authorization"]
    assert not following.request(first, "https://b.example/2", TRAIL).headers
