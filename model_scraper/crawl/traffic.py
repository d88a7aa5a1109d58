"""Our requests on their way through the scheduler: each gets a trail, and is done once."""

from __future__ import annotations

from collections import Counter
from itertools import count
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from scrapy import Request, signals
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from model_scraper.crawl.callbacks import Callbacks
from model_scraper.crawl.identity import digest
from model_scraper.crawl.outcomes import Outcome
from model_scraper.crawl.trail import TRAIL_KEY, Trail

if TYPE_CHECKING:
    from model_scraper.crawl.run import Run

# In meta: "queued", "fetching", or the URL that answered. Retries, redirects and renders copy it.
_STAGE_KEY = "_model_scraper_stage"


class Traffic:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.callbacks = Callbacks(run.spider)
        self._ranks = count()
        self._starts: Counter[str] = Counter()
        self._under_way: WeakKeyDictionary[Request, Trail] = WeakKeyDictionary()
        run.crawler.signals.connect(self._scheduled, signals.request_scheduled)
        run.crawler.signals.connect(self._dropped, signals.request_dropped)

    def fetching(self, request: Request) -> Trail | None:
        """The trail of a request that is fresh from the scheduler, which a copy made for rendering is not."""
        trail = Trail.of(request) if request.meta.get(_STAGE_KEY) == "queued" else None
        if trail:
            request.meta[_STAGE_KEY] = "fetching"
            self._under_way[request] = trail
            self._run.ledger.hold(request, trail)
        return trail

    def landed(self, request: Request) -> Trail | None:
        """The trail of a request whose download has ended, for the first who asks."""
        return self._under_way.pop(request, None)

    def answered(self, request: Request, response: Response) -> None:
        request.meta[_STAGE_KEY] = response.meta[_STAGE_KEY] = request.url

    def queue_again(self, request: Request) -> None:
        request.meta[_STAGE_KEY] = "queued"
        self._run.crawler.engine.crawl(request.replace(dont_filter=True))

    def is_offsite(self, request: Request) -> bool:
        offsite = self._run.crawler.get_downloader_middleware(OffsiteMiddleware)
        if offsite is None or request.meta.get("allow_offsite") or request.url.startswith("file:"):
            return False
        return not offsite.should_follow(request, self._run.spider)

    def _scheduled(self, request: Request) -> None:
        stage = request.meta.pop(_STAGE_KEY, None)
        if stage not in (None, "queued", "fetching", request.url):  # the spider has copied a response's meta
            request.meta.pop(TRAIL_KEY, None)
            request.meta.pop("is_start_request", None)
            stage = None
        trail = Trail.of(request) or self._begin(request)
        if trail is None:
            return
        request.meta[_STAGE_KEY] = "queued"
        if not request.dont_filter and self.is_offsite(request):  # Scrapy drops it, and sends no signal
            self._give_up(trail, f"{request.url} is outside allowed_domains")
        elif stage:
            self._run.ledger.requeued(trail)
        elif not self._run.ledger.enter(request, trail):
            raise IgnoreRequest("it has been done, or another worker has it")
        elif trail.is_first:
            self._run.outcomes.note(trail, Outcome(trail.start))

    def _begin(self, request: Request) -> Trail | None:
        kind = self.callbacks.kind_of(request)
        if kind is None:
            return None
        if request.meta.get("is_start_request"):
            same = digest([request.url, request.body])
            trail = Trail.at_start(request, kind, next(self._ranks), self._starts[same])
            self._starts[same] += 1
        else:
            trail = Trail.come_upon(request, kind)
        request.meta.update(trail.as_meta())
        return trail

    def _dropped(self, request: Request) -> None:
        if trail := Trail.of(request):
            self._give_up(trail, f"{request.url} was asked for before")

    def _give_up(self, trail: Trail, why: str) -> None:
        self._run.ledger.cancel(trail)
        if trail.rank is not None or trail.page > 1:
            self._run.outcomes.stop_before(trail, "not_followed", why)
