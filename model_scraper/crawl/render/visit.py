"""One render: load the page in a tab, wait for its records, page through it, and make the response."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Headers, HtmlResponse, Response
from scrapy.utils.misc import load_object

from model_scraper.crawl.render.activity import Activity
from model_scraper.crawl.render.contract import RENDERING_HEADER, Rendering, RenderPlan, attach_rendering
from model_scraper.crawl.render.gate import Gate
from model_scraper.crawl.render.options import Options
from model_scraper.crawl.render.paging import Pager
from model_scraper.crawl.render.session import Session
from model_scraper.crawl.render.tabs import Tabs
from model_scraper.crawl.render.waiting import Habits, KeyReader, Reader

T = TypeVar("T")

_LEAVE_TRACES = ("playwright_page_methods", "playwright_page_init_callback", "playwright_page_event_handlers")
_META_RESULTS = ("download_latency", "playwright_page", "playwright_security_details")
# They describe the bytes that the server sent, not the snapshot.
_STALE_HEADERS = ("Content-Length", "Content-Encoding", "Transfer-Encoding", "Set-Cookie", RENDERING_HEADER)


@dataclass
class _BareStatus(Exception):
    """Chromium takes an error status with no body for a failed navigation."""

    status: int
    headers: dict[str, str]


@dataclass
class Visit:
    crawler: Crawler
    options: Options
    request: Request
    plan: RenderPlan

    async def run(self, tabs: Tabs, keys: KeyReader | None, habits: Habits) -> Response | None:
        try:
            return await self._render(tabs, keys, habits)
        except _BareStatus as bare:
            return Response(self.request.url, bare.status, _lasting(Headers(bare.headers)))

    async def _render(self, tabs: Tabs, keys: KeyReader | None, habits: Habits) -> Response | None:
        meta = self.request.meta
        session = Session(self.crawler, self.request)
        gate = Gate(self.request, self.options.media, tabs.handler.abort_request)
        async with tabs.borrow(*session.context(tabs.handler.context_wrappers)) as tab:
            with Activity(tab.page, self.request.url, self.options.timeout) as activity:
                await self._in_time(session.give_cookies(tab.page))
                await self._in_time(gate.open(tab.page))
                private = self._private_request(tab.page, tab.context, gate)
                loaded = await self._navigate(tabs, private, activity)
                if loaded is None or not _is_html(loaded):
                    return None
                reader = Reader(activity, self.request, self.plan, self.options, keys, habits)
                await reader.read_first()
                response, rendering = await self._page_through(reader)
                await self._in_time(gate.close())
                cookies = await self._in_time(session.take_cookies(tab.page))
            meta.update({key: private.meta[key] for key in _META_RESULTS if key in private.meta})
            _add_redirects(meta, private.meta)
            tab.given_away = bool(meta.get("playwright_include_page"))
            tab.reusable = rendering.stop != "failed" and not any(map(meta.get, _LEAVE_TRACES))
            if not tab.given_away:
                meta.pop("playwright_page", None)
        _complete(response, loaded, activity.status or loaded.status, cookies)
        attach_rendering(response, rendering)
        return response

    async def _in_time(self, work: Awaitable[T]) -> T:
        return await asyncio.wait_for(work, self.options.timeout)

    def _private_request(self, page: Page, context: str, gate: Gate) -> Request:
        """The user's request stays free of Playwright's objects, which no queue on disk could hold."""
        meta = self.request.meta
        # The user's page methods expect a loaded page; our own wait starts at once.
        wait_until = "load" if meta.get("playwright_page_methods") else "commit"
        navigation = {"wait_until": wait_until, "referer": gate.referer, "timeout": self._timeout * 1000}
        ours = {
            "playwright": True,
            "playwright_page": page,
            "playwright_context": context,
            "playwright_include_page": True,
            "playwright_page_init_callback": partial(self._prepare, gate),
            "playwright_page_goto_kwargs": {**navigation, **(meta.get("playwright_page_goto_kwargs") or {})},
        }
        theirs = {key: value for key, value in meta.items() if key.startswith("playwright")}
        return self.request.replace(headers=gate.public_headers, meta={**theirs, **ours})

    @property
    def _timeout(self) -> float:
        return min(self.options.timeout, float(self.request.meta.get("download_timeout") or "inf"))

    async def _navigate(self, tabs: Tabs, private: Request, activity: Activity) -> Response | None:
        methods = len(private.meta.get("playwright_page_methods") or ())
        navigation = private.meta["playwright_page_goto_kwargs"]["timeout"] / 1000
        deadline = navigation + (1 + methods) * self.options.timeout
        work = tabs.handler._download_request_with_retry(private, self.crawler.spider)
        try:
            response: Response = await asyncio.wait_for(work, deadline)
        except PlaywrightError as error:
            if activity.status == 204 or activity.status >= 400:
                raise _BareStatus(activity.status, activity.headers) from error
            if "ERR_FILE_NOT_FOUND" in error.message:
                return None  # a plain fetch raises the usual error
            raise
        return response

    async def _prepare(self, gate: Gate, page: Page, private: Request) -> None:
        await page.route("**", gate.admit)  # the later route is asked first, so it must be set here
        if theirs := self.request.meta.get("playwright_page_init_callback"):
            await load_object(theirs)(page, self.request)

    async def _page_through(self, reader: Reader) -> tuple[HtmlResponse, Rendering]:
        if self.plan.kind != "list":
            return reader.view.response, Rendering(rendered=True)
        pager = Pager(reader, self.plan, self.options.max_steps, self._is_interrupted)
        try:
            stop = await pager.run()
        except Exception:
            if self._has_retry_left():
                raise
            stop = "failed"
        return pager.view.response, Rendering(True, tuple(pager.earlier), pager.steps, stop)

    def _is_interrupted(self) -> bool:
        # A job that will be resumed never comes back to this request, so it must finish it.
        return not self.crawler.crawling and not self.crawler.settings.get("JOBDIR")

    def _has_retry_left(self) -> bool:
        meta, settings = self.request.meta, self.crawler.settings
        if meta.get("dont_retry") or not settings.getbool("RETRY_ENABLED"):
            return False
        return bool(meta.get("retry_times", 0) < meta.get("max_retry_times", settings.getint("RETRY_TIMES")))


def _is_html(loaded: Response) -> bool:
    """Chromium wraps text, JSON and pictures in markup of its own, and saves other files."""
    kind = (loaded.headers.get("Content-Type") or b"html").lower()
    return b"html" in kind and "playwright_suggested_filename" not in loaded.meta


def _add_redirects(meta: dict[str, Any], browser_meta: dict[str, Any]) -> None:
    for key in ("redirect_urls", "redirect_reasons"):
        if key in browser_meta:
            meta[key] = [*meta.get(key, ()), *browser_meta[key]]


def _lasting(headers: Headers) -> Headers:
    kept = Headers(headers)
    for name in _STALE_HEADERS:
        kept.pop(name, None)
    return kept


def _complete(snapshot: HtmlResponse, loaded: Response, status: int, cookies: list[str]) -> None:
    """In place, because the spider keeps its extraction by the response's identity."""
    headers = _lasting(loaded.headers)
    headers["Content-Type"] = "text/html; charset=utf-8"
    if cookies:
        headers["Set-Cookie"] = cookies
    snapshot.headers.update(headers)
    snapshot.status, snapshot.ip_address = status, loaded.ip_address
    snapshot.flags.extend(loaded.flags)
