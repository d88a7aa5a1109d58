"""Generated product pages, with what misleads on real ones: stale data, neighbours, thresholds, variants."""

from decimal import Decimal
from html import escape

from tests.generator.fields import Maker
from training.details.frame import Site, meta, script
from training.details.offer import Offer

_NEVER_SHOWN = (
    *(
        "units_sold",
        "battery_life",
        "energy_class",
        "loyalty_points",
        "video_url",
        "noise_level",
        "deadline",
        "end_date",
    ),
    *(
        "author",
        "date",
        "isbn",
        "servings",
        "salary",
        "fuel_type",
        "original_title",
        "contact_name",
        "delivery_days",
    ),
)


class Shop(Site):
    def __init__(self, seed):
        super().__init__(seed)
        dice, voice = self.dice, self.voice
        self.maker = Maker(voice, self.host)
        self.brand = voice.say("brand")
        self.title = f"{self.brand} " * dice.chance(0.5) + f"{voice.say('product')} {voice.say('model')}"
        self.url = f"{self.host}/{dice.choice(['p', 'products', 'shop'])}/{dice.randint(1000, 99999)}"
        self.values = {"name": [self.title]}
        self.is_shell = dice.chance(0.06)  # a script builds all that is shown
        self.data = dice.choice(["", "", "", "JSON-LD", "JSON-LD", "JSON-LD", "microdata", "meta", "state"])
        self.data = dice.choice(["JSON-LD", "state"]) if self.is_shell else self.data
        self.thing, self.rows, self.near = {}, [], []
        self.offer = Offer(self)

    def accept(self, name, *values):
        self.values.setdefault(name, []).extend(values)

    def declare(self, name, key, value, chance=0.7):
        if self.data in ("JSON-LD", "state") and self.dice.chance(chance):
            self.thing[key] = value
            self.accept(name, value)

    def show(self, name, label, value, chance, item_property=None):
        """Put the value near the title or into the table of specifications."""
        self.accept(name)
        if self.is_shell or not self.dice.chance(chance):
            return
        self.accept(name, value)
        marked = item_property if self.data == "microdata" else None
        text = self.tag("span", "", escape(value), itemprop=marked) if marked else escape(value)
        if self.dice.chance(0.55 if name in ("sku", "brand") else 0.1):
            way = self.dice.choice(["{}: {}", "{}: <span>{}</span>", "<b>{}</b> <span>{}</span>", "{} {}"])
            way = "{}: {}" if way == "{} {}" and name != "sku" else way
            self.near.append(self.tag("div", f".{name}", way.format(escape(label), text)))
        else:
            self.rows.append((label, text, value))

    def codes(self):
        dice, code = self.dice, lambda pattern: self.maker.make_code(pattern).text
        sku = code(dice.choice(["AA-9999", "999999", "99999999", "AAA999-AA", "999-999-99", "A9A9A99"]))
        label = self.say("sku")
        self.show("sku", label, sku, 0.5, "sku")
        self.declare("sku", dice.choice(["sku"] * 6 + ["productID"]), sku)
        if "sku" in self.thing and dice.chance(0.25):
            self.thing[dice.choice(["productID", "productGroupID"])] = code("99999")
        if not self.is_shell and dice.chance(0.2):
            ways = [f'<span data-sku="{sku}"></span>', f'<input type="hidden" name="sku" value="{sku}">']
            ways += [f'<meta itemprop="sku" content="{sku}">'] * 2 + [
                self.tag("p", "", sku, also="product-sku")
            ]
            self.near.append(dice.choice(ways))
            self.accept("sku", sku)
        digits = code("4" + "9" * dice.choice([10, 11, 11]))
        gtin = digits + str(-sum(int(d) * (3, 1)[at % 2] for at, d in enumerate(reversed(digits))) % 10)
        self.show("gtin", dice.choice(["EAN", "UPC", "GTIN", "Barcode", "EAN-13"]), gtin, 0.3, "gtin13")
        self.declare("gtin", dice.choice(["gtin", "gtin13", "gtin12"]), gtin, 0.3)
        mpn = code(dice.choice(["AA999A", "AAA-99/A", "99-AA-999"]))
        self.show(
            "mpn",
            self.say("mpn"),
            mpn,
            0.15,
            "mpn",
        )
        self.declare("mpn", "mpn", mpn, 0.25)
        if not self.values["sku"] and self.values["mpn"]:
            self.accept("sku", mpn, None)
        if not self.values["mpn"]:
            self.accept("mpn", *[None, sku] * (label in ("Style", "Symbol", "Nr katalogowy", "品番")))

    def facts(self):
        dice, voice, say = self.dice, self.voice, self.say
        self.show("brand", voice.label("brand"), self.brand, 0.35, "brand")
        self.declare("brand", "brand", self.brand)
        if not self.values["brand"] and not self.is_shell and dice.chance(0.3):
            ways = [
                f'<a href="/brands/x">{self.brand}</a>',
                self.tag("p", "", self.brand, also="product-vendor"),
            ]
            self.near.insert(
                0,
                dice.choice(
                    [*ways, f'<a class="brand" href="/b/1"><img alt="{self.brand}" src="/b.png"></a>']
                ),
            )
            self.accept("brand", self.brand)
        if not self.values["brand"] and self.title.startswith(self.brand):
            self.accept("brand", self.brand, None)
        kilos = Decimal(dice.randint(3, 190)) / 10
        self.show("weight", voice.label("weight"), f"{voice.number(kilos)} kg", 0.4)
        self.accept("weight_kg", *[kilos] * bool(self.values["weight"]))
        self.show("colour", say("colour"), voice.say("colour"), 0.45)
        material = say("materials")
        self.show("material", say("material"), material, 0.4)
        self.show("warranty", say("warranty"), say("warranties"), 0.2)
        origin = say("origin")
        self.show("country_of_origin", origin, say("countries"), 0.2)
        self.show("seller", say("seller"), voice.say("firm"), 0.15)
        others = [("Height", "45 cm"), ("Type", "Classic"), ("Battery", "2 x AA"), ("Power", "900 W")]
        others += [
            ("Class", "II"),
            ("Units per box", "6"),
            ("Country", "EU"),
            ("Level", "3"),
            ("Life", "Long"),
        ]
        self.rows += [
            (label, text, text) for label, text in dice.sample(others[:6], dice.choice([0, 0, 2, 4]))
        ]

    def reviews(self):
        dice, voice, tag = self.dice, self.voice, self.tag
        stars, count = Decimal(dice.randint(30, 50)) / 10, dice.choice([3, 7, 12, 48, 136, 912])
        self.accept("rating"), self.accept("review_count")
        if dice.chance(0.45):
            return ""
        if self.data in ("JSON-LD", "state") and dice.chance(0.7):
            self.thing["aggregateRating"] = {"ratingValue": stars, "reviewCount": count, "bestRating": 5}
            self.accept("rating", stars), self.accept("review_count", count)
        if self.is_shell:
            return ""
        rating = dice.choice(["{} / 5", "★ {}", voice.label("rating") + ": {}", "{} out of 5 stars"])
        rating = rating.format(voice.number(stars))
        rating = (
            tag("span", "", aria_label=rating, also="stars")
            if dice.chance(0.25)
            else tag("span", ".rating", rating)
        )
        counted = dice.choice(["{0} {1}", "({0} {1})", "{1} ({0})", "({0})"]).format(
            count, voice.label("reviews")
        )
        self.near.insert(0, tag("div", "reviews-summary", rating, f'<a href="#reviews">{counted}</a>'))
        self.accept("rating", stars), self.accept("review_count", count)
        remarks = (
            tag(
                "div",
                "review",
                f"<b>{voice.say('person')}</b>",
                tag("span", ".rating", f"{dice.randint(1, 5)} / 5"),
                f"<p>{voice.say('opinion')}</p>",
            )
            for _ in range(0 if self.is_bare else dice.randint(0, 3))
        )
        return tag("section", "reviews", *remarks)

    def pictures(self):
        dice, tag = self.dice, self.tag
        urls = [
            f"{self.host}/media/{dice.randint(1000, 99999)}.jpg" for _ in range(dice.choice([0, 1, 1, 3, 5]))
        ]
        self.accept("image"), self.accept("images")
        if urls and self.data in ("JSON-LD", "state") and dice.chance(0.7):
            self.thing["image"] = urls
        elif self.is_shell:
            return ""
        self.accept("image", *urls[:1]), self.accept("images", *[urls] * bool(urls))
        alt = self.title * dice.chance(0.6)
        pictures = (tag("div", "slide", tag("img", src=url, alt=alt)) for url in urls)
        return tag("div", dice.choice(["gallery", "media", "product-images"]), *pictures)

    def trail(self):
        dice, voice = self.dice, self.voice
        crumbs = [voice.words["menu"][0], voice.say("category"), voice.say("product")][
            : dice.choice([2, 3, 3])
        ]
        self.accept("breadcrumbs"), self.accept("category")
        if self.is_shell or dice.chance(0.4):
            return ""
        own = [self.title] * dice.chance(0.5)
        self.accept("breadcrumbs", crumbs + own), self.accept("category", crumbs[-1])
        links = "".join(f'<li><a href="/c/{at}">{crumb}</a></li>' for at, crumb in enumerate(crumbs))
        trail = f'<ol class="breadcrumb">{links}{"".join(f"<li>{escape(text)}</li>" for text in own)}</ol>'
        if dice.chance(0.25):
            entries = [{"@type": "ListItem", "name": crumb} for crumb in crumbs + own]
            return trail * dice.chance(0.5) + script({"@type": "BreadcrumbList", "itemListElement": entries})
        return trail

    def description(self):
        dice, tag = self.dice, self.tag
        paragraphs = [self.prose(dice.randint(1, 3)) for _ in range(dice.choice([0, 1, 1, 2, 3]))]
        self.accept("description")
        if paragraphs:
            self.declare("description", "description", " ".join(paragraphs), 0.5)
        if not paragraphs or self.is_shell:
            return ""
        self.accept("description", " ".join(paragraphs))
        text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
        heading = f"<h2>{self.voice.label('description')}</h2>"
        return dice.choice(
            [
                f"<section>{heading}{text}</section>",
                f'<div class="description">{text}</div>',
                heading + tag("div", "text", text),
                *[tag("div", "text", text)] * (self.is_bare and len(text) > 70),
            ]
        )

    def options(self):
        dice, tag = self.dice, self.tag
        self.accept("sizes"), self.accept("manual_url")
        parts = []
        if not self.is_shell and dice.chance(0.3):
            sizes = dice.choice([["S", "M", "L", "XL"], ["38", "40", "42"], ["250 ml", "500 ml"]])
            label = self.say("size")
            options = "".join(f"<option>{size}</option>" for size in sizes)
            ticks = "".join(f"<li><button>{size}</button></li>" for size in sizes)
            parts.append(
                dice.choice(
                    [
                        f"<label>{label}</label><select name='size'>{options}</select>",
                        f"<div><p>{label}:</p><ul>{ticks}</ul></div>",
                    ]
                )
            )
            self.accept("sizes", sizes)
        if not self.is_shell and dice.chance(0.15):
            parts.append(tag("a", "", self.say("manual"), href="/files/m1.pdf"))
            self.accept("manual_url", f"{self.host}/files/m1.pdf")
        if not self.is_bare:
            parts.append(
                f'<input type="hidden" name="product_id" value="{dice.randint(10, 9999)}">' * dice.chance(0.4)
            )
            parts.append('<label>Qty</label><input name="qty" value="1"><a href="/help/returns">Returns</a>')
        return "".join(parts)

    def specifications(self):
        rows = self.dice.sample(self.rows, len(self.rows))
        self.accept(
            "specs", *[{label: value for label, _, value in rows}] * bool(rows), *[None] * (len(rows) < 2)
        )
        if self.near:
            self.inexact = {"specs"}
        heading = self.say("specifications")
        table = self.pairs([(label, text) for label, text, _ in rows])
        return f"<section><h2>{heading}</h2>{table}</section>" if rows and self.dice.chance(0.6) else table

    def head(self):
        offer = self.offer.declared()
        if self.data == "JSON-LD":
            return script({"@type": "Product", "name": self.title, **self.thing, **offer})
        if self.data == "state":
            others = [{"name": self.voice.say("product"), "price": 9, "sku": "ZZ-1"}]
            product = {"id": self.dice.randint(1, 9999), "title": self.title, **self.thing, **offer}
            return script({"props": {"product": product, "related": others}}, "application/json")
        return "".join(meta(name, content) for name, content in offer.items())


