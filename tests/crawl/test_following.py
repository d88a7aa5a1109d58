"""What a following request keeps of the session."""

import scrapy
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.settings import Settings

from model_scraper.crawl.following import Following
from model_scraper.crawl.headers import note_given_headers
from model_scraper.crawl.list_state import ListState
from model_scraper.pagination import Submission


def following(source, url):
    state = ListState("list", "https://a.example/", "id", page=2)
    return Following(Settings()).request(source, Submission(url), state)


def test_a_proxys_credentials_go_on_to_the_next_page():
    proxies = HttpProxyMiddleware()
    first = scrapy.Request(
        "https://a.example/", meta={"proxy": "http://me:p%40ss@proxy.example:3128", "retry_times": 2}
    )
    proxies.process_request(first)
    second = following(first, "https://a.example/2")
    proxies.process_request(second)
    assert second.headers["Proxy-Authorization"] == first.headers["Proxy-Authorization"]
    assert "retry_times" not in second.meta


def test_headers_and_a_login_stay_with_their_origin():
    headers, login = (
        {"Authorization": "secret", "If-None-Match": "1"},
        {"http_user": "ann", "http_pass": "pw"},
    )
    first = scrapy.Request("http://a.example/", headers=headers, meta=login)
    for url in ("http://a.example/2", "https://www.a.example/2"):
        assert list(following(first, url).headers) == [b"Authorization"]
        assert login.items() <= following(first, url).meta.items()
    for url in ("http://b.example/2", "http://a.example:8080/2", "http://shop.a.example/2"):
        assert not following(first, url).headers and not login.keys() & following(first, url).meta.keys()


def test_headers_that_middlewares_add_are_left_to_them():
    first = scrapy.Request("https://a.example/", headers={"X-Shop": "7"})
    note_given_headers(first)
    first.headers.update({"User-Agent": "one of many", "Accept-Encoding": "gzip"})
    assert list(following(first, "https://a.example/2").headers) == [b"X-Shop"]
