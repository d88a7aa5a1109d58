"""Drills on which of a page's sets of elements is the list. ``DRILLS`` has all the drills on lists."""

from decimal import Decimal
from html import escape

from tests.generator import decoys
from training.drills import lists_members, lists_none, lists_strangers
from training.drills.lists_site import KINDS, Site

GROUPINGS = {
    "date": ["event"],
    "published": ["news"],
    "category": ["news", "book", "event"],
    "city": ["job", "hotel", "place", "event"],
    "department": ["person", "job"],
}


def groups_under_headings(chance):
    key = chance.choice(list(GROUPINGS))
    site = Site(chance, GROUPINGS[key], needs=[key])
    dice, tag, rows = site.dice, site.tag, site.rows(4)
    if dice.chance(0.4):
        site.asked.remove(key)
    shape = dice.choice(
        ["sections", "sections", "boxes", "flat", "tables", "bands", "titled tables", "titled tables"]
    )
    dice.habit(("heading", ""), ["h3", "h4", "div", "strong"])
    parts, used = [], []
    for group in site.split(rows, 1, dice.randint(2, 5)):
        values = [site.value(key) for _ in range(12)]
        used.append(next((value for value in values if value not in used), values[0]))
        for row in group:
            row[key] = used[-1]
        text = escape(used[-1][1])
        title = tag("h2", "group-title", text)
        if shape == "bands":
            keys = site.columns([key])
            parts.append(tag("tr", "group", tag("th", "", text, colspan=len(keys))))
            parts += [tag("tr", "", *site.cells(row, keys)) for row in group]
        elif shape == "tables":
            parts += [title, site.table(group, [key])]
        elif shape == "titled tables":
            parts.append(_titled_table(site, group, key, text))
        elif shape == "flat" and site.item != "li":
            part = tag.join([title, *(site.card(row, skip=[key]) for row in group)])
            parts.append(tag("div", "group", part) if dice.tends("wrapped", 0.5) else part)
        else:
            part = title + site.cards(group, skip=[key])
            parts.append(tag("section", "group", part) if shape == "sections" else part)
    body = site.grid(site.header(site.columns([key])), parts) if shape == "bands" else tag.join(parts)
    return site.drill(body, rows)


def _titled_table(site, rows, key, title):
    """The title is a caption, a row across the header, or the header of the records' names."""
    tag, keys = site.tag, site.columns([key])
    head, lines = site.header(keys), [tag("tr", "", *site.cells(row, keys)) for row in rows]
    place = site.dice.habit("title", ["caption", "row", *["cell"] * (len(keys) > 2)])
    if place == "caption":
        return tag("table", "table", tag("caption", "", title), head, *lines)
    if place == "row":
        return site.grid(tag("tr", "", tag("th", "", title, colspan=len(keys))) + head, lines)
    return site.grid(head.replace(f">{site.label('title')}<", f">{title}<", 1), lines)


def frozen_columns(chance):
    """The names stay in place in a table of their own, while the figures scroll in the next."""
    site = lists_none.wanting(chance, ["team", "team", "rate", "file", "hotel"])
    site.details = list(dict.fromkeys([*site.details, "points", "played"]))
    tag, rows = site.tag, site.rows(3, 12)
    name, *keys = site.columns()
    left, right = (
        site.grid(site.header(part), [tag("tr", "", *site.cells(row, part)) for row in rows])
        for part in ([name], keys)
    )
    return site.drill(tag("div", "frozen", left, tag("div", "scroller", right)), rows)


def records_with_tags(chance):
    site = Site(chance, ["news", "job", "book", "tender", "file", "event"], needs=["tags"])
    if site.dice.chance(0.4):
        site.asked.remove("tags")
    rows = site.rows(2, 8)
    return site.drill(site.cards(rows), rows)


def records_with_inner_lists(chance):
    site = Site(chance, ["product", "hotel", "book", "place"])
    tag, voice, rows = site.tag, site.voice, site.rows(2, 7)
    site.insist()

    def entry():
        if site.kind == "product" and site.dice.tends("variants", 0.5):
            return tag("li", "variant", escape(voice.say("colour")))
        words = [tag("b", "", voice.say("user")), tag("q", "", escape(voice.say("opinion")))]
        return tag("li", "review", *words)

    inner = [tag("ul", "inner", *(entry() for _ in range(site.dice.randint(1, 5)))) for _ in rows]
    return site.drill(site.box([site.card(row, extra=x) for row, x in zip(rows, inner, strict=True)]), rows)


