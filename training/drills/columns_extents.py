"""Drills on where a value begins and ends."""

from html import escape

from training.drills.columns_sheet import THINGS, WRITINGS, Sheet


def company_for(s):
    if s.chance(0.5):
        s.text("price", s.prices(), 0.8, kind="price", write=s.voice.money)
        s.lacks(date="date")
    else:
        s.text("date", s.days(), 0.8, kind="date", write=s.voice.date)
        s.lacks(price="price")
    s.extras()


def badged_titles(dice):
    s = Sheet(dice)
    words = s.voice.words["badge"] + ["NEW", "Just listed", "Sale", "Hot", "Sponsored", "Pinned"] * s.english
    words = s.dice.sample(words, s.between(1, 2))
    badges = s.only(s.each(lambda: s.pick(words)), (0, 0.3, 0.5, 0.7))
    tag, role = s.pick(["span", "span", "small", "sup", "em", "i"]), s.pick(["badge", "label", "pill", "tag"])
    order = s.pick([1, -1])
    wrapper = s.pick(["", "", "span"])

    def dress(i, html):
        html = s.tag(wrapper, "", html) if wrapper else html
        return " ".join([s.tag(tag, role, badges[i]), html][::order]) if badges[i] else html

    s.title(dress=dress)
    s.ask("badge", "string", badges, 0.25, "label flag")
    company_for(s)
    return s.either()


def numbered_titles(dice):
    s = Sheet(dice)
    start, form = s.pick([1, 1, 1, 11, 26, 51]), s.pick(["{}.", "{}.", "#{}", "{})"])
    tag = s.pick(["span", "b", ""])
    marks = [form.format(start + i) for i in s.rows]
    s.title(dress=lambda i, html: f"{s.tag(tag, '.rank', marks[i]) if tag else marks[i]} {html}")
    s.ask("rank", "int", [start + i for i in s.rows], 0.4, "position number")
    company_for(s)
    s.lacks(rating="float", reviews="int")
    return s.cards()


def whole_titles(dice):
    s = Sheet(dice)
    forms = [
        "{0}: {1}",
        "{0} - {1}",
        "{0} – {1}",
        "{0}, {1}",
        "{0} ({1})",
        "{0} [{2}]",
        "{2}: {0}",
        "{0} {2}",
    ]
    forms, titles = s.dice.sample(forms, s.between(1, 4)), s.titles(THINGS)
    for i, odd in enumerate(s.some()):
        if odd:
            titles[i] = s.pick(forms).format(titles[i], s.voice.say("topic"), s.between(1984, 2026))
    lit = s.some((0.3, 0.7)) if s.chance(0.3) else [False] * len(s.rows)

    def highlight(i, html):
        word = titles[i].split()[-1]
        return html.replace(f" {word}", f" <mark>{word}</mark>", 1) if lit[i] and word != "href" else html

    s.title(values=titles, dress=highlight)
    company_for(s)
    return s.cards()


def citations(dice):
    s = Sheet(dice)
    titles, people, years = s.titles(WRITINGS), s.say("person"), s.counts(1975, 2026)
    journals = [
        f"{brand} {s.pick(['Review', 'Letters', 'Journal', 'Quarterly'])}" for brand in s.say("brand")
    ]
    form = s.pick(["{a} ({y}). {t}. {j}, {p}.", "{a}, {t}, {j}, {p}, {y}.", "{a}. {y}. {t} {j} {p}."])
    quotes, venue = s.pick(["“{}”", '"{}"', "«{}»"]), s.pick(["<i>{}</i>", "<em>{}</em>"])
    cells = []
    for i in s.rows:
        page, title = s.between(1, 300), quotes.format(escape(titles[i]))
        pages = f"{page}–{page + s.between(3, 30)}"
        cells.append(form.format(a=people[i], y=years[i], t=title, j=venue.format(journals[i]), p=pages))
    s.show("citation", cells, tag="p")
    s.ask("title", "string", titles, aliases="paper_title article_title")
    s.ask("author", "string", people, 0.7)
    s.ask("year", "int", years, 0.7, "publication_year")
    s.ask("journal", "string", journals, 0.5, "venue publication")
    s.lacks(doi="string", price="price")
    return s.cards()


