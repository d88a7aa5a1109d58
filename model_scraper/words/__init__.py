"""What an attribute's name means."""

from model_scraper.words.fit import KINDS
from model_scraper.words.guess import guess_name
from model_scraper.words.name import Name, name_of
from model_scraper.words.plural import same_word
from model_scraper.words.text import split_words
from model_scraper.words.traits import TRAITS, traits_of

__all__ = ["KINDS", "TRAITS", "Name", "guess_name", "name_of", "same_word", "split_words", "traits_of"]
