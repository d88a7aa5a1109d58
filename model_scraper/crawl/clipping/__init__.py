"""Articles saved as readable documents: the pipeline, the `article` spider, and the bookmarklet."""

from model_scraper.crawl.clipping.pipeline import DocumentPipeline

__all__ = ["DocumentPipeline"]
