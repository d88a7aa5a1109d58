"""Typed selectors that apply, check, store and describe themselves. Nothing here infers anything."""

from model_scraper.confidence import LEVELS, Confidence
from model_scraper.signature import keys, page_selectors  # noqa: F401 - storage must know their operations
from model_scraper.signature.model import Choice, Layout, Signature

__all__ = ["LEVELS", "Choice", "Confidence", "Layout", "Signature"]
