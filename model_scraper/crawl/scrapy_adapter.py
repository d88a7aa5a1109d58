"""All that differs between the Scrapy versions we support, or that Scrapy does not document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from scrapy.http import Headers
from scrapy.settings import BaseSettings, default_settings

# From Scrapy 2.20 on, a feed's `mode` takes the place of its `overwrite`.
_HAS_FEED_MODES = hasattr(default_settings, "FEED_MODE")


def with_feed_mode(options: Mapping[str, Any], overwrite: bool) -> dict[str, Any]:
    """Return a feed's options, set to overwrite its target or to append to it."""
    rest = {name: value for name, value in options.items() if name not in ("mode", "overwrite")}
    mode = {"mode": "overwrite" if overwrite else "append"} if _HAS_FEED_MODES else {"overwrite": overwrite}
    return rest | mode


def feed_mode(options: Mapping[str, Any], settings: BaseSettings) -> str:
    """Return "overwrite", "append" or "create", or "" where the feed leaves that to its storage."""
    if options.get("overwrite") is not None:
        return "overwrite" if options["overwrite"] else "append"
    return str(options.get("mode") or settings.get("FEED_MODE") or "")


def header_texts(headers: Headers) -> dict[str, str]:
    """Return the headers as text, by their names in lower case."""
    return {
        name.decode("latin-1").lower(): b",".join(headers.getlist(name)).decode(headers.encoding, "replace")
        for name in headers
    }
