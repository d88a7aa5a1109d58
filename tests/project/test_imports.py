import subprocess
import sys

import pytest

SLOW = {"babel", "dateparser", "inflect", "jinja2", "markdownify", "playwright", "pydantic", "rich"}


def loaded_by(code):
    listing = subprocess.check_output(
        [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"], text=True
    )
    return set(listing.split())


@pytest.mark.parametrize(
    "code", ["import model_scraper", "from model_scraper import Spec, extract, next_page"]
)
def test_importing_the_engine_loads_no_slow_library(code):
    assert not loaded_by(code) & {*SLOW, "scrapy"}


def test_importing_the_mixin_loads_no_slow_library_that_scrapy_does_not():
    assert (
        not (
            loaded_by("from model_scraper import ModelSpiderMixin") - loaded_by("import scrapy, itemadapter")
        )
        & SLOW
    )
