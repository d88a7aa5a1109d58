import shutil

import pytest

from model_scraper.crawl.render.chromium import PROGRAMS, QUIET_FLAGS


@pytest.fixture
def chromium():
    """Launch options for a user's own scrapy-playwright: the Chromium on PATH, else Playwright's."""
    return {"executable_path": next(filter(None, map(shutil.which, PROGRAMS)), None), "args": QUIET_FLAGS}
