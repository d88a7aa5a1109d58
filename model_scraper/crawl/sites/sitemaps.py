"""What a site's robots.txt and its sitemaps lead to."""

from __future__ import annotations

import re
import zlib
from itertools import islice
from urllib.parse import urljoin

from lxml import etree
from scrapy.http import Response

from model_scraper.crawl import scrapy_adapter
from model_scraper.navigation.words import mentions
from model_scraper.urls import resolve

MOST_SITEMAPS = 12  # of one site
MOST_URLS = 50_000  # of one sitemap, as the protocol has it, and of unknown pages in all of them
LARGEST = 50 * 2**20  # bytes of one sitemap
_IN_ROBOTS = re.compile(r"^[ \t]*sitemap:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)


def sitemaps_and_pages(response: Response) -> tuple[list[str], list[str]]:
    """Return the sitemaps that this file names, those of lists first, and the pages that it names."""
    if response.url.endswith("/robots.txt"):
        named = _IN_ROBOTS.findall(response.body.decode(errors="replace")) or ["/sitemap.xml"]
        return list(filter(None, (resolve(response.url, url) for url in named))), []
    try:
        body = response.body
        if body.startswith(b"\x1f\x8b"):
            body = zlib.decompressobj(wbits=31).decompress(body, LARGEST)
        kind, entries = scrapy_adapter.read_sitemap(body)
        urls = [urljoin(response.url, entry["loc"]) for entry in islice(entries, MOST_URLS)]
    except (etree.LxmlError, zlib.error, StopIteration, ValueError):
        return [], []
    if kind == "sitemapindex":
        return sorted(urls, key=_is_of_other_pages), []
    return [], urls if kind == "urlset" else []


def _is_of_other_pages(url: str) -> bool:
    name = url.rpartition("/")[2].replace("sitemap", "").replace("products", "")
    return not (mentions("list", name) or "cat" in name)
