"""The `article` spider: one item for each address, however many pages its article has."""

from __future__ import annotations

import os
import re
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from model_scraper.articles import ARTICLE_KEYS, Reading, read_article
from model_scraper.articles.analysis import whole_page
from model_scraper.articles.reading import MAX_PAGES
from model_scraper.crawl.addon import Addon, use_our_feeds
from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.clipping.options import DEFAULT_STORE, STORE
from model_scraper.crawl.clipping.pipeline import Clip, DocumentPipeline
from model_scraper.crawl.defaults import be_polite, refuse
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.following import Following
from model_scraper.crawl.headers import with_login_as_header
from model_scraper.crawl.options import ARGUMENTS, Options
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.reading import Readings
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan, shortfall
from model_scraper.crawl.url_lists import check_list, read_list
from model_scraper.document import Document
from model_scraper.redaction import keys_in, with_keys_hidden, without_password

_EARLIER_KEY = "_model_scraper_article"  # in meta: the state of the article that a page continues
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


class BaseArticleSpider(Spider):
    url: str | list[str] = ""  # Python code may pass several
    urls: str = ""
    _options: Options

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.browser_sites: dict[str, bool] = {}
        self._readings: Readings[Reading | Problem] = Readings(self._reader, lambda problem: problem)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> BaseArticleSpider:
        settings = crawler.settings
        be_polite(crawler)
        use_our_feeds(settings)
        Addon.enable(settings)
        for argument in {"max_pages", "render"} & kwargs.keys():
            settings.set(ARGUMENTS[argument], kwargs[argument], "cmdline")
        spider = super().from_crawler(crawler, *args, **kwargs)
        try:
            spider._prepare(is_job="_job" in kwargs)  # Scrapyd gives each job its id under this name
        except SetupError as error:
            refuse(crawler, str(error))
        return spider

    def _prepare(self, is_job: bool) -> None:
        given = [url for url in ([self.url] if isinstance(self.url, str) else self.url) if url]
        # Any web page can post to a Scrapyd on its reader's machine, so a job reads no local file.
        if is_job and (self.urls or not all(map(_WEB_ADDRESS.match, given))):
            raise SetupError("a Scrapyd job clips only http and https URLs, given in the `url` argument.")
        self.start_urls = [*map(start_url, given), *self._listed()]
        if not self.start_urls:
            raise SetupError("say what to clip: -a url=URL (or -a urls=FILE).")
        self._options = Options.read(self.settings)
        if not self.settings.get(STORE):
            default = DEFAULT_STORE if is_job or not self.settings.getdict("FEEDS") else ""
            self.settings.set(STORE, os.environ.get(STORE) or default, "cmdline")
        if self.settings[STORE]:
            # Scrapy builds it later, when a bad setting would end in a traceback.
            DocumentPipeline(self.crawler)

    def _listed(self) -> Iterator[str]:
        if self.urls:
            check_list(path := Path(self.urls).expanduser())
            for entry in read_list(path):
                if isinstance(entry, str):
                    yield entry
                else:
                    self.logger.warning("Skipping %s", entry)

    async def start(self) -> AsyncIterator[Request]:
        for url in dict.fromkeys(self.start_urls):
            yield with_login_as_header(self._request(url))

    async def parse(self, response: Response, **kwargs: Any) -> list[Request | Clip]:
        reading = await self._readings.get_async(response)
        if isinstance(reading, Problem):
            return self._unread(response.url, response.meta, reading)
        self._count("pages")
        if reading.article is None:
            return self._without_article(response, reading.reason)
        if reading.next_url:
            obstacle = Following(self.settings).obstacle(response, reading.next_url)
            if not obstacle:
                return [self._request(reading.next_url, reading.state)]
            return self._unread(
                reading.next_url, {_EARLIER_KEY: reading.state}, Problem("not_followed", obstacle)
            )
        self._count("articles")
        if reading.unread_url:
            limit = f"the limit of {len(reading.pages)} pages (max_pages)"
            why = f"it continues at {reading.unread_url}, past {limit}"
            return [self._incomplete(reading, why, is_read=bool(self._options.max_pages))]
        if why_short := shortfall(response):
            return [self._incomplete(reading, f"on {response.url}, {why_short}", is_read=False)]
        return [_clip(reading.article, reading.pages[0])]

    def _incomplete(self, reading: Reading, why: str, is_read: bool) -> Clip:
        self.logger.warning("The article at %s is incomplete: %s", reading.pages[0], why)
        return _clip(reading.article or {}, reading.pages[0], f"This article is incomplete: {why}.", is_read)

    def _request(self, url: str, earlier: Mapping[str, Any] | None = None) -> Request:
        return Request(url, self.parse, errback=self._failed, meta={_EARLIER_KEY: earlier}, dont_filter=True)

    def _reader(self, response: Response) -> Callable[[Document], Reading]:
        earlier = response.meta.get(_EARLIER_KEY)
        return partial(read_article, earlier=earlier, max_pages=self._options.max_pages or MAX_PAGES)

    def _without_article(self, response: Response, reason: str) -> list[Request | Clip]:
        why = Problem("no_article", reason.removeprefix("no article: ")).given(response).why
        self._count("no_article")
        self.logger.warning("No article on %s: %s", response.url, why)
        if not self.settings[STORE]:
            return []
        notice = f"No article was found, so this is the whole page: {why}."
        return [_clip({**whole_page(Document.of(response)), "url": response.url}, response.url, notice)]

    def _failed(self, failure: Failure) -> list[Request | Clip]:
        request: Request = failure.request  # type: ignore[attr-defined]
        return self._unread(request.url, request.meta, Problem.of_error(failure.value))

    def _unread(self, url: str, meta: Mapping[str, Any], problem: Problem) -> list[Request | Clip]:
        """What was read before is kept. With nothing else, the address is: a click never saves nothing."""
        self._count("unread")
        self.logger.warning("Could not read %s: %s", url, problem.why)
        if earlier := meta.get(_EARLIER_KEY):
            self._count("articles")
            notice = (
                f"This article is incomplete. It continues at {url}, which could not be read: {problem.why}."
            )
            return [_clip(earlier["article"], earlier["pages"][0], notice, is_read=False)]
        notice = f"Only the URL is saved, because the page could not be read: {problem.why}."
        return [_clip({"url": url}, url, notice, is_read=False)] if self.settings[STORE] else []

    def _count(self, name: str) -> None:
        self.crawler.stats.inc_value(f"model_scraper/article/{name}")

    # What the render middleware asks: see render.contract.RenderingSpider.

    def render_plan(self, request: Request) -> RenderPlan | None:
        return RenderPlan(self._options.render, "article", 0) if _EARLIER_KEY in request.meta else None

    async def record_keys(self, response: Response) -> RecordKeys:
        reading, earlier = await self._readings.get_async(response), response.meta.get(_EARLIER_KEY)
        if isinstance(reading, Problem) or reading.article is None:
            return RecordKeys(refused=isinstance(reading, Problem) and reading.cause == "limit")
        enough = len(reading.pages) > len(earlier["pages"]) if earlier else reading.confidence != "doubtful"
        return RecordKeys((reading.article["text"],) if enough else ())


def _clip(article: Mapping[str, Any], source: str, notice: str | None = None, is_read: bool = True) -> Clip:
    clip = Clip(dict.fromkeys(ARTICLE_KEYS), **article, notice=notice, document=None)
    keys = keys_in(source)  # a document is made to be passed on, and its name comes from these values
    for name, value in clip.items():
        clip[name] = with_keys_hidden(without_password(value), keys) if isinstance(value, str) else value
    clip.source, clip.is_read = source, is_read
    return clip
