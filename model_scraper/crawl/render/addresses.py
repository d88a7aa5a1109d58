"""Where a page's addresses lead."""

from __future__ import annotations

from urllib.parse import urldefrag, urlsplit

from scrapy.http import Response

from model_scraper.crawl.render.contract import RenderPlan
from model_scraper.document import Document
from model_scraper.document.tree import PageError
from model_scraper.pagination import next_page, pinned_page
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


def links_onward(response: Response, plan: RenderPlan) -> bool:
    """Whether the page has a link to a next page, which the spider follows without our help."""
    try:
        page = Document.of(response)
    except PageError:
        return False
    link = pinned_page(page, plan.pager) if plan.pager else next_page(page)
    return bool(link) and urldefrag(link or "").url != urldefrag(response.url).url
