import pytest
from lxml import html

from model_scraper.spec import Range, Spec

BASE = {
    "attributes": {
        "name": {"hints": ["title"], "length": {"max": 50}},
        "price": "price",
        "url": "url",
        "offers": {"list": True, "attributes": {"shop": "string", "cost": "price"}},
    },
    "example": {"name": "Mug", "price": 5},
    "detail": {"attributes": {"weight": "float"}},
}


def with_sites(sites):
    return Spec.load(BASE | {"sites": sites})


@pytest.mark.parametrize(
    ("site", "url", "applies"),
    [
        ("shop.example", "https://shop.example/a", True),
        ("shop.example", "http://WWW.Shop.example.:8080/a", True),
        ("https://Shop.example/", "https://shop.example/a", True),
        ("*.shop.example", "https://de.shop.example/a", True),
        ("bücher.example", "https://xn--bcher-kva.example/", True),
        ("localhost", "file:///saved/page.html", True),
        ("shop.example", "https://myshop.example/a", False),
        ("shop.example", "https://shop.example.org/a", False),
        ("de.shop.example", "https://shop.example/a", False),
        ("shop.example", "", False),
        ("shop.example", "http://[broken", False),
    ],
)
def test_a_site_covers_its_subdomains_alone(site, url, applies):
    assert with_sites({site: {"render": "never"}}).for_url(url).render == ("never" if applies else None)


def test_corrections_change_only_what_they_name():
    corrections = {
        "attributes": {
            "name": {"css": "b::text", "length": {"max": 9}},
            "price": "float?",
            "offers": {"attributes": {"cost": {"xpath": "./i"}}},
        },
        "example": {"price": 120},
        "locale": "cs",
    }
    spec = with_sites({"shop.example": corrections})
    site = spec.for_url("https://shop.example/")
    name, price, url, offers = site.attributes
    assert (name.hints, name.example, name.conditions.length) == (("title",), ("Mug",), Range(max=9))
    assert name.pin.xpath.endswith("b/text()")
    assert (price.type, price.optional, price.example) == ("float", True, (120,))
    assert url == spec.attributes[2]
    assert [a.pin and a.pin.xpath for a in offers.attributes] == [None, "./i"]
    assert site.locale == site.detail.spec.locale == "cs"
    assert site.for_url("https://shop.example/") is site is spec.for_url("https://shop.example/other")


def test_a_subdomain_adds_to_its_parents_corrections():
    spec = with_sites(
        {
            "m.shop.example": {"record": "./p", "attributes": {"name": {"xpath": "./i"}}},
            "shop.example": {"within": "./ul", "record": "./li", "attributes": {"name": {"css": "b"}}},
        }
    )
    mobile = spec.for_url("https://m.shop.example/")
    assert [pin.xpath for pin in (mobile.within, mobile.record, mobile.attributes[0].pin)] == [
        "./ul",
        "./p",
        "./i",
    ]
    assert spec.for_url("https://shop.example/").record.xpath == "./li"


def test_a_detail_attribute_can_be_corrected():
    spec = with_sites({"shop.example": {"attributes": {"weight": {"xpath": "./dd"}}}})
    url = "https://shop.example/"
    assert spec.for_url(url).detail.spec.attributes[0].pin.xpath == "./dd"
    assert spec.detail.spec.for_url(url) == spec.for_url(url).detail.spec


@pytest.mark.parametrize(
    ("selector", "found"),
    [
        ({"css": "b::text"}, ["two"]),
        ({"css": "a::attr(href)"}, ["/2"]),
        ({"xpath": "//b/text()"}, ["two"]),
        ({"xpath": "(//b)[1]/text() | //a/@href"}, ["two", "/2"]),
        ({"xpath": "normalize-space(//b)"}, "two"),
        ({"xpath": "concat('(//', b)"}, "(//two"),
        ({"xpath": "b[count(//li) = 2]/text()"}, ["two"]),
    ],
)
def test_a_selector_stays_inside_its_record(selector, found):
    second = html.fromstring("<ul><li><b>one</b><a href=/1></a><li><b>two</b><a href=/2></a></ul>")[1]
    spec = with_sites({"a.example": {"attributes": {"name": selector}}}).for_url("https://a.example/")
    assert second.xpath(spec.attributes[0].pin.xpath) == found


def test_a_change_for_one_site_leaves_the_others_fingerprints():
    before = with_sites({"a.example": {"record": "li"}, "b.example": {"record": "tr"}})
    after = with_sites({"a.example": {"record": "p"}, "b.example": {"record": "tr"}})
    urls = [f"https://{name}.example/" for name in "abc"]
    assert [before.for_url(u).fingerprint == after.for_url(u).fingerprint for u in urls] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"webpages": ["https://a.example/"], "pagination": False, "key": ["name"], "detail": None}, True),
        ({"sites": {"a.example": {"next": "a.more", "render": "always"}}}, True),
        ({"locale": "de"}, False),
        ({"example": {"name": "Mug", "price": 6}}, False),
        ({"attributes": dict(reversed(BASE["attributes"].items()))}, False),
        ({"sites": {"a.example": {"attributes": {"name": {"regexes": ["a"]}}}}}, False),
        ({"sites": {"a.example": {"attributes": {"name": {"list": True}}}}}, False),
    ],
)
def test_the_fingerprint_covers_extraction_alone(change, same):
    changed = Spec.load(BASE | change).for_url("https://a.example/")
    assert (changed.fingerprint == Spec.load(BASE).fingerprint) is same


def test_the_fingerprint_that_signature_files_hold_does_not_change():
    assert Spec.load(BASE).fingerprint == "3801601bc3fc9c78"
