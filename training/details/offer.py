"""A generated product's price and stock: what its page shows of them, and what its data says."""

from decimal import Decimal
from html import escape

_OTHER_AMOUNTS = [
    ("subscriptionPrice", "0.85"),
    ("price_max", "1.9"),
    ("bundlePrice", "2.2"),
    ("taxAmount", "0.2"),
]
_OTHER_AMOUNTS += [("autoDeliveryPrice", "0.95"), ("costPrice", "0.5"), ("rewardsPrice", "0.93")]


class Offer:
    def __init__(self, shop):
        self.shop, self.dice, self.tag, self.say = shop, shop.dice, shop.tag, shop.say
        dice, maker = shop.dice, shop.maker
        self.price = maker.make_price(4, dice.choice([40, 400, 2000])).held
        self.price = Decimal(int(self.price)) if dice.chance(0.25) else self.price
        self.old = self.price + 1 + int(self.price * dice.randint(8, 60) / 100) if dice.chance(0.4) else None
        self.in_stock = dice.chance(0.68)
        self.shows_price = not shop.is_shell and dice.chance(0.95 if self.in_stock else 0.6)
        self.has_notice = not shop.is_shell and dice.chance(0.5 if self.in_stock else 0.75)
        self.has_button = not shop.is_shell and dice.chance(0.55 if shop.is_bare else 0.85)
        self.has_data = bool(shop.data) and dice.chance(0.9)
        for name in (
            "price",
            "old_price",
            "currency",
            "in_stock",
            "sold_out",
            "availability",
            "shipping_cost",
        ):
            shop.accept(name)

    def money(self, value):
        return escape(self.shop.voice.money(value))

    def share(self, share):
        return (self.price * Decimal(share)).quantize(self.price)

    def says_stock(self, text=None):
        self.shop.accept("in_stock", self.in_stock), self.shop.accept("sold_out", not self.in_stock)
        self.shop.accept("availability", *[text] * bool(text))

    def prices(self):
        dice, tag, shop, voice = self.dice, self.tag, self.shop, self.shop.voice
        if not self.shows_price:
            return ""
        shop.accept("price", self.price), shop.accept("currency", voice.currency)
        paid = self.money(self.price)
        if dice.chance(0.2):
            paid = self.say("price") + f" {paid}"
        paid = tag(
            dice.choice(["span", "span", "p", "div", "strong", "h2"]),
            dice.choice([".price", ".price", ".price-current", ".special-price"]),
            paid,
        )
        if shop.data == "microdata":
            paid += tag("meta", itemprop="price", content=self.price) + tag(
                "meta", itemprop="priceCurrency", content=voice.currency
            )
        if not self.old and dice.chance(0.2):  # what no other amount replaces is the price
            ways = [
                '<span class="list-price">{}</span>',
                '<div class="price-regular">{}</div>',
                "<p>{} MSRP</p>",
            ]
            ways += [
                "<p><span>Regular price</span> <span>{}</span></p>",
                '<span class="price-old-live">{}</span>',
            ]
            paid = dice.choice(ways).format(self.money(self.price))
        alone = ""  # a role that the only price has
        if not self.old and dice.chance(0.12):
            alone = dice.choice(["ex_vat", "unit", "monthly"])
            ways = {"ex_vat": voice.phrase("ex_vat"), "unit": "{} / kg", "monthly": "{}/month"}
            paid = tag("p", ".price", ways[alone].format(self.money(self.price)))
            shop.accept("price_ex_vat", *[self.price] * (alone == "ex_vat"))
        parts = [paid]
        if self.old:
            old, label = self.money(self.old), voice.label("old_price")
            ways = [
                f"<del>{old}</del>",
                f"<s>{old}</s>",
                f"<span>{label} {old}</span>",
                f'<span class="old-price">{old}</span>',
            ]
            ways += [
                f'<span class="price-regular">{old}</span>',
                f'<span style="text-decoration:line-through">{old}</span>',
                tag("span", "was", old),
            ]
            ways += [
                f"<span>{old}</span>",
                f'<span class="price list"><span class="value">{old}</span></span>',
            ]
            parts.insert(dice.choice([0, 1]), dice.choice(ways))
            shop.accept("old_price", self.old)
            if dice.chance(0.15):  # the former price stays where it always is
                now = dice.choice(["Now {}", "Sale {}", "{}"]).format(self.money(self.price))
                parts = [tag("span", ".price", old), tag("p", "", now, also="special" * (now[0] not in "NS"))]
            if dice.chance(0.35):
                parts.insert(
                    dice.choice([0, 2, 2]),
                    tag("span", "badge", voice.phrase("saving").format(self.money(self.old - self.price))),
                )
        elif dice.chance(0.08):  # some themes always print it
            parts.append(
                f'<span class="hidden"><s>{self.money(dice.choice([self.price, self.price * 0]))}</s></span>'
            )
        for role, share in {"ex_vat": "0.82", "monthly": "0.09", "shipping": "0.07"}.items():
            if not alone and dice.chance(0.15):
                note = tag("div", "price-note", voice.phrase(role).format(self.money(self.share(share))))
                parts.insert(dice.choice([len(parts)] * 4 + [0]), note)
                shop.accept("shipping_cost", *[self.share(share)] * (role == "shipping"))
                shop.accept("price_ex_vat", *[self.share(share)] * (role == "ex_vat"))
        if not alone and dice.chance(0.1):
            parts.append(tag("small", "price-unit", f"({self.money(self.share('2.4'))} / kg)"))
        if not alone and dice.chance(0.2):
            member = self.say("member")
            parts.insert(
                dice.choice([0, len(parts)]),
                tag(
                    dice.choice(["div", "p"]),
                    dice.choice(["price-member", ".price", ""]),
                    member.format(self.money(self.share("0.9"))),
                ),
            )
            shop.accept("member_price", self.share("0.9"))
        return tag("div", "price-box", *parts)

    def words(self, in_stock):
        if in_stock:
            return self.say("in stock")
        return self.say("out of stock")

    def notice(self):
        dice, tag, shop = self.dice, self.tag, self.shop
        if not self.has_notice:
            return ""
        text = self.words(self.in_stock)
        self.says_stock(text)
        label = f"{shop.voice.label('in_stock')}: " * dice.chance(0.25)
        state = ("in-stock" if self.in_stock else "out-of-stock") * dice.chance(0.25)
        content = f"{label}<span>{text}</span>" if label and dice.chance(0.6) else label + text
        other = f'<p style="display:none">{self.words(not self.in_stock)}</p>' * dice.chance(0.15)
        return (
            tag(
                dice.choice(["p", "div", "span"]),
                dice.choice([".stock", ".availability", "note"]),
                content,
                also=state,
            )
            + other
        )

    def button(self):
        dice, tag = self.dice, self.tag
        if not self.has_button:
            return ""
        caption = self.say("buy")
        if self.in_stock:
            self.says_stock()
            ways = [tag("button", "buy", caption)] * 4 + [
                tag("input", "", type="submit", value=caption),
                tag("a", "button", caption, href="#"),
            ]
            return dice.choice([*ways, '<button class="btn add-to-cart">Ostukärru</button>'])
        if self.has_notice and dice.chance(0.5):  # the button stays, and may not even be disabled
            return tag("button", "buy", caption, disabled="" if dice.chance(0.7) else None)
        text = self.say("cannot buy")
        self.says_stock(text if text[:6] != "Notify" else None)
        return tag("button", "buy", text, disabled="" if dice.chance(0.7) else None)

    def asides(self):
        """Amounts and notices near the offer that are not its own."""
        dice, tag, asides = self.dice, self.tag, []
        if dice.chance(0.4):
            asides.append(tag("p", "note", self.threshold()))
        if dice.chance(0.1):
            asides.append(tag("p", "note", dice.choice(["Ship to: ", ""]) + self.say("countries")))
        if dice.chance(0.25):
            text = self.say("service")
            asides.append(tag("p", "note", text))
        if self.in_stock and self.has_button and dice.chance(0.2):
            gone = self.words(False)
            sizes = "".join(
                f"<li><label>{size} <span>{gone * (size != 'M')}</span></label></li>"
                for size in ("S", "M", "L")
            )
            asides.append(
                dice.choice(
                    [
                        f"<ul>{sizes}</ul>",
                        f'<div class="modal"><p>{gone}</p></div>',
                        f"<span hidden>{gone}</span>",
                        '<div class="box sold-out"></div>',
                    ]
                )
            )
        if dice.chance(0.12):
            extra = self.say("extra")
            asides.append(tag("div", "extra", extra.format(self.money(self.share("0.25")))))
        return "".join(dice.sample(asides, len(asides)))

    def threshold(self):
        return self.say("threshold").format(
            self.money(Decimal(self.dice.choice([35, 50, 100]) * self.shop.voice.rate))
        )

    def banner(self):
        dice = self.dice
        return f"<p>{self.threshold()}</p>" * dice.chance(
            0.4
        ) + f'<a href="/cart">{self.money(Decimal(0))}</a>' * dice.chance(0.3)

    def neighbours(self):
        dice, tag, voice = self.dice, self.tag, self.shop.voice
        cards = []
        for number in range(dice.choice([0, 0, 1, 1, 1, 2, 4])):
            link = tag(
                "a",
                "",
                tag("img", src=f"/t/{number}.jpg") * dice.habit("pictured", [0, 1]),
                voice.say("article"),
                href=f"/p/{number}",
            )
            price = tag("span", ".price", self.money(self.shop.maker.make_price(4, 90).held))
            stock = tag("span", ".stock", self.words(dice.chance(0.4))) * dice.habit("stocked", [0, 1, 1])
            code = tag("span", ".sku", f"SKU: XZ-{dice.randint(100, 999)}") * dice.habit("coded", [0, 0, 1])
            cards.append(tag("div", "mini", link, price, stock, code))
        heading = self.say("neighbours")
        return (
            tag(
                dice.choice(["div", "section", "aside"]),
                "more",
                f"<h4>{heading}</h4>" * dice.chance(0.8),
                *cards,
            )
            if cards
            else ""
        )

    def declared(self):
        """The offer's keys in the shop's kind of data. Where the page shows better, they may be stale."""
        dice, shop, currency = self.dice, self.shop, self.shop.voice.currency
        if not self.has_data or shop.data == "microdata":
            return {}
        is_stale = self.shows_price and dice.chance(0.18)
        price = (self.old or self.share(dice.choice(["1.2", "0.8"]))) if is_stale else self.price
        in_stock = self.in_stock != (self.has_notice and dice.chance(0.12 if self.in_stock else 0.3))
        term = "InStock" if in_stock else dice.choice(["OutOfStock", "OutOfStock", "SoldOut", "Discontinued"])
        in_cents = shop.data == "state" and self.shows_price and dice.chance(0.4)
        shop.accept("currency", currency), shop.accept("price", *[price] * (not is_stale and not in_cents))
        if in_stock == self.in_stock:
            term = term if shop.data != "state" or in_stock else "OutOfStock"
            self.says_stock(None if self.has_notice else term)
        if shop.data == "meta":
            return {
                "product:price:amount": price,
                "product:price:currency": currency,
                "og:availability": term,
            }
        if shop.data == "state":
            return self.state(price, in_stock, 100 if in_cents else 1)
        offer = {
            "@type": "Offer",
            "price": price,
            "priceCurrency": currency,
            "availability": f"https://schema.org/{term}",
        }
        return self.offers(offer)

    def state(self, price, in_stock, scale):
        """A framework's state holds many amounts beside the price."""
        dice = self.dice
        amounts = {key: self.share(share) for key, share in dice.sample(_OTHER_AMOUNTS, dice.randint(0, 3))}
        amounts["price"] = price
        if self.old:
            amounts[dice.choice(["originalPrice", "listPrice", "compare_at_price"])] = self.old
            self.shop.accept("old_price", *[self.old] * (scale == 1))
        amounts = {key: amount if scale == 1 else int(amount * scale) for key, amount in amounts.items()}
        return amounts | {
            "currency": self.shop.voice.currency,
            dice.choice(["inStock", "available"]): in_stock,
        }

    def offers(self, offer):
        dice, shop = self.dice, self.shop
        way = dice.choice(["one"] * 5 + ["aggregate", "specification", "variants", "variants", "group"])
        if way == "aggregate":
            return {
                "offers": {
                    "@type": "AggregateOffer",
                    "lowPrice": offer["price"],
                    "highPrice": self.share("1.7"),
                    "offerCount": 3,
                }
                | {key: offer[key] for key in ("priceCurrency", "availability")}
            }
        if way == "specification":
            former = [{"price": self.old, "priceType": "https://schema.org/StrikethroughPrice"}] * bool(
                self.old
            )
            shop.accept("old_price", *[self.old] * bool(self.old))
            return {"offers": {"priceSpecification": [{"price": offer.pop("price")}, *former], **offer}}
        if way == "one":
            return {"offers": offer}
        sku = shop.thing.pop("sku", None)
        own = offer | {"url": f"{shop.url}?variant=72"} | ({"sku": sku} if sku else {})
        other = (
            offer
            | {"url": f"{shop.url}?variant=71", "price": self.share("0.6")}
            | ({"sku": f"{sku}-B"} if sku else {})
        )
        is_chosen = dice.chance(0.5)
        shop.url += "?variant=72" * is_chosen
        offers = [other, own] if is_chosen else [own, other]
        if way == "group":
            return {
                "@type": "ProductGroup",
                "hasVariant": [
                    {"@type": "Product", "sku": one.pop("sku", None), "offers": one} for one in offers
                ],
            }
        return {"offers": offers}
