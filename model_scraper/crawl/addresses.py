"""Start pages as people type them, and save lists of them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from scrapy import Request
from w3lib.encoding import read_bom

from model_scraper.crawl.errors import SetupError
from model_scraper.spec import host_of

MAX_LINE = 4_000
_BARE_HOST = re.compile(
    r"(?P<host>localhost|\d+(?:\.\d+){3}|(?:[\w-]+\.)+(?P<top>[^\W\d_]{2,}|xn--[\w-]+))(?P<port>:\d+)?(?:[/?#]\S*)?"
)
_FILE_ENDINGS = ("html", "htm", "xhtml", "mhtml", "txt", "csv", "json", "xml")
_SCHEME = re.compile(r"(?:https?|file):/", re.IGNORECASE)
_WRAPPING = " \t\r\n\"'“”‘’<>\u00a0\u200b\ufeff"
# A comma or semicolon may be part of an address, so it parts cells only where a heading or a name shows that.
_CELL_BREAK = r"""\s+|"[,;]|[,;]"|[,;]+\s*$|[,;]+(?=\s|https?://)"""
_NAME_THEN_ADDRESS = re.compile(r'[^/]*([,;]) ?"?https?://')
_MEANT_AS_ADDRESS = re.compile(r":/|^\s*[^\s,;./]*[./][^\s,;]*\s*$")


def start_url(text: str, folder: Path | None = None) -> str:
    """The URL of a web address, a bare host, or the path of a saved page. Raises SetupError."""
    text = text.strip(_WRAPPING)
    path = (folder or Path()) / os.path.expanduser(text)  # noqa: PTH111
    bare = _BARE_HOST.fullmatch(text)
    if _SCHEME.match(text):
        url = text
    elif os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a name that the system cannot hold)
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


def check_list(path: Path) -> None:
    """Refuse a file that cannot be read, or that holds no address."""
    try:
        first = next((entry for entry in read_list(path) if isinstance(entry, str)), None)
    except OSError as error:
        raise SetupError(f"the list of start pages {path} cannot be read: {error.strerror}.") from None
    if first is None:
        raise SetupError(f"{path} holds no start page. It is a text file with one address a line.")


def read_list(path: Path) -> Iterator[str | SetupError]:
    """Each line's URL, or why it has none, read as they are asked for.

    Blank lines, comments, and headings before the first address are passed over. Of a table, the first cell
    in each row that is an address counts.
    """
    separator, has_begun = "", False
    for number, line in enumerate(_lines(path), 1):
        if not line.strip(_WRAPPING + ",;") or line.lstrip(_WRAPPING).startswith(("#", "//", "```")):
            continue
        if not has_begun and (named := _NAME_THEN_ADDRESS.match(line)):
            separator = named[1]
        try:
            url = _url_in(line, separator, path.parent)
        except SetupError as error:
            if has_begun or _MEANT_AS_ADDRESS.search(line):
                yield SetupError(f"{path}, line {number}: {error}")
            elif mark := re.search("[,;]", line):
                separator = mark[0]
        else:
            has_begun = True
            yield url


def _cells(line: str, separator: str) -> list[str]:
    """A quoted cell may lack its end, where its text goes on in the next line."""
    if separator:
        return re.findall(rf'\s*"(?:[^"]|"")*"?|[^{separator}]+', line)
    return re.split(_CELL_BREAK, line)


def _lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        encoding = read_bom(file.read(4))[0] or "utf-8"
    with path.open(encoding=encoding, errors="replace") as text:
        while line := text.readline(MAX_LINE):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE)


def _url_in(line: str, separator: str, folder: Path) -> str:
    cells = [cell.strip(_WRAPPING) for cell in _cells(line, separator)]
    whole = line.strip(_WRAPPING)
    explicit = [cell for cell in cells if _SCHEME.match(cell)]
    bare = [cell for cell in cells if _BARE_HOST.fullmatch(cell)]
    is_saved_page = not explicit and os.path.isfile(folder / whole)  # noqa: PTH113
    text = whole if is_saved_page else next(iter(explicit + bare), whole)
    if "\ufffd" in text:
        raise SetupError("this is not UTF-8 text; save the file as UTF-8")
    return start_url(text, folder)
