"""What an element says of itself: by its tag, its class names and its ARIA role."""

from __future__ import annotations

import re
from functools import lru_cache

from model_scraper.articles.layout import Box
from model_scraper.articles.vocabulary import NAME_WORDS, STATE_WORDS
from model_scraper.document import Element
from model_scraper.document.flags import HEADINGS, HIDDEN, read_classes, style_flags

# The roles whose text is no part of an article.
FOREIGN = frozenset({"consent", "comments", "hidden", "clutter", "caption", "byline"})

_ROLES = ["hidden", *NAME_WORDS, ""]
_RANKS = {word: _ROLES.index(role) for role, words in NAME_WORDS.items() for word in words.split()}
_NO_RANK = len(_ROLES) - 1
_STATES = frozenset(STATE_WORDS.split())
_NAMING = frozenset({"class", "id", "role", "itemprop", "data-testid", "data-component"})
_TAG_ROLES = {"aside": "clutter", "footer": "clutter", "dialog": "clutter", "figcaption": "caption"}
# A quick look that spares most names the full test.
_MAY_HIDE = re.compile("hid|Hid|none|only|visib|creen|-sr|material")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(element: Element) -> str:
    """One of the roles in ``NAME_WORDS``, "hidden", or an empty string."""
    rank = _NO_RANK
    for key, value in element.items():
        if key in _NAMING:
            if value == "articleBody":
                return "content"
            if key != "id" or not _is_anchor(element, str(value)):
                rank = min(rank, _rank_of_names(value))
        elif key == "hidden" or (key == "style" and style_flags(str(value)) & HIDDEN):
            return "hidden"
    role = _ROLES[rank]
    return role if role in FOREIGN else _TAG_ROLES.get(element.tag, role)


def _is_anchor(element: Element, name: str) -> bool:
    """An id made of a heading's words, such as "share-your-work", names a topic, not a part of the page."""
    if element.tag in HEADINGS:
        return True
    heading = element[0] if "-" in name and len(element) and element[0].tag in HEADINGS else None
    return heading is not None and (heading.text or "").lower().split() == name.split("-")


@lru_cache(maxsize=4096)
def _rank_of_names(names: str) -> int:
    rank = min(map(_rank_of_name, names.split()), default=_NO_RANK)
    if _ROLES[rank] in FOREIGN or not _MAY_HIDE.search(names):
        return rank
    return _ROLES.index("hidden") if read_classes(names)[1] & HIDDEN else rank


@lru_cache(maxsize=4096)
def _rank_of_name(name: str) -> int:
    rank = _NO_RANK
    previous = ""
    for word in " ".join(_WORD.findall(name)).lower().split():
        if word in _STATES and (not previous or word in ("has", "no", "with", "without")):
            break
        if word in _RANKS or previous + word in _RANKS:
            rank = min(rank, _RANKS.get(word, rank), _RANKS.get(previous + word, rank))
        previous = word
    return rank


def shape_of(box: Box) -> tuple[str, str]:
    """What boxes made by one template have in common."""
    names = box.element.get("class", "").split(None, 1)
    return box.tag, names[0].rstrip("0123456789") if names else ""
