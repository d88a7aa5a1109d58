"""A language model's choice among a page's lists and columns."""

from model_scraper.records.asking.earlier import as_answered_before
from model_scraper.records.asking.question import (
    MOST_LISTS,
    ListQuestion,
    layout_of,
    lists_to_offer,
    question_about,
)

__all__ = [
    "MOST_LISTS",
    "ListQuestion",
    "as_answered_before",
    "layout_of",
    "lists_to_offer",
    "question_about",
]
