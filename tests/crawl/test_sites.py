"""`scope=site`: from any page to each of the site's records, once."""

import json
import signal
from contextlib import ExitStack
from threading import Event

import pytest

from tests.support.crawl import FAILED, Crawl, crawl
from tests.support.department_store import DepartmentStore, bullets, link
from tests.support.processes import kill
from tests.support.redis_server import redis_server
from tests.support.shops import (
    SPEC,
    as_found,
    in_pages,
    listing,
    page,
    paged,
    product_page,
    products,
    scripted,
    sku,
)
from tests.support.site import Reply, Site


def ordered(records):
    return sorted(records, key=lambda record: record["url"])


def menu(*paths):
    return f"<nav>{bullets((link(path, path[1:].title()) for path in paths), 'menu')}</nav>"


class Held:
    """The shop, which holds its answers back from some request on until it is let go."""

    def __init__(self, shop, site, after):
        self.waiting, self.go = 0, Event()
        self._shop, self._site, self._after = shop, site, after
        site.routes["*"] = self._answer

    def _answer(self, visit):
        if len(self._site.visits) > self._after:
            self.waiting += 1
            self.go.wait(300)
        return self._shop.answer(visit)


@pytest.mark.parametrize("seed", [0, 2, 3, 7])
def test_every_product_comes_once_in_few_requests_and_nothing_acts(tmp_path, site, seed):
    shop = DepartmentStore(seed)
    site.routes["*"] = shop.answer
    start = shop.products[50]["url"] if seed == 2 else "/magazine/tag/topic1" if seed == 3 else "/"
    result = crawl(tmp_path, spec=SPEC, url=site.url(start), scope="site")
    assert ordered(result.items) == ordered(as_found(shop.products, site))
    assert shop.acted == [] and len(site.visits) <= 2 * shop.list_pages + 30
    assert result.status == 0 and " explored " in result.log and " last_page " in result.log


def test_a_record_comes_from_the_list_that_shows_most_of_it(tmp_path, site):
    """The first lists lack a field, and each links to a record through its own department."""
    records = [record | {"stock": 3 + 7 * n} for n, record in enumerate(products(30))]

    def through(folder, shown):
        return [one | {"url": f"/{folder}/products/item-{one['stock']}"} for one in shown]

    rows = (
        f"<tr><td>{link(r['url'], r['name'])}<td>${r['price']:.2f}<td>{r['stock']}"
        for r in through("all", records[:24])
    )
    site.routes = {
        "/": page(menu("/lamps", "/sale", "/more") + listing(through("home", records[:4]), 1)),
        "/more": page(link("/stock", "Stock list")),
        "/stock": page(f"<table><tr><th>Product<th>Price<th>Stock{''.join(rows)}</table>"),
        **paged("/lamps", in_pages(through("lamps", records[:16]), 8)),
        **paged("/sale", in_pages(through("sale", records[10:]), 10)),
    }
    result = crawl(tmp_path, spec="name,price:price,stock:int?,url:url", url=site.url(), scope="site")
    expected = [(r["name"], r["price"], r["stock"] if n < 24 else None) for n, r in enumerate(records)]
    assert sorted((r["name"], r["price"], r["stock"]) for r in result.items) == sorted(expected)


def test_with_no_link_in_the_spec_twins_stay_two_and_repeats_go(tmp_path, site):
    records = products(20)
    records[15] = records[2] | {"url": "/p/15"}
    bare = "".join(f"<tr><td>{r['name']}<td>${r['price']:.2f}" for r in records[3:14])
    site.routes = {
        "/": page(menu("/one", "/two", "/prices")),
        "/one": page(listing(records[:12])),
        "/two": page(listing(records[8:])),
        "/prices": page(f"<table><tr><th>Product<th>Price{bare}</table>"),
    }
    result = crawl(tmp_path, spec="name,price:price", url=site.url(), scope="site")
    assert sorted(result.column("name")) == sorted(record["name"] for record in records)


def test_it_stays_on_the_site_sends_only_get_and_says_what_it_lost(tmp_path, site):
    records = products(40)
    form = '<form method=post action="/posted"><button name=page value=2>Next</button></form>'
    with Site({"*": page(listing(records[30:]))}) as away:
        site.routes = {
            "/": page(
                menu("/lamps", "/away", "/leaving", "/posted", "/down") + link(away.url("/all"), "All")
            ),
            "/away": Reply(status=302, headers={"Location": away.url("/all")}),
            "/leaving": Reply(status=302, headers={"Location": "/logout"}),
            "/posted": page(listing(records[20:30]) + form),
            "/down": Reply(status=500),
            **paged("/lamps", in_pages(records[:20], 10)),
        }
        result = crawl(tmp_path, spec=SPEC, url=site.url(), scope="site", settings={"RETRY_ENABLED": False})
    assert ordered(result.items) == ordered(as_found(records[:30], site))
    assert (
        away.visits == [] and not site.hits("/logout") and {visit.method for visit in site.visits} == {"GET"}
    )
    assert (
        result.status == FAILED
        and "sends only GET" in result.log
        and "/down: the server answered with 500" in result.log
    )


