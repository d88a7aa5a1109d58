"""Which links lead somewhere, and what of an address identifies its page."""

from __future__ import annotations

import re

_SCRIPT = re.compile(r"(?:javascript|vbscript|data|about|blob):", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{|\$\{|<%")
_IGNORED_BY_BROWSERS = re.compile(r"^[\x00-\x20]+|[\t\r\n]")
_TRACKING = re.compile(
    r"""(?:utm_\w+|mtm_\w+|pk_(?:campaign|kwd|source|medium)|mc_[ce]id|_hs(?:enc|mi)|_g[al]|gad_\w+|[gw]braid
    |(?:g|d|y|fb|tw|tt|ms)cl(?:k?id)|gclsrc|srsltid|igshid|mkt_tok|_openstat|phpsessid|jsessionid)(?:=|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)


def is_followable(href: str | None) -> bool:
    """Whether the link names another page: not a script, a place on this page or an unfilled template.

    ``#/item/3`` and ``#!item`` are the routes of a single-page application, and count.
    """
    href = _IGNORED_BY_BROWSERS.sub("", href or "").strip()
    if href.startswith("#"):
        return href.startswith(("#/", "#!")) and bool(href.strip("#!/"))
    return bool(href) and not _SCRIPT.match(href) and not _TEMPLATE.search(href)


def without_tracking(url: str) -> str:
    """Drop campaign, click and session parameters; all else stays exactly as written."""
    address, hash_mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return _SESSION_IN_PATH.sub("", path) + (f"?{kept}" if kept else "") + hash_mark + fragment
