"""A signature without model-scraper: as XPath, or as a plain Scrapy spider."""
