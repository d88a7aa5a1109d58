"""The downloader middleware: decides which requests are rendered, and which copy of a page is kept."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response
from scrapy.utils.asyncio import is_asyncio_available
from scrapy.utils.httpobj import urlparse_cached

from model_scraper.crawl.page_files import PageFiles
from model_scraper.crawl.recent import Recent
from model_scraper.crawl.render.contract import (
    LACKS,
    MODE_KEY,
    MODES,
    BrowserMissing,
    Lack,
    RecordKeys,
    Rendering,
    RenderingSpider,
    RenderPlan,
    rendering_of,
    shortfall,
    with_rendering,
)
from model_scraper.crawl.render.memory import RenderReason, SiteMemory, site_of
from model_scraper.crawl.render.meta import PLAN_KEY, plan_of, set_plan
from model_scraper.crawl.render.options import STATS
from model_scraper.crawl.render.page_scripts import ScriptFiles
from model_scraper.crawl.render.reasons import NO_TEXT, SITE, PlainPage
from model_scraper.document import PageError

logger = logging.getLogger(__name__)

_ASIDE_KEY = "_model_scraper_render_aside"  # a request of the middleware's own, which it must not judge
_FAILED_KEY = "_model_scraper_render_failed"  # the URL whose render failed, now being fetched plainly
_SCHEMES = ("http", "https", "file")
_SCRIPT_SECONDS = 10
_BUILDS_KEPT = 10_000


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._spider = spider = crawler.spider if isinstance(crawler.spider, RenderingSpider) else None
        own_sites: dict[str, bool] = {}
        self._memory = SiteMemory(lambda: spider.browser_sites if spider else own_sites)
        self._whole: Recent[object, bool] = Recent(_BUILDS_KEPT)  # the builds of pages that need no browser
        self._script_files = ScriptFiles()
        self._trials: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._missing = ""
        self._said: set[str] = set()
        self._unfilled: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> RenderMiddleware:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt") and request.url.endswith("/robots.txt"):
            # A render that asks for one holds its host's download slot, which may be the only one.
            request.meta.setdefault("download_slot", request.url)
        if _ASIDE_KEY in request.meta:
            return
        request.meta.pop(PLAN_KEY, None)
        plan = self._plan(request)
        if plan is None or self._lack(request, plan):
            return
        if plan.mode == "always" or self._memory.needs_browser(request.url, plan):
            set_plan(request, plan)

    async def process_response(self, request: Request, response: Response) -> Response:
        if _ASIDE_KEY in request.meta:
            return response
        if request.meta.pop(PLAN_KEY, None) and rendering_of(response).rendered:
            self._count_render(response)
            return response
        plan = self._plan(request)
        if plan is None or not isinstance(response, HtmlResponse) or not 200 <= response.status < 300:
            return response
        response.request = response.request or request
        found = await self._keys(request, response)
        page = PlainPage(response, plan, found or RecordKeys(), is_read=found is not None)
        try:
            return response if page.found.refused else await self._judge(request, page)
        except PageError:  # past a limit on size, as its rendered copy would be
            return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        """Fetch plainly a page that there is no browser for, or that only its site's record sent to one."""
        plan = plan_of(request)
        if plan is None or _ASIDE_KEY in request.meta or isinstance(exception, IgnoreRequest):
            return None
        if not self._crawler.crawling:
            return _fresh_copy(request)  # a job that is resumed renders it then
        self._note_failure(request, exception, needed=True)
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

    def _lack(self, request: Request, plan: RenderPlan) -> Lack:
        """Why this request can have no browser. The cache can answer for one that is not there."""
        if plan.mode == "never":
            return "not_allowed"
        if self._missing and (
            _FAILED_KEY in request.meta or not self._crawler.settings.getbool("HTTPCACHE_ENABLED")
        ):
            return "missing"
        return "failed" if request.meta.get(_FAILED_KEY) == request.url else ""

    async def _keys(self, request: Request, response: Response) -> RecordKeys | None:
        """None where no spider reads records from the request's page."""
        return (
            await self._spider.record_keys(response)
            if self._spider and self._spider.render_plan(request)
            else None
        )

    async def _judge(self, request: Request, page: PlainPage) -> Response:
        plan = page.plan
        if page.build in self._whole and _FAILED_KEY not in request.meta:
            return page.response
        reason = await self._reason(request, page)
        if reason is None or not (
            reason == NO_TEXT or self._memory.worth_trying(request.url, plan, reason, page.found)
        ):
            if page.build and plan.mode == "auto":
                self._whole[page.build] = True
            return page.response
        if lack := self._lack(request, plan):
            return self._go_without(page, reason, lack)
        if reason.strength != "sure":
            # One page settles the doubt for the others of its site that arrive meanwhile.
            async with self._trials.setdefault(site_of(request.url, plan), asyncio.Lock()):
                if not self._memory.worth_trying(request.url, plan, reason, page.found):
                    return page.response
                if not self._memory.needs_browser(request.url, plan):
                    return await self._try_browser(request, page, reason)
            reason = SITE
        return await self._try_browser(request, page, reason)

    async def _reason(self, request: Request, page: PlainPage) -> RenderReason | None:
        reason = page.evident_reason()
        if page.plan.mode == "never" or not is_asyncio_available() or (reason and reason.strength == "sure"):
            return reason
        if page.plan.mode == "always" or self._memory.needs_browser(request.url, page.plan):
            return SITE
        session = {key: value for key, value in request.meta.items() if key in ("proxy", "cookiejar")}
        files = PageFiles(self._crawler, request.url, _SCRIPT_SECONDS, session)
        scripted = await page.reason_in_scripts(lambda url: self._script_files.get(url, files.script))
        return scripted if scripted and scripted.strength != "faint" else reason or scripted

    async def _try_browser(self, request: Request, page: PlainPage, reason: RenderReason) -> Response:
        url, plan = request.url, page.plan
        logger.debug("Rendering %s: %s", url, reason.why)
        copy = _fresh_copy(request)
        copy.meta[_ASIDE_KEY] = True
        set_plan(copy, plan)
        try:  # past the scheduler, so that the duplicate filter and the depth limit never see it
            rendered = await self._crawler.engine.download_async(copy)
            if rendered.status >= 400 or not rendering_of(rendered).rendered:
                raise ConnectionError(f"the browser got no page (status {rendered.status})")
        except Exception as error:
            self._note_failure(request, error, needed=reason.strength != "faint")
            return self._go_without(page, reason, "missing" if self._missing else "failed")
        self._count_render(rendered)
        found = await self._keys(request, rendered)
        helped = (
            found is None or rendering_of(rendered).steps or page.is_bettered_by(found, len(rendered.body))
        )
        self._count("needed" if helped else "in_vain")
        if helped:
            self._memory.note_needed(url, plan)
        elif shortfall(rendered) and page.found.keys:  # so the browser has not shown that the page is whole
            return with_rendering(page.response, Rendering(stop=rendering_of(rendered).stop))
        else:
            self._memory.note_in_vain(url, plan, reason, page.found)
            if page.found.keys:
                return page.response
        request.meta.update({key: value for key, value in copy.meta.items() if key.startswith("playwright")})
        rendered.request = request
        return rendered

    def _go_without(self, page: PlainPage, reason: RenderReason, lack: Lack) -> Response:
        if lack == "missing":
            self._say_missing(page.response.url, needed=reason.strength != "faint")
        if reason.strength == "faint":
            if page.seems_unfilled:
                self._say_unfilled(page, lack)
            self._memory.note_in_vain(page.response.url, page.plan, reason, page.found)
            return page.response
        self._count(f"lacking/{lack}")
        return with_rendering(page.response, Rendering(lack=lack))

    def _note_failure(self, request: Request, error: Exception, needed: bool) -> None:
        if isinstance(error, BrowserMissing):
            self._missing = str(error)
            self._say_missing(request.url, needed)
        else:
            self._count("failed")
            logger.log(
                logging.WARNING if needed else logging.INFO, "Could not render %s: %s", request.url, error
            )

    def _say_missing(self, url: str, needed: bool) -> None:
        level, verb = (logging.ERROR, "needs") if needed else (logging.INFO, "may need")
        if verb not in self._said:
            self._said.add(verb)
            logger.log(level, "%s %s a browser, but %s", url, verb, self._missing)

    def _say_unfilled(self, page: PlainPage, lack: Lack) -> None:
        url = page.response.url
        if (site := site_of(url, page.plan)) not in self._unfilled:
            self._unfilled.add(site)
            logger.warning("The records on %s may be wrong: %s", url, LACKS[lack])

    def _count_render(self, response: Response) -> None:
        rendering = rendering_of(response)
        self._count("pages")
        if rendering.stop:
            self._count("steps", rendering.steps)
            self._count(f"stop/{rendering.stop}")
        if rendering.stop == "max_steps":
            logger.warning(
                "Stopped on %s after %d scrolls and clicks; raise MODEL_SCRAPER_RENDER_MAX_STEPS for more",
                response.url,
                rendering.steps,
            )

    def _count(self, name: str, count: int = 1) -> None:
        self._crawler.stats.inc_value(STATS + name, count)


def _fresh_copy(request: Request) -> Request:
    copy = request.replace(dont_filter=True)
    for key in (PLAN_KEY, "retry_times", "cached_response"):
        copy.meta.pop(key, None)
    return copy
