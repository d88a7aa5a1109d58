"""Drills on which entries belong to a list."""

import re
from html import escape

from tests.generator import decoys
from training.drills.lists_none import paragraphs
from training.drills.lists_site import KINDS, Site


def lead_story(chance):
    site = Site(chance, ["news"] * 4 + ["event", "product", "book"])
    dice, rows = site.dice, site.rows(4, 11)
    count = dice.choice([1, 1, 1, 2])
    dice.habit(("heading", ""), ["h3", "h3", "h4"])
    options = {"item": dice.choice(["div", "section", "article"]), "heading": dice.choice(["h1", "h2", "h2"])}
    leads = [
        site.card(row, dice.habit("lead", ["lead-", "hero-", "top-"]), **options) for row in rows[:count]
    ]
    rest = [site.card(row) for row in rows[count:]]
    if site.item != "li" and dice.chance(0.3):
        return site.drill(site.box(leads + rest), rows)
    return site.drill("".join(leads) + site.box(rest), rows)


def newest_in_full(chance):
    """A blog shows its newest post whole, in a box of its own, above the teasers of the others."""
    site = Site(chance, ["news"], without=["description"])
    dice, tag, rows = site.dice, site.tag, site.rows(4, 11)
    post = site.card(rows[0], dice.choice(["", "", "lead-"]), item="article", extra=paragraphs(site))
    lead = tag(dice.choice(["aside", "aside", "section", "div", "header"]), "featured", post)
    more = site.voice.say("next")
    teasers = [
        site.card(
            row,
            extra=tag("p", "", escape(site.voice.say("sentence"))) + tag("a", "", more, href=row["url"][1]),
        )
        for row in rows[1:]
    ]
    rest = tag("section", "posts", site.heading("results") * dice.chance(0.7), site.box(teasers))
    return site.drill(lead + rest, rows)


def tables_in_tabs(chance):
    """The list goes on in tabs that are closed, under much the same header."""
    site = Site(chance, KINDS)
    dice, rows, parts = site.dice, site.rows(4), []
    hidden = dice.choice([{"hidden": ""}, {"style": "display:none"}])
    for n, group in enumerate(site.split(rows, 2, 6)):
        table = site.table(group)
        if n and dice.tends("other words", 0.6):
            label = site.label(site.details[-1])
            table = table.replace(f">{label}<", f">{label}{dice.choice(['s', '*', ' (B)'])}<", 1)
        parts.append(
            site.tag("div", "pane", table, **(hidden if n else {})) if n or dice.chance(0.6) else table
        )
    return site.drill("".join(parts), rows)


