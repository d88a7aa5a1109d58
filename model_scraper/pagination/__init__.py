"""The next page of a list or of a document, and what pagers' labels mean."""

from model_scraper.pagination.choice import next_page, next_part, pinned_page
from model_scraper.pagination.labels import Role, phrases, role_of

__all__ = ["Role", "next_page", "next_part", "phrases", "pinned_page", "role_of"]
