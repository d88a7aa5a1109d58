"""Which form is the site's search, and which page is a log-in."""

import json

import pytest
from lxml import etree

from model_scraper.document import Document
from model_scraper.navigation import search
from model_scraper.navigation.login import asks_for_login
from model_scraper.pagination import Submission

HOME = "https://shop.example"
NEWSLETTER = (
    '<form action="/news"><input name="email" placeholder="Find out first"><button>OK</button></form>'
)
LOGIN = '<form method=post action="/in"><input name="user"><input type=password name="pw"></form>'


def page(html, path="/"):
    return Document.of(f"<html><body>{html}", HOME + path)


@pytest.mark.parametrize(
    ("form", "sent"),
    [
        ('<form action="/find"><input type=search name=w></form>', "/find?w=oak+%26+%C3%A9"),
        ("<form><input name=q value=old><input type=submit value=Search></form>", "/?q=oak+%26+%C3%A9"),
        (
            '<form action="/s?x=1" role=search><input type=hidden name=in value=all><select name=c>'
            "<option value=0>All<option value=1>Lamps</select><input name=t></form>",
            "/s?in=all&c=0&t=oak+%26+%C3%A9",
        ),
        ('<form action="/h"><input name=t placeholder="Hledat zboží"></form>', "/h?t=oak+%26+%C3%A9"),
        (
            '<form action="/jobs/search"><input name=location><input name=keywords></form>',
            "/jobs/search?location=&keywords=oak+%26+%C3%A9",
        ),
        (
            '<header><form action="/all"><input type=search name=q></form></header>'
            '<main><form action="/lamps"><input type=search name=q></form></main>',
            "/lamps?q=oak+%26+%C3%A9",
        ),
    ],
)
def test_the_words_go_into_the_search_form(form, sent):
    assert search.search_form(page(NEWSLETTER + LOGIN + form)).submit("oak & é") == Submission(HOME + sent)


def test_a_form_that_posts_is_sent_if_it_is_surely_a_search():
    form = "<form method=post action=/search><input name=keyword><button name=go value=1>Search</button>"
    assert search.search_form(page(form)).submit("oak") == Submission(HOME + "/search", "keyword=oak&go=1")


@pytest.mark.parametrize(
    "form",
    [
        NEWSLETTER,
        LOGIN,
        '<form action="/coupon"><input name=code><button>Apply</button></form>',
        '<form method=post action="/say"><input name=q><button>Send</button></form>',
        '<form action="/search"><input name=q><textarea name=message></textarea></form>',
        '<form action="https://engine.example/search"><input type=search name=q></form>',
        '<form action="/cart/add"><input type=search name=q></form>',
        '<form method=post action="/search"><input name=q><button name=drop>Delete all</button></form>',
        '<form method=post action="/saved"><input name=search_name><button>Save search</button></form>',
        '<form action="/research"><input name=title></form>',
    ],
)
def test_no_other_form_is_taken(form):
    assert search.search_form(page(form)) is None


def test_a_declared_address_gets_the_words_as_one_value():
    action = {"@type": "SearchAction", "target": {"urlTemplate": HOME + "/s/{words}?n=1"}}
    data = json.dumps({"@type": "WebSite", "potentialAction": action})
    found = search.declared_address(page(f'<script type="application/ld+json">{data}</script>'))
    assert found.submit("a/b&c").url == HOME + "/s/a%2Fb%26c?n=1"


def test_a_description_gives_the_address_for_web_pages():
    description = etree.fromstring(
        '<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">'
        '<Url type="application/x-suggestions+json" template="/suggest?q={searchTerms}"/>'
        '<Url type="text/html" template="/s?q={searchTerms}&amp;p={startPage?}"/></OpenSearchDescription>'
    )
    assert search.described_address(description, HOME + "/os.xml").submit("oak").url == HOME + "/s?q=oak&p="


@pytest.mark.parametrize(
    ("html", "path", "asks"),
    [
        (LOGIN, "/", True),
        ("<h1>Anmelden</h1><form><input type=email name=u></form>", "/", True),
        (f"<header>{LOGIN}</header>", "/accounts/login/", True),
        (f"<header>{LOGIN}</header><p>Lamps", "/", False),
        (f'<div class="modal">{LOGIN}</div><p>Lamps', "/", False),
        ("<form><input type=password name=a><input type=password name=b></form>", "/join", False),
    ],
)
def test_a_log_in_page_is_told_from_a_page_with_a_log_in_box(html, path, asks):
    assert asks_for_login(page(html, path)) == asks
