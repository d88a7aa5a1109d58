"""A page in the making: what its records show, what is asked of them, and how they are laid out."""

from datetime import date, timedelta
from decimal import Decimal
from html import escape
from typing import NamedTuple

from tests.generator.dice import Dice
from tests.generator.markup import Markup
from tests.generator.voice import Voice, labels
from training.drills.drill import Drill

SITE = "https://site.example"
GOODS = ["article", "article", "grocery", "wine", "dish", "work"]
WRITINGS = ["headline", "headline", "work", "course", "question", "project"]
THINGS = [*GOODS, *WRITINGS, "vacancy", "event", "flat", "hotel", "restaurant", "car"]
ALIASES = {
    "title": "name heading",
    "name": "title item_name",
    "price": "cost current_price item_price",
    "old_price": "original_price was_price regular_price list_price",
    "shipping": "shipping_cost delivery_fee",
    "url": "link href detail_url",
    "image": "photo picture image_url thumbnail",
    "author": "writer author_name byline",
    "rating": "stars average_rating",
    "reviews": "review_count num_reviews",
    "comments": "comment_count num_comments",
    "published": "published_at publication_date date_published",
    "updated": "last_updated modified",
    "description": "summary",
    "company": "employer company_name",
    "location": "place",
    "city": "town",
    "phone": "telephone phone_number",
    "category": "section",
    "sku": "item_number product_code",
    "brand": "manufacturer",
    "note": "notes remark",
    "tags": "keywords topics",
    "in_stock": "available is_available",
    "status": "state",
}
# Attributes that no drill shows unless it says so.
STRANGERS = {"phone": "string", "email": "string", "isbn": "string", "latitude": "float"}


class Column(NamedTuple):
    role: str
    cells: list  # each record's HTML, or None
    label: str
    tag: str