def pairs(dice):
    """Two values in one text: whole where one attribute asks, cut where two do."""
    s = Sheet(dice)
    hours, twelve = s.counts(7, 11), s.english and s.chance(0.6)
    starts = [f"{h}:{s.pick(['00', '15', '30'])}" + " AM" * twelve for h in hours]
    ends = [f"{h - 6}:30 PM" if twelve else f"{h + 6}:30" for h in hours]
    lands = s.each(lambda: s.pick(["Canada", "France", "Chile", "Portugal", "India", "Australia"]))
    codes, cities = [str(n) for n in s.counts(10000, 99999)], s.say("city")
    whole, kinds, forms, left, right = s.pick(
        [
            ("time", ["event", "course"], ["{} – {}", "{} - {}"], ("start_time", starts), ("end_time", ends)),
            ("location", ["vacancy", "event", "hotel"], ["{}, {}"], ("city", cities), ("country", lands)),
            ("location", ["firm", "restaurant"], ["{} {}"], ("postcode", codes), ("city", cities)),
            ("address", ["firm", "hotel"], ["{}, {}"], ("street", s.say("address")), ("city", cities)),
            (
                "match",
                [],
                ["{} vs {}", "{} – {}"],
                ("home_team", s.say("team")),
                ("away_team", s.say("team")),
            ),
            ("route", [], ["{} → {}", "{} – {}"], ("origin", cities), ("destination", s.say("city"))),
            ("", [], ["{} ({})"], ("title", s.titles(["work"])), ("year", s.counts(1950, 2026))),
            ("", [], ["{} – {}", "{} - {}"], ("artist", s.say("person")), ("title", s.titles(["work"]))),
        ]
    )
    if kinds:
        s.title(kinds)
    form = s.pick(forms)
    texts = [form.format(a, b) for a, b in zip(left[1], right[1], strict=True)]
    s.show(whole or "title", [escape(text) for text in texts], tag="" if kinds else s.pick(["h3", "div"]))
    if whole and s.chance(0.5):
        s.ask(whole, "string", texts)
    else:
        for name, values in (left, right):
            s.ask(name, "int" if name == "year" else "string", values, aliases="")
    company_for(s)
    return s.cards()


def whole_measures(dice):
    s = Sheet(dice, english=True)
    n, money = s.between, s.voice.money
    name, kind, make = s.pick(
        [
            ("duration", "work", lambda: s.pick([f"{n(1, 3)}h {n(1, 59)}m"] * 3 + [f"{n(20, 59)}m"])),
            ("time", "event", lambda: f"{n(1, 12)}:{s.pick(['00', '30', '45'])} {s.pick(['AM', 'PM'])}"),
            ("salary", "vacancy", lambda: f"{money(n(20, 40) * 1000)} - {money(n(41, 90) * 1000)}"),
            ("dimensions", "article", lambda: f"{n(10, 90)} x {n(10, 90)} x {n(5, 40)} cm"),
            ("age_range", "course", lambda: f"{n(3, 8)}–{n(9, 16)} years"),
            (
                "opening_hours",
                "restaurant",
                lambda: f"Mon–{s.pick(['Fri', 'Sat'])} {n(7, 11)}am–{n(4, 10)}pm",
            ),
        ]
    )
    s.title([kind])
    s.text(name, s.only(s.each(make), (0.7, 1, 1)), labelled=s.chance(0.3))
    s.text("date", s.days(), 0.5, kind="date", write=s.voice.date)
    s.lacks(rating="float")
    return s.either()


def several_lines(dice):
    s = Sheet(dice)
    address = s.chance(0.5)
    s.title(["firm", "restaurant", "hotel"] if address else THINGS)
    keys = ["address", "city"] if address else ["sentence"] * 3
    lines = [[s.voice.say(key) for key in (keys if odd or address else keys[:1])] for odd in s.some()]
    broken = s.chance(0.7 if address else 0.3)
    cells = [
        " <br>".join(map(escape, x)) if broken else " ".join(f"<p>{escape(y)}</p>" for y in x) for x in lines
    ]
    name = "address" if address else "description"
    s.show(name, cells, tag="div")
    s.ask(name, "string", [" ".join(row) for row in lines])
    s.text("phone", s.each(lambda: f"0{s.between(100, 999)} {s.between(100000, 999999)}"), 0.5)
    return s.either(0.4)


