"""The scripts that run in the browser."""

from __future__ import annotations

import asyncio
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

_NAVIGATED = ("Execution context was destroyed", "Frame was detached", "Cannot find context")
_FRAME_SECONDS = 10


class Navigated(Exception):
    """The document went away while a script ran in it."""


@cache
def script(name: str) -> str:
    return (files("model_scraper.crawl.render") / "scripts" / f"{name}.js").read_text(encoding="utf-8")


async def run(frame: Frame, name: str, argument: object, timeout: float) -> Any:
    """A script's result. An inner frame that fails or hangs gives None, and costs only its own content."""
    inner = frame.parent_frame is not None
    try:
        work = frame.evaluate(script(name), argument)
        return await asyncio.wait_for(work, min(timeout, _FRAME_SECONDS) if inner else timeout)
    except (PlaywrightError, asyncio.TimeoutError) as error:
        if inner:
            return None
        if any(sign in str(error) for sign in _NAVIGATED):
            raise Navigated from error
        raise
