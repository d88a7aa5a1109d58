"""A user's own log-in reaches their site, and nothing else."""

import json

import pytest
import redis
from scrapy.settings import Settings

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.sites.login import Login
from tests.cli.command import QUICK, SHORT, lines, run
from tests.support.crawl import FAILED, crawl
from tests.support.redis_server import redis_server
from tests.support.shops import SPEC, in_pages, listing, page, paged, products, scripted
from tests.support.site import Reply, Site

RECORDS = products(18)
SESSION, KEY = "s3ss10n-0123456789", "k3y-9876543210"
FORM = "<title>Sign in</title><form method=post><input name=user><input type=password name=pw></form>"


def for_members(answer):
    def check(visit):
        is_member = f"sid={SESSION}" in (visit.headers["Cookie"] or "")
        return answer if is_member else Reply(status=302, headers={"Location": "/in"})

    return check


def read(**settings):
    return Login.read(Settings({f"MODEL_SCRAPER_{name}": value for name, value in settings.items()}))


def all_that_was_sent(site):
    return " ".join(f"{visit.target} {visit.headers}" for visit in site.visits)


def test_a_log_in_goes_to_its_origin_alone_and_is_written_nowhere(tmp_path, site):
    echoing = [record | {"url": f"{record['url']}?s={SESSION}"} for record in RECORDS[:6]]
    retried = iter([Reply(status=503), page(listing(RECORDS[6:12]), "/list?page=3")])
    with Site({"/list?page=3": page(listing(RECORDS[12:]))}) as other_port:
        site.routes = {
            "/list": for_members(page(listing(echoing), "/list?page=2")),
            "/list?page=2": lambda visit: for_members(next(retried))(visit),
            "/list?page=3": Reply(status=302, headers={"Location": other_port.url("/list?page=3")}),
        }
        settings = {"LOG_LEVEL": "DEBUG", "COOKIES_DEBUG": True, "JOBDIR": "job", "HTTPCACHE_ENABLED": True}
        login = {"cookie": f"sid={SESSION}; theme=dark", "header": f"X-Api-Key: {KEY}"}
        result = crawl(tmp_path, spec=SPEC, url=site.url("/list"), settings=settings, **login)
    assert result.column("name") == [record["name"] for record in RECORDS]
    assert {visit.headers["X-Api-Key"] for visit in site.visits} == {KEY}
    written = [file.read_bytes().decode("latin-1") for file in tmp_path.rglob("*") if file.is_file()]
    for text in (all_that_was_sent(other_port), *written):
        assert SESSION not in text and KEY not in text


def test_redis_is_never_sent_the_log_in(tmp_path, site):
    pages = paged("/list", in_pages(RECORDS, 6))
    site.routes = {path: for_members(html) for path, html in pages.items()}
    login = {"cookie": f"sid={SESSION}", "header": f"X-Api-Key: {KEY}"}
    with redis_server(tmp_path) as url, redis.from_url(url) as client:
        client.config_set("appendonly", "yes")  # every write is then kept in a file
        result = crawl(
            tmp_path, spec=SPEC, url=site.url("/list"), run="r", settings={"REDIS_URL": url}, **login
        )
    written = b"".join(file.read_bytes() for file in tmp_path.rglob("*.aof") if file.is_file())
    assert len(result.items) == len(RECORDS) and b"/list?page=2" in written
    assert SESSION.encode() not in written and KEY.encode() not in written


def test_a_rendered_page_has_the_log_in_and_what_it_loads_elsewhere_has_not(tmp_path, site):
    with Site({"*": ""}, host="127.0.0.2") as away:
        script = f"""<script src="{away.url("/a.js")}"></script><script src="/moved.js"></script>
        <div id=app></div><script>fetch("/rows").then(r => r.text()).then(t => app.innerHTML = t)</script>"""
        site.routes = {
            "/list": for_members(page(script)),
            "/rows": for_members(listing(RECORDS)),
            "/moved.js": Reply(status=302, headers={"Location": away.url("/b.js")}),
        }
        done = run(
            tmp_path,
            "crawl",
            SHORT,
            site.url("/list"),
            "--cookie",
            f"sid={SESSION}",
            "-H",
            f"X-Key: {KEY}",
            *QUICK,
        )
    assert len(lines(done.stdout)) == len(RECORDS)
    assert {visit.headers["X-Key"] for visit in site.visits if visit.path == "/rows"} == {KEY}
    sent = all_that_was_sent(away)
    assert "/a.js" in sent and "/b.js" in sent and SESSION not in sent and KEY not in sent


