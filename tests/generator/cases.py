"""From a seed to a page, its spec and its records."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from tests.generator import blocks, decoys, embedded, tables
from tests.generator.dice import Dice
from tests.generator.kinds import KINDS, fields_of, parse_field
from tests.generator.listing import Listing
from tests.generator.markup import Markup
from tests.generator.pagers import Pager, size_and_order
from tests.generator.values import Values
from tests.generator.voice import Voice

GROUPED_KINDS = [kind for kind, fields in KINDS.items() if "^" in fields]
TABULAR_KINDS = ["rates", "standings", "weather", "shares", "countries", "flights", "trains", "runners"]
CARD_KINDS = (
    [kind for kind in KINDS if kind not in ("rates", "standings")] + ["products"] * 4 + ["news", "jobs"]
)
TABLE_KINDS = list(KINDS) + TABULAR_KINDS * 2


class Case(NamedTuple):
    html: str
    url: str
    spec: dict
    records: list  # as ``extract`` gives them, but a float is a Decimal
    traits: frozenset
    shape: str
    language: str
    next_url: str | None


class Shape(NamedTuple):
    render: Callable
    weight: int
    kinds: list
    sizes: tuple = (4, 20)


SHAPES = {
    "cards": Shape(blocks.cards, 10, CARD_KINDS),
    "facts": Shape(blocks.facts, 3, CARD_KINDS),
    "inline": Shape(blocks.inline, 3, CARD_KINDS),
    "lead": Shape(blocks.lead, 2, ["news", "events", "podcasts", "recipes", "products", "films"]),
    "split": Shape(blocks.split, 2, CARD_KINDS, (7, 16)),
    "grouped": Shape(blocks.grouped, 3, GROUPED_KINDS, (7, 20)),
    "single": Shape(blocks.single, 1, CARD_KINDS, (1, 1)),
    "runs": Shape(blocks.runs, 2, CARD_KINDS),
    "definitions": Shape(blocks.definitions, 2, CARD_KINDS),
    "lines": Shape(blocks.lines, 2, CARD_KINDS),
    "nested": Shape(blocks.nested, 2, ["products", "books", "wines", "hotels"], (3, 8)),
    "table": Shape(tables.table, 6, TABLE_KINDS, (4, 30)),
    "tiered": Shape(tables.tiered, 1, TABLE_KINDS),
    "spans": Shape(tables.spans, 2, GROUPED_KINDS, (7, 20)),
    "row-pairs": Shape(tables.row_pairs, 2, CARD_KINDS),
    "across": Shape(
        tables.across, 2, ["rates", "weather", "products", "cars", "countries", "hotels"], (3, 6)
    ),
    "nested-tables": Shape(tables.nested_tables, 2, CARD_KINDS),
    "grid": Shape(tables.grid, 2, TABLE_KINDS),
    "json-ld": Shape(embedded.json_ld, 1, list(embedded.SCHEMAS)),
    "state": Shape(embedded.state, 2, CARD_KINDS),
}


def generate(seed, shape=None):
    """The same case for the same seed. ``shape`` is a key of SHAPES, by default a random one."""
    dice = Dice(seed)
    drawn = dice.choices(list(SHAPES), [option.weight for option in SHAPES.values()])[0]
    shape = shape or drawn
    voice, kind = Voice(dice), dice.choice(SHAPES[shape].kinds)
    base = (
        f"https://www.{voice.say('brand').lower()}.example/{dice.choice(['list', 'search', 'c/12', kind])}/"
    )
    pager = Pager(dice, base, paged=shape not in ("single", "across") and dice.chance(0.6))
    size = dice.randint(*SHAPES[shape].sizes)
    listing = Listing(voice, kind, pager.url, size, shape in ("grouped", "spans"), showable(shape, kind))
    spec, records = listing.spec(), listing.records()
    if shape == "nested":
        add_offers(listing, spec, records)
    show = Values(listing, Markup(dice))
    html = page(
        show, SHAPES[shape].render(show), pager, has_teasers=shape not in ("single", "json-ld", "state")
    )
    traits = frozenset({shape, kind, voice.tag, *dice.traits})
    return Case(html, pager.url, spec, records, traits, shape, voice.language, pager.next_url)


def showable(shape, kind):
    if shape == "json-ld":
        return embedded.schema_paths(kind)
    if shape == "nested":
        return [field.key for field in fields_of(kind) if field.source not in ("price", "dearer", "currency")]
    return None


def add_offers(listing, spec, records):
    fields = [parse_field("seller=firm"), parse_field("price=price:20:200")]
    attributes = {"seller": {"type": "string"}, "price": {"type": "price"}}
    spec["attributes"]["offers"] = {"list": True, "attributes": attributes}
    for row, record in zip(listing.rows, records, strict=True):
        count = listing.dice.randint(1, 4)
        row["offers"] = [[listing.maker.make(field, 0, {}) for field in fields] for _ in range(count)]
        record["offers"] = [{"seller": seller.held, "price": price.held} for seller, price in row["offers"]]


def page(show, content, pager, has_teasers):
    dice, tag, voice = show.dice, show.tag, show.voice
    title, paging = voice.phrase("results"), pager.markup(show)
    main = [
        dice.tends("breadcrumbs", 0.4) and decoys.breadcrumbs(show),
        tag("h1", "", title),
        dice.tends("introduction", 0.3) and tag("p", "intro", escape(voice.say("sentence"))),
        dice.tends("size-and-order-links", 0.3) and size_and_order(show),
        paging and dice.tends("two-pagers", 0.25) and paging,
        content,
        paging,
    ]
    if has_teasers and dice.tends("carousel", 0.25):
        main.insert(dice.choice([0, len(main), len(main)]), decoys.related(show, "carousel"))
    middle = tag(
        "div",
        "layout",
        dice.tends("filters", 0.35) and decoys.filters(show),
        tag(dice.choice(["main", "div"]), "main", *main),
        has_teasers and dice.tends("sidebar", 0.25) and decoys.related(show, "sidebar"),
        dice.tends("advert", 0.2) and decoys.advert(show, "div"),
    )
    for _ in range(dice.randint(0, 3)):
        middle = tag("div", "container", middle)
    top = tag(
        dice.choice(["header", "div"]),
        "header",
        '<a href="/"><img src="/logo.svg" alt=""></a>',
        decoys.menu(show),
    )
    head = f'<head><meta charset="utf-8"><title>{title}</title></head>'
    body = tag("body", "", top, middle, decoys.footer(show))
    return "<!doctype html>" + tag("html", "", head, body, lang=declared_language(voice))


def declared_language(voice):
    """Often none or a wrong one, except where only the tag tells one country's variety from another."""
    if voice.tag in ("en-GB", "en-IN", "de-CH", "es-MX", "en-US"):
        return voice.tag
    if voice.dice.tends("language-undeclared-or-wrong", 0.2):
        return voice.dice.choice([None, "en"])
    return voice.dice.choice([voice.tag, voice.language])
