import json
import re

import pytest
from rich.console import Console

from model_scraper import analyze, extract
from model_scraper.explain.picking import pick
from model_scraper.explain.reasons import value_reasons
from model_scraper.explain.terminal import explanation_text
from model_scraper.wording import brief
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
    assert re.search(r"10 × .*\d%\n +for: \w", reasons) and "Linen Apron | 21.00" in reasons
    assert re.search(r"1\. 3 × li in ul.liked, <?\d+%: weaker in \w", reasons)


def test_a_reason_quotes_the_words_that_name_the_column():
    html = shops.page(table(["Name", "Village", "Patrol"], PEOPLE))
    _, patrol = explained(html, {"attributes": {"name": "string", "patrol": "string"}}).choices
    assert 'the header "Patrol"' in patrol.why.partition("against")[0]
    assert patrol.probability > 0.5 and patrol.found.startswith("3/3 from ")


def test_a_pages_text_never_commands_the_terminal():
    products = [p | {"name": f"[bold]{p['name']}\x1b[2J[/x]"} for p in shops.products(6)]
    text = printed(explained(shops.page(shops.listing(products))))
    assert "\x1b" not in text and "[bold]" in text and "[/x]" in text


def chosen_by_each_line(html, spec, name):
    """What the spec gives for the attribute with each offered line, beside what was promised."""
    explanation = explained(html, spec)
    (choice,) = [choice for choice in explanation.choices if choice.name == name]
    # A line that takes another attribute's column may leave that one with none, and the page with no list.
    for column in [column for column in choice.offered if "taken" not in column.state]:
        assert column.lines, column
        for line in column.lines:
            assert line in printed(explanation, width=40)
            records = extract(html, merged(spec, json.loads(f"{{{line}}}")), URL)
            values = [str(record[name]) for record in records if record[name] is not None]
            yield " | ".join(values) or "(absent)", column.values


@pytest.mark.parametrize(
    ("html", "spec"),
    [
        (CARDS, {"attributes": {"name": "string", "zorp": "string"}}),
        (CARDS, {"example": {"name": "Di Eaves", "zorp": "Badger"}}),
        (table(["Name", "Village", "Zorp"], PEOPLE), {"attributes": {"name": "string", "zorp": "string"}}),
    ],
    ids=["unnamed", "by example", "under its header"],
)
def test_an_attribute_has_alternatives_whose_lines_choose_them(html, spec):
    pairs = list(chosen_by_each_line(html, spec, "zorp"))
    assert pairs and all(given == promised for given, promised in pairs)


def test_a_second_figure_in_a_text_has_a_line_too():
    rows = [(name, f"{11 + n} of {70 + 3 * n}") for n, (name, *_) in enumerate(PEOPLE)]
    html, spec = shops.page(table(["Name", "Won"], rows)), {"attributes": {"name": "string", "won": "int"}}
    assert ("70 | 73 | 76", "70 | 73 | 76") in chosen_by_each_line(html, spec, "won")


def test_a_selector_that_finds_nothing_is_named_beside_the_columns_that_are_there():
    pins = {"shop.example": {"attributes": {"zorp": {"css": ".gone"}}}}
    _, zorp = explained(CARDS, {"attributes": {"name": "string", "zorp": "string"}, "sites": pins}).choices
    assert "Its selector finds no value" in zorp.remark and zorp.offered[0].lines


def test_a_line_goes_under_the_entry_that_holds_for_the_page():
    pins = {"www.shop.example": {"attributes": {"zorp": {"css": ".aa"}}}}
    spec = {"attributes": {"name": "string", "zorp": "string"}, "sites": pins}
    assert ("Otter | Heron | Stoat",) * 2 in chosen_by_each_line(CARDS, spec, "zorp")


def test_a_missing_attribute_is_named_with_a_remedy():
    explanation = explained(CARDS, {"attributes": {"name": "string", "born": "date"}})
    text = printed(explanation)
    assert "No records" in text and "has the type `date`" in text and '"optional": true' in text


def test_columns_that_only_a_limit_keeps_out_are_shown():
    html = shops.page(table(["Name", "Age"], [(name, 20 + n) for n, (name, *_) in enumerate(PEOPLE)]))
    spec = {"attributes": {"name": "string", "age": {"type": "int", "value": {"min": 60}}}}
    _, age = explained(html, spec).choices
    assert "fail its" in age.remark and ("20 | 21 | 22",) * 2 in chosen_by_each_line(html, spec, "age")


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


@pytest.mark.parametrize("shape", ["cards", "grouped", "lines", "nested", "across", "json-ld"])
def test_every_line_chooses_its_column(shape):
    case, tried = generate(2, shape), 0
    for choice in explained(case.html, case.spec).choices:
        for column in choice.offered[:1]:
            found = analyze(case.html, merged(case.spec, column.additions[-1]), URL).records
            for name in choice.name.split("."):
                values = (record[name] for record in found if record[name] is not None)
                found = [one for v in values for one in (v if name == "offers" else [v])]
            first, tried = column.values.split(" | ")[0], tried + 1
            given = [brief(value, 28).split(" | ")[0] for value in found]
            assert not found if first == "(absent)" else first in given, (choice.name, column)
    assert tried > 1


def test_a_key_of_data_has_alternatives():
    text = json.dumps([{"name": name, "village": one, "patrol": other} for name, one, other in PEOPLE])
    pairs = list(
        chosen_by_each_line(text, {"attributes": {"name": "string", "village": "string"}}, "village")
    )
    assert ("Otter | Heron | Stoat",) * 2 in pairs


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_page_is_explained(shape):
    case = generate(1, shape)
    explanation = explained(case.html, case.spec)
    assert ("Why these columns" if explanation.records else "No records") in printed(explanation)


def test_the_names_of_the_models_features_are_not_shown():
    features = {"shape=a0": 2, "named in data": 1, "texts after the title=3": -1, "scraps": 5}
    assert value_reasons(features) == (
        "for: how it is written, the page's metadata; against: how it relates to the page's title"
    )
