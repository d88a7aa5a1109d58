"""`model-scraper explain`: what a spec finds on a page, and why."""

from __future__ import annotations

import re
import sys
from argparse import Namespace

from rich.console import Console

from model_scraper.cli.fetching import fetch_assets
from model_scraper.cli.inputs import spec_and_page
from model_scraper.cli.running import Runner
from model_scraper.cli.status import FAILED, Failure
from model_scraper.cli.studying import study, target, write
from model_scraper.crawl.errors import SetupError
from model_scraper.explain.assets import Assets
from model_scraper.explain.document import html_report
from model_scraper.explain.explanation import Explanation, explain
from model_scraper.explain.picking import pick
from model_scraper.explain.terminal import explanation_text
from model_scraper.redaction import HIDDEN, keys_in, without_password
from model_scraper.wording import amount, as_json

_PIPED_WIDTH = 160


def run(arguments: Namespace) -> int:
    given, url = spec_and_page(arguments)
    report = target(arguments.html, url, arguments.words)
    runner = Runner(arguments.settings)

    async def look() -> int:
        spec, fetched = await study(runner, given, url)
        explanation = explain(fetched.page, spec, fetched.result, fetched.rendered)
        if arguments.pick:
            return _pick(explanation, arguments.pick)
        if report:
            assets = Assets(fetched.page, explanation.rows)
            await fetch_assets(runner, assets, url)
            write(report, html_report(explanation, assets))
        console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
        with console.capture() as text:
            console.print(explanation_text(explanation, arguments.rows), crop=False)
        shown = _without_secrets(text.get(), url, fetched.page.url)
        print("\n".join(line.rstrip() for line in shown.splitlines()), flush=True)
        if report:
            print(f"\nThe report is in {report}", file=sys.stderr)
        return 0 if explanation.records else FAILED

    return runner.run(look)


def _without_secrets(text: str, *urls: str) -> str:
    """The page's links, and so its records, may repeat what its URL holds, whole or cut short."""
    for name in {key.partition("=")[0] for url in urls for key in keys_in(url)}:
        text = re.sub(rf"(?<=[?&;]){re.escape(name)}=[^&#\s\"'<>]*", f"{name}={HIDDEN}", text)
    return without_password(text)


def _pick(explanation: Explanation, number: int) -> int:
    rivals = explanation.runners_up
    if number > len(rivals):
        raise SetupError(f"there is no runner-up {number}: the page has {len(rivals) or 'none'}.")
    picked = pick(explanation.page, explanation.spec, rivals[number - 1].alternative)
    if picked is None:
        raise Failure(
            f"no selector chooses runner-up {number} alone. An `example` taken from that list may do it."
        )
    print(f"Add this to the spec. The page then gives {amount(picked.count, 'record')}.", file=sys.stderr)
    print(as_json({"sites": picked.sites}))
    return 0
