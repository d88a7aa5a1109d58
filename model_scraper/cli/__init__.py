"""The `model-scraper` command."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from model_scraper.cli.arguments import parse
from model_scraper.cli.status import BAD_CALL, FAILED, INTERRUPTED, Failure
from model_scraper.crawl.errors import SetupError
from model_scraper.process import start_with
from model_scraper.redaction import redacted

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. It runs Scrapy's reactor, so a process can call it once."""
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # Each command is a module. It is loaded late, so that --help waits for neither Scrapy nor the engine.
    from model_scraper.spec import SpecError

    try:
        status: int = start_with(f"{__name__}.{arguments.command}").run(arguments)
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
