"""What the label of a link or a button means to a pager."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from model_scraper.pagination.words import (
    BACKWARD_ARROWS,
    FORWARD_ARROWS,
    KINDS,
    OTHER_THINGS,
    UPWARD_ARROWS,
    WORDS,
)
from model_scraper.words.text import fold

Role = Literal["next", "older", "more", "previous", "newer", "end"]

MAX_LABEL = 60
_MAX_PHRASE = 16  # in tokens; a script without spaces has one for each character
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])(?:[^\W\d_]|[\u0900-\u0963\u0980-\u0dff]))+")
_NUMBER = re.compile(r"\d{1,3}(?:[,.]\d{3})+|\d+")
_FORWARD = re.compile(f"[{FORWARD_ARROWS}]")
_BACKWARD = re.compile(f"[{BACKWARD_ARROWS}]")
_RANGE = re.compile(r"\W*(\d{1,7})\s*[-–]\s*(\d{1,7})\W*")


class Caption(NamedTuple):
    role: Role | None = None
    exact: bool = False  # it holds nothing but a pager's words
    other_thing: bool = False  # "next post", "next month"
    arrow: int = 0  # 1 forward, -1 backward
    numbers: tuple[int, int] | None = None  # "3" is (3, 3), "21-40" is (21, 40)


def role_of(label: str) -> Role | None:
    """The role of a label that holds only a pager's words or an arrow.

    >>> [role_of(text) for text in ("Nächste Seite »", "Load 20 more", "›", "Next story")]
    ['next', 'more', 'next', None]
    """
    read = read_label(" ".join(label.split()))
    if read.role is None and read.exact and read.arrow:
        return "next" if read.arrow > 0 else "previous"
    return read.role if read.exact else None


def phrases(kind: str) -> list[str]:
    """Every language's phrases of one kind: a role, or ``filler``."""
    column = KINDS.index(kind)
    return sorted({phrase for entries in WORDS.values() for phrase in entries[column].split(", ")})


@lru_cache(maxsize=8192)
def begins_like_label(text: str) -> bool:
    """A quick test that every label of a pager's words passes, and few others."""
    word = _TOKEN.search(text)
    if word is None:
        return True
    token = word[0].lower() if word[0].isascii() else "".join(_tokens(word[0])[:1])
    vocabulary, beginnings = _vocabulary()
    return token in beginnings or (token,) in vocabulary


@lru_cache(maxsize=8192)
def read_label(text: str) -> Caption:
    if not text or len(text) > MAX_LABEL:
        return Caption()
    if span := _RANGE.fullmatch(text):
        return Caption(exact=True, numbers=(int(span[1]), int(span[2])))
    kinds = _kinds(_tokens(text))
    role = next((kind for kind in ("end", *KINDS[:5]) if kind in kinds), None)
    exact = not kinds & {"unknown", "thing"}
    arrow = bool(_FORWARD.search(text)) - bool(_BACKWARD.search(text))
    if role == "more" and any(sign in text for sign in UPWARD_ARROWS):
        role = "newer"
    if exact and role is None:
        if arrow and "|" in text:
            role = "end"
        elif len(found := _NUMBER.findall(text)) == 1:
            number = int(re.sub("[,.]", "", found[0]))
            return Caption(exact=True, numbers=(number, number))
    return Caption(cast("Role | None", role), exact, "thing" in kinds, arrow)


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(fold(text)))


def _kinds(tokens: tuple[str, ...]) -> set[str]:
    """The kinds of the longest known phrases, read from the left."""
    vocabulary, beginnings = _vocabulary()
    kinds = set()
    at = 0
    while at < len(tokens):
        end = min(len(tokens), at + _MAX_PHRASE) if tokens[at] in beginnings else at + 1
        while end > at + 1 and tokens[at:end] not in vocabulary:
            end -= 1
        kinds.add(vocabulary.get(tokens[at:end], "unknown"))
        at = end
    return kinds


@cache
def _vocabulary() -> tuple[dict[tuple[str, ...], str], frozenset[str]]:
    """Each phrase's kind, and the tokens that begin a longer phrase. Of two kinds the earlier holds."""
    vocabulary: dict[tuple[str, ...], str] = {}
    for kind in KINDS:
        for phrase in phrases(kind):
            vocabulary.setdefault(_tokens(phrase), kind)
    for things in OTHER_THINGS.values():
        for phrase in things.split(", "):
            vocabulary.setdefault(_tokens(phrase), "thing")
    return vocabulary, frozenset(phrase[0] for phrase in vocabulary if len(phrase) > 1)
