"""An article's pictures, fetched by the crawl's own downloader and turned into ``data:`` URIs."""

from __future__ import annotations

import asyncio
import base64
import logging
import re
from collections.abc import Sequence

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http.request import NO_CALLBACK

from model_scraper.crawl.render.addresses import is_own
from model_scraper.crawl.render.contract import MODE_KEY

logger = logging.getLogger(__name__)

MOST_PICTURES = 60
LARGEST_PICTURE = 5_000_000
LARGEST_TOTAL = 25_000_000
_AT_ONCE = 6
_TIMEOUT = 30
# Servers mislabel pictures and answer with error pages, so the bytes decide.
_SIGNATURE = re.compile(
    rb"(?P<png>\x89PNG)|(?P<jpeg>\xff\xd8\xff)|(?P<gif>GIF8)|(?P<webp>RIFF....WEBP)|(?P<avif>....ftypavi)"
    rb"|(?P<svg>(?:\xef\xbb\xbf)?\s*(?:<\?xml|<svg|<!DOCTYPE svg))",
    re.DOTALL,
)


async def fetch_pictures(crawler: Crawler, page_url: str, addresses: Sequence[str]) -> dict[str, str]:
    """Those that arrived, within the limits."""
    wanted = [address for address in addresses if _may_fetch(page_url, address)][:MOST_PICTURES]
    pictures: dict[str, str] = {}
    room = LARGEST_TOTAL
    for start in range(0, len(wanted), _AT_ONCE):
        batch = wanted[start : start + _AT_ONCE]
        bodies = await asyncio.gather(*(_fetch(crawler, page_url, address) for address in batch))
        for address, body in zip(batch, bodies, strict=True):
            if len(body) <= min(room, LARGEST_PICTURE) and (kind := _SIGNATURE.match(body)):
                media_type = "svg+xml" if kind.lastgroup == "svg" else kind.lastgroup
                pictures[address] = f"data:image/{media_type};base64,{base64.b64encode(body).decode()}"
                room -= len(body)
    return pictures


def _may_fetch(page_url: str, address: str) -> bool:
    """Only a saved page leads to files, and only to those under its own folder."""
    try:
        return not address.startswith("file:") or (page_url.startswith("file:") and is_own(address, page_url))
    except ValueError:
        return False


async def _fetch(crawler: Crawler, page_url: str, address: str) -> bytes:
    origin = re.match(r"https?://[^/?#@]+(?=[/?#]|$)", page_url)
    meta = {
        MODE_KEY: "never",
        "allow_offsite": True,
        "download_maxsize": LARGEST_PICTURE,
        "download_timeout": _TIMEOUT,
        "max_retry_times": 1,
    }
    headers = {"Accept": "image/*", **({"Referer": origin[0] + "/"} if origin else {})}
    try:
        response = await crawler.engine.download_async(
            Request(address, NO_CALLBACK, headers=headers, meta=meta)
        )
    except Exception as error:  # whatever went wrong costs this picture only
        logger.debug("No picture from %s: %r", address, error)
        return b""
    return response.body if response.status == 200 else b""
