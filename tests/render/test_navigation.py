"""robots.txt and allowed_domains hold wherever the browser goes on to."""

import pytest

from tests.render.pages import LIST, lamps, rows, scripted
from tests.render.rig import SPIDER, by_name
from tests.support.crawl import crawl
from tests.support.site import Reply, Site

BUILT = scripted("show(0, 12)")
ROBOTS = Reply("User-agent: *\nDisallow: /private", headers={"Content-Type": "text/plain"})
WAYS = ("redirect", "script", "refresh", "frame", "button", "window")


def page(way, url):
    return {
        "redirect": Reply(status=302, headers={"Location": url}),
        "script": scripted(f"location.replace('{url}')"),
        "refresh": f'<meta http-equiv="refresh" content="0; url={url}">',
        "frame": f'<ul>{rows(3)}</ul><iframe src="{url}"></iframe>',
        "button": scripted("show(0, 3)", f"""{LIST}<button onclick="location = '{url}'">Next</button>"""),
        "window": scripted(f"show(0, 3); window.open('{url}')"),
    }[way]


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    routes = {"/robots.txt": ROBOTS, "*": BUILT}
    with Site(routes) as site, Site(routes) as sibling, Site(routes, host="127.0.0.2") as outside:
        targets = {
            "forbidden": site.url("/private"),
            "forbidden_next_door": sibling.url("/private"),
            "offsite": outside.url("/list"),
            "allowed": sibling.url("/list"),
        }
        pages = {f"/{way}/{name}": page(way, url) for way in WAYS for name, url in targets.items()}
        site.routes |= pages
        jobs = {path: {"url": site.url(path), "plan": {"mode": "always"}} for path in pages}
        spider = SPIDER + "    allowed_domains = ['127.0.0.1']"
        settings = {"ROBOTSTXT_OBEY": True, "CONCURRENT_REQUESTS_PER_DOMAIN": 4}
        result = crawl(tmp_path_factory.mktemp("navigation"), spider, jobs=jobs, settings=settings)
        yield by_name(result), site, sibling, outside


def test_nothing_that_is_forbidden_is_asked_for(crawled):
    _, site, sibling, outside = crawled
    assert (site.hits("/private"), sibling.hits("/private"), outside.visits) == (0, 0, [])


@pytest.mark.parametrize("target", ["forbidden", "forbidden_next_door", "offsite"])
def test_a_page_that_only_leads_there_is_ignored_and_another_keeps_its_records(crawled, target):
    pages = {way: crawled[0][f"/{way}/{target}"] for way in WAYS}
    assert [pages[way]["error"] for way in ("redirect", "script", "refresh")] == ["IgnoreRequest"] * 3
    assert [pages[way]["records"] for way in ("frame", "button", "window")] == [lamps(3)] * 3
    assert [way for way in WAYS if pages[way].get("shortfall")] == ["button"]


@pytest.mark.parametrize("way", WAYS[:-1])
def test_what_is_allowed_is_read(crawled, way):
    assert crawled[0][f"/{way}/allowed"]["records"] == lamps(12)


def test_a_page_that_goes_on_while_it_is_first_read_needs_no_retry(tmp_path):
    with Site({"*": BUILT}) as site:
        site.routes |= {f"/hop/{hop}": page("script", f"/hop/{hop + 1}") for hop in range(6)}
        jobs = {str(n): {"url": site.url(f"/hop/0?n={n}"), "plan": {"mode": "always"}} for n in range(6)}
        result = crawl(tmp_path, SPIDER, jobs=jobs, settings={"RETRY_ENABLED": False})
    assert [item.get("records") for item in by_name(result).values()] == [lamps(12)] * 6


@pytest.mark.parametrize("way", ["script", "refresh"])
def test_a_loop_of_redirects_is_cut_short_and_not_retried(tmp_path, way):
    with Site({"/here": page(way, "/there"), "/there": page(way, "/here")}) as site:
        result = crawl(
            tmp_path, SPIDER, jobs={"loop": {"url": site.url("/here"), "plan": {"mode": "always"}}}
        )
    assert by_name(result)["loop"].get("error") == "IgnoreRequest"
    assert site.hits("/here") + site.hits("/there") == 1 + 20


def test_frames_and_clicks_do_not_add_up_to_a_loop(tmp_path):
    def turn(number):
        button = "<button>Next</button>" * (number < 22)
        frames = "".join(f'<iframe src="/advert?n={n}"></iframe>' for n in range(22)) * (number == 0)
        code = f"show({3 * number}, {3 * number + 3}); onclick = () => location = '/{number + 1}'"
        return scripted(code, LIST + button + frames)

    with Site({"/advert": "<p>Sale", **{f"/{number}": turn(number) for number in range(23)}}) as site:
        result = crawl(tmp_path, SPIDER, jobs={"list": {"url": site.url("/0"), "plan": {"mode": "always"}}})
    assert by_name(result)["list"]["records"] == lamps(3 * 23)
