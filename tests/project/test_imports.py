import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

SLOW = {"babel", "dateparser", "inflect", "jinja2", "markdownify", "playwright", "pydantic", "rich"}
SLOW |= {"pyarrow", "xlsxwriter"}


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


def test_the_crawl_layer_has_no_circle_of_imports_even_for_type_checking():
    graph = grimp.build_graph("model_scraper", cache_dir=None)
    layer = {"model_scraper.crawl", *graph.find_descendants("model_scraper.crawl")}
    imports = {module: graph.find_modules_directly_imported_by(module) & layer for module in layer}
    assert set(TopologicalSorter(imports).static_order()) == layer
