"""The readable document."""

from datetime import date

import pytest
from parsel import Selector

from model_scraper.articles.saved import SavedArticle
from model_scraper.articles.style import Style, StyleError

PICTURE = "https://cdn.example/boat.jpg?a=1&b=2"
ARTICLE = {
    "title": "Fish & <ships>",
    "html": "<h2>Times</h2><p>It <em>sails</em>.</p>"
    '<img src="https://cdn.example/boat.jpg?a=1&amp;b=2" alt="a > b">',
    "author": "Ann Lee",
    "date": date(2024, 5, 3),
    "lang": "en",
    "url": "https://gazette.example/ferry",
}


def test_html_stands_alone_in_the_chosen_style():
    document = SavedArticle.of(ARTICLE)
    assert document.pictures == [PICTURE]
    style = Style.read(width=600, font="'PT Serif' ,serif", font_size="14 PT", align="Justify")
    html = document.html(style, {PICTURE: "data:image/png;base64,AAAA"})
    page = Selector(html)
    assert page.css("title::text, h1::text").getall() == ["Fish & <ships>"] * 2
    assert page.css("img").attrib == {"src": "data:image/png;base64,AAAA", "alt": "a > b"}
    assert "Ann Lee · 2024-05-03" in page.css(".facts::text").get()
    for rule in (
        "max-width: 600px",
        'font-family: "PT Serif", serif',
        "font-size: 14pt",
        "text-align: justify",
    ):
        assert rule in html


def test_a_picture_that_did_not_arrive_becomes_a_link():
    page = Selector(SavedArticle.of(ARTICLE).html(Style(), {}))
    assert not page.css("img")
    assert page.css("a::attr(href)").getall() == [ARTICLE["url"], PICTURE]


def test_markdown():
    code = "<pre>a = '```'\n  b()</pre><ul><li>One <code>x*y</code></li></ul>"
    assert SavedArticle.of({**ARTICLE, "html": ARTICLE["html"] + code}).markdown() == (
        "# Fish \\& \\<ships\\>\n\n"
        "Ann Lee · 2024-05-03 · [https://gazette.example/ferry](https://gazette.example/ferry)\n\n"
        "## Times\n\nIt *sails*.\n\n"
        f"![a \\> b]({PICTURE})\n\n"
        "````\na = '```'\n  b()\n````\n\n- One `x*y`\n"
    )


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../etc/Ferry: back?", "etc-ferry-back"),
        ("Паром вернулся", "паром-вернулся"),
        ("नौका लौटी", "नौका-लौटी"),
        ("…", "article"),
        ("渡" * 300, "渡" * 33),
    ],
)
def test_file_name(title, stem):
    name = SavedArticle.of({**ARTICLE, "title": title}).file_name(Style.read(format="md"))
    assert (name[:-16], name[-3:]) == (stem, ".md")


def test_only_the_same_article_has_the_same_name():
    others = [
        {},
        {},
        {"url": "https://other.example/ferry"},
        {"html": "<p>Another.</p>"},
        {"title": "Fish & ships"},
    ]
    assert len({SavedArticle.of({**ARTICLE, **other}).file_name(Style()) for other in others}) == 4


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("format", "pdf"),
        ("width", "wide"),
        ("width", "0"),
        ("font", "x}</style>"),
        ("font_size", "-3"),
        ("align", "up"),
    ],
)
def test_a_bad_style_is_refused(field, value):
    with pytest.raises(StyleError, match=f"^{field} must be .*, not '"):
        Style.read(**{field: value})
