"""What a spider and the render components say to each other.

The spider implements `RenderingSpider`, and reads `rendering_of(response)` in its callbacks.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args, runtime_checkable
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import HtmlResponse, Response

from model_scraper.spec.model import RenderMode

Mode = RenderMode
MODES: tuple[Mode, ...] = get_args(Mode)

# A request's own mode. It wins over the plan's, and also works on a request that has no plan.
MODE_KEY = "model_scraper_render"

Stop = Literal[
    "", "end", "no_new_records", "max_pages", "max_steps", "timeout", "failed", "forbidden", "interrupted"
]
Lack = Literal["", "missing", "not_allowed", "failed"]

LACKS = {
    "missing": "it seems to need JavaScript, and no browser is installed",
    "not_allowed": "it seems to need JavaScript, and render is set to `never`",
    "failed": "it seems to need JavaScript, and rendering it in the browser failed",
}
_EARLY_STOPS = {
    "max_steps": "it had more to scroll or click than MODEL_SCRAPER_RENDER_MAX_STEPS allows",
    "timeout": "it was still loading records when MODEL_SCRAPER_RENDER_WAIT ran out",
    "failed": "loading more of it in the browser failed",
    "forbidden": "its pagination leads to a URL that robots.txt or allowed_domains forbids",
    "interrupted": "the crawl was stopped while the browser was loading more of it",
}

# In a snapshot, on an element that floats over the page.
FIXED_MARK = "data-ms-fixed"


class BrowserMissing(Exception):
    """No browser can be started. The message says what to do."""


@dataclass(frozen=True)
class RenderPlan:
    """How to treat one request. "Render if needed, never page" is ``RenderPlan(mode, "detail")``."""

    mode: Mode = "auto"
    # Only a list is paged or suspected of being half built. Sites are remembered for each kind apart.
    kind: Literal["list", "detail", "article"] = "list"
    # The pages left of max_pages after this one: 0 forbids paging, None leaves only the cap on steps.
    steps: int | None = None
    # The XPath of the next-page control, where the spec pins one.
    pager: str = ""


class BrowserSites(Protocol):
    """Whether a site needs a browser, by keys such as ``"list shop.example"``. A dict will do."""

    def get(self, site: str, /) -> bool | None: ...

    def __setitem__(self, site: str, needed: bool, /) -> None: ...


@dataclass(frozen=True)
class RecordKeys:
    """What a spider finds in a page. For a detail or an article, it is one key or none."""

    # One for each record. Keys stand for the values, so that a record has the same key in every snapshot.
    keys: tuple[Hashable, ...] = ()
    doubtful: bool = False  # they may be a menu or a filter, on a page whose real list is yet to be built
    has_next: bool = False  # it links to a next page, which the spider follows by itself
    refused: bool = False  # it is past a limit on pages' size
    places: Callable[[], Sequence[str]] = tuple  # gives an XPath to each record's first element
    has_gaps: bool = False  # an attribute has no value on the page, or none that is sure


@runtime_checkable
class RenderingSpider(Protocol):
    @property
    def browser_sites(self) -> BrowserSites: ...

    def render_plan(self, request: Request) -> RenderPlan | None:
        """The plan for a request, or None if it is not ours. Asked often, so it must be cheap.

        A rendered copy of a request keeps its callback, meta and cb_kwargs.
        """

    async def record_keys(self, response: Response) -> RecordKeys:
        """The records of a plain page or a snapshot.

        ``response.request`` is set. Many of these responses are half-built pages that reach no callback,
        so nothing is counted or logged here. Those that do reach it are the very same objects (unless
        they come from the HTTP cache, or carry earlier snapshots), so their extraction can be kept.
        """


@dataclass(frozen=True)
class Rendering:
    """What became of a request. The default describes a plain page that needed nothing."""

    rendered: bool = False
    # Snapshots, oldest first, that hold records which had left the page by the end (virtual lists,
    # click pagers). The list is their records and then the response's own; they overlap.
    earlier: tuple[HtmlResponse, ...] = ()
    # Scrolls and clicks that brought new records. Each counts as a page towards max_pages.
    steps: int = 0
    # Why paging within the page stopped; empty if there was nothing to page. A link to a next page
    # is the spider's to follow, from the response itself.
    stop: Stop = ""
    # Why a plain page that seemed to need a browser got none.
    lack: Lack = ""


# Every cache storage keeps headers and bodies, and so does Response.replace(); meta survives neither.
RENDERING_HEADER = "X-Model-Scraper-Rendering"
_EARLIER = b"<!--model-scraper earlier snapshots: "
_renderings: WeakKeyDictionary[Response, Rendering] = WeakKeyDictionary()


def rendering_of(response: Response) -> Rendering:
    if response not in _renderings:
        if not (header := response.headers.get(RENDERING_HEADER)):
            return Rendering()
        fields = json.loads(header)
        fields["earlier"] = _unpacked(response) if (count := fields["earlier"]) else ()
        if len(fields["earlier"]) < count:  # a middleware has rewritten the body
            fields["stop"] = "failed"
        _renderings[response] = Rendering(**fields)
    return _renderings[response]


def shortfall(response: Response) -> str | None:
    """Why rendering, or the lack of it, left this page short of records; None if it did not.

    The answer is the same for a response from the HTTP cache. ``max_pages`` is the user's own end.
    """
    rendering = rendering_of(response)
    return LACKS.get(rendering.lack) or _EARLY_STOPS.get(rendering.stop)


def with_rendering(response: Response, rendering: Rendering) -> Response:
    """The response, marked with what became of it. Earlier snapshots go into a comment at the body's end."""
    if rendering.earlier:
        pages = json.dumps([(page.url, page.text) for page in rendering.earlier]).encode()
        response = response.replace(
            body=response.body + _EARLIER + base64.b64encode(zlib.compress(pages, 1)) + b"-->"
        )
    response.headers[RENDERING_HEADER] = json.dumps({**vars(rendering), "earlier": len(rendering.earlier)})
    _renderings[response] = rendering
    return response


def _unpacked(response: Response) -> tuple[HtmlResponse, ...]:
    _, found, packed = response.body.rpartition(_EARLIER)
    pages = json.loads(zlib.decompress(base64.b64decode(packed.partition(b"-->")[0]))) if found else []
    return tuple(
        HtmlResponse(url, body=html, encoding="utf-8", request=response.request) for url, html in pages
    )
