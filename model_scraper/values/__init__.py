"""Readers that turn a page's texts into numbers, dates, links and the like: plain functions over strings."""
