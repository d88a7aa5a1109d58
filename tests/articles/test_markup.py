"""What an article's HTML and text keep."""

import pytest

from model_scraper.articles import extract_article
from tests.articles.pages import TITLE, URL, page, paragraphs, story, story_text


def inner(markup):
    """What becomes of some markup in the middle of a story."""
    article = extract_article(story(paragraphs(4) + markup + paragraphs(4, 4)), URL)
    html = article["html"].removeprefix(paragraphs(4)).removesuffix(paragraphs(4, 4))
    return html, article["text"].removeprefix(story_text(4)).removesuffix(story_text(4, 4)).strip("\n")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h2>The timetable</h2>", "The timetable"),
        ("<ul><li>Bikes<ul><li>Folded</li></ul></li><li>Dogs</li></ul>", "Bikes\nFolded\nDogs"),
        ('<ol start="3"><li>Board</li><li>Pay</li></ol>', "Board\nPay"),
        ("<blockquote><p>It is a fine boat.</p><p>Truly.</p></blockquote>", "It is a fine boat.\n\nTruly."),
        ("<pre><code>if a &lt; b:\n    sail()</code></pre>", "if a < b:\n    sail()"),
        ("<p>One line<br>and <em>another</em>, H<sub>2</sub>O</p>", "One line\nand another, H2O"),
        (
            "<table><tr><th>Day</th><th>First</th><th>Last</th></tr><tr><td>Sun</td><td></td><td>9</td></tr>"
            '<tr><td colspan="3">Free</td></tr></table>',
            "Day\tFirst\tLast\nSun\t\t9\nFree",
        ),
    ],
)
def test_structure_is_kept(markup, text):
    assert inner(markup) == (markup, text)


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        ('<p class="x" onclick="go()"><span style="color:red">Red</span> sky</p>', "<p>Red sky</p>"),
        (
            '<p>See the new <a href="../map?a=1&b=2">map</a></p>',
            '<p>See the new <a href="https://gazette.example/map?a=1&amp;b=2">map</a></p>',
        ),
        (
            '<p>See the new <a href="/map">map</a></p>',
            '<p>See the new <a href="https://gazette.example/map">map</a></p>',
        ),
        (
            '<div data-ms-base="https://frame.example/"><p>See the new <a href="/map">map</a></p></div>',
            '<p>See the new <a href="https://frame.example/map">map</a></p>',
        ),
        ('<p>See the new <a href=" java\nscript:go()">map</a></p>', "<p>See the new map</p>"),
        ('<p>See the new <a href="file:///tmp/map">map</a></p>', "<p>See the new map</p>"),
        ('<p>Open<span class="sr-only"> (new tab)</span> now</p>', "<p>Open now</p>"),
        ('<p>On <span class="date">Monday</span> it sails.</p>', "<p>On Monday it sails.</p>"),
        (
            '<pre>go() <span class="comment"># to the other bank</span></pre>',
            "<pre>go() # to the other bank</pre>",
        ),
        (
            '<table><tr><td class="date">1 May</td><td>9</td></tr></table>',
            "<table><tr><td>1 May</td><td>9</td></tr></table>",
        ),
        (
            '<img src="/blank.gif" data-src="boat.jpg" alt="A &quot;boat&quot;">',
            '<p><img src="https://gazette.example/news/boat.jpg" alt="A &quot;boat&quot;"></p>',
        ),
        ('<img src="/count.png" width="1" height="1">', ""),
    ],
)
def test_markup_is_cleaned(markup, html):
    assert inner(markup)[0] == html


FIGURE = (
    '<figure><img src="https://cdn.example/boat.jpg" alt=""><figcaption>The new boat.</figcaption></figure>'
)


def test_a_caption_stays_with_its_picture_and_out_of_the_text():
    assert inner(FIGURE) == (FIGURE, "")


def test_the_lead_picture_is_kept_but_not_the_authors():
    portrait = '<div><img src="/ann.jpg" width="80"></div>'
    article = extract_article(
        page(f"<div><h1>{TITLE}</h1>{portrait}{FIGURE}<div>{paragraphs(5)}</div></div>"), URL
    )
    assert article["html"] == FIGURE + paragraphs(5)
