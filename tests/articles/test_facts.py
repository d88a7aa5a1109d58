"""Title, author, date, language and address."""

from datetime import date

import pytest

from model_scraper.articles import extract_article
from tests.articles.pages import TITLE, URL, linked_data, meta, page, paragraphs, story, story_text


@pytest.mark.parametrize(
    ("head", "heading", "title"),
    [
        (f"<title>{TITLE} | Valley Gazette</title>", "", TITLE),
        (f"<title>Gazette - {TITLE}</title>", "<h1>Gazette</h1>", TITLE),
        (
            f"<title>{TITLE} - News - The Gazette</title>",
            f'<h1><a href="/">The Gazette</a></h1><h2>{TITLE}</h2>',
            TITLE,
        ),
        (
            "<title>Fog | Valley Gazette Online</title>" + meta("og:site_name", "Valley Gazette Online"),
            "",
            "Fog",
        ),
        ("<title>Fog | Valley Gazette Online</title>", "<h1>Fog</h1>", "Fog"),
        ("<title>Ferry - a history | Gazette</title>", "<h1>Ferry - a history</h1>", "Ferry - a history"),
        ("<title>Ferry news, times and fares</title>", f"<h1>{TITLE}</h1>", TITLE),
        ("<title>渡轮时隔四十年恢复运营_山谷日报</title>", "", "渡轮时隔四十年恢复运营"),
        (linked_data(headline="Fish &amp; ships"), "", "Fish & ships"),
        ("", "", None),
    ],
)
def test_title(head, heading, title):
    article = extract_article(f"<head>{head}</head><body>{heading}<div>{paragraphs(6)}</div>", URL)
    assert article["title"] == title


@pytest.mark.parametrize(
    ("head", "byline", "author"),
    [
        (linked_data(author=[{"name": "Ann Lee"}, {"name": "Bo Ek"}]), "", "Ann Lee, Bo Ek"),
        (
            linked_data(author={"@id": "#a"})
            + linked_data(**{"@type": "Person", "@id": "#a", "name": "Ann Lee"}),
            "",
            "Ann Lee",
        ),
        ('<meta name="author" content="By Ann Lee">', "", "Ann Lee"),
        (
            meta("article:author", "https://social.example/gazette"),
            "<p>By Ann Lee | 3 May 2024</p>",
            "Ann Lee",
        ),
        (
            "",
            '<div class="byline">Posted by <a rel="author" href="/ann">Ann Lee</a> on 3 May 2024</div>',
            "Ann Lee",
        ),
        ("", "<p>By Ann Lee, May 3, 2024</p>", "Ann Lee"),
        ("", '<div class="comment"><span class="author">A reader</span></div>', None),
        ("", "", None),
    ],
)
def test_author(head, byline, author):
    article = extract_article(story(byline + paragraphs(5), head), URL)
    assert (article["author"], article["text"]) == (author, story_text(5))


@pytest.mark.parametrize(
    ("head", "line", "url", "day"),
    [
        (linked_data(datePublished="2024-05-03T23:30:00-08:00"), "", URL, date(2024, 5, 3)),
        (meta("article:published_time", "Fri, 03 May 2024 10:00:00 GMT"), "", URL, date(2024, 5, 3)),
        (linked_data(datePublished="0001-01-01T00:00:00Z"), "", URL, None),
        (meta("date", "2024-13-45"), "", URL, None),
        ("", '<time datetime="2024-05-03">Friday</time>', URL, date(2024, 5, 3)),
        ("", "<div>3. Mai 2024, 10:15</div>", URL, date(2024, 5, 3)),
        ("", "<div>03.05.2024</div>", URL, date(2024, 5, 3)),
        ("", "", "https://gazette.example/2024/05/03/ferry", date(2024, 5, 3)),
        ("", "", URL, None),
    ],
)
def test_date(head, line, url, day):
    html = page(f"<div><h1>{TITLE}</h1>{line}<div>{paragraphs(5)}</div></div>", head, lang="de")
    assert extract_article(html, url)["date"] == day


def test_a_date_in_the_story_is_not_its_date():
    assert (
        extract_article(story("<p>The last boat sailed on 3 May 1984.</p>" + paragraphs(5)), URL)["date"]
        is None
    )


