"""Which pages cost a render, and what a crawl does without a browser."""

import shutil
from contextlib import ExitStack

import pytest

from model_scraper.crawl.render.contract import MODE_KEY, RENDERING_HEADER
from tests.render.pages import LIST, lamps, rows, scripted, static
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

BUILT = scripted("show(0, 12)")
BEGUN = f'<ul id="list">{rows(9)}</ul>'
COUNTER = "<script>document.head.appendChild(document.createElement('script')).src = '/count.js'</script>"
NEXT = '<a rel="next" href="?page=2">Next</a>'
LAST_THREE = rows(12).removeprefix(rows(9))
SCRIPTS = {
    "/count.js": "new Image().src = '/pixel'",
    "/rest.js": f"document.querySelector('ul').innerHTML = `{rows(12)}`",
    "/feed.js": f"onscroll = () => {{ document.querySelector('ul').innerHTML = `{rows(12)}` }}",
    "/menu.js": "document.querySelector('h1').innerHTML = 'Menu'",
    "/append.js": f"document.querySelector('#list').insertAdjacentHTML('beforeend', `{LAST_THREE}`)",
    "/fetch.js": "fetch('/rest').then((r) => r.text()).then((html) => { list.innerHTML = html })",
    "/bundle.js": "var a = 'u' + 'l'; " * 2000 + f"document.querySelector(a).innerHTML = `{rows(12)}`",
    "/rest": rows(12),
    "/built": BUILT,
}
NEED_A_BROWSER = {
    "built": BUILT,
    "framed": '<iframe src="/built"></iframe>',
    "first_few": static(3, NEXT + '<script src="/rest.js"></script>'),
    "completed_inline": scripted("document.getElementById('list').innerHTML = rows(0, 12)", BEGUN + NEXT),
    "completed_by_a_file": static(9, NEXT + '<script src="/append.js"></script>'),
    "completed_by_a_request": static(9, NEXT + '<script src="/fetch.js"></script>'),
    "completed_by_a_late_file": static(9, NEXT + COUNTER.replace("/count.js", "/append.js")),
    "completed_by_a_bundle": static(9, NEXT + '<script src="/bundle.js"></script>'),
    "placeholders": static(9, NEXT + '<script src="/rest.js"></script>').replace(
        "</ul>", '<li class="card skeleton"></li>' * 3 + "</ul>"
    ),
    "menu_before_the_list": scripted(
        "$('aside').remove(); $('main').outerHTML = rows(0, 12)",
        "<aside>" + "".join(f'<p class="item">Link {n}</p>' for n in range(20)) + "</aside><main></main>",
    ),
    "later_page": static(1, '<ul></ul><a href="?page=1">Previous</a><script src="/rest.js"></script>'),
    "load_more": scripted(
        "", BEGUN + '<button class="disabled:faint" onclick="show(0, 12)">Load more</button>'
    ),
    "feed": static(9, '<style>li { height: 200px }</style><script src="/feed.js"></script>'),
}
NEED_NONE = {
    "static": static(12),
    "short_with_counter": static(3, COUNTER + '<script src="/count.js"></script>'),
    "long_with_menu": static(12, '<script src="/menu.js"></script>'),
    "last_page": static(
        2, '<p><a href="?page=1">Previous</a><a>Next</a></p><script src="/menu.js"></script>'
    ),
    "carousel": static(12, COUNTER + '<div class="carousel"><button>Next</button></div>'),
    "no_scripts": "<p>Nothing here",
    "only_data": '<script type="application/ld+json">{}</script><p>Nothing here',
    "forbidden": Reply(BUILT, status=403),
    "json": {"html": BUILT},
    "forged": Reply(static(12), headers={RENDERING_HEADER: "nonsense"}),
}


@pytest.fixture
def serve():
    """A site for each page, since what one page needs is remembered for its site."""
    with ExitStack() as stack:
        yield lambda pages: {
            name: stack.enter_context(Site({"/": page, **SCRIPTS})) for name, page in pages.items()
        }


@pytest.fixture
def no_browser(tmp_path):
    return {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}


def test_pages_that_need_a_browser_get_one_and_their_site_is_remembered(serve, tmp_path):
    sites = serve(NEED_A_BROWSER)
    jobs = {name: {"url": site.url()} for name, site in sites.items()}
    jobs["built"]["then"] = {"later": {"url": sites["built"].url("/built")}}
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings={"DEPTH_LIMIT": 1, "CONCURRENT_REQUESTS": 4})
    pages = by_name(result)
    assert {name: page["records"] for name, page in pages.items()} == dict.fromkeys(
        [*jobs, "later"], lamps(12)
    )
    assert all(page["already_read"] for page in pages.values())
    assert (sites["built"].hits("/"), sites["built"].hits("/built")) == (2, 1)
    assert result.stat("render/browser_starts") == 1


