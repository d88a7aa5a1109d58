"""A spider that reads records with plain selectors, so that these tests judge rendering alone."""

import json
from weakref import WeakKeyDictionary

import scrapy

from model_scraper.crawl.render import install
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan, rendering_of, shortfall
from model_scraper.document import Document
from model_scraper.document.tree import HIDDEN_MARK
from model_scraper.pagination import next_page

SPIDER = """
from tests.render import rig

class Reader(rig.Reader):
    pass
"""
RECORDS = f"//*[@class='item'][not(ancestor-or-self::*[@{HIDDEN_MARK}])]"


class Addon:
    def update_settings(self, settings):
        install(settings)
        install(settings)


class Reader(scrapy.Spider):
    """``jobs`` maps a name to a request: ``url``, ``plan`` (or None), ``then`` (more jobs), and so on."""

    name = "reader"
    jobs = "{}"

    def __init__(self, **arguments):
        super().__init__(**arguments)
        self.browser_sites = {}
        self.read = WeakKeyDictionary()

    @classmethod
    def from_crawler(cls, crawler, **arguments):
        crawler.settings.setdefault_in_component_priority_dict("ADDONS", Addon, 1000)
        return super().from_crawler(crawler, **arguments)

    def render_plan(self, request):
        plan = request.meta.get("plan")
        return None if plan is None else RenderPlan(**plan)

    async def record_keys(self, response):
        self.read[response] = records_in(response)
        tree = Document.of(response).tree
        return RecordKeys(
            tuple(self.read[response]),
            doubtful=bool(tree.xpath("//aside//*[@class='item']")),
            has_next=bool(next_page(response)),
            places=lambda: [tree.getroottree().getpath(item) for item in tree.xpath(RECORDS)],
        )

    async def start(self):
        for request in self.requests(json.loads(self.jobs)):
            yield request

    def requests(self, jobs):
        for name, job in jobs.items():
            meta = {"name": name, "plan": job.pop("plan", {}), "then": job.pop("then", {})}
            yield scrapy.Request(meta={**meta, **job.pop("meta", {})}, errback=self.failed, **job)

    def parse(self, response):
        rendering = rendering_of(response)
        pages = [*rendering.earlier, response]
        yield {
            **vars(rendering),
            "name": response.meta["name"],
            "shortfall": shortfall(response),
            "earlier": len(rendering.earlier),
            "records": list(dict.fromkeys(record for page in pages for record in records_in(page))),
            "already_read": all(page in self.read for page in pages),
            "longest_header": max((len(response.headers[name]) for name in response.headers), default=0),
            "status": response.status,
            "url": response.url,
            "html": response.text,
            "content_type": response.headers.get("Content-Type", b"").decode(),
        }
        yield from self.requests(response.meta["then"])

    def failed(self, failure):
        yield {"name": failure.request.meta["name"], "error": failure.type.__name__}


def records_in(response):
    if not isinstance(response, scrapy.http.HtmlResponse):
        return []
    return [
        item.xpath("normalize-space()").get() + "".join(item.css("img::attr(alt)").getall())
        for item in response.xpath(RECORDS)
    ]


def by_name(result):
    assert "Traceback" not in result.log
    return {item["name"]: item for item in result.items}
