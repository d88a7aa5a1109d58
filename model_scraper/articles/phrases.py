"""Texts that give themselves away: notices, walls, fillers and pointers to other stories."""

from __future__ import annotations

import re

from model_scraper.articles import vocabulary


def _any_of(phrases: dict[str, str]) -> str:
    return "(?:" + "|".join(phrases.values()) + ")"


_CONSENT_TOPIC = vocabulary.CONSENT_TOPIC.split()
_CONSENT = re.compile(_any_of(vocabulary.CONSENT_PHRASES))
_PRIVACY = re.compile(_any_of(vocabulary.PRIVACY_WORDS))
_COMMENT_WORD = "(?:" + "|".join(vocabulary.COMMENT_WORDS.split()) + ")"
_COMMENTS = re.compile(
    rf"(?:\d+ |readers?'? )?{_COMMENT_WORD}(?:[ (:]*\d*\)?$| (?:on|to) [“\"«])", re.IGNORECASE
)
_WALL = re.compile(_any_of(vocabulary.WALL_PHRASES))
_FILLER = re.compile(rf"\W*{_any_of(vocabulary.FILLER_LINES)}\W*", re.IGNORECASE)
_POINTER = re.compile(
    rf"\W*{_any_of(vocabulary.POINTER_WORDS)}(?: \w+){{0,2}}\s*(?:[:：|>»–—-]|$)", re.IGNORECASE
)
_BYLINE = re.compile(rf"(?:{vocabulary.BYLINE_WORDS})(?:\s*[:：/]\s*|\s+|$)", re.IGNORECASE)


def is_consent_notice(text: str) -> bool:
    lower = text.lower()
    return any(map(lower.__contains__, _CONSENT_TOPIC)) and bool(_CONSENT.search(lower))


def asks_to_pass_wall(text: str) -> bool:
    return bool(_WALL.search(text.lower()))


def is_byline(text: str) -> bool:
    opening = _BYLINE.match(text)
    return bool(opening) and not without_by(text)[:1].islower()


def without_by(text: str) -> str:
    """ "By Ann Lee" without its first word."""
    opening = _BYLINE.match(text)
    return text[opening.end() :] if opening else text


def heads_comments(text: str) -> bool:
    return bool(_COMMENTS.match(text))


def speaks_of_privacy(text: str) -> bool:
    lower = text.lower()
    return any(map(lower.__contains__, _CONSENT_TOPIC)) or bool(_PRIVACY.search(lower))


def is_filler(text: str) -> bool:
    return len(text) < 60 and bool(_FILLER.fullmatch(text))


def points_elsewhere(text: str) -> bool:
    return bool(_POINTER.match(text[:80]))
