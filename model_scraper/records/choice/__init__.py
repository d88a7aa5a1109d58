"""Which column is which attribute: the model's choice, and the selectors that keep it."""

from model_scraper.records.choice.assignment import Assignment, ColumnChoice, assign

__all__ = ["Assignment", "ColumnChoice", "assign"]
