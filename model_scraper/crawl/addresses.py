"""A start URL as people type it."""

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
# None of these is a top-level domain, so a name that ends in one is a file that is missing.
_LIST_ENDINGS = ("txt", "csv", "tsv", "xls", "xlsx")
_FILE_ENDINGS = (
    *_LIST_ENDINGS,
    *("html", "htm", "xhtml", "mhtml", "mht", "json", "jsonl", "jl", "xml", "yaml", "yml", "toml"),
    *("sqlite", "db", "parquet", "pdf"),
)
_SCHEME = re.compile(r"(?:https?|file):/", re.IGNORECASE)
WRAPPING = " \t\r\n\"'“”‘’<>\u00a0\u200b\ufeff"


def start_url(text: str, folder: Path | None = None) -> str:
    """The URL, with its ranges, of a web address, a bare host or a saved page. Raises SetupError."""
    text = text.strip(WRAPPING)
    if written := malformed_range(text):
        raise SetupError(f"{written} is not a valid range: write it like {{1..50}} or {{0..980..20}}")
    path = (folder or Path()) / os.path.expanduser(text)  # noqa: PTH111
    bare = BARE_HOST.fullmatch(first_of(text))
    if _SCHEME.match(text):
        url = text
    elif os.path.isfile(first_of(str(path))):  # noqa: PTH113 (pathlib raises on a name that the system cannot hold)
        if _is_no_page(Path(first_of(str(path)))):
            raise SetupError(
                f"{text} is not a saved page. A file of URLs goes after --urls (or -a urls=),"
                " and an output file after -o"
            )
        url = path.resolve().as_uri()
    elif text and os.path.isdir(path) and not bare:  # noqa: PTH112
        raise SetupError(f"{text} is a folder. Name the saved pages in it, such as {Path(text, '*.html')}")
    elif bare and (bare["top"] or "").lower() not in _FILE_ENDINGS:
        url = ("https://" if bare["top"] else "http://") + text
    else:
        raise SetupError(f"{text[:200]!r} is neither a URL (https://...) nor an existing file")
    try:
        if host_of(url) and " " not in host_of(url):
            return Request(url).url
    except ValueError:
        pass
    raise SetupError(f"{text[:200]!r} is not a valid URL")


def _is_no_page(path: Path) -> bool:
    """Whether it is a table or plain text. A page may be saved as .txt too."""
    if path.suffix[1:].lower() not in _LIST_ENDINGS or not os.access(path, os.R_OK):
        return False
    return not first_bytes(path).startswith((b"<", b"{", b"["))


def first_bytes(path: Path) -> bytes:
    """Return how a file begins, after any byte order mark and spaces."""
    with path.open("rb") as file:
        return file.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
