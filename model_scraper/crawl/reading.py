"""From a response to what it holds. The work changes no state of the crawl, so it may run in a thread."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from scrapy import Request
from scrapy.http import Response, TextResponse

from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.threads import off_reactor
from model_scraper.document import Document, PageError
from model_scraper.redaction import without_password

logger = logging.getLogger(__name__)
Result = TypeVar("Result")


def request_of(response: Response) -> Request:
    """A response that a test has made by hand has none."""
    if not isinstance(response, Response):
        raise TypeError(f"pass the callback's response itself, not a {type(response).__name__}")
    response.request = response.request or Request(response.url)
    return response.request


def state_of(response: Response) -> ListState:
    """For a page that is known to be ours."""
    state = ListState.of(request_of(response))
    assert state
    return state


class Readings(Generic[Result]):
    """Works each response once, however often the middlewares and the callback ask.

    ``prepare`` runs on the reactor, and gives the work to do on the parsed page. ``is_known`` tells whether
    a signature is likely to read it.
    """

    def __init__(
        self,
        prepare: Callable[[Response], Callable[[Document], Result]],
        failed: Callable[[Problem], Result],
        is_known: Callable[[Response], bool] = lambda response: False,
    ) -> None:
        self._prepare, self._failed, self._is_known = prepare, failed, is_known
        self._done: WeakKeyDictionary[Response, Result] = WeakKeyDictionary()

    def get(self, response: Response) -> Result:
        if response not in self._done:
            self._done[response] = self._read(response, self._prepare(response))
        return self._done[response]

    async def get_async(self, response: Response) -> Result:
        if response not in self._done:
            read = partial(self._read, response, self._prepare(response))
            self._done[response] = await off_reactor(response, read, self._is_known(response))
        return self._done[response]

    def forget(self, response: Response) -> None:
        self._done.pop(response, None)

    def _read(self, response: Response, work: Callable[[Document], Result]) -> Result:
        if not isinstance(response, TextResponse):
            return self._failed(Problem.of_no_page(response))
        cached = response.request and response.request.meta.get("cache_timestamp")
        try:
            now = datetime.fromtimestamp(cached) if cached else None
            return work(Document.of(response, without_password(response.url), now))
        except PageError as error:
            return self._failed(Problem(error.cause, str(error)))
        except Exception as error:  # costs this page, and neither its list's records nor the crawl
            logger.exception("Reading %s failed", response.url)
            return self._failed(Problem("error", f"reading it raised {error!r}"))
