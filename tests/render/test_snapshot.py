"""A snapshot holds what a person sees, and a saved page sees only its own folder."""

import pytest
from parsel import Selector

from model_scraper.crawl.render.contract import MODE_KEY
from model_scraper.document import Document
from model_scraper.document.tree import HIDDEN_MARK, STRUCK_MARK
from tests.render.pages import LIST, lamps, rows, scripted
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Site

SHADOWS = """<div id="outer"><b slot="price">€5</b><i>Not slotted</i></div><script>
    const root = outer.attachShadow({mode: "open"});
    root.innerHTML = '<span id="inner"></span><slot name="price"></slot>';
    setTimeout(() => { root.firstChild.attachShadow({mode: "open"}).innerHTML = "<u>Lamp</u>" }, 300)
    </script>"""
MARKS = f"""<style>.gone {{ display: none }} .unseen {{ visibility: hidden }}
    .old {{ text-decoration: line-through }}</style>
    <p class="gone">Gone</p><p class="unseen">Unseen</p><p class="old">€9</p><p {HIDDEN_MARK}>Forged</p>
    <div class="unseen"><p style="visibility: visible">Seen</p></div>
    <p id="host"></p><p id="text" title='"><b>'>&lt;b&gt; &amp;amp;</p>
    <script>host.append(Object.assign(document.createElement("div"), {{textContent: "Block"}}))</script>"""
MEDIA = """<style>@font-face { font-family: f; src: url(/font.woff2) } body { font-family: f }</style>
    <img src="/picture.png"><video src="/film.mp4" preload="auto"></video>"""
MEDIA_PATHS = {"/font.woff2", "/picture.png", "/film.mp4"}
ALWAYS = {"mode": "always"}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snapshots")
    with Site() as site, Site(host="127.0.0.2") as other:
        other.routes["/shop/list"] = scripted(
            "setTimeout(() => { $('#list').innerHTML = '<li class=item><a href=lamp>Far</a>' }, 500)"
        )
        site.routes |= {
            "/near/list": '<p class="item"><a href="lamp">Near</a></p>'
            '<iframe srcdoc="<p class=item>Inner"></iframe>',
            "/frames": f"""<p class="item">First</p><iframe src="{other.url("/shop/list")}"></iframe>
                <iframe src="/near/list"></iframe><iframe hidden srcdoc="<p class=item>Hidden"></iframe>
                <p class="item"><a href="lamp">Last</a></p>""",
            "/shadows": SHADOWS,
            "/marks": MARKS,
            "/media": scripted("show(0, 3)", LIST + MEDIA),
            "/to_file": scripted(
                "show(0, 3)", f'{LIST}<iframe src="{(folder / "private.html").as_uri()}"></iframe>'
            ),
        }
        jobs = {path[1:]: {"url": site.url(path), "plan": ALWAYS} for path in site.routes}
        for name in ("shadows", "marks"):
            jobs[name] |= {"plan": None, "meta": {MODE_KEY: "always"}}
        jobs["saved"] = {"url": save_pages(folder, site).as_uri()}
        yield by_name(crawl(folder, SPIDER, jobs=jobs)), site, other


def save_pages(folder, site):
    shop = folder / "my šop"
    (shop / "files").mkdir(parents=True)
    (folder / "private.html").write_text('<p class="item">Private</p>')
    (folder / "private.js").write_text("document.write('<p class=item>Private</p>')")
    (shop / "link.html").symlink_to(folder / "private.html")
    (shop / "files/list.js").write_text(f"document.querySelector('ul').innerHTML = `{rows(2)}`")
    (shop / "files/frame.html").write_text('<p class="item">Lamp 2</p>')
    (shop / "index.html").write_text(
        f"""<ul></ul><script src="files/list.js"></script><iframe src="files/frame.html"></iframe>
        <iframe src="../private.html"></iframe><iframe src="link.html"></iframe>
        <script src="../private.js"></script><script src="{site.url("/from_saved.js")}"></script>"""
    )
    return shop / "index.html"


def test_frames_stand_in_their_place_and_keep_their_own_address(crawled):
    pages, site, other = crawled
    assert pages["frames"]["records"] == ["First", "Far", "Near", "Inner", "Last"]
    page = Document.of(pages["frames"]["html"], pages["frames"]["url"])
    links = [page.absolute(link.get("href"), link) for link in page.tree.iter("a")]
    assert links == [other.url("/shop/lamp"), site.url("/near/lamp"), site.url("/lamp")]


def test_shadow_roots_and_slots_stand_in_their_place(crawled):
    outer = Selector(crawled[0]["shadows"]["html"]).css("#outer").get()
    assert outer == '<div id="outer"><span id="inner"><u>Lamp</u></span><b slot="price">€5</b></div>'


def test_what_is_hidden_or_struck_through_is_marked(crawled):
    page = Selector(crawled[0]["marks"]["html"])
    assert page.xpath(f"//*[@{HIDDEN_MARK}]//text()").getall() == ["Gone", "Unseen"]
    assert page.xpath(f"//*[@{STRUCK_MARK}]//text()").getall() == ["€9"]


def test_the_markup_parses_back_into_the_same_tree(crawled):
    page = Selector(crawled[0]["marks"]["html"])
    assert page.css("#host > div::text").get() == "Block"
    assert page.css("#text::text, #text::attr(title)").getall() == ['"><b>', "<b> &amp;"]


def test_pictures_fonts_and_films_are_not_downloaded(crawled):
    pages, site, _ = crawled
    assert 'src="/picture.png"' in pages["media"]["html"]
    assert not MEDIA_PATHS & {visit.path for visit in site.visits}


def test_a_setting_asks_for_them(site, tmp_path):
    site.routes["/"] = scripted("setTimeout(() => show(0, 3), 1000)", LIST + MEDIA)
    crawl(
        tmp_path, SPIDER, jobs={"media": {"url": site.url()}}, settings={"MODEL_SCRAPER_RENDER_MEDIA": True}
    )
    assert {visit.path for visit in site.visits} >= MEDIA_PATHS


def test_a_saved_page_is_rendered_from_its_own_folder_alone(crawled):
    pages, site, _ = crawled
    assert pages["saved"]["records"] == lamps(3)
    assert not site.hits("/from_saved.js")


def test_a_page_from_the_network_reads_no_file(crawled):
    assert crawled[0]["to_file"]["records"] == lamps(3)
