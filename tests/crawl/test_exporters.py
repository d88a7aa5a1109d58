"""Records in each feed format."""

import csv
import io
import json
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from model_scraper.crawl.output.exporters import EXPORTERS

RECORD = {
    "name": "Žlutý <čajník>",
    "price": Decimal("-12.50"),
    "old price": None,
    "day": date(2026, 3, 1),
    "in_stock": True,
    "tags": ["red", "steel"],
    "offers": [{"price": Decimal("1200"), "seller": "A, B"}],
}
OFFERS = [{"price": 1200, "seller": "A, B"}]


def written(kind, *records, file=None):
    file = file or io.BytesIO()
    exporter = EXPORTERS[kind](file, encoding="utf-8")
    exporter.start_exporting()
    for record in records:
        exporter.export_item(record)
    exporter.finish_exporting()
    return file.getvalue().decode() if isinstance(file, io.BytesIO) else None


def row_of(record):
    return next(csv.DictReader(io.StringIO(written("csv", record), newline="")))


def test_json_has_numbers_and_iso_dates():
    expected = RECORD | {"price": -12.5, "day": "2026-03-01", "offers": OFFERS}
    assert json.loads(written("json", RECORD)) == [expected] == [json.loads(written("jsonl", RECORD))]


def test_a_datetime_keeps_its_zone_and_a_map_its_labels():
    ends, specs = "2026-03-01T18:30:00+01:00", {"Size (cm)": "<30", "Size [cm]": "", "Wood": "Oak"}
    record = {"ends": datetime.fromisoformat(ends), "specs": specs}
    assert json.loads(written("jsonl", record)) == {"ends": ends, "specs": specs}
    row = row_of(record)
    assert (row["ends"], json.loads(row["specs"])) == (ends, specs)
    item = etree.fromstring(written("xml", record).encode())[0]
    assert item.findtext("ends") == ends
    assert {entry.get("name", entry.tag): entry.text or "" for entry in item.find("specs")} == specs


def test_csv():
    row = row_of(RECORD)
    assert json.loads(row.pop("offers")) == OFFERS
    assert list(row.values()) == ["Žlutý <čajník>", "-12.50", "", "2026-03-01", "true", "red,steel"]
    assert json.loads(row_of({"tags": ["a, b", "c"]})["tags"]) == ["a, b", "c"]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_csv_text_that_begins_like_a_formula_stays_text(text):
    assert row_of({"name": text, "tags": [text, "b"]}) == {"name": f"'{text}", "tags": f"'{text},b"}


@pytest.mark.parametrize("value", [-3, -0.5, Decimal("-7.25"), "-15%"])
def test_csv_negative_numbers_stay_numbers(value):
    assert row_of({"change": value}) == {"change": str(value)}


def test_csv_that_is_added_to_has_one_header(tmp_path):
    for name in "ab":
        with (tmp_path / "out.csv").open("ab") as file:
            written("csv", {"name": name}, file=file)
    assert (tmp_path / "out.csv").read_text().split() == ["name", "a", "b"]


def test_xml():
    (item,) = etree.fromstring(written("xml", RECORD).encode())
    texts = [item.findtext(path) for path in ("name", "price", "old_price", "day", "offers/value/price")]
    assert texts == ["Žlutý <čajník>", "-12.50", "", "2026-03-01", "1200"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(min_size=1), st.text())
def test_xml_is_well_formed_for_any_name_and_text(name, text):
    (item,) = etree.fromstring(written("xml", {name: text}).encode())
    assert len(item) == 1
