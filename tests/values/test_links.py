import pytest

from model_scraper.values.links import is_followable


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
