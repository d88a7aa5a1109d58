"""Judging a plain page never raises, whatever its markup, and bad settings are refused by name."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scrapy.http import HtmlResponse
from scrapy.settings import Settings

from model_scraper.crawl.origins import is_own
from model_scraper.crawl.render import install
from model_scraper.crawl.render.contract import RecordKeys, RenderPlan
from model_scraper.crawl.render.page_scripts import Script
from model_scraper.crawl.render.reasons import PlainPage

PIECES = [
    *("<!-- note -->", "<?pi?>", "</div>", "</ul>", "</html>", "Lamp", "\0", "<body>", "<ul id=list>"),
    *("<div class=card>", "<div class=card></div>", "<div class=''></div>", "<li class=skeleton></li>"),
    *("<button>Next</button>", "<a>2</a><a>3</a>", "<a href='http://['>Previous</a>", "<html onclick=x>More"),
    *("<base href='http://['>", "<iframe src=x></iframe>", "<p aria-busy=true>", "<input type=submit>"),
]
SCRIPTS = [
    *("<script>$('list').innerHTML = 1</script>", "<script></script>", "<script src=a.js></script>"),
    *("<script src='http://['></script>", "<script src='file:///outside.js'></script>"),
]


def judge(pieces, records, doubtful):
    asked = []

    async def read_script(url):
        asked.append(url)
        return Script.of("innerHTML")

    response = HtmlResponse("http://shop.example/", body="".join(pieces), encoding="utf-8")
    found = RecordKeys(tuple(range(records or 0)), doubtful, places=lambda: ["//*[@class='card']"])
    page = PlainPage(response, RenderPlan(), found, is_read=records is not None)
    return page.evident_reason() or asyncio.run(page.reason_in_scripts(read_script)), asked


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES + SCRIPTS), max_size=12), st.sampled_from([None, 0, 1, 20]), st.booleans()
)
def test_only_the_sites_own_scripts_are_ever_read(pieces, records, doubtful):
    assert set(judge(pieces, records, doubtful)[1]) <= {"http://shop.example/a.js"}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.integers(1, 30), st.booleans())
def test_a_page_with_records_and_no_scripts_is_never_suspected(pieces, records, doubtful):
    assert not judge(pieces, records, doubtful)[0]


@pytest.mark.parametrize(
    ("script", "strength"),
    [
        ('<script async src="https://cdn.example/app.js"></script>', "faint"),
        ('<script async src="https://cdn.example/gtag/js?id=1"></script>', None),
        ('<script src="https://cdn.example/jquery.min.js"></script>', None),
        ("<script>list.appendChild(range.createContextualFragment('<p class=card>'))</script>", "likely"),
        ("<script>$('#list').append($('#list').children().sort())</script>", "faint"),
        ("<script>$('#year').html(2026)</script>", None),
    ],
)
def test_what_a_script_says_of_a_long_list(script, strength):
    reason, _ = judge(["<div id=list>", "<p class=card>Lamp</p>" * 20, "</div>", script], 20, False)
    assert (reason.strength if reason else None) == strength


@pytest.mark.parametrize(
    ("url", "page", "own"),
    [
        ("https://api.shop.example/x", "https://www.shop.example/", True),
        ("https://othershop.example/x", "https://shop.example/", False),
        ("file:///saved/files/a.js?v=1", "file:///saved/index.html", True),
        ("file:///saved/%2e%2e/a.js", "file:///saved/index.html", False),
        ("file:///saved-too/a.js", "file:///saved/index.html", False),
        ("file://host/saved/a.js", "file:///saved/index.html", False),
        ("file:///saved/a%00.js", "file:///saved/index.html", False),
    ],
)
def test_what_counts_as_a_pages_own(url, page, own):
    assert is_own(url, page) is own


@pytest.mark.parametrize(
    ("name", "value"), [("TABS", "0"), ("WAIT", "soon"), ("TIMEOUT", "inf"), ("MEDIA", "2x")]
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"MODEL_SCRAPER_RENDER_{name} must be .*, not '{value}'"):
        install(Settings({f"MODEL_SCRAPER_RENDER_{name}": value}))
