import shutil

import pytest
from playwright.sync_api import sync_playwright

from model_scraper.crawl.render.chromium import PROGRAMS
from tests.support.processes import DEADLINE


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, PROGRAMS)), None)
        started = playwright.chromium.launch(executable_path=program)
        yield started
        started.close()


@pytest.fixture
def tab(browser):
    """A page of Chromium, in which a script's error fails the test."""
    page, errors = browser.new_page(viewport={"width": 1200, "height": 500}), []
    page.set_default_timeout(DEADLINE * 1000)
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    page.close()
    assert not errors
