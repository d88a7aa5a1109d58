"""Rendered pages per second, against plain scrapy-playwright waiting for networkidle.

python -m benchmarks.render_speed

The two sides take turns. Each is timed as a whole process, its start and its browser's included.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import scripted_shop
from model_scraper.crawl.render.chromium import PROGRAMS, QUIET_FLAGS
from tests.support.crawl import Crawl

GOAL = 3.0
BROWSER = next(filter(None, map(shutil.which, PROGRAMS)), None)
PEER = """
import scrapy

class Peer(scrapy.Spider):
    name = "peer"

    async def start(self):
        for url in open(self.urls).read().split():
            meta = {"playwright": True, "playwright_page_goto_kwargs": {"wait_until": "networkidle"}}
            yield scrapy.Request(url, meta=meta)

    def parse(self, response):
        for card in response.css("article"):
            yield {
                "name": card.css("a::text").get(),
                "price": float(card.css(".price::text").get().lstrip("$")),
                "url": response.urljoin(card.css("a::attr(href)").get()),
                "image": response.urljoin(card.css("img::attr(src)").get()),
            }
"""
PEER_SETTINGS = {
    "DOWNLOAD_HANDLERS": {"http": "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"},
    "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 180_000,  # so that a busy machine costs it no page
}


def timed(folder, pages, spider, **options):
    began = time.monotonic()
    with Crawl(folder, spider, **options) as crawling:
        crawling.process.wait()
        seconds = time.monotonic() - began
        items = crawling.finish().items
    return pages / seconds, sorted(items, key=lambda item: item["name"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=120)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--concurrency", type=int, default=4)
    parser.add_argument("--tracker", type=float, default=2, help="seconds that the tracker takes")
    parser.add_argument("--browser", default=BROWSER, help="the Chromium program of both sides")
    given = parser.parse_args()
    settings = scripted_shop.settings(given.concurrency) | {"MODEL_SCRAPER_BROWSER": given.browser}
    launch = {"PLAYWRIGHT_LAUNCH_OPTIONS": {"executable_path": given.browser, "args": QUIET_FLAGS}}
    ratios = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with scripted_shop.serve(folder, given.pages, given.tracker) as (_, urls):
            for _ in range(given.rounds):
                peer, theirs = timed(
                    folder, given.pages, PEER, urls=urls, settings=settings | PEER_SETTINGS | launch
                )
                own, ours = timed(
                    folder, given.pages, "model", urls=urls, spec=scripted_shop.SPEC, settings=settings
                )
                scripted_shop.check(ours, given.pages)
                if not theirs or any(item not in ours for item in theirs):
                    raise SystemExit("the two sides gave different records")
                if missed := len(ours) - len(theirs):  # on a busy machine, networkidle may come too soon
                    print(f"scrapy-playwright missed {missed} records; their pages count for it all the same")
                ratios.append(own / peer)
                print(
                    f"model-scraper {own:.2f} pages/s, scrapy-playwright {peer:.2f}: {ratios[-1]:.2f} times"
                )
    print(f"median {statistics.median(ratios):.2f} times; the goal is {GOAL} or more")
    raise SystemExit(statistics.median(ratios) < GOAL)


if __name__ == "__main__":
    main()
