"""Articles over several pages."""

import pickle

import pytest

from model_scraper.articles import read_article
from tests.articles.pages import TITLE, URL, listing, paragraphs, sentences, story, story_text


def part(number, last=3, content=None, title=TITLE):
    pager = f'<div class="pager"><a href="?page={number + 1}">Next page</a></div>' if number < last else ""
    next_story = '<a rel="next" href="/news/mill">Next story: the mill is sold</a>'
    return story(content or paragraphs(4, 4 * (number - 1)), after=pager + next_story, title=title)


def read(*pages, **options):
    reading = read_article(pages[0], URL, **options)
    for html in pages[1:]:
        reading = read_article(html, reading.next_url, pickle.loads(pickle.dumps(reading.state)), **options)
    return reading


def test_pages_are_joined_and_the_next_story_is_not_followed():
    reading = read(part(1), part(2, title=f"{TITLE} (2)"), part(3))
    assert (reading.article["title"], reading.article["url"]) == (TITLE, URL)
    assert (reading.article["text"], reading.article["html"]) == (story_text(12), paragraphs(12))
    assert reading.pages == (URL, f"{URL}?page=2", f"{URL}?page=3")
    assert reading.next_url is None


def test_a_last_page_may_be_one_sentence():
    reading = read(part(1), part(2, 2, "<p>The first boat sails on Monday.</p>"))
    assert reading.article["text"] == story_text(4) + "\n\nThe first boat sails on Monday."


def test_a_lead_that_every_page_repeats_is_given_once():
    lead = paragraphs(1, 50)
    reading = read(part(1, content=lead + paragraphs(4)), part(2, 2, lead + paragraphs(4, 4)))
    assert reading.article["text"] == f"{sentences(1, 50)[0]}\n\n{story_text(8)}"
    assert reading.article["html"] == lead + paragraphs(8)


@pytest.mark.parametrize(
    "second",
    [part(1), part(2, title="The mill is sold to a baker from the coast"), listing(), "", "<div>" * 1200],
    ids=["the same again", "another story", "a listing", "empty", "past a limit"],
)
def test_a_page_that_does_not_continue_the_article_ends_it(second):
    reading = read(part(1), second)
    assert (reading.article["text"], reading.next_url) == (story_text(4), None)


def test_the_number_of_pages_is_limited():
    assert read(part(1), part(2), max_pages=2).next_url is None


def test_a_listing_is_not_paged():
    reading = read_article(listing() + '<a rel="next" href="?page=2">Next page</a>', URL)
    assert (reading.article, reading.next_url) == (None, None)


def test_a_state_of_version_1_still_opens():
    article = {
        "title": TITLE,
        "text": "Begun.",
        "html": "<p>Begun.</p>",
        "author": None,
        "date": None,
        "lang": "en",
        "url": URL,
    }
    state = {
        "version": 1,
        "article": article,
        "confidence": "sure",
        "reason": "",
        "next_url": None,
        "pages": (URL,),
    }
    assert read_article(part(3), f"{URL}?page=3", state).article["text"] == "Begun.\n\n" + story_text(4, 8)
