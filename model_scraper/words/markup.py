"""Class names and keys, which say less than what is written for people, and hold styling and hashes too."""

import re

from model_scraper.words.glossary import Form
from model_scraper.words.lists import grammar
from model_scraper.words.senses import listed_senses
from model_scraper.words.text import split_words

_IDENTIFIER = re.compile(r"[A-Za-z0-9][-_]+[A-Za-z0-9]|[a-z]{2}[A-Z]|^[-_]+[a-z]|^[a-z]+\d+[a-z]*$")
_CAPITALISED = re.compile(r"[A-Z][a-z]*(?:[- ]|$)")
# Letters after digits, and no word among them: "1lj3ubh", but not "h2Title".
_HASH = re.compile(r"(?<![^\W_])(?![^\W_]*[a-z]{4})(?=[^\W_]{5})[A-Za-z]*\d+[A-Za-z][^\W_]*")
# A utility class for one state or with a value of its own: "hover:underline", "w-[30px]".
_UTILITY = re.compile(r"[a-z-]+(?::[a-z!-]|-\[)")


def is_markup(text: str) -> bool:
    """Whether a text is a class name or a key, and not something written for people."""
    if not text.isascii() or _CAPITALISED.match(text) or text.isupper():
        return False
    if _IDENTIFIER.search(text) or _UTILITY.match(text):
        return not any(sense.form is Form.SHORT for sense in listed_senses(text))  # But "m2".
    return len(text) > 3 and text in grammar()["markup"]


def telling_part(markup: str) -> str:
    """Class names without their hashes, and without those that only style."""
    return " ".join(_HASH.sub("", name).strip("_-") for name in markup.split() if not _only_styles(name))


def _only_styles(name: str) -> bool:
    words, lists = split_words(name), grammar()
    if len(words) < 2:
        return False
    if words[0] in lists["style"] or _UTILITY.match(name):
        return True
    return words[0] in lists["property"] and all(
        len(word) == 1 or word.isdigit() or word in lists["setting"] for word in words[1:]
    )
