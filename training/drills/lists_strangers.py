"""Drills on what stands in or beside a list, has words that its spec could take, and is no record."""

from html import escape

from training.drills.lists_none import PRICED, wanting
from training.drills.lists_site import KINDS, Site


def hidden_stock(chance):
    """A closed menu or a template holds cards too, and often more of them than the page shows."""
    site = wanting(chance, PRICED)
    dice, rows, others = site.dice, site.rows(3, 7), site.rows(4, 12)
    if dice.chance(0.5):
        for row in others:
            row["price"] = 0, site.voice.money(0)
    hidden = dice.choice([{"hidden": ""}, {"style": "display: none"}])
    stock = site.tag("div", dice.choice(["", "flyout"]), site.cards(others), **hidden)
    return site.drill("".join(dice.sample([stock, site.cards(rows)], 2)), rows)


def menu_of_bare_links(chance):
    """The records are bare links, and so are the entries of a menu that only its name gives away."""
    site = Site(chance, ["news", "tender", "book", "event"])
    dice, tag = site.dice, site.tag
    site.details, site.gappy, site.pictured, site.linked = [], None, False, True
    site.asked = ["title", "url"]
    rows = site.rows(5)
    entries = tag("ul", "", *(tag("li", "", site.text(row, "title")) for row in rows))
    words = dice.sample(site.voice.words["menu"], dice.randint(2, min(6, len(rows) - 1)))
    menu = tag(
        "ul", "", *(f'<li><a href="/{n}.html">{escape(word)}</a></li>' for n, word in enumerate(words))
    )
    name = {dice.choice(["id", "also"]): dice.choice(["nav", "navi", "sidebar", "footer", "navigation"])}
    parts = [tag("div", "", entries), tag("div", "", menu, **name)]
    return site.drill("".join(parts[:: dice.choice([1, 1, -1])]), rows)


def notices_in_a_thread(chance):
    """Between the comments stand one-line notices of what someone did."""
    site = Site(chance, ["news"], links=False)
    dice, tag, voice = site.dice, site.tag, site.voice
    site.source, site.gappy, site.details = "user", None, ["posted", "description"]
    site.names |= {"title": ["author", "user"], "description": ["text", "comment", "body"]}
    site.asked = ["title", "description", *["posted"] * dice.chance(0.5)]
    rows = site.rows(4, 10)
    cards = [site.card(row, heading="b") for row in rows]
    for _ in range(dice.randint(1, 3)):
        who, what = tag("a", "", voice.say("user"), href="/u"), tag("span", "label", voice.say("status"))
        line = tag(
            "span", "line", who, voice.say("action").lower(), what, tag("time", "", site.value("date")[1])
        )
        cards.insert(dice.randint(1, len(cards)), tag(site.item, "event", line))
    return site.drill(site.box(cards), rows)


def line_above_the_list(chance):
    """The latest change, or the order of the list, is told just above it."""
    site = Site(chance, KINDS, links=False)
    dice, tag, voice, rows = site.dice, site.tag, site.voice, site.rows(4, 12)
    if dice.chance(0.6):
        latest = dice.choice(rows)
        said = [
            voice.say("user"),
            f"{dice.getrandbits(32):08x}",
            *(site.text(latest, key) for key in site.details),
        ]
    else:
        said = [voice.say("results"), str(len(rows)), voice.say("sort"), voice.say("filter")]
    line = tag("div", "summary", tag("div", "inner", *(tag("span", "", text) for text in said)))
    cards = [site.card(row, heading=dice.habit("name", ["div", "span", "strong"])) for row in rows]
    body = site.box([line, *cards]) if site.item != "li" and dice.chance(0.6) else line + site.box(cards)
    return site.drill(body, rows)


DRILLS = [hidden_stock, menu_of_bare_links, notices_in_a_thread, line_above_the_list]
