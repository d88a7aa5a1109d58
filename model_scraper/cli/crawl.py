"""`model-scraper crawl`: the `model` spider, with no project."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from scrapy.crawler import Crawler

from model_scraper.cli.feeds import feed_settings
from model_scraper.cli.inputs import check_is_no_input, spec_and_pages
from model_scraper.cli.running import Runner
from model_scraper.cli.status import FAILED
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.ranges import first_of
from model_scraper.crawl.scrapy_adapter import has_failed
from model_scraper.crawl.spider import BaseModelSpider
from model_scraper.crawl.url_lists import check_list
from model_scraper.spec import Spec
from model_scraper.spec.ready import ready_specs


class _ModelSpider(BaseModelSpider):
    name = "model"


def run(arguments: Namespace) -> int:
    spec, urls = spec_and_pages(arguments)
    if not (urls or arguments.urls or (spec and spec.webpages)):
        raise SetupError(
            "give a start URL: model-scraper crawl [SPEC] URL. SPEC is a JSON file, a shorthand such as"
            f" name:string,price:price, or one of {', '.join(ready_specs())}."
        )
    runner = Runner(arguments.settings, summary=not arguments.quiet)
    feeds = feed_settings(arguments.output, runner.settings)
    for path in feeds["FEEDS"]:
        check_is_no_input(path, arguments, urls)
    is_watched = sys.stderr.isatty() and not arguments.quiet

    async def crawl() -> int:
        described = spec or await _suggested(runner, urls, arguments.urls)
        crawler = runner.crawler(_ModelSpider, feeds)
        shows_records = sys.stdout.isatty() and "stdout:" not in feeds["FEEDS"]
        with _progress(crawler, shows_records) if is_watched else nullcontext():
            await runner.crawl(crawler, spec=described, url=urls, urls=arguments.urls or "")
        return FAILED if has_failed(crawler) else 0

    return runner.run(crawl)


async def _suggested(runner: Runner, urls: list[str], listed: str) -> Spec:
    from model_scraper.cli.suggest import suggested_spec

    return await suggested_spec(runner, first_of(urls[0] if urls else check_list(Path(listed).expanduser())))


def _progress(crawler: Crawler, shows_records: bool) -> AbstractContextManager[None]:
    from model_scraper.cli.progress import Progress

    return Progress(crawler, shows_records)
