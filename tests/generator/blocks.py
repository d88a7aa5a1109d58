"""Lists that are not tables: cards, runs of siblings, definitions and lines."""

from html import escape
from itertools import groupby

from tests.generator import decoys

LEADING_SOURCES = ("past", "future", "category", "rank", "time", "brand")


def ordered(show):
    """The details in the site's order. Fields that only their place tells apart keep theirs."""
    fields = show.listing.details()
    free = not any("~" in field.flags for field in fields)
    order = show.dice.sample(fields, len(fields)) if free and show.dice.tends("reordered", 0.4) else fields
    return show.dice.habit("order", [order])


def heading(show, row, name=None, linked=True):
    name = name or show.dice.habit("heading", ["h2", "h3", "h3", "h4", "div", "p", "strong"])
    named = show.dice.habits.get("microdata")
    return show.tag(name, ".title", show.title(row, linked), itemprop="name" if named else None)


def loose_details(show, row, fields):
    names = ["div", "p", "span"]
    return [show.wrapped(f, row, show.dice.habit(("element", f.key), names)) for f in fields]


def listed_details(show, row, fields):
    return [show.tag("ul", "facts", *(show.wrapped(field, row, "li") for field in fields))]


def labelled_details(show, row, fields):
    """Label and value side by side; where a value is missing the rest move up."""
    outer, line, key, value = show.dice.habit(
        "facts", [("dl", "", "dt", "dd"), ("table", "tr", "th", "td"), ("div", "div", "span", "span")]
    )
    pairs = [
        show.tag(key, "label", escape(show.voice.label(field.label)))
        + " "
        + show.tag(value, "value", content)
        for field in fields
        if (content := show.bare(field, row))
    ]
    return [show.tag(outer, "facts", *(show.tag(line, "fact", pair) if line else pair for pair in pairs))]


def joined(show, row, fields):
    mark = show.dice.habit("separator", [" | ", " · ", " • ", " — "])
    return mark.join(filter(None, (show.labelled(field, row) for field in fields)))


def joined_details(show, row, fields):
    long = [field for field in fields if field.source in ("sentence", "opinion", "price", "several")]
    line = joined(show, row, [field for field in fields if field not in long])
    return [line and show.tag("p", "meta", line), *loose_details(show, row, long)]


def card(show, row, details, extra=""):
    dice, tag = show.dice, show.tag
    name = dice.habit("card", ["div", "div", "li", "article"])
    marked = dice.tends("microdata", 0.12)
    early, later = around_title(show, row, details)
    link = dice.habit("card link", ["title"] * 5 + ["whole", "button"]) if show.href(row) else None
    if link == "whole" and any("<a" in part for part in (*early, *later)):
        link = "title"  # links do not nest
    body = [*early, heading(show, row, linked=link == "title"), *later, extra]
    if link == "button" or (link == "title" and dice.tends("buttons", 0.3)):
        body.append(tag("a", "button", show.voice.phrase("action"), href=show.href(row)))
    if dice.habit("card body", [True, False]):
        body = [tag("div", "body", *body)]
    parts = [decoys.badge(show), media(show, row, linked=link == "title"), *body]
    if link == "whole":
        parts = [tag("a", "cover", *parts, href=show.href(row))]
    scope = {"itemscope": "", "itemtype": "https://schema.org/Thing"} if marked else {}
    return tag(name, "card", decoys.first_link(show), *parts, decoys.mobile_copy(show, row), **scope)


def around_title(show, row, details):
    fields = ordered(show)
    early = [f for f in fields if f.source in LEADING_SOURCES and "~" not in f.flags][:1]
    early = early if early and show.dice.tends("detail-first", 0.4) else []
    return loose_details(show, row, early), details(show, row, [f for f in fields if f not in early])


def media(show, row, linked):
    image = show.image(row)
    if image and linked and show.dice.habit("image link", [True, False]):
        image = show.tag("a", "", image, href=show.href(row))
    return image and show.tag("div", "media", image)


def container(show, cards):
    if show.dice.habits["card"] == "li":
        return show.tag("ul", "results", *cards)
    if show.dice.habit("columns", [True, False, False]):
        cards = [show.tag("div", "col", card) for card in cards]
    return show.tag("div", "results", *cards)


