"""How the middleware tells the download handler to render a request, and how that can fail."""

from __future__ import annotations

from dataclasses import astuple

from scrapy import Request

from model_scraper.crawl.render.contract import RenderPlan

# The plan as plain data, because a retry or a redirect may wait in a queue on disk.
ORDER_KEY = "_model_scraper_render_order"


class BrowserMissing(Exception):
    """No browser can be started. The message says what to do."""


def place_order(request: Request, plan: RenderPlan) -> None:
    request.meta[ORDER_KEY] = list(astuple(plan))


def order_of(request: Request) -> RenderPlan | None:
    order = request.meta.get(ORDER_KEY)
    return RenderPlan(*order) if order else None
