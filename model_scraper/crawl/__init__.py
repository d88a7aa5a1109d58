"""All that knows Scrapy. `run.py` shows how the parts of a crawl fit together."""
