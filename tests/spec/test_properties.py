"""Whatever it is given, the reader answers with a Spec or a SpecError."""

import copy
import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from model_scraper.spec import Spec, SpecError

FULL = {
    "webpages": ["https://a.example/", {"url": "https://b.example/", "output": "b.json"}],
    "attributes": {
        "name": {"regexes": ["^(?<value>\\w+)"], "length": {"min": 1, "max": 9}, "hints": ["title"]},
        "price": {"type": "price", "value": {"min": 1, "mid": 2}, "prefer": {"value": {"max": 5}}},
        "old": {"type": "price", "optional": True, "greaterThan": "price"},
        "day": {"type": "date", "value": {"min": "2020-01-01"}},
        "url": "url",
        "offers": {"list": {"min": 0}, "attributes": {"shop": "string[]"}},
    },
    "example": {"name": "Mug", "price": "$2.50", "day": "2026-03-01", "offers": [{"shop": ["Bo"]}]},
    "pagination": {"maxPages": 3},
    "detail": {"link": "url", "attributes": {"weight": "float?"}, "article": True},
    "key": ["name"],
    "locale": "de-DE",
    "sites": {
        "a.example": {"within": "ul", "record": {"xpath": "//li"}, "next": "a", "render": "never"},
        "m.a.example": {"attributes": {"name": {"css": "b"}, "offers": {"attributes": {"shop": "url"}}}},
    },
}


def places(value, path=()):
    yield path, value
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in inner:
        yield from places(child, (*path, step))


PATHS = [path for path, _ in places(FULL) if path]
KEYS = st.sampled_from(sorted({path[-1] for path in PATHS if isinstance(path[-1], str)}))
TEXT = st.text(st.characters(exclude_categories=()), max_size=12) | st.text(
    "ab1-.,:/\\[](){}?*$€ \0", max_size=9
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.decimals() | st.dates() | TEXT | KEYS
    | st.sampled_from([value for _, value in places(FULL)]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | TEXT, inner, max_size=3),
    max_leaves=6,
)  # fmt: skip
QUICK = settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def read(source):
    with suppress(SpecError):
        spec = Spec.load(source)
        assert spec.attributes
        assert len(spec.for_url("https://m.a.example/").fingerprint) == 16
        hash(spec)


def test_the_spec_that_is_damaged_below_is_valid():
    assert len(Spec.load(FULL).sites) == 2


@QUICK
@given(st.sampled_from(PATHS), ANYTHING)
def test_any_value_in_any_place(path, value):
    spec = holder = copy.deepcopy(FULL)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    read(spec)


@QUICK
@given(st.dictionaries(KEYS | TEXT, ANYTHING, max_size=3))
def test_any_example(example):
    read({"example": example})


@QUICK
@given(ANYTHING)
def test_any_source(source):
    read(source)


@QUICK
@given(st.integers(0, 900), st.integers(0, 900), st.binary(max_size=6), st.sampled_from(["utf-8", "utf-16"]))
def test_a_damaged_file(tmp_path_factory, start, length, inserted, encoding):
    content = json.dumps(FULL).encode(encoding)
    file = tmp_path_factory.getbasetemp() / "damaged.json"
    file.write_bytes(content[:start] + inserted + content[start + length :])
    read(file)
