"""Lists that are only in a script's data."""

import json
from datetime import date
from decimal import Decimal

COMMON_PATHS = {
    "url": "url",
    "image": "image",
    "rating": "aggregateRating.ratingValue",
    "description": "description",
}
# Kind: its schema.org type, and where each field goes.
SCHEMAS = {
    "products": (
        "Product",
        {
            "name": "name",
            "price": "offers.price",
            "currency": "offers.priceCurrency",
            "brand": "brand.name",
            "sku": "sku",
        },
    ),
    "jobs": (
        "JobPosting",
        {
            "title": "title",
            "company": "hiringOrganization.name",
            "location": "jobLocation.address.addressLocality",
            "posted": "datePosted",
        },
    ),
    "events": (
        "Event",
        {"title": "name", "date": "startDate", "venue": "location.name", "price": "offers.price"},
    ),
    "books": ("Book", {"title": "name", "author": "author.name", "isbn": "isbn", "pages": "numberOfPages"}),
    "films": ("Movie", {"title": "name", "director": "director.name", "genre": "genre"}),
    "news": ("NewsArticle", {"title": "headline", "date": "datePublished", "author": "author.name"}),
    "restaurants": (
        "Restaurant",
        {
            "name": "name",
            "cuisine": "servesCuisine",
            "address": "address.streetAddress",
            "phone": "telephone",
        },
    ),
}


def schema_paths(kind):
    return COMMON_PATHS | SCHEMAS[kind][1]


def script(data, attributes):
    def plain(value):
        return {Decimal: float, date: str}[type(value)](value)

    text = json.dumps(data, ensure_ascii=False, default=plain).replace("<", "\\u003c")
    return f"<script {attributes}>{text}</script>"


def entry(show, row, paths):
    made = {}
    for field in show.listing.fields:
        if row[field.key]:
            *parents, leaf = paths[field.key].split(".")
            holder = made
            for parent in parents:
                holder = holder.setdefault(parent, {})
            holder[leaf] = row[field.key].held
    return made


def json_ld(show):
    kind = show.listing.kind
    items = [{"@type": SCHEMAS[kind][0], **entry(show, row, schema_paths(kind))} for row in show.listing.rows]
    if show.dice.chance(0.6):
        listed = [
            {"@type": "ListItem", "position": place, "item": item} for place, item in enumerate(items, 1)
        ]
        data = {"@type": "ItemList", "itemListElement": listed}
    else:
        data = {"@graph": items}
    return '<div id="app"></div>' + script(
        {"@context": "https://schema.org", **data}, 'type="application/ld+json"'
    )


def state(show):
    def path(field):
        first, *rest = show.dice.choice(field.names).split("_")
        name = first + "".join(word.title() for word in rest)
        inner = {"firm": ".name", "person": ".name", "price": ".amount", "image": ".src"}.get(
            field.source, ""
        )
        return name + (inner if field != show.listing.title and show.dice.chance(0.5) else "")

    paths = {field.key: path(field) for field in show.listing.fields}
    items = [{"id": show.dice.randrange(10**6), **entry(show, row, paths)} for row in show.listing.rows]
    menu = [{"label": word, "href": f"/m/{n}"} for n, word in enumerate(show.voice.words["menu"])]
    found = {
        "navigation": menu,
        "search": {"total": len(items), show.dice.choice(["items", "hits", "results"]): items},
    }
    name = show.dice.choice(["__NEXT_DATA__", "__NEXT_DATA__", "initial-state"])
    return '<div id="__next"></div>' + script(
        {"props": {"pageProps": found}}, f'id="{name}" type="application/json"'
    )
