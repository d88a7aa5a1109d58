"""The downloader middleware: decides which requests are rendered, and which copy of a page is kept."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Hashable
from dataclasses import replace
from typing import cast
from weakref import WeakValueDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.render.contract import (
    MODE_KEY,
    MODES,
    Lack,
    Rendering,
    RenderingSpider,
    RenderPlan,
    attach_rendering,
    rendering_of,
)
from model_scraper.crawl.render.memory import SiteMemory, site_of
from model_scraper.crawl.render.options import STATS
from model_scraper.crawl.render.order import ORDER_KEY, BrowserMissing, order_of, place_order
from model_scraper.crawl.render.suspicion import PlainPage, Suspicion

logger = logging.getLogger(__name__)

_ASIDE_KEY = "_model_scraper_render_aside"  # a request of the middleware's own, which it must not judge
_FAILED_KEY = "_model_scraper_render_failed"  # the URL whose render failed, now being fetched plainly
_SCHEMES = ("http", "https", "file")


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._spider = crawler.spider if isinstance(crawler.spider, RenderingSpider) else None
        self._memory = SiteMemory(self._spider)
        self._trials: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._missing = ""
        self._said: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RenderMiddleware:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if _ASIDE_KEY in request.meta:
            return
        request.meta.pop(ORDER_KEY, None)
        plan = self._plan(request)
        if plan is None or plan.mode == "never" or self._lack(request):
            return
        if plan.mode == "always" or self._memory.needs_browser(request, plan):
            place_order(request, plan)

    async def process_response(self, request: Request, response: Response) -> Response:
        if _ASIDE_KEY in request.meta:
            return response
        if request.meta.pop(ORDER_KEY, None) and rendering_of(response).rendered:
            self._count_render(response)
            return response
        plan = self._plan(request)
        if plan is None or not isinstance(response, HtmlResponse) or not 200 <= response.status < 300:
            return response
        response.request = response.request or request
        return await self._judge(request, response, plan)

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        """Fetch plainly a page that there is no browser for, or that only its site's record sent to one."""
        plan = order_of(request)
        if plan is None or _ASIDE_KEY in request.meta:
            return None
        if not self._crawler.crawling:
            return _fresh_copy(request)  # a job that is resumed renders it then
        self._note_failure(request, exception)
        if plan.mode == "always" and not self._missing:
            return None
        plain = _fresh_copy(request)
        plain.meta[_FAILED_KEY] = request.url
        return plain

    def _plan(self, request: Request) -> RenderPlan | None:
        if urlparse_cached(request).scheme not in _SCHEMES:
            return None
        plan = self._spider.render_plan(request) if self._spider else None
        mode = request.meta.get(MODE_KEY)
        if mode is None:
            return replace(plan, mode="always") if plan and request.meta.get("playwright") else plan
        if mode not in MODES:
            raise ValueError(f"meta[{MODE_KEY!r}] must be one of {', '.join(MODES)}, not {mode!r}")
        return replace(plan, mode=mode) if plan else RenderPlan(mode, "detail")

    def _lack(self, request: Request) -> Lack:
        if self._missing and (request.meta.get(_FAILED_KEY) or not self._may_be_cached):
            return "missing"
        return "failed" if request.meta.get(_FAILED_KEY) == request.url else ""

    @property
    def _may_be_cached(self) -> bool:
        """The cache can answer for a browser that is not there."""
        return self._crawler.settings.getbool("HTTPCACHE_ENABLED")

    async def _judge(self, request: Request, plain: HtmlResponse, plan: RenderPlan) -> Response:
        page = PlainPage(plain, plan, None)
        if self._spider and self._spider.render_plan(request):
            found = await self._spider.record_keys(plain)
            if found.refused:
                return plain
            page = PlainPage(plain, plan, len(set(found.keys)), found.doubtful)
        lack = "not_allowed" if plan.mode == "never" else self._lack(request)
        suspicion = page.evident_need()
        if lack:
            return self._go_without(plain, suspicion, lack)
        if suspicion:
            return await self._try_browser(request, page, suspicion)
        if not page.has_scripts or not self._memory.worth_doubting(request, plan, page.records or 0):
            return plain
        # One page settles the doubt for the others of its site that arrive meanwhile.
        async with self._trials.setdefault(site_of(request.url, plan), asyncio.Lock()):
            if not self._memory.needs_browser(request, plan):
                return await self._settle_doubt(request, page)
        return await self._try_browser(request, page, Suspicion("its site needs one", sure=False))

    async def _settle_doubt(self, request: Request, page: PlainPage) -> Response:
        if not self._memory.worth_doubting(request, page.plan, page.records or 0):
            return page.response
        if suspicion := await page.possible_need(lambda url: self._read_script(request, url)):
            return await self._try_browser(request, page, suspicion)
        self._memory.note_static(request, page.plan, page.records or 0)
        return page.response

    async def _try_browser(self, request: Request, page: PlainPage, suspicion: Suspicion) -> Response:
        plain, plan = page.response, page.plan
        if not page.is_shell and not self._memory.worth_trying(request, plan, page.records or 0):
            return plain
        logger.debug("Rendering %s: %s", request.url, suspicion.reason)
        copy = _fresh_copy(request)
        copy.meta[_ASIDE_KEY] = True
        place_order(copy, plan)
        try:
            rendered = await self._download(copy)
        except Exception as error:
            self._note_failure(request, error, suspicion.sure)
            return self._go_without(plain, suspicion, "missing" if self._missing else "failed")
        self._count_render(rendered)
        if rendered.status >= 400 or not rendering_of(rendered).rendered:
            logger.warning("The browser got no page from %s (status %d)", request.url, rendered.status)
            return self._go_without(plain, suspicion, "failed")
        helped = page.records is None or await self._adds_records(plain, rendered)
        self._memory.note_trial(request, plan, page.records or 0, helped)
        self._count("needed" if helped else "in_vain")
        if not helped and page.records:
            return plain
        request.meta.update({key: value for key, value in copy.meta.items() if key.startswith("playwright")})
        rendered.request = request
        return rendered

    async def _adds_records(self, plain: Response, rendered: Response) -> bool:
        before, after = await self._keys(plain), await self._keys(rendered)
        # Fewer records may be the real ones in place of a menu, unless the browser was shown a wall.
        comparable = len(after) >= len(before) or len(rendered.body) > len(plain.body) / 2
        return bool(rendering_of(rendered).steps) or (comparable and not after <= before)

    async def _keys(self, response: Response) -> set[Hashable]:
        return set((await cast(RenderingSpider, self._spider).record_keys(response)).keys)

    async def _read_script(self, request: Request, url: str) -> str:
        meta = {key: value for key, value in request.meta.items() if key in ("proxy", "cookiejar")}
        aside = {_ASIDE_KEY: True, "dont_retry": True, "download_timeout": 10}
        try:
            response = await self._download(Request(url, meta={**meta, **aside}))
        except Exception as error:
            logger.debug("Could not read the script %s: %s", url, error)
            return ""
        return response.body.decode("latin-1") if response.status == 200 else ""

    async def _download(self, request: Request) -> Response:
        """Past the scheduler, so that the duplicate filter and the depth limit never see it."""
        assert self._crawler.engine
        return await self._crawler.engine.download_async(request)

    def _go_without(self, plain: Response, suspicion: Suspicion | None, lack: Lack) -> Response:
        if suspicion and suspicion.sure:
            attach_rendering(plain, Rendering(lack=lack))
            self._count(f"lacking/{lack}")
            if lack == "missing":
                self._say_missing(plain.url, needed=True)
        return plain

    def _note_failure(self, request: Request, error: Exception, needed: bool = True) -> None:
        if not isinstance(error, BrowserMissing):
            self._count("failed")
            logger.warning("Could not render %s: %s", request.url, error)
            return
        self._missing = str(error)
        self._say_missing(request.url, needed)

    def _say_missing(self, url: str, needed: bool) -> None:
        level, verb = (logging.ERROR, "needs") if needed else (logging.INFO, "may need")
        if verb not in self._said:
            self._said.add(verb)
            logger.log(level, "%s %s a browser, but %s", url, verb, self._missing)

    def _count_render(self, response: Response) -> None:
        rendering = rendering_of(response)
        if not rendering.rendered:
            return
        self._count("pages")
        if rendering.stop:
            self._count("steps", rendering.steps)
            self._count(f"stop/{rendering.stop}")
        if rendering.stop == "max_steps":
            logger.warning(
                "Stopped paging %s after %d scrolls and clicks; MODEL_SCRAPER_RENDER_MAX_STEPS allows more",
                response.url,
                rendering.steps,
            )

    def _count(self, name: str, count: int = 1) -> None:
        assert self._crawler.stats
        self._crawler.stats.inc_value(STATS + name, count)


def _fresh_copy(request: Request) -> Request:
    copy = request.replace(dont_filter=True)
    for key in (ORDER_KEY, "retry_times", "cached_response"):
        copy.meta.pop(key, None)
    return copy