@pytest.mark.parametrize(
    ("head", "url"),
    [
        ('<link rel="canonical" href="/ferry">', "https://gazette.example/ferry"),
        (meta("og:url", "https://gazette.example/ferry"), "https://gazette.example/ferry"),
        ('<link rel="canonical" href="https://gazette.example/">', URL),
        ('<link rel="canonical" href="javascript:go()">', URL),
        ("", URL),
    ],
)
def test_canonical_address_and_language(head, url):
    article = extract_article(story(head=head), URL)
    assert (article["url"], article["lang"]) == (url, "en")


def with_byline(byline, head=""):
    return extract_article(page(f"<div><h1>{TITLE}</h1>{byline}<div>{paragraphs(5)}</div></div>", head), URL)


ANN, BO = '<a href="/author/1">Ann Lee</a>', '<a href="/author/2">Bo Ek</a>'


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        ("", f'<div><span class="author">By {ANN}</span> <span class="author">and {BO}</span></div>'),
        ("", f"<div>By {ANN} &amp; Bo Ek, Staff Writers</div>"),
        ("", f"<div>3 May 2024 · Written by {ANN}, and {BO}</div>"),
        ("", f"<div>By {ANN} and</div><div>{BO}</div>"),
        ("", f'<div class="author">By {ANN}</div><div class="author">{BO}</div>'),
        ("", f"<ul><li>{ANN}</li><li>{BO}</li></ul>"),
        ("", f"<div>By</div><ul><li>{ANN}</li><li>{BO}</li></ul>"),
        ("", '<div><span class="author">Ann Lee</span><span class="author">Bo Ek</span></div>'),
        ("", f'<div>{ANN} {BO}</div><div>Reviewed by <a href="/author/3">Cy Orr</a></div>'),
        ("", "<div>Von Ann Lee und Bo Ek | Foto: Cy Orr</div>"),
        (linked_data(author="Ann Lee"), f"<div>By {ANN} and {BO}</div>"),
        (linked_data(author="Ann Lee"), f"<div>{ANN}, {BO}</div>"),
        (meta("author", "Gazette"), f"<div>{ANN}, {BO}</div>"),
        (meta("author", "Ann Lee") + meta("author", "Bo Ek"), ""),
        (meta("citation_author", "Lee, Ann") + meta("citation_author", "Ek, Bo"), ""),
    ],
)
def test_every_author_is_named(head, byline):
    assert with_byline(byline, head)["author"] == "Ann Lee, Bo Ek"


@pytest.mark.parametrize(
    "byline",
    ["<div>Photos by Cy Orr</div>", "<div>By the river</div>", '<div class="author">Staff Writer</div>'],
)
def test_what_names_no_author(byline):
    assert with_byline(byline)["author"] is None


@pytest.mark.parametrize(
    ("head", "lines"),
    [
        ("", "<ul><li>Received: 4 April 2024<li>Accepted: 1 May 2024<li>Published: 3 May 2024</ul>"),
        ("", "<div>Updated 9 June 2024 · Published 3 May 2024</div>"),
        ("", "<div>Updated 9 June 2024</div><div>3 May 2024</div>"),
        ("", "<dl><dt>Revised</dt><dd>9 June 2024</dd><dt>Published</dt><dd>3 May 2024</dd></dl>"),
        ("", 'Updated <time datetime="2024-06-09">now</time> Posted <time datetime="2024-05-03">then</time>'),
        (linked_data(datePublished="2024-05-03"), "<div>Updated 9 June 2024</div>"),
        (linked_data(datePublished="2024-05-03", dateModified="2024-06-09"), "<div>9 June 2024</div>"),
        (linked_data(datePublished="2024-05-03"), "<div>03/05/2024</div>"),
        (linked_data(datePublished="2024-05-04T01:00:00Z"), "<div>3 May 2024</div>"),
    ],
)  # fmt: skip
def test_the_date_is_the_day_of_publication(head, lines):
    assert with_byline(lines, head)["date"] == date(2024, 5, 3)


def test_the_day_on_which_a_paper_was_received_is_not_its_date():
    assert with_byline("<div>Received 4 April 2024</div>")["date"] is None
