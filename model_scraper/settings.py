"""The Scrapy project that holds our own spiders. Their politeness is set in crawl/defaults.py."""

from importlib.util import find_spec

from model_scraper.crawl.output.formats import TABLE_EXPORTERS
from model_scraper.process import start_with

BOT_NAME = "model-scraper"
# In a checkout that is not installed, spiders/ is a package of its own.
SPIDER_MODULES = ["model_scraper.spiders" if find_spec("model_scraper.spiders") else "spiders"]
FEED_EXPORTERS = TABLE_EXPORTERS  # `scrapy crawl` checks the format of -o before it loads a spider
LOG_VERSIONS: list[str] = []
LOG_LEVEL = "INFO"

start_with("model_scraper.crawl.spider")
