"""One piece of markup gives one value, in a list and on a detail page."""

import random
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from model_scraper import Spec, analyze, extract, extract_detail
from model_scraper.values.types import TYPES

URL = "https://yard.example/boats/"
NOW = datetime(2026, 6, 15, 12, 0)
BOATS = ("Wren", "Grey Heron", "Little Auk", "Curlew", "Sanderling")


def page(body, language="en"):
    return f'<html lang="{language}"><body>{body}</body></html>'


def pinned(key, keys):
    keys = {"type": keys} if isinstance(keys, str) else keys
    site = {"record": ".boat", "attributes": {"name": {"css": "h1, h3"}, key: {"css": ".v"}}}
    return {"attributes": {"name": "string", key: keys | {"optional": True}}, "sites": {"yard.example": site}}


def boat(name, markup, heading="h3"):
    return f'<article class="boat"><{heading}>{name}</{heading}><div class="v">{markup}</div></article>'


def column(markups, key, keys, above="", language="en"):
    body = above + "".join(boat(name, markup) for name, markup in zip(BOATS, markups, strict=False))
    return [record[key] for record in extract(page(body, language), pinned(key, keys), URL, now=NOW)]


def both(markup, key, keys, above="", language="en"):
    """The value, which every record of a list and a detail page must agree on."""
    body = above + boat("Wren", markup, "h1")
    value = extract_detail(page(body, language), pinned(key, keys), URL, now=NOW)[key]
    assert repr(column([markup] * 3, key, keys, above, language)) == repr([value] * 3)
    return value


def moment(text):
    return datetime.fromisoformat(text)


