"""The `model` spider: the mixin, with arguments, start pages and polite defaults."""

from __future__ import annotations

import difflib
from collections.abc import AsyncIterator, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.utils.misc import load_object
from twisted.python.failure import Failure

from model_scraper.crawl.addon import DOCUMENT_PIPELINE, use_our_feeds
from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.defaults import be_polite, check_render_settings, refuse
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.headers import with_login_as_header
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.mixin import ModelSpiderMixin
from model_scraper.crawl.options import ARGUMENTS
from model_scraper.crawl.output.feeds import guard_feeds
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.starting import each_of_range, room_for_more
from model_scraper.crawl.url_lists import check_list, read_list
from model_scraper.spec import SpecError
from model_scraper.spec.ready import ready_specs

DEFAULT_OUTPUT = "output.json"


class BaseModelSpider(ModelSpiderMixin, Spider):
    url: str | list[str] = ""  # Python code may pass several
    urls: str = ""
    _is_guest = False
    _first_url = ""  # of `urls`. A job that goes on past it must still know whose log-in it has

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> BaseModelSpider:
        # Scrapy starts this many tasks for each response; its default of 100 took 8% of a crawl's time.
        crawler.settings.set("CONCURRENT_ITEMS", 16, "addon")
        for argument in ARGUMENTS.keys() & kwargs.keys():
            crawler.settings.set(ARGUMENTS[argument], kwargs[argument], "cmdline")
        be_polite(crawler)
        use_our_feeds(crawler.settings)
        spider = super().from_crawler(crawler, *args, **kwargs)
        try:
            _check_arguments(kwargs, getattr(spider, "spec", None))
            check_render_settings(crawler.settings)
            spider._prepare()
        except (SpecError, SetupError) as error:
            refuse(crawler, str(error))
        return spider

    async def start(self) -> AsyncIterator[Request]:
        given = (Request(url, errback=self._page_failed, dont_filter=True) for url in self._start_pages())
        for rank, request in enumerate(chain.from_iterable(map(each_of_range, given))):
            await room_for_more(self.crawler)
            state = ListState.at_start(request, "list", rank)
            if not self._model_run.outcomes.has_begun(state):
                request.meta.update(state.as_meta())
                yield with_login_as_header(request)

    def _page_failed(self, failure: Failure) -> None:
        """The middleware has said why, unless another refused the response, as in a loop of redirects."""
        run, request = self._model_run, failure.request  # type: ignore[attr-defined]
        run.tracker.failed(request, run.tracker.landed(request), Problem.of_error(failure.value))

    def _prepare(self) -> None:
        given = [self.url] if isinstance(self.url, str) else self.url
        self.start_urls = [*self.start_urls, *(start_url(url) for url in given if url)]
        if self.urls:
            self._first_url = check_list(Path(self.urls).expanduser())
        run = self._model_run
        if not self.start_urls and not self.urls:
            self.start_urls = [page.url for page in run.spec.webpages]
            if not self.start_urls:
                raise SetupError(
                    "give a start URL: -a url=URL (or -a urls=FILE). The spec has no `webpages`."
                )
        if not self.settings.getdict("FEEDS") and not self.settings["FEED_URI"]:
            run.outputs.add_for_the_rest(DEFAULT_OUTPUT)
        guard_feeds(self.settings, run)
        if self.settings.get("MODEL_SCRAPER_CLIP_STORE"):
            # Built later, it would meet a bad setting with a traceback.
            load_object(DOCUMENT_PIPELINE)(self.crawler)
        if self.settings.get("REDIS_URL") and not run.options.run:
            self.logger.warning("REDIS_URL is set, but without -a run=NAME this crawl shares nothing")

    def _start_pages(self) -> Iterator[str]:
        listed = read_list(Path(self.urls).expanduser()) if self.urls else ()
        longest = self.settings.getint("URLLENGTH_LIMIT")
        for entry in chain(self.start_urls, listed):
            if isinstance(entry, str) and not 0 < longest < len(entry):
                yield entry
            else:
                why = (
                    f"{entry[:80]}...: it is longer than URLLENGTH_LIMIT" if isinstance(entry, str) else entry
                )
                self._model_run.outcomes.count("bad_start_pages")
                self.logger.warning("Skipping %s", why)


def _check_arguments(given: Mapping[str, Any], spec: object) -> None:
    """Other arguments may be meant for a feed's URI or a pipeline, so only a near miss is an error."""
    known = ["spec", "url", "urls", *ARGUMENTS]
    has_no_url = not given.keys() & {"url", "urls"}
    if isinstance(given.get("start_urls"), str) or ("start_url" in given and has_no_url):
        raise SetupError("give a start URL as -a url=URL, or a file of them as -a urls=FILE.")
    for name in set(given) - set(known):
        for meant in difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.85):
            raise SetupError(f"there is no argument {name!r}. Did you mean -a {meant}=?")
    if not spec:
        raise SetupError(
            f"say what to find: -a spec=name:string,price:price. A spec may also be a JSON file, JSON text,"
            f" or one of {', '.join(ready_specs())}."
        )
