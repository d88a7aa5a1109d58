"""When a crawl asks: once for each site and layout, within a cap, and beside its other work."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from scrapy.crawler import Crawler
from scrapy.utils.asyncio import run_in_thread
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import DeferredLock, DeferredSemaphore

from model_scraper.asking import Answer, Question, Unanswered
from model_scraper.crawl import scrapy_adapter
from model_scraper.crawl.asking.server import Server
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.urls import site_of

Candidate = TypeVar("Candidate")

AT_ONCE = 3  # each takes one of the threads that also read large pages
MOST_FAILURES = 3  # in a row; then the server is taken to be down
MOST_WAITING = 200  # pages; any more count towards CONCURRENT_REQUESTS, which bounds the memory


class Asker:
    def __init__(self, crawler: Crawler, outcomes: Outcomes, options: Options) -> None:
        self._crawler, self._outcomes = crawler, outcomes
        self._server = Server(options.llm, options.llm_timeout)
        self._max_questions = options.llm_max_questions
        self._asked: set[tuple[str, str]] = set()
        self._turns: dict[str, DeferredLock] = defaultdict(DeferredLock)
        self._threads = DeferredSemaphore(AT_ONCE)
        self._failures = self._waiting = 0
        self._has_stopped = False

    @asynccontextmanager
    async def turn(self, url: str) -> AsyncIterator[None]:
        """Hold a page until its site's earlier questions are answered. Other downloads go on meanwhile."""
        room = int(self._waiting < MOST_WAITING)
        self._waiting += 1
        scrapy_adapter.allow_more_requests(self._crawler, room)
        try:
            async with _holding(self._turns[site_of(url)]):
                yield
        finally:
            self._waiting -= 1
            scrapy_adapter.allow_more_requests(self._crawler, -room)

    def is_new(self, url: str, layout: str) -> bool:
        """Return whether a question about this layout would be asked."""
        return not self._has_stopped and (site_of(url), layout) not in self._asked

    async def ask(self, url: str, question: Question[Candidate]) -> Answer[Candidate] | None:
        """Return the answer; or None, where the local choice stands."""
        async with _holding(self._threads):
            if not self.is_new(url, question.layout) or not self._crawler.engine.running:
                return None
            if len(self._asked) >= self._max_questions:
                self._stop(f"MODEL_SCRAPER_LLM_MAX_QUESTIONS is {self._max_questions}")
                return None
            self._asked.add((site_of(url), question.layout))
            self._outcomes.count("llm/questions")
            try:
                return question.read(await self._reply_to(question.text))
            except Unanswered as error:
                self._outcomes.count("llm/unanswered")
                message = "The language model did not choose for %s, so the local choice is used: %s"
                self._outcomes.log(logging.WARNING, message, url, error)
                if self._failures >= MOST_FAILURES:
                    self._stop(f"its server failed {MOST_FAILURES} times in a row")
                return None

    async def _reply_to(self, text: str) -> str | None:
        try:
            reply = await run_in_thread(self._server.reply_to, text)
        except Unanswered:
            self._failures += 1
            raise
        self._failures = 0
        return reply

    def _stop(self, why: str) -> None:
        if not self._has_stopped:
            self._has_stopped = True
            self._outcomes.log(
                logging.WARNING, "The language model will not be asked again in this crawl: %s", why
            )


@asynccontextmanager
async def _holding(lock: DeferredLock | DeferredSemaphore) -> AsyncIterator[None]:
    """Twisted's own `async with` cannot be awaited under asyncio."""
    await maybe_deferred_to_future(lock.acquire().addCallback(lambda _: None))
    try:
        yield
    finally:
        lock.release()