def test_details_and_a_seen_file_work_as_in_any_crawl_and_a_members_page_is_no_loss(tmp_path, site):
    records = products(16)
    site.routes = {record["url"]: product_page(record) for record in records} | {
        "/": page(menu("/one", "/two", "/members")),
        "/one": page(listing(records[:10])),
        "/two": page(listing(records[6:15])),
        "/members": Reply(status=403),
    }
    spec = {**SPEC, "detail": {"link": "url", "attributes": {"sku": "string"}}}
    first = crawl(tmp_path, spec=spec, url=site.url(), scope="site", seen="seen.db")
    assert sorted(first.column("sku")) == sorted(map(sku, records[:15])) and site.hits("/p/8") == 1
    assert first.status == 0 and "/members: blocked with 403" in first.log
    site.routes |= {"/one": page(listing(records[8:])), "/two": page(listing(records[:9]))}
    assert crawl(tmp_path, spec=spec, url=site.url(), scope="site", seen="seen.db").column("sku") == [
        sku(records[15])
    ]


def test_a_sitemap_leads_to_lists_that_no_link_does_and_a_browser_reads_them(tmp_path, site):
    records = products(16)
    urls = "".join(f"<url><loc>{site.url(path)}</loc></url>" for path in ("/c/a", "/c/b", "/c/a?sort=name"))
    site.routes = {
        "/": page("<p>Welcome"),
        "/robots.txt": f"Sitemap: {site.url('/index.xml')}",
        "/index.xml": f"<sitemapindex><sitemap><loc>{site.url('/lists.xml')}</loc></sitemap></sitemapindex>",
        "/lists.xml": f"<urlset>{urls}</urlset>",
        "/c/a": page(scripted(listing(records[:8]))),
        "/c/b": page(scripted(listing(records[8:])) + link("/leaving", "More")),
        "/leaving": page("<script>location = '/logout'</script>"),
    }
    result = crawl(tmp_path, spec=SPEC, url=site.url(), scope="site")
    assert site.hits("/leaving") and not site.hits("/logout")
    assert ordered(result.items) == ordered(as_found(records, site)) and not site.hits("/c/a?sort=name")


def test_a_site_with_no_such_records_is_left_soon_with_what_was_seen(tmp_path, site):
    shop = DepartmentStore(0)
    site.routes["*"] = shop.answer
    result = crawl(tmp_path, spec="flight,departure:date,seats:int", url=site.url(), scope="site")
    assert (result.items, result.status, shop.acted) == ([], FAILED, []) and len(site.visits) <= 110
    assert "no list of such records on" in result.log and "/magazine (" in result.log


def test_the_budget_ends_it_and_says_so(tmp_path, site):
    site.routes["*"] = DepartmentStore(1).answer
    result = crawl(tmp_path, spec=SPEC, url=site.url(), scope="site", max_pages=25)
    assert len(site.visits) - site.hits("/robots.txt") <= 25 and len(result.items) > 30
    assert result.status == 0 and "it reached its limit of 25 pages" in result.log


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_job_goes_on_where_it_stopped(tmp_path, site, how):
    shop = DepartmentStore(1)
    held = Held(shop, site, after=25)
    job = {
        "spec": SPEC,
        "url": site.url(),
        "scope": "site",
        "settings": {"JOBDIR": "job"},
        "options": ["-O", "all.json"],
    }
    with Crawl(tmp_path, **job) as running:
        running.wait_for(lambda: held.waiting)
        running.process.send_signal(how)
        running.wait_for(lambda: how == signal.SIGKILL or "Received SIGINT" in running.log)
        held.go.set()
        running.process.wait()
    assert crawl(tmp_path, **job).status == 0
    assert ordered(json.loads((tmp_path / "all.json").read_text())) == ordered(as_found(shop.products, site))
    assert len(site.visits) <= 2 * shop.list_pages + 30


def test_workers_share_a_site_and_outlive_one_of_them(tmp_path, site):
    shop = DepartmentStore(1)
    held = Held(shop, site, after=20)
    spec = {**SPEC, "webpages": [{"url": site.url(), "output": "all.json"}]}
    with ExitStack() as stack:
        settings = {"REDIS_URL": stack.enter_context(redis_server(tmp_path)), "CONCURRENT_REQUESTS": 2}
        job = {"spec": spec, "scope": "site", "run": "shop", "settings": settings}
        workers = [stack.enter_context(Crawl(tmp_path, **job)) for _ in range(3)]
        for worker in workers:
            worker.wait_for(lambda worker=worker: held.waiting and "Crawled 0 pages" in worker.log)
        kill(workers[0].process)
        held.go.set()
        results = [worker.finish() for worker in workers[1:]]
    assert ordered(json.loads((tmp_path / "all.json").read_text())) == ordered(as_found(shop.products, site))
    assert [result.status for result in results] == [0, 0] and len(site.visits) <= 2 * shop.list_pages + 30
