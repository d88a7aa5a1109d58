"""`model-scraper clip`: save articles as readable documents."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from scrapy import signals

from model_scraper.cli.running import Runner
from model_scraper.cli.status import FAILED
from model_scraper.crawl.clipping.options import DEFAULT_STORE, STORE
from model_scraper.crawl.clipping.pipeline import Clip
from model_scraper.crawl.clipping.spider import BaseArticleSpider
from model_scraper.wording import printable


class _ClipSpider(BaseArticleSpider):
    name = "article"


def run(arguments: Namespace) -> int:
    runner = Runner({name: value for name, value in arguments.settings.items() if value is not None})
    store = runner.settings.get(STORE) or os.environ.get(STORE) or DEFAULT_STORE
    clips: list[Clip] = []

    def report(item: Clip) -> None:
        clips.append(item)
        if item["document"]:
            print(item["document"])
        if item["notice"]:
            print(printable(f"note: {item['title'] or item['url']}: {item['notice']}"), file=sys.stderr)

    async def clip() -> int:
        crawler = runner.crawler(_ClipSpider, {STORE: store})
        crawler.signals.connect(report, signals.item_scraped)
        await runner.crawl(crawler, url=arguments.pages)
        return 0 if clips and all(saved.is_read and saved.is_stored for saved in clips) else FAILED

    return runner.run(clip)
