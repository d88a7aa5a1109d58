"""Drills on values that have no text: ticks, stars, swatches, form fields, and what only a link holds."""

from html import escape

from training.drills.columns_sheet import GOODS, Sheet

TICKS = [
    ('<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'),
    ('<span class="icon icon-yes"></span>', '<span class="icon icon-no"></span>'),
    ('<input type="checkbox" checked disabled>', '<input type="checkbox" disabled>'),
    (
        '<span role="checkbox" aria-checked="true"></span>',
        '<span role="checkbox" aria-checked="false"></span>',
    ),
    ('<img src="/i/tick.png">', '<img src="/i/cross.png">'),
    ('<i class="bi bi-check-lg"></i>', None),
    ("Yes", "No"),
]
STARS = [
    ("fa fa-star", "fa fa-star-o"),
    ("fas fa-star", "far fa-star"),
    ("star filled", "star"),
    ("icon-star", "icon-star empty"),
    ("star on", "star off"),
]
SWATCHES = [
    '<span class="{}" title="{}"></span>',
    '<img class="{}" src="/s.png" alt="{}">',
    '<button class="{}" aria-label="{}"></button>',
]
FIGURES = ["Zero", "One", "Two", "Three", "Four", "Five"]


def ticks(dice):
    s = Sheet(dice, english=True)
    if s.chance(0.4):
        s.show("actions", ['<input type="checkbox" name="chosen">'] * len(s.rows))
    s.title()
    yes, no = s.pick(TICKS)
    names = s.dice.sample(["active", "verified", "featured", "remote", "paid", "published", "approved"], 3)
    for place, name in enumerate(names[: s.between(1, 2)]):
        values = s.some((0.3, 0.5, 0.7))
        s.show(name, [yes if value else no for value in values], s.word(name))
        s.ask(name, "bool", values, 0.5 if place else 1, f"is_{name}")
    if s.chance(0.3):
        s.show("actions", ['<a href="/remove"><i class="fa fa-times"></i></a>'] * len(s.rows))
    s.text("price", s.prices(), 0.5, kind="price", write=s.voice.money)
    s.lacks(**{names[2]: "bool"})
    return s.either(0.8)


def stars(dice):
    s = Sheet(dice)
    s.title([*GOODS, "hotel", "restaurant"])
    ratings, (lit, unlit) = s.only(s.counts(1, 5), (0.7, 1, 1)), s.pick(STARS)
    same = '<i class="icon-star"></i>' * 5
    write = s.pick(
        [
            lambda n: f'<span class="star-rating {FIGURES[n]}">{same}</span>',
            lambda n: f'<span class="rating stars-{n}"></span>',
            lambda n: f'<div class="rating-box"><div class="rating" style="width: {20 * n}%"></div></div>',
            *[lambda n: "".join(f'<i class="{lit if at < n else unlit}"></i>' for at in range(5))] * 2,
        ]
    )
    s.show("rating", [n and write(n) for n in ratings], tag="div")
    s.ask("rating", s.pick(["int", "float"]), ratings, aliases="stars star_rating score")
    if s.chance(0.6):
        s.text("reviews", s.counts(1, s.pick([5, 300])), 0.5, kind="int", write="({})".format)
    s.text("price", s.prices(), 0.7, kind="price", write=s.voice.money)
    return s.cards()


def swatches(dice):
    s = Sheet(dice)
    s.title(["article"])
    pool = list(dict.fromkeys(s.voice.say("colour") for _ in range(30)))
    colours = s.each(lambda: s.dice.sample(pool, s.between(1, min(4, len(pool)))))
    form = s.pick(SWATCHES)
    role = s.tag.class_of("swatch")
    s.show("colours", ["".join(form.format(role, escape(c)) for c in row) for row in colours], tag="div")
    s.ask("colours", "string", colours, aliases="colors color_options", many=True)
    s.text("price", s.prices(), 0.7, kind="price", write=s.voice.money)
    s.extras()
    return s.cards()


def stock_in_classes(dice):
    s = Sheet(dice)
    s.title(GOODS)
    values = s.some((0.5, 0.8))
    form, yes, no = s.pick(
        [
            ('<div class="product {}">{}</div>', "instock", "outofstock"),
            ('<p class="{}">{}</p>', "in-stock", "sold-out"),
            ('<link itemprop="availability" href="https://schema.org/{}">{}', "InStock", "OutOfStock"),
        ]
    )
    prices = s.prices()
    cells = [form.format(yes if has else no, s.voice.money(p)) for has, p in zip(values, prices, strict=True)]
    s.show("", cells, tag="div")
    s.ask("in_stock", "bool", values, 0.8)
    s.ask("price", "price", prices, 0.7)
    s.lacks(**{s.pick(["featured", "organic", "new"]): "bool"})
    return s.cards()


def editable_cells(dice):
    s = Sheet(dice)
    s.title()
    states, counts = s.say("status"), s.counts(0, 300)
    options = sorted(set(states))
    menus = [
        "".join(f"<option{' selected' * (o == own)}>{escape(o)}</option>" for o in options) for own in states
    ]
    s.show("status", [f"<select>{menu}</select>" for menu in menus], s.word("status"))
    s.ask("status", "string", states, 0.8)
    s.show("points", [f'<input name="n{i}" value="{n}">' for i, n in enumerate(counts)], s.word("points"))
    s.ask("points", "int", counts, 0.7)
    return s.table()


def values_in_links(dice):
    s = Sheet(dice)
    people, numbers = s.titles(["person"]), s.dice.sample(range(10, 99999), len(s.rows))
    form = s.pick(["/people/{}", "/people/{}/profile", "/show?id={}&amp;tab=2", "/p/person-{}.html"])
    links = [
        f'<a href="{form.format(n)}">{escape(name)}</a>' for n, name in zip(numbers, people, strict=True)
    ]
    s.show("title", links, tag="h3")
    s.ask("name", "string", people)
    s.ask("id", s.pick(["int", "string"]), numbers, 0.6, "person_id profile_id")
    s.text("city", s.say("city"), 0.8)
    emails = s.only([f"{stem}{i}@firm.example" for i, stem in enumerate(s.say("stem"))], (0.6, 1))
    phones = s.only(s.each(lambda: f"+44113496{s.between(1000, 9999)}"), (0.6, 1))
    for name, scheme, values in s.dice.sample([("email", "mailto", emails), ("phone", "tel", phones)], 1):
        words = s.pick([s.word(name), f'<i class="icon-{name}"></i>'])
        s.show(name, [value and f'<a href="{scheme}:{value}">{words}</a>' for value in values])
        s.ask(name, "string", values, 0.8)
    s.lacks(**{s.pick(["sku", "isbn", "postcode"]): "string"})
    return s.either()


DRILLS = [ticks, stars, swatches, stock_in_classes, editable_cells, values_in_links]
