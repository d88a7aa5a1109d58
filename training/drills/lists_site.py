"""A made-up site for the drills on lists: its records, its ways to show them, and the page around them."""

import datetime
import re
from decimal import Decimal
from html import escape

from tests.generator import decoys
from tests.generator.dice import Dice
from tests.generator.markup import Markup
from tests.generator.voice import Voice
from training.drills.drill import Drill

HOST = "https://site.example"
# Key, which is also that of its label: (type, vocabulary, names that a user might give it).
FIELDS = {
    "price": ("price", "", "price cost amount"),
    "salary_min": ("price", "", "salary pay wage"),
    "amount": ("price", "", "amount value sum"),
    "date": ("date", "", "date day when"),
    "published": ("date", "", "published date published_on"),
    "posted": ("date", "", "posted date posted_on"),
    "updated": ("date", "", "updated modified date"),
    "deadline": ("date", "", "deadline closing_date due"),
    "reviews": ("int", "", "reviews review_count"),
    "downloads": ("int", "", "downloads download_count"),
    "points": ("int", "", "points pts"),
    "played": ("int", "", "played games"),
    "pages": ("int", "", "pages page_count"),
    "buy": ("float", "", "buy buy_rate buying"),
    "sell": ("float", "", "sell sell_rate selling"),
    "description": ("string", "sentence", "description summary teaser"),
    "author": ("string", "person", "author writer by"),
    "company": ("string", "firm", "company employer organisation"),
    "city": ("string", "city", "city location town"),
    "venue": ("string", "venue", "venue place"),
    "address": ("string", "address", "address street"),
    "category": ("string", "category", "category section"),
    "department": ("string", "department", "department unit"),
    "role": ("string", "job", "role position job_title"),
    "license": ("string", "license", "license licence"),
    "tags": ("string", "topic", "tags topics keywords"),
    "url": ("url", "", "url link href"),
    "image": ("url", "", "image picture image_url photo"),
}
# Kind: (the title's vocabulary, its label, its names, the other fields, of which the first is always shown).
KINDS = {
    "product": ("article", "name", "name title product", "price reviews description"),
    "grocery": ("grocery", "name", "name product item", "price reviews"),
    "hotel": ("hotel", "name", "name hotel", "price city reviews"),
    "book": ("work", "title", "title book name", "price author pages"),
    "news": ("headline", "title", "title headline", "published description author category"),
    "job": ("vacancy", "role", "title job_title position", "company city salary_min posted"),
    "event": ("event", "title", "title event name", "date venue price"),
    "tender": ("project", "title", "title subject project", "deadline amount city"),
    "file": ("package", "name", "name package file", "updated downloads license"),
    "person": ("person", "person", "name person full_name", "role department city"),
    "place": ("restaurant", "name", "name restaurant", "address city reviews"),
    "team": ("team", "team", "team club name", "points played"),
    "rate": ("", "currency_name", "currency code", "buy sell"),
}
PROSE = [kind for kind in KINDS if kind not in ("team", "rate")]
CURRENCIES = re.findall(r"\w+", "USD EUR GBP CHF JPY CAD AUD SEK NOK DKK PLN CZK HUF CNY TRY NZD SGD ZAR")


