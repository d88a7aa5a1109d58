import random
from datetime import date, datetime
from email.message import EmailMessage
from urllib.parse import urljoin

import pytest
from lxml import etree
from scrapy.http import HtmlResponse

from model_scraper import extract, extract_detail, next_page
from model_scraper.document import Document, PageError, tree
from model_scraper.urls import resolve

URL = "https://mill.example/flour/list"
CARDS = "".join(
    f'<li><a href="/p/{n}">{name}</a><!-- x --> <span class="price">€{n}.50</span> '
    f"<time>{n} days ago</time></li>"
    for n, name in enumerate(["Blé noir", "Rye meal", "Spelt flour", "Oat bran"], 2)
)
LIST = f"<html><body><ul>{CARDS}</ul></body></html>"
SPEC = "name,url:url,price:price"
RECORDS = extract(LIST, SPEC, URL)


@pytest.mark.parametrize(
    ("head", "url", "href", "expected"),
    [
        (
            "",
            "https://a.example/w/https://b.example/l/",
            "2.html",
            "https://a.example/w/https://b.example/l/2.html",
        ),
        ('<base href="javascript:;">', URL, "p", "https://mill.example/flour/p"),
        ('<template><base href="/x/"></template>', URL, "p", "https://mill.example/flour/p"),
        ('<base href=""><base href="/x/">', URL, "p", "https://mill.example/flour/p"),
        ("<meta charset=windows-1251>", URL, "/я?q=я€☃#я", "https://mill.example/я?q=%FF%88%26%239731%3B#я"),
        ("<meta charset=utf-8>", URL, "?q=я", f"{URL}?q=я"),
    ],
)
def test_a_link_resolves_as_in_a_browser(head, url, href, expected):
    assert Document.of(head, url).absolute(href) == expected


def test_other_links_keep_the_spelling_that_seen_files_hold():
    dice = random.Random(1)
    pieces = ["a/", "b", "../", "./", "é", "?", "x=1", "#", ";", "%20", " c", ".", "d.html"]
    for _ in range(3000):
        href = dice.choice(["", "/", "//h.example/", "https://h.example/"]) + "".join(dice.sample(pieces, 3))
        base = dice.choice([URL, "https://mill.example", "http://mill.example:81/a/b/?c=/d"])
        assert resolve(base, href) == urljoin(base, href.strip()), (base, href)


def test_a_response_is_parsed_once_and_its_own_tree_stays_as_it_is(monkeypatch):
    response = HtmlResponse(URL, body=LIST.encode("cp1252"), encoding="cp1252")
    before = etree.tostring(response.selector.root)
    monkeypatch.delattr(tree, "_parsed")
    assert extract(response, SPEC) == RECORDS
    assert Document.of(response).nodes is Document.of(response, now=datetime(2020, 1, 1)).nodes
    assert etree.tostring(response.selector.root) == before


@pytest.mark.parametrize(
    "html", [f"<p>Flour</p></body></html><ul>{CARDS}</ul>", LIST.replace("</span>", "<div>")]
)
def test_a_responses_own_tree_loses_nothing(html):
    response = HtmlResponse(URL, body=html, encoding="utf-8")
    assert response.css("p, li") and extract(response, SPEC) == RECORDS


def test_the_caller_says_what_time_it_is():
    now = datetime(2020, 3, 10)
    assert extract(LIST, "name,date:date", now=now)[0]["date"] == date(2020, 3, 8)
    assert extract_detail("<h1>Rye</h1><p>Date: 2 days ago", "name,date:date", now=now)["date"] == date(
        2020, 3, 8
    )


@pytest.mark.parametrize(
    "naming",
    [
        f"<!-- saved from url=(0031){URL} -->",
        f"<!--\n Page saved with SingleFile \n url: {URL} \n saved date: Monday\n-->",
        f'<link rel="canonical" href="{URL}">',
        f'<meta property="og:url" content="{URL}">',
    ],
)
def test_a_saved_page_links_to_its_site_and_to_the_files_saved_with_it(naming, tmp_path):
    html, saved = naming + LIST + '<a href="2.html">Next</a>', (tmp_path / "1.html").as_uri()
    assert extract(html, SPEC) == extract(html, SPEC, saved) == RECORDS
    assert next_page(html, saved) is None
    (tmp_path / "2.html").touch()
    assert next_page(html, saved) == (tmp_path / "2.html").as_uri()


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
def test_mhtml(transfer):
    archive = EmailMessage()
    archive.set_content(LIST, "html", "cp1252", transfer, headers=[f"Content-Location: {URL}"])
    archive.add_related(b"GIF89a", "image", "gif")
    assert extract(bytes(archive), SPEC) == RECORDS


def test_mhtml_without_a_page_is_named():
    with pytest.raises(PageError, match="MHTML"):
        Document.of('MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b--')


@pytest.mark.parametrize(
    "text",
    [
        '//<![CDATA[\n{"sku": "R-1"};\n//]]>',
        '/*<![CDATA[*/{"sku": "R-1"}/*]]>*/',
        '<!-- {"sku": "R-1"} -->',
        '/* by a plugin */ [{"sku": "R-1",},]',
        "{&quot;sku&quot;:&quot;R-1&quot;}",
        '{ // the product\n"sku": "R-1"}',
    ],
)
def test_json_ld_as_sites_write_it(text):
    assert Document.of(f'<script type="application/LD+JSON">{text}</script>').metadata.things == [
        {"sku": "R-1"}
    ]


@pytest.mark.parametrize(
    "script",
    [
        "window.state = {name: 'Rye', sold: !0, mill: theMill, tags: ['fine'],};",
        r"""var s = JSON.parse('{\x22name\x22:"Rye","sold":true,"mill":null,"tags":["fine"]}')""",
    ],
)
def test_state_in_javascript_gives_no_code_as_a_value(script):
    state = Document.of(f"<script>{script}</script>").metadata.state
    assert state == [{"name": "Rye", "sold": True, "mill": None, "tags": ["fine"]}]


def test_no_script_breaks_the_reading():
    dice = random.Random(2)
    pieces = [*"{}[]'\"`,:\\/*( )\né", "a:", "0x", "1e", "//", "/*", "function", "\\u12", "=>", "-."]
    for _ in range(3000):
        script = "x = {a:" + "".join(dice.choices(pieces, k=dice.randrange(12)))
        assert all(isinstance(found, dict) for found in Document.of(f"<script>{script}").metadata.state)


@pytest.mark.parametrize(
    "offer",
    [
        '"offers": {"priceSpecification": [{"priceType": "StrikethroughPrice", "price": 9},{"price": 6}]}',
        '"hasVariant": [{"offers": {"price": 6}}]',
    ],
)
def test_the_price_in_a_products_data_is_the_one_paid(offer):
    data = f'<script type="application/ld+json">{{"@type": "Product", "name": "Rye meal", {offer}}}</script>'
    assert extract_detail(data + "<h1>Rye meal</h1>", "name,price:price")["price"] == 6
