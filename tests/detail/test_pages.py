"""Whole pages of many kinds. Each begins with a comment that holds its spec and its record."""

import json
import re
from datetime import date
from pathlib import Path

import pytest
from lxml import etree, html

from model_scraper.detail import extract_detail

URL = "https://site.example/item"
PAGES = {
    path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "pages").glob("*.html")
}
# Attributes that the engine is known to miss.
GAPS = {
    "book-ru": ["year"],
    "game": ["discount_percent"],
    "paper": ["authors", "journal"],
}


def case_of(name):
    return json.loads(re.match(r"<!--(.*?)-->", PAGES[name], re.DOTALL)[1])


def read(page, attributes):
    record = extract_detail(page, {"attributes": attributes}, URL)
    return json.loads(json.dumps(record, default=lambda v: str(v) if isinstance(v, date) else float(v)))


def without_gaps(name, record):
    return {key: value for key, value in record.items() if key not in GAPS.get(name, ())}


@pytest.mark.parametrize("name", sorted(PAGES))
def test_record(name):
    case = case_of(name)
    record = read(PAGES[name], case["spec"])
    assert list(record) == list(case["spec"])
    assert without_gaps(name, record) == without_gaps(name, case["record"])


@pytest.mark.xfail(strict=True)
@pytest.mark.parametrize(("name", "key"), [(name, key) for name, keys in GAPS.items() for key in keys])
def test_known_gap(name, key):
    case = case_of(name)
    assert read(PAGES[name], case["spec"])[key] == case["record"][key]


@pytest.mark.parametrize("name", sorted(PAGES))
def test_wrappers_and_meaningless_classes_change_nothing(name):
    root = html.document_fromstring(PAGES[name])
    for number, element in enumerate(root.body.iter("div", "span", "p", "li")):
        element.set("class", f"{element.get('class', '')} zq{number % 3}")
    wrapper = etree.Element("div")
    wrapper.extend(list(root.body))
    root.body.append(wrapper)
    case = case_of(name)
    record = read(html.tostring(root, encoding=str), case["spec"])
    assert without_gaps(name, record) == without_gaps(name, case["record"])
