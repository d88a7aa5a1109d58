import ast
import json
from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from parsel import Selector
from scrapy import Request
from scrapy.http import HtmlResponse

from model_scraper import Signature, Spec, analyze
from model_scraper.document import Document
from model_scraper.export.listing import listing
from model_scraper.export.plan import plan_for
from model_scraper.export.source import spider_source
from model_scraper.signature import xpaths
from model_scraper.signature.node_selectors import NodeSelector
from model_scraper.signature.text_ops import TextOp
from model_scraper.signature.value_selectors import ValueSelector
from tests.explain.pages import GOODS, URL, table
from tests.generator import SHAPES, generate
from tests.signature.test_format_1 import CASES, PAGE
from tests.support import shops


class Exported:
    def __init__(self, html, spec, url=URL, signature=None):
        page, loaded = Document.of(html, url), Spec.load(spec).for_url(url)
        self.analysis, self.url = analyze(page, loaded, url, signature), url
        self.plan = plan_for(page, html, loaded, self.analysis)
        self.source = spider_source(self.plan)

    def run(self, html, url=None):
        """The records and the next addresses that the spider's own source gives."""
        module = {"__name__": "builtins"}  # dataclasses look their module up
        exec(compile(self.source, "spider.py", "exec"), module)
        given = list(
            module["RecordsSpider"]().parse(HtmlResponse(url or self.url, body=html, encoding="utf-8"))
        )
        return [r for r in given if isinstance(r, dict)], [r.url for r in given if isinstance(r, Request)]


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape not in ("json-ld", "state")])
def test_on_generated_pages_a_spider_gives_the_same_records_or_says_that_it_does_not(shape):
    cases = [case for seed in range(3) if analyze((case := generate(seed, shape)).html, case.spec).records]
    same = 0
    for case in cases:
        exported = Exported(case.html, case.spec, case.url)
        records, following = exported.run(case.html)
        assert (records == exported.analysis.records) == (not exported.plan.differences)
        assert following == ([case.next_url] if exported.plan.next_xpath else [])
        assert listing(exported.analysis.signature)
        same += not exported.plan.differences
    assert same >= max(1, len(cases) - 1)


@pytest.mark.parametrize("layout", range(5))
def test_a_spider_reads_the_sites_other_pages(layout):
    first, second = (shops.page(shops.listing(shops.products(7, n), layout), f"?from={n}") for n in (0, 40))
    exported = Exported(first, GOODS)
    records, following = exported.run(second)
    assert records == analyze(second, GOODS, URL).records and len(records) == 7
    assert following == [f"{URL}?from=40"]


def test_a_pager_of_numbers_alone_is_followed_from_any_page():
    def page(own):
        links = (f"<b>{n}</b>" if n == own else f'<a href="?page={n}">{n}</a>' for n in range(1, 4))
        return shops.page(
            shops.listing(shops.products(6, 6 * own)) + f"<div class=pager>{' '.join(links)}</div>"
        )

    exported = Exported(page(1), GOODS)
    assert [exported.run(page(n))[1] for n in (1, 2, 3)] == [[f"{URL}?page=2"], [f"{URL}?page=3"], []]


def test_months_that_the_first_page_lacked_are_known():
    def page(month):
        rows = [
            (p["name"], f"{n + 11}. {month} 2026", f"1.{n}99,50 €") for n, p in enumerate(shops.products(5))
        ]
        return '<html lang="de">' + table(["Name", "Datum", "Preis"], rows)

    spec = "name,date:date,price:price"
    assert Exported(page("März"), spec).run(page("Oktober"))[0] == analyze(page("Oktober"), spec).records


def test_pins_are_exported():
    html = shops.page(
        "".join(f'<p><b>{p["name"]}</b> <u data-n="{p["price"]}">ask</u></p>' for p in shops.products(5))
    )
    corrections = {"record": "main p", "attributes": {"price": {"css": "u::attr(data-n)"}}}
    exported = Exported(
        html, {"attributes": {"name": "string", "price": "price"}, "sites": {"shop.example": corrections}}
    )
    assert exported.run(html)[0] == exported.analysis.records and len(exported.analysis.records) == 5


