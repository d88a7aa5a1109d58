"""Drills on prices and other figures, beside those that resemble them."""

from decimal import Decimal

from training.drills.columns_sheet import GOODS, Sheet


def beside(s, prices, others, role, first=None, tags=("span", "small", "div", "")):
    """Show each price with another text: in its element, in one next to it, or in a column apart."""
    first = s.chance(0.5) if first is None else first
    tag, own = s.pick(tags), s.pick(["span", "strong", "b", ""])
    paid = [s.voice.money(price) for price in prices]
    if tag and s.chance(0.3):
        cells = [other and s.tag(tag, "." + role, other) for other in others]
        pair = [("price", paid), (role + "-box", cells)]
        for name, column in pair[:: -1 if first else 1]:
            s.show(name, column, tag="div")
        return
    bare, cells = s.chance(0.3), []
    for text, other in zip(paid, others, strict=True):
        html = s.tag(own, ".price", text) if own and (other or not bare) else text
        other = s.tag(tag, "." + role, other) if other and tag else other
        cells.append(" ".join(filter(None, [other, html] if first else [html, other])))
    s.show("pricing", cells, tag=s.pick(["div", "p"]))


def shop(dice, english=False, kinds=GOODS):
    s = Sheet(dice, english)
    s.title(kinds)
    s.extras()
    prices = s.prices()
    s.ask("price", "price", prices)
    s.lacks(sku="string", rating="float")
    return s, prices


def scaled(price, factor):
    return (price * Decimal(factor)).quantize(price)


def old_prices(dice):
    s, prices = shop(dice)
    olds = s.only([scaled(price, s.between(112, 190) / 100) for price in prices])
    struck = s.chance(0.65)
    word = "" if struck and s.chance(0.75) else s.word("old_price") + s.pick([" ", ": "])
    tags = ("del", "s", "del", "strike") if struck else ("span", "small", "")
    role = s.pick(["old_price", "was", "compare", "regular"])
    beside(s, prices, [old and word + s.voice.money(old) for old in olds], role, None, tags)
    s.ask("old_price", "price", olds, 0.6)
    pairs = list(zip(olds, prices, strict=True))
    if s.chance(0.3):
        s.show("discount", [old and f"-{round(100 - 100 * p / old)}%" for old, p in pairs])
    elif s.chance(0.35):
        savings = [old and old - p for old, p in pairs]
        s.show("saving", [x and s.voice.phrase("saving").format(s.voice.money(x)) for x in savings])
        s.ask("saving", "price", savings, 0.4, "savings amount_saved")
    s.lacks(shipping="price")
    return s.cards()


def side_prices(dice):
    s, prices = shop(dice)
    key, name, factor, aliases = s.pick(
        [
            ("ex_vat", "price_ex_vat", 1 / 1.2, "price_excl_vat net_price"),
            ("monthly", "monthly_price", 1 / 12, "price_per_month monthly_payment"),
            ("shipping", "shipping", 0, None),
            ("saving", "saving", 0.2, "savings amount_saved"),
        ]
    )
    others = [scaled(p, factor) if factor else s.amount(s.pick(["2.99", "4.5", "6.95"])) for p in prices]
    others = others if key == "ex_vat" else s.only(others)
    texts = [other and s.voice.phrase(key).format(s.voice.money(other)) for other in others]
    beside(s, prices, texts, key, None if key in ("ex_vat", "saving") else False, ("span", "small", "div"))
    s.ask(name, "price", others, 0.45, aliases)
    s.lacks(old_price="price")
    return s.cards()


def unit_prices(dice):
    s, prices = shop(dice, kinds=["grocery", "food"])
    grams = s.each(lambda: s.pick([125, 200, 250, 400, 500, 750, 1500, 2000]))
    units = s.only([scaled(p, 1000 / g) for p, g in zip(prices, grams, strict=True)], (0.4, 0.8, 1, 1))
    unit, small = s.pick([("kg", "g"), ("kg", "g"), ("l", "ml")])
    forms = ["{0}/{1}", "({0}/{1})", "{0} / {1}", "(1 {1} = {0})"] + ["{0} per {1}"] * s.english
    form = s.pick(forms)
    beside(s, prices, [u and form.format(s.voice.money(u), unit) for u in units], "unit_price")
    s.ask("unit_price", "price", units, 0.5, f"price_per_{unit} price_per_unit")
    if s.chance(0.5):
        s.text("size", [f"{g} {small}" for g in grams], 0.3)
    s.lacks(old_price="price", reviews="int")
    return s.cards()