def test_a_file_gives_each_site_its_own_cookies_and_a_header_goes_to_the_first(tmp_path, site):
    with Site({"/list": page(listing(RECORDS[6:]))}, host="127.0.0.2") as second:
        site.routes["/list"] = for_members(page(listing(RECORDS[:6])))
        rows = [(site.host, "sid", SESSION), (second.host, "own", "two"), (".bank.example", "pin", "1234")]
        text = "".join(
            f"#HttpOnly_{host}\tFALSE\t/\tFALSE\t0\t{name}\t{value}\r\n" for host, name, value in rows
        )
        (tmp_path / "cookies.txt").write_text(text)
        spider = f"""
        import scrapy
        from model_scraper import ModelSpiderMixin

        class Shop(ModelSpiderMixin, scrapy.Spider):
            name, spec, start_urls = "shop", {SPEC}, {[site.url("/list"), second.url("/list")]}
            custom_settings = {{
                "MODEL_SCRAPER_COOKIES": "cookies.txt",
                "MODEL_SCRAPER_HEADER": {{"X-Key": "{KEY}", "Accept-Language": "cs"}},
                "COOKIES_ENABLED": False,
            }}
        """
        assert len(crawl(tmp_path, spider).items) == len(RECORDS)
    sent = [
        [visit.headers[name] for name in ("Cookie", "X-Key", "Accept-Language")]
        for visit in site.visits + second.visits
    ]
    assert sent == [[f"sid={SESSION}", KEY, "cs"], ["own=two", None, "cs"]]


def test_a_start_page_that_leads_to_a_log_in_form_names_the_flag(tmp_path, site):
    site.routes = {"/list": for_members(scripted("")), "/in": FORM, "/shut": Reply(FORM, status=403)}
    (tmp_path / "urls.txt").write_text(f"{site.url('/list')}\n{site.url('/shut')}")
    result = crawl(tmp_path, spec=SPEC, urls="urls.txt")
    warnings = [line for line in result.log.splitlines() if "WARNING" in line]
    assert len(warnings) == 2 and all("login form" in line and "--cookie" in line for line in warnings)
    assert result.status == FAILED and {visit.method for visit in site.visits} == {"GET"}


def test_with_no_spec_a_log_in_form_and_robots_txt_are_named_too(tmp_path, site):
    site.routes = {"/list": for_members(""), "/in": FORM, "/robots.txt": "User-agent: *\nDisallow: /own"}
    assert "--cookie" in run(tmp_path, "crawl", site.url("/list"), *QUICK).stderr
    assert "ROBOTSTXT_OBEY" in run(tmp_path, "crawl", site.url("/own"), *QUICK).stderr


EXPORTS = {
    "curl": "# Netscape HTTP Cookie File\n\n#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t0\tsid\ta=b\n",
    "spaces": ".shop.example  TRUE  /  TRUE  0  sid  a=b",
    "extension": json.dumps([{"domain": "shop.example", "hostOnly": False, "name": "sid", "value": "a=b"}]),
    "playwright": json.dumps(
        {"cookies": [{"domain": ".shop.example", "name": "sid", "value": "a=b", "expires": -1}]}
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("export", EXPORTS)
def test_a_file_of_cookies_is_read_as_it_was_exported(tmp_path, export, encoding):
    (tmp_path / "file").write_text(EXPORTS[export], encoding)
    [cookie] = read(COOKIES=tmp_path / "file").cookies
    assert (cookie.name, cookie.value, cookie.expires) == ("sid", "a=b", 0)
    assert cookie.is_for("www.shop.example") and not cookie.is_for("myshop.example")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"COOKIE": "SECRET"}, "NAME=VALUE"),
        ({"COOKIE": ["a=1\r\nX-Evil: SECRET"]}, "NAME=VALUE"),
        ({"COOKIES": "sid=SECRET"}, "use --cookie"),
        ({"HEADER": "Bearer SECRET"}, "Name: value"),
        ({"HEADER": ["X-Key: SECRET\r\nX-Evil: 1"]}, "on one line"),
    ],
)
def test_a_bad_log_in_is_refused_and_not_shown(settings, words):
    with pytest.raises(SetupError, match=words) as refusal:
        read(**settings)
    assert "SECRET" not in str(refusal.value)
