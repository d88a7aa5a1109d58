"""A large static shop on loopback, and timed crawls of it."""

import os
import time
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from tests.support.crawl import Crawl
from tests.support.shops import products
from tests.support.site import Reply, Site

SPEC = {"attributes": {"name": "string", "price": "price", "url": "url", "image": "image"}}
PER_PAGE = 24
PAGES_PER_LIST = 25
FAULTS = [Reply("Error", status=500), Reply("Slow down", status=429), Reply(fault="reset"), "cut"]

_MENU = "".join(f'<li class="menu-item"><a href="/department/{n}">Department {n}</a></li>' for n in range(30))
_PAGE = (
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Household goods</title></head><body>'
    '<header><nav><ul class="menu">{menu}</ul></nav></header><main><h1>Household goods</h1>'
    '<div class="grid">{cards}</div><nav class="pagination">{pager}</nav></main>'
    '<footer><ul class="menu">{menu}</ul></footer></body></html>'
)
_CARD = (
    '<article class="card"><div class="picture"><img src="/img{url}.jpg" alt=""></div>'
    '<div class="body"><h2 class="title"><a href="{url}">{name}</a></h2><p class="stock">In stock</p>'
    '<p class="price">${price:.2f}</p><button type="button">Add to basket</button></div></article>'
)


@lru_cache(maxsize=10_000)
def _page(number):
    cards = "".join(_CARD.format(**record) for record in products(PER_PAGE, number * PER_PAGE))
    list_, page = divmod(number, PAGES_PER_LIST)
    pager = (
        f'<a class="next" href="/list/{list_}?page={page + 2}">Next</a>' if page + 1 < PAGES_PER_LIST else ""
    )
    return _PAGE.format(menu=_MENU, cards=cards, pager=pager)


class Shop(Site):
    """``faulty`` is the share of pages whose first request fails."""

    def __init__(self, pages, faulty=0.0):
        super().__init__({"/robots.txt": "", "*": self._list_page})
        self.pages = pages
        self._failing = set(Random(pages).sample(range(pages), int(faulty * pages)))
        for number in range(pages):
            _page(number)

    def write_start_pages(self, file):
        file.write_text("".join(self.url(f"/list/{n}\n") for n in range(self.pages // PAGES_PER_LIST)))
        return file

    def check(self, items):
        """Every record has arrived once, with the right values."""
        expected = [
            (record["name"], record["price"], self.url(record["url"]), self.url(f"/img{record['url']}.jpg"))
            for record in products(self.pages * PER_PAGE)
        ]
        found = [tuple(item[name] for name in SPEC["attributes"]) for item in items]
        assert sorted(found) == sorted(expected), f"{len(found)} records of {len(expected)}, or wrong values"

    def _list_page(self, visit):
        number = int(visit.path.rpartition("/")[2]) * PAGES_PER_LIST + int(visit.query.get("page", 1)) - 1
        if number not in self._failing:
            return _page(number)
        self._failing.remove(number)
        fault = FAULTS[number % len(FAULTS)]
        return Reply(_page(number), fault="cut") if fault == "cut" else fault


@dataclass
class Timing:
    seconds: float  # from the start of the processes to the end of the last
    cpu_seconds: float  # of the busiest
    peak_megabytes: float


def timed(shop, folder, spider="model", workers=1, **options):
    began = time.monotonic()
    urls = shop.write_start_pages(folder / "urls.txt")
    crawls = [Crawl(folder, spider, spec=SPEC, urls=urls, **options) for _ in range(workers)]
    usages = [os.wait4(crawl.process.pid, 0)[2] for crawl in crawls]
    seconds = time.monotonic() - began
    results = [crawl.result() for crawl in crawls]
    shop.check([item for result in results for item in result.items])
    return Timing(
        seconds,
        max(usage.ru_utime + usage.ru_stime for usage in usages),
        max(result.stats["peak_kilobytes"] for result in results) / 1024,
    )
