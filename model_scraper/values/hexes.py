"""Hexadecimal values: colours and ``0x`` numbers."""

from __future__ import annotations

import re

HEX = re.compile(
    r"(?<![\w&])(?:#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4})|0x[0-9a-f]+)(?![\w-])", re.IGNORECASE
)
_BARE = re.compile(r"(?=.*[0-9])(?:(?=.*[A-F])[0-9A-F]{6}|(?=.*[a-f])[0-9a-f]{6})")


def find_hex(text: str) -> tuple[int, int] | None:
    """The span of the first ``#F0F8FF`` or ``0x1F``, or of a whole text such as ``F0F8FF``.

    Among other words, a short ``#123`` is an ordinal and not a colour.
    """
    if len(text) == 6 and _BARE.fullmatch(text):
        return 0, 6
    for found in HEX.finditer(text):
        if len(found[0]) > 5 or not found[0][1:].isdigit() or found[0] == text:
            return found.span()
    return None
