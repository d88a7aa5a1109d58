"""Detail pages that are not sure are read again, by the signature that the language model's answer made."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import Any

from scrapy.http import Response

from model_scraper.crawl.asking.asker import Asker
from model_scraper.crawl.detail_reading import DetailReading, reading_of
from model_scraper.crawl.threads import off_reactor
from model_scraper.detail import DetailAnalysis, read_detail
from model_scraper.detail.api import answered, open_layout, open_question
from model_scraper.signature import Signature
from model_scraper.urls import site_of


class DetailAsking:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._answers: dict[str, list[Signature]] = defaultdict(list)  # by site

    async def settle(self, response: Response, unsure: DetailAnalysis[Any]) -> DetailReading | None:
        """Return the reading by an answer about this layout; or None, where the local choice stands."""
        url, answers = response.url, self._answers[site_of(response.url)]
        async with self._asker.turn(url):
            if answers and (reading := await off_reactor(response, partial(_read_by, unsure, [*answers]))):
                return reading
            if not self._asker.is_new(url, open_layout(unsure)):
                return None
            question = await off_reactor(response, partial(open_question, unsure))
            if question is None or (answer := await self._asker.ask(url, question)) is None:
                return None
            reading = await off_reactor(response, lambda: reading_of(answered(unsure, answer)))
            answers += filter(None, [reading.signature])
            return reading


def _read_by(unsure: DetailAnalysis[Any], signatures: list[Signature]) -> DetailReading | None:
    assert unsure.inference and unsure.spec
    analysis = read_detail(unsure.inference.survey.document, unsure.spec, signatures)
    return reading_of(analysis) if analysis.reused else None
