"""A start page as people type it."""

from __future__ import annotations

import os
import re
from pathlib import Path

from scrapy import Request

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.ranges import first_of, malformed_range
from model_scraper.urls import host_of

BARE_HOST = re.compile(
    r"(?P<host>localhost|\d+(?:\.\d+){3}|(?:[\w-]+\.)+(?P<top>[^\W\d_]{2,}|xn--[\w-]+))(?P<port>:\d+)?(?:[/?#]\S*)?"
)
_FILE_ENDINGS = ("html", "htm", "xhtml", "mhtml", "txt", "csv", "json", "xml")
_SCHEME = re.compile(r"(?:https?|file):/", re.IGNORECASE)
WRAPPING = " \t\r\n\"'“”‘’<>\u00a0\u200b\ufeff"


def start_url(text: str, folder: Path | None = None) -> str:
    """The URL, with its ranges, of a web address, a bare host or a saved page. Raises SetupError."""
    text = text.strip(WRAPPING)
    if written := malformed_range(text):
        raise SetupError(f"{written} is no range of start pages: write one as {{1..50}} or {{0..980..20}}")
    path = (folder or Path()) / os.path.expanduser(text)  # noqa: PTH111
    bare = BARE_HOST.fullmatch(first_of(text))
    if _SCHEME.match(text):
        url = text
    elif os.path.isfile(first_of(str(path))):  # noqa: PTH113 (pathlib raises on a name that the system cannot hold)
        url = path.resolve().as_uri()
    elif bare and (bare["top"] or "").lower() not in _FILE_ENDINGS:
        url = ("https://" if bare["top"] else "http://") + text
    else:
        raise SetupError(f"{text[:200]!r} is neither a web address (https://...) nor a saved page")
    try:
        if host_of(url) and " " not in host_of(url):
            return Request(url).url
    except ValueError:
        pass
    raise SetupError(f"{text[:200]!r} is not a valid address")
