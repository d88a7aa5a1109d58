"""The JSON behind a rendered list adds to it only where the page bears it out."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.support.crawl import crawl
from tests.support.site import Site

SPEC = "name,price:price,stock:int?"
SECRETS = {"accessToken": "s3cr3t-1", "password_hash": "s3cr3t-2", "manage": "/m?api_key=s3cr3t-3"}
PAGE = """<!DOCTYPE html><html lang="en"><title>Shop</title><main><h1>Lamps</h1><div id="list"></div>{}</main>
<script>const card = (r) => `<article><h3>${{r.name}}</h3><p class="price">$${{{}}}</p></article>`;
const show = (rows) => document.querySelector("#list").innerHTML = rows.map(card).join("");
const get = (query) => fetch("/api?key=s3cr" + "3t-6" + query).then(reply => reply.json());
fetch("/me"); {}</script>"""
PLAIN, DOLLARS = "r.price.toFixed(2)", "(r.price / 100).toFixed(2)"
TURNS = """let n = 0; const turn = () => get(`&from=${n}`).then(d => { show(d.rows); n += 10;
    document.querySelector("button").disabled = n == 30 });
    turn(); document.querySelector("button").onclick = turn"""
# A shop's extra markup, its price and its script; and the lamps that it has.
SHOPS = {
    "hidden": ("", PLAIN, "get('').then(d => show(d.rows))", range(30)),
    "filtered": ("", PLAIN, "get('').then(d => show(d.rows.filter(r => r.stock % 3 == 0)))", range(0, 30, 3)),
    "cents": ("", DOLLARS, "get('').then(d => show(d.rows))", range(30)),
    "turned": ("<button>Next</button>", PLAIN, TURNS, range(30)),
    "counted": (
        "<p>Showing 1–10 of 30 results</p>",
        PLAIN,
        "get('').then(d => show(d.rows.slice(0, 10)))",
        range(30),
    ),
}


def api(shop):
    def answer(visit):
        start = int(visit.query.get("from", 0))
        rows = [
            {"name": f"Brass {shop} lamp M{n}", "price": (n + 10.5) * (100 if shop == "cents" else 1)}
            | {"stock": 300 + n, **SECRETS}
            for n in range(start, start + 10 if "from" in visit.query else 30)
        ]
        return {"session": "s3cr3t-4", "rows": rows}

    return answer


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shops")
    with ExitStack() as stack:
        routes = (
            {"/": PAGE.format(*parts[:3]), "/api": api(shop), "/me": [{"name": "s3cr3t-5", "stock": 1}] * 3}
            for shop, parts in SHOPS.items()
        )
        (folder / "urls.txt").write_text("\n".join(stack.enter_context(Site(one)).url() for one in routes))
        settings = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": str(folder / "cache")}
        yield folder, [crawl(folder, spec=SPEC, urls="urls.txt", settings=settings) for _ in range(2)]


@pytest.mark.parametrize("shop", SHOPS)
def test_each_list_has_its_own_records_with_the_column_that_it_hides(crawled, shop):
    for result in crawled[1]:  # the second is from the cache
        assert [tuple(item.values()) for item in result.items if shop in item["name"]] == [
            (f"Brass {shop} lamp M{n}", n + 10.5, 300 + n) for n in SHOPS[shop][3]
        ]


def test_no_secret_and_no_row_that_is_not_listed_is_kept(crawled):
    kept = "".join(file.read_text(errors="replace") for file in crawled[0].glob("cache/**/response_body"))
    assert '"stock":300' in kept and "filtered lamp M3" in kept and not re.search(r"filtered lamp M1\b", kept)
    assert "s3cr3t" not in kept + crawled[1][0].log


def test_a_page_that_shows_every_value_keeps_no_json(tmp_path):
    with Site({"/": PAGE.format(*SHOPS["hidden"][:3]), "/api": api("hidden")}) as site:
        settings = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": str(tmp_path / "cache")}
        result = crawl(tmp_path, spec="name,price:price", url=site.url(), settings=settings)
    kept = "".join(file.read_text() for file in tmp_path.glob("cache/**/response_body"))
    assert len(result.items) == 30 and "lamp M29" in kept and json.dumps("stock") not in kept


LATE_CELLS = """<!DOCTYPE html><title>Staff</title><div role="grid" aria-rowcount="41">
<div role="row" aria-rowindex="1"><b role="columnheader">Name</b> <b role="columnheader">Price</b>
<b role="columnheader">Seen</b></div><div id="pane" style="height: 400px; overflow: auto">
<div style="height: 2000px"><div id="rows" role="rowgroup"></div></div></div></div><script>
let times = 0; const draw = () => { const first = Math.min(28, Math.floor(pane.scrollTop / 50)); times++;
  rows.style.transform = `translateY(${first * 50}px)`;
  rows.innerHTML = Array.from({length: 12}, (_, i) => first + i).map(n =>
    `<div role="row" aria-rowindex="${n + 2}" style="height: 50px">
    <span role="gridcell">Brass lamp M${n}</span>
    <span role="gridcell">$${n + 10}.50</span> <span role="gridcell">${times} times</span></div>`).join("") };
draw(); pane.onscroll = draw</script>"""


def test_a_row_whose_other_cells_change_while_scrolling_comes_once(tmp_path):
    with Site({"/": LATE_CELLS}) as site:
        result = crawl(tmp_path, spec="name,price:price", url=site.url())
    assert result.column("name") == [f"Brass lamp M{n}" for n in range(40)]