def worded_prices(dice):
    s, prices = shop(dice, english=True)
    forms = ["{n} for {p}", "Pack of {n}: {p}", "{n} pcs {p}", "from {p}", "{n} sizes from {p}", "Now {p}"]
    forms += ["{p} each", "{p} for {n}", "{n}-pack, {p}", "{p} ({n} left)", "{p} ({n}0% off)", "Free"]
    forms, cells = s.dice.sample(forms, s.between(1, 3)), []
    for i, odd in enumerate(s.some((0, 0.3, 0.6, 0.8))):
        form = s.pick(forms) if odd and (i or "Free" not in forms) else "{p}"
        cells.append(form.format(n=s.between(2, 6), p=s.voice.money(prices[i])))
        prices[i] = Decimal(0) if form == "Free" else prices[i]
    s.show("price", cells)
    if s.chance(0.4):
        offers = ["Buy 1 get 1 free", "Members save 10%", "Free gift", "Ends Sunday", "Multibuy"]
        s.text("offer", s.only(s.each(lambda: s.pick(offers))), 0.3)
    s.lacks(old_price="price", shipping="price", quantity_sold="int")
    return s.cards()


def plain_prices(dice):
    s = Sheet(dice)
    s.title(["dish", "food", "product", "course"])
    prices = s.prices() if s.chance(0.7) else s.only(s.prices(), (0.5, 0.8))
    s.text("price", prices, kind="price", write=s.voice.money)
    if s.voice.currency in ("EUR", "GBP", "CHF", "PLN"):
        s.ask("currency", "currency", [price and s.voice.currency for price in prices], 0.4, "currency_code")
    if s.chance(0.5):
        s.text("weight", [f"{s.voice.number(x)} kg" for x in s.numbers(5, 49, 1)], 0.3)
    if s.chance(0.5):
        stocked = [i == 0 or (i > 1 and s.chance(0.7)) for i in s.rows]
        s.show("in_stock", [s.voice.words["stock"][not has] for has in stocked])
        s.ask("in_stock", "bool", stocked, 0.6)
    s.lacks(old_price="price", rating="float", brand="string", sku="string", date="date", author="string")
    s.lacks(reviews="int", image="image")
    return s.either()


def ratings(dice):
    s = Sheet(dice)
    s.title([*GOODS, "hotel", "restaurant"])
    rated, stars = s.some((0.6, 0.8, 1, 1)), s.chance(0.25)
    marks, counts = s.numbers(1, 5) if stars else s.numbers(25, 50, 1), s.counts(2, s.pick([9, 90, 900]))
    form = s.pick(["{}/5", "★ {}", "{} ★", "{} / 5"] + ["{} out of 5", "Rated {} out of 5 stars"] * s.english)
    tally = s.pick(["({})", "{} " + s.word("reviews"), "({} " + s.word("reviews") + ")"])
    split, order, cells = s.chance(0.7), s.pick([1, 1, -1]), []
    for i in s.rows:
        mark = ("★" * int(marks[i])).ljust(5, "☆") if stars else form.format(s.voice.number(marks[i]))
        parts = [mark, tally.format(counts[i])]
        if split:
            parts = [s.tag("span", ".rating", mark), s.tag("span", ".count", parts[1])]
        cells.append((" " if split else " · ").join(parts[::order]) if rated[i] else None)
    s.show("feedback", cells)
    s.ask("rating", "float", [float(marks[i]) if rated[i] else None for i in s.rows], 0.85)
    s.ask("reviews", "int", [counts[i] if rated[i] else None for i in s.rows], 0.7)
    s.text("price", s.prices(), 0.6, kind="price", write=s.voice.money)
    s.lacks(old_price="price", date="date")
    return s.cards()


def counts_with_units(dice):
    s = Sheet(dice, english=True)
    kind, *units = s.pick(
        [
            ("flat", ("bedrooms", "beds", 6), ("bathrooms", "baths", 4), ("area", "sq ft", 990)),
            ("question", ("votes", "votes", 60), ("answers", "answers", 9), ("views", "views", 900)),
            ("package", ("stars", "stars", 900), ("forks", "forks", 90), ("issues", "issues", 40)),
            ("course", ("lessons", "lessons", 40), ("students", "students", 900), ("weeks", "weeks", 12)),
            ("headline", ("likes", "likes", 300), ("comments", "comments", 80), ("shares", "shares", 50)),
            ("car", ("doors", "doors", 5), ("seats", "seats", 7), ("owners", "owners", 4)),
        ]
    )
    s.title([kind])
    s.dice.shuffle(units)
    form = s.pick(
        ["{} {}", "<span>{} {}</span>", "<span><b>{}</b> {}</span>", "<div><p>{}</p> <p>{}</p></div>"]
    )
    if s.chance(0.25):
        form = "<div><small>{1}</small> <div>{0}</div></div>"
    if s.chance(0.35):
        s.lacks(**{units.pop()[0]: "int"})
    parts = []
    for name, unit, top in units:
        values = s.only(s.counts(max(2, top // 4), top), (0.5, 0.8, 1, 1, 1))
        parts.append([value and form.format(value, unit) for value in values])
        s.ask(name, "int", values, 0.8, f"num_{name} {unit.replace(' ', '_')}")
    glue = s.pick([" · ", ", ", " | ", " "]) if form == "{} {}" else " "
    s.show("stats", [glue.join(filter(None, row)) or None for row in zip(*parts, strict=True)], tag="div")
    s.lacks(price="price", rating="float", year="int")
    return s.cards()


DRILLS = [old_prices, side_prices, unit_prices, worded_prices, plain_prices, ratings, counts_with_units]
