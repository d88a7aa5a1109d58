"""Extraction that would hold up the downloads is done in a thread."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from scrapy.http import Response
from scrapy.utils.asyncio import run_in_thread

Result = TypeVar("Result")

# A smaller page takes milliseconds, less than a thread would lose in fighting the reactor for the GIL.
LARGE_PAGE = 100_000
LARGE_KNOWN_PAGE = 1_000_000  # a signature reads a page about ten times as fast as inference


async def off_reactor(response: Response, work: Callable[[], Result], is_known: bool = False) -> Result:
    """Do some work on a page, in a thread if the page is large."""
    is_large = len(response.body) > (LARGE_KNOWN_PAGE if is_known else LARGE_PAGE)
    return await run_in_thread(work) if is_large else work()
