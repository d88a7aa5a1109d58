"""Whether a text is the caption of a button, such as "Add to cart", and no data."""

from collections.abc import Sequence

from model_scraper.words.lists import word_lists
from model_scraper.words.text import is_unspaced

_MOST_WORDS = 4
_MOST_UNSPACED_LETTERS = 14


def is_action(words: Sequence[str]) -> bool:
    """Whether folded words are a listed caption, or a few that begin or end with a verb of command."""
    if not 0 < len(words) <= _MOST_WORDS:
        return False
    listed, whole = word_lists("controls"), "".join(words)
    if whole in listed["alone"] or whole in listed["last"]:
        return True
    if not is_unspaced(whole):
        return words[0] in listed["first"] or words[-1] in listed["last"]
    sizes = range(2, len(whole) + 1) if len(whole) <= _MOST_UNSPACED_LETTERS else ()
    return any(whole[:size] in listed["first"] or whole[-size:] in listed["last"] for size in sizes)
