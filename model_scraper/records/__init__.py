"""The engine: find a page's list, and which of its columns is which attribute."""

from model_scraper.records.analysis import Analysis
from model_scraper.records.api import analyze, extract
from model_scraper.signature import Signature

__all__ = ["Analysis", "Signature", "analyze", "extract"]
