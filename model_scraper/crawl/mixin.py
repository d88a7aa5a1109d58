"""The mixin: all that a spider needs to get records from a spec."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.spiders import CrawlSpider
from scrapy.statscollectors import MemoryStatsCollector
from twisted.python.failure import Failure

from model_scraper.crawl.addon import Addon
from model_scraper.crawl.callbacks import extracts
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.reading import request_of, state_of
from model_scraper.crawl.render.contract import BrowserSites, RecordKeys, RenderPlan
from model_scraper.crawl.run import Run
from model_scraper.crawl.state.store import Table
from model_scraper.signature.pins import check_pins
from model_scraper.spec import Spec, SpecError, SpecSource

if TYPE_CHECKING:
    _Host = Spider
else:
    _Host = object

Self = TypeVar("Self", bound="ModelSpiderMixin")


class ModelSpiderMixin(_Host):
    """Put it first among a spider's bases, and give the spider a ``spec``."""

    spec: SpecSource
    _is_guest = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if Spider in cls.__mro__[: cls.__mro__.index(ModelSpiderMixin)]:
            raise TypeError(f"ModelSpiderMixin goes first: class {cls.__name__}(ModelSpiderMixin, ...)")

    @classmethod
    def from_crawler(cls: type[Self], crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        if not crawler.settings.frozen:
            Addon.enable(crawler.settings)
        return spider

    @extracts("list")
    def parse(self, response: Response, **kwargs: Any) -> Any:
        """Yield the page's records, through their detail pages if the spec has any, and follow the list."""
        run = self._model_run
        if not run.spec.detail:
            yield from self.extract_records(response)
        elif run.pages.take(response, "list"):
            yield from run.details.follow(response, run.lists.page(response), run.spec.detail.link)
        yield from self.follow_pagination(response)

    def parse_start_url(self, response: Response, **kwargs: Any) -> Any:
        """Where CrawlSpider sends its start pages. They go to the callback of the rule that fits them."""
        callback, arguments = self._model_run.callbacks.for_start_page(response.url)
        return callback(response, **arguments | kwargs) if callback else ()

    def extract_records(self, response: Response) -> list[Any]:
        """Return the records of the page's list, as dicts or as instances of the spec's item class."""
        run = self._model_run
        return run.lists.items(response) if run.pages.take(response, "list") else []

    def follow_pagination(self, response: Response) -> list[Request]:
        """Return the request for the list's next page, to this page's callback, or nothing at the end."""
        run, has_rules = self._model_run, isinstance(self, CrawlSpider)
        return run.lists.next_requests(response, has_rules) if run.pages.take(response, "list") else []

    def extract_detail(self, response: Response) -> Any:
        """Return the one record that the page is about, or None."""
        run = self._model_run
        return run.details.single(response) if run.pages.take(response, "single") else None

    def provenance(self, item: Any) -> dict[str, Any] | None:
        """Return where an item on its way through the pipelines was found, or None if it is no record."""
        origin = self._model_run.items.origin_of(item)
        return origin.provenance if origin and origin.is_record else None

    def outcomes(self) -> list[Outcome]:
        """Return what has become of each start page, in their order, during a crawl or after it."""
        outcomes = self._model_run.outcomes
        return (
            [outcome for _, outcome in outcomes.with_states()] if outcomes.final is None else outcomes.final
        )

    @cached_property
    def _model_run(self) -> Run:
        if getattr(self, "spec", None) is None:
            raise SpecError(
                f"{type(self).__name__} needs a `spec`: a path, a ready spec's name, a dict or a class."
            )
        spec = Spec.load(self.spec)
        check_pins(spec)
        if not self.start_urls and not self._starts_by_itself():
            self.start_urls = list(dict.fromkeys(page.url for page in spec.webpages))
        return Run(
            getattr(self, "crawler", None) or self._idle_crawler(),
            self,
            spec,
            is_guest=self._is_guest,
            start_page_router=ModelSpiderMixin.parse_start_url,
            on_detail=self._parse_detail,
            on_failed_detail=self._detail_failed,
            on_guide=self._parse_guide,
            on_failed_guide=self._guide_failed,
        )

    def _starts_by_itself(self) -> bool:
        names = ("start", "start_requests")
        return any(getattr(type(self), name, None) is not getattr(Spider, name, None) for name in names)

    def _idle_crawler(self) -> Crawler:
        """For a test that calls a callback of a spider that it made by hand."""
        crawler = Crawler(type(self))
        crawler.spider, crawler.stats = self, MemoryStatsCollector(crawler)
        return crawler

    # Job directories and Redis hold the names of these callbacks.

    def _parse_detail(self, response: Response) -> Iterator[Any]:
        return self._model_run.details.arrived(response)

    def _detail_failed(self, failure: Failure) -> list[Any]:
        run, request = self._model_run, failure.request  # type: ignore[attr-defined]
        run.tracker.landed(request)  # a middleware may have refused its response
        return run.details.failed(request, Problem.of_error(failure.value))

    def _parse_guide(self, response: Response) -> list[Request]:
        return self._model_run.guide.read(response)

    def _guide_failed(self, failure: Failure) -> list[Request]:
        run, request = self._model_run, failure.request  # type: ignore[attr-defined]
        run.tracker.landed(request)
        return run.guide.do_without(request)

    def _parse_gone(self, response: Response) -> list[Any]:
        """Only a job of format 1 has requests for it."""
        return self._model_run.items.make_gone(request_of(response), state_of(response))

    # What the render middleware asks: see render.contract.RenderingSpider.

    @property
    def browser_sites(self) -> BrowserSites:
        return Table(self._model_run.store, "browser_sites")

    def render_plan(self, request: Request) -> RenderPlan | None:
        return self._model_run.pages.render_plan(request)

    async def record_keys(self, response: Response) -> RecordKeys:
        return await self._model_run.pages.record_keys(response)
