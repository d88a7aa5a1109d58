"""What an element says of itself: by its tag, its class names and its ARIA role."""

from __future__ import annotations

import re
from functools import lru_cache

from model_scraper.articles.vocabulary import NAME_WORDS, STATE_WORDS
from model_scraper.document.flags import HEADINGS
from model_scraper.document.nodes import Node, class_kind
from model_scraper.document.titles import title_key

_ROLES = [*NAME_WORDS, ""]
_RANKS = {word: _ROLES.index(role) for role, words in NAME_WORDS.items() for word in words.split()}
_NO_RANK = len(_ROLES) - 1
_STATES = frozenset(STATE_WORDS.split())
_NAMING = frozenset({"class", "id", "role", "itemprop", "data-testid", "data-component"})
_TAG_ROLES = {"aside": "clutter", "footer": "clutter", "dialog": "clutter", "figcaption": "caption"}
_HASH = re.compile(r"[0-9]+[a-zA-Z][a-zA-Z0-9]*")
_PANEL = re.compile(r"accordion|collaps|\btab-?pane", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def role_of(node: Node) -> str:
    """One of the roles in ``NAME_WORDS``, "hidden", or an empty string."""
    if node.parent is not None and node.flow is not node.parent.flow and not _is_panel(node):
        return "hidden"
    rank = _NO_RANK
    for key, value in node.element.items():
        if key in _NAMING:
            if value == "articleBody":
                return ""
            if key != "id" or not _is_anchor(node, str(value)):
                rank = min(rank, _rank_of_names(value))
    role = _ROLES[rank]
    return role or _TAG_ROLES.get(node.tag, "")


def _is_panel(node: Node) -> bool:
    """Whether it is a closed tab or fold, which a click would show."""
    if node.get("role") in ("tabpanel", "region") or node.get("hidden") == "until-found":
        return True
    return node.get("aria-labelledby") is not None or any(map(_PANEL.search, node.classes))


def _is_anchor(node: Node, name: str) -> bool:
    """An id made of a heading's words, such as "share-your-work", names a topic, not a part of the page."""
    if node.tag in HEADINGS or node.tag == "dt" or name.count("-") > 4:
        return True
    first = next((child for child in node.children if child.has_text), None)
    if first is None or first.tag not in HEADINGS or not any(child.tag == "p" for child in node.children):
        return False
    return title_key(first.text) == title_key(name)


@lru_cache(maxsize=4096)
def _rank_of_names(names: str) -> int:
    return min(map(_rank_of_name, names.split()), default=_NO_RANK)


@lru_cache(maxsize=4096)
def _rank_of_name(name: str) -> int:
    rank = _NO_RANK
    if ":" in name or "[" in name:  # a style, such as "print:block" or "[&>figcaption]:my-6"
        return rank
    previous = ""
    for word in " ".join(_WORD.findall(_HASH.sub("", name))).lower().split():
        if word in _STATES and (not previous or word in ("has", "no", "with", "without")):
            break
        if word in _RANKS or previous + word in _RANKS:
            rank = min(rank, _RANKS.get(word, rank), _RANKS.get(previous + word, rank))
        previous = word
    return rank


def shape_of(node: Node) -> str:
    """What nodes made by one template have in common."""
    return class_kind(node).rstrip("0123456789") if node.classes else node.tag
