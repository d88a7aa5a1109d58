"""Which entries of `sites` a page falls under."""

from __future__ import annotations

import re

from model_scraper.spec.errors import SpecError, quoted
from model_scraper.urls import ascii_host, host_of

_SITE = re.compile(r"(?:https?://)?(?:\*?\.)?(?P<host>[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])\.?/?", re.I)


def site_host(key: str) -> str:
    """The host that a key of `sites` stands for."""
    if match := _SITE.fullmatch(key.strip()):
        return ascii_host(match["host"].strip("[]"))
    host = host_of(key if "://" in key else f"//{key}") or "shop.example"
    raise SpecError(f"a site is a host name with no port or path, such as {quoted(host)}.")
