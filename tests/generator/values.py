"""One record's values as markup, in the many ways that sites show them."""

from decimal import Decimal
from html import escape

from babel import dates, numbers

from tests.generator.fields import TODAY

BLANK = "data:image/gif;base64,R0lGODlhAQABAAAAACw="
ITEM_PROPERTIES = {"price": "price", "sentence": "description", "stars": "ratingValue", "brand": "brand"}


class Values:
    def __init__(self, listing, markup):
        self.listing, self.voice, self.dice, self.tag = listing, listing.voice, listing.dice, markup

    def href(self, row):
        return row["url"].text if self.listing.field("url") else None

    def title(self, row, linked=True):
        whole = row[self.listing.title.key].text
        text, hint = escape(whole), None
        if len(whole) > 24 and self.dice.tends("cut-title", 0.1):
            text, hint = escape(whole[:20].rstrip()) + "…", whole
        elif (
            " " in text
            and len(whole) > 16
            and self.dice.tends("marked-words", 0.06)
            and self.dice.chance(0.5)
        ):
            text = "<mark>{}</mark> {}".format(*text.split(" ", 1))
        if linked and self.href(row):
            return self.tag("a", "link", text, href=self.href(row), title=hint)
        return self.tag("span", "", text, title=hint) if hint else text

    def image(self, row):
        if not self.listing.field("image"):
            return ""
        source, alt = (
            row["image"].text,
            self.dice.habit("alt", [True, False]) and row[self.listing.title.key].text,
        )
        way = self.dice.habit(
            "image", ["plain"] * 3 + ["lazy", "lazy", "spacer", "srcset", "picture", "background"]
        )
        self.dice.traits.add(f"{way}-image")
        if way == "background":
            return self.tag("div", "thumb", style=f"background-image: url('{source}')")
        attributes = {
            "lazy": {"src": BLANK, "data_src": source},
            "spacer": {"src": "/static/blank.gif", "data_original": source},
            "srcset": {"srcset": f"{source}?w=160 160w, {source} 640w"},
        }.get(way, {"src": source})
        image = self.tag("img", "thumb", alt=alt or "", **attributes)
        return (
            self.tag("picture", "", self.tag("source", srcset=source), image) if way == "picture" else image
        )

    def bare(self, field, row):
        """The value with no label or wrapper; empty where the record lacks it."""
        value = row[field.key]
        if value is None:
            return ""
        if field == self.listing.title:
            return self.title(row)
        if partner := self.listing.partner(field):
            self.dice.traits.add("two-in-one-text")
            marks = [":", " - ", "–", " : "] if field.source == "score" else [" – ", "–", " - "]
            return escape(value.text + self.dice.habit("pair", marks) + row[partner.key].text)
        if show := getattr(self, f"show_{field.source}", None):
            return show(field, row)
        if self.listing.types[field.key] == "date":
            return self.date(value)
        if field.source in ("person", "firm", "category", "user") and self.dice.habit(
            ("linked", field.key), [0, 0, 1]
        ):
            return self.tag("a", "", escape(value.text), href=f"/by/{sum(map(ord, value.text))}")
        return escape(value.text)

    def labelled(self, field, row):
        """The value, with a label where it needs one or the site likes them."""
        value = self.bare(field, row)
        likes_labels = field.source not in ("sentence", "opinion", "price") and self.dice.tends(
            "labels", 0.25
        )
        if not value or not (self.listing.needs_label(field) or likes_labels):
            return value
        label = escape(self.voice.label(field.label))
        if field.source in ("count", "rounded") and self.dice.habit("label after", [True, True, False]):
            return f"{value} {label if self.voice.language == 'de' else label.lower()}"
        way = self.dice.habit("label", ["text", "text", "span", "b", "reader"])
        if way == "reader":
            return f'<span class="sr-only">{label}</span> {self.tag("i", "icon")} {value}'
        return f"{label}: {value}" if way == "text" else f"{self.tag(way, 'label', label + ':')} {value}"

    def wrapped(self, field, row, name):
        content = self.labelled(field, row)
        if not content and not self.dice.habit("keeps empty", [True, False, False]):
            return ""
        marked = field.source in ITEM_PROPERTIES and self.dice.tends("microdata", 0.12)
        if marked and row[field.key] and field.source != "sentence":
            content += self.tag("meta", itemprop=ITEM_PROPERTIES[field.source], content=row[field.key].held)
        role = self.dice.habit(("class", field.key), field.names)
        return self.tag(
            name,
            f".{role}",
            content,
            itemprop="description" if marked and field.source == "sentence" else None,
        )

    def date(self, value):
        way = self.dice.habit("time element", ["none"] * 4 + ["full", "full", "vague"])
        if way == "none":
            return escape(value.text)
        text = value.text
        if way == "vague":
            self.dice.traits.add("date-in-attribute")
            text = dates.format_timedelta(value.held - TODAY, add_direction=True, locale=self.voice.locale)
        return self.tag(
            "time", "", escape(text), datetime=f"{value.held}{self.dice.habit('iso', ['', 'T09:30:00'])}"
        )

    def show_stars(self, field, row):
        value = row[field.key]
        if self.dice.tends("rating-in-attribute", 0.2):
            said = {self.dice.habit("stars", ["title", "aria_label"]): f"{value.text} / 5"}
            return self.tag("span", "stars", "★" * round(value.held), **said)
        return self.dice.habit("rating", ["{}", "{}/5", "★ {}"]).format(value.text)

    def show_answer(self, field, row):
        value = row[field.key]
        return "✗✓"[value.held] if self.dice.tends("ticks", 0.4) else value.text

    def show_email(self, field, row):
        return self.tag("a", "", row[field.key].text, href=f"mailto:{row[field.key].text}")

    def show_several(self, field, row):
        items = row[field.key].held
        way = self.dice.habit("several", ["span", "a", "commas"])
        if way == "span":
            return self.tag.join(self.tag("span", "chip", escape(item)) for item in items)
        links = (self.tag("a", "", escape(item), href=f"/t/{sum(map(ord, item))}") for item in items)
        return ", ".join(links if way == "a" else map(escape, items))

    def show_price(self, field, row):
        price, dearer = row[field.key], self.listing.field("dearer")
        old = dearer and row[dearer.key]
        parts = [self.amount(price)]
        if old:
            parts.insert(self.dice.habit("old place", [0, 1]), self.old_price(dearer, old))
            if self.dice.tends("saving", 0.3):
                parts.append(self.aside("saving", old.held - price.held))
        if self.listing.kind == "groceries" and self.dice.tends("unit-price", 0.7):
            per_kilo = (price.held * 1000 / row["weight"].held).quantize(price.held)
            parts.append(self.tag("small", "price-unit", f"({self.voice.money(per_kilo)}/kg)"))
        if self.listing.kind in ("products", "auctions", "wines"):
            shares = {"ex_vat": Decimal("0.82"), "monthly": Decimal("0.09"), "shipping": Decimal("0.07")}
            parts += [
                self.aside(role, (price.held * share).quantize(price.held))
                for role, share in shares.items()
                if self.dice.tends(f"{role.replace('_', '-')}-price", 0.2)
            ]
        return self.tag.join(parts)

    def amount(self, price):
        if not (self.voice.has_cents and self.dice.tends("split-price", 0.2)):
            return self.tag("span", "amount", escape(price.text))
        whole, cents = self.voice.number(price.held).rsplit(numbers.get_decimal_symbol(self.voice.locale), 1)
        before, after = (sign and f"<span>{sign}</span>" for sign in self.voice.money_pattern().split("{}"))
        split = f"{before}<span>{whole}</span><sup>{cents}</sup>{after}"
        if self.dice.tends("reader-copy", 0.4):
            return f'<span class="sr-only">{escape(price.text)}</span><span aria-hidden="true">{split}</span>'
        return self.tag("span", "amount", split)

    def old_price(self, field, old):
        self.dice.traits.add("old-price")
        way = self.dice.habit("old", ["del", "s", "style", "label"])
        if way == "label":
            return self.tag("span", "price-was", escape(f"{self.voice.label(field.label)} {old.text}"))
        if way == "style":
            return self.tag("span", "", escape(old.text), style="text-decoration: line-through")
        return self.tag(way, "price-old", escape(old.text))

    def aside(self, role, amount):
        return self.tag(
            "small", "price-note", escape(self.voice.phrase(role).format(self.voice.money(amount)))
        )
