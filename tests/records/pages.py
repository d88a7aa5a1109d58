"""Small pages for the engine's tests."""

from decimal import Decimal

from model_scraper import extract

URL = "https://shop.example/list/"
NAMES = ["Birch bread bin", "Enamel milk pan", "Slate cheese board", "Cork place mats, set"]
PRICES = [Decimal(price) for price in ("24.50", "17.00", "32.90", "9.95")]
HEADLINES = [
    "Ferry timetable changes in spring",
    "School roof to be mended at last",
    "Orchard wins a regional prize",
    "Night buses return to the valley",
]
PRODUCT = {"name": "string", "price": "price"}
_MENU = "".join(f'<li><a href="/{word}">{word}</a></li>' for word in ("Start", "Offers", "Contact", "Help"))


def page(main, lang="en", head="", after=""):
    return (
        f'<!doctype html><html lang="{lang}"><head><title>A list</title>{head}</head>'
        f"<body><nav><ul>{_MENU}</ul></nav><main>{main}</main>{after}</body></html>"
    )


def each(template, *columns):
    """The template once for each row of the columns."""
    return "".join(template.format(*row) for row in zip(*columns, strict=True))


def table(*rows):
    """The first row is the header."""
    lines = (
        "".join(f"<{'td' if n else 'th'}>{c}</{'td' if n else 'th'}>" for c in row)
        for n, row in enumerate(rows)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def cards(names=NAMES, prices=PRICES):
    card = '<div class="card"><h3 class="name">{0}</h3><p class="price">${1}</p></div>'
    return f'<div class="grid">{each(card, names, prices)}</div>'


def rows(main, attributes, **options):
    """The page's records, each as a tuple of its values."""
    return [
        tuple(record.values()) for record in extract(page(main, **options), {"attributes": attributes}, URL)
    ]


def zipped(*columns):
    return list(zip(*columns, strict=True))
