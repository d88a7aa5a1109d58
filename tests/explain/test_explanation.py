import json

import pytest
from rich.console import Console

from model_scraper import extract
from model_scraper.explain.picking import pick
from model_scraper.explain.terminal import explanation_text
from tests.explain.pages import GOODS, TWO_LISTS, URL, beside_a_list, explained, table
from tests.generator import SHAPES, generate
from tests.support import shops

PEOPLE = [
    ("Ada Brook", "Kilnsey", "Otter"),
    ("Ben Shaw", "Arncliffe", "Heron"),
    ("Cy Dunn", "Hebden", "Stoat"),
]
CARDS = shops.page(
    "".join(
        f'<div class="p"><h2>{name}</h2><p class="aa">{one}</p><p class="bb">{other}</p></div>'
        for name, one, other in PEOPLE
    )
)


def printed(explanation, width=120):
    console = Console(width=width)
    with console.capture() as text:
        console.print(explanation_text(explanation, 20), crop=False)
    return text.get()


def merged(spec, addition):
    if not isinstance(addition, dict):
        return addition
    spec = {"type": spec} if isinstance(spec, str) else spec or {}
    return spec | {key: merged(spec.get(key), value) for key, value in addition.items()}


def test_it_shows_the_records_the_winner_and_the_runners_up():
    text = printed(explained(TWO_LISTS))
    records, reasons = text.split("Why this list")
    assert all(product["name"] in records for product in shops.products(10))
    assert "10 × " in reasons and "1. 3 × li in ul.liked" in reasons and "Linen Apron | 21.00" in reasons


def test_a_pages_text_never_commands_the_terminal():
    products = [p | {"name": f"[bold]{p['name']}\x1b[2J[/x]"} for p in shops.products(6)]
    text = printed(explained(shops.page(shops.listing(products))))
    assert "\x1b" not in text and "[bold]" in text and "[/x]" in text


def test_each_addition_for_a_doubtful_attribute_gives_its_column():
    spec = {"attributes": {"name": "string", "zorp": "string"}}
    explanation = explained(CARDS, spec)
    (advice,) = explanation.advice
    assert advice.name == "zorp" and len(advice.columns) >= 2
    for column in advice.columns[:2]:
        assert column.lines
        for line in column.lines:
            assert line in printed(explanation, width=40)
            records = extract(CARDS, merged(spec, json.loads(f"{{{line}}}")), URL)
            assert " | ".join(record["zorp"] for record in records) == column.values, line


def test_a_missing_attribute_is_named_with_a_remedy():
    explanation = explained(CARDS, {"attributes": {"name": "string", "born": "date"}})
    text = printed(explanation)
    assert "No records" in text and "`born` is missing" in text and '"optional": true' in text


def test_columns_that_only_a_limit_keeps_out_are_shown():
    html = shops.page(table(["Name", "Age"], [(name, 20 + n) for n, (name, *_) in enumerate(PEOPLE)]))
    spec = {"attributes": {"name": "string", "age": {"type": "int", "value": {"min": 60}}}}
    (advice,) = explained(html, spec).advice
    assert "break its" in advice.remedy and advice.columns[0].values == "20 | 21 | 22"


@pytest.mark.parametrize("html", ["", "<p>Hello, and welcome to our shop."], ids=["empty", "no list"])
def test_a_page_with_nothing_to_weigh_still_says_why(html):
    explanation = explained(html)
    assert explanation.reason and explanation.reason[:20] in printed(explanation)


@pytest.mark.parametrize(
    ("markup", "each"),
    [
        ("<div><div>{}</div></div>", '<div><a href="/x/{price}">{name}</a> <i>${price}.00</i></div>'),
        (
            '<ul class="md:w-1/2">{}</ul>',
            '<li class="a\'b"><a href="/x/{price}">{name}</a> <i>${price}.00</i></li>',
        ),
        (
            "<table><tr><th>Name<th>Price</tr>{}</table>",
            '<tr><td><a href="/x/{price}">{name}</a><td>${price}.00</tr>',
        ),
        ("<dl>{}</dl>", '<dt><a href="/x/{price}">{name}</a></dt><dd>${price}.00</dd>'),
    ],
    ids=["no classes", "odd classes", "table", "no wrapper"],
)
def test_a_picked_entry_chooses_that_list(markup, each):
    html = beside_a_list(markup, each)
    explanation = explained(html)
    rival = explanation.runners_up[0].alternative
    picked = pick(explanation.page, explanation.spec, rival)
    assert list(picked.sites) == ["shop.example"]
    records = extract(html, GOODS | {"sites": picked.sites}, URL)
    assert records == rival.records and [r["name"] for r in records] == [
        "Linen Apron",
        "Wool Blanket",
        "Cork Mat",
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_page_is_explained(shape):
    case = generate(1, shape)
    explanation = explained(case.html, case.spec)
    assert ("Why these columns" if explanation.records else "No records") in printed(explanation)
