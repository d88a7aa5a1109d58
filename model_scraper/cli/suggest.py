"""`model-scraper suggest`: a spec for a page's main list."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any

from rich.console import Console

from model_scraper.cli.fetching import fetch
from model_scraper.cli.running import Runner
from model_scraper.cli.status import Failure
from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.sites.walls import WALL
from model_scraper.explain.suggestion import Suggestion, suggestion_for
from model_scraper.explain.terminal import RecordsTable
from model_scraper.navigation.login import asks_for_login
from model_scraper.records import Analysis
from model_scraper.spec import Spec
from model_scraper.wording import amount, as_json, printable

_RECORDS_SHOWN = 5


def run(arguments: Namespace) -> int:
    url, runner = start_url(arguments.page), Runner(arguments.settings)

    async def propose() -> int:
        suggestion = await _suggestion(runner, url)
        records = suggestion.analysis.records
        print(as_json(suggestion.spec), flush=True)
        console = Console(stderr=True, highlight=False)
        console.print(f"\nOn this page it gives {amount(len(records), 'record')}:")
        console.print(RecordsTable(records[:_RECORDS_SHOWN]))
        return 0

    return runner.run(propose)


async def suggested_spec(runner: Runner, url: str) -> Spec:
    suggestion = await _suggestion(runner, url)
    in_short = ",".join(f"{name}:{kind}" for name, kind in suggestion.spec["attributes"].items())
    print(f"No spec was given, so this one is used: {printable(in_short)}", file=sys.stderr)
    return Spec.load(suggestion.spec)


async def _suggestion(runner: Runner, url: str) -> Suggestion:
    fetched = await fetch(runner, url, suggestion_for, _analysis_of)
    if fetched.result is None and asks_for_login(fetched.page):
        raise Failure(f"{url} could not be read: {WALL.why}")
    if fetched.result is None:
        raise Failure(
            f"{url} has no list to suggest a spec from. Write a spec, such as name:string,price:price."
        )
    return fetched.result


def _analysis_of(suggestion: Suggestion | None) -> Analysis[Any] | None:
    return suggestion.analysis if suggestion else None
