"""Fetching a page with Chromium when, and only when, it needs one."""

from model_scraper.crawl.render.wiring import install

__all__ = ["install"]
