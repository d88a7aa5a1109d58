"""Selectors written for the generated pages, and a plain Scrapy spider that uses them."""

from decimal import Decimal
from pathlib import Path
from urllib.parse import urljoin

import scrapy


def _price(text):
    return Decimal(text.lstrip("$").replace(",", "")) if text else None


def records(page, url):
    found = []
    for card in page.css("article.card"):
        reviews = card.css(".reviews::text").re_first(r"\d+")
        found.append(
            {
                "name": card.css(".title a::text").get().strip(),
                "price": _price(card.css(".price::text").get()),
                "old_price": _price(card.css(".price-old::text").get()),
                "reviews": int(reviews) if reviews else None,
                "url": urljoin(url, card.css(".title a::attr(href)").get()),
                "image": urljoin(url, card.css("img::attr(src)").get()),
            }
        )
    return found


def detail(page):
    return {
        "name": page.css("h1::text").get().strip(),
        "price": _price(page.css(".summary .price::text").get()),
        "sku": page.xpath("//tr[th='SKU']/td/text()").get(),
        "brand": page.xpath("//tr[th='Brand']/td/text()").get(),
    }


class Peer(scrapy.Spider):
    name = "peer"
    custom_settings = {"ROBOTSTXT_OBEY": True, "LOG_LEVEL": "INFO"}  # noqa: RUF012
    details = False

    async def start(self):
        for url in Path(self.urls).read_text().split():
            yield scrapy.Request(url)

    def parse(self, response):
        for record in records(response, response.url):
            if self.details:
                yield scrapy.Request(record["url"], self.parse_detail, cb_kwargs={"record": record})
            else:
                yield record
        yield from response.follow_all(css="a.next")

    def parse_detail(self, response, record):
        yield record | detail(response)
