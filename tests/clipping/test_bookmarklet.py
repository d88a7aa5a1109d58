"""One click: from Chromium through Scrapyd to a WebDAV server."""

import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from model_scraper.crawl.clipping.bookmarklet import bookmarklet
from model_scraper.crawl.errors import SetupError
from tests.articles.pages import TITLE, sentences, story
from tests.clipping.samples import PNG, clip_settings, illustrated
from tests.clipping.webdav_server import PASSWORD, USER, serve_webdav
from tests.support import processes
from tests.support.scrapyd import Scrapyd
from tests.support.site import Reply


@pytest.fixture(scope="module")
def dav(tmp_path_factory):
    with serve_webdav(tmp_path_factory.mktemp("disk") / "dav") as server:
        yield server


@pytest.fixture(scope="module")
def scrapyd(tmp_path_factory, dav):
    env = clip_settings(store=f"{dav.url}clips", user=USER, password=PASSWORD)
    with Scrapyd(tmp_path_factory.mktemp("scrapyd"), env=env) as daemon:
        daemon.deploy()
        yield daemon


@pytest.fixture
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context()
        context.set_default_timeout(processes.DEADLINE * 1000)
        yield context.new_page()
        browser.close()


def press(tab, button):
    """A click on a link runs a javascript: address just as a click on a bookmark does."""
    tab.evaluate(
        "href => document.body.prepend("
        "Object.assign(document.createElement('a'), {href, id: 'b', text: 'Clip'}))",
        button,
    )
    tab.click("#b")


def test_a_click_saves_the_open_page_to_webdav(site, dav, scrapyd, tab):
    address = site.url("/ferry?from=a%26b&when=50%25")
    policy = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline'"}
    site.routes.update({"/ferry": Reply(illustrated("/boat.png"), headers=policy), "/boat.png": PNG})
    tab.goto(address)
    with tab.context.expect_page() as opened:
        press(tab, bookmarklet(scrapyd.url, settings=clip_settings(font="PT Serif, serif", width="80%")))
    job = scrapyd.finish(json.loads(opened.value.inner_text("pre"))["jobid"])
    assert tab.url == address

    (file,) = (dav.folder / "clips").iterdir()
    document = dav.read(f"clips/{file.name}")
    assert "s3cret" not in job.log + (scrapyd.folder / "scrapyd.log").read_text()
    site.visits.clear()
    tab.goto("about:blank")
    tab.set_content(document)
    assert tab.inner_text("h1") == TITLE
    assert tab.get_attribute(".facts a", "href") == address
    assert all(text in tab.inner_text("article") for text in sentences(6))
    assert tab.evaluate("document.images[0].naturalWidth") == 1
    assert tab.evaluate("getComputedStyle(document.body).fontFamily") == '"PT Serif", serif'
    assert not site.visits


def test_a_page_that_forbids_forms_gets_a_way_out(site, tab):
    site.routes["/"] = Reply(story(), headers={"Content-Security-Policy": "form-action 'none'"})
    tab.goto(site.url("/"))
    offered = []
    tab.on("dialog", lambda dialog: (offered.append(dialog.default_value), dialog.dismiss()))
    press(tab, bookmarklet(site.url("/scrapyd")))
    processes.wait_for(lambda: tab.wait_for_timeout(20) or offered, "the prompt")
    assert (offered, site.hits("/scrapyd/schedule.json")) == ([site.url("/")], 0)


def test_a_job_reads_no_local_file(scrapyd, tmp_path):
    saved = tmp_path / "page.html"
    saved.write_text(story(), encoding="utf-8")
    jobs = [
        scrapyd.schedule("article", **given)
        for given in ({"url": saved.as_uri()}, {"url": str(saved)}, {"urls": str(saved)})
    ]
    for job in map(scrapyd.finish, jobs):
        assert not job.items
        assert "only http and https URLs" in job.log


@pytest.mark.parametrize(
    "arguments",
    [
        {"scrapyd": "http://ann:s3cret@localhost:6800"},
        {"scrapyd": "ftp://localhost"},
        {"settings": clip_settings(password="s3cret")},
        {"settings": clip_settings(store="https://ann:s3cret@disk.example/")},
        {"settings": clip_settings(align="up")},
    ],
)
def test_what_a_bookmarklet_cannot_carry_is_refused(arguments):
    with pytest.raises(SetupError) as refusal:
        bookmarklet(**arguments)
    assert "s3cret" not in str(refusal.value)


def test_scrapyds_address_as_people_type_it():
    forms = ["localhost:6800", " http://localhost:6800/ ", "http://localhost:6800/schedule.json"]
    assert {bookmarklet(form) for form in forms} == {bookmarklet()}
