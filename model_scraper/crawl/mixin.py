"""The mixin: all that a spider needs to get records from a spec."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.statscollectors import MemoryStatsCollector
from twisted.python.failure import Failure

from model_scraper.crawl.addon import Addon
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.render.contract import BrowserSites, RecordKeys, RenderPlan
from model_scraper.crawl.run import Run
from model_scraper.crawl.state.store import Table
from model_scraper.spec import Spec, SpecError, SpecSource

if TYPE_CHECKING:
    _Host = Spider
else:
    _Host = object

Self = TypeVar("Self", bound="ModelSpiderMixin")


class ModelSpiderMixin(_Host):
    """Put it first among a spider's bases, and give the spider a ``spec``."""

    spec: SpecSource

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

    def parse(self, response: Response, **kwargs: Any) -> Any:
        """Yield the page's records, through their detail pages if the spec has any, and follow the list."""
        run = self._model_run
        if run.spec.detail:
            yield from run.details.follow(response, run.lists.page(response), run.spec.detail.link)
        else:
            yield from self.extract_records(response)
        yield from self.follow_pagination(response)

    def parse_start_url(self, response: Response, **kwargs: Any) -> Any:
        """Where CrawlSpider sends its start pages."""
        return self.parse(response, **kwargs)

    def extract_records(self, response: Response) -> list[Any]:
        """The records of the page's list, as dicts or as instances of the spec's item class."""
        return self._model_run.lists.items(response)

    def follow_pagination(self, response: Response) -> list[Request]:
        """The request for the list's next page, to this page's callback, or nothing where paging ends."""
        return self._model_run.lists.next_requests(response)

    def extract_detail(self, response: Response) -> Any:
        """The one record that the page is about, or None."""
        return self._model_run.details.single(response)

    def provenance(self, item: Any) -> dict[str, Any] | None:
        """Where an item that is on its way through the pipelines was found, or None if it is no record."""
        origin = self._model_run.items.origin_of(item)
        return origin.provenance if origin else None

    def outcomes(self) -> list[Outcome]:
        """What has become of each start page, in their order. It may be called during a crawl, or after."""
        run = self._model_run
        if run.ending.outcomes is not None:
            return run.ending.outcomes
        return [outcome for _, outcome in run.outcomes.with_trails()]

    @cached_property
    def _model_run(self) -> Run:
        if getattr(self, "spec", None) is None:
            raise SpecError(
                f"{type(self).__name__} needs a `spec`: a path, a ready spec's name, a dict or a class."
            )
        spec = Spec.load(self.spec)
        if not self.start_urls and not self._starts_by_itself():
            self.start_urls = list(dict.fromkeys(page.url for page in spec.webpages))
        return Run(getattr(self, "crawler", None) or self._idle_crawler(), self, spec)

    def _starts_by_itself(self) -> bool:
        names = ("start", "start_requests")
        return any(getattr(type(self), name, None) is not getattr(Spider, name, None) for name in names)

    def _idle_crawler(self) -> Crawler:
        """For a test that calls a callback of a spider that it made by hand."""
        crawler = Crawler(type(self))
        crawler.spider, crawler.stats = self, MemoryStatsCollector(crawler)
        return crawler

    # Job directories and Redis hold the names of these three callbacks.

    def _parse_detail(self, response: Response) -> Iterator[Any]:
        return self._model_run.details.arrived(response)

    def _detail_failed(self, failure: Failure) -> list[Any]:
        return self._model_run.details.failed(failure.request, Problem.of_error(failure.value))  # type: ignore[attr-defined]

    def _parse_gone(self, response: Response) -> list[Any]:
        run = self._model_run
        return run.items.make_gone(run.request_of(response), run.trail_of(response, "gone"))

    # What the render middleware asks: see render.contract.RenderingSpider.

    @property
    def browser_sites(self) -> BrowserSites:
        return Table(self._model_run.store, "browser_sites")

    def render_plan(self, request: Request) -> RenderPlan | None:
        return self._model_run.render_plan(request)

    async def record_keys(self, response: Response) -> RecordKeys:
        return await self._model_run.record_keys(response)
