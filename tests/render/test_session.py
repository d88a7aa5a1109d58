"""What the user has set up applies to rendered requests too."""

import base64

import pytest

from tests.render.pages import lamps, scripted, static
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

ALWAYS = {"mode": "always"}
BUILT = scripted("show(0, 12)")
ECHO = scripted("ask('/api/who').then((who) => { $('#list').innerHTML = `<li class=item>${who}</li>` })")
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
PRIVATE = {"Authorization": "Bearer made-up", "X-Shop": "lamps"}


def who(visit):
    return "; ".join(sorted(visit.headers.get("Cookie", "nobody").split("; ")))


def log_in(visit):
    return Reply("Welcome", headers={"Set-Cookie": f"user={visit.query['user']}; Path=/api; HttpOnly"})


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with Site() as site, Site({"*": BUILT}, host="127.0.0.2") as other, Site() as proxy:
        site.routes |= {
            "/login": log_in,
            "/echo": ECHO,
            "/api/who": who,
            "/agent": scripted("$('#list').innerHTML = `<li class=item>${navigator.userAgent}</li>`"),
            "/headers": scripted("fetch('/data', {mode: 'no-cors'}).then(() => show(0, 1))")
            + f"<iframe src={other.url('/frame')}>",
            "/data": Reply(status=302, headers={"Location": other.url("/moved")}),
            "/away": Reply(status=302, headers={"Location": other.url("/landing")}),
            "/sets": scripted("document.cookie = 'made=script; path=/'; show(0, 1)"),
            "/set": Reply("Welcome", headers={"Set-Cookie": "sid=secret; httponly; SameSite=Strict"}),
            "/peek": scripted("$('#list').innerHTML = `<li class=item>[${document.cookie}]</li>`")
            + f"<iframe src={other.url('/embeds')}>",
            "/cross_site": "ok",
            "/leave": Reply(status=302, headers={"Location": other.url("/sets")}),
            "/search": lambda visit: scripted(f"show(0, {visit.body.decode().removeprefix('n=')})"),
        }
        other.routes |= {
            "/embeds": f"<iframe src={site.url('/cross_site')}></iframe>",
            "/sets": Reply(BUILT, headers={"Set-Cookie": "other=secret; HttpOnly"}),
            "/peek": scripted("$('#list').innerHTML = `<li class=item>[${document.cookie}]</li>`"),
        }
        key = "Basic " + base64.b64encode(b"ann:p@ss").decode()
        challenge = Reply(status=407, headers={"Proxy-Authenticate": 'Basic realm="proxy"'})
        proxy.routes["*"] = lambda visit: BUILT if visit.headers["Proxy-Authorization"] == key else challenge

        def job(path, **more):
            return {"url": site.url(path), "plan": ALWAYS, "dont_filter": True, **more}

        def logged_in(user):
            meta = {"cookiejar": user}
            then = {user: job("/echo", meta=meta, cookies={"given": user})}
            return job(f"/login?user={user}", plan=None, meta=meta, then=then)

        jar = {"cookiejar": "script"}
        strict, moved = {"cookiejar": "strict"}, {"cookiejar": "moved"}
        after_moving = {
            "at_home": job("/api/who", plan=None, meta=moved),
            "abroad": job("/peek", meta=moved | {"playwright_context": "fresh"})
            | {"url": other.url("/peek")},
        }
        jobs = {
            "set": job("/set", plan=None, meta=strict, then={"peek": job("/peek", meta=strict)}),
            "leave": job("/leave", meta=moved, then=after_moving),
            "login_ann": logged_in("ann"),
            "login_bob": logged_in("bob"),
            "nobody": job("/echo", priority=-1),
            "raw": job("/echo", headers={"Cookie": "raw=1"}, meta={"dont_merge_cookies": True}),
            "sets": job("/sets", meta=jar, then={"plain": job("/api/who", plan=None, meta=jar)}),
            "agent": job("/agent"),
            "headers": job("/headers", headers=PRIVATE | {"Referer": site.url("/before")}),
            "away": job("/away", headers=PRIVATE),
            "post": job("/search", method="POST", body="n=4"),
            "private_post": job("/search?private", method="POST", body="n=5", headers=PRIVATE | FORM),
            "proxy": job("/by_proxy", meta={"proxy": f"http://ann:p%40ss@{proxy.host}:{proxy.port}"}),
        }
        result = crawl(
            tmp_path_factory.mktemp("session"), SPIDER, jobs=jobs, settings={"USER_AGENT": "lamps/1"}
        )
        yield by_name(result), site, other


def test_a_login_made_by_a_plain_request_holds_and_jars_stay_apart(crawled):
    assert [crawled[0][name]["records"] for name in ("ann", "bob", "nobody", "raw")] == [
        ["given=ann; user=ann"],
        ["given=bob; user=bob"],
        ["nobody"],
        ["raw=1"],
    ]


def test_a_cookie_that_the_page_sets_reaches_later_plain_requests(crawled):
    assert crawled[0]["plain"]["html"] == "made=script"


