"""One render: load the page in a tab, wait for its records, page through it, and make the response."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Headers, HtmlResponse, Response
from scrapy.utils.misc import load_object

from model_scraper.crawl.render.activity import Activity
from model_scraper.crawl.render.contract import (
    RENDERING_HEADER,
    RecordKeys,
    Rendering,
    RenderingSpider,
    RenderPlan,
    with_rendering,
)
from model_scraper.crawl.render.navigation import check_navigation
from model_scraper.crawl.render.options import RenderOptions
from model_scraper.crawl.render.paging import Pager
from model_scraper.crawl.render.playwright_adapter import PlaywrightHandler, patient_content
from model_scraper.crawl.render.request_filter import RequestFilter
from model_scraper.crawl.render.session import Session
from model_scraper.crawl.render.tabs import OUR_CONTEXT, Tab, Tabs
from model_scraper.crawl.render.waiting import IdleRequestCache, Waiter
from model_scraper.document import Document

T = TypeVar("T")

_JSON_AS_HTML = re.compile(rb'<html><head></head><body>(?:\[\s*)?\{\s*"')
_LEAVE_TRACES = ("playwright_page_methods", "playwright_page_init_callback", "playwright_page_event_handlers")
_META_RESULTS = ("download_latency", "playwright_security_details")
# They describe the bytes that the server sent, not the snapshot.
_STALE_HEADERS = ("Content-Length", "Content-Encoding", "Transfer-Encoding", "Set-Cookie", RENDERING_HEADER)


class Visit:
    def __init__(
        self,
        crawler: Crawler,
        options: RenderOptions,
        request: Request,
        plan: RenderPlan,
        idle_requests: IdleRequestCache,
    ) -> None:
        self._crawler, self._options, self._request, self._plan = crawler, options, request, plan
        self._idle_requests = idle_requests
        self._session = Session(crawler, request)
        self._loop = asyncio.get_running_loop()

    async def run(self, tabs: Tabs) -> Response | None:
        """The rendered page, or None if the URL holds no HTML."""
        async with tabs.borrow(*self._session.context(tabs.handler.has_context("default"))) as tab:
            return await tabs.handler.within(self._render(tabs.handler, tab))

    async def _render(self, handler: PlaywrightHandler, tab: Tab) -> Response | None:
        meta = self._request.meta
        requests = RequestFilter(self._request, self._options.media, self._check, handler.abort_request)
        with Activity(tab.page, self._request.url, self._options.timeout) as activity:
            await self._in_time(self._session.give_cookies(tab.page))
            await self._in_time(requests.open(tab.devtools))
            try:
                loaded = await self._navigate(handler, tab, requests)
            except PlaywrightError as error:
                return self._unloaded(error, activity, requests)
            if not _is_html(loaded):
                return None
            waiter = Waiter(
                activity, self._request, self._plan, self._options, self._keys, self._idle_requests
            )
            await waiter.read_first()
            response, rendering = await self._page_through(waiter, requests)
            if not tab.devtools:  # in another browser, a navigation is seen only when it is over
                await self._check(response.url)
            await self._in_time(requests.close())
            await self._in_time(self._session.take_cookies(tab.page))
        tab.given_away = bool(meta.get("playwright_include_page"))
        tab.reusable = rendering.stop != "failed" and not any(map(meta.get, _LEAVE_TRACES))
        if tab.given_away:
            meta["playwright_page"] = tab.page
        _complete(response, loaded, activity.status or loaded.status)
        return with_rendering(response, rendering)

    async def _navigate(self, handler: PlaywrightHandler, tab: Tab, requests: RequestFilter) -> Response:
        """By a private request, so that the user's stays free of objects that no queue on disk could hold."""
        meta = self._request.meta
        is_ordinary = tab.devtools and tab.context.startswith(OUR_CONTEXT) and not handler.has_request_hooks

        async def prepare(page: Page, private: Request) -> None:
            if is_ordinary and not requests.needs_route:
                await page.unroute("**")
            else:
                await page.route("**", requests.route)  # the later route is asked first
            if theirs := meta.get("playwright_page_init_callback"):
                await load_object(theirs)(page, self._request)

        methods = len(meta.get("playwright_page_methods") or ())
        seconds = min(self._options.timeout, float(meta.get("download_timeout") or "inf"))
        navigation = {
            "wait_until": "load" if methods else "commit",  # the user's page methods expect a loaded page
            "referer": requests.referer,
            "timeout": seconds * 1000,
            **(meta.get("playwright_page_goto_kwargs") or {}),
        }
        ours = {
            "playwright": True,
            "playwright_page": tab.page,
            "playwright_context": tab.context,
            "playwright_include_page": True,
            "playwright_page_init_callback": prepare,
            "playwright_page_goto_kwargs": navigation,
        }
        theirs = {key: value for key, value in meta.items() if key.startswith("playwright")}
        private = self._request.replace(headers=requests.public_headers, meta=theirs | ours)
        deadline = navigation["timeout"] / 1000 + (1 + methods) * self._options.timeout
        with patient_content(tab.page):
            loaded = await asyncio.wait_for(handler.download(private), deadline)
        meta.update({key: private.meta[key] for key in _META_RESULTS if key in private.meta})
        for key in private.meta.keys() & {"redirect_urls", "redirect_reasons"}:
            meta[key] = [*meta.get(key, ()), *private.meta[key]]
        return loaded

    def _unloaded(
        self, error: PlaywrightError, activity: Activity, requests: RequestFilter
    ) -> Response | None:
        """What Scrapy would have made of a navigation that failed."""
        if requests.refusal:
            raise requests.refusal from None
        # Chromium takes an error status with no body for a failed navigation.
        if activity.status == 204 or activity.status >= 400:
            return Response(self._request.url, activity.status, _lasting(Headers(activity.headers)))
        if "ERR_FILE_NOT_FOUND" in error.message:
            return None  # a plain fetch raises the usual error
        raise error

    async def _page_through(self, waiter: Waiter, requests: RequestFilter) -> tuple[HtmlResponse, Rendering]:
        pager = Pager(waiter, requests, self._plan, self._options.max_steps, self._is_interrupted)
        try:
            stop = await pager.run()
        except Exception:
            if self._has_retry_left():
                raise
            stop = "failed"
        if requests.refusal and not pager.view.keys:
            raise requests.refusal
        return pager.view.response, Rendering(True, tuple(pager.earlier), pager.steps, stop)

    async def _keys(self, response: Response) -> RecordKeys:
        spider = self._crawler.spider
        if isinstance(spider, RenderingSpider) and spider.render_plan(self._request):
            return await self._in_crawl(spider.record_keys(response))
        # With no spider to read records, each line of text counts as one.
        return RecordKeys(tuple(Document.of(response).text.splitlines()))

    async def _check(self, url: str) -> None:
        await self._in_crawl(check_navigation(self._crawler, self._request, url))

    async def _in_crawl(self, work: Coroutine[Any, Any, T]) -> T:
        """On Windows the browser is driven from another thread's loop."""
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))

    async def _in_time(self, work: Awaitable[T]) -> T:
        return await asyncio.wait_for(work, self._options.timeout)

    def _is_interrupted(self) -> bool:
        # A job that will be resumed never comes back to this request, so it must finish it.
        return not self._crawler.crawling and not self._crawler.settings.get("JOBDIR")

    def _has_retry_left(self) -> bool:
        meta, settings = self._request.meta, self._crawler.settings
        if meta.get("dont_retry") or not settings.getbool("RETRY_ENABLED"):
            return False
        return bool(meta.get("retry_times", 0) < meta.get("max_retry_times", settings.getint("RETRY_TIMES")))


def _is_html(loaded: Response) -> bool:
    """Chromium wraps text, JSON and pictures in markup of its own, and saves other files."""
    kind = (loaded.headers.get("Content-Type") or b"html").lower()
    is_json = _JSON_AS_HTML.match(loaded.body)  # under a wrong content type
    return b"html" in kind and not is_json and "playwright_suggested_filename" not in loaded.meta


def _lasting(headers: Headers) -> Headers:
    kept = Headers(headers)
    for name in _STALE_HEADERS:
        kept.pop(name, None)
    return kept


def _complete(snapshot: HtmlResponse, loaded: Response, status: int) -> None:
    """In place, because the spider keeps its extraction by the response's identity."""
    snapshot.headers.update(_lasting(loaded.headers))
    snapshot.headers["Content-Type"] = "text/html; charset=utf-8"
    snapshot.status, snapshot.ip_address = status, loaded.ip_address
    snapshot.flags.extend(loaded.flags)
