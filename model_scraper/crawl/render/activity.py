"""What a page is still busy with: its open requests and running timers, each named as a *cause*."""

from __future__ import annotations

import asyncio
import re
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Frame, Page, Request, Response, WebSocket

from model_scraper.crawl.origins import is_own
from model_scraper.crawl.render.memory import template_of
from model_scraper.crawl.render.script import run

_MAY_BRING_RECORDS = ("document", "script", "stylesheet", "xhr", "fetch", "eventsource")
_BRIEF_MILLISECONDS = 500
# The URL of a request that is meant to stay open, or whose answer nobody reads.
_BACKGROUND = re.compile(
    r"(?<![a-z])(?:(?:long)?poll(?:ing)?|comet|socket|sockjs|signalr|sse|subscribe|notif\w*|heartbeat|ping"
    r"|track(?:er|ing)?|beacon|collect|log|rum|metrics|analytics|telemetry)(?![a-z])",
    re.IGNORECASE,
)
_MAY_BE_JSON = re.compile("json|text/plain")
_MOST_ANSWERS = 200
_REFUSED = (401, 403)


@dataclass(frozen=True)
class Cause:
    """The same on every page of a site that is built alike."""

    name: str
    brief: bool = False  # a timer that costs little to wait for
    own: bool = False  # a request to the site itself, which may bring records on one page and not on another


@dataclass(frozen=True)
class Pulse:
    stamp: tuple[object, ...]  # differs whenever the content may have changed
    pending: Counter[Cause]
    parsing: bool
    frames: list[Frame]  # those that answered
    sleepers: list[Frame]  # those with a timer that can be made to fire early


class Activity:
    def __init__(self, page: Page, url: str, timeout: float) -> None:
        self.page = page
        self.timeout = timeout
        self.finished: Counter[Cause] = Counter()  # requests that overlap count as one
        # The site's own requests for data whose latest try failed, or was refused, as a guest's often are.
        self.failed: set[Cause] = set()
        self.refused: set[Cause] = set()
        self.status = 0  # of the latest document in the tab
        self.headers: dict[str, str] = {}
        # The latest answers that may be JSON. Their bodies stay in the browser until they are asked for.
        self.answers: deque[Response] = deque(maxlen=_MOST_ANSWERS)
        self._url = url
        self._arriving: dict[Request | WebSocket, Response] = {}
        self._open: dict[Request | WebSocket, Cause] = {}
        self._unanswered: dict[Request | WebSocket, float] = {}
        self._navigations = 0
        self._stirred = asyncio.Event()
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
        self._stirred.clear()
        navigations = self._navigations
        answers = await asyncio.gather(*(run(frame, "pulse", None, self.timeout) for frame in frames))
        answered = {frame: answer for frame, answer in zip(frames, answers, strict=True) if answer}
        pending: Counter[Cause] = Counter()
        for answer in answered.values():
            pending.update(map(_timer, answer["timers"]))
            pending.update(map(self._cause_of, answer["requests"]))
            self.finished.update(map(_timer, answer["fired"]))
        # The page knows of a request sooner than Playwright does, but not when its body ends.
        pending |= Counter(self._open.values())
        stamp = (navigations, *(answer and answer["changes"] for answer in answers))
        sleepers = [frame for frame, answer in answered.items() if answer["sleeping"]]
        return Pulse(stamp, pending, bool(answers[0] and answers[0]["parsing"]), list(answered), sleepers)

    async def next_event(self, frames: list[Frame], seconds: float) -> None:
        """Wait until something has happened since the last pulse, but no longer than ``seconds``."""

        async def watch(frame: Frame) -> None:
            with suppress(Exception):  # the next pulse meets whatever went wrong
                await run(frame, "event", None, seconds + 1)

        if seconds > 0 and not self._stirred.is_set():
            waits = [asyncio.ensure_future(wait) for wait in (self._stirred.wait(), *map(watch, frames))]
            try:
                await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()

    def stalled(self, seconds: float) -> set[Cause]:
        """The site's own requests that have had no answer for so long."""
        return {
            self._open[asked] for asked, began in self._unanswered.items() if monotonic() > began + seconds
        }

    def _cause_of(self, url: str) -> Cause:
        """Adverts and counters make up new paths all the time, so another site counts as one cause."""
        if not is_own(url, self._url):
            return Cause(urlsplit(url).netloc)
        name = template_of(url)
        return Cause(name, own=not _BACKGROUND.search(name.removeprefix(urlsplit(self._url).netloc)))

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _MAY_BRING_RECORDS:
            cause = self._open[request] = self._cause_of(request.url)
            if cause.own and request.resource_type not in ("stylesheet", "eventsource"):
                self._unanswered[request] = monotonic()
            self._stirred.set()

    def _on_socket(self, socket: WebSocket) -> None:
        self._open[socket] = Cause("socket " + template_of(socket.url))
        socket.on("close", self._on_end)

    def _on_response(self, response: Response) -> None:
        request, status = response.request, response.status
        self._unanswered.pop(request, None)
        if request.is_navigation_request() and request.frame is self.page.main_frame:
            self.status, self.headers = status, response.headers
        else:
            self._note_outcome(request, failed=status == 429 or status >= 500, refused=status in _REFUSED)
            is_data = request.resource_type in ("xhr", "fetch") and 200 <= status < 300
            if is_data and _MAY_BE_JSON.search(response.headers.get("content-type", "")):
                self._arriving[request] = response

    def _on_failure(self, request: Request) -> None:
        self._arriving.pop(request, None)
        failure = request.failure or ""
        if "ABORTED" not in failure:
            # CORS, a policy, the user's filter, or a resolver that knows a tracker's subdomain.
            refused = any(sign in failure for sign in ("ERR_FAILED", "BLOCKED", "NAME_NOT_RESOLVED"))
            self._note_outcome(request, failed=not refused, refused=refused)
        self._on_end(request)

    def _note_outcome(self, request: Request, failed: bool, refused: bool) -> None:
        cause = self._open.get(request)
        is_data = request.resource_type in ("xhr", "fetch", "script") and request.url.startswith("http")
        if cause and cause.own and is_data:
            exact = Cause(request.url)  # a later batch does not make up for an earlier one
            self.failed = self.failed | {exact} if failed else self.failed - {exact}
            self.refused = self.refused | {exact} if refused else self.refused - {exact}

    def _on_end(self, source: Request | WebSocket) -> None:
        self._unanswered.pop(source, None)
        if answer := self._arriving.pop(source, None):
            self.answers.append(answer)
        if cause := self._open.pop(source, None):
            self.finished[cause] += not cause.own or cause not in self._open.values()
            self._stirred.set()

    def _on_navigation(self, frame: Frame) -> None:
        self._navigations += 1
        self._stirred.set()


def _timer(timer: list[Any]) -> Cause:
    delay, place = timer
    return Cause(f"timer {delay} {place}", brief=delay <= _BRIEF_MILLISECONDS)
