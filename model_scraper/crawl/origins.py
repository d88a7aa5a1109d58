"""What belongs to a page's own origin, site or folder."""

from __future__ import annotations

from urllib.parse import urlsplit

from model_scraper.urls import own_file

# Any other header may hold a secret, and goes only to the origin that it was given for.
PUBLIC_HEADERS = ("user-agent", "accept", "accept-language")


def origin_of(url: str) -> str:
    """The scheme, host and port, as a browser writes them."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host}"


def is_own(url: str, page_url: str) -> bool:
    """Whether ``url`` is on the page's host or a subdomain, or, for a saved page, under its folder."""
    target, page = urlsplit(url), urlsplit(page_url)
    if page.scheme == "file":
        return own_file(url, page_url) is not None
    host = (page.hostname or "").removeprefix("www.")
    return target.scheme in ("http", "https") and f".{target.hostname}".endswith(f".{host}")