def runs_of_siblings(chance):
    site = Site(chance)
    dice, tag, rows, parts = site.dice, site.tag, site.rows(2, 10), []
    keys = site.columns()[1:]
    shape = dice.choice(["headings", "headings", "dl", "br", "pairs"])
    for row in rows:
        title = site.text(row, "title")
        texts = [site.text(row, key, True) for key in keys if row[key][1]]
        if shape == "headings":
            parts += [tag(dice.habit("h", ["h2", "h3", "h4"]), "", title), *(tag("p", "", x) for x in texts)]
            parts.append("<hr>" * dice.tends("rules", 0.2))
        elif shape == "dl":
            parts += [tag("dt", "", title), *(tag("dd", "", text) for text in texts)]
        elif shape == "br":
            between, end = dice.habit("breaks", [("<br>", "<br><br>"), (" – ", "<br>"), (" | ", "<br>")])
            parts.append(between.join([tag("b", "", title), *texts]) + end)
        else:
            parts.append(tag("tr", "entry", tag("td", "", title)))
            parts.append(tag("tr", "subtext", tag("td", "", *(tag("span", "", text) for text in texts))))
            parts.append('<tr><td height="6"></td></tr>' * dice.tends("spacers", 0.3))
    return site.drill(tag({"dl": "dl", "pairs": "table"}.get(shape, "div"), "list", *parts), rows)


def runs_before_a_heading(chance):
    """A like heading follows the last record, so that runs could also be cut after each heading."""
    site = lists_none.wanting(chance, lists_none.PRICED)
    dice, tag, rows, parts = site.dice, site.tag, site.rows(3, 9), []
    heading, keys = dice.choice(["h2", "h3"]), site.columns()[1:]
    for row in rows:
        picture = tag("figure", "", tag("img", "", src=row["image"][1])) * dice.tends("pictures", 0.7)
        texts = (site.text(row, key, True) for key in keys if row[key][1])
        parts += [tag(heading, "", site.text(row, "title")), picture, *(tag("p", "", text) for text in texts)]
    return site.drill(tag.join([*parts, tag(heading, "", escape(site.voice.say("related")))]), rows)


def thread(chance):
    site = Site(chance, ["news"], links=False)
    dice, tag, rows = site.dice, site.tag, []
    site.source, site.gappy = dice.choice(["user", "person"]), None
    site.details = dice.choice([["description"], ["posted", "description"], ["description", "posted"]])
    site.names |= {"title": ["author", "user", "username"], "description": ["text", "comment", "body"]}
    site.asked = ["title", *(key for key in site.details if key == "description" or dice.chance(0.7))]
    fertile = dice.choice([0.3, 0.6, 1])

    def comment(depth):
        row = site.row()
        row["description"] = (site.voice.say(dice.choice(["opinion", "sentence"])),) * 2
        rows.append(row)
        count = (
            dice.randint(1, 2) if depth < 3 and len(rows) < 12 and dice.chance(fertile / (depth + 1)) else 0
        )
        replies = [comment(depth + 1) for _ in range(count)]
        boxed = replies and (site.item == "li" or dice.tends("boxed", 0.7))
        extra = site.box(replies, "replies") if boxed else "".join(replies)
        if site.item != "li" and dice.tends("beside", 0.25):
            return site.card(row, heading=heading) + extra
        return site.card(row, heading=heading, extra=extra)

    heading = dice.choice(["b", "span", "h4", "cite"])
    dice.habits["role"] = dice.choice(["comment", "comment", "post", "message"])
    body = site.box([comment(0) for _ in range(dice.randint(2, 5))], "comments")
    story = tag("article", "story", site.heading("headline", "h1"), lists_none.paragraphs(site))
    return site.drill(story * dice.chance(0.4) + body, rows)


def beside_strangers(site, body, rows, tables):
    kinds = ["news", "person", "place", "file", "team", "grocery"]
    others = [site.stranger(kinds, table=site.dice.chance(tables)) for _ in range(site.dice.randint(1, 2))]
    parts = [body, *others]
    site.dice.shuffle(parts)
    if site.dice.chance(0.6):
        parts = [site.tag("div", "block", part) for part in parts]
    return site.drill("".join(parts), rows)


def small_table(chance):
    site = lists_none.wanting(chance, ["rate", "rate", "rate", "team", "grocery", "event", "tender"])
    rows = site.rows(2, 5)
    return beside_strangers(site, site.table(rows), rows, 0.4)


def table_across(chance):
    site = lists_none.wanting(chance, ["rate", "rate", "team", "product", "hotel"])
    tag, rows = site.tag, site.rows(2, 5)
    lines = []
    for key in site.columns():
        name = site.dice.habit("top", ["th", "td"]) if key == "title" else "td"
        cells = [tag(name, "", site.text(row, key)) for row in rows]
        lines.append(tag("tr", "", tag(site.dice.habit("side", ["th", "td"]), "", site.label(key)), *cells))
    body = site.grid(lines[0], lines[1:])
    return beside_strangers(site, body, rows, 0.3) if site.dice.chance(0.5) else site.drill(body, rows)


