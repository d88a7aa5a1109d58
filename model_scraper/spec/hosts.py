"""Which entries of `sites` a page falls under."""

from __future__ import annotations

import re
from contextlib import suppress
from urllib.parse import urlsplit

from model_scraper.spec.errors import SpecError, quoted

_SITE = re.compile(r"(?:https?://)?(?:\*?\.)?(?P<host>[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])\.?/?", re.I)


def host_of(url: str) -> str:
    """The host as `sites` names it. A saved page is on `localhost`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "localhost" if parts.scheme == "file" else _ascii(parts.hostname or "")


def site_host(key: str) -> str:
    """The host that a key of `sites` stands for."""
    if match := _SITE.fullmatch(key.strip()):
        return _ascii(match["host"].strip("[]"))
    host = host_of(key if "://" in key else f"//{key}") or "shop.example"
    raise SpecError(f"a site is a host name with no port or path, such as {quoted(host)}.")


def is_under(host: str, site: str) -> bool:
    return host == site or host.endswith(f".{site}")


def _ascii(host: str) -> str:
    with suppress(UnicodeError):
        host = host.encode("idna").decode()
    return host.lower().rstrip(".")
