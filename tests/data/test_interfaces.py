"""Whatever works on a page of HTML works on one of data."""

import json
import random
import re

import pytest

from model_scraper import Signature, analyze, extract, extract_detail, next_page, suggest
from tests.cli.command import QUICK, run
from tests.explain.conftest import browser, tab  # noqa: F401
from tests.explain.reports import report_of, table_of
from tests.support.crawl import crawl
from tests.support.language_model import BIRD, SPEC, STONE, choosing, pairs
from tests.support.site import Site

URL = "https://api.example/lamps"
LAMPS = [
    {"id": n, "title": f"Lamp {n}", "price": n + 0.5, "net": n, "zip": f"0{n}00", "url": f"/lamps/{n}"}
    | {"maker": {"name": f"Maker {n}"}, "tags": ["oak", "tin"][: n % 3], "added": f"2024-03-0{n}"}
    for n in range(1, 7)
]
PAGE = json.dumps({"facets": [{"name": "Oak", "count": 2}] * 9, "results": LAMPS})


def test_suggest_names_and_types_every_key():
    assert suggest(PAGE, URL)["attributes"] == {
        "id": "int", "title": "string?", "price": "price?", "net": "int?", "zip": "string?", "url": "url?",
        "tags": "string[]?", "added": "date?", "maker_name": "string?",
    }  # fmt: skip
    rows = "[[4, 2.5], [7, 9.5]]"
    assert [[*record.values()] for record in extract(rows, suggest(rows))] == [[4, 2.5], [7, 9.5]]
    assert suggest('{"results": []}') is None


def test_a_detail_page_and_no_list():
    offers = [{"seller": "Lux", "price": 4}, {"seller": "Ray", "price": 5}]
    page = json.dumps({"data": LAMPS[0] | {"offers": offers, "related": LAMPS[1:]}})
    nested = {"list": True, "attributes": {"seller": "string", "price": "price"}}
    spec = {"attributes": {"name": "string", "price": "price", "maker": "string", "offers": nested}}
    assert extract_detail(page, spec) == {
        "name": "Lamp 1",
        "price": 1.5,
        "maker": "Maker 1",
        "offers": offers,
    }
    assert extract_detail(PAGE, "name,price:price") is None


def test_a_crawl_joins_json_details_and_stores_its_signature(tmp_path):
    routes = {lamp["url"]: lamp | {"weight": 9 + lamp["id"]} for lamp in LAMPS} | {"/": {"results": LAMPS}}
    spec = {"attributes": {"name": "string", "url": "url"}, "detail": {"attributes": {"weight": "int"}}}
    with Site(routes) as site:
        for _ in range(2):
            result = crawl(tmp_path, spec=spec, url=site.url(), signatures="kept.json")
    assert sorted((item["name"], item["weight"]) for item in result.items) == [
        (f"Lamp {n}", 9 + n) for n in range(1, 7)
    ]
    assert result.stat("signatures/reused") == 1


def test_the_command_line_reads_a_saved_file(tmp_path):
    (tmp_path / "lamps.json").write_text(PAGE)
    explained = run(tmp_path, "explain", "name,price:price", "lamps.json", *QUICK)
    assert explained.returncode == 0 and "6/6 from title" in explained.stdout


@pytest.mark.parametrize("birds", ["zorp", "blick"])
def test_a_language_model_chooses_among_keys_that_say_nothing(birds):
    page = json.dumps([{"a": bird, "b": stone} for bird, stone in pairs()])
    llm = choosing(**{name: BIRD if name == birds else STONE for name in SPEC["attributes"]})
    assert [record[birds] for record in extract(page, SPEC, llm=llm)] == [bird for bird, _ in pairs()]
    assert extract(PAGE, "title,price:price", llm=llm) and len(llm.questions) == 1


def test_a_click_in_the_report_corrects_a_key(tab, tmp_path):  # noqa: F811
    page = report_of(tab, tmp_path, PAGE, "name,price:price", URL)
    tab.locator("#records").get_by_role("button", name="name", exact=True).click()
    page.get_by_text("Maker 2").click()
    assert [row["name"] for row in table_of(tab)] == [f"Maker {n}" for n in range(1, 7)]
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download spec").click()
    later = json.dumps({"results": [{"title": "Elm", "price": 1.299, "maker": {"name": "Lux"}}]})
    records = extract(later, download.value.path().read_text("utf-8"), URL)
    assert [(record["name"], str(record["price"])) for record in records] == [("Lux", "1.299")]


KEYS = [
    "name",
    "price",
    "url",
    "date",
    "items",
    "next",
    "id",
    "",
    "-",
    "a b",
    "a-b",
    "hidden",
    "1",
    "2",
    "type",
]
VALUES = [
    None,
    True,
    0,
    -1.5,
    1e300,
    1709294400,
    "",
    " ",
    "Oak",
    "/a",
    "<b>x</b>",
    "2024-13-45",
    "\x00",
    "١٢",
]


def anything(dice, depth=0):
    kind = dice.random() + depth / 6
    if kind < 0.45:
        return {dice.choice(KEYS): anything(dice, depth + 1) for _ in range(dice.randrange(6))}
    if kind < 0.8:
        return [anything(dice, depth + 1) for _ in range(dice.randrange(5))]
    return dice.choice(VALUES)


def as_xml(value, tag="root"):
    if isinstance(value, list):
        return "".join(as_xml(inner, tag) for inner in value)
    if isinstance(value, dict):
        value = "".join(as_xml(inner, key if key.isalpha() else "k") for key, inner in value.items())
    return f"<{tag}>{re.sub('</?b>', '', str(value))}</{tag}>"


@pytest.mark.parametrize("seed", range(60))
def test_any_data_is_read_alike_by_inference_and_by_its_signature(seed):
    dice = random.Random(seed)
    data = {dice.choice(KEYS): anything(dice) for _ in range(3)}
    spec = dice.choice(["name:string", "name,price:price?,date:date?", "url:url,id:int[]?,hidden:map?"])
    for page in (json.dumps(data), json.dumps([*data.values()]), as_xml(data)):
        first = analyze(page, spec, URL)
        assert first.reason
        if first.records:
            again = analyze(page, spec, URL, Signature.from_dict(first.signature.to_dict()))
            assert again.records == first.records
        if suggested := suggest(page, URL):
            assert analyze(page, suggested, URL).reason
        record = extract_detail(page, spec, URL)
        assert record is None or len(record) == len(spec.split(","))
        assert (next_page(page, URL) or "https:").startswith("https:")
