"""The `model` spider, with no selectors, on lists that scripts build and page."""

from contextlib import ExitStack

import pytest

from tests.support.crawl import crawl
from tests.support.site import Site

SPEC = {"attributes": {"name": "string", "price": "price", "url": "url"}}
SHOP = """<!DOCTYPE html><html lang="en"><title>Shop</title><style>
    article {{ height: 80px; overflow: hidden }} h3, p {{ margin: 0 }} .a {{ text-decoration: line-through }}
    </style><nav><a href="/">Home</a> <a href="/about">About us</a> <a href="/help">Help</a></nav>
    <main><h1>Lamps</h1>{body}</main><script>
    const $ = (selector) => document.querySelector(selector);
    const card = (n) => `<article><h3><a href="/{name}/${{n}}">Brass {name} lamp M${{n}}</a></h3>
      <p><span class="a">$${{n + 90}}.00</span> <span class="b">$${{n + 10}}.50</span></p></article>`;
    const show = (from, to) => {{
      $("#list").innerHTML = Array.from({{length: to - from}}, (_, i) => card(from + i)).join("");
    }};
    let n = 10; {code}</script>"""
LIST = '<div id="list"></div>'
SHOPS = {
    "scroll": (LIST, "show(0, n); onscroll = () => n < 30 && show(0, n += 10)"),
    "more": (
        LIST + "<button>Load more</button>",
        "show(0, n); $('button').onclick = (e) => { show(0, n += 10); e.target.hidden = n == 30 }",
    ),
    "turn": (
        LIST + "<button>Next</button>",
        "show(0, n); $('button').onclick = (e) => { show(n, n += 10); e.target.disabled = n == 30 }",
    ),
    "virtual": (
        f'<div id=pane style="height: 600px; overflow: auto"><div style="height: 2400px">{LIST}</div></div>',
        """const draw = () => { const first = Math.min(20, Math.floor($('#pane').scrollTop / 80));
          $('#list').style.transform = `translateY(${first * 80}px)`; show(first, first + 10) };
        draw(); $('#pane').onscroll = draw""",
    ),
}


@pytest.fixture(scope="module")
def urls(tmp_path_factory):
    with ExitStack() as stack:
        pages = [SHOP.format(name=name, body=body, code=code) for name, (body, code) in SHOPS.items()]
        file = tmp_path_factory.mktemp("shops") / "urls.txt"
        file.write_text("\n".join(stack.enter_context(Site({"/": page})).url() for page in pages))
        yield file


def records(result, name):
    return [(item["name"], item["price"]) for item in result.items if f"/{name}/" in item["url"]]


def lamps(name, count):
    return [(f"Brass {name} lamp M{n}", n + 10.5) for n in range(count)]


def test_each_record_comes_out_once_with_the_price_that_is_not_struck_through(urls, tmp_path):
    result = crawl(tmp_path, spec=SPEC, urls=urls)
    assert {name: records(result, name) for name in SHOPS} == {name: lamps(name, 30) for name in SHOPS}
    assert len(result.items) == 30 * len(SHOPS)


def test_max_pages_counts_scrolls_and_clicks(urls, tmp_path):
    result = crawl(tmp_path, spec=SPEC, urls=urls, max_pages=2)
    for name in ("scroll", "more", "turn"):
        assert records(result, name) == lamps(name, 20)


def test_rows_that_two_snapshots_show_are_read_alike(tmp_path):
    """Only the first snapshot has the example, which tells the two codes apart."""
    body, code = SHOPS["virtual"]
    codes = "<p><span>K${n * 7 + 110}</span> <span>K${n * 3 + 500}</span></p></article>"
    html = SHOP.format(name="virtual", body=body, code=code).replace("</article>", codes)
    spec = {"example": {"name": "Brass virtual lamp M0", "shelf": "K500"}}
    with Site({"/": html}) as site:
        result = crawl(tmp_path, spec=spec, url=site.url())
    assert result.column("shelf") == [f"K{n * 3 + 500}" for n in range(30)]
