"""The Scrapy project that holds our own spiders. Their politeness is set in crawl/defaults.py."""

import os
from importlib.util import find_spec

from model_scraper.crawl.output.formats import TABLE_EXPORTERS

BOT_NAME = "model-scraper"
# In a checkout that is not installed, spiders/ is a package of its own.
SPIDER_MODULES = ["model_scraper.spiders" if find_spec("model_scraper.spiders") else "spiders"]
FEED_EXPORTERS = TABLE_EXPORTERS  # `scrapy crawl` checks the format of -o before it loads a spider
LOG_VERSIONS: list[str] = []
LOG_LEVEL = "INFO"

# Scrapy's first cookie would make tldextract fetch a list that it also ships with.
os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")
