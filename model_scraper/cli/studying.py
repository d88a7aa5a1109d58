"""What `explain` and `export` share: one page read with one spec, and a file written whole."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from model_scraper.cli.fetching import Fetched, fetch
from model_scraper.cli.inputs import check_is_no_input
from model_scraper.cli.running import Runner
from model_scraper.cli.status import Failure
from model_scraper.cli.suggest import suggested_spec
from model_scraper.crawl.options import check_writable
from model_scraper.crawl.output.drafts import Draft
from model_scraper.records import Analysis, Signature, analyze
from model_scraper.signature.pins import check_pins
from model_scraper.spec import Spec


async def study(
    runner: Runner, spec: Spec | None, url: str, known: Sequence[Signature] = ()
) -> tuple[Spec, Fetched[Analysis[Any]]]:
    """The spec as it holds where the page turned out to be, and what it finds there."""
    used = spec or await suggested_spec(runner, url)
    check_pins(used)
    fetched = await fetch(
        runner, url, lambda page: analyze(page, used, signature=known), lambda a: a, used.for_url(url).render
    )
    return used.for_url(fetched.page.url), fetched


def target(name: str | None, arguments: Namespace, url: str) -> Path | None:
    """A file to write, checked before any request."""
    if name is None:
        return None
    path = Path(name).expanduser()
    check_writable(path)
    check_is_no_input(path, arguments, [url])
    return path


def write(path: Path, text: str) -> None:
    try:
        draft = Draft(path)
        draft.file.write(text.encode("utf-8", "replace"))
        draft.publish()
    except OSError as error:
        raise Failure(f"{path} could not be written: {error.strerror}") from None