@pytest.mark.parametrize(
    ("markup", "key", "kind", "value"),
    [
        ("1 h 10 min", "duration", "int", 70),
        ("<b>2</b>h <b>22</b>m", "runtime", "int", 142),
        ("2 hours", "duration", "int", 120),
        ("10 hours", "battery_life", "int", 10),
        ("1 h 30 min", "trip_hours", "float", 1.5),
        ("3:45", "length_seconds", "int", 225),
        ("3 min 25 s", "lap_minutes", "int", 3),
        ("2–3 weeks", "delivery_days", "int", 14),
        ("2 years", "warranty_months", "int", 24),
        ("2 years", "age_days", "int", None),
        ("18 years", "age_min", "int", 18),
        ("500 g", "weight_kg", "float", 0.5),
        ("500 g", "weight_kg", "int", None),
        ("1.250 kg", "weight_g", "int", 1250),
        ("500 g", "weight", "float", 500.0),
        ("500", "weight_kg", "float", 500.0),
        ("Weight (g): 500", "weight_kg", "float", 0.5),
        ("20 cm", "weight_kg", "float", None),
        ("5 ft 11 in", "height_cm", "int", 180),
        ("85 m<sup>2</sup>", "area_sq_ft", "int", 915),
        ("2 kg", "price_per_g", "float", 2.0),
        ("3<sup>1</sup>/<sub>2</sub> in", "width", "float", 3.5),
        ("3/4", "bore", "float", 0.75),
        ("3/4", "rating", "float", 3.0),
        ("10<sup>12</sup>", "count", "int", 10),
        ("(1,200)", "net_profit", "int", -1200),
        ("(1,200)", "review_count", "int", 1200),
        ("$(0.37)", "price", "price", Decimal("-0.37")),
        ("($5.00)", "price", "price", Decimal("5.00")),
        ("R-19", "r_value", "int", 19),
        ("Free", "price", "price", Decimal(0)),
        ("Eintritt: kostenlos", "fee", "float", 0.0),
        ("Free", "seats", "int", None),
        ("Free shipping", "price", "price", None),
        ("送料無料", "shipping_cost", "price", Decimal(0)),
        ("<b>Free</b> range eggs", "price", "price", None),
        ("<span>Free</span> <span>$12</span>", "price", "price", Decimal(12)),
        ("<span>$19</span><span>25 sold</span>", "price", "price", Decimal(19)),
        ("<span>120€</span><span>60 left</span>", "price", "price", Decimal(120)),
        ("<span>12</span><span>€99</span>", "price", "price", Decimal("12.99")),
        ("★★★☆☆", "rating", "int", 3),
        ("★★★☆☆", "review_count", "int", None),
        ("<i class=on>★</i><i class=on>★</i><i>★</i><i>★</i><i>★</i>", "rating", "int", 2),
        ("<i class=star>★</i>" + "<i class='star star-empty'>★</i>" * 4, "stars", "int", 1),
        ("<span style='width: 70%'>★★★★★</span>", "rating", "float", 3.5),
        ("<span style='--rating: 2.5'>★★★★★</span>", "rating", "float", None),
        ("<time datetime='2019-01-20'>20 Jan</time>", "day", "date", date(2019, 1, 20)),
        ("<span class='timestamp'>1773057600</span>", "day", "date", date(2026, 3, 9)),
        ("<span class='isbn'>1773057600</span>", "day", "date", None),
        ("1 March 2026", "ends", "datetime", None),
        ("1 March 2026 at 6:30 pm", "ends", "datetime", moment("2026-03-01T18:30")),
        ("Mar 1, 2026 12:05 AM PST", "ends", "datetime", moment("2026-03-01T00:05-08:00")),
        ("July 1, 2026, 7:30 – 9:00 pm ET", "ends", "datetime", moment("2026-07-01T19:30-04:00")),
        ("18:30, 1 March 2026", "ends", "datetime", moment("2026-03-01T18:30")),
        ("2026-03-01 18:30-20:00", "ends", "datetime", moment("2026-03-01T18:30")),
        ("1 March 2026 10:30-12:00", "ends", "datetime", moment("2026-03-01T10:30")),
        ("2026-03-01 18:30:05 -0500", "ends", "datetime", moment("2026-03-01T18:30:05-05:00")),
        ("2026-03-01T18:30:00.250Z", "ends", "datetime", moment("2026-03-01T18:30:00.250+00:00")),
        ("13.03.2026, 18.30 Uhr (GMT+5:30)", "ends", "datetime", moment("2026-03-13T18:30+05:30")),
        ("1 March 2026 18:30 CST", "ends", "datetime", moment("2026-03-01T18:30")),
        ("2026年3月1日(日) 午後6時半", "ends", "datetime", moment("2026-03-01T18:30")),
        ("<p>1 March 2026</p><p>18:30</p>", "ends", "datetime", moment("2026-03-01T18:30")),
        ("<p>1 March 2026</p><p>Length 1:30</p>", "ends", "datetime", None),
        (
            "<time datetime='2026-03-01T18:30+01:00'>1 March</time>",
            "at",
            "datetime",
            moment("2026-03-01T18:30+01:00"),
        ),
        ("3 hours ago", "posted", "datetime", moment("2026-06-15T09:00")),
        ("yesterday at 14:05", "posted", "datetime", moment("2026-06-14T14:05")),
        (
            "5, 12 and 19 May 2027",
            "days",
            {"type": "date", "list": True},
            [date(2027, 5, d) for d in (5, 12, 19)],
        ),
        ("3, 5", "sizes", {"type": "int", "list": {"min": 3}}, []),
        ("Only prose, and <b>no</b> labels", "specs", "map", None),
    ],
)
def test_value(markup, key, kind, value):
    assert repr(both(markup, key, kind)) == repr(value)


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><th>Hull</th><td>Larch</td></tr><tr><th>Beam (m)</th><td>2.1</td></tr></table>",
        "<table><tr><td>Hull</td><td>:</td><td>Larch</td></tr><tr><td>Beam (m)<td>:<td>2.1</table>",
        "<table><tr><th>Hull</th><td>Larch</td><th>Beam (m)</th><td>2.1</td></tr></table>",
        "<table><tr><th>Hull</th><th>Beam (m)</th></tr><tr><td>Larch</td><td>2.1</td></tr></table>",
        "<table><tr><th>A<th>B<tr><th colspan=2>Body<tr><td>Hull<td>Larch<tr><td>Beam (m)<td>2.1</table>",
        "<dl><dt>Hull:</dt><dd>Larch</dd><dt>Beam (m)</dt><dd>2.1</dd></dl>",
        "<dl><div><dt>Hull</dt><dd>Larch</dd></div><div><dt>Beam (m)</dt><dd>2.1</dd></div></dl>",
        "<ul><li>Hull: Larch</li><li>Beam (m): 2.1</li></ul>",
        "<ul><li><b>Hull</b> Larch</li><li><b>Beam (m)</b> 2.1</li></ul>",
        "<p><b>Hull:</b> Larch<br><b>Beam (m):</b> 2.1</p>",
        "<div><span>Hull</span><span>Larch</span></div><div><span>Beam (m)</span><span>2.1</span></div>",
        "<div><p><i>Hull</i><u>Larch</u></p><p><i>Beam (m)</i><u>2.1</u></p></div><div></div>",
        "<div class=k>Hull</div><div class=x>Larch</div><div class=k>Beam (m)</div><div class=x>2.1</div>",
    ],
)
def test_a_map(markup):
    expected = {"Hull": "Larch", "Beam (m)": "2.1"}
    assert both(markup, "specs", "map") == expected
    body = f"<h1>Wren</h1><p>A small open boat.</p><h2>Particulars</h2><div>{markup}</div><p>Ask.</p>"
    assert extract_detail(page(body), "name,specs:map,nutrition:map?") == {
        "name": "Wren",
        "specs": expected,
        "nutrition": None,
    }


def test_a_map_keeps_empty_values_and_repeated_labels():
    markup = (
        "<dl><dt>Sail</dt><dd>Main</dd><dd>Jib</dd><dt>Engine</dt><dd></dd><dt>Sail</dt><dd>Storm</dd></dl>"
    )
    assert both(markup, "specs", "map") == {"Sail": "Main, Jib", "Engine": "", "Sail (2)": "Storm"}


@pytest.mark.parametrize(
    ("above", "markup", "value"),
    [
        ("<h2>2021</h2>", "14 November", date(2021, 11, 14)),
        ("<h2>Launches in 2021</h2>", "14 November", date(2021, 11, 14)),
        ("<div class='year'>2021</div>", "14 November", date(2021, 11, 14)),
        ("<h2>2021</h2><h2>Coming up</h2>", "14 July", date(2026, 7, 14)),
        ("<h2>The twelve finest boats of 2021</h2>", "14 July", date(2026, 7, 14)),
        ("<h2>December 2021</h2>", "2 January", date(2022, 1, 2)),
        ("<h2>2021</h2><h4>March</h4>", "Sun 14", date(2021, 3, 14)),
        ("<h2>March 2021</h2>", "14", None),
        ("<h2>Sunday 14 March 2021</h2>", "18:30", date(2021, 3, 14)),
    ],
)
def test_a_heading_completes_a_date(above, markup, value):
    body = above + "<ul>" + "".join(f"<li class=boat><b>{b}</b><p class=v>{markup}</p></li>" for b in BOATS)
    spec = pinned("day", "date")
    spec["sites"]["yard.example"]["attributes"]["name"] = {"css": "b"}
    first = analyze(page(body), spec, URL, now=NOW)
    assert [record["day"] for record in first.records] == [value] * 5
    assert analyze(page(body), spec, URL, first.signature, now=NOW).records == first.records


def test_a_time_takes_its_day_from_the_heading_above():
    body = "".join(
        f"<h2>{day} May 2027</h2><ul>"
        + "".join(f"<li><a href='/{b}'>{b} {day}</a> <span>1{n}:30</span></li>" for n, b in enumerate(BOATS))
        + "</ul>"
        for day in (8, 9)
    )
    starts = [record["starts"] for record in extract(page(body), "name,starts:datetime")]
    assert starts == [datetime(2027, 5, day, 10 + n, 30) for day in (8, 9) for n in range(5)]


@pytest.mark.parametrize(
    ("markups", "key", "values"),
    [
        (["840", "(1,200)", "75"], "total", [840, -1200, 75]),
        (["(840)", "(1,200)", "(75)"], "total", [840, 1200, 75]),
        (["(840)", "3", "(75)"], "review_count", [840, 3, 75]),
        (["45 min", "2 h", "1 h 5 min"], "wait", [45, 120, 65]),
        (["1/2", "3/4", "2"], "bore", [0.5, 0.75, 2]),
        (["1/2", "3/5", "2"], "berth", [1, 3, 2]),
    ],
)
def test_a_column_settles_what_one_cell_cannot(markups, key, values):
    assert column(markups, key, "float") == values


def test_a_header_gives_the_unit_also_to_a_signature():
    rows = "".join(f"<tr><td>{name}</td><td>{250 * n}</td></tr>" for n, name in enumerate(BOATS, 1))
    html = page(
        f"<table><thead><tr><th>Name</th><th>Weight (g)</th></tr></thead><tbody>{rows}</tbody></table>"
    )
    first = analyze(html, "name,weight_kg:float")
    assert [record["weight_kg"] for record in first.records] == [0.25, 0.5, 0.75, 1.0, 1.25]
    assert analyze(html, "name,weight_kg:float", signature=first.signature).records == first.records


@pytest.mark.parametrize(
    ("markup", "spec", "values"),
    [
        ("<p>Call us today on +44 20 7946 095{n} for a quote</p>", "phone", ["+44 20 7946 0950"]),
        ("<p class=price>€3{n}</p><p class=old-price>€2{n}</p>", "price:price,old_price:price?", [30, None]),
        ("<p><span>Lot 120{n}</span><span>€4{n}</span></p>", "price:price", [40]),
        (
            "<p><span>{n} left</span><span>4.{n}</span><span>$4{n}.99</span></p>",
            "price:price",
            [Decimal("40.99")],
        ),
        ("<p class=price>Free</p>", "price:price", [0]),
        ("<a href='{n}.html'>More</a><img src='{n}.jpg' width=400>", "photo", [f"{URL}0.jpg"]),
    ],
)
def test_values_that_nothing_pins(markup, spec, values):
    cards = "".join(boat(name, markup.format(n=n)) for n, name in enumerate(BOATS))
    in_list = extract(page(cards), f"name,{spec}", URL)[0]
    assert in_list == extract_detail(page(boat("Wren", markup.format(n=0), "h1")), f"name,{spec}", URL)
    assert list(in_list.values()) == ["Wren", *values]


def _amount(rng):
    value = Decimal(rng.randrange(100, 900_000)) / 100
    whole, cents = f"{value:,.2f}".split(".")
    return rng.choice([f"${whole}.{cents}", f"<b>£{whole}</b><sup>{cents}</sup>", f"{value:.2f} EUR"]), value


def _duration(rng):
    hours, minutes = rng.randrange(1, 9), rng.randrange(10, 60)
    form = rng.choice(["{} h {} min", "{}h{}", "PT{}H{}M", "{} Std. {} Min.", "{}時間{}分", "{}:{}:00"])
    return form.format(hours, minutes), 60 * hours + minutes


def _day(rng):
    day = date(2020, 1, 1) + timedelta(rng.randrange(3000))
    return day.strftime(rng.choice(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y年%m月%d日"])), day


def _moment(rng):
    zone = rng.choice([None, timezone(timedelta(hours=rng.randrange(-11, 13)))])
    at = datetime(2020, 1, 1, tzinfo=zone) + timedelta(minutes=rng.randrange(4_000_000))
    forms = ["%Y-%m-%dT%H:%M:%S%z", "%a, %d %b %Y %H:%M:%S %z", "%B %d, %Y at %I:%M %p %Z"]
    return at.strftime(rng.choice(forms)), at


# For each type: an attribute's name, and a maker of markup with the value that it means.
MAKERS = {
    "string": ("maker", lambda rng: (f"<i> {(name := rng.choice(BOATS))}</i>\n yard", f"{name} yard")),
    "int": ("duration", _duration),
    "float": ("weight_kg", lambda rng: (f"{(grams := rng.randrange(1, 999))} g", grams / 1000)),
    "price": ("price", _amount),
    "currency": ("currency", lambda rng: rng.choice([("12 €", "EUR"), ("£4", "GBP"), ("KD 1.250", "KWD")])),
    "date": ("launched", _day),
    "datetime": ("ends", _moment),
    "url": (
        "plans",
        lambda rng: (f"<a href='../{(n := rng.randrange(99))}'>See</a>", f"https://yard.example/{n}"),
    ),
    "image": ("view", lambda rng: (f"<img data-src='{(n := rng.randrange(99))}.jpg'>", f"{URL}{n}.jpg")),
    "bool": ("in_stock", lambda rng: rng.choice([("In stock", True), ("Sold out", False), ("Ja", True)])),
    "hex": ("paint", lambda rng: (f"Paint {(code := f'#{rng.randrange(2**24):06X}')}", code)),
    "map": ("specs", lambda rng: (f"<dl><dt>Oars<dd>{(n := rng.randrange(9))}</dl>", {"Oars": str(n)})),
}


@pytest.mark.parametrize("kind", sorted(TYPES.keys() - {"record"}))
def test_every_type_reads_back_what_was_written(kind):
    rng, (key, make) = random.Random(kind), MAKERS[kind]
    for _ in range(15):
        markup, value = make(rng)
        wrapped = rng.choice(["{}", "<p>{}</p>", "<span class='x'> {} </span>"]).format(markup)
        assert both(wrapped, key, kind) == value, markup


@pytest.mark.parametrize(
    ("attribute", "kind"),
    [
        ({"product_url": "string"}, "url"),
        ({"imageUrl": "string"}, "image"),
        ({"link_text": "string"}, "string"),
        ({"displayed_url": "string"}, "string"),
        ({"photo_credit": "string"}, "string"),
        ({"url": {"regexes": ["/(?<value>\\d+)"]}}, "string"),
        ({"url": "int"}, "int"),
    ],
)
def test_a_string_named_as_a_link_is_read_as_one_and_stays_a_string_in_the_spec(attribute, kind):
    (loaded,) = Spec.load({"attributes": attribute}).attributes
    assert (loaded.read_as.name, loaded.type) == (kind, "int" if kind == "int" else "string")


PIECES = """0 1 2 9 12 30 45 99 1445 2027 1773057600 1.5 1,200 / ⁄ : - – . , ( ) % $ € R ½ ⁶ ★ ☆ × 10 e T Z
    + h min m s ft in ' " kg k 万 半 時間 日 月 年 Free May Ramadan Adar תשפ and pm UTC ET ago hours Sat
    PT H <b> </b> <sup> </sup> <span> </span> <br> <dl><dt> <dd> <table><td> <td> <tr><th> <li>"""


def test_any_markup_gives_a_value_of_its_type_or_none():
    rng, pieces = random.Random(7), [*PIECES.split(), *[" "] * 25]
    kinds = {"weight_kg": "float", "lap_seconds": "int", "profit": "price", "rating": "float"}
    kinds |= {"day": "date", "ends": "datetime", "specs": "map"}
    for key in rng.choices(list(kinds), k=300):
        markup = "".join(rng.choices(pieces, k=rng.randrange(1, 10)))
        html = page("<h2>May 2027</h2>" + boat("Wren", markup, "h1"))
        value = extract_detail(html, pinned(key, kinds[key]), URL)[key]
        assert value is None or type(value) is TYPES[kinds[key]].python, markup
