"""The one record that a page is about."""

from model_scraper.detail.reading import Detail, extract_detail, read_detail
from model_scraper.detail.template import Template

__all__ = ["Detail", "Template", "extract_detail", "read_detail"]
