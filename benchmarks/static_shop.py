"""A large static shop on loopback, and timed crawls of it."""

import os
import time
from dataclasses import dataclass
from random import Random

from benchmarks.pages import SPEC, as_found, list_page, product, product_page, products
from tests.support.crawl import Crawl
from tests.support.site import Reply, Site

PER_PAGE = 24
PAGES_PER_LIST = 25
FAULTS = [Reply("Error", status=500), Reply("Slow down", status=429), Reply(fault="reset"), "cut"]


class Shop(Site):
    """``faulty`` is the share of pages whose first request fails. ``state`` is as for ``list_page``."""

    def __init__(self, pages, faulty=0.0, state=0):
        super().__init__({"/robots.txt": "", "*": self._answer})
        self.pages, self._state = pages, state
        self._failing = set(Random(pages).sample(range(pages), int(faulty * pages)))

    def write_start_pages(self, file):
        file.write_text("".join(self.url(f"/list/{n}\n") for n in range(0, self.pages, PAGES_PER_LIST)))
        return file

    def records(self, spec=SPEC):
        return [as_found(record, spec, self.url()) for record in products(self.pages * PER_PAGE)]

    def _answer(self, visit):
        if visit.path.startswith("/p/"):
            return product_page(product(int(visit.path.rpartition("-")[2])))
        first, page = int(visit.path.rpartition("/")[2]), int(visit.query.get("page", 1))
        number = first + page - 1
        last = min(PAGES_PER_LIST, self.pages - first)
        html = list_page(products(PER_PAGE, number * PER_PAGE), page, last, state=self._state)
        if number not in self._failing:
            return html
        self._failing.remove(number)
        fault = FAULTS[number % len(FAULTS)]
        return Reply(html, fault="cut") if fault == "cut" else fault


def check(items, records):
    """Every record has arrived once, with the right values. A format may give a number as text."""

    def row(item):
        values = ((name, item[name]) for name in records[0])
        return [
            float(value or 0) if name in ("price", "old_price", "reviews") else value
            for name, value in values
        ]

    is_right = sorted(map(row, items)) == sorted(map(row, records))
    assert is_right, f"{len(items)} records of {len(records)}, or wrong values"


@dataclass
class Timing:
    seconds: float  # from the start of the processes to the end of the last
    cpu_seconds: float  # of the busiest


def timed(shop, folder, workers=1, **options):
    began = time.monotonic()
    urls = shop.write_start_pages(folder / "urls.txt")
    crawls = [Crawl(folder, spec=SPEC, urls=urls, **options) for _ in range(workers)]
    usages = [os.wait4(crawl.process.pid, 0)[2] for crawl in crawls]
    seconds = time.monotonic() - began
    results = [crawl.result() for crawl in crawls]
    check([item for result in results for item in result.items], shop.records())
    return Timing(
        seconds,
        max(usage.ru_utime + usage.ru_stime for usage in usages),
    )