def product_page(name):
    shop = Shop(name)
    dice, tag, offer = shop.dice, shop.tag, shop.offer
    shop.inexact = set()
    shop.codes(), shop.facts()
    remarks, pictures, trail, description = shop.reviews(), shop.pictures(), shop.trail(), shop.description()
    heading = shop.heading(shop.title)
    buying = [offer.prices(), offer.notice(), shop.options()]
    dice.shuffle(buying) if dice.chance(0.3) else None
    parts = [*shop.near, *buying, offer.asides()]
    parts.insert(dice.choice([-1] * 5 + [len(parts), len(shop.near)]), offer.button())
    parts.insert(dice.choice([0] * 6 + [1]), heading)
    if dice.chance(0.15):
        parts.insert(parts.index(buying[0]), description + shop.filler())
        description = ""
    parts = [
        tag("div", "row", tag("div", "cell", part))
        if part and dice.chance(dice.habit("wraps", [0, 0.5]))
        else part
        for part in parts
    ]
    box = tag("div", "product", pictures, tag("div", "summary", *parts))
    below = [description, shop.filler(), shop.specifications(), remarks, offer.neighbours()]
    body = "" if shop.is_shell else trail + box + "".join(below)
    shop.is_bare &= not shop.is_shell
    head = shop.head()  # it may add a variant to the URL
    page = shop.page(name, shop.title, body, shop.url, head, offer.banner())
    if shop.is_shell:
        page.html = page.html.replace("<title>", f"<title>{escape(shop.title)} | ")
        page.title = []
    for key in (*shop.values, *dice.sample(_NEVER_SHOWN, 3)):
        if key in ("name", "price", "in_stock", "sku") or dice.chance(0.4):
            page.add(key, shop.values.get(key, []), key in shop.inexact)
    return page