class Site:
    def __init__(self, chance, kinds=PROSE, needs=(), without=(), links=True):
        self.dice = dice = Dice(chance.getrandbits(60))
        self.voice, self.tag = Voice(dice), Markup(dice)
        dice.habit("date", ["medium", "long", "iso", "figures"])
        self.seen, self.serial, self.gappy = set(), dice.randrange(100, 9000), None
        self.item = dice.choice(["div", "div", "li", "article"])
        self.become(dice.choice(list(kinds)), needs, without, links)

    def become(self, kind, needs=(), without=(), links=True):
        dice, self.kind = self.dice, kind
        self.source, self.title_label, names, others = KINDS[kind]
        first, *rest = others.split()
        shown = dict.fromkeys([first, *(key for key in rest if dice.chance(0.6)), *needs])
        self.details = [key for key in shown if key not in without]
        dice.shuffle(self.details)
        self.linked = links and kind != "rate" and dice.chance(0.75)
        self.pictured = links and kind in PROSE and dice.chance(0.35)
        extras = ["url"] * self.linked + ["image"] * self.pictured
        asked = [key for key in self.details if key in needs or dice.chance(0.8 if key == first else 0.6)]
        self.asked = ["title", *asked, *(key for key in extras if dice.chance(0.5))][:6]
        self.names = {key: names.split() for key, (_, _, names) in FIELDS.items()} | {"title": names.split()}
        spare = [key for key in self.details if key not in (first, *needs)]
        self.gappy = dice.choice(spare) if spare and dice.chance(0.25) else None

    def value(self, key):
        """A value, and the text that shows it."""
        dice, voice = self.dice, self.voice
        kind, source, _ = FIELDS[key]
        if key == "tags":
            words = dice.sample(voice.words[source], dice.randint(2, 5))
            return words, ", ".join(words)
        if kind == "price":
            amount = Decimal(dice.randint(4, 400) * voice.rate * (1 if key == "price" else 200))
            if key == "price" and voice.has_cents and dice.tends("cents", 0.7):
                amount += Decimal(dice.choice(["0.00", "0.50", "0.99", "0.95"]))
            return amount, voice.money(amount)
        if kind == "date":
            day = datetime.date(2024, 1, 1) + datetime.timedelta(dice.randrange(900))
            return day, voice.date(day)
        if kind == "int":
            count = dice.randint(2, 90 if key in ("points", "played") else 900)
            return count, str(count)
        if kind == "float":
            rate = Decimal(dice.randint(50, 9000)).scaleb(-2)
            return float(rate), voice.number(rate)
        return (voice.say(source),) * 2

    def row(self, whole=False):
        for _ in range(30):
            title = self.voice.say(self.source) if self.source else self.dice.choice(CURRENCIES)
            if title not in self.seen:
                break
        self.seen.add(title)
        self.serial += self.dice.randint(1, 40)
        row = {key: self.value(key) for key in self.details}
        if self.gappy and not whole and self.dice.chance(0.3):
            row[self.gappy] = None, ""
        paths = {"url": f"/{self.kind}/{self.serial}", "image": f"/media/{self.serial}.jpg"}
        return row | {"title": (title, title)} | {key: (HOST + path, path) for key, path in paths.items()}

    def rows(self, low=2, high=14):
        return [self.row(whole=not n) for n in range(self.dice.randint(low, high))]

    def label(self, key):
        return escape(self.voice.label(self.title_label if key == "title" else key))

    def text(self, row, key, labelled=False):
        text = escape(row[key][1])
        if key == "title":
            return f'<a href="{row["url"][1]}">{text}</a>' if self.linked else text
        if text and labelled and (FIELDS[key][0] in ("int", "float") or self.dice.tends("labels", 0.15)):
            return f"{self.label(key)}: {text}"
        return text

    def parts(self, row, look="", skip=(), heading=None):
        """The elements of a record; each ``look`` has tags and classes of its own."""
        tag, habit = self.tag, self.dice.habit
        heading = heading or habit(("heading", look), ["h2", "h3", "h3", "h4", "div", "strong"])
        parts = [tag(heading, f".{look}title", self.text(row, "title"))]
        for key in self.details:
            if key in skip or not row[key][1]:
                continue
            if key == "tags":
                outer, inner = habit("tags", [("ul", "li"), ("div", "a"), ("p", "span")])
                href = {"href": f"/tag/{self.dice.randrange(99)}"} if inner == "a" else {}
                parts.append(tag(outer, "tags", *(tag(inner, "tag", escape(w), **href) for w in row[key][0])))
            else:
                name = habit((key, look), ["p", "span", "div"])
                parts.append(tag(name, f".{look}{key}", self.text(row, key, True)))
        return parts

    def card(self, row, look="", skip=(), item=None, heading=None, extra="", **attributes):
        parts = self.parts(row, look, skip, heading)
        shape = self.dice.habit(("shape", look), ["flat", "flat", "body", "meta"])
        if shape == "body":
            parts = [self.tag("div", f"{look}body", *parts)]
        elif shape == "meta" and parts[1:]:
            parts = [parts[0], self.tag("div", f"{look}details", *parts[1:])]
        if self.pictured:
            parts.insert(0, self.tag("img", f"{look}image", src=row["image"][1], alt=""))
        role = look + self.dice.habit("role", ["card", "item", "entry", "result", "teaser", self.kind])
        return self.tag(item or self.item, role, *parts, extra, **attributes)

    def box(self, cards, role="list", **attributes):
        return self.tag("ul" if self.item == "li" else "div", role, *cards, **attributes)

    def cards(self, rows, role="list", **options):
        return self.box([self.card(row, **options) for row in rows], role)

    def columns(self, skip=()):
        self.pictured = False
        self.asked = [key for key in self.asked if key != "image"]
        return ["title", *(key for key in self.details if key not in skip)]

    def cells(self, row, keys):
        return [
            self.tag("td", f".{key}" * self.dice.tends("cells", 0.4), self.text(row, key)) for key in keys
        ]

    def header(self, keys):
        name = self.dice.habit("header", ["th", "th", "th", "td"])
        return self.tag("tr", "head", *(self.tag(name, "", self.label(key)) for key in keys))

    def grid(self, header, lines):
        if self.dice.tends("thead", 0.5):
            return self.tag("table", "table", self.tag("thead", "", header), self.tag("tbody", "", *lines))
        return self.tag("table", "table", header, *lines)

    def table(self, rows, skip=()):
        keys = self.columns(skip)
        return self.grid(self.header(keys), [self.tag("tr", "", *self.cells(row, keys)) for row in rows])

    def heading(self, key, name="h2"):
        return self.tag(name, "heading", escape(self.voice.say(key)))

    def stranger(self, kinds, low=5, high=14, table=False):
        """A list of another kind, with none of the fields and none of the rarer types that are asked for."""
        types = {FIELDS[key][0] for key in self.asked[1:]} & {"price", "date"}
        taken = {key for key in FIELDS if key in self.details or FIELDS[key][0] in types}
        other = Site.__new__(Site)
        other.__dict__.update(self.__dict__)
        kinds = [kind for kind in kinds if kind != self.kind and KINDS[kind][3].split()[0] not in taken]
        other.become(self.dice.choice(kinds or ["team"]), without=taken)
        rows = other.rows(low, high)
        return other.table(rows) if table else other.cards(rows, look=self.dice.choice(["", "other-"]))

    def insist(self):
        """Asks for the field that marks this kind of record."""
        first = KINDS[self.kind][3].split()[0]
        self.asked = list(dict.fromkeys(["title", first, *self.asked]))[:6]

    def page(self, body, before="", after="", bare=0.3):
        dice, tag = self.dice, self.tag
        if dice.chance(bare):
            return tag.join([before, body, after])
        title = self.heading("results", "h1") if dice.chance(0.6) and "<h1" not in body else ""
        main = tag(dice.choice(["main", "main", "div", "section"]), "content", title, body)
        top = tag("header", "top", decoys.menu(self)) if dice.chance(0.8) else ""
        side = decoys.filters(self) if dice.chance(0.2) else ""
        middle = tag.join([before, side, main, after])
        middle = tag("div", "layout", middle) if dice.chance(0.5) else middle
        return tag.join([top, middle, decoys.footer(self) if dice.chance(0.7) else ""])

    def drill(self, body, rows, **around):
        dice, names = self.dice, {}
        for key in self.asked:
            free = [name for name in self.names[key] if name not in names.values()] or [key]
            names[key] = free[0] if dice.chance(0.6) else dice.choice(free)
        attributes = {}
        for key, name in names.items():
            attributes[name] = {"type": "string" if key == "title" else FIELDS[key][0]}
            if key == self.gappy:
                attributes[name]["optional"] = True
            if key == "tags":
                attributes[name]["list"] = True
        aliases = {
            name: [other for other in self.names[key] if other not in attributes]
            for key, name in names.items()
        }
        unseen = {"isbn": "string", "phone": "string", "weight": "float", "email": "string"}
        head = f'<head><meta charset="utf-8"><title>{escape(self.voice.say("firm"))}</title></head>'
        page = self.page(body, **around)
        return Drill(
            f'<!doctype html><html lang="{self.voice.tag}">{head}<body>{page}</body></html>',
            f"{HOST}/{dice.choice(['', 'list', 'search?q=a', 'all/'])}",
            {"attributes": attributes},
            [{name: row[key][0] for key, name in names.items()} for row in rows],
            aliases,
            dict(dice.sample(sorted(unseen.items()), 2)),
        )

    def split(self, rows, low=1, high=5):
        """The rows in two groups or more."""
        groups, start = [], 0
        while start < len(rows):
            size = min(self.dice.randint(low, high), len(rows) - 1)
            groups.append(rows[start : start + size])
            start += size
        return groups
