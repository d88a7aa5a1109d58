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
        (
            '<p>Press <img src="/key.png">, then <b>wait</b> a while.</p>',
            '<p>Press <img src="https://gazette.example/key.png" alt="">, then <b>wait</b> a while.</p>',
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


def test_any_caption_is_marked_as_one():
    assert inner('<div class="caption">The new boat.</div>') == ("<figcaption>The new boat.</figcaption>", "")


TEX = '<annotation encoding="application/x-tex">E=mc^2</annotation>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>6</sup> m<sup>3</sup>", "10⁶ m³"),
        ("2<sup>n</sup> or 2<sup>n+1</sup>", "2^n or 2^(n+1)"),
        ("10<sup><i>6</i></sup>", "10⁶"),
        ("the 2<sup>nd</sup>", "the 2nd"),
        ("<math><mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>2</mn></mrow></mfrac></math>", "1/(n+2)"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup></math>", "10^6"),
        (
            f'<span class="katex"><span class="katex-mathml"><math><semantics><mi>E</mi>{TEX}</semantics>'
            '</math></span><span class="katex-html" aria-hidden="true">E=mc2</span></span>',
            "E=mc^2",
        ),
        ('<span><span hidden><math><mi>F</mi></math></span><img src="/1.svg" alt="F"></span>', "F"),
        ('<span class="math"><span hidden><math><mi>F</mi></math></span><img src="/1.svg"></span>', "F"),
        ('<img class="latex" src="/1.png" alt="{\\displaystyle a+b}">', "a+b"),
        ('<span class="math"><img src="/1.png" alt="a+b"></span>', "a+b"),
        ('<span class="math">\\(a+b\\)</span>', "\\(a+b\\)"),
    ],
)
def test_formulas_and_powers(markup, text):
    assert inner(f"<p>It is {markup} at noon.</p>")[1] == f"It is {text} at noon."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h3><button>Fares</button></h3>", "Fares"),
        ("<button><h3>Fares</h3></button>", "Fares"),
        ('<h3><a href="#fares">Fares</a></h3>', "Fares"),
        ('<h3>Fares<a href="#fares">¶</a></h3>', "Fares"),
        ("<div><button>What does it cost?</button></div>", "What does it cost?"),
        ("<div><button>Copy</button><pre>go()</pre></div>", "go()"),
        ("<pre><button>Copy</button><div>if a:</div><div>  go()<br></div></pre>", "if a:\n  go()"),
        ('<pre><span class="linenos">1</span>go()</pre>', "go()"),
        ('<div role="tabpanel" hidden><p>On Windows, row.</p></div>', "On Windows, row."),
        ('<p>It calls at:</p><ul><li><a href="/e">East</a></li><li><a href="/w">West</a></li></ul>',
         "It calls at:\n\nEast\nWest"),
        ('<section id="cookies"><h2>Cookies</h2><p>Set them so.</p></section>', "Cookies\n\nSet them so."),
        ('<div><math display="block"><mi>a</mi><mo>=</mo><mn>1</mn></math></div>', "a=1"),
    ],
)  # fmt: skip
def test_the_parts_of_documentation(markup, text):
    assert inner(markup)[1] == text
