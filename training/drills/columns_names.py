"""Drills in which one word of a name, or one odd record, tells the column."""

from html import escape

from training.drills.columns_sheet import SITE, WRITINGS, Sheet

_QUALIFIED = {
    "score": ["food", "service", "location", "comfort", "value", "design", "story", "sound"],
    "price": ["adult", "child", "student", "member", "diesel", "petrol", "weekend", "lunch"],
    "count": ["photo", "video", "follower", "topic", "download", "member"],
}


def qualified_figures(dice):
    """The label says one word of the name, and the figure's class or currency the other."""
    s = Sheet(dice, english=True)
    s.title()
    head = s.pick(sorted(_QUALIFIED))
    inner, outer = s.pick([("span", "p"), ("div", "div"), ("span", "li"), ("b", "div")])
    role, parts = s.pick([head, "value", ""]), []
    words = s.dice.sample(_QUALIFIED[head], s.between(2, 4))
    for word in words:
        values = s.prices() if head == "price" else s.counts(3, 10 if head == "score" else 900)
        shown = map(s.voice.money, values) if head == "price" else map(str, values)
        label = s.tag(inner, "", word.capitalize() + "s" * (head == "count"))
        parts.append([s.tag(outer, "", label, " ", s.tag(inner, role, text)) for text in shown])
        kind = "price" if head == "price" else "int"
        s.ask(f"{word}_{head}", kind, values, 1 if word == words[-1] else 0.3, f"{word} {head}_{word}")
    s.dice.shuffle(parts)
    s.show("facts", ["".join(row) for row in zip(*parts, strict=True)], tag="ul" if outer == "li" else "div")
    return s.cards()


def named_pointers(dice):
    """A second link or picture, which its own words or file name tell from the record's."""
    s = Sheet(dice, english=True)
    s.title(WRITINGS, linked=True)
    photos = [f"/{s.pick(['photos', 'img', 'media'])}/{n}.jpg" for n in s.counts(100, 9999)]
    owner, thing = s.pick(
        [("publisher", "logo"), ("brand", "logo"), ("author", "avatar"), ("country", "flag")]
    )
    marks = [f"/{s.pick([thing + 's', 'static'])}/{thing}-{n}.png" for n in s.counts(1, 99)]
    for name, role, paths in (("image", "", photos), (f"{owner}_{thing}", s.pick(["", thing]), marks)):
        s.show("", [f'<img src="{path}" class="{role}">' for path in paths])
        s.ask(name, "image", [SITE + path for path in paths], 0.5, None if name == "image" else thing)
    word, folder = (
        s.pick(["comments", "replies", "reviews", "offers", "photos"]),
        s.pick(["talk", "t", "view"]),
    )
    paths = [f"/{folder}/{n}" for n in s.counts(100, 9999)]
    s.show("", [f'<a href="{path}">{s.between(2, 90)} {word}</a>' for path in paths])
    s.ask(f"{word}_url", "url", [SITE + path for path in paths], 0.6, f"{word}_link")
    return s.cards()


def marks_beside_names(dice):
    """A logo or an avatar by the byline, which only its file's name tells from the record's picture."""
    s = Sheet(dice, english=True)
    owner, thing = s.pick(
        [("publisher", "logo"), ("company", "logo"), ("source", "logo"), ("author", "avatar")]
    )
    photos = [f"/{s.dice.habit('folder', ['photos', 'img', 'media'])}/{n}.jpg" for n in s.counts(1, 9999)]
    pool = s.say("stem")[: s.between(2, 9)]
    owners, form = (
        s.each(lambda: s.pick(pool)),
        s.pick(["/{0}s/{0}-{1}.png", "/{0}s/{1}.png", "/i/{1}_{0}.svg"]),
    )
    marks = [form.format(thing, name) for name in owners]
    link = s.pick(['<a href="/item/{}"><img src="{}"></a>', '<img id="p{}" src="{}">'])
    s.show("", [link.format(i, path) for i, path in enumerate(photos)], tag="div")
    s.title(WRITINGS, linked=True)
    s.show("", [f'<img src="{a}"> <a href="/by/{b}">{b}</a>' for a, b in zip(marks, owners, strict=True)])
    s.ask(f"{owner}_{thing}", "image", [SITE + path for path in marks], 0.85, f"{thing} {thing}_url")
    s.ask("image", "image", [SITE + path for path in photos], 0.4)
    return s.cards(shuffle=False)


def yearly_figures(dice):
    """Only the figure in a name tells its column."""
    s = Sheet(dice, english=True)
    s.title(["city", "firm", "team"], linked=False)
    word, first = s.pick(["population", "revenue", "sales", "visitors", "score"]), s.between(1995, 2022)
    form = s.pick(["{1}", "{0} {1}", "{0} ({1})", "{1} {0}"])
    years = list(range(first, first + s.between(2, 6)))
    wanted = s.pick(years)
    for year in years[:: s.pick([1, -1])]:
        counts = s.counts(100, 90000)
        s.show("figure", [*map(str, counts)], form.format(word.capitalize(), year))
        s.ask(f"{word}_{year}", "int", counts, 1 if year == wanted else 0.2, f"{year}_{word}")
    s.lacks(**{f"{word}_{first - 3}": "int"})
    return s.table()