def any_details(show):
    return show.dice.habit(
        "details", [loose_details] * 3 + [listed_details, labelled_details, joined_details]
    )


def cards(show, rows=None, details=loose_details):
    made = [card(show, row, details) for row in rows or show.listing.rows]
    return container(show, decoys.among_cards(show, made))


def facts(show):
    return cards(show, details=labelled_details)


def inline(show):
    return cards(show, details=joined_details)


def single(show):
    count = f"{show.voice.phrase('results')}: 1"
    return show.tag("p", "count", count) + cards(show, details=any_details(show))


def lead(show):
    """The first record in a template of its own."""
    first, *rest = show.listing.rows
    text = show.tag("header", "hero-head", heading(show, first, "h2"))
    details = show.tag("div", "hero-text", *(show.wrapped(field, first, "div") for field in ordered(show)))
    hero = show.tag("section", "hero", show.tag("figure", "", show.image(first)), text, details)
    return hero + cards(show, rest)


def split(show):
    """One list in several containers, with other things between them."""
    rows, step = show.listing.rows, show.dice.randint(2, 4)
    parts = [
        cards(show, rows[start : start + step], any_details(show)) for start in range(0, len(rows), step)
    ]
    parts[0] = show.tag("section", "top", parts[0]) + decoys.advert(show, "div")
    return show.tag.join(parts)


def groups(show):
    key = show.listing.group.key
    return [
        (escape(text), list(rows)) for text, rows in groupby(show.listing.rows, lambda row: row[key].text)
    ]


def group_title(show, text):
    field = show.listing.group
    return f"{escape(show.voice.label(field.label))}: {text}" if show.listing.needs_label(field) else text


def grouped(show):
    show.dice.habits["heading"] = show.dice.choice(["h3", "h4", "div"])
    parts = [
        show.tag("h2", "group-title", group_title(show, text)) + cards(show, rows, any_details(show))
        for text, rows in groups(show)
    ]
    boxed = show.dice.chance(0.5)
    return show.tag.join(show.tag("section", "group", part) if boxed else part for part in parts)


def runs(show):
    rule = show.dice.choice(["", "<hr>"])
    parts = [
        show.tag.join(
            [heading(show, row, "h3"), show.image(row), *any_details(show)(show, row, ordered(show)), rule]
        )
        for row in show.listing.rows
    ]
    return show.tag("div", "content", *parts)


def definitions(show):
    def entry(row):
        if show.dice.habit("one dd", [True, False]):
            details = [show.tag("dd", "", *any_details(show)(show, row, ordered(show)))]
        else:
            details = [show.wrapped(field, row, "dd") for field in ordered(show)]
        return show.tag.join([show.tag("dt", "", show.image(row), show.title(row)), *details])

    return show.tag("dl", "results", *map(entry, show.listing.rows))


def lines(show):
    """Text between line breaks: a line for each record, or a line for each value."""
    fields = ordered(show)
    one_line = len(fields) < 5 and show.dice.chance(0.6)

    def entry(row):
        title = f"{show.image(row)}<b>{show.title(row)}</b>"
        if one_line:
            details = joined(show, row, fields)
            return f"{title}{show.dice.habits['separator']}{details}<br>"
        return (
            "<br>\n".join(filter(None, [title, *(show.labelled(field, row) for field in fields)]))
            + "<br><br>"
        )

    return show.tag(show.dice.choice(["div", "p"]), "content", *map(entry, show.listing.rows))


def offers(show, row):
    """A record's nested records."""
    outer, line, cell = show.dice.habit(
        "offers", [("ul", "li", "span"), ("table", "tr", "td"), ("div", "div", "div")]
    )
    made = (
        show.tag(
            line,
            "offer",
            show.tag(cell, ".seller", escape(seller.text)),
            show.tag(cell, ".price", price.text),
        )
        for seller, price in row["offers"]
    )
    return show.tag(outer, "offers", *made)


def nested(show):
    return container(show, [card(show, row, loose_details, offers(show, row)) for row in show.listing.rows])
