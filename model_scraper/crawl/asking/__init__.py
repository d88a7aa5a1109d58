"""A crawl's questions to the user's language model."""
