"""What a person sees on a product page wins, and nothing else's value is taken."""

from decimal import Decimal

import pytest

from model_scraper import ExtractionWarning, analyze_detail, extract_detail
from tests.detail.shop import BUTTON, SPEC, URL, offer, product

NEIGHBOUR = "<div><h4>Try this</h4><div><a href='/p/2'>Felt pads</a><b>$4.50</b><p>Sold out</p></div></div>"
VARIANTS = [offer(6, sku="S-1", url=f"{URL}?variant=71"), offer(30, sku="S-2", url=f"{URL}?variant=72")]
GROUP = [{"sku": "S-1", "offers": offer(6, "OutOfStock")}, {"sku": "S-2", "offers": offer(30)}]

# fmt: off
CASES = {
    "a sale that the data missed": (
        product(price="<del>$40.00</del> <ins>$30.00</ins>", data={"offers": offer(40)}),
        {"price": 30, "old_price": 40},
    ),
    "sold out, whatever the data says": (
        product(stock="<p class='stock'>Sold out</p>", data={"offers": offer(30)}), {"in_stock": False},
    ),
    "a notice that is never shown": (product(stock=f"<p hidden>Sold out</p>{BUTTON}"), {"in_stock": True}),
    "a button in Hungarian": (product(stock="<input type='submit' value='Kosárba'>"), {"in_stock": True}),
    "a notice in Russian": (product(stock="<div>Нет в наличии</div>"), {"in_stock": False}),
    "no word on stock": (product(stock=""), {"in_stock": None}),
    "a neighbour": (product(more=NEIGHBOUR), {"price": 30, "old_price": None, "in_stock": True}),
    "a price for members": (product(price="<p>Club price: $25.00</p><p>$30.00</p>"), {"price": 30}),
    "a threshold": (product(price="<p>Free shipping over $75.00</p><p>$30.00</p>"), {"price": 30}),
    "the first variant in stock": (product(data={"hasVariant": GROUP}), {"sku": "S-2", "in_stock": True}),
    "a barcode is no SKU": (product(rows=[("EAN", "4006381333931"), ("Colour", "Red")]), {"sku": None}),
    "an SKU and an EAN": (product(rows=[("EAN", "4006381333931"), ("Item no.", "K-17")]), {"sku": "K-17"}),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_value(name):
    page, expected = CASES[name]
    record = extract_detail(page, SPEC, URL)
    assert {key: record[key] for key in expected} == expected


def test_the_url_or_the_form_chooses_the_variant():
    assert extract_detail(product(data={"offers": VARIANTS}), SPEC, f"{URL}?variant=72")["sku"] == "S-2"
    form = (
        f"<select><option value='71'>Low</option><option value='72' selected>High</option></select>{BUTTON}"
    )
    assert extract_detail(product(stock=form, data={"offers": VARIANTS}), SPEC, URL)["sku"] == "S-2"


@pytest.mark.parametrize(("stock", "sold_out"), [(BUTTON, False), ("<p>Out of stock</p>", True)])
def test_stock_may_be_asked_the_other_way_round(stock, sold_out):
    assert extract_detail(product(stock=stock), "name,sold_out:bool", URL)["sold_out"] is sold_out


def test_only_a_plain_url_is_the_pages_own():
    record = extract_detail(product(), "name,price:price,product_url:url?,video_url:url?", URL)
    assert (record["product_url"], record["video_url"]) == (URL, None)


def test_the_ready_spec_for_a_product():
    trail = "<ol class='breadcrumb'><li><a href='/'>Home</a></li><li><a href='/s'>Stools</a></li></ol>"
    data = {"brand": {"name": "Norr"}, "image": ["/a.jpg", "/b.jpg"], "offers": VARIANTS}
    data["aggregateRating"] = {"ratingValue": 4.5, "reviewCount": 12}
    page = product(
        price="€30.00", rows=[("EAN", "4006381333931"), ("Height", "45 cm")], data=data, more=trail
    )
    analysis = analyze_detail(page, "product", f"{URL}?variant=72")
    assert analysis.record == {
        "name": "Oak Stool",
        "price": 30,
        "old_price": None,
        "currency": "EUR",
        "in_stock": True,
        "availability": "InStock",
        "sku": "S-2",
        "gtin": "4006381333931",
        "brand": "Norr",
        "description": None,
        "images": ["https://shop.example/a.jpg", "https://shop.example/b.jpg"],
        "rating": 4.5,
        "review_count": 12,
        "breadcrumbs": ["Home", "Stools"],
        "specifications": {"EAN": "4006381333931", "Height": "45 cm"},
        "variants": [
            {"name": None, "sku": "S-1", "price": Decimal(6), "in_stock": True},
            {"name": None, "sku": "S-2", "price": Decimal(30), "in_stock": True},
        ],
        "url": f"{URL}?variant=72",
    }
    again = analyze_detail(page, "product", f"{URL}?variant=72", analysis.signature)
    assert again.reused and again.inference is None and again.record == analysis.record


def test_a_product_page_is_probable_and_a_list_or_an_article_is_not():
    spec = "name,price:price?,sku:string?"
    cards = "".join(
        f"<li><h3><a href='/p/{n}'>Stool number {n}</a></h3><p>${n}9.00</p></li>" for n in range(12)
    )
    prose = "<p>The council met on Monday and agreed, after a long evening, to mend the harbour wall.</p>" * 9
    assert analyze_detail(product(), spec, URL).probability > 0.8
    for body in (f"<h1>Stools</h1><ul>{cards}</ul>", f"<article><h1>The harbour wall is mended</h1>{prose}"):
        assert analyze_detail(body, spec, "https://shop.example/a").probability < 0.5


def test_a_doubtful_record_warns():
    page = "<h1>Kittiwake</h1><p>Zorp: Heron</p><p>Zorp: Basalt</p><p>Zorp: Marble</p><p>Zorp: Linnet</p>"
    spec = {
        "attributes": {"name": "string", "zorp": "string", "code": {"regexes": ["^K$"], "optional": True}}
    }
    analysis = analyze_detail(page, spec)
    assert analysis.attribute_confidence["zorp"] == analysis.confidence == "doubtful"
    with pytest.warns(ExtractionWarning, match="zorp may be wrong"):
        extract_detail(page, spec)


def test_a_button_is_no_notice_and_a_lone_offer_no_variant():
    assert extract_detail(product(stock=BUTTON), "product", URL)["availability"] is None
    assert extract_detail(product(data={"offers": offer(40)}), "product", URL)["variants"] == []