def test_a_crawl_that_needs_no_browser_does_not_even_import_playwright(serve, tmp_path):
    sites = serve(NEED_NONE | {"not_ours": BUILT, "never": BUILT, "never_by_meta": BUILT})
    jobs = {name: {"url": site.url()} for name, site in sites.items()}
    jobs["not_ours"]["plan"] = None
    jobs["never"]["plan"] = {"mode": "never"}
    jobs["never_by_meta"] |= {"plan": {"mode": "always"}, "meta": {MODE_KEY: "never"}}
    jobs["mistyped"] = {"url": sites["static"].url("/x"), "meta": {MODE_KEY: "yes"}}
    spider = SPIDER + "    def closed(self, reason): print('playwright' in __import__('sys').modules)"
    result = crawl(tmp_path, spider, jobs=jobs, settings={"HTTPERROR_ALLOW_ALL": True})
    pages = by_name(result)
    assert result.stdout == "False\n"
    assert pages.pop("mistyped")["error"] == "ValueError"
    assert {name: page["lack"] for name, page in pages.items() if page["lack"]} == {
        "never": "not_allowed",
        "never_by_meta": "not_allowed",
    }
    assert len(pages) == len(sites)


def test_renders_that_add_nothing_are_soon_given_up(site, tmp_path):
    prose = "<p>" + "We have no lamps at the moment. " * 10
    site.routes |= SCRIPTS | {f"/empty/{n}": prose + COUNTER for n in range(6)}
    site.routes |= {f"/short/{n}": static(3, '<script src="/menu.js"></script>') for n in range(6)}
    jobs = {path: {"url": site.url(path)} for path in site.routes if path not in SCRIPTS}
    jobs["shell"] = {"url": site.url("/built"), "priority": -1}
    jobs["/short/0"]["priority"] = 1
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings={"CONCURRENT_REQUESTS": 1})
    pages = by_name(result)
    assert result.stat("render/in_vain") <= 1 + 3
    assert not any(pages[f"/short/{n}"]["rendered"] for n in range(6))
    assert pages["shell"]["records"] == lamps(12)


def test_without_a_browser_the_crawl_goes_on_and_says_once_how_to_get_one(serve, tmp_path, no_browser):
    short = {name: NEED_A_BROWSER[name] for name in ("load_more", "feed", "completed_by_a_request")}
    perhaps = static(12, '<script src="/bundle.js"></script>')
    skeletons = "<header><nav><div>" + '<div class="inbox skeleton"></div>' * 2 + "</div></nav></header>"
    perhaps += skeletons
    sites = serve({"static": static(12), "perhaps": perhaps, "built": BUILT, "always": BUILT, **short})
    jobs = {name: {"url": site.url()} for name, site in sites.items()}
    jobs["always"]["plan"] = {"mode": "always"}
    result = crawl(tmp_path, SPIDER, jobs=jobs, env=no_browser)
    assert {name: (len(page["records"]), page["lack"]) for name, page in by_name(result).items()} == {
        "static": (12, ""),
        "built": (0, "missing"),
        "always": (0, "missing"),
        "perhaps": (12, ""),
        **dict.fromkeys(short, (9, "missing")),
    }
    assert result.log.count("needs a browser, but none is installed. Install Chromium") == 1
    assert result.stat("render/lacking/missing") == 5


def test_another_type_of_browser_is_not_looked_for_among_chromiums(site, tmp_path, no_browser):
    site.routes["/"] = BUILT
    (tmp_path / "chromium").write_text('#!/bin/sh\n: > "$0.ran"\n')
    (tmp_path / "chromium").chmod(0o755)
    jobs, settings = {"built": {"url": site.url()}}, {"PLAYWRIGHT_BROWSER_TYPE": "firefox"}
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings=settings, env=no_browser)
    assert "`playwright install firefox`" in result.log and not (tmp_path / "chromium.ran").exists()


def test_a_page_past_the_limits_goes_to_no_browser(site, tmp_path):
    site.routes["/"] = "<div>" * 1100 + "<script>document.body.innerHTML = 1</script>"
    result = crawl(tmp_path, spec="name,price:price", url=site.url())
    assert "depth limit" in result.log and site.hits("/") == 1


def test_the_setting_names_the_browser(site, tmp_path, chromium):
    site.routes["/"] = BUILT
    program = tmp_path / "my browser"
    program.write_text(f'#!/bin/sh\ntouch "$0.ran"\nexec "{chromium["executable_path"]}" "$@"\n')
    program.chmod(0o755)
    jobs = {"built": {"url": site.url()}}
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_BROWSER": program})
    assert by_name(result)["built"]["records"] == lamps(12)
    assert (tmp_path / "my browser.ran").exists()


def test_a_browser_that_cannot_run_is_reported(site, tmp_path):
    site.routes["/"] = BUILT
    jobs = {"built": {"url": site.url()}}
    wrong = crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_BROWSER": "/no/chromium"})
    assert "MODEL_SCRAPER_BROWSER is '/no/chromium', which is not a program" in wrong.log
    broken = crawl(tmp_path, SPIDER, jobs=jobs, settings={"MODEL_SCRAPER_BROWSER": shutil.which("false")})
    assert "needs a browser, but it did not start" in broken.log
    assert by_name(wrong)["built"]["lack"] == by_name(broken)["built"]["lack"] == "missing"


