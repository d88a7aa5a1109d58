"""The spiders of the package, installed as model_scraper.spiders."""
