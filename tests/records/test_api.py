"""The forms of input, the parts of an analysis, a site's corrections and the limits."""

from dataclasses import dataclass
from decimal import Decimal

import pytest
from lxml import etree
from parsel import Selector
from scrapy.http import HtmlResponse

from model_scraper import analyze, extract
from model_scraper.document import tree
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, cards, each, page, zipped

SPEC = {"attributes": PRODUCT}
CZECH = page(cards(["Žlutý hrníček", *NAMES[1:]]), head='<meta charset="windows-1250">')


@pytest.mark.parametrize(
    "source",
    [CZECH, CZECH.encode("cp1250"), Selector(text=CZECH), HtmlResponse(URL, body=CZECH.encode("cp1250"))],
    ids=["str", "bytes", "Selector", "Response"],
)
def test_forms_of_a_page(source):
    assert extract(source, SPEC)[0] == {"name": "Žlutý hrníček", "price": PRICES[0]}


def test_what_is_no_page():
    with pytest.raises(TypeError, match="not int"):
        extract(5, SPEC)


def test_an_item_class_gives_instances():
    @dataclass
    class Product:
        name: str
        price: Decimal

    assert extract(page(cards()), Product) == [Product(*row) for row in zipped(NAMES, PRICES)]


def test_places_lead_to_the_records():
    html = page(cards())
    tree = etree.HTML(html)
    assert [tree.xpath(f"string({place}/h3)") for place in analyze(html, SPEC).places] == NAMES


def test_named_and_typed_values_are_sure():
    analysis = analyze(page(cards()), SPEC)
    assert (analysis.confidence, analysis.attribute_confidence) == ("sure", {"name": "sure", "price": "sure"})


def test_look_alike_columns_that_nothing_names_are_doubtful():
    main = each("<div><h3>{}</h3><i>{}</i> <i>{}</i></div>", NAMES, [41, 17, 83, 56], [29, 64, 38, 72])
    analysis = analyze(page(main), {"attributes": {"name": "string", "quota": "int"}})
    assert analysis.confidence == "doubtful"
    assert analysis.attribute_confidence["quota"] != "sure"
    assert "`quota`" in analysis.reason


TWO_LISTS = page(
    cards()
    + '<ol id="deals">'
    + each("<li><b>{}</b> <s>$99</s> <u>${}</u></li>", HEADLINES[:3], PRICES[:3])
    + "</ol>"
)


def corrected(**corrections):
    spec = {**SPEC, "sites": {"shop.example": corrections}}
    return [tuple(record.values()) for record in extract(TWO_LISTS, spec, URL)]


def test_the_runner_up_is_an_alternative():
    alternatives = analyze(TWO_LISTS, SPEC).alternatives
    assert HEADLINES[:3] in [[record["name"] for record in other.records] for other in alternatives]


@pytest.mark.parametrize("correction", [{"within": "#deals"}, {"record": "#deals > li"}])
def test_a_site_chooses_its_list_and_the_rest_is_inferred(correction):
    assert corrected(**correction) == zipped(HEADLINES[:3], PRICES[:3])


def test_a_pinned_value_is_still_typed():
    assert corrected(within="#deals", attributes={"price": {"css": "s"}}) == zipped(
        HEADLINES[:3], [Decimal(99)] * 3
    )


def test_a_selector_that_finds_nothing_says_so():
    analysis = analyze(TWO_LISTS, {**SPEC, "sites": {"shop.example": {"record": ".gone"}}}, URL)
    assert analysis.records == []
    assert "`record`" in analysis.reason


@pytest.mark.parametrize(
    ("html", "named"),
    [
        (lambda: "x" * (tree.MAX_CHARACTERS + 1), "size limit"),
        (lambda: "<div>" * (tree.MAX_DEPTH + 1), "depth limit"),
        (lambda: "<br>" * (tree.MAX_ELEMENTS + 1), "elements"),
    ],
    ids=["size", "depth", "elements"],
)
def test_a_page_past_a_limit_is_refused_by_name(html, named):
    analysis = analyze(html(), SPEC)
    assert (analysis.records, analysis.cause) == ([], "limit")
    assert named in analysis.reason


def test_a_pattern_that_backtracks_without_end_is_given_up():
    main = cards([f"{'a' * 60}!{n}" for n in range(4)])
    analysis = analyze(page(main), {"attributes": {"name": {"regexes": ["^(a|aa|a?)+(a|b)+$"]}}})
    assert (analysis.records, analysis.cause) == ([], "limit")
    assert "pattern" in analysis.reason


def test_an_entry_that_lacks_a_required_value_is_counted():
    html = page(cards().replace("$17.00", "Sold out"))
    first = analyze(html, SPEC)
    assert first.left_out == analyze(html, SPEC, signature=first.signature).left_out == {"price": 1}
    assert "1 skipped for having no `price`" in first.reason


def test_an_entry_that_lacks_one_of_an_examples_two_values_is_counted():
    html = page(cards().replace("$17.00", "Sold out"))
    assert analyze(html, {"example": {"name": NAMES[0], "price": f"${PRICES[0]}"}}).left_out == {"price": 1}
