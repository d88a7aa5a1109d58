import shutil

import pytest
from playwright.sync_api import sync_playwright

from model_scraper.crawl.render.chromium import PROGRAMS, QUIET_FLAGS


@pytest.fixture
def chromium():
    """Launch options for a user's own scrapy-playwright: the Chromium on PATH, else Playwright's."""
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not path:
        with sync_playwright() as playwright:
            path = playwright.chromium.executable_path
    return {"executable_path": path, "args": QUIET_FLAGS}
