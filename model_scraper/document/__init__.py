"""A page, parsed once and never changed: its nodes, text, tables, regions, labels, metadata and URLs."""

from model_scraper.document.document import Document
from model_scraper.document.source import PageSource
from model_scraper.document.tree import Element, PageError

__all__ = ["Document", "Element", "PageError", "PageSource"]
