"""Single pages and their files, fetched and rendered as the `model` spider would."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from twisted.python.failure import Failure as RequestFailure

from model_scraper.cli.running import Runner
from model_scraper.cli.status import Failure
from model_scraper.crawl import render
from model_scraper.crawl.defaults import be_polite, check_render_settings
from model_scraper.crawl.headers import with_login_as_header
from model_scraper.crawl.options import Options
from model_scraper.crawl.page_files import PageFiles
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import Mode, RecordKeys, RenderPlan, rendering_of, shortfall
from model_scraper.document import Document, PageError
from model_scraper.explain.assets import Assets
from model_scraper.records import Analysis

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

_ALONE: dict[str, Any] = {"FEEDS": {}, "JOBDIR": None}  # these are for the crawl that may follow
_ASSETS_SECONDS = 20


@dataclass(frozen=True)
class Fetched(Generic[Result]):
    page: Document
    result: Result
    html: str
    rendered: bool


async def fetch(
    runner: Runner,
    url: str,
    read: Callable[[Document], Result],
    analysis_of: Callable[[Result], Analysis[Any] | None],
    mode: Mode | None = None,
) -> Fetched[Result]:
    """Fetch a page and ``read`` it. The records in the result tell whether the page needs a browser."""
    check_render_settings(runner.settings)
    errand = _Errand(url, mode or Options.read(runner.settings).render, read, analysis_of)
    crawler = runner.crawler(_PageSpider, _ALONE)
    await runner.crawl(crawler, errand=errand)
    response = errand.response
    if not isinstance(response, TextResponse):
        raise Failure(
            f"{url} could not be read: {Problem.of_no_page(response).why if response else errand.why}"
        )
    if why := shortfall(response):
        logger.warning("%s: %s", url, why)
    try:
        return Fetched(*errand.reading(response), response.text, rendering_of(response).rendered)
    except PageError as error:
        raise Failure(f"{url} could not be read: {error}") from None
    except Exception as error:
        logger.exception("Reading %s failed", url)
        raise Failure(f"{url} was fetched, but a bug in model-scraper raised {error!r}") from None


async def fetch_assets(runner: Runner, assets: Assets, url: str) -> None:
    """``url`` is the page as the user named it: the headers that they set are for its origin."""
    crawler = runner.crawler(_AssetSpider, _ALONE | {"RETRY_ENABLED": False, "DOWNLOAD_TIMEOUT": 10})
    await runner.crawl(crawler, assets=assets, url=url, start_urls=[url])


@dataclass
class _Errand(Generic[Result]):
    url: str
    mode: Mode
    read: Callable[[Document], Result]
    analysis_of: Callable[[Result], Analysis[Any] | None]
    response: Response | None = None
    why: str = "it was not fetched"
    _readings: WeakKeyDictionary[Response, tuple[Document, Result]] = field(default_factory=WeakKeyDictionary)

    def reading(self, response: Response) -> tuple[Document, Result]:
        if response not in self._readings:
            page = Document.of(response)
            self._readings[response] = page, self.read(page)
        return self._readings[response]


class _PoliteSpider(Spider):
    name = "model-scraper"

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> _PoliteSpider:
        be_polite(crawler)
        return super().from_crawler(crawler, *args, **kwargs)


class _PageSpider(_PoliteSpider):
    errand: _Errand[Any]

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.browser_sites: dict[str, bool] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Any:
        render.install(crawler.settings)
        return super().from_crawler(crawler, *args, **kwargs)

    async def start(self) -> AsyncIterator[Request]:
        request = Request(self.errand.url, self._arrived, errback=self._failed, dont_filter=True)
        yield with_login_as_header(request)

    def _arrived(self, response: Response) -> None:
        self.errand.response = response

    def _failed(self, failure: RequestFailure) -> None:
        self.errand.why = Problem.of_error(failure.value).why

    def render_plan(self, request: Request) -> RenderPlan | None:
        return RenderPlan(self.errand.mode, "list", steps=0) if request.callback == self._arrived else None

    async def record_keys(self, response: Response) -> RecordKeys:
        try:
            analysis = self.errand.analysis_of(self.errand.reading(response)[1])
        except Exception as error:  # `fetch` meets it again; from here it would pass for a failed download
            return RecordKeys(refused=isinstance(error, PageError))
        if analysis is None:
            return RecordKeys()
        keys = tuple(map(repr, analysis.records))
        is_doubtful = analysis.confidence == "doubtful"
        return RecordKeys(keys, is_doubtful, places=lambda: analysis.places, has_gaps=True)


class _AssetSpider(_PoliteSpider):
    assets: Assets
    url: str

    async def start(self) -> AsyncIterator[Request]:
        files = PageFiles(self.crawler, self.url, _ASSETS_SECONDS)
        while urls := self.assets.wanted_sheets():
            self.assets.add_sheets(await files.style_sheets(urls))
        self.assets.pictures = await files.pictures(self.assets.wanted_pictures())
        return
        yield
