"""The meta key by which the middleware tells the download handler to render a request."""

from __future__ import annotations

from dataclasses import astuple

from scrapy import Request

from model_scraper.crawl.render.contract import RenderPlan

# The plan as plain data, because a retry or a redirect may wait in a queue on disk.
PLAN_KEY = "_model_scraper_render_order"


def set_plan(request: Request, plan: RenderPlan) -> None:
    request.meta[PLAN_KEY] = list(astuple(plan))


def plan_of(request: Request) -> RenderPlan | None:
    """The plan of a request that is bound for the browser."""
    fields = request.meta.get(PLAN_KEY)
    return RenderPlan(*fields) if fields else None
