"""`model-scraper export`: a signature as XPath, or as a plain Scrapy spider."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from model_scraper.cli.inputs import spec_and_page
from model_scraper.cli.running import Runner
from model_scraper.cli.status import FAILED, Failure
from model_scraper.cli.studying import study, target, write
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.state import signature_file
from model_scraper.crawl.state.signature_file import Sites
from model_scraper.export.listing import listing
from model_scraper.export.plan import plan_for
from model_scraper.export.source import spider_source
from model_scraper.urls import site_of
from model_scraper.wording import amount, printable


def run(arguments: Namespace) -> int:
    stored = arguments.signatures
    sites = _read(Path(stored).expanduser()) if stored else {}
    if stored and not (arguments.words or arguments.example or arguments.spider):
        return _list_all(sites)
    given, url = spec_and_page(arguments)
    file = target(arguments.spider, arguments, url)
    known = [template.signature for template in sites.get(site_of(url), ())]
    runner = Runner(arguments.settings)

    async def export() -> int:
        spec, fetched = await study(runner, given, url, known)
        analysis = fetched.result
        if stored and not analysis.reused:
            raise Failure(f"no signature in {stored} fits this spec and page. Try without --signatures.")
        if analysis.signature is None:
            raise Failure(f"there is nothing to export from {url}: {analysis.reason}")
        if fetched.page.data:
            raise Failure(f"{url} is JSON or XML, and export writes XPath for HTML only.")
        if file is None:
            print(listing(analysis.signature))
            return FAILED if analysis.signature.embedded else 0
        if analysis.signature.embedded:
            raise Failure(
                "the records are in the page's JSON, which XPath cannot select. Try --render always."
            )
        plan = plan_for(fetched.page, fetched.html, spec, analysis, fetched.rendered)
        write(file, spider_source(plan))
        for caveat in (*plan.differences, *plan.caveats):
            print(f"warning: {printable(caveat)}", file=sys.stderr)
        verdict = "does not give the same" if plan.differences else "gives the same"
        print(f"Wrote {file}. On this page it {verdict} {amount(len(analysis.records), 'record')}.")
        return FAILED if plan.differences else 0

    return runner.run(export)


def _read(path: Path) -> Sites:
    if not path.is_file():
        raise SetupError(f"there is no signatures file {path}. `crawl --signatures FILE` writes one.")
    return signature_file.read(path)


def _list_all(sites: Sites) -> int:
    if not any(sites.values()):
        raise Failure("the signatures file is empty: the crawl that wrote it found no records.")
    parts = [
        printable(f"# {site} {' '.join(sorted(template.pages)[:3])}") + f"\n{listing(template.signature)}"
        for site, templates in sites.items()
        for template in templates
        if not template.signature.is_detail
    ]
    print("\n\n".join(parts))
    return 0
