"""Pages that hold no article, and how sure an article is."""

import pytest

from model_scraper.articles import analyze_article
from tests.articles.pages import (
    COOKIES,
    DECLARED,
    TITLE,
    URL,
    links,
    listing,
    page,
    paragraphs,
    sentences,
    story,
)

PRODUCTS = "".join(
    f'<div class="item"><a href="/p/{n}">Oak rowing boat, model {n}</a><div>€{n}99</div></div>'
    for n in range(60)
)
RESULTS = "".join(
    f'<div><a href="/r/{n}">A result about the ferry, {n}</a></div><div>{s}</div>'
    for n, s in enumerate(sentences(10))
)
SCORES = "".join(
    f"<tr><td>Upper Mill Rovers, second team, at home</td><td>{n}:1</td></tr>" for n in range(30)
)
LOGIN = (
    "<h1>Members</h1><form><p>Please sign in to read this story, or create an account in a minute.</p>"
    '<input name="user"><input type="password"></form>'
)
PITCH = (
    "<p>This article is available to subscribers. Log in or subscribe to keep reading.</p>"
    "<p>Members get all of our journalism, on every device, and can cancel at any time.</p>"
)
PRIVACY = (
    "<p>We and our partners use cookies to store and read information on your device.</p>"
    "<p>Personal data may be processed for personalised offers, and to measure our audience.</p>"
    "<p>You can change your mind at any time in the privacy settings, or reject them all now.</p>"
)
LINES = "".join(
    f'<p><a href="/r/{n}">A story about the ferry, {n}</a><br>{s}</p>' for n, s in enumerate(sentences(10))
)
NONE = {
    "news front": (listing(), "listing"),
    "search": (page(f"<h1>Search</h1><div>{RESULTS}</div>", title="Search"), "listing"),
    "shop with a blurb": (
        page(f"<h1>Boats</h1><div>{PRODUCTS}</div><div>{paragraphs(3)}</div>", title="Boats"),
        "listing",
    ),
    "table": (page(f"<h1>Results</h1><table>{SCORES}</table>", title="Results"), "table"),
    "login": (page(LOGIN, DECLARED), "to log in"),
    "consent": (page(f"<h1>Before you continue</h1><div>{COOKIES}</div>", DECLARED), "consent"),
    "login with a pitch": (
        page(f"<main><h1>{TITLE}</h1>{PITCH}</main>", DECLARED),
        "to log in",
    ),
    "consent in many words": (
        page(f"<main><h1>Before you continue to the Gazette</h1>{PRIVACY}</main>"),
        "consent",
    ),
    "teasers in paragraphs": (page(f"<h1>{TITLE}</h1>{LINES}"), "listing"),
    "links": (f"<h1>Site map</h1>{links(40)}", "no paragraphs"),
    "shell": ('<div id="app"></div><script src="app.js"></script>', "browser"),
    "empty": ("", "no text"),
    "too deep": ("<div>" * 1200 + paragraphs(5), "depth limit"),
}


@pytest.mark.parametrize("name", NONE)
def test_no_article_has_a_reason(name):
    html, cause = NONE[name]
    analysis = analyze_article(html, URL)
    assert analysis.article is None
    assert cause in analysis.reason


def test_confidence_grows_with_the_evidence():
    pages = [story(paragraphs(1)), story(paragraphs(3)), story(paragraphs(9), DECLARED)]
    analyses = [analyze_article(html, URL) for html in pages]
    assert [analysis.confidence for analysis in analyses] == ["doubtful", "likely", "sure"]
    assert all(analysis.article for analysis in analyses)
    assert "declared_article +1.4" in analyses[-1].reason


def test_a_list_of_tips_with_links_is_an_article():
    tips = "".join(
        f'<section><h2>Tip {n}</h2><p><a href="/shop/{n}">Buy a boat</a></p>{paragraphs(2, 2 * n)}</section>'
        for n in range(6)
    )
    text = analyze_article(story(paragraphs(1, 20) + tips, DECLARED), URL).article["text"]
    assert all(sentence in text for sentence in sentences(12))


def test_a_blurb_above_a_shops_list_is_no_article():
    html = page(f"<h1>Rowing boats of oak and larch</h1><div>{paragraphs(3)}</div><div>{PRODUCTS}</div>")
    assert "listing" in analyze_article(html, URL).reason


def test_a_story_with_a_long_table_is_an_article():
    assert analyze_article(story(f"{paragraphs(4)}<table>{SCORES}</table>"), URL).article


def test_documentation_may_be_a_list_of_topics():
    html = listing(6).replace("<h1>News</h1>", f"<h1>Topics</h1>{paragraphs(1, 30)}")
    text = analyze_article(html, "https://gazette.example/docs/").article["text"]
    assert all(sentence in text for sentence in sentences(6))
    assert analyze_article(html, "https://gazette.example/news/").article is None


@pytest.mark.parametrize("name", ["login", "login with a pitch", "consent in many words"])
def test_a_wall_before_documentation_is_still_a_wall(name):
    assert analyze_article(NONE[name][0], "https://gazette.example/docs/fares").article is None
