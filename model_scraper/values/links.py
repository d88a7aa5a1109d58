"""Which links lead somewhere."""

from __future__ import annotations

import re

_SCRIPT = re.compile(r"(?:javascript|vbscript|data|about|blob):", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{|\$\{|<%")
_IGNORED_BY_BROWSERS = re.compile(r"^[\x00-\x20]+|[\t\r\n]")


def is_followable(href: str | None) -> bool:
    """Whether the link names another page: not a script, a place on this page or an unfilled template.

    ``#/item/3`` and ``#!item`` are the routes of a single-page application, and count.
    """
    href = _IGNORED_BY_BROWSERS.sub("", href or "").strip()
    if href.startswith("#"):
        return href.startswith(("#/", "#!")) and bool(href.strip("#!/"))
    return bool(href) and not _SCRIPT.match(href) and not _TEMPLATE.search(href)
