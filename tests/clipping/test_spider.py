"""The `article` spider and the document pipeline, in real crawls."""

import json
from pathlib import Path

import pytest
from parsel import Selector

from model_scraper.crawl.page_files import LARGEST_FILE, MOST_FILES
from tests.articles.pages import TITLE, listing, page, paragraphs, sentences, story, story_text
from tests.clipping.samples import PNG, PNG_INSIDE, clip_settings, illustrated
from tests.support.crawl import crawl
from tests.support.site import Reply, Site


def paged(number, target):
    return story(
        paragraphs(4, 4 * number), after=f'<div class="pager"><a href="{target}">Next page</a></div>'
    )


SCRIPTED = page(
    f'<div id="app"></div><script>app.innerHTML = {json.dumps(f"<h1>{TITLE}</h1>{paragraphs(6)}")}</script>'
)
ROUTES = {
    "/robots.txt": "User-agent: *\nDisallow: /private",
    "/pictures": illustrated("/boat.jpg", "/missing.png", "/error.png", "/huge.png"),
    "/boat.jpg": PNG,
    "/error.png": "<h1>Not a picture</h1>",
    "/huge.png": PNG + bytes(LARGEST_FILE),
    "/long": paged(0, "?page=2"),
    "/long?page=2": story(paragraphs(4, 4), after='<a rel="next" href="/mill">Next story</a>'),
    "/broken": paged(0, "?page=2"),
    "/broken?page=2": Reply(status=404),
    "/front": listing(),
    "/shut": Reply("No", status=403),
    "/paper.pdf": b"%PDF-1.4\0\1\2",
    "/private": story(),
}
STARTS = ["/pictures", "/long", "/broken", "/front", "/shut", "/paper.pdf", "/private"]


