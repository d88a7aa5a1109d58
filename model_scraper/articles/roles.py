"""What an element says of itself: by its tag, its class names and its ARIA role."""

from __future__ import annotations

import re
from functools import lru_cache

from model_scraper.articles.layout import Box
from model_scraper.articles.vocabulary import NAME_WORDS, STATE_WORDS
from model_scraper.page import Element
from model_scraper.page.flags import HIDDEN, read_classes, style_flags

# The roles whose text is no part of an article.
FOREIGN = frozenset({"consent", "comments", "hidden", "clutter", "caption", "byline"})

_ROLES = ["hidden", *NAME_WORDS, ""]
_RANKS = {word: _ROLES.index(role) for role, words in NAME_WORDS.items() for word in words.split()}
_NO_RANK = len(_ROLES) - 1
_STATES = frozenset(STATE_WORDS.split())
_TAG_ROLES = {"aside": "clutter", "footer": "clutter", "dialog": "clutter", "figcaption": "caption"}
_MAY_HIDE = re.compile(
    "id[de]|none|only|visib|screen|-sr|material", re.IGNORECASE
)  # spares most names the full test
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(element: Element) -> str:
    """One of the roles in ``NAME_WORDS``, "hidden", or an empty string."""
    rank = _NO_RANK
    for key, value in element.items():
        if key in ("class", "id", "role", "itemprop", "data-testid", "data-component"):
            if value == "articleBody":
                return "content"
            rank = min(rank, _rank_of_names(value))
        elif key == "hidden" or (key == "style" and style_flags(str(value)) & HIDDEN):
            return "hidden"
    role = _ROLES[rank]
    return role if role in FOREIGN else _TAG_ROLES.get(element.tag, role)


@lru_cache(maxsize=4096)
def _rank_of_names(names: str) -> int:
    rank = min(map(_rank_of_name, names.split()), default=_NO_RANK)
    if _ROLES[rank] in FOREIGN or not _MAY_HIDE.search(names):
        return rank
    return _ROLES.index("hidden") if read_classes(names)[1] & HIDDEN else rank


@lru_cache(maxsize=4096)
def _rank_of_name(name: str) -> int:
    words = [word.lower() for word in _WORD.findall(name)]
    rank = _NO_RANK
    previous = ""
    for word in words:
        if word in _STATES and (not previous or word in ("has", "no", "with", "without")):
            break
        rank = min(rank, _RANKS.get(word, rank), _RANKS.get(previous + word, rank))
        previous = word
    return rank


def shape_of(box: Box) -> tuple[str, str]:
    """What boxes made by one template have in common."""
    names = box.element.get("class", "").split(None, 1)
    return box.tag, names[0].rstrip("0123456789") if names else ""
