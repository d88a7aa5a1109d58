"""A parsed page, built once and never changed."""

from model_scraper.page.document import Element, Page, PageError, PageSource

__all__ = ["Element", "Page", "PageError", "PageSource"]
