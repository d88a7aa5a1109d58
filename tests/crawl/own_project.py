"""Someone else's Scrapy project, with settings, components and callbacks of its own."""

from tests.support.shops import SPEC

_SETTINGS = """
SPIDER_MODULES = ["own.spiders"]
USER_AGENT = "own-agent"
ROBOTSTXT_OBEY = False
TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False
FEEDS = {"own-feed.json": {"format": "json"}}
FEED_MODE = "overwrite"
ITEM_PIPELINES = {"own.parts.Checked": 300}
DOWNLOAD_HANDLERS = {"http": "own.parts.Handler"}
"""
_PARTS = """
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler

class Checked:
    def process_item(self, item):
        return item | {"checked": True}

class Handler(HTTP11DownloadHandler):
    async def download_request(self, request):
        self.crawler.stats.inc_value("own_handler/requests")
        return await super().download_request(request)
"""
_SPIDERS = f"""
from decimal import Decimal
import scrapy
from model_scraper.crawl.mixin import ModelSpiderMixin

class Laptops(ModelSpiderMixin, scrapy.Spider):
    name = "laptops"
    spec = {SPEC}

    async def start(self):
        yield scrapy.Request(self.home, self.parse_home, meta={{"cookiejar": "member"}})

    def parse_home(self, response):
        yield {{"fee": Decimal("1.50"), "note": "\\u017e"}}
        session = {{"meta": {{"cookiejar": "member"}}, "headers": {{"X-Token": "t"}}}}
        session["cb_kwargs"] = {{"aisle": "kitchen"}}
        yield response.follow("/list", self.parse_aisle, **session)
        yield response.follow("/blocked", self.parse_aisle, errback=self.failed, **session)

    def parse_aisle(self, response, aisle):
        for record in self.extract_records(response):
            yield {{**record, "aisle": aisle}}
        yield from self.follow_pagination(response)

    def failed(self, failure):
        self.crawler.stats.inc_value("own_errback")
"""


def write_project(folder, more_settings=""):
    files = {
        "scrapy.cfg": "[settings]\ndefault = own.settings\n",
        "own/__init__.py": "",
        "own/settings.py": _SETTINGS + more_settings,
        "own/parts.py": _PARTS,
        "own/spiders.py": _SPIDERS,
    }
    (folder / "own").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder
