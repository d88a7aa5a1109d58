"""Generated pages about one record of any kind, and pages that are about none."""

from html import escape

from tests.generator import generate
from tests.generator.kinds import KINDS
from tests.generator.listing import UNSEEN, Listing
from tests.generator.values import Values
from training.details.attributes import OF_OTHER_KINDS, OF_PRODUCTS, keys_of
from training.details.frame import Site, script
from training.details.pages import Page
from training.details.shop import product_page

_KINDS = [kind for kind in KINDS if kind not in ("rates", "matches", "weather", "reviews")]
_KINDS += ["jobs", "events", "flats", "cars", "books", "films", "restaurants", "people", "hotels"] * 3
# For some kinds, the type in schema.org, and the path to each field there.
_SCHEMAS = {
    "jobs": """JobPosting company=hiringOrganization.name location=jobLocation.address.addressLocality
        contract=employmentType posted=datePosted salary_min=baseSalary.value.minValue
        salary_max=baseSalary.value.maxValue description=description""",
    "events": """Event date=startDate venue=location.name city=location.address.addressLocality
        price=offers.price image=image""",
    "books": """Book author=author.name publisher=publisher.name pages=numberOfPages isbn=isbn
        price=offers.price genre=genre""",
    "films": "Movie director=director.name genre=genre rating=aggregateRating.ratingValue image=image",
    "restaurants": """Restaurant cuisine=servesCuisine address=address.streetAddress phone=telephone
        rating=aggregateRating.ratingValue reviews=aggregateRating.reviewCount""",
    "cars": """Car price=offers.price mileage=mileageFromOdometer.value fuel=fuelType
        seller=offers.seller.name""",
}
# An attribute, its English labels and its German ones. What follows a slash stands after the amount.
_COSTS = (
    """base_rent | Base rent;Basic rent/month | Kaltmiete;Grundmiete
    total_rent | Total rent;Total rent/month | Gesamtmiete
    deposit | Deposit;Security deposit | Kaution
    service_charge | Service charge;Utilities | Nebenkosten
    parking_fee | Parking;Parking fee | Stellplatz""",
    """hourly_wage | Hourly wage;Pay/hour;Hourly rate | Stundenlohn
    bonus | Bonus;Signing bonus | Prämie;Bonus
    travel_allowance | Travel allowance | Fahrtkosten""",
    """asking_price | Asking price;Price | Kaufpreis;Preis
    monthly_payment | Monthly payment;Finance/month | Monatsrate
    annual_tax | Annual tax;Tax/year | Steuer
    commission | Commission;Agent's fee | Provision""",
    """current_bid | Current bid;Highest bid | Aktuelles Gebot
    starting_price | Starting price;Opening bid | Startpreis
    estimate | Estimate;Estimated value | Schätzpreis
    postage | Postage;Shipping | Versand""",
    """tuition_fee | Tuition;Tuition fee/year | Studiengebühr
    application_fee | Application fee | Bewerbungsgebühr
    budget | Budget | Budget
    revenue | Revenue;Turnover | Umsatz""",
)
# A list, its headings, and the words of its entries.
_SECTIONS = [
    ("ingredients", "Ingredients|Zutaten|Ingredienti|You will need", "food"),
    ("requirements", "Requirements|Your profile|Qualifications", "topic"),
    ("benefits", "Benefits|We offer|Perks", "topic"),
    ("steps", "Method|Instructions|Steps", "sentence"),
    ("tags", "Tags|Keywords|Topics", "category"),
    ("features", "Features|Equipment|Highlights", "product"),
    ("cast", "Cast|Starring", "person"),
]
_LISTS = [
    *[("<ul>{}</ul>", "<li>{} {}</li>")] * 3,
    ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    ("<div>{}</div>", "<div class='row'><span>{}</span> <span>{}</span></div>"),
    ("<dl>{}</dl>", "<dd><a href='/i/1'>{}</a> <span>{}</span></dd>"),
    ("<p>{}</p>", "{} {}<br>"),
]
_SYLLABLES = ("ka", "lor", "vim", "zu", "tesh", "bro", "nal", "quo", "fid", "ux")
_FEATURES = (
    "foldable",
    "balcony",
    "parking",
    "wifi",
    "dishwasher",
    "waterproof",
    "vegan",
    "elevator",
    "garden",
)


def record_page(name):
    site = Site(name)
    dice, voice, tag = site.dice, site.voice, site.tag
    kind, url = (
        dice.choice(_KINDS),
        f"{site.host}/{dice.choice(['view', 'd', 'item'])}/{dice.randint(100, 99999)}",
    )
    listing = Listing(voice, kind, url, 4)
    values, (row, *others) = Values(listing, tag), listing.rows
    title, shown = row[listing.title.key].text, {listing.title.key}
    near, pairs, below = [], [], []
    for field in (field for field in listing.details() + [listing.group] * bool(listing.group)):
        if row[field.key] is None or dice.chance(0.1):
            if dice.chance(0.5):
                pairs.append((voice.label(field.label), dice.choice(["", "&nbsp;", "–"])))
            continue
        shown |= {one.key for one in (field, listing.partner(field)) if one}
        shown |= {
            one.key
            for one in listing.fields
            if one.source == "dearer" and field.source == "price" and row[one.key]
        }
        if field.source == "sentence":
            text = f"<p>{escape(row[field.key].text)}</p>"
            below.append(
                dice.choice([f"<h2>{voice.label(field.label)}</h2>{text}", tag("div", ".description", text)])
            )
        elif "~" not in field.flags and dice.chance(dice.habit("near", [0.1, 0.5, 0.9])):
            near.append(values.wrapped(field, row, dice.habit("element", ["span", "div", "p", "li"])))
        else:
            pairs.append((voice.label(field.label), values.bare(field, row)))
    picture = values.image(row)
    shown |= {"image"} if picture else set()
    table = _across(pairs) if len(pairs) > 2 and dice.chance(0.12) else site.pairs(pairs)
    joiner = dice.choice([" ", " · ", " | "]) if dice.habit("element", ["span"]) == "span" else ""
    heading = site.heading(title)
    parts = [
        picture,
        heading,
        f"<div>{joiner.join(near)}</div>",
        *dice.sample([table, "".join(below), site.filler() * dice.chance(0.4)], 3),
    ]
    cards = [
        tag(
            "div",
            "card",
            f'<a href="/d/{n}">{escape(other[listing.title.key].text)}</a>',
            *(values.wrapped(f, other, "div") for f in listing.details()[:3]),
        )
        for n, other in enumerate(others[: dice.choice([0, 0, 1, 3])])
    ]
    head, declared = _declared(kind, title, row, dice)
    page = site.page(name, title, tag("article", "detail", *parts) + tag("div", "more", *cards), url, head)
    for field in listing.all_fields:
        if field.source not in UNSEEN or field.source == "image":
            own = {"type": listing.types[field.key]} | ({"list": True} if field.source == "several" else {})
            page.attributes[field.key], page.aliases[field.key] = own, list(field.names[1:])
            page.values[field.key] = [row[field.key].held] if field.key in shown | declared else []
    page.add("end_date", [] if "deadline" not in page.attributes else [None, *page.values["deadline"]])
    for absent in dice.sample(
        OF_OTHER_KINDS + OF_PRODUCTS, 2 * (kind not in ("products", "groceries", "jobs", "flats", "cars"))
    ):
        page.add(absent, [])
    return page


def _across(pairs):
    labels, values = (
        "".join(f"<{t}>{pair[at]}</{t}>" for pair in pairs) for at, t in enumerate(("th", "td"))
    )
    return f"<table><thead><tr>{labels}</tr></thead><tbody><tr>{values}</tr></tbody></table>"


def _declared(kind, title, row, dice):
    """A script with the record's data, and the fields that it holds."""
    if kind not in _SCHEMAS or dice.chance(0.5):
        return "", set()
    name, *paths = _SCHEMAS[kind].split()
    thing, declared = {"@type": name, "title" if kind == "jobs" else "name": title}, set()
    for key, path in (entry.split("=") for entry in paths):
        if row[key] is not None and dice.chance(0.8):
            *outer, last = path.split(".")
            holder = thing
            for step in outer:
                holder = holder.setdefault(step, {})
            holder[last] = row[key].held
            declared.add(key)
    return script(thing), declared


def plain_page(name):
    """Values that only the spec tells: by an unlisted word, a hint, a pattern, a preference or an example."""
    site = Site(name)
    dice, voice = site.dice, site.voice
    title, pairs, lines, asked = voice.say("work"), [], [], {"name": ({"type": "string"}, None)}
    for _ in range(dice.randint(2, 5)):
        word, other = ("".join(dice.sample(_SYLLABLES, 3)) for _ in range(2))
        number, day = (
            dice.randint(2, 400),
            f"20{dice.randint(10, 29)}-0{dice.randint(1, 9)}-1{dice.randint(0, 9)}",
        )
        items = list(dict.fromkeys(voice.say("colour") for _ in range(4)))
        kind, text, value = dice.choice(
            [
                *[
                    ("string", text, text)
                    for text in (voice.say("person"), voice.say("city"), site.prose(1), f"K-{number}")
                ],
                *[("int", f"{number}{unit}", number) for unit in ("", " cm")],
                ("float", f"{number}.5", number + 0.5),
                ("date", day, day),
                ("bool", "yes", True),
                ("bool", "no", False),
                ("string[]", ", ".join(items), items),
                ("int[]", f"{number}, {number + 5}", [number, number + 5]),
                ("hex", f"#A0{number + 500}D", f"#A0{number + 500}D"),
                ("url", f"https://docs.example/{number}", f"https://docs.example/{number}"),
                ("string[]", "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>", items),
            ]
        )
        keys = {"type": kind.removesuffix("[]")} | ({"list": True} if kind.endswith("[]") else {})
        way = dice.choice(
            ["name"] * 4 + ["hint", "absent", "pattern", "feature", "example", "prefer", "markup", "markup"]
        )
        if way == "pattern":
            code = f"{dice.choice('bkx')}-{number}"
            lines.append(f"<p>{dice.choice(['{}', 'Batch {}/x', 'Made to order ({})']).format(code)}</p>")
            keys, value = {"type": "string", "regexes": [f"^{code[0]}-\\d+$"]}, code
            if dice.chance(0.35):
                keys, value = {"type": "string", "regexes": [f"{code[0]}-(?<value>\\d+)"]}, str(number)
            keys, value = ({"type": "bool", "regexes": [code]}, True) if dice.chance(0.3) else (keys, value)
        elif way == "feature":
            word, value = dice.choice([one for one in _FEATURES if one not in asked]), dice.chance(0.7)
            lines.append(
                f"<ul><li>Extra</li><li>{'' if value else '<i class=icon-cross></i>'}{word.title()}</li></ul>"
            )
            keys = {"type": "bool"}
        elif way == "markup" and "<" not in text:
            ways = ['<p class="{0}">{1}</p>', '<p itemprop="{0}">{1}</p>', "<h3>{0}</h3><p>{1}</p>"]
            ways += ['<meta name="{0}" content="{1}">', '<div data-{0}="{1}"></div>'] * (
                "/" not in text and len(text) < 60
            )
            ways += ["<p>{0} {1}</p>", "<p>{1} {0}</p>"] * (kind in ("int", "float"))
            lines.append(dice.choice(ways).format(word, text))
        elif way == "prefer":
            pairs += dice.sample([(word.title(), str(number)), (word.title(), str(number + 900))], 2)
            keys, value = {"type": "int", "prefer": {"value": {"max": 500}}}, number
        elif way == "example":
            pairs += dice.sample([(word.title(), str(number)), (word.title(), str(3 * number + 50))], 2)
            keys, value = {"type": "int", "example": number + dice.choice([0, 0, number // 30])}, number
        else:
            pairs.append(((word if way == "name" else other).title(), text))
            keys |= {"hints": [other]} if way == "hint" else {}
        asked[word] = keys, [value] * (way != "absent")
    body = f"<h1>{escape(title)}</h1>{site.pairs(pairs)}{''.join(lines)}"
    page = site.page(name, title, body, dice.choice(["", f"{site.host}/v/{dice.randint(1, 999)}"]))
    page.attributes = {key: keys for key, (keys, _) in asked.items()}
    page.values = {key: values for key, (_, values) in asked.items()} | {"name": [title]}
    page.example = {key: keys.pop("example") for key, keys in page.attributes.items() if "example" in keys}
    page.labelled = tuple(page.attributes)
    return page


def text_page(name):
    """Values in running text, and lists in their many forms."""
    site = Site(name)
    dice, voice, tag = site.dice, site.voice, site.tag
    title, parts, values = voice.say(dice.choice(["headline", "dish", "vacancy"])), [], {}
    people = list(dict.fromkeys(voice.say("person") for _ in range(dice.randint(1, 3))))
    links = [f'<a rel="author" href="/by/{at}">{escape(one)}</a>' for at, one in enumerate(people)]
    each = (f'<span class="author">{"and" if at else "By"} {link}</span>' for at, link in enumerate(links))
    ways = [f'<div class="meta">{" ".join(each)}</div>', f'<div class="authors">{" and ".join(links)}</div>']
    ways += [
        f"<p>{voice.label('authors')}: {escape(', '.join(people))}</p>",
        f"<p>By {' and '.join(links)}</p>",
    ]
    surname_first = f'<meta name="citation_author" content="{escape(", ".join(people[0].split()[::-1]))}">'
    shown = {"authors": (people, dice.choice(ways) + surname_first * dice.chance(0.2))}
    for key, heading, source in dice.sample(_SECTIONS, 3):
        entries = [
            (voice.say(source), f"{dice.randint(1, 500)} g" * (source == "food"))
            for _ in range(dice.randint(2, 7))
        ]
        entries = list(dict(entries).items())
        outer, entry = dice.choice(_LISTS)
        listed = outer.format("".join(entry.format(escape(text), more) for text, more in entries))
        if len(entries) > 3 and dice.chance(0.4):
            halves = (
                "".join(entry.format(escape(t), more) for t, more in half)
                for half in (entries[:2], entries[2:])
            )
            listed = "".join(
                f"<h5>{voice.say('colour')}</h5>" * ("<li>" in entry) + outer.format(half) for half in halves
            )
        heading = dice.choice(["<h2>{}</h2>", "<h3>{}</h3>", "<p><strong>{}</strong></p>"]).format(
            dice.choice(heading.split("|"))
        )
        shown[key] = [f"{text} {more}".strip() for text, more in entries], heading + listed
    mailbox, phone = f"jobs{dice.randint(1, 99)}@firm.example", f"020 7946 0{dice.randint(100, 999)}"
    shown[dice.choice(["email", "contact_email"])] = (
        mailbox,
        f"<p>{site.prose(1)} Write to {mailbox} before you come.</p>",
    )
    shown[dice.choice(["phone", "contact_phone"])] = (
        phone,
        dice.choice(
            ["<p>Call us on {} today.</p>", "<p>Tel. {}</p>", site.filler() + "<div>Phone: {}</div>"]
        ).format(phone),
    )
    about = [site.prose(2) for _ in range(dice.randint(1, 3))]
    label = dice.choice(["Description", "About", "Job description", "Overview", "Summary"])
    shown["description"] = (
        " ".join(about),
        f"<h2>{label}</h2>" + "".join(f"<p>{escape(text)}</p>" for text in about),
    )
    for key, (value, markup) in [*shown.items()][:1] + dice.sample([*shown.items()][1:], len(shown) - 1):
        values[key] = [value] * dice.chance(0.8)
        parts += [markup] * len(values[key])
    page = site.page(
        name, title, tag("article", "", site.heading(title), *parts), f"{site.host}/a/{dice.randint(1, 999)}"
    )
    page.add("title", [title])
    for key, (value, _) in shown.items():
        page.attributes[key], page.values[key] = (
            {"type": "string"} | ({"list": True} if isinstance(value, list) else {}),
            values[key],
        )
    return page


def costs_page(name):
    """Several amounts, which only their labels tell apart."""
    site = Site(name)
    dice, voice = site.dice, site.voice
    lines = [line.split(" | ") for line in dice.choice(_COSTS).strip().splitlines()]
    title, column = voice.say(dice.choice(["flat", "vacancy", "car", "course"])), 1 + (voice.language == "de")
    amounts = {line[0].strip(): dice.randint(20, 3000) * voice.rate for line in lines if dice.chance(0.7)}
    pairs = [
        (dice.choice(line[column].split(";")), line[0].strip())
        for line in lines
        if line[0].strip() in amounts
    ]
    pairs = [
        (label.partition("/")[0], voice.money(amounts[key]) + "".join(label.partition("/")[1:]))
        for label, key in pairs
    ]
    top = dice.choice([*pairs, None, None])
    lead = site.tag("p", ".price", dice.choice(["{0} {1}", "{0}: {1}", "{1}"]).format(*top)) if top else ""
    body = f"<h1>{escape(title)}</h1>{lead}{site.filler()}{site.pairs(dice.sample(pairs, len(pairs)))}"
    page = site.page(name, title, body, f"{site.host}/v/{dice.randint(1, 999)}")
    page.add("title", [title])
    for key in (line[0].strip() for line in lines):
        page.attributes[key], page.values[key] = {"type": "price"}, [amounts[key]] if key in amounts else []
    return page


def list_page(name):
    made = generate(10_000 + int(name.rpartition("/")[2]))
    attributes = {key: keys for key, keys in made.spec["attributes"].items() if "attributes" not in keys}
    page = Page(name, "drill", made.html, made.url, attributes, {key: [] for key in attributes})
    page.labelled = tuple(attributes)
    return page if len(made.records) > 2 else None


def empty_page(name):
    """An error, a notice or a short article, which is asked for a product."""
    site = Site(name)
    title = site.say("no subject")
    title = site.voice.say("headline") if site.dice.chance(0.4) else title
    body = f"<h1>{title}</h1>" + "".join(
        f"<p>{site.prose(3)}</p>" for _ in range(site.dice.choice([0, 1, 3, 5, 9]))
    )
    page = site.page(name, title, body, f"{site.host}/{site.dice.choice(['', 'a/17', 'p/9'])}")
    page.attributes = {key: keys_of(key) for key in ("name", "price", "sku", "in_stock", "brand")}
    page.values = {key: [] for key in page.attributes} | {"name": [title, None]}
    return page


# Each drill, with the number of its pages.
SUBJECTS = {product_page: 1000, record_page: 450, plain_page: 260, text_page: 180, costs_page: 120}
NO_SUBJECTS = {list_page: 140, empty_page: 90}


def pages_of(drills, seed, share=1.0):
    for make, count in drills.items():
        pages = (make(f"{make.__name__}/{seed}/{number}") for number in range(int(share * count)))
        yield from filter(None, pages)
