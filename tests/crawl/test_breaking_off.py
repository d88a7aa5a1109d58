"""A list is whole only when something shows that it ended. One crawl reads lists that end in every way."""

from urllib.parse import parse_qsl

import pytest

from tests.support.crawl import FAILED, crawl
from tests.support.shops import SPEC, in_pages, listing, page, products
from tests.support.site import Reply, Site

GONE, DOWN = Reply("Not found", status=404), Reply("Down", status=503)
OFFERS = products(2, 900)


def to(target):
    return Reply(status=302, headers={"Location": target})


def the_page_before(visit):
    """Stands for a site that gives its last page for any number past it."""


# The records on each page, what the page after them answers, and what each page says of the list's size.
WHOLE = {
    "no-next-link": ([5, 5, 5], None, ""),
    "short-then-404": ([5, 5, 2], GONE, ""),
    "short-then-empty": ([5, 5, 2], page("<p>Hm.</p>"), ""),
    "short-then-first-page": ([5, 5, 2], to("PATH"), ""),
    "total-then-404": ([5, 5], GONE, "{first}–{last} of 10 results"),
    "total-then-503": ([5, 5], DOWN, "10 products"),
    "pages-then-empty": ([5, 5], page(""), "Seite {page} von 2"),
    "says-no-more": ([5, 5], page("<p>No more products.</p>", "PATH?page=4"), ""),
    "empty-list": ([5, 5], page(listing([])), ""),
    "last-page-again": ([5, 5, 5], the_page_before, ""),
    "per-page": ([5, 4], None, "5 items"),
}
BROKEN = {
    "404": ([5, 5], GONE, "", "answered with 404"),
    "503-after-short": ([5, 5, 2], DOWN, "", "answered with 503"),
    "loop": ([5, 5], to("PATH?page=3"), "", "redirections"),
    "first-page": ([5, 5], to("PATH"), "", "not a later page"),
    "login": ([5, 5], to("/login?back=3"), "", "/login"),
    "home": ([5, 5], to("/home"), "", "not a later page"),
    "ignores-page": ([5], the_page_before, "", "only duplicates"),
    "block": ([5, 5], page("<p>Vennligst bekreft at du er et menneske.</p>"), "", "no records on"),
    "block-after-short": ([5, 5, 2], page("<p>Too many requests. Please try again.</p>"), "", "no records"),
    "promoted": ([5, 5], page("<p>Something went wrong.</p>" + listing(OFFERS)), "", '"went wrong"'),
    "promoted-elsewhere": ([5, 5], page(listing(OFFERS).replace("products", "teaser")), "", "not where"),
    "other-heading": (
        [5, 5],
        page(listing(products(2, 910))).replace("All products", "Hoppsan"),
        "",
        "heading",
    ),
    "pager-gone": (
        [5, 5],
        page(listing(products(2, 920))),
        '<a href="?page=1">Previous</a>',
        "no pagination",
    ),
    "error-at-start": ([3], None, "Something went wrong. Try these instead", '"went wrong"'),
    "past-the-pagers-numbers": ([5, 5], DOWN, '<b>1</b> <a href="?page=2">2</a>', "answered with 503"),
    "more-than-stated": ([5, 5], DOWN, "7 products", "answered with 503"),
    "total-unreached": ([5], None, "1–5 of 30 results", "has 30 entries, and 5 were read"),
    "pages-unreached": ([5, 5], None, "Page {page} of 3", "has 3 pages, and 2 were read"),
    "half-of-each-page": ([5, 5], None, "20 products", "has 20 entries, and 10 were read"),
    "short-but-more-stated": ([5, 2], GONE, "{first} - {last} sur 25", "has 25 entries, and 7 were read"),
}


def records_of(name):
    return products(sum((WHOLE | BROKEN)[name][0]), 20 * list(WHOLE | BROKEN).index(name))


