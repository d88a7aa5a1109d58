"""Generated pages with a real site's head, scripts, menus and footer, and the values that each holds."""

import json
from decimal import Decimal
from html import escape
from random import Random
from urllib.parse import urljoin

SPEC = {
    "attributes": {
        "name": "string",
        "price": "price",
        "old_price": "price?",
        "reviews": "int?",
        "url": "url",
        "image": "image",
    }
}
DETAIL_SPEC = {"attributes": {"name": "string", "price": "price", "sku": "string", "brand": "string"}}

_BRANDS = ["Alder", "Brisk", "Dune", "Ember", "Fjord", "Grove", "Harbour", "Indigo", "Juniper"]
_MATERIALS = [
    "oak",
    "linen",
    "copper",
    "wool",
    "slate",
    "walnut",
    "glass",
    "steel",
    "cotton",
    "rattan",
    "marble",
]
_THINGS = ["lamp", "kettle", "stool", "basket", "jug", "tray", "rug", "mirror", "clock", "shelf", "blanket"]
_TRAITS = ["with lid", "set of two", "large", "for the hall", "in three colours", "small", "", "", ""]
_SUBJECTS = [
    "The council",
    "A local maker",
    "The harbour board",
    "One resident",
    "The new museum",
    "Her team",
]
_VERBS = ["has promised", "argued against", "paid for", "is still waiting for", "described", "turned down"]
_OBJECTS = ["a longer pier", "the repairs to the old mill", "a second ferry", "the plan for the market hall"]
_ENDINGS = ["after a long debate", "in spite of the cost", "before the winter", "for the third year running"]

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title} | Hearth and Home</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="Furniture, lighting and kitchenware, delivered in two days.">
<meta property="og:title" content="{title}"><meta property="og:site_name" content="Hearth and Home">
<style>{style}</style>
<script>window.dataLayer = window.dataLayer || []; window.messages = {messages};</script></head>
<body class="page"><a class="skip-link" href="#content">Skip to content</a>
<header class="site-header"><div class="container"><a class="logo" href="/">Hearth and Home</a>
<form class="search" action="/search"><input type="search" name="q"><button>Search</button></form>
<a href="/account">Sign in</a> <a href="/basket">Basket <span class="count">0</span></a>
<nav aria-label="Main"><ul class="menu">{menu}</ul></nav></div></header>
<div class="container"><ol class="breadcrumb"><li><a href="/">Home</a></li><li>Living</li></ol>
{aside}<main id="content">{main}</main></div>
<footer class="site-footer"><div class="container">{footer}
<p>Free delivery over $75. © Hearth and Home Ltd</p></div></footer>
<script>document.querySelector(".logo").addEventListener("click", () => dataLayer.push("logo"));</script>
</body></html>"""
_ICON = '<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="M2 8l4 4 8-8"/></svg>'


def _links(folder, words):
    return "\n".join(f'<li><a href="/{folder}/{word.lower()}">{word.capitalize()}</a></li>' for word in words)


_FRAME = {
    "style": "\n".join(f".space-{n} {{ margin: {n}px; padding: {n // 2}px }}" for n in range(120)),
    "messages": json.dumps({f"{a}.{b}": f"Show every {a} {b}" for a in _MATERIALS for b in _THINGS}),
    "menu": "".join(
        f'<li class="menu-item"><a href="/c/{thing}">{thing.capitalize()}{_ICON}</a>'
        f'<ul class="submenu">{_links(f"c/{thing}", _MATERIALS[:7])}</ul></li>'
        for thing in _THINGS[:8]
    ),
    "footer": "".join(
        f'<div class="column"><h4>{heading}</h4><ul>{_links(heading.lower(), words)}</ul></div>'
        for heading, words in {
            "Help": ["delivery", "returns", "payment", "contact", "guarantee"],
            "Company": ["about", "careers", "press", "privacy", "terms"],
            "Brands": _BRANDS,
        }.items()
    ),
}
_FILTERS = '<aside class="filters"><h3>Material</h3><ul>{}</ul></aside>'.format(
    "".join(
        f'<li><label><input type="checkbox" name="m"> {word} <span>({7 * len(word)})</span></label></li>'
        for word in _MATERIALS
    )
)


def products(count, first=0):
    """Products that are the same for the same number."""
    return [product(number) for number in range(first, first + count)]


def product(number):
    dice = Random(number)
    brand, cents = dice.choice(_BRANDS), dice.randrange(300, 150_000)
    name = " ".join([brand, *map(dice.choice, (_MATERIALS, _THINGS, _TRAITS))]).strip()
    slug = f"{name.lower().replace(' ', '-')}-{number}"
    return {
        "name": name,
        "price": Decimal(cents).scaleb(-2),
        "old_price": Decimal(cents * 5 // 4).scaleb(-2) if dice.random() < 0.25 else None,
        "reviews": dice.randrange(2, 900) if dice.random() < 0.8 else None,
        "url": f"/p/{slug}",
        "image": f"/media/{slug}.jpg",
        "sku": f"HH-{10_000 + number}",
        "brand": brand,
    }


def as_found(record, spec, url):
    """The record as ``spec`` should give it from a page at ``url``."""
    whole = record | {name: urljoin(url, record[name]) for name in ("url", "image")}
    return {name: whole[name] for name in spec["attributes"]}


def _prices(record):
    old = f' <del class="price-old">${record["old_price"]:,}</del>' if record["old_price"] else ""
    return f'<div class="prices"><span class="price">${record["price"]:,}</span>{old}</div>'


def _card(record, rivals=0):
    dice = Random(record["sku"])
    badge = '<span class="badge">Sale</span>' if record["old_price"] else ""
    reviews = f'<p class="reviews">{record["reviews"]} reviews</p>' if record["reviews"] else ""
    stock = dice.choice(["In stock", "In stock", "Only a few left", "Back next week"])
    facts = "".join(
        f'<p class="f{n}">{dice.choice(_THINGS)} {dice.randrange(999)}</p>' for n in range(rivals)
    )
    return f"""<li class="col"><article class="card{" on-sale" * bool(badge)}" data-id="{record["sku"]}">
  <a class="picture" href="{record["url"]}"><img src="{record["image"]}" alt="" loading="lazy">{badge}</a>
  <div class="card-body"><h2 class="title"><a href="{record["url"]}">{escape(record["name"])}</a></h2>
    {reviews}{facts}{_prices(record)}<p class="stock">{_ICON} {stock}</p>
    <button type="button" class="btn btn-primary">Add to basket</button></div>
