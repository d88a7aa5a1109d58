"""Finding Chromium, and the options with which it is started."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from model_scraper.crawl.render.contract import BrowserMissing
from model_scraper.crawl.render.options import RenderOptions

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# They have no window to show, and cost far less for each page.
_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_CURE = (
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


def launch_options(theirs: dict[str, Any], options: RenderOptions, is_chromium: bool) -> dict[str, Any]:
    ours = [*QUIET_FLAGS, *(() if options.media else _NO_MEDIA_FLAGS)] if is_chromium else []
    # Ctrl-C is Scrapy's to handle: it lets the renders under way finish, and then closes the browser.
    return {
        "handle_sigint": False,
        "handle_sigterm": False,
        **theirs,
        "args": [*ours, *theirs.get("args", ())],
    }


def named_program(name: str) -> str:
    """The path of the program that MODEL_SCRAPER_BROWSER names. Raises BrowserMissing."""
    if path := shutil.which(Path(name).expanduser()):
        return path
    raise BrowserMissing(
        f"MODEL_SCRAPER_BROWSER is {name!r}, which is not a program that can be run. {_CURE}"
    )


def program_on_path(browser_type: str, is_headless: bool) -> str:
    """A Chromium to use where Playwright has none of its own. Raises BrowserMissing."""
    programs = ((*_SHELLS, *PROGRAMS) if is_headless else PROGRAMS) if browser_type == "chromium" else ()
    if path := next(filter(None, map(shutil.which, programs)), None):
        return path
    raise BrowserMissing(f"none is installed. {cure(browser_type)}")


def cure(browser_type: str) -> str:
    """What to tell a user who lacks a browser of this PLAYWRIGHT_BROWSER_TYPE."""
    return _CURE if browser_type == "chromium" else f"Install it with `playwright install {browser_type}`."
