"""What a page is still busy with: its open requests and running timers, each named as a *cause*."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Frame, Page, Request, Response, WebSocket

from model_scraper.crawl.render.addresses import is_own
from model_scraper.crawl.render.memory import template_of
from model_scraper.crawl.render.script import run

_MAY_BRING_RECORDS = ("document", "script", "stylesheet", "xhr", "fetch", "eventsource")
_BRIEF_MILLISECONDS = 500


@dataclass(frozen=True)
class Cause:
    """The same on every page of a site that is built alike."""

    name: str
    brief: bool = False  # a timer that costs little to wait for


@dataclass(frozen=True)
class Pulse:
    stamp: tuple[object, ...]  # differs whenever the content may have changed
    pending: Counter[Cause]
    parsing: bool


class Activity:
    def __init__(self, page: Page, url: str, timeout: float) -> None:
        self.page = page
        self.timeout = timeout
        self.finished: Counter[Cause] = Counter()
        self.failures = 0  # of the site's own requests for data
        self.status = 0  # of the latest document in the tab
        self.headers: dict[str, str] = {}
        self._url = url
        self._open: dict[Request | WebSocket, Cause] = {}
        self._navigations = 0
        self._listeners: dict[Any, Callable[..., None]] = {
            "request": self._on_request,
            "response": self._on_response,
            "requestfinished": self._on_end,
            "requestfailed": self._on_failure,
            "websocket": self._on_socket,
            "framenavigated": self._on_navigation,
        }

    def __enter__(self) -> Activity:
        for event, listener in self._listeners.items():
            self.page.on(event, listener)
        return self

    def __exit__(self, *exception: object) -> None:
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    async def pulse(self, frames: list[Frame]) -> Pulse:
        navigations = self._navigations
        answers = await asyncio.gather(*(run(frame, "pulse", None, self.timeout) for frame in frames))
        pending: Counter[Cause] = Counter()
        for answer in filter(None, answers):
            pending.update(map(_timer, answer["timers"]))
            pending.update(map(self._request, answer["requests"]))
            self.finished.update(map(_timer, answer["fired"]))
        # The page knows of a request sooner than Playwright does, but not when its body ends.
        pending |= Counter(self._open.values())
        stamp = (navigations, *(answer and answer["changes"] for answer in answers))
        return Pulse(stamp, pending, bool(answers[0] and answers[0]["parsing"]))

    def _request(self, url: str) -> Cause:
        """Adverts and counters make up new paths all the time, so another site counts as one cause."""
        return Cause(template_of(url) if is_own(url, self._url) else urlsplit(url).netloc)

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _MAY_BRING_RECORDS:
            self._open[request] = self._request(request.url)

    def _on_socket(self, socket: WebSocket) -> None:
        self._open[socket] = Cause("socket " + template_of(socket.url))
        socket.on("close", self._on_end)

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request.is_navigation_request() and request.frame is self.page.main_frame:
            self.status, self.headers = response.status, response.headers
        elif (response.status == 429 or response.status >= 500) and self._asks_for_data(request):
            self.failures += 1

    def _on_failure(self, request: Request) -> None:
        if "ABORTED" not in (request.failure or "") and self._asks_for_data(request):
            self.failures += 1
        self._on_end(request)

    def _asks_for_data(self, request: Request) -> bool:
        return request.resource_type in ("xhr", "fetch") and is_own(request.url, self._url)

    def _on_end(self, source: Request | WebSocket) -> None:
        if cause := self._open.pop(source, None):
            self.finished[cause] += 1

    def _on_navigation(self, frame: Frame) -> None:
        self._navigations += 1


def _timer(timer: list[Any]) -> Cause:
    delay, place = timer
    return Cause(f"timer {delay} {place}", brief=delay <= _BRIEF_MILLISECONDS)
