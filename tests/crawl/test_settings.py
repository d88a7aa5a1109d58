"""Our settings: bad values, confidence and provenance, and that the manual lists them all."""

import logging
import re

import pytest
from parsel import Selector

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.options import PREFIX
from tests.crawl.offline import Offline
from tests.support.processes import ROOT
from tests.support.shops import SPEC, listing, page, products

VAGUE = {"attributes": {"zorp": "string", "blick": "string"}}
WORDS = [
    "amber",
    "birch",
    "cedar",
    "delta",
    "ember",
    "frost",
    "glade",
    "heath",
    "inlet",
    "juniper",
    "kelp",
    "larch",
    "moss",
    "north",
    "oak",
    "pine",
]
NAMELESS = "<div>" + "".join(
    f"<div><i>{a} {b}</i><u>{b} of {a}</u></div>" for a, b in zip(WORDS, WORDS[::-1], strict=True)
)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"MAX_PAGES": "0"}, "1 or more"),
        ({"MAX_PAGES": "two"}, "-a max_pages="),
        ({"RENDER": "yes"}, "auto, always, never"),
        ({"MIN_CONFIDENCE": "high"}, "doubtful, likely, sure"),
        ({"PROVENANCE": "maybe"}, "True or False"),
        ({"MARK_CHANGES": True}, "needs a .* file"),
        ({"STRICT_SIGNATURES": True}, "needs a .* file"),
        ({"SEEN": "."}, "is a folder"),
        ({"RUN": "a b"}, "letters, digits"),
        ({"RUN": "monday"}, "REDIS_URL"),
    ],
)
def test_a_bad_value_is_named(settings, words, monkeypatch):
    monkeypatch.delenv("REDIS_URL", raising=False)
    with pytest.raises(SetupError, match=words):
        Offline(SPEC, **settings).records("https://a.example/", "")


def test_provenance_says_where_each_record_is():
    html = page(listing(products(5)))
    with Offline(SPEC, PROVENANCE=True) as spider:
        items = spider.records("https://a.example/list", html)
    assert len(items) == 5
    for item in items:
        assert item["source_url"] == "https://a.example/list" and item["source_confidence"] in (
            "sure",
            "likely",
        )
        assert Selector(html).xpath(item["source_place"] + "//a/text()").getall() == [item["name"]]


def test_an_attribute_may_not_be_overwritten_by_provenance():
    with pytest.raises(SetupError, match="source_url"):
        Offline({"attributes": {"source_url": "url"}}, PROVENANCE=True).records("https://a.example/", "")


def test_a_doubtful_page_warns_once_for_its_site(caplog):
    with Offline(VAGUE) as spider, caplog.at_level(logging.WARNING):
        for url in ("https://a.example/1", "https://a.example/2", "https://b.example/1"):
            assert len(spider.records(url, NAMELESS.replace("amber", f"amber{'s' * int(url[-1])}"))) == len(
                WORDS
            )
    assert [message.split()[2] for message in caplog.messages] == ["a.example", "b.example"]
    assert "`zorp`, `blick`" in caplog.messages[0]
    assert spider.counts("confidence/") == {"doubtful": 3}


def test_pages_below_a_level_are_dropped_and_counted():
    with Offline(VAGUE, MIN_CONFIDENCE="likely") as spider:
        assert spider.records("https://a.example/", NAMELESS) == []
        assert [outcome.records for outcome in spider.spider.outcomes()] == [0]
    assert spider.counts("no_records/") == {"low_confidence": 1}


def test_the_manual_lists_every_setting_and_stat():
    crawl = ROOT / "model_scraper" / "crawl"
    code = "".join(
        file.read_text() for folder in ("", "state", "output") for file in (crawl / folder).glob("*.py")
    )
    settings = {PREFIX + name for name in re.findall(r'\b_\w+\(settings, "([A-Z_]+)"', code)}
    stats = set(re.findall(r'\.count\(\s*f?"([a-z_/]+)', code))
    manual = (ROOT / "docs" / "settings.md").read_text()
    assert len(settings) > 5 and len(stats) > 10
    assert [name for name in settings | stats if f"`{name}" not in manual] == []
