"""The site that stands in for https://shop.example in the manual's examples."""

from itertools import count
from urllib.parse import parse_qsl

from tests.support import shops
from tests.support.language_model import choosing, completion
from tests.support.site import Reply

SESSION = "8f14e45f"
_MENU = """<nav><a href="/lamps">Lamps</a> <a href="/chairs">Chairs</a> <a href="/about">About us</a></nav>
<form role="search" action="/search"><input type="search" name="q"></form>"""
_LOGIN = """<form method="post"><input type="hidden" name="csrf" value="c1">
<input name="username"><input type="password" name="password"><button>Log in</button></form>"""
_HEADLINES = [
    "The harbour reopens after the storm",
    "A new bridge will link the two old towns",
    "Bakers return to the market square",
    "Night trains are back on the coast line",
]
_PARAGRAPH = (
    "<p>The council met on Tuesday and agreed, after a long debate, that the work should start in spring. "
    "People who live nearby said that they had waited for years, and would believe it at step {}.</p>"
)


def _goods(kind, amount, first):
    goods = shops.products(amount, first)
    return [{**one, "name": f"{one['name'].rpartition(' ')[0]} {kind}"} for one in goods]


LAMPS, CHAIRS, STOOLS = _goods("Lamp", 30, 0), _goods("Chair", 16, 100), _goods("Stool", 7, 200)


def routes():
    lamps = shops.paged("/lamps", shops.in_pages(LAMPS, 12))
    days = count()
    return {
        "/": shops.page(_MENU + "<p>Lamps and chairs, made to last.</p>"),
        **lamps,
        "/lamps?page=1": lamps["/lamps"],
        **shops.paged("/chairs", shops.in_pages(CHAIRS, 12)),
        **{one["url"]: shops.product_page(one) for one in LAMPS + CHAIRS},
        "/stools": lambda visit: _stools(next(days)),
        "/search": _search,
        "/login": _login,
        "/orders": _orders,
        "/api/lamps": _api,
        "/news": _front_page(),
        **{f"/news/{number}": _story(title) for number, title in enumerate(_HEADLINES)},
        "/v1/chat/completions": lambda visit: completion(choosing()("")),
    }


def _stools(day):
    """From the second day on, one stool is cheaper, one is gone and one is new."""
    stools = [STOOLS[0], {**STOOLS[1], "price": 22.5}, *STOOLS[3:]] if day else STOOLS[:-1]
    return shops.page(shops.listing(stools))


def _search(visit):
    return shops.page(
        shops.listing([one for one in LAMPS + CHAIRS if visit.query["q"] in one["name"].lower()])
    )


def _login(visit):
    if dict(parse_qsl(visit.body.decode())) == {"csrf": "c1", "username": "ann", "password": "secret"}:
        return Reply("Welcome", headers={"Set-Cookie": f"sessionid={SESSION}"})
    return shops.page(_LOGIN)


def _orders(visit):
    if SESSION in visit.headers.get("Cookie", "") + visit.headers.get("Authorization", ""):
        return shops.page(shops.listing(CHAIRS[:5], layout=3))
    return Reply(status=302, headers={"Location": "/login"})


def _api(visit):
    number = int(visit.query.get("page", 1))
    results = [{"title": one["name"], "price": {"amount": one["price"]}} for one in LAMPS]
    return {"total": 30, "page": number, "per_page": 12, "results": shops.in_pages(results, 12)[number - 1]}


def _front_page():
    teasers = (
        f'<article><h2><a href="/news/{number}">{title}</a></h2><time>{number + 1} May 2026</time></article>'
        for number, title in enumerate(_HEADLINES)
    )
    return f'<html lang="en"><title>News</title><main>{"".join(teasers)}</main>'


def _story(title):
    text = "".join(map(_PARAGRAPH.format, range(6)))
    return f'<html lang="en"><title>{title}</title><article><h1>{title}</h1>{text}</article>'