def marked_records(chance):
    """A few records stand out by a class, a badge and a missing line, and belong all the same."""
    site = Site(chance)
    dice, rows = site.dice, site.rows(5)
    odd = set(dice.sample(range(len(rows)), dice.randint(1, len(rows) // 3)))
    skip = [key for key in site.details if key not in site.asked]
    badge = site.tag("div", "flags", site.tag("span", "badge", site.voice.say("badge")))
    cards = [
        site.card(row, skip=skip, extra=badge) if n in odd else site.card(row) for n, row in enumerate(rows)
    ]
    for n in odd:
        cards[n] = re.sub('^(<\\w+)(?: class="[^"]*")?', r'\1 class="highlighted"', cards[n])
    return site.drill(site.box(cards), rows)


def newest_apart(chance):
    site = Site(chance)
    rows = site.rows(3, 11)
    first = site.cards(rows[:1], site.dice.choice(["latest", "featured", "pinned", "list"]))
    for role in ("inner", "highlight")[: site.dice.randint(0, 2)]:
        first = site.tag("div", role, first)
    return site.drill(first + site.cards(rows[1:]), rows)


def split_list(chance):
    site = Site(chance)
    dice, rows, parts = site.dice, site.rows(4), []
    size = dice.randint(2, 4)
    role, wrapped = dice.choice(["row", "column", "list", "tab-pane"]), dice.chance(0.4)
    for n, group in enumerate(site.split(rows, *dice.choice([(size, size), (1, 6)]))):
        if n and dice.tends("adverts", 0.5) and dice.chance(0.7):
            parts.append(decoys.advert(site, "div"))
        cards = [site.card(row) for row in group]
        if site.item != "li" and dice.tends("cols", 0.4):
            cards = [site.tag("div", "col", card) for card in cards]
        box = site.box(cards, role)
        parts.append(site.tag("section", "block", box) if wrapped else box)
    return site.drill("".join(parts), rows)


def split_tables(chance):
    site = Site(chance, KINDS)
    rows, parts = site.rows(4), []
    for n, group in enumerate(site.split(rows, 2, 6), 1):
        title = site.tag("h3", "", f"{site.voice.phrase('results')} {n}") * site.dice.tends("titles", 0.5)
        part = title + site.table(group)
        parts.append(site.tag("div", "panel", part) if site.dice.tends("panels", 0.5) else part)
        parts.append(decoys.advert(site, "div") if site.dice.chance(0.25) else "")
    return site.drill("".join(parts), rows)


def container_among_records(chance):
    site = Site(chance)
    rows = site.rows(5)
    cards = [site.card(row) for row in rows]
    size = site.dice.randint(2, 3)
    at = site.dice.randint(1, len(rows) - size)
    inner = cards[at : at + size]
    inner = [site.box(inner, "more")] if site.item == "li" or site.dice.chance(0.4) else inner
    cards[at : at + size] = [site.tag(site.item, site.dice.choice(["group", "bundle", "more"]), *inner)]
    return site.drill(site.box(cards), rows)


def two_builds(chance):
    site = Site(chance)
    dice, rows = site.dice, site.rows(4)
    odd = set(dice.sample(range(len(rows)), dice.randint(1, len(rows) // 2)))
    look = dice.choice(["wide-", "premium-", "compact-"])
    item = site.item if site.item == "li" else dice.choice([site.item, "div", "section"])
    cards = [site.card(row, look, item=item) if n in odd else site.card(row) for n, row in enumerate(rows)]
    return site.drill(site.box(cards), rows)


def lookalike_menu(chance):
    site = Site(chance)
    dice, rows = site.dice, site.rows(2, 9)
    heading = dice.habit(("heading", ""), ["h2", "h3", "h4", "div"])
    role = dice.habit("role", ["card", "item", "entry"])

    def menu(name, place):
        words = site.voice.words["menu"][: dice.randint(3, 10)]
        links = [f'<a href="/info/{n}">{escape(word)}</a>' for n, word in enumerate(words)]
        cards = [site.tag(site.item, role, site.tag(heading, ".title", link)) for link in links]
        return site.tag(dice.choice([name, name, "div"]), place, site.box(cards))

    before = menu("nav", "menu") if dice.chance(0.6) else ""
    after = menu(*dice.choice([("footer", "footer"), ("aside", "sidebar")])) * (
        not before or dice.chance(0.4)
    )
    return site.drill(site.cards(rows), rows, before=before, after=after)


def related_block(chance):
    site = Site(chance)
    dice, rows = site.dice, site.rows(3, 12)
    skip = [key for key in site.details if dice.chance(0.5)] if dice.chance(0.6) else []
    others = site.cards(site.rows(2, 6), look=dice.choice(["", "", "mini-"]), skip=skip)
    role = dice.choice(["related", "sidebar", "recently-viewed", "recommendations"])
    block = site.tag(dice.choice(["aside", "aside", "section", "div"]), role, site.heading("related"), others)
    body = site.heading("results", "h1") + site.cards(rows)
    if dice.chance(0.3):
        return site.drill(body + block, rows)
    return site.drill(
        site.tag("div", "results", body), rows, **{dice.choice(["before", "after", "after"]): block}
    )


def hidden_copies(chance):
    site = Site(chance)
    dice, rows = site.dice, site.rows(2, 9)
    hidden = dice.choice([{"hidden": ""}, {"style": "display:none"}, {"style": "display: none;"}])
    cards = [site.card(row) for row in rows]
    if dice.chance(0.5):
        copy = site.box(
            [site.card(row, dice.habit("copy", ["", "mobile-"])) for row in rows], "mobile", **hidden
        )
        return site.drill("".join(dice.sample([site.box(cards), copy], 2)), rows)
    gap = dice.choice(["{{ %s }}", "${%s}", "[%s]"])
    blank = site.card({key: (["{{ tag }}"], gap % key) for key in rows[0]}, **hidden)
    cards.insert(dice.choice([0, len(cards)]), blank)
    return site.drill(site.box(cards), rows)


def intruders(chance):
    site = Site(chance)
    dice, tag, voice, rows = site.dice, site.tag, site.voice, site.rows(3, 12)
    cards = [site.card(row) for row in rows]
    heading, role = dice.habits["heading", ""], dice.habits["role"]
    form = '<form><input type="email" name="email"><button>OK</button></form>'
    boxes = [
        tag(site.item, dice.choice([role, "newsletter"]), tag(heading, ".title", voice.say("pitch")), form),
        decoys.advert(site, site.item),
    ]
    for box in dice.sample(boxes, dice.randint(1, 2)):
        cards.insert(dice.randint(1, len(cards)), box)
    if dice.chance(0.3):
        cards.append(tag(site.item, role, tag("a", "next", voice.say("next"), href="?page=2")))
    return site.drill(site.box(cards), rows)


def header_among_records(chance):
    site = Site(chance, KINDS)
    dice, tag, rows, keys = site.dice, site.tag, site.rows(2, 12), site.columns()
    if dice.chance(0.5):
        lines = [tag("tr", "", *site.cells(row, keys)) for row in rows]
        lines.insert(dice.randint(2, len(lines)), site.header(keys))
        return site.drill(site.grid(site.header(keys), lines), rows)
    cell = dice.choice(["span", "div"])
    texts = [[site.label(key) for key in keys], *([site.text(row, key) for key in keys] for row in rows)]
    lines = [
        tag(site.item, "row", *(tag(cell, f".{key}", text) for key, text in zip(keys, line, strict=True)))
        for line in texts
    ]
    if dice.chance(0.5):
        lines[0] = re.sub('^(<\\w+ class=")', r"\1header ", lines[0])
    return site.drill(site.box(lines), rows)


DRILLS = [
    lead_story,
    newest_in_full,
    tables_in_tabs,
    marked_records,
    newest_apart,
    split_list,
    split_tables,
    container_among_records,
    two_builds,
    lookalike_menu,
    related_block,
    hidden_copies,
    intruders,
    header_among_records,
]
