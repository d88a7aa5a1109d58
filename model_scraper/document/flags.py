"""What markup says about how an element is shown. A node inherits its ancestors' flags."""

from __future__ import annotations

import re
from functools import lru_cache

HIDDEN = 1
STRUCK = 2
HEADING = 4
LINK = 8
CONTROL = 16
BOLD = 32
PREFORMATTED = 64
EMBEDDED = 128  # made from the page's JSON, not from its markup
NOTE = 256  # small print and superscripts

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
TAG_FLAGS = {
    **dict.fromkeys(HEADINGS, HEADING),
    **dict.fromkeys(("del", "s", "strike"), STRUCK),
    **dict.fromkeys(("b", "strong", "th", "dt"), BOLD),
    **dict.fromkeys(("small", "sup"), NOTE),
    **dict.fromkeys(("noscript", "rt", "rp"), HIDDEN),
    "a": LINK,
    "button": CONTROL,
    "pre": PREFORMATTED,
}

# Browsers' own block elements: each ends the line.
BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary
    table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
# Nothing inside these is text that a reader sees.
OPAQUE = frozenset(("svg", "select", "textarea", "iframe", "object", "audio", "video", "canvas", "datalist"))
SKIPPED = frozenset(("script", "style", "template", "title", "base"))
# These may begin in the middle of a word, as search highlights do.
EMPHASIS = frozenset(("b", "em", "mark", "i", "u", "font", "strong", "wbr", "sub", "sup"))

_SIZE = r"(?:sm|md|lg|xl|xxl|2xl)"
_HIDING_CLASS = re.compile(
    r"(?:u-|is-|a-|js-)?(?:hidden|hide|d-none|invisible|offscreen|display-none)"
    r"|(?:[a-z]+-)?(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?|show-for-sr)"
    r"|material-(?:icons|symbols)(?:-\w+)?",
    re.IGNORECASE,
)
_MOBILE_COPY_CLASS = re.compile(
    rf"d-{_SIZE}-none|{_SIZE}:hidden|visible-xs(?:-\w+)*|hidden-(?:md|lg|desktop)|hidden-{_SIZE}-up"
    r"|show-for-small-only|(?:is-)?(?:mobile-only|only-mobile|visible-phone|hide-(?:on-)?desktop)"
)
_SHOWN_ON_DESKTOP_CLASS = re.compile(rf"(?:d-{_SIZE}-|[\w-]+:!?)(?:block|flex|inline|table|grid)[\w-]*")
_STRIKING_CLASS = re.compile(r"line-?through|strike|crossed", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@lru_cache(maxsize=8192)
def read_classes(value: str) -> tuple[tuple[str, ...], int]:
    """The names in a class attribute, and the flags that common CSS frameworks give them."""
    names = tuple(value.split())
    hidden = any(map(_MOBILE_COPY_CLASS.fullmatch, names)) or (
        any(map(_HIDING_CLASS.fullmatch, names)) and not any(map(_SHOWN_ON_DESKTOP_CLASS.fullmatch, names))
    )
    return names, (HIDDEN if hidden else 0) | (STRUCK if _STRIKING_CLASS.search(value) else 0)


def style_flags(style: str) -> int:
    return (HIDDEN if _HIDING_STYLE.search(style) else 0) | (STRUCK if "line-through" in style else 0)
