"""A language model chooses among a detail page's values."""

import json

import pytest

from model_scraper import ExtractionWarning, analyze_detail, extract_detail
from tests.asking.test_crawls import asking, server_of
from tests.detail.shop import URL, product
from tests.support import shops
from tests.support.language_model import STONE, choosing, pairs

SPEC = {"attributes": {"name": "string", "zorp": "string"}}


def page(number=0):
    bird, stone = pairs(number, 1)[0]
    token = "<input type='hidden' name='zorp_token' value='s3cret'>"
    body = f"<h1>Ship {number}</h1><p>{bird}</p><div>{stone}</div>{token}"
    return f"<title>Ship {number}</title><main>{body}</main>"


def test_its_choice_becomes_a_signature_that_asks_nothing():
    llm = choosing(name='"Ship', zorp=STONE)
    first = analyze_detail(page(), SPEC, URL, llm=llm)
    later = analyze_detail(page(1), SPEC, URL, first.signature, llm=llm)
    assert [first.record["zorp"], later.record["zorp"]] == [stone for _, stone in pairs(0, 2)]
    assert len(llm.questions) == 1 and "s3cret" not in llm.questions[0]


def test_a_sure_page_asks_nothing():
    llm = choosing()
    assert (
        extract_detail(product(data={"sku": "K-17"}), "name,price:price,sku", URL, llm=llm)["sku"] == "K-17"
    )
    assert not llm.questions


def test_an_answer_cannot_make_up_a_value():
    spec = {"attributes": {"name": "string", "zorp": "string?", "blick": "string?"}}
    unsure = page() + "<p>Zorp: Marble</p><p>Zorp: Jasper</p><p>Zorp: Pumice</p>"
    with pytest.warns(ExtractionWarning, match="did not choose"):
        record = extract_detail(unsure, spec, llm=lambda _: json.dumps({"columns": {"zorp": "Made up"}}))
    assert record == extract_detail(unsure, spec)


def test_a_crawl_asks_once_for_a_sites_detail_pages(tmp_path, site):
    records, llm = shops.products(8), choosing(zorp=STONE)
    site.routes = shops.paged("/list", [records]) | {r["url"]: page(n) for n, r in enumerate(records)}
    with server_of(llm) as server:
        spec = shops.SPEC | {"detail": {"attributes": {"zorp": "string"}}}
        result = asking(tmp_path, server, spec=spec, url=site.url("/list"))
    assert sorted(result.column("zorp")) == sorted(stone for _, stone in pairs(0, 8))
    assert sum("- zorp:" in question for question in llm.questions) == 1
