"""The records of a page that is data. Its keys say which list is meant, and which value is which."""

from model_scraper.keyed.lists import KeyedList, keyed_lists
from model_scraper.keyed.record import keyed_record

__all__ = ["KeyedList", "keyed_lists", "keyed_record"]
