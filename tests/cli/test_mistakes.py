"""A new user's mistakes get a message that names the cause, and lose nothing."""

import re
from datetime import date
from pathlib import Path

import pytest
import scrapy
from scrapy.settings import Settings

from model_scraper import ExtractionWarning, ModelSpiderMixin, SpecError, extract, extract_article
from model_scraper.cli.setting_values import check_values
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.misspelling import NAMES, warn_of_unknown_settings
from model_scraper.crawl.sites.cookie_files import read_cookies
from tests.cli.command import DEMO, QUICK, SHORT, run
from tests.support.processes import ROOT

HTML = Path(DEMO).read_text("utf-8")


def test_a_crawl_does_not_write_over_its_spec(tmp_path):
    spec = '{"attributes": {"name": "string"}}'
    (tmp_path / "shop.json").write_text(spec)
    done = run(tmp_path, "crawl", "shop.json", DEMO, "-o", "./shop.json")
    assert done.returncode == 2 and "shop.json is one of the inputs" in done.stderr
    assert (tmp_path / "shop.json").read_text() == spec


def test_https_to_a_plain_server_and_a_mistyped_setting_are_named(tmp_path, site):
    url = site.url("/list").replace("http:", "https:")
    done = run(tmp_path, "crawl", SHORT, url, *QUICK, "-s", "MODEL_SCRAPER_MAXPAGES=1")
    assert done.returncode == 1 and "begin the URL with http://" in done.stderr
    assert done.stderr.count("Did you mean MODEL_SCRAPER_MAX_PAGES?") == 1


def test_the_settings_of_the_manual_get_no_warning(caplog):
    documented = set(re.findall(r"MODEL_SCRAPER_\w+", (ROOT / "docs" / "settings.md").read_text("utf-8")))
    warn_of_unknown_settings(Settings(dict.fromkeys(documented)))
    assert not caplog.records and len(documented) == len(NAMES)


@pytest.mark.parametrize(
    ("name", "wrong", "right", "said"),
    [
        ("DOWNLOAD_DELAY", "2s", "0.5", "must be a number, not '2s'"),
        ("ROBOTSTXT_OBEY", "no", "False", "must be True or False"),
        ("LOG_LEVEL", "debug", "DEBUG", "must be DEBUG, INFO"),
        ("LOG_FILE", "no/such/crawl.log", "crawl.log", "cannot be written"),
        ("FEEDS", "out.csv", '{"out.csv": {}}', "must be a JSON object"),
    ],
)
def test_a_bad_value_of_a_scrapy_setting_is_named(name, wrong, right, said):
    check_values({name: right})
    with pytest.raises(SetupError, match=f"{name} {said}"):
        check_values({name: wrong})


@pytest.mark.parametrize("page", ["https://shop.example/lamps", "saved/My lamps.html"])
def test_a_url_or_a_file_name_in_place_of_the_page_is_warned_of(page):
    with pytest.warns(ExtractionWarning, match="must be the HTML itself") as warned:
        assert extract(page, SHORT) == []
    assert warned[0].filename == __file__
    with pytest.warns(ExtractionWarning, match="must be the HTML itself"):
        assert extract_article(page) is None


@pytest.mark.parametrize(
    ("arguments", "error", "said"),
    [
        ({"page": Path(DEMO)}, TypeError, "Pass its HTML"),
        ({"page": SHORT, "spec": "<p>Hello</p>"}, SpecError, "may be swapped"),
        ({"spec": {"attributes": {"name": str}}}, SpecError, "write a type as a string"),
        ({"spec": ["name", "price"]}, SpecError, "name,price:price"),
        ({"now": date(2026, 3, 1)}, TypeError, "now must be a datetime"),
        ({"url": Path("a")}, TypeError, "url must be a str"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, said):
    with pytest.raises(error, match=said):
        extract(**{"page": HTML, "spec": SHORT} | arguments)


def test_a_cookie_file_with_nothing_to_send_is_refused(tmp_path):
    (tmp_path / "cookies.json").write_text('[{"name": "", "value": "1"}]')
    with pytest.raises(SetupError, match="no valid cookie"):
        read_cookies(tmp_path / "cookies.json")


def test_a_clip_with_no_title_is_named_by_its_url(tmp_path, site):
    done = run(tmp_path, "clip", site.url("/gone"), *QUICK)
    assert f"note: {site.url('/gone')}: Only the URL is saved" in done.stderr


def test_the_mixin_asks_for_the_response():
    class Shop(ModelSpiderMixin, scrapy.Spider):
        name, spec = "shop", SHORT

    with pytest.raises(TypeError, match="response itself, not a str"):
        Shop().extract_records(HTML)


@pytest.mark.parametrize("without", [["--render", "never"], ["-s", "MODEL_SCRAPER_BROWSER=/no/chromium"]])
def test_a_list_that_javascript_fills_is_warned_of_without_a_browser(tmp_path, without):
    done = run(tmp_path, "crawl", "name,price:price", DEMO.replace("page-1", "page-2"), *without)
    assert "it seems to need JavaScript" in done.stderr
