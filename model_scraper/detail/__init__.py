"""The one record that a page is about."""

from model_scraper.detail.analysis import DetailAnalysis
from model_scraper.detail.api import analyze_detail, extract_detail, read_detail
from model_scraper.detail.template import Template

__all__ = ["DetailAnalysis", "Template", "analyze_detail", "extract_detail", "read_detail"]