</article></li>
"""


def list_page(records, page=1, pages=1, rivals=0, state=0):
    """One of a list's ``pages``.

    ``rivals`` are further texts and numbers in each card, and ``state`` the characters of a framework's data.
    """
    near = range(max(1, page - 3), min(pages, page + 3) + 1)
    pager = "".join(f"<span>{n}</span>" if n == page else f'<a href="?page={n}">{n}</a>' for n in near)
    if page < pages:
        pager += f'<a class="next" href="?page={page + 1}">Next</a>'
    cards = "".join(_card(record, rivals) for record in records)
    main = f'<h1>Living</h1><ul class="grid">{cards}</ul><nav class="pagination">{pager}</nav>'
    if state:
        parts = ",".join([_FRAME["messages"]] * (state // len(_FRAME["messages"])))
        main += f"<script>window.__STATE__ = [{parts}];</script>"
    return _PAGE.format(title="Living", aside=_FILTERS, main=main, **_FRAME)


def json_page(records):
    results = [{"id": n, "available": n % 5 > 0, **record} for n, record in enumerate(records)]
    return json.dumps({"status": "ok", "meta": {"total": len(records)}, "results": results}, default=float)


def product_page(record, facts=20):
    """The page behind a product's link, with a table of ``facts`` rows and four related products."""
    dice = Random(record["sku"])
    rows = [("SKU", record["sku"]), ("Brand", record["brand"])]
    rows += [
        (f"{_THINGS[n % len(_THINGS)].capitalize()} part {n}", f"{dice.randrange(5, 200)} cm")
        for n in range(facts)
    ]
    table = "\n".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in rows)
    related = "".join(map(_card, products(4, dice.randrange(10**6))))
    main = f"""<div class="product"><div class="gallery"><img src="{record["image"]}" alt=""></div>
<div class="summary"><h1>{escape(record["name"])}</h1>{_prices(record)}<button>Add to basket</button></div>
<section><h2>Description</h2><p>{paragraphs(1, record["sku"])[0]}</p></section>
<section><h2>Specifications</h2><table class="facts">{table}</table></section></div>
<section class="related"><h2>You may also like</h2><ul class="grid">{related}</ul></section>"""
    return _PAGE.format(title=escape(record["name"]), aside="", main=main, **_FRAME)


def paragraphs(count, seed):
    dice = Random(seed)

    def sentence():
        words = " ".join(map(dice.choice, (_SUBJECTS, _VERBS, _OBJECTS, _ENDINGS)))
        return f"{words}, as {dice.randrange(20, 900)} people heard."

    return [" ".join(sentence() for _ in range(dice.randrange(2, 6))) for _ in range(count)]


def article_page(texts):
    title = "The harbour gets its second ferry"
    body = "\n".join(f"<p>{text}</p>" for text in texts)
    main = f"""<article><h1>{title}</h1>
<p class="byline">By <a rel="author" href="/staff/1">Staff Writer</a>
<time datetime="2024-03-05">5 March 2024</time></p><div class="story">{body}</div>
<ul class="share">{_links("share", ["email", "print"])}</ul></article>"""
    aside = f'<aside class="popular"><h3>Most read</h3><ul>{_links("story", _OBJECTS)}</ul></aside>'
    return _PAGE.format(title=title, aside=aside, main=main, **_FRAME)
