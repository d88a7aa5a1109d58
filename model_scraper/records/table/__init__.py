"""A record set read as a table: a sample of its records, and every column that they offer."""

from model_scraper.records.table.column import Column
from model_scraper.records.table.table import ColumnTable

__all__ = ["Column", "ColumnTable"]
