import pytest

from model_scraper.values.links import is_followable, without_tracking


@pytest.mark.parametrize(
    "href", ["/a", "a.pdf", "?page=2", "//host.example/", "#/item/3", "mailto:a@b.example"]
)
def test_links_that_lead_somewhere(href):
    assert is_followable(href)


@pytest.mark.parametrize(
    "href",
    [None, "", " ", "#", "#top", "#!", " JavaScript:void(0)", "java\nscript:go()", "data:,x", "/p/{{id}}"],
)
def test_links_that_do_not(href):
    assert not is_followable(href)


@pytest.mark.parametrize(
    ("url", "clean"),
    [
        ("/p?utm_source=a&id=3&gclid=x#top", "/p?id=3#top"),
        ("/p?fbclid=1&msclkid=2", "/p"),
        ("/p;jsessionid=A1?id=3", "/p?id=3"),
        ("/p?q=a%20b+c&ref=7&_gallery=1", "/p?q=a%20b+c&ref=7&_gallery=1"),
    ],
)
def test_only_tracking_is_dropped(url, clean):
    assert without_tracking(url) == clean
