"""`model-scraper bookmarklet`: a browser button that clips the open page."""

from __future__ import annotations

import sys
from argparse import Namespace

from model_scraper.crawl.clipping.bookmarklet import DEFAULT_PROJECT, DEFAULT_SCRAPYD, bookmarklet


def run(arguments: Namespace) -> int:
    scrapyd, project = arguments.scrapyd or DEFAULT_SCRAPYD, arguments.project or DEFAULT_PROJECT
    print(bookmarklet(scrapyd, project, arguments.settings))
    print("Make a bookmark with that line as its URL.", file=sys.stderr)
    return 0
