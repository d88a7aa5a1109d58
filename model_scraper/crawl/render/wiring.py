"""Puts the render components into a crawler's settings."""

from __future__ import annotations

from scrapy.settings import BaseSettings


def install(settings: BaseSettings) -> None:
    """Safe to call twice. The handlers and the fingerprinter that were set stay in use behind ours."""
