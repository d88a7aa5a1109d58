"""The functions, in a process that has called them before. Each round has a page of its own."""

import gc
import json
import time
import tracemalloc
from decimal import Decimal
from functools import partial
from itertools import count
from urllib.parse import urljoin

import lxml.html
from parsel import Selector

import model_scraper as ours
from benchmarks import pages, peer
from benchmarks.pages import DETAIL_SPEC, SPEC
from benchmarks.speed.case import Case, Cost

URL = "https://shop.example/living"
CASES = []
_firsts = count(0, 1000)


def case(name, peer_name, size, unit, rounds=5):
    """Add a row. The function takes a size, and gives our call, the peer's, and a test of our result."""

    def add(prepare):
        CASES.append(Case(name, peer_name, size, unit, partial(_rounds, prepare), rounds))
        return prepare

    return add


def _rounds(prepare, size, number):
    for call in prepare(size)[:2]:  # the first calls import and load
        call()
    megabytes = _megabytes(prepare(size)[0])
    for _ in range(number):
        our_call, peer_call, is_right = prepare(size)
        (result, our_cpu), (_, peer_cpu) = _timed(our_call), _timed(peer_call)
        assert is_right(result), f"a wrong result: {result!r:.2000}"
        yield Cost(our_cpu, megabytes), Cost(peer_cpu, 0)


def _timed(call):
    gc.collect()
    start = time.process_time()
    return call(), time.process_time() - start


def _megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024**2


def _list(size, **options):
    records = pages.products(size, next(_firsts))
    return pages.list_page(records, **options), [pages.as_found(record, SPEC, URL) for record in records]


def _product(size):
    record = pages.product(next(_firsts))
    return pages.product_page(record, size), pages.as_found(record, DETAIL_SPEC, URL)


def _parse(html):
    return lambda: lxml.html.fromstring(html)


@case("extract-long", "lxml's parse", 500, "records", rounds=2)
@case("extract", "lxml's parse", 24, "records")
def extract(size):
    html, right = _list(size)
    return lambda: ours.extract(html, SPEC, URL), _parse(html), lambda found: found == right


@case("extract-wide", "lxml's parse", 20, "more fields a record", rounds=2)
def extract_wide(size):
    html, right = _list(24, rivals=size)
    return lambda: ours.extract(html, SPEC, URL), _parse(html), lambda found: found == right


@case("example", "lxml's parse", 24, "records")
def by_example(size):
    html, right = _list(size)
    spec = {"example": {"name": right[3]["name"], "price": f"${right[3]['price']:,}", "url": right[3]["url"]}}
    right = [{name: record[name] for name in spec["example"]} for record in right]
    return lambda: ours.extract(html, spec, URL), _parse(html), lambda found: found == right


@case("signature", "parsel selectors", 24, "records", rounds=9)
def by_signature(size):
    spec = ours.Spec.load(SPEC)
    signature = ours.analyze(_list(24)[0], spec, URL).signature
    html, right = _list(size)
    return (
        lambda: ours.analyze(html, spec, URL, signature),
        lambda: peer.records(Selector(text=html), URL),
        lambda found: found.reused and found.records == right,
    )


@case("json", "json.loads and keys", 24, "records")
def from_json(size):
    text = pages.json_page(pages.products(size, next(_firsts)))

    def by_keys():
        return [pages.as_found(row, SPEC, URL) for row in json.loads(text, parse_float=Decimal)["results"]]

    return lambda: ours.extract(text, SPEC, URL), by_keys, lambda found: found == by_keys()


@case("detail-long", "lxml's parse", 500, "table rows", rounds=2)
@case("detail", "lxml's parse", 20, "table rows")
def detail(size):
    html, right = _product(size)
    return lambda: ours.extract_detail(html, DETAIL_SPEC, URL), _parse(html), lambda found: found == right


@case("detail-signature", "parsel selectors", 20, "table rows", rounds=9)
def detail_by_signature(size):
    spec = ours.Spec.load(DETAIL_SPEC)
    signature = ours.analyze_detail(_product(size)[0], spec, URL).signature
    html, right = _product(size)
    return (
        lambda: ours.analyze_detail(html, spec, URL, signature),
        lambda: peer.detail(Selector(text=html)),
        lambda found: found.reused and found.record == right,
    )


@case("article", "trafilatura", 15, "paragraphs")
def article(size):
    import trafilatura

    texts = pages.paragraphs(size, next(_firsts))
    html = pages.article_page(texts)
    return (
        lambda: ours.extract_article(html, URL),
        lambda: trafilatura.bare_extraction(html, url=URL, include_comments=False, with_metadata=True),
        lambda found: found["text"] == "\n\n".join(texts),
    )


@case("next_page", "a parsel selector", 24, "records")
def next_page(size):
    html, _ = _list(size, pages=9)
    return (
        lambda: ours.next_page(html, URL),
        lambda: urljoin(URL, Selector(text=html).css("a.next::attr(href)").get()),
        lambda found: found == f"{URL}?page=2",
    )


@case("suggest", "lxml's parse", 24, "records", rounds=3)
def suggest(size):
    html, _ = _list(size)
    return (
        lambda: ours.suggest(html, URL),
        _parse(html),
        lambda found: set(found["attributes"].values()) >= {"string", "price", "price?", "int?", "url"},
    )


@case("Spec.load", "json.loads", 6, "attributes")
def load(size):
    kinds, first = list(SPEC["attributes"].items()) * size, next(_firsts)
    names = {f"{name}_{first + n}": kind for n, (name, kind) in enumerate(kinds[:size])}
    text = json.dumps({"attributes": names})
    return lambda: ours.Spec.load(text), lambda: json.loads(text), lambda found: len(found.attributes) == size