def shifted_lines(dice):
    """Where an optional value is missing, a fixed line or a label takes its place."""
    s = Sheet(dice)
    s.title()
    name = s.pick(["description", "description", "category", "city"])
    values = s.only(s.say("sentence" if name == "description" else name), (0.4, 0.6, 0.8))
    days, label = s.days(), s.word(s.pick(["updated", "published"]))
    tag, role, is_dated = s.pick(["div", "p", "span"]), s.pick(["line", "meta", ""]), s.chance(0.6)
    marked = {"itemprop": name} if s.chance(0.3) else {}
    last = [
        f"{label} <time>{s.voice.date(day)}</time>" if is_dated else s.voice.phrase("save") for day in days
    ]
    lines = [s.tag(tag, role, escape(value), **marked) + " " if value else "" for value in values]
    s.show("", [line + s.tag(tag, role, end) for line, end in zip(lines, last, strict=True)], tag="div")
    s.ask(name, "string", values)
    s.ask("date", "date", days, 0.5 * is_dated, "day")
    return s.cards()


def credited_pictures(dice):
    s = Sheet(dice)
    credits = [
        s.pick(["{}/Photo Agency", "Photo: {}", "Courtesy of {}", "{} via Wire", "© {}"]).format(name)
        for name in s.say("person")
    ]
    paths, tag = [f"/p/{n}" for n in s.counts(100, 9999)], s.pick(["span", "small", "figcaption", "div"])
    pictures = [
        s.tag("div", "media", f'<img src="{path}.jpg" alt="">', s.tag(tag, "", escape(credit)))
        for path, credit in zip(paths, credits, strict=True)
    ]
    titles, linked, own = s.titles(WRITINGS), s.chance(0.7), s.pick(["span", "div", "strong"])
    s.show(
        "",
        [
            s.tag("a", "", html, href=path) if linked else html
            for html, path in zip(pictures, paths, strict=True)
        ],
        tag="div",
    )
    s.show(
        "",
        [
            s.tag("a", "", s.tag(own, "", escape(title)), href=path)
            for title, path in zip(titles, paths, strict=True)
        ],
        tag="div",
    )
    s.ask("title", "string", titles)
    s.ask("url", "url", [SITE + path for path in paths], 0.6)
    return s.cards(shuffle=False)


def dated_tooltips(dice):
    """Some dates are shown without their year, which their tooltips have."""
    s = Sheet(dice, english=True)
    s.title(WRITINGS)
    days, word, short = s.days(), s.pick(["asked", "posted", "opened", "added"]), s.some((0.3, 0.5, 0.8))
    shown = [
        f"{day:%b} {day.day}" + f", {day.year}" * (not is_short)
        for day, is_short in zip(days, short, strict=True)
    ]
    s.show("", [f'{word} <span title="{day}">{text}</span>' for day, text in zip(days, shown, strict=True)])
    s.ask(s.pick(["date", f"{word}_on"]), "date", days, aliases="day")
    return s.cards()


def vintages(dice):
    """A wine's or a car's name holds its year, also where that is asked for."""
    s = Sheet(dice)
    kind, years = s.pick(["wine", "car"]), s.counts(1998, 2025)
    s.title(values=[f"{title} {year}" for title, year in zip(s.titles([kind]), years, strict=True)])
    s.ask("vintage" if kind == "wine" else "year", "int", years, 0.7, "year")
    s.text("price", s.prices(), 0.6, kind="price", write=s.voice.money)
    return s.cards()


def savings_in_the_prices_place(dice):
    s = Sheet(dice, english=True)
    s.title()
    prices, tag, role = s.prices(), s.pick(["p", "div", "span"]), s.pick(["price", "amount", ""])
    forms = s.pick(["Save {}", "You save {}", "{} off"])
    savings = [
        s.tag(tag, role, forms.format(s.voice.money(round(price / 6)))) if has else ""
        for price, has in zip(prices, s.some((0, 0.3, 0.5)), strict=True)
    ]
    s.show(
        "",
        [
            f"{saving} {s.tag(tag, role, s.voice.money(price))}"
            for saving, price in zip(savings, prices, strict=True)
        ],
        tag="div",
    )
    s.ask("price", "price", prices)
    s.lacks(rating="float", weight="float")
    return s.cards()


DRILLS = [
    qualified_figures,
    named_pointers,
    marks_beside_names,
    yearly_figures,
    shifted_lines,
    credited_pictures,
    dated_tooltips,
    vintages,
    savings_in_the_prices_place,
]