def test_what_cannot_be_said_is_reported_and_written_in_the_spider():
    rows = [(p["name"], f"{n + 1}億{n + 2}000万円") for n, p in enumerate(shops.products(5))]
    spec = {"attributes": GOODS["attributes"] | {"url": "url?"}}
    exported = Exported('<html lang="ja">' + table(["Name", "Price"], rows), spec)
    (difference,) = exported.plan.differences
    assert (
        difference.startswith("no XPath selects exactly `price`")
        and f"# Note: {difference}" in exported.source
    )
    assert "`url` is not on this page, so the spider never fills it" in exported.plan.caveats


def test_a_spider_imports_nothing_of_ours_and_a_pages_words_stay_words():
    name = "x'y\\"
    html = shops.page(shops.listing(shops.products(6))).replace('class="product', f'class="{name} product')
    exported = Exported(
        html, {"attributes": {'a"\nimport os': "string", "price": "price", "b\nimport os": "date?"}}
    )
    imports = [
        node for node in ast.walk(ast.parse(exported.source)) if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    modules = {getattr(node, "module", None) or node.names[0].name for node in imports}
    assert modules <= {
        "__future__",
        "re",
        "dataclasses",
        "decimal",
        "typing",
        "urllib.parse",
        "lxml",
        "scrapy",
        "scrapy.exporters",
    }
    assert exported.run(html)[0] == exported.analysis.records


def test_the_listed_xpaths_find_the_records():
    html = shops.page(shops.listing(shops.products(6)))
    lines = listing(analyze(html, GOODS).signature).splitlines()
    paths = dict(line.partition("  # ")[0].split(maxsplit=1) for line in lines)
    records = Selector(html).xpath(paths["records"])
    found = [(r.xpath(f"string({paths['name']})").get(), r.xpath(paths["url"]).get()) for r in records]
    assert found == [(p["name"], p["url"]) for p in shops.products(6)]
    assert any("price" in line and "# not in XPath" in line for line in lines)


def test_records_in_json_cannot_be_said_in_xpath():
    html = shops.page(f'<script type="application/json">{json.dumps(shops.products(8))}</script>')
    assert "XPath cannot select" in listing(analyze(html, GOODS).signature)


@pytest.mark.parametrize("control", ["\x08", "&#27;", "\x0c"])
def test_a_control_character_in_a_class_stops_no_export(control):
    html = shops.page(shops.listing(shops.products(6))).replace('class="product', f'class="pro{control}duct')
    exported = Exported(html, GOODS)
    assert exported.run(html)[0] == exported.analysis.records != []


@pytest.mark.parametrize("name", [name for name in CASES if name != "embedded"])
def test_every_stored_operation_is_listed_and_exported(name):
    signature = Signature.from_dict(CASES[name]["signature"])
    exported = Exported(PAGE, CASES[name]["spec"], signature=signature)
    assert (exported.run(PAGE)[0] == exported.analysis.records) == (not exported.plan.differences)
    assert exported.analysis.reused and xpaths.NOWHERE not in listing(signature)


def test_a_new_operation_is_one_class_that_is_stored_applied_and_named_by_export(monkeypatch):
    for family in (NodeSelector, TextOp):
        monkeypatch.setattr(family, "known", dict(family.known))

    @dataclass(frozen=True)
    class Longest(NodeSelector):
        stored_as = "longest"

        def find_all(self, document, record):
            yield max(record.leaves, key=lambda leaf: leaf.size)

    @dataclass(frozen=True)
    class Opening(TextOp):
        stored_as = "opening"
        size: int

        def apply(self, document, cell):
            return [cell.part(cell.start, cell.end - self.size)]

    names = [product["name"] for product in shops.products(6)]
    html = shops.page("".join(f"<p><b>{name}</b> <i>new</i></p>" for name in names))
    learnt = analyze(html, "name:string").signature
    layout = replace(learnt.layouts[0], values=(("name", (ValueSelector(Longest(), "", (Opening(2),)),)),))
    signature = Signature.from_dict(replace(learnt, layouts=(layout,)).to_dict())
    exported = Exported(html, "name:string", signature=signature)
    assert [record["name"] for record in exported.analysis.records] == [name[:-2] for name in names]
    assert "not in XPath: longest; then opening 2" in listing(signature)
    lacking = [caveat.rpartition(": ")[2] for caveat in exported.plan.caveats if "spider cannot do" in caveat]
    assert lacking == ["longest", "opening 2"] and exported.plan.differences


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab'\" ,()", max_size=8))
def test_any_text_is_a_literal(text):
    assert etree.Element("p").xpath(f"string({xpaths.literal(text)})") == text
