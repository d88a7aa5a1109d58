"""Drills on which column an attribute means: by its label, among links, and among lists of values."""

from datetime import datetime, time, timedelta
from html import escape

from training.drills import columns_extents, columns_icons, columns_names, columns_prices
from training.drills.columns_sheet import SITE, THINGS, WRITINGS, Sheet

# Each field's name, and a type or the vocabulary that fills it. Fields of a row look alike.
LABELLED = [
    "author:person director:person teacher:person host:person guest:person artist:person judge:person",
    "company:firm publisher:firm seller:firm buyer:firm recipient:firm",
    "origin:city destination:city location:city",
    "published:date updated:date deadline:date",
    "views:int comments:int downloads:int pages:int points:int credits:int bids:int citations:int",
    "reference:code sku:code",
    "status:status level:level department:department genre:genre contract:contract",
]
ADMIN = {
    "question": "status:status assignee:user reporter:user milestone:version priority:priority created:date "
    "updated:date comments:int note:opinion description:sentence",
    "package": "owner:user group:department size:size modified:date created:date version:version "
    "license:license downloads:int comment:opinion description:sentence",
    "person": "username:user role:job team:department manager:person last_login:date joined:date posts:int "
    "status:status note:opinion bio:sentence",
    "project": "commit:hash author:user reviewer:user branch:package tag:version date:date additions:int "
    "deletions:int files:int",
    "article": "sku:code barcode:code supplier:firm customer:firm stock:int reserved:int sold:int cost:price "
    "price:price warehouse:city note:opinion description:sentence",
}


def labelled_field(s, field, chance):
    name, source = field.split(":")
    n = s.between
    made = {
        "code": lambda: f"{s.dice.habit(name, ['A', 'KX', 'R-', 'TN-'])}{n(1000, 99999)}",
        "version": lambda: f"v{n(1, 4)}.{n(0, 12)}",
        "priority": lambda: s.pick(["Low", "Medium", "High", "Urgent"]),
        "size": lambda: f"{n(2, 900)} {s.pick(['KB', 'MB'])}",
        "hash": lambda: f"{n(1 << 24, (1 << 28) - 1):07x}",
        "int": lambda: n(1, s.dice.habit(name, [9, 90, 900])),
    }
    if source in ("date", "price"):
        values = s.days() if source == "date" else s.prices()
    else:
        values = s.each(made[source]) if source in made else s.say(source)
    values = s.only(values, (0, 0.2, 0.4) if source == "opinion" else (0.15, 0.5, 0.8, 1, 1, 1))
    write = {"date": s.voice.date, "price": s.voice.money}.get(source, str)
    s.text(name, values, chance, True, source if source in ("date", "price", "int") else "string", write)


def labelled_twins(dice):
    """Columns that only their labels tell apart."""
    s = Sheet(dice)
    s.title(["work", "project", "course", "event"])
    for row in s.dice.sample(LABELLED, s.pick([1, 2, 2, 3, 7])):
        fields = s.dice.sample(row.split(), len(row.split()))
        count = s.between(2, 3)
        for place, field in enumerate(fields[:count]):
            labelled_field(s, field, 0.35 if place else 0.9)
        for field in fields[count : count + 1]:
            if field.endswith(":int"):
                s.lacks(**{field[:-4]: "int"})
    s.lacks(price="price")
    return s.either(0.45)


def admin_tables(dice):
    s = Sheet(dice, english=True)
    kind = s.pick(list(ADMIN))
    s.title([kind], name="title" if kind in ("question", "project") else "name")
    fields = s.dice.sample(ADMIN[kind].split(), len(ADMIN[kind].split()))
    count = s.between(3, len(fields))
    for place, field in enumerate(fields[:count]):
        labelled_field(s, field, 1 if not place or field.endswith("opinion") else 0.45)
    for name, source in (field.split(":") for field in fields[count:]):
        if name in ("milestone", "status", "priority", "license", "branch") or source == "int":
            s.lacks(**{name: "int" if source == "int" else "string"})
    if s.chance(0.5):
        words = s.dice.sample(["Edit", "Delete", "Close", "Assign", "Archive"], 2)
        s.show("actions", [" ".join(s.tag("button", "btn", word) for word in words)] * len(s.rows))
    return s.either(0.75)