def routes_of(name, sizes, after, says, *_):
    path, records, routes, first = f"/{name}", records_of(name), {}, 0
    for number, size in enumerate(sizes, 1):
        stated = says.format(page=number, first=first + 1, last=first + size)
        onward = f"{path}?page={number + 1}" if after or number < len(sizes) else None
        body = f"<p>{stated}</p>{listing(records[first : first + size])}"
        routes[f"{path}?page={number}" if first else path] = latest = page(body, onward)
        first += size
    if isinstance(after, Reply) and after.headers:
        after = to(after.headers["Location"].replace("PATH", path))
    after = latest if after is the_page_before else after
    routes[f"{path}?page={len(sizes) + 1}"] = after.replace("PATH", path) if isinstance(after, str) else after
    return routes


def posted(visit):
    fields = dict(parse_qsl(visit.body.decode()))
    number = int(fields["page"]) if fields.get("ticket") == "t1" else 1
    button = f'<button name="page" value="{number + 1}"{" disabled" * (number == 3)}>Next</button>'
    form = f'<form method="post"><input type="hidden" name="ticket" value="t1">{button}</form>'
    return page(listing(in_pages(products(15, 700), 5)[number - 1]) + form)


@pytest.fixture(scope="module")
def ended(tmp_path_factory):
    refresh = '<meta http-equiv="refresh" content="5; url=/refresh?at=1"><title>'
    sold_out = listing(products(8, 820)).replace(f"${products(1, 822)[0]['price']:.2f}", "Sold out")
    routes = {
        "/login": page("<form><p>Who are you?</p><input type=password></form>"),
        "/home": page(listing(products(6, 950))),
        "/form": posted,
        "/moved": page(listing(products(5, 860)), "/moved?page=2"),
        "/moved?page=2": to("/moved-from5"),
        "/moved-from5": page(listing(products(3, 865))),
        "/refresh": page(listing(products(5, 800))).replace("<title>", refresh),
        "/left-out": page(f"<p>1-8 of 8</p>{sold_out}"),
        "/middle?page=3": page(f"<p>25 results</p>{listing(products(5, 840))}"),
    }
    starts = [
        "/moved",
        "/form",
        "/refresh",
        "/left-out",
        "/middle?page=3",
        *(f"/{name}" for name in WHOLE | BROKEN),
    ]
    for name, case in (WHOLE | BROKEN).items():
        routes |= routes_of(name, *case)
    with Site(routes) as site:
        spec = {**SPEC, "webpages": [site.url(path) for path in starts]}
        result = crawl(tmp_path_factory.mktemp("ended"), spec=spec, settings={"LOG_LEVEL": "WARNING"})
        result.site = site
        yield result


def warnings_of(result, path):
    return [line for line in result.log.splitlines() if f"The list at {result.site.url(path)} " in line]


@pytest.mark.parametrize("name", WHOLE)
def test_a_list_that_shows_its_end_raises_no_alarm(ended, name):
    assert warnings_of(ended, f"/{name}") == []


@pytest.mark.parametrize("name", BROKEN)
def test_any_other_broke_off(ended, name):
    (line,) = warnings_of(ended, f"/{name}")
    assert "is incomplete after" in line and BROKEN[name][3] in line


def test_what_was_read_comes_out_and_what_stood_in_does_not(ended):
    names = [record["name"] for name in WHOLE | BROKEN for record in records_of(name)]
    others = [*products(15, 700), *products(5, 800), *products(2, 820), *products(5, 823), *products(5, 840)]
    others += products(8, 860)
    doubtful = [*OFFERS, *products(2, 910), *products(2, 920)]
    assert sorted(ended.column("name")) == sorted(names + [record["name"] for record in others + doubtful])


def test_nothing_else_is_reported(ended):
    assert (ended.status, ended.stat("broke_off")) == (FAILED, len(BROKEN))
    assert ended.site.hits("/refresh") == 1


def test_a_limit_says_that_it_cut_the_list_and_is_no_failure(tmp_path, site):
    site.routes = routes_of("no-next-link", *WHOLE["no-next-link"])
    result = crawl(tmp_path, spec=SPEC, url=site.url("/no-next-link"), settings={"DEPTH_LIMIT": 1})
    assert (result.status, len(result.items)) == (0, 10)
    assert "was stopped early: its next page was not fetched: it is deeper than DEPTH_LIMIT" in result.log
