"""What a page holds besides its records."""

import itertools
import re
from html import escape

from tests.generator.embedded import script


def links(show, words, role):
    items = (
        show.tag("li", f"{role}-item", f'<a href="/{role}/{n}">{escape(word)}</a>')
        for n, word in enumerate(words)
    )
    return show.tag("ul", role, *items)


def menu(show):
    words = show.voice.words
    parts = [links(show, words["menu"][: show.dice.randint(4, 8)], "menu")]
    if show.dice.tends("large-menu", 0.3):
        parts += [links(show, words[key], "submenu") for key in ("category", "city", "product")]
    return show.tag(show.dice.choice(["nav", "nav", "div"]), "navigation", *parts)


def breadcrumbs(show):
    trail = show.voice.words["menu"][:3]
    items = [
        {"@type": "ListItem", "position": n, "name": word, "item": f"/m/{n}"}
        for n, word in enumerate(trail, 1)
    ]
    data = script({"@type": "BreadcrumbList", "itemListElement": items}, 'type="application/ld+json"')
    return links(show, trail, "breadcrumb") + data


def filters(show):
    tag, voice = show.tag, show.voice
    steps = [voice.money(step * voice.rate) for step in (10, 25, 50, 100, 250)]
    facets = {
        "city": voice.words["city"],
        "category": voice.words["category"],
        "price": [f"{low} – {high}" for low, high in itertools.pairwise(steps)],
    }
    parts = []
    for key in show.dice.sample(list(facets), 2):
        options = (
            tag(
                "li",
                "facet",
                f'<a href="?{key}={n}">{escape(word)}</a> <span>({show.dice.randint(1, 240)})</span>',
            )
            for n, word in enumerate(facets[key])
        )
        parts += [tag("h4", "", voice.label(key)), tag("ul", "facets", *options)]
    return tag(
        show.dice.choice(["aside", "form", "div"]), "filters", tag("h3", "", voice.phrase("filter")), *parts
    )


def related(show, role):
    """Other records of the kind, under a heading that says so, and lacking a required value."""
    listing, tag = show.listing, show.tag
    required = [f for f in listing.asked if f in listing.details() and f not in listing.gappy]
    shown = [f for f in listing.details() if f.source in ("price", "past") and set(required) - {f}][:1]
    rows = listing.new_rows(show.dice.randint(3, 6), unlike=listing.rows)
    teasers = [
        tag(
            "div",
            f"{role}-item",
            show.image(row),
            show.title(row),
            *(tag("span", "", row[f.key].text) for f in shown),
        )
        for row in rows
    ]
    title = tag("h3", "", show.dice.choice(show.voice.words["related"]))
    return tag(
        "aside" if role == "sidebar" else "section", role, title, tag("div", f"{role}-track", *teasers)
    )


def advert(show, name):
    pitch = show.tag("a", "", show.voice.say("pitch"), href="https://ads.example/click?c=7", rel="sponsored")
    return show.tag(
        name, "promo", show.tag("small", "", show.voice.phrase("advert")), show.tag("h3", "", pitch)
    )


def among_cards(show, cards):
    name = show.dice.habits["card"]
    if len(cards) > 3 and show.dice.tends("advert-in-list", 0.2):
        cards.insert(show.dice.randrange(1, len(cards)), advert(show, name))
    if show.dice.tends("hidden-template", 0.12):
        blank = re.sub(r">[^<]*[^<\s][^<]*<", ">{{ value }}<", cards[0])
        blank = re.sub(
            r' (?:href|title|alt|content|datetime|style|aria-label|[\w-]*src\w*|data-original)="[^"]*"',
            "",
            blank,
        )
        hidden = blank.replace(f"<{name}", f'<{name} style="display:none"', 1)
        cards.append(
            (show.dice.habit("template", [True, False]) and f"<template>{blank}</template>") or hidden
        )
    return cards


def badge(show):
    if show.dice.tends("badges", 0.3) and show.dice.chance(0.3):
        return show.tag("span", "badge", show.voice.say("badge"))
    return ""


def first_link(show):
    if not show.dice.tends("other-link-first", 0.15):
        return ""
    return show.tag(
        "a", "save", show.voice.phrase("save"), href=f"/account/add?item={show.dice.randrange(10**5)}"
    )


def mobile_copy(show, row):
    if not show.dice.tends("mobile-copy", 0.1):
        return ""
    copies = (show.wrapped(field, row, "span") for field in show.listing.details()[:2])
    return show.tag(
        "div", "", *copies, also=show.dice.habit("mobile", ["d-md-none", "md:hidden", "mobile-only"])
    )


def footer(show):
    voice = show.voice
    contact = f"© 2025 {voice.say('firm')}, {voice.say('address')}, {voice.say('city')}"
    parts = [links(show, voice.words["menu"][3:], "footer-links"), show.tag("p", "", escape(contact))]
    if show.dice.chance(0.4):
        parts.append(show.tag("div", "consent", voice.phrase("cookies"), "<button>OK</button>"))
    return show.tag(show.dice.choice(["footer", "footer", "div"]), "footer", *parts)