def test_a_cookie_keeps_httponly_and_samesite_in_the_browser(crawled):
    pages, site, _ = crawled
    sent = {visit.path: visit.headers["Cookie"] for visit in site.visits}
    assert (pages["peek"]["records"], sent["/peek"], sent["/cross_site"]) == (["[]"], "sid=secret", None)


def test_a_cookie_set_after_a_redirect_stays_with_the_host_that_set_it(crawled):
    pages, _, other = crawled
    assert pages["at_home"]["html"] == "nobody"
    assert [visit.headers["Cookie"] for visit in other.visits if visit.path == "/peek"] == ["other=secret"]
    assert pages["abroad"]["records"] == ["[]"]


def test_the_user_agent_is_the_spiders(crawled):
    pages, site, other = crawled
    assert pages["agent"]["records"] == ["lamps/1"]
    assert {visit.headers["User-Agent"] for visit in site.visits + other.visits} == {"lamps/1"}


def test_headers_go_to_the_site_and_to_no_other(crawled):
    pages, site, other = crawled
    sent = {visit.path: visit.headers for visit in site.visits + other.visits}
    assert sent["/headers"]["Referer"] == site.url("/before")
    for path in ("/headers", "/data", "/away"):
        assert {name: sent[path][name] for name in PRIVATE} == PRIVATE
    for path in ("/frame", "/landing", "/moved"):
        assert not any(name in sent[path] for name in PRIVATE)
    assert pages["away"]["url"] == other.url("/landing")


def test_a_post_is_rendered_as_a_post(crawled):
    assert crawled[0]["post"]["records"] == lamps(4)
    assert crawled[0]["private_post"]["records"] == lamps(5)
    sent = next(visit.headers for visit in crawled[1].visits if visit.target == "/search?private")
    assert {name: sent[name] for name in PRIVATE | FORM} == PRIVATE | FORM


def test_the_proxy_and_its_password_are_used(crawled):
    pages, site, _ = crawled
    assert pages["proxy"]["records"] == lamps(12)
    assert not site.hits("/by_proxy")


PLAYWRIGHT_USER = """
import scrapy
from scrapy_playwright.page import PageMethod
from tests.render import rig

async def prepare(page, request):
    await page.add_init_script("window.first = 0")

class Reader(rig.Reader):
    async def start(self):
        login = PageMethod("evaluate", "localStorage.count = 7")
        meta = {"playwright": True, "playwright_page_methods": [login]}
        yield scrapy.Request(self.url, self.logged_in, meta=meta, dont_filter=True)

    def logged_in(self, response):
        self.method = PageMethod("evaluate", "show(first, +localStorage.count), 'ran'")
        yield scrapy.Request(self.url, self.read_page, dont_filter=True, meta={
            "name": "theirs", "plan": {}, "then": {},
            "playwright": True,
            "playwright_include_page": True,
            "playwright_page_init_callback": prepare,
            "playwright_page_methods": [self.method],
        })

    async def read_page(self, response):
        page = response.meta["playwright_page"]
        yield {**next(self.parse(response)), "title": await page.title(), "result": self.method.result}
        await page.close()
"""


@pytest.mark.parametrize("own_handler", [False, True])
def test_the_users_scrapy_playwright_meta_works_in_one_shared_browser(site, tmp_path, own_handler, chromium):
    site.routes["/"] = scripted("")
    settings = {
        "DOWNLOAD_HANDLERS": {"http": "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"},
        "PLAYWRIGHT_LAUNCH_OPTIONS": chromium,
    }
    theirs = {"settings": settings, "deprecated": ["scrapy_playwright/"]} if own_handler else {}
    result = crawl(tmp_path, PLAYWRIGHT_USER, url=site.url(), **theirs)
    page = by_name(result)["theirs"]
    assert (page["records"], page["title"], page["result"]) == (lamps(7), "Lamps", "ran")
    assert result.stats["playwright/browser_count"] == 1


OWN_COMPONENTS = """
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.utils.request import fingerprint
from tests.render import rig

class Handler(HTTP11DownloadHandler):
    async def download_request(self, request):
        request.headers["X-Handler"] = "theirs"
        return await super().download_request(request)

    async def close(self):
        print("closed")
        await super().close()

class WithoutQuery:
    def fingerprint(self, request):
        return fingerprint(request.replace(url=request.url.partition("?")[0]))

class Reader(rig.Reader):
    custom_settings = {"DOWNLOAD_HANDLERS": {"http": Handler}, "REQUEST_FINGERPRINTER_CLASS": WithoutQuery}
"""


def test_the_users_download_handler_and_fingerprinter_stay_in_use(site, tmp_path):
    site.routes |= {"/static": static(12), "/built": BUILT}
    paths = ["/static", "/static?again", "/built"]
    # Playwright runs in a thread of its own here, as it does on Windows.
    settings = {"_PLAYWRIGHT_THREADED_LOOP": True}
    result = crawl(tmp_path, OWN_COMPONENTS, jobs={p: {"url": site.url(p)} for p in paths}, settings=settings)
    assert [page["records"] for page in by_name(result).values()] == [lamps(12)] * 2
    assert [visit.headers["X-Handler"] for visit in site.visits if visit.path == "/static"] == ["theirs"]
    assert result.stdout == "closed\n"