def very_wide_table(chance):
    """A column for each week or year: however many they are, the rows are the records."""
    site = lists_none.wanting(chance, ["product", "grocery", "hotel", "team"])
    dice, tag, rows, keys = site.dice, site.tag, site.rows(2, 6), site.columns()
    count, at = dice.randint(25, 130), dice.randint(1, len(keys))
    head = dice.choice([site.label("date") + " {}", "{}", "W{}", site.label("points") + " {}"])
    places = dice.choice([0, 2, 2])
    heads = [tag("th", "", site.label(key)) for key in keys]
    heads[at:at] = [f"<th>{head.format(n)}</th>" for n in range(count)]
    lines = []
    for row in rows:
        cells = site.cells(row, keys)
        cells[at:at] = [f"<td>{dice.randint(0, 60):.{places}f}</td>" for _ in range(count)]
        lines.append(tag("tr", "", *cells))
    return site.drill(site.grid(tag("tr", "", *heads), lines), rows)


def yesterdays_rates(chance):
    """The example is another day's: its figures have drifted together, and no header says which is which."""
    site = Site(chance, ["rate"])
    dice, tag, rows = site.dice, site.tag, site.rows(3, 9)
    site.details, site.asked = ["buy", "sell"], ["title", "buy", "sell"]
    margin, drift = dice.uniform(0.003, 0.025), 1 + dice.gauss(0, dice.choice([0.002, 0.002, 0.01]))
    factors = {"buy": 1 - margin, "sell": 1 + margin}
    pairs = [["buy", "sell"]]
    if dice.chance(0.5):
        wider = margin * dice.uniform(2, 4)
        factors |= {"cash buy": 1 - wider, "cash sell": 1 + wider}
        pairs.insert(dice.randint(0, 1), ["cash buy", "cash sell"])
    order = dice.choice([1, 1, -1])
    keys = [key for pair in pairs for key in pair[::order]]
    level = dice.choice([1, 4, 25, 90])
    for row in rows:
        middle = level * dice.uniform(0.6, 1.4)
        for key, factor in factors.items():
            rate = round(Decimal(middle * factor), dice.habit("places", [3, 4, 4]))
            row[key] = float(rate), site.voice.number(rate)
    lines = [[dice.choice(["", site.label("title")]), *dice.sample("ABCD", len(keys))]]
    lines += [[row[key][1] for key in ("title", *keys)] for row in rows]
    head, *rest = zip(*lines, strict=True) if dice.chance(0.3) else lines
    body = [tag("tr", "", *(tag("td", "", text) for text in line)) for line in rest]
    drill = site.drill(site.grid(tag("tr", "", *(tag("th", "", text) for text in head)), body), rows)
    record = dice.choice(drill.records)
    example = {
        name: value if isinstance(value, str) else round(value * drift, 4) for name, value in record.items()
    }
    return drill._replace(example=example)


def header_tells_the_table(chance):
    site = Site(chance, ["team", "file", "book"])
    pool = chance.choice([["points", "downloads", "pages", "reviews"], ["deadline", "published"]])
    wanted, other = chance.sample(pool, 2)
    site.gappy, site.details = None, [other]
    decoy = site.table(site.rows(3, 10))
    site.details, site.asked = [wanted], ["title", wanted]
    site.names[wanted] = site.names[wanted][:1]
    rows = site.rows(2, 8)
    return site.drill("".join(chance.sample([decoy, site.table(rows)], 2)), rows)


def side_by_side(chance):
    site = lists_none.wanting(chance, ["rate", "rate", "team", "grocery", "person", "file"])
    rows, keys, width = site.rows(4), site.columns(), site.dice.choice([2, 2, 2, 3])
    lines = []
    for start in range(0, len(rows), width):
        cells = [cell for row in rows[start : start + width] for cell in site.cells(row, keys)]
        lines.append(site.tag("tr", "", *cells, *["<td></td>"] * (width * len(keys) - len(cells))))
    return site.drill(site.grid(site.header(keys * width), lines), rows)


def very_short_list(chance):
    site = lists_none.wanting(chance, [kind for kind in KINDS if kind not in ("rate", "team")])
    rows = site.rows(1, 2)
    body = site.table(rows) if site.dice.chance(0.25) else site.cards(rows)
    return site.drill(body, rows, before=site.dice.choice([decoys.menu, decoys.filters])(site))


def plain_links(chance):
    """The mirror of the menus: here the bare links are what is asked for."""
    site = Site(chance)
    site.details, site.gappy, site.pictured = [], None, False
    site.linked = site.dice.chance(0.85)
    site.asked = ["title", "url"][: site.dice.randint(1, 2) if site.linked else 1]
    rows = site.rows(3)
    body = site.box([site.tag(site.item, "item", site.text(row, "title")) for row in rows])
    return site.drill(site.heading("results", "h1") + body, rows)


DRILLS = [
    *lists_members.DRILLS,
    *lists_strangers.DRILLS,
    groups_under_headings,
    records_with_tags,
    records_with_inner_lists,
    runs_of_siblings,
    runs_before_a_heading,
    thread,
    small_table,
    table_across,
    very_wide_table,
    frozen_columns,
    yesterdays_rates,
    header_tells_the_table,
    side_by_side,
    very_short_list,
    plain_links,
    *lists_none.DRILLS,
]
