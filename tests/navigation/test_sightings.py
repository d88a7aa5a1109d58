"""Which of a site's lists hold the records that were asked for."""

from dataclasses import replace

import pytest

from model_scraper.document import Document
from model_scraper.navigation.kinds import record_shape
from model_scraper.navigation.places import Places
from model_scraper.navigation.sightings import Sighting, wanted_among


def seen(
    path, confidence="sure", fit=1.0, entries=20, link="/p/oak-lamp", paged=False, aside=False, markup="li"
):
    shapes = frozenset([record_shape(link)] if link else [])
    return Sighting(
        path, confidence, fit, 2, entries, paged, False, aside, False, shapes, frozenset([markup]), False
    )


def wanted(*sightings, known=()):
    return [one.url for one in wanted_among(sightings, lambda one: one.url in known)]


def test_a_short_table_that_fits_beats_a_long_one_that_nearly_does():
    tables = [
        seen("/books", "likely", 0.85, 100, "/db/books/1", paged=True),
        seen("/branches", "sure", 0.96, 10, "/db/branches/1"),
        seen("/publishers", "sure", 1.0, 5, "/db/publishers/1"),
    ]
    assert wanted(*tables) == ["/publishers"]


def test_a_page_of_tags_is_an_index_and_another_sellers_list_is_read_last():
    lists = [seen("/tags", link="/tag/oak"), seen("/ann", link="/ann/stool"), seen("/tag/pine", paged=True)]
    assert wanted(*lists) == ["/tag/pine", "/ann"]


def test_tiles_of_texts_that_are_built_otherwise_are_of_another_kind():
    assert wanted(seen("/repos", paged=True), seen("/import", link="/import?from=1", markup="a.card")) == [
        "/repos"
    ]


@pytest.mark.parametrize(
    "junk", [seen("/a", "doubtful", 0.75), seen("/", "likely", entries=3), seen("/", "doubtful", aside=True)]
)
def test_a_poor_list_is_not_given_for_want_of_a_better(junk):
    assert wanted(junk) == []


def test_known_records_speak_for_a_list_that_fits_less_well():
    lists = [
        seen("/lamps", paged=True),
        seen("/prices", "likely", 0.7, link=""),
        seen("/staff", "likely", 0.7, link=""),
    ]
    assert wanted(*lists, known=["/prices"]) == ["/lamps", "/prices"]


def own_pages(*paths):
    return [replace(seen(path, link=path, aside=True), is_single=True, attributes=4) for path in paths]


BIRDS = ["/bird/kite", "/bird/rook", "/bird/wren"]


@pytest.mark.parametrize("junk", [seen("/form", "doubtful", 0.9), seen("/log", "likely", 0.9, paged=True)])
def test_the_records_own_pages_beat_a_list_that_is_less_sure_and_shows_less(junk):
    assert wanted(junk) == [junk.url]
    assert wanted(junk, *own_pages(*BIRDS)) == BIRDS


def test_a_likely_list_that_leads_to_those_pages_is_still_read():
    assert wanted(seen("/birds", "likely", 0.9, link=BIRDS[0]), *own_pages(*BIRDS)) == ["/birds", *BIRDS]


def test_old_versions_of_the_records_pages_are_left():
    versions = [f"/show?version={number}" for number in range(3)]
    assert wanted(*own_pages(*versions)) == versions
    assert wanted(*own_pages(*BIRDS, *versions)) == BIRDS


def test_posts_of_different_years_are_of_one_kind():
    posts = ["/2024/05/kite", "/2025/01/rook", "/2026/11/wren"]
    assert wanted(*own_pages(*posts)) == posts


def test_a_wrapper_of_the_page_is_no_footer():
    page = Document.of(
        '<body><div class="not-footer"><h1>Books</h1><p>1<p>2<p>3</div><div class="footer"><p>4</div>'
    )
    first, *_, last = page.tree.iter("p")
    assert (Places().around(first), Places().around(last)) == (set(), {"footer"})
