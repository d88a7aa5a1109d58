"""Pages per second on a static site, against a spider with selectors written for the site.

python -m benchmarks.crawl_speed

The two sides take turns. Each is timed as a whole process, and must give the same records.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.static_shop import Shop, timed

GOAL = 0.9
PEER = """
import scrapy

class Peer(scrapy.Spider):
    name = "peer"
    custom_settings = {"ROBOTSTXT_OBEY": True, "LOG_LEVEL": "INFO"}

    async def start(self):
        for url in open(self.urls).read().split():
            yield scrapy.Request(url)

    def parse(self, response):
        for card in response.css("article.card"):
            yield {
                "name": card.css(".title a::text").get(),
                "price": float(card.css(".price::text").get().lstrip("$")),
                "url": response.urljoin(card.css(".title a::attr(href)").get()),
                "image": response.urljoin(card.css("img::attr(src)").get()),
            }
        yield from response.follow_all(css="a.next")
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    by_clock, by_cpu = [], []
    with tempfile.TemporaryDirectory() as folder, Shop(arguments.pages) as shop:
        for _ in range(arguments.rounds):
            peer, ours = (timed(shop, Path(folder), spider) for spider in (PEER, "model"))
            by_clock.append(peer.seconds / ours.seconds)
            by_cpu.append(peer.cpu_seconds / ours.cpu_seconds)
            rates = [shop.pages / timing.cpu_seconds for timing in (peer, ours)]
            print("pages per CPU second: selectors {:.0f}, model-scraper {:.0f}".format(*rates))
    ratio = statistics.median(by_cpu)
    print(f"{ratio:.0%} of the selectors' speed by CPU time, {statistics.median(by_clock):.0%} by the clock")
    raise SystemExit(None if ratio >= GOAL else f"below the goal of {GOAL:.0%}")


if __name__ == "__main__":
    main()
