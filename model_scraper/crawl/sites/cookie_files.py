"""A file of cookies, as curl, browsers' extensions and Playwright export it. No message shows a value."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from w3lib.encoding import read_bom

from model_scraper.crawl.errors import SetupError
from model_scraper.urls import ascii_host, is_under

LARGEST_FILE = 20_000_000


@dataclass(frozen=True)
class GivenCookie:
    name: str
    value: str = field(repr=False)
    domain: str = ""  # with a leading dot, its subdomains too. With none at all, it is the first start page's
    path: str = "/"
    secure: bool = False
    expires: float = 0  # never

    def is_for(self, host: str) -> bool:
        domain = ascii_host(self.domain.lstrip("."))
        return (
            is_under(host, domain)
            if self.domain.startswith(".")
            else host.removeprefix("www.") == domain.removeprefix("www.")
        )


def cookies_in(line: str) -> list[GivenCookie] | None:
    """Return the cookies of `a=1; b=2`, with or without `Cookie:`, or None for any other line."""
    line = line.strip()
    pairs = [pair.partition("=") for pair in line[7 * line.lower().startswith("cookie:") :].split(";")]
    cookies = [GivenCookie(name.strip(), value.strip()) for name, sign, value in pairs if sign]
    is_whole = len(cookies) == sum(bool("".join(pair).strip()) for pair in pairs)
    return cookies if cookies and is_whole and all(map(_is_sound, cookies)) else None


def read_cookies(path: Path) -> list[GivenCookie]:
    """Return the file's cookies, or raise SetupError."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        if "=" in str(path):
            raise SetupError("--cookies takes a file. For NAME=VALUE, use --cookie.") from None
        raise SetupError(f"the cookie file {path} cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE or content.startswith(b"SQLite"):
        raise SetupError(
            f"{path} is not a cookie export. Export the cookies from the browser as cookies.txt."
        )
    text = content.decode(read_bom(content)[0] or "utf-8", "replace").removeprefix("\ufeff")
    found = _in_json(path, text) if text.lstrip().startswith(("[", "{")) else _in_lines(path, text)
    cookies = list(filter(_is_sound, found))
    if not cookies:
        raise SetupError(f"{path} has no valid cookie in it. Export the cookies from the browser again.")
    return cookies


def _in_lines(path: Path, text: str) -> Iterator[GivenCookie]:
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip().removeprefix("#HttpOnly_")
        if not line or line.startswith("#"):
            continue
        cells = line.split("\t", 6) if line.count("\t") >= 5 else line.split(None, 6)
        if len(cells) >= 6 and {cells[1].upper(), cells[3].upper()} <= {"TRUE", "FALSE"}:
            domain, has_subdomains, folder, secure, expires, name, value = [*cells, ""][:7]
            domain = "." * (has_subdomains.upper() == "TRUE" and domain[:1] != ".") + domain
            yield GivenCookie(name.strip(), value, domain, folder, secure.upper() == "TRUE", _time(expires))
        elif cookies := cookies_in(line):
            yield from cookies
        else:
            raise SetupError(f"{path}, line {number}: this is neither a line of cookies.txt nor NAME=VALUE.")


def _in_json(path: Path, text: str) -> Iterator[GivenCookie]:
    try:
        data = json.loads(text)
        for entry in data["cookies"] if isinstance(data, dict) else data:
            domain = str(entry.get("domain") or "")
            yield GivenCookie(
                str(entry["name"]),
                str(entry["value"]),
                "." * (entry.get("hostOnly") is False and domain[:1] not in (".", "")) + domain,
                str(entry.get("path") or "/"),
                entry.get("secure") is True,
                _time(entry.get("expirationDate") or entry.get("expires") or entry.get("expiry")),
            )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise SetupError(f"{path} is not a JSON list of cookies, each with a name and a value.") from None


def _time(written: Any) -> float:
    try:
        return max(0.0, float(written))
    except (ValueError, TypeError):
        return 0


def _is_sound(cookie: GivenCookie) -> bool:
    return bool(cookie.name) and " " not in cookie.name and (cookie.name + cookie.value).isprintable()
