"""A shop with detail pages, and a way to hold a crawl of it at a chosen page."""

import threading

from tests.support.shops import SPEC, in_pages, paged, product_page, products, sku

RECORDS = products(24)
DETAILED = {**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}}
EXPECTED = [(record["name"], sku(record)) for record in RECORDS]


class Gate:
    """Holds back some of a site's pages until it is opened."""

    def __init__(self, site, paths):
        self.waiting = 0
        self._open = threading.Event()
        self.open = self._open.set
        for path in paths:
            site.routes[path] = lambda visit, answer=site.routes[path]: self._pass(answer)

    def _pass(self, answer):
        self.waiting += 1
        self._open.wait(300)
        return answer


def shop(site, build=str):
    site.routes = paged("/list", in_pages(RECORDS, 6), build=build) | {
        r["url"]: product_page(r) for r in RECORDS
    }
    return {**DETAILED, "webpages": [{"url": site.url("/list"), "output": "out.json"}]}


def pairs(items):
    return [(item["name"], item["sku"]) for item in items]
