"""`model-scraper explain`: what a spec finds on a page, and why."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from typing import Any

from rich.console import Console, Group

from model_scraper.cli.fetching import Fetched, fetch_assets
from model_scraper.cli.inputs import spec_and_page
from model_scraper.cli.running import Runner
from model_scraper.cli.status import FAILED, Failure
from model_scraper.cli.studying import study, target, write
from model_scraper.crawl.errors import SetupError
from model_scraper.detail import DetailAnalysis, read_detail
from model_scraper.detail.api import standing_alone
from model_scraper.explain.assets import Assets
from model_scraper.explain.detail import detail_text
from model_scraper.explain.explanation import Explanation, explain
from model_scraper.explain.picking import pick
from model_scraper.explain.terminal import explanation_text
from model_scraper.records import Analysis
from model_scraper.redaction import HIDDEN, keys_in, without_password
from model_scraper.spec import Spec
from model_scraper.wording import amount, as_json

_PIPED_WIDTH = 160


def run(arguments: Namespace) -> int:
    given, url = spec_and_page(arguments)
    report = target(arguments.html, arguments, url)
    runner = Runner(arguments.settings)

    async def look() -> int:
        spec, fetched = await study(runner, given, url)
        if detail := _as_detail(arguments, spec, fetched):
            _print(detail_text(fetched.page.url, detail, fetched.rendered), url, fetched.page.url)
            return FAILED if detail.record is None else 0
        explanation = explain(fetched.page, spec, fetched.result, fetched.rendered)
        if arguments.pick:
            return _pick(explanation, arguments.pick)
        if report:
            from model_scraper.explain.document import html_report  # Jinja2 is slow to import

            assets = Assets(fetched.page, explanation.rows)
            await fetch_assets(runner, assets, url)
            write(report, html_report(explanation, assets))
        _print(explanation_text(explanation, arguments.rows), url, fetched.page.url)
        if report:
            print(f"\nThe report is in {report}", file=sys.stderr)
        return 0 if explanation.records else FAILED

    return runner.run(look)


def _as_detail(
    arguments: Namespace, spec: Spec, fetched: Fetched[Analysis[Any]]
) -> DetailAnalysis[Any] | None:
    """The page's one record: on request, or where it is about one and has no list that is sure."""
    if arguments.pick or arguments.html or (fetched.result.confidence == "sure" and not arguments.detail):
        return None
    detail = read_detail(fetched.page, standing_alone(spec))
    is_about_one = detail.record is not None and detail.confidence != "doubtful"
    return detail if arguments.detail or (is_about_one and len(fetched.result.records) < 2) else None


def _print(explanation: Group, *urls: str) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as text:
        console.print(explanation, crop=False)
    shown = _without_secrets(text.get(), *urls)
    print("\n".join(line.rstrip() for line in shown.splitlines()), flush=True)


def _without_secrets(text: str, *urls: str) -> str:
    """The page's links, and so its records, may repeat what its URL holds, whole or cut short."""
    for name in {key.partition("=")[0] for url in urls for key in keys_in(url)}:
        text = re.sub(rf"(?<=[?&;]){re.escape(name)}=[^&#\s\"'<>]*", f"{name}={HIDDEN}", text)
    return without_password(text)


def _pick(explanation: Explanation, number: int) -> int:
    rivals = explanation.runners_up
    if number > len(rivals):
        raise SetupError(f"--pick {number}: the page has {amount(len(rivals), 'other list')}.")
    picked = pick(explanation.page, explanation.spec, rivals[number - 1].alternative)
    if picked is None:
        raise Failure(
            f"no selector picks list {number} alone. Try an `example` that is taken from that list."
        )
    print(f"Add this to the spec. The page then gives {amount(picked.count, 'record')}.", file=sys.stderr)
    print(as_json({"sites": picked.sites}))
    return 0
