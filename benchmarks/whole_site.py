"""`scope=site` on generated shops, beside a CrawlSpider that follows every link and has selectors for them.

python -m benchmarks.whole_site

The filters of a shop combine without end, so the CrawlSpider is stopped at ten times our limit of requests.
"""

import argparse
import os
import tempfile
from pathlib import Path

from tests.support.crawl import Crawl
from tests.support.department_store import DepartmentStore
from tests.support.shops import SPEC, as_found
from tests.support.site import Site

PEER = """
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

class Peer(CrawlSpider):
    name = "peer"
    custom_settings = {"ROBOTSTXT_OBEY": True, "LOG_LEVEL": "INFO"}
    rules = [Rule(LinkExtractor(), callback="parse_cards", follow=True)]

    def __init__(self, url, **arguments):
        super().__init__(start_urls=[url], **arguments)

    def parse_cards(self, response):
        for card in response.css(".card"):
            yield {
                "name": card.css("h3 a::text").get(),
                "price": float(card.css(".price::text").get().lstrip("$")),
                "url": response.urljoin(card.css("h3 a::attr(href)").get()),
            }
"""


def measure(name, seed, size, folder):
    """Print one crawl's figures, and return whether it met the goal."""
    shop = DepartmentStore(seed, size)
    limit = 2 * shop.list_pages + 30
    with Site({"*": shop.answer}) as site:
        if name == "model":
            crawl = Crawl(folder, spec=SPEC, url=site.url(), scope="site")
        else:
            crawl = Crawl(folder, PEER, url=site.url(), settings={"CLOSESPIDER_PAGECOUNT": 10 * limit})
        usage = os.wait4(crawl.process.pid, 0)[2]
    rows = [tuple(item.values()) for item in crawl.result().items]
    truth = {tuple(product.values()) for product in as_found(shop.products, site)}
    right, requests = len(truth.intersection(rows)), len(site.visits)
    print(
        f"{name:<5} seed {seed:>2}: {right:,} of {len(truth):,} products in {len(rows):,} rows,"
        f" {requests:,} requests (its lists have {shop.list_pages:,} pages), {len(shop.acted):,} that acted,"
        f" {usage.ru_utime + usage.ru_stime:.1f} s of CPU"
    )
    return right == len(truth) == len(rows) and requests <= limit and not shop.acted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for size in arguments.sizes:
            for seed in arguments.seeds:
                met.append(measure("model", seed, size, Path(folder)))
                if not arguments.no_peer:
                    measure("peer", seed, size, Path(folder))
    raise SystemExit(None if all(met) else "a crawl missed a product, acted, or took too many requests")


if __name__ == "__main__":
    main()
