"""Small shops to crawl, with the records that each should give."""

import json
from html import escape
from random import Random

SPEC = {"attributes": {"name": "string", "price": "price", "url": "url"}}

_KINDS = [
    "Kettle",
    "Toaster",
    "Lamp",
    "Chair",
    "Backpack",
    "Blanket",
    "Teapot",
    "Mirror",
    "Stool",
    "Basket",
    "Candle",
    "Clock",
    "Vase",
]
_MAKES = [
    "Alder",
    "Brisk",
    "Copper",
    "Dune",
    "Ember",
    "Fjord",
    "Grove",
    "Harbour",
    "Indigo",
    "Juniper",
    "Kestrel",
]
_TRAITS = ["Classic", "Compact", "Folding", "Large", "Travel", "Vintage", "Slim"]

# A list and one of its records. The tags and class names vary further with the layout's number.
_LAYOUTS = [
    (
        '<ul class="{c}s">{rows}</ul>',
        '<li class="{c}"><h2><a href="{url}">{name}</a></h2><span class="price">{price}</span></li>',
    ),
    (
        '<div class="{c}-grid">{rows}</div>',
        '<div class="{c}"><h2><a href="{url}">{name}</a></h2><p><b>{price}</b></p></div>',
    ),
    (
        "<section>{rows}</section>",
        '<article class="{c}"><div class="cost">{price}</div><h2><a href="{url}">{name}</a></h2></article>',
    ),
    (
        '<table class="{c}s"><tr><th>Product</th><th>Price</th></tr>{rows}</table>',
        '<tr><td><a href="{url}">{name}</a></td><td>{price}</td></tr>',
    ),
    (
        '<ol id="{c}s">{rows}</ol>',
        '<li><div><a class="{c}-title" href="{url}">{name}</a></div><div><em>{price}</em></div></li>',
    ),
]
_CLASSES = ["product", "item", "card", "tile", "offer", "entry"]


def products(count, first=0):
    """Products that differ in every value, and are the same for the same number."""
    return [_product(number) for number in range(first, first + count)]


def _product(number):
    name = f"{_MAKES[number % 11]} {_TRAITS[number % 7]} {_KINDS[number % 13]}"
    model = f" M{number // 1001}" if number > 1000 else ""
    return {"name": name + model, "price": Random(number).randrange(500, 30000) / 100, "url": f"/p/{number}"}


def as_found(records, site):
    return [{**record, "url": site.url(record["url"])} for record in records]


def listing(records, layout=0):
    whole, one = _LAYOUTS[layout % len(_LAYOUTS)]
    word = _CLASSES[layout // len(_LAYOUTS) % len(_CLASSES)]
    rows = (
        one.format(c=word, url=escape(r["url"]), name=escape(r["name"]), price=f"${r['price']:.2f}")
        for r in records
    )
    return whole.format(c=word, rows="".join(rows))


def page(body, next_url=None, charset="utf-8"):
    pager = (
        f'<nav class="pagination"><a rel="next" href="{escape(next_url)}">Next</a></nav>' if next_url else ""
    )
    return (
        f'<!doctype html><html lang="en"><head><meta charset="{charset}"><title>Shop</title></head><body>'
        '<header><nav><a href="/">Home</a> <a href="/about">About us</a></nav></header>'
        f"<main><h1>All products</h1>{body}{pager}</main><footer>A shop for tests</footer></body></html>"
    )


def scripted(html):
    """A page's body that shows ``html`` only in a browser."""
    text = json.dumps(html).replace("<", "\\u003c")
    return f'<div id="app"></div><script>document.getElementById("app").innerHTML = {text};</script>'


def paged(path, pages, layout=0, build=str):
    """Routes for a list at ``path``, ``path?page=2`` and so on. ``pages`` holds each page's records."""
    return {
        path + (f"?page={number}" if number > 1 else ""): page(
            build(listing(records, layout)), f"{path}?page={number + 1}" if number < len(pages) else None
        )
        for number, records in enumerate(pages, 1)
    }


def in_pages(records, size):
    return [records[first : first + size] for first in range(0, len(records), size)]


def sku(record):
    return f"KT-{7000 + int(record['url'].rpartition('/')[2])}"


def product_page(record):
    """The page behind a product's link."""
    return page(
        f'<div class="product"><h1>{escape(record["name"])}</h1><p class="price">${record["price"]:.2f}</p>'
        f"<dl><dt>SKU</dt><dd>{sku(record)}</dd>"
        f"<dt>Brand</dt><dd>{record['name'].split()[0]} Works</dd></dl></div>"
    ).replace("<h1>All products</h1>", "")
