"""Trains the model that ships in model_scraper/scoring/. It is not installed."""
