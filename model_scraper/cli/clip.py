"""`model-scraper clip`: save articles as readable documents."""

from __future__ import annotations

import sys
from argparse import Namespace

from model_scraper.cli.status import FAILED
from model_scraper.crawl.clipping.command import clip
from model_scraper.report.wording import printable


def run(arguments: Namespace) -> int:
    clips = clip(arguments.pages, arguments.settings)
    for saved in clips:
        if saved["document"]:
            print(saved["document"])
        if saved["notice"]:
            print(printable(f"note: {saved['title']}: {saved['notice']}"), file=sys.stderr)
    return 0 if clips and all(saved.is_read and saved.is_stored for saved in clips) else FAILED
