"""Showing a result to a person: its explanation, its report, and a suggested spec."""
