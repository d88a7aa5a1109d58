"""Finding Chromium, and starting it for a scrapy-playwright handler."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeout
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from model_scraper.crawl.render.options import Options
from model_scraper.crawl.render.order import BrowserMissing

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# They have no window to show, and cost far less for each page.
_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
CURE = (
    "Install Chromium with `playwright install chromium` or your system's package manager"
    " (`apt install chromium`), or set MODEL_SCRAPER_BROWSER to its path."
)
QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
)
# Cheaper than refusing each request from Python.
_NO_MEDIA_FLAGS = ("--blink-settings=imagesEnabled=false", "--disable-remote-fonts")


def launch_options(theirs: dict[str, Any], options: Options) -> dict[str, Any]:
    flags = [*QUIET_FLAGS, *(() if options.media else _NO_MEDIA_FLAGS), *theirs.get("args", ())]
    # Ctrl-C is Scrapy's to handle: it lets the renders under way finish, and then closes the browser.
    return {"handle_sigint": False, "handle_sigterm": False, **theirs, "args": flags}


async def launch(handler: ScrapyPlaywrightDownloadHandler, options: Options) -> None:
    """Start the browser of the setting, else Playwright's own, else one on PATH."""
    chosen = handler.config.launch_options
    if options.browser:
        chosen["executable_path"] = shutil.which(Path(options.browser).expanduser())
        if not chosen["executable_path"]:
            raise BrowserMissing(f"MODEL_SCRAPER_BROWSER is {options.browser!r}, which is no program. {CURE}")
    failure = await _attempt(handler)
    if "Executable doesn't exist" in failure and not chosen.get("executable_path"):
        programs = (*_SHELLS, *PROGRAMS) if chosen.get("headless", True) else PROGRAMS
        chosen["executable_path"] = next(filter(None, map(shutil.which, programs)), None)
        if not chosen["executable_path"]:
            raise BrowserMissing(f"none is installed. {CURE}")
        failure = await _attempt(handler)
    if failure:
        raise BrowserMissing(f"it did not start ({failure}). {CURE}")


async def _attempt(handler: ScrapyPlaywrightDownloadHandler) -> str:
    try:
        await handler._maybe_launch_browser()
    except PlaywrightTimeout:
        raise
    except PlaywrightError as error:
        return error.message.partition("\n")[0]
    return ""
