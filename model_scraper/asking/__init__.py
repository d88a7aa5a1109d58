"""Questions for a user's language model. Its answer can only name a list, a column or none."""

from model_scraper.asking.question import Answer, Llm, Question, Unanswered, ask, checked
from model_scraper.asking.text import (
    LETTERS,
    Offered,
    Option,
    entries_of,
    is_private,
    kind_of,
    question_of,
    samples_of,
    texts_of,
)

__all__ = [
    "LETTERS",
    "Answer",
    "Llm",
    "Offered",
    "Option",
    "Question",
    "Unanswered",
    "ask",
    "checked",
    "entries_of",
    "is_private",
    "kind_of",
    "question_of",
    "samples_of",
    "texts_of",
]
