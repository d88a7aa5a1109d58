"""The `model-scraper` command."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from model_scraper.cli.arguments import parse
from model_scraper.cli.status import BAD_CALL, FAILED, INTERRUPTED, Failure
from model_scraper.crawl.errors import SetupError
from model_scraper.redaction import redacted
from model_scraper.spec import SpecError

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. It runs Scrapy's reactor, so a process can call it once."""
    arguments = parse(sys.argv[1:] if argv is None else argv)
    gc.set_threshold(20_000)  # by default Python looks for garbage many times a page: 22% of a crawl's time
    # Scrapy's first cookie would make tldextract fetch a list that it also ships with.
    os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")
    try:
        # Each command is a module, loaded late so that --help need not wait for Scrapy.
        status: int = import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except (SpecError, SetupError, Failure) as error:
        print(redacted(f"error: {error}"), file=sys.stderr)
        return FAILED if isinstance(error, Failure) else BAD_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
