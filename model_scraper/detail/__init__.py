"""The one record that a page is about."""

from model_scraper.detail.api import DetailAnalysis, analyze_detail, extract_detail
from model_scraper.detail.reading import Detail, read_detail
from model_scraper.detail.template import Template

__all__ = ["Detail", "DetailAnalysis", "Template", "analyze_detail", "extract_detail", "read_detail"]
