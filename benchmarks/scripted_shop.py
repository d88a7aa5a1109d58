"""The loopback shop of the rendering benchmarks, whose every list a script builds."""

import time
from contextlib import contextmanager

from tests.support.site import Reply, Site

PRODUCTS = 30  # on a page, each with a picture
SPEC = {"attributes": {"name": "string", "price": "price", "url": "url", "image": "image"}}

_LATENCY = 0.03
_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="120"><circle r="90"/></svg>'
_COLOURS = ("Amber", "Slate", "Ivory", "Cobalt", "Moss", "Coral", "Walnut")
_THINGS = ("desk lamp", "reading chair", "wall clock", "oak shelf", "wool rug")
_PAGE = """<!DOCTYPE html><html lang="en"><title>Shop</title>
<style>
  @font-face { font-family: Shop; src: url(/font.woff2) }
  body { font-family: Shop, sans-serif }
  #list { display: grid; grid-template-columns: repeat(5, 1fr) }
</style>
<script async src="TRACKER"></script>
<nav><a href="/">Home</a> <a href="/about">About</a></nav><h1>Furniture</h1><div id="list"></div>
<script>
  fetch("/api" + location.search).then((answer) => answer.json()).then((products) => {
    document.getElementById("list").innerHTML = products.map((p) => `<article>
      <img src="/picture.svg?id=${p.id}" width="120" height="120" alt="">
      <h2><a href="/product/${p.id}">${p.name}</a></h2><p class="price">$${p.price}</p></article>`).join("");
  });
</script>"""


def products(page):
    return [
        {"id": n, "name": f"{_COLOURS[n % 7]} {_THINGS[n % 5]} M{n}", "price": f"{9 + n * 37 % 400}.95"}
        for n in range(page * PRODUCTS, (page + 1) * PRODUCTS)
    ]


def check(items, pages):
    """Every product exactly once, with its price."""
    expected = sorted((p["name"], float(p["price"])) for page in range(pages) for p in products(page))
    if sorted((item["name"], item["price"]) for item in items) != expected:
        names = {item["name"] for item in items}
        missed = [page for page in range(pages) if products(page)[0]["name"] not in names]
        raise SystemExit(f"got {len(items)} records of {len(expected)}, and missed pages {missed}")


@contextmanager
def serve(folder, pages, tracker_seconds):
    """Gives the site, and the path of a file that lists its pages."""

    def after(seconds, answer):
        return lambda visit: time.sleep(seconds) or answer(visit)

    with Site({"*": after(tracker_seconds, lambda visit: "")}, host="127.0.0.2") as tracker, Site() as site:
        site.routes |= {
            "/list": after(_LATENCY, lambda visit: _PAGE.replace("TRACKER", tracker.url("/track.js"))),
            "/api": after(_LATENCY, lambda visit: products(int(visit.query["page"]))),
            "/picture.svg": after(_LATENCY, lambda visit: _PICTURE),
            "/font.woff2": after(_LATENCY, lambda visit: Reply(bytes(40_000))),
        }
        urls = folder / "urls.txt"
        urls.write_text("".join(site.url(f"/list?page={page}\n") for page in range(pages)))
        yield site, urls


def settings(concurrency):
    return {
        "CONCURRENT_REQUESTS": concurrency,
        "CONCURRENT_REQUESTS_PER_DOMAIN": concurrency,
        "MODEL_SCRAPER_RENDER_TABS": concurrency,
        "ROBOTSTXT_OBEY": False,
        "LOG_LEVEL": "ERROR",
    }