def empty_cells(dice):
    """A table of plain figures, some of whose cells are empty."""
    s = Sheet(dice, english=True)
    s.rows = range(s.between(7, 14))
    s.title()
    names = s.dice.sample(
        ["pages", "stock", "year", "views", "points", "rooms", "floor", "credits"], s.between(2, 4)
    )
    for place, name in enumerate(names):
        counts = s.counts(0, s.pick([1, 5, 90, 900]))
        s.text(name, counts if place else s.only(counts, (0.7, 0.85)), 0.3 if place else 1, True, "int")
    s.text("city", s.only(s.say("city"), (0.8, 1)), 0.5, True)
    s.text("department", s.say("department"), 0.2, True)
    for keys in s.attributes.values():
        keys["optional"] = keys["optional"] and s.chance(0.4)
    return s.table()


def stories(dice):
    """The record's own title, link and picture, among others."""
    s = Sheet(dice)
    tag, people = s.tag, s.say("person")

    def link(name, paths, texts, chance, aliases):
        s.show(name, [p and tag("a", "", escape(t), href=p) for p, t in zip(paths, texts, strict=True)])
        s.ask(name + "_url", "url", [path and SITE + path for path in paths], chance, aliases)

    def author():
        numbers = [people.index(person) + 40 for person in people]
        link("author", [f"/author/{n}" for n in numbers], people, 0.3, "author_link")
        s.ask("author", "string", people, 0.6)
        if s.chance(0.5):
            faces = [f"/avatars/{n}.png" for n in numbers]
            s.show("avatar", [tag("img", "avatar", src=face, width=32, height=32) for face in faces])
            s.ask("avatar", "image", [SITE + face for face in faces], 0.3, "author_avatar")

    def category():
        names = s.say("category")
        link("category", [f"/category/{names.index(x)}" for x in names], names, 0.15, "category_link")
        s.ask("category", "string", names, 0.6)

    def photo():
        paths = s.only([f"/media/{s.between(1000, 9999)}.jpg" for _ in s.rows], (0.6, 1, 1))
        form = s.pick(["© {}", "Photo: {}", "Foto: {} / Lumo", ""])
        credits = [form and tag("small", ".credit", form.format(name)) for name in s.say("person")]
        images = [path and tag("img", "photo", src=path, alt="") + credits[i] for i, path in enumerate(paths)]
        s.show("media", images, tag=s.pick(["figure", "div"]))
        s.ask("image", "image", [path and SITE + path for path in paths], 0.7)

    parts = s.dice.sample([author, category, photo], s.between(1, 3))
    before = s.between(0, len(parts))
    for part in parts[:before]:
        part()
    paths = s.title(WRITINGS, linked=True, name="title")
    s.ask("url", "url", [SITE + path for path in paths], 0.8)
    for part in parts[before:]:
        part()
    if s.chance(0.5):
        counts = s.counts(2, 240)
        texts = [f"{count} {s.word('comments').lower()}" for count in counts]
        link("comments", [f"/comments/{path.split('/')[-1]}" for path in paths], texts, 0.3, "comments_link")
        s.ask("comments", "int", counts, 0.5)
    for word in s.dice.sample(["PDF", "Video", "Slides", "Audio"], s.pick([0, 0, 1, 2, 3])):
        ending = ".pdf" if word == "PDF" else ""
        files = s.only([f"/files/{s.between(10000, 99999)}{ending}" for _ in s.rows], (0.4, 0.8, 1))
        link(word.lower(), files, [word] * len(s.rows), 0.6, f"{word.lower()}_link {word.lower()}")
    s.lacks(date="date", price="price", **({} if author in parts else {"author": "string"}))
    return s.cards(shuffle=False)


