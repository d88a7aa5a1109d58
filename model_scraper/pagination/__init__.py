"""The next page of a list or of a document, what pagers' captions mean, and the size that a list states."""

from model_scraper.pagination.choice import next_page, next_part, pinned_page
from model_scraper.pagination.forms import Submission, next_submission
from model_scraper.pagination.labels import Role, phrases, role_of
from model_scraper.pagination.sizes import StatedSize, stated_size

__all__ = [
    "Role",
    "StatedSize",
    "Submission",
    "next_page",
    "next_part",
    "next_submission",
    "phrases",
    "pinned_page",
    "role_of",
    "stated_size",
]
