"""Links that act: they log out, fill a basket, delete or vote, though they only send a GET.

A link that is wrongly left costs a page, and one that is wrongly followed may cost the user's data. So a URL,
a label or the markup is each enough alone.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from urllib.parse import parse_qsl, unquote, urlsplit

from model_scraper.document import Element
from model_scraper.navigation.words import (
    COMMAND_KEYS,
    FILLERS,
    LOOK_ALIKES,
    MAYBE_ACTS,
    ROUTE_KEYS,
    SHOWING,
    mentions,
    phrases,
    says_only,
    spans,
)
from model_scraper.words import split_words

Words = tuple[str, ...]

LOOKS_LIKE_ACTION = "looks like an action, such as logout or delete"
# Scripts send these as another request, or ask first.
_SCRIPTED = re.compile(r"(?:^|-)(?:method|confirm|remote)$|hx-(?:post|put|patch|delete)$")
_ASKS_FIRST = re.compile(r"confirm|submit\(|\bpost\b", re.IGNORECASE)
# A link needs a token against forgery only if it changes something.
_TOKEN_KEY = re.compile(r"[cx]srf|nonce|sess?_?key|form_?key|authenticity|^_?token$|^auth$", re.IGNORECASE)
_SHORT = 4  # words in a caption or in a script's name. A longer text is a title
_REPEATED, _MANY = 2, 5  # links with one label. A few departments may each have their "Shoes"
_INNER_ELEMENTS = 6


def url_acts(url: str) -> bool:
    """Return whether a part of the URL is nothing but a command, as `/cart/add/7` and `?do=logout` are."""
    return any(_is_command(words) for words in _names_in(url))


def link_acts(url: str, label: str = "", element: Element | None = None, in_menu: bool = False) -> bool:
    """Return whether a link that nobody has asked for may act. This is stricter than `url_acts`."""
    if element is not None and (_is_marked(element) or (not in_menu and _is_named_as_button(element))):
        return True
    return _reads_as_command(url, label, in_menu)


@lru_cache(maxsize=8192)  # each page has the same menu
def _reads_as_command(url: str, label: str, in_menu: bool) -> bool:
    names, said = _names_in(url), split_words(label)
    if any(_is_command(words) or _has_verb(words, _SHORT - 1) for words in names) or _query_acts(url):
        return True
    if _has_verb(said, 2 * _SHORT) or _is_command(said):
        return True
    # "Watch" in a menu is a department. Anywhere else, or with an id, it is a button.
    has_subject = any(word.isdecimal() for words in names for word in words) or "?" in url
    return (has_subject or not in_menu) and any(map(_may_be_verb, (said, *_last_names(url))))


def buttons_among(links: Iterable[tuple[str, str]]) -> set[str]:
    """Return the labels, of these URLs and labels, that stand on each of several things, in any language.

    A list's own name is on one link. What is on many does something to them, unless it says that it shows.
    """
    urls: dict[str, set[str]] = defaultdict(set)
    for url, label in links:
        urls[label].add(url)
    repeated = (
        label for label, own in urls.items() if len(own) >= (_REPEATED if _differ_in_ids(own) else _MANY)
    )
    return {
        label for label in repeated if SHOWING.isdisjoint(split_words(label)) and not mentions("list", label)
    }


def _differ_in_ids(urls: set[str]) -> bool:
    return len({re.sub(r"\d+", "", url) for url in urls}) == 1


def _names_in(url: str) -> list[Words]:
    """Return the words of each segment of the path, of each parameter's name, and of what names a route."""
    parts = urlsplit(url)
    names = re.split("[/;]", unquote(parts.path))
    for key, value in parse_qsl(parts.query.replace(";", "&"), keep_blank_values=True):
        is_route = _names_command(key) or key.lower() in ROUTE_KEYS
        names += [key, *(value.split("/") if is_route else ())]
    return [words for name in names if (words := split_words(name))]


def _last_names(url: str) -> list[Words]:
    """Return the words of the path's last name, and of the parameters that have a bare id."""
    parts = urlsplit(url)
    segments = [name for name in unquote(parts.path).split("/") if name and not name.isdecimal()]
    keys = [
        key for key, value in parse_qsl(parts.query, keep_blank_values=True) if not value.strip("0123456789")
    ]
    return [split_words(name) for name in (*segments[-1:], *keys) if name not in ("start", "order")]


@lru_cache(maxsize=8192)
def _is_command(words: Words) -> bool:
    if len(words) > 2 * _SHORT or "".join(words) in LOOK_ALIKES:
        return False
    words = tuple(part for word in words for part in _unglued(word))
    if says_only("act", words) or says_only("own", words):
        return True
    verbs = [end for start, end in spans("act", words) if not start]
    verbs += [1] if words and words[0] in MAYBE_ACTS else []
    return any(says_only("own", words[end:]) for end in verbs)


def _unglued(word: str) -> Words:
    """Return the words of `addtocart`, `deleteitem` or `viewcart`, or else the word."""
    for size in range(2, len(word) - 2):
        first, rest = word[:size], word[size:]
        if first in phrases("act"):
            rest = rest.removeprefix("to").removeprefix("from")
        if rest in phrases("own") and (first in phrases("act") or first in FILLERS):
            return first, rest
        if len(rest) > 3 and rest in FILLERS and (first in phrases("act") or first in phrases("own")):
            return first, rest
    return (word,)


def _has_verb(words: Words, longest: int) -> bool:
    """Return whether a few words begin or end with a verb that acts."""
    if len(words) > longest or "".join(words[:2]) in LOOK_ALIKES:
        return False
    return any(not start or (end == len(words) <= _SHORT) for start, end in spans("act", words))


def _may_be_verb(words: Words) -> bool:
    rest = [word for word in words if word not in FILLERS and word != "this" and not word.isdecimal()]
    return len(rest) == 1 and rest[0] in MAYBE_ACTS


def _query_acts(url: str) -> bool:
    return any(
        _TOKEN_KEY.search(key) or (_names_command(key) and not _shows(value))
        for key, value in parse_qsl(urlsplit(url).query.replace(";", "&"))
    )


def _names_command(key: str) -> bool:
    """Programs set their parameters apart, as in `@action` and `shop[action]`."""
    return not COMMAND_KEYS.isdisjoint(split_words(key)[-1:])


def _shows(command: str) -> bool:
    return any(word in SHOWING or word.startswith(("view", "show", "list")) for word in split_words(command))


def _is_marked(element: Element) -> bool:
    if "nofollow" in element.get("rel", "").lower() or _ASKS_FIRST.search(element.get("onclick", "")):
        return True
    return any(_SCRIPTED.search(str(name)) and value.lower() != "get" for name, value in element.items())


def _is_named_as_button(element: Element) -> bool:
    inner = list(islice(element.iter(), _INNER_ELEMENTS))
    names = (name for one in inner for key in ("class", "id") for name in one.get(key, "").split())
    spoken = (split_words(one.get(key, "")) for one in inner for key in ("title", "aria-label"))
    return any(_is_command(split_words(name)) and "toggle" not in name for name in names) or any(
        _has_verb(words, _SHORT) for words in spoken
    )
