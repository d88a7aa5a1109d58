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