def bylines(dice):
    """A name less its "by", linked in some records, and an optional line dressed like the next."""
    s = Sheet(dice)
    s.title(WRITINGS)
    people = s.only(s.say("person"), (0.6, 1, 1))
    lead = s.pick(["by ", "By ", "Posted by ", "Written by "]) if s.english else s.word("author") + ": "
    linked = s.some((0, 0.5, 0.5, 1))
    names = [p and (f'<a href="/people/{i}">{p}</a>' if linked[i] else p) for i, p in enumerate(people)]
    tag = s.pick(["p", "div"])
    if s.chance(0.5):
        subtitles = s.only(s.titles(["project"]), (0.3, 0.6))
        s.show("line", [text and escape(text) for text in subtitles], tag=tag)
        s.ask("subtitle", "string", subtitles, 0.7)
    s.show("line", [name and lead + name for name in names], tag=tag)
    s.ask("author", "string", people)
    s.text("date", s.days(), 0.6, kind="date", write=s.voice.date)
    s.lacks(price="price", comments="int")
    return s.cards(shuffle=False)


def parts_of_names(dice):
    s = Sheet(dice, english=True)
    firsts, lasts, is_inverted = s.say("first"), s.say("last"), s.chance(0.25)
    names = [f"{b}, {a}" if is_inverted else f"{a} {b}" for a, b in zip(firsts, lasts, strict=True)]
    if s.chance(0.25):
        s.text("first_name", firsts, labelled=True)
        s.text("last_name", lasts, labelled=True)
    else:
        s.title(values=names, name="name", chance=0)
        s.ask("first_name", "string", firsts, 0.9, "given_name forename firstname")
        s.ask("last_name", "string", lasts, 1, "surname family_name lastname")
    s.text("department", s.say("department"), 0.5)
    s.text("city", s.say("city"), 0.4)
    return s.either(0.4)


def times_in_words(dice):
    """A time of day that is asked for alone, out of a date, a note, or a row of further times."""
    s = Sheet(dice)
    s.title(["event", "work", "course"])
    times = s.each(
        lambda: [f"{hour}:{s.pick(['00', '15', '40'])}" for hour in range(s.between(10, 20), 23, 3)]
    )
    if s.chance(0.4):
        note = s.voice.say("badge")
        links = [
            [s.tag("a", "time", t + f" {note}" * s.chance(0.3), href="/book") for t in row] for row in times
        ]
        s.show("times", [" ".join(row) for row in links], tag="div")
        s.ask("times", "string", times, aliases="showtimes start_times", many=True)
    else:
        days, form = s.days(), s.pick(["{} {}", "{}, {}", "{} // {}", "{} @ {}"])
        s.show("when", [form.format(s.voice.date(day), row[0]) for day, row in zip(days, times, strict=True)])
        s.ask("date", "date", days, 0.8)
        s.ask("time", "string", [row[0] for row in times], aliases="start_time")
    return s.either()


def texts_under_headings(dice):
    """All the paragraphs after a record's heading are its text, with no element around them."""
    s = Sheet(dice)
    title, name = s.pick(
        [("question", "answer"), ("title", "text"), ("title", "description"), ("heading", "body")]
    )
    titles = s.titles(["question"] if title == "question" else WRITINGS)
    texts = s.each(lambda: [s.voice.say("sentence") for _ in range(s.between(1, 4))])
    heading, wrapper = s.pick(["h2", "h3", "h4"]), s.pick(["", "", "section", "div"])

    def block(text):
        return s.pick(["<p>{}</p>"] * 5 + ["<ul><li>{}</li></ul>"] * s.dice.tends("lists", 0.4)).format(
            escape(text)
        )

    parts = [
        s.tag(heading, "", escape(a)) + "".join(map(block, b)) for a, b in zip(titles, texts, strict=True)
    ]
    html = "".join(s.tag(wrapper, "entry", part) if wrapper else part for part in parts)
    html = s.tag("article", "content", f"<p>{escape(s.voice.say('pitch'))}</p>" * s.chance(0.5), html)
    if s.chance(0.4):
        links = (f'<li><a href="#s{i}">{escape(text)}</a></li>' for i, text in enumerate(titles))
        html = s.tag("nav", "toc", f"<ul>{''.join(links)}</ul>") + html
    s.ask(title, "string", titles)
    s.ask(name, "string", [" ".join(row) for row in texts], aliases="text content")
    return s.page(html)


DRILLS = [
    parts_of_names,
    times_in_words,
    texts_under_headings,
    badged_titles,
    numbered_titles,
    whole_titles,
    citations,
    pairs,
    whole_measures,
    several_lines,
    bylines,
]
