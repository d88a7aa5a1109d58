"""What an attribute's name means."""

from model_scraper.words.name import Name, name_of
from model_scraper.words.text import same_word, split_words

__all__ = ["Name", "name_of", "same_word", "split_words"]
