"""The article on a page: its text, clean HTML, title, author and date."""

from model_scraper.articles.analysis import (
    ARTICLE_KEYS,
    Article,
    ArticleAnalysis,
    analyze_article,
    extract_article,
)
from model_scraper.articles.reading import Reading, read_article

__all__ = [
    "ARTICLE_KEYS",
    "Article",
    "ArticleAnalysis",
    "Reading",
    "analyze_article",
    "extract_article",
    "read_article",
]
