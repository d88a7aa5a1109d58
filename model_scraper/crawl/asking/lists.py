"""Lists that are not sure are read again, by the signature that the language model's answer made."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

from scrapy.http import Response

from model_scraper.crawl.asking.asker import Asker
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.lists import Lists
from model_scraper.crawl.render.contract import rendering_of
from model_scraper.crawl.threads import off_reactor
from model_scraper.records.api import answered, open_layout, open_question
from model_scraper.signature import Signature
from model_scraper.urls import site_of


class ListAsking:
    def __init__(self, asker: Asker, lists: Lists) -> None:
        self._asker, self._lists = asker, lists
        self._answers: dict[str, list[Signature]] = defaultdict(list)  # by site
        self._refused: set[tuple[str, str]] = set()  # sites' layouts that hold no such records

    def is_open(self, reading: ListReading) -> bool:
        """Return whether an answer could change what the page gives."""
        return bool(reading.analysis and open_layout(reading.analysis))

    async def settle(self, response: Response) -> None:
        reading = await self._lists.readings.get_async(response)
        if reading.analysis is None or not (layout := open_layout(reading.analysis)):
            return
        analysis, url, site = reading.analysis, response.url, site_of(response.url)
        async with self._asker.turn(url):
            for signature in self._answers[site]:
                if await self._read_by(response, signature):
                    return
            if (site, layout) in self._refused and analysis.confidence == "doubtful":
                await self._read_by(response, None)
            if not self._asker.is_new(url, layout):
                return
            asked = await off_reactor(response, partial(open_question, analysis))
            if asked is None or (answer := await self._asker.ask(url, asked.question)) is None:
                return
            chosen = await off_reactor(response, partial(answered, analysis, asked, answer))
            if chosen.signature:
                self._answers[site].append(chosen.signature)
            else:
                self._refused.add((site, layout))
            await self._read_by(response, chosen.signature)

    async def _read_by(self, response: Response, signature: Signature | None) -> bool:
        """Return whether the signature fits. None says that the page has no list."""
        snapshots = (*rendering_of(response).earlier, response)
        for snapshot in snapshots:
            self._lists.overrule(snapshot, signature)
        readings = [await self._lists.readings.get_async(snapshot) for snapshot in snapshots]
        return bool(readings[-1].analysis and readings[-1].analysis.reused)
