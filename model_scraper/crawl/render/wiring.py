"""Puts the render components into a crawler's settings."""

from __future__ import annotations

from typing import Any

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from model_scraper.crawl.render.fingerprint import WRAPPED_FINGERPRINTER, RenderFingerprinter
from model_scraper.crawl.render.handler import HANDLERS, WRAPPED_HANDLERS
from model_scraper.crawl.render.middleware import RenderMiddleware
from model_scraper.crawl.render.options import RenderOptions

# Below RetryMiddleware, so that a page is judged after its retries, redirects and decompression.
MIDDLEWARE_ORDER = 540


def install(settings: BaseSettings) -> None:
    """Safe to call twice. The handlers and the fingerprinter that were set stay in use behind ours.

    Raises ValueError, naming the setting, if one of ours has a bad value.
    """
    RenderOptions.of(settings)
    if WRAPPED_HANDLERS in settings:
        return
    settings.setdefault_in_component_priority_dict(
        "DOWNLOADER_MIDDLEWARES", RenderMiddleware, MIDDLEWARE_ORDER
    )
    handlers = settings["DOWNLOAD_HANDLERS"]
    settings.set(WRAPPED_HANDLERS, dict(handlers), "addon")
    enabled = settings.getwithbase("DOWNLOAD_HANDLERS")
    for scheme, handler in HANDLERS.items():
        if enabled.get(scheme):
            _replace(handlers, scheme, handler)
    settings.set(WRAPPED_FINGERPRINTER, settings["REQUEST_FINGERPRINTER_CLASS"], "addon")
    _replace(settings, "REQUEST_FINGERPRINTER_CLASS", RenderFingerprinter)


def _replace(settings: BaseSettings, name: str, value: Any) -> None:
    # Without a reactor, Scrapy later sets its own handlers at the priority of a project.
    settings.set(name, value, max(settings.getpriority(name) or 0, SETTINGS_PRIORITIES["project"]))