class Clipped:
    def __init__(self, site, folder):
        self.site, self.folder = site, folder
        (folder / "urls.txt").write_text("\r\n".join(map(site.url, STARTS)), encoding="utf-8-sig")
        self.result = self.run()

    def run(self):
        settings = clip_settings(store="saved", width="30em")
        settings |= {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": self.folder / "cache"}
        return crawl(self.folder, "article", urls="urls.txt", settings=settings)

    def item(self, path):
        (item,) = (item for item in self.result.items if item["url"] == self.site.url(path))
        return item

    def document(self, path):
        return Selector(Path(self.item(path)["document"]).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def clipped(tmp_path_factory):
    with Site(ROUTES) as site:
        yield Clipped(site, tmp_path_factory.mktemp("clipped"))


def test_every_address_gives_one_document(clipped):
    assert len(list((clipped.folder / "saved").iterdir())) == clipped.result.stat("clip/saved") == len(STARTS)
    assert "Traceback" not in clipped.result.log


def test_pictures_are_inside_and_those_that_fail_are_links(clipped):
    document = clipped.document("/pictures")
    assert document.css("img::attr(src)").getall() == [PNG_INSIDE]
    assert [link.rpartition("/")[2] for link in document.css("a::attr(href)").getall()] == [
        "pictures",
        "missing.png",
        "error.png",
        "huge.png",
    ]
    assert "max-width: 30em" in document.css("style").get()
    assert (clipped.result.stat("clip/images"), clipped.result.stat("clip/images_missed")) == (1, 3)


def test_pages_are_joined_and_the_next_story_is_left(clipped):
    item = clipped.item("/long")
    assert (item["title"], item["text"], item["notice"]) == (TITLE, story_text(8), None)
    assert clipped.site.hits("/mill") == 0


def test_an_article_whose_later_page_fails_is_kept_and_says_so(clipped):
    assert clipped.item("/broken")["text"] == story_text(4)
    assert "incomplete" in clipped.document("/broken").css(".notice").get()


def test_a_page_without_an_article_is_saved_whole_and_says_so(clipped):
    document = clipped.document("/front")
    assert "whole page: it is a listing" in document.css(".notice").get()
    assert all(text in document.get() for text in [*sentences(12), "1 Mill Lane"])


@pytest.mark.parametrize(
    ("path", "cause"), [("/shut", "403"), ("/paper.pdf", "not a web page"), ("/private", "robots.txt")]
)
def test_of_a_page_that_cannot_be_read_the_address_is_saved(clipped, path, cause):
    document = clipped.document(path)
    assert cause in document.css(".notice").get()
    assert document.css("a::attr(href)").getall() == [clipped.site.url(path)]


def test_a_second_run_uses_the_cache_and_adds_no_copies(clipped):
    paths = ["/pictures", "/boat.jpg", "/long"]
    before = [clipped.site.hits(path) for path in paths]
    assert clipped.run().stat("clip/saved") == len(list((clipped.folder / "saved").iterdir())) == len(STARTS)
    assert [clipped.site.hits(path) for path in paths] == before


def test_with_a_feed_and_no_store_there_are_articles_only_rendered_if_need_be(site, tmp_path):
    site.routes.update({"/story": story(), "/scripted": SCRIPTED, "/front": listing()})
    (tmp_path / "urls.txt").write_text("\n".join(map(site.url, site.routes)))
    result = crawl(tmp_path, "article", urls="urls.txt")
    assert sorted(result.column("text")) == [story_text(5), story_text(6)]
    assert "No article on" in result.log
    assert not (tmp_path / "clips").exists()


@pytest.mark.parametrize(("pages", "limit", "read"), [(21, None, 20), (3, 2, 2), (2, 2, 2)])
def test_an_article_that_the_limit_on_pages_cuts_says_so(site, tmp_path, pages, limit, read):
    def part(visit):
        number = int(visit.query.get("page", 1))
        pager = f'<div class="pager"><a href="?page={number + 1}">Next page</a></div>' * (number < pages)
        return story(
            paragraphs(4) + f"<p>And so the council ended its day number {number}, late.</p>", after=pager
        )

    site.routes["/long"] = part
    result = crawl(tmp_path, "article", url=site.url("/long"), **({"max_pages": limit} if limit else {}))
    (item,) = result.items
    assert item["text"].count("its day number") == site.hits("/long") == read
    assert (f"limit of {read} pages" in str(item["notice"])) == ("incomplete" in result.log) == (read < pages)


def test_a_password_or_key_in_the_url_reaches_no_document(site, tmp_path):
    site.routes["/story"] = story()
    urls = [site.url(f"/{path}?api_key=s3cret").replace("//", "//ann:s3cret@") for path in ("story", "gone")]
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    result = crawl(tmp_path, "article", urls="urls.txt", settings=clip_settings(store="saved"))
    saved = [file.name + file.read_text(encoding="utf-8") for file in (tmp_path / "saved").iterdir()]
    assert len(saved) == 2 and "s3cret" not in f"{saved}{result.items}"


def test_only_so_many_pictures_are_asked_for(site, tmp_path):
    site.routes |= {"/": illustrated(*(f"/{n}.png" for n in range(MOST_FILES + 5))), "*": PNG}
    result = crawl(tmp_path, "article", url=site.url(), settings=clip_settings(store="saved"))
    assert (result.stat("clip/images"), result.stat("clip/images_missed")) == (MOST_FILES, 5)


def test_default_headers_go_to_no_other_origin_for_a_picture(site, tmp_path):
    with Site({"*": PNG}) as direct, Site({"*": PNG}) as moved:
        site.routes |= {
            "/": illustrated("/own.png", direct.url("/a.png"), "/moved.png"),
            "/own.png": PNG,
            "/moved.png": Reply(status=302, headers={"Location": moved.url("/b.png")}),
        }
        settings = clip_settings(store="saved") | {"DEFAULT_REQUEST_HEADERS": {"X-Key": "made-up"}}
        result = crawl(tmp_path, "article", url=site.url(), settings=settings)
    assert result.stat("clip/images") == 3
    assert {visit.headers["X-Key"] for visit in site.visits} == {"made-up"}
    assert {visit.headers["X-Key"] for visit in direct.visits + moved.visits} == {None}


def test_a_saved_page_takes_pictures_from_its_own_folder_only(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "boat.png").write_bytes(PNG)
    (tmp_path / "other.png").write_bytes(PNG + b"other")
    (tmp_path / "own" / "page.html").write_text(illustrated("boat.png", "../other.png"), encoding="utf-8")
    crawl(tmp_path, "article", url="own/page.html", feed=False)
    (document,) = (tmp_path / "clips").iterdir()
    assert Selector(document.read_text(encoding="utf-8")).css("img::attr(src)").getall() == [PNG_INSIDE]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "say what to clip"),
        (
            {"url": "page.html", "settings": clip_settings(store="out", width="wide")},
            "CLIP_WIDTH must be a length",
        ),
    ],
)
def test_a_bad_start_is_refused(tmp_path, options, message):
    (tmp_path / "page.html").write_text(story(), encoding="utf-8")
    result = crawl(tmp_path, "article", **options)
    assert (result.status, message in result.log, "Traceback" in result.log) == (2, True, False)


def test_a_front_page_becomes_a_document_for_each_story(site, tmp_path):
    stories = {
        f"/news/{n}": story(paragraphs(5, n), title=f"A headline about the valley, number {n}")
        for n in range(4)
    }
    site.routes.update({"/": listing(5), **stories})
    spec = {"attributes": {"title": "string", "url": "url"}, "detail": {"link": "url", "article": True}}
    result = crawl(
        tmp_path, spec=spec, url=site.url("/"), settings=clip_settings(store="out", format="markdown")
    )
    assert len(result.items) == 5
    documents = sorted((tmp_path / "out").glob("a-headline-*.md"))
    assert [
        file.read_text(encoding="utf-8").endswith(story_text(5, n) + "\n") for n, file in enumerate(documents)
    ] == [True] * 4
