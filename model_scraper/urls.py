"""URLs: how a link resolves, which site it is on, and which files a saved page may lead to."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

_CONTROLS = "".join(map(chr, range(0x21)))
_BREAKS = str.maketrans("", "", "\t\r\n")
_PARTS = re.compile(r"([^?#]*)(\?[^#]*)?(.*)", re.DOTALL)
_NOT_IN_FOLDER = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:|$")
# A link that joining would not change: with no dot segment, and no empty query or fragment.
_PLAIN = re.compile(r"(https?://[\w.:-]+)?(?:/[\w%~+,=@-][\w%~+,=@.-]*)+/?(?:\?[!$-~]+)?")
_ORIGIN = re.compile(r"https?://[\w.:-]+(?=/|$)")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def resolve(base: str, href: str, encoding: str = "utf-8") -> str | None:
    """Where a link leads in a browser, or None if it is malformed. Its spelling stays, where it can.

    >>> resolve("https://a.example/x//list/", "..\\\\p?q=é", "cp1252")
    'https://a.example/x//p?q=%E9'
    """
    if (plain := _PLAIN.fullmatch(href)) and (origin := _origin(base)):
        return href if plain[1] else origin + href
    parts = _PARTS.fullmatch(href.strip(_CONTROLS).translate(_BREAKS))
    assert parts is not None
    path, query, fragment = parts[1].replace("\\", "/"), parts[2] or "", parts[3]
    if not encoding.startswith("utf"):
        query = _NOT_ASCII.sub(lambda run: quote(run[0], "", encoding, "xmlcharrefreplace"), query)
    try:
        if not _NOT_IN_FOLDER.match(path) and "//" in (own := urlsplit(base).path) and _origin(base):
            path = f"/.{own.rpartition('/')[0]}/{path}"  # or urljoin would drop the empty segments
        return urljoin(base, path + query + fragment)
    except ValueError:
        return None


@lru_cache(maxsize=256)
def _origin(base: str) -> str:
    found = _ORIGIN.match(base)
    return found[0] if found else ""


def host_of(url: str) -> str:
    """The host in ASCII and lower case. A saved page is on `localhost`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "localhost" if parts.scheme == "file" else ascii_host(parts.hostname or "")


def ascii_host(host: str) -> str:
    with suppress(UnicodeError):
        host = host.encode("idna").decode()
    return host.lower().rstrip(".")


def site_of(url: str) -> str:
    """The host without `www.`, and with its port if it has one. Stored files hold these."""
    port = re.search(r":\d+$", urlsplit(url).netloc)
    return host_of(url).removeprefix("www.") + (port[0] if port else "")


def is_under(host: str, site: str) -> bool:
    return host == site or host.endswith(f".{site}")


def is_file(url: str) -> bool:
    return url[:5].lower() == "file:"


def own_file(url: str, page_url: str) -> Path | None:
    """The file that a URL names, if a page may lead there: only a saved one, and only under its folder."""
    if not (is_file(url) and is_file(page_url)):
        return None
    from urllib.request import url2pathname  # slow to import, and only saved pages need it

    with suppress(OSError, ValueError, RuntimeError):
        target, page = urlsplit(url), urlsplit(page_url)
        file = Path(url2pathname(target.path)).resolve()
        folder = Path(url2pathname(page.path.rpartition("/")[0] + "/")).resolve()
        if target.netloc == page.netloc and file.is_relative_to(folder):
            return file
    return None