class Sheet:
    def __init__(self, dice, english=False):
        self.dice = Dice(dice.getrandbits(48))
        self.voice = Voice(self.dice)
        while english and self.voice.language != "en":
            self.voice = Voice(self.dice)
        self.dice.habits["native-digits"] = False
        self.english = self.voice.language == "en"
        self.tag = Markup(self.dice)
        self.rows = range(self.dice.randint(3, 14))
        self.chance, self.pick, self.between = self.dice.chance, self.dice.choice, self.dice.randint
        self.columns, self.attributes, self.values, self.absent = [], {}, {}, {}

    def each(self, make):
        return [make() for _ in self.rows]

    def say(self, key):
        return self.each(lambda: self.voice.say(key))

    def titles(self, kinds):
        key = self.pick(kinds)
        found = list(dict.fromkeys(self.voice.say(key) for _ in range(4 * len(self.rows))))
        return [found[i % len(found)] for i in self.rows]

    def numbers(self, low, high, places=0):
        return self.each(lambda: Decimal(self.between(low, high)).scaleb(-places))

    def counts(self, low, high):
        return self.each(lambda: self.between(low, high))

    def days(self):
        return self.each(lambda: date(2023, 1, 1) + timedelta(self.between(0, 1200)))

    def amount(self, euros):
        return round(Decimal(euros) * self.voice.rate, 2 if self.voice.has_cents else 0)

    def prices(self):
        top = self.pick([1500, 9000, 60000])
        return [self.amount(euros) for euros in self.numbers(top // 8, top, 2)]

    def some(self, shares=(0, 0.3, 0.5, 0.8, 1)):
        """Which records have the oddity: one, some or all."""
        share, sure = self.pick(shares), self.pick(self.rows)
        return [i == sure or self.chance(share) for i in self.rows]

    def only(self, values, shares=(0, 0.3, 0.5, 0.8, 1)):
        return [value if has else None for value, has in zip(values, self.some(shares), strict=True)]

    def word(self, key):
        known = labels(self.voice.language)
        return self.voice.label(key) if key in known else key.replace("_", " ").capitalize()

    def ask(self, name, kind, values, chance=1, aliases=None, many=False):
        if self.chance(chance):
            optional = any(value in (None, []) for value in values) or self.chance(0.15)
            self.attributes[name] = {"type": kind, "optional": optional, "list": many}
            self.values[name] = (values, (ALIASES.get(name, "") if aliases is None else aliases).split())

    def lacks(self, **kinds):
        self.absent.update(kinds)

    def show(self, role, cells, label="", tag=""):
        tag = tag or self.pick(["span", "div", "div", "p", "p", "small", "b"])
        self.columns.append(Column(role, cells, label, tag))

    def text(self, name, values, chance=1, labelled=False, kind="string", write=str, tag=""):
        """Show a plain column, and perhaps ask for it."""
        cells = [None if value is None else escape(write(value), quote=False) for value in values]
        self.show(name, cells, self.word(name) if labelled else "", tag)
        self.ask(name, kind, values, chance)

    def title(self, kinds=THINGS, values=None, dress=None, linked=None, name=None, chance=1):
        """Show and ask for the title, and often its link; ``dress`` adds to a record's HTML."""
        values = values or self.titles(kinds)
        linked = self.chance(0.65) if linked is None else linked
        folder = self.pick(["item", "p", "view", "2026", "d"])
        paths = [f"/{folder}/{self.between(100, 999)}{i}" for i in self.rows]
        inside, cells = self.chance(0.4), []
        for i, value in enumerate(values):
            html = escape(value, quote=False)
            html = dress(i, html) if dress and inside else html
            html = self.tag("a", "", html, href=paths[i]) if linked else html
            cells.append(dress(i, html) if dress and not inside else html)
        self.show("title", cells, tag=self.pick(["h2", "h3", "h3", "h4", "div", "strong", "p", "span"]))
        self.ask(name or self.pick(["title", "name"]), "string", values, chance)
        if linked:
            self.ask("url", "url", [SITE + path for path in paths], 0.45)
        return paths

    def extras(self):
        if self.chance(0.3) and "description" not in [column.role for column in self.columns]:
            self.text("description", self.say("sentence"), 0.4, tag="p")
        if self.chance(0.3):
            self.show("actions", [self.tag("button", "btn", self.voice.phrase("save"))] * len(self.rows))

    def cards(self, shuffle=True, groups=None):
        tag, columns = self.tag, list(self.columns)
        if shuffle:
            keep = int(self.chance(0.8))
            columns[keep:] = self.dice.sample(columns[keep:], len(columns) - keep)
        style = self.pick(["plain", "bold", "bold", "spans", "dl", "lines"])
        shared = self.chance(0.5)
        outer, inner = self.pick([("ul", "li"), ("div", "div"), ("section", "article"), ("div", "div")])
        role = self.pick(["card", "item", "result", "entry", "row", "tile"])
        cut, keeps_empty = self.pick([0, 0, 1, 2]), self.chance(0.2)

        def field(column, cell):
            if cell is None:
                return tag(column.tag, "." + column.role) if keeps_empty and not column.label else ""
            if not column.label:
                return tag(column.tag, "." + column.role, cell)
            own, label = "field" if shared else "." + column.role, escape(column.label)
            return {
                "plain": tag("p", own, f"{label}: {cell}"),
                "bold": tag("div", own, f"<strong>{label}:</strong> {cell}"),
                "spans": tag("div", own, tag("span", "label", label), tag("span", "value", cell)),
                "dl": tag("dt", "", label) + tag("dd", own, cell),
                "lines": f"<b>{label}:</b> {cell}<br>",
            }[style]

        def card(i):
            parts = [field(column, column.cells[i]) for column in columns]
            parts = [f"<dl>{part}</dl>" if part.startswith("<dt") else part for part in parts]
            if cut:
                parts[cut:] = [tag("div", "body", *parts[cut:])]
            return tag(inner, role, "".join(part + " " for part in parts).replace("</dl> <dl>", ""))

        if not groups:
            return self.page(tag(outer, "results", *map(card, self.rows)))
        section, blocks = self.chance(0.5), []
        for group in dict.fromkeys(groups):
            block = tag("h2", "group-title", escape(group))
            block += tag(outer, "results", *(card(i) for i in self.rows if groups[i] == group))
            blocks.append(tag("section", "group", block) if section else block)
        return self.page("".join(blocks))

    def table(self):
        tag, columns = self.tag, list(self.columns)
        keep = int(self.chance(0.7))
        columns[keep:] = self.dice.sample(columns[keep:], len(columns) - keep)
        grid, classed, blank = self.chance(0.15), self.chance(0.3), self.pick(["", "", "", "&nbsp;", "–"])
        unlabelled = {"actions": "", "title": self.word("name" if "name" in self.attributes else "title")}
        heads = [escape(c.label or unlabelled.get(c.role, self.word(c.role))) for c in columns]

        def row(cells, name, aria):
            roles = ["." + column.role if classed and aria == "cell" else "" for column in columns]
            pairs = zip(roles, cells, strict=True)
            if grid:
                return tag("div", "row", *(tag("div", r, c, role=aria) for r, c in pairs), role="row")
            return tag("tr", "", *(tag(name, r, c) for r, c in pairs))

        head = row(heads, "th", "columnheader")
        body = "".join(row([c.cells[i] or blank for c in columns], "td", "cell") for i in self.rows)
        if grid:
            return self.page(tag("div", "grid", head, body, role=self.pick(["grid", "table"])))
        parts = f"<thead>{head}</thead><tbody>{body}</tbody>" if self.chance(0.6) else head + body
        return self.page(tag("table", "listing", parts))

    def either(self, tables=0.25):
        return self.table() if self.chance(tables) else self.cards()

    def page(self, html):
        voice, tag = self.voice, self.tag
        if self.chance(0.3):
            buttons = [tag("button", "btn", voice.phrase(key)) for key in ("filter", "sort", "save")]
            html = tag("div", "toolbar", *buttons) + html
        if self.chance(0.65):
            menu = [f'<a href="/m{i}">{escape(word)}</a> ' for i, word in enumerate(voice.words["menu"])]
            html = f"<nav>{''.join(menu[:4])}</nav><main><h1>{voice.phrase('results')}</h1>{html}</main>"
            html += f"<footer>{''.join(menu[5:8])}<p>{voice.phrase('cookies')}</p></footer>"
        html = f'<!doctype html><html lang="{voice.tag}"><body>{html}</body></html>'
        for name in self.dice.sample(sorted(STRANGERS), 1):
            if name not in [column.role for column in self.columns]:
                self.absent[name] = STRANGERS[name]
        names = list(self.attributes)
        if all(attribute["optional"] for attribute in self.attributes.values()):
            full = next(name for name in names if None not in self.values[name][0])
            self.attributes[full]["optional"] = False
        return Drill(
            html,
            f"{SITE}/list/",
            {"attributes": self.attributes},
            [{name: self.values[name][0][i] for name in names} for i in self.rows],
            {name: [a for a in self.values[name][1] if a not in names] for name in names},
            {name: kind for name, kind in self.absent.items() if name not in names},
        )