@pytest.mark.parametrize(
    "settings",
    [
        {"TWISTED_REACTOR": "twisted.internet.selectreactor.SelectReactor", "FORCE_CRAWLER_PROCESS": True},
        {"TWISTED_REACTOR_ENABLED": False},
    ],
)
def test_another_reactor_or_none_gets_plain_pages_and_the_reason(site, tmp_path, settings):
    site.routes["/"] = BUILT
    site.routes["/short"] = static(3, '<script src="/count.js"></script>')
    jobs = {"built": {"url": site.url()}, "short": {"url": site.url("/short")}}
    result = crawl(
        tmp_path, SPIDER, jobs=jobs, settings=settings, deprecated=["Twisted reactor", "FORCE_CRAWLER"]
    )
    assert by_name(result)["built"]["lack"] == "missing"
    assert by_name(result)["short"]["records"] == lamps(3)
    assert "TWISTED_REACTOR, the asyncio one" in result.log


def test_a_second_run_comes_from_the_cache_with_all_snapshots_and_no_browser(serve, tmp_path, no_browser):
    turning = scripted(
        "show(0, 6)", LIST + '<button onclick="show(6, 12); this.disabled = true">Next</button>'
    )
    failing = scripted("show(0, 12); ask('/fails')")
    sites = serve({"built": BUILT, "turning": turning, "always": BUILT, "failing": failing})
    sites["failing"].routes["/fails"] = Reply(status=500)
    jobs = {name: {"url": site.url()} for name, site in sites.items()}
    jobs["always"]["plan"] = {"mode": "always"}
    settings = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": tmp_path / "cache"}
    first = by_name(crawl(tmp_path, SPIDER, jobs=jobs, settings=settings))
    visits = [len(site.visits) for site in sites.values()]
    result = crawl(tmp_path, SPIDER, jobs=jobs, settings=settings, env=no_browser)
    second = by_name(result)
    for name in jobs:
        assert second[name]["records"] == first[name]["records"] == lamps(12)
    assert second["failing"]["shortfall"] == first["failing"]["shortfall"] is not None
    assert (second["turning"]["steps"], second["turning"]["stop"]) == (1, "end")
    assert [len(site.visits) for site in sites.values()] == visits
    assert "a browser" not in result.log and "JavaScript" not in result.log


def test_a_stale_render_is_not_asked_for_conditionally(site, tmp_path):
    fresh = Reply(BUILT, headers={"ETag": '"1"', "Cache-Control": "max-age=0"})
    site.routes["/"] = lambda visit: Reply(status=304) if "If-None-Match" in visit.headers else fresh
    settings = {
        "HTTPCACHE_ENABLED": True,
        "HTTPCACHE_DIR": tmp_path / "cache",
        "HTTPCACHE_POLICY": "scrapy.extensions.httpcache.RFC2616Policy",
    }
    for _ in range(2):
        pages = by_name(crawl(tmp_path, SPIDER, jobs={"built": {"url": site.url()}}, settings=settings))
        assert pages["built"]["records"] == lamps(12)
    assert any("If-None-Match" in visit.headers for visit in site.visits)


def test_small_categories_with_nothing_to_load_do_not_hide_a_large_one(site, tmp_path):
    sizes = [5, 4, 3, 2]
    site.routes |= {f"/?{n}": static(n, COUNTER + "<button>Load more</button>") for n in sizes}
    site.routes["/?large"] = NEED_A_BROWSER["load_more"]
    jobs = {}
    for name in reversed([*sizes, "large"]):
        jobs = {name: {"url": site.url(f"/?{name}"), "then": jobs}}
    result = crawl(tmp_path, SPIDER, jobs=jobs)
    assert result.stat("render/in_vain") == 3
    assert by_name(result)["large"]["records"] == lamps(12)


@pytest.mark.parametrize("how", ["onscroll", "$('button').onclick"])
def test_categories_of_just_one_full_batch_do_not_hide_a_longer_one(site, tmp_path, how):
    def category(visit):
        body = BEGUN + "<button>Load more</button>" * ("button" in how)
        return scripted(f"{how} = () => show(0, {visit.query['size']})", body, "li { height: 200px }")

    site.routes["*"] = category
    jobs = {}
    for name, size in enumerate([12, 9, 9, 9, 9]):
        jobs = {name: {"url": site.url(f"/c/{name}?size={size}"), "then": jobs}}
    assert by_name(crawl(tmp_path, SPIDER, jobs=jobs))["0"]["records"] == lamps(12)


def test_a_site_whose_scripts_add_nothing_costs_one_render_and_one_download_of_each(site, tmp_path):
    site.routes |= {"/bundle.js": "var a = 'h1'; " * 3000 + "document.querySelector(a).innerHTML = 1"}
    site.routes["*"] = static(12, NEXT + '<script src="/bundle.js"></script>')
    result = crawl(tmp_path, SPIDER, jobs={n: {"url": site.url(f"/list/{n}")} for n in range(6)})
    assert (result.stat("render/pages"), site.hits("/bundle.js")) == (1, 2)
    assert not any(page["rendered"] or page["shortfall"] for page in result.items)
