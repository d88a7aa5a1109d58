"""Showing a result to a person: its explanation, a suggested spec, and its export."""
