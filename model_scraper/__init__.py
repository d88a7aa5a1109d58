"""Describe a record, and get such records from sites that nobody wrote selectors for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model_scraper.articles import analyze_article, extract_article
    from model_scraper.confidence import ExtractionWarning
    from model_scraper.crawl.addon import Addon
    from model_scraper.crawl.callbacks import extracts
    from model_scraper.crawl.mixin import ModelSpiderMixin
    from model_scraper.detail import analyze_detail, extract_detail
    from model_scraper.explain.suggestion import suggest
    from model_scraper.pagination import next_page
    from model_scraper.records import analyze, extract
    from model_scraper.signature import Signature
    from model_scraper.spec import Spec, SpecError

__all__ = [
    "Addon",
    "ExtractionWarning",
    "ModelSpiderMixin",
    "Signature",
    "Spec",
    "SpecError",
    "analyze",
    "analyze_article",
    "analyze_detail",
    "extract",
    "extract_article",
    "extract_detail",
    "extracts",
    "next_page",
    "suggest",
]

# Each name is imported on first use, so that the engine runs without Scrapy.
_HOMES = {
    "Addon": "crawl.addon",
    "ExtractionWarning": "confidence",
    "ModelSpiderMixin": "crawl.mixin",
    "Signature": "signature",
    "Spec": "spec",
    "SpecError": "spec",
    "analyze": "records",
    "analyze_article": "articles",
    "analyze_detail": "detail",
    "extract": "records",
    "extract_article": "articles",
    "extract_detail": "detail",
    "extracts": "crawl.callbacks",
    "next_page": "pagination",
    "suggest": "explain.suggestion",
}

if not TYPE_CHECKING:  # a type checker should still refuse a misspelt name

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