def written_addresses(dice):
    s = Sheet(dice)
    s.title(["firm", "authority", "restaurant"], linked=False)
    urls = [
        f"https://{brand.lower()}{i}.example/{s.voice.say('stem')}" for i, brand in enumerate(s.say("brand"))
    ]
    s.show("website", urls)
    s.ask("url", "url", urls, aliases="website link homepage")
    s.text("city", s.say("city"), 0.5)
    s.extras()
    return s.either(0.4)


def value_lists(dice):
    s = Sheet(dice)
    name, key, kinds = s.pick(
        [
            ("tags", "topic", WRITINGS),
            ("tags", "stem", ["package", "question"]),
            ("authors", "person", ["work", "project"]),
            ("genres", "genre", ["work"]),
            ("colours", "colour", ["product"]),
            ("sizes", "", ["article"]),
        ]
    )
    s.title(kinds)
    pool = list(dict.fromkeys(s.voice.say(key) for _ in range(40))) if key else ["XS", "S", "M", "L", "XL"]
    least = s.pick([0, 1])
    values = [s.dice.sample(pool, min(len(pool), s.between(least if i else 2, 4))) for i in s.rows]
    tag = s.pick(["a", "span", "li", ""])
    glue = ", " if not tag else " " if tag == "li" else s.pick([" ", " ", ", "])

    def item(text):
        href = f"/{name}/{pool.index(text)}" if tag == "a" else None
        return s.tag(tag, "chip", escape(text), href=href) if tag else escape(text)

    label = s.word(name) if tag != "li" and s.chance(0.3) else ""
    s.show(name, [glue.join(map(item, row)) or None for row in values], label, "ul" if tag == "li" else "div")
    s.ask(name, "string", values, many=True)
    if s.chance(0.5):
        states = s.say("status")
        s.show("status", [s.tag("span", "chip", escape(state)) for state in states], tag="div")
        s.ask("status", "string", states, 0.5)
    s.extras()
    s.lacks(price="price", date="date")
    return s.cards()


def two_dates(dice):
    s = Sheet(dice)
    s.title(WRITINGS)
    days = s.days()
    later = s.only([day + timedelta(s.between(1, 90)) for day in days])
    if s.chance(0.3):
        moments = [datetime.combine(day, time(s.between(6, 22), s.between(0, 59))) for day in days]
        s.text(
            "published",
            moments,
            1,
            s.chance(0.5),
            "datetime",
            lambda m: f"{s.voice.date(m.date())} {m:%H:%M}",
        )
    else:
        s.text("published", days, 0.9, s.chance(0.6), "date", s.voice.date)
    s.text("updated", later, 0.5, True, "date", s.voice.date)
    s.extras()
    s.lacks(author="string", views="int", price="price")
    return s.cards()


def colour_codes(dice):
    s = Sheet(dice)
    s.title(["colour"], name="name")
    shades = s.each(lambda: s.dice.randbytes(3))
    s.text("hex", ["#" + shade.hex().upper() for shade in shades], kind="hex")
    s.text("rgb", ["rgb({}, {}, {})".format(*shade) for shade in shades], 0.3)
    s.lacks(price="price")
    return s.either(0.5)


def group_headings(dice):
    s = Sheet(dice)
    s.rows = range(s.between(6, 14))
    name = s.pick(["category", "city", "department", "date"])
    s.title({"city": ["restaurant", "event"], "department": ["person", "job"]}.get(name, THINGS))
    pool = list(dict.fromkeys(sorted(s.days()) if name == "date" else s.say(name) + s.voice.words[name]))
    count = s.between(2, 3)
    values = [pool[i * count // len(s.rows)] for i in s.rows]
    s.ask(name, "date" if name == "date" else "string", values, 0.85)
    s.text("price", s.prices(), 0.6, kind="price", write=s.voice.money)
    s.extras()
    return s.cards(groups=[s.voice.date(value) if name == "date" else value for value in values])


DRILLS = [
    *columns_prices.DRILLS,
    *columns_extents.DRILLS,
    *columns_icons.DRILLS,
    *columns_names.DRILLS,
    labelled_twins,
    admin_tables,
    empty_cells,
    stories,
    written_addresses,
    value_lists,
    two_dates,
    colour_codes,
    group_headings,
]
