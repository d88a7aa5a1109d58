"""Records in Excel, SQLite and Parquet, read back by each format's usual reader and by pandas."""

import io
import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, timezone
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape
from scrapy.utils.misc import load_object

from model_scraper.crawl.output import excel
from model_scraper.crawl.output.census import share_of
from model_scraper.crawl.output.exporters import EXPORTERS
from tests.crawl.offline import Offline
from tests.crawl.tables import FORMATS, rows_of

SPEC = {
    "attributes": {
        "name": "string",
        "sku": "string",
        "price": "price?",
        "stock": "int?",
        "rating": "float?",
        "on_sale": "bool?",
        "day": "date?",
        "ends": "datetime?",
        "url": "url",
        "tags": "string[]?",
        "specs": "map?",
        "offers": {"list": True, "optional": True, "attributes": {"seller": "string", "price": "price"}},
    }
}
ENDS = datetime.fromisoformat("2026-03-01T18:30:00+01:00")
FULL = {
    "name": "Žlutý <čajník>",
    "sku": "083342",
    "price": Decimal("1299.50"),
    "stock": 3,
    "rating": 4.5,
    "on_sale": True,
    "day": date(2026, 3, 1),
    "ends": ENDS,
    "url": "https://shop.example/p?id=1&c=2#top",
    "tags": ["red", "steel"],
    "specs": {"Size (cm)": "30"},
    "offers": [{"seller": "A, B", "price": Decimal("12")}],
}
BARE = dict.fromkeys(FULL) | {
    "name": "=1+1",
    "sku": "1E5",
    "url": "mailto:a@b.example",
    "tags": [],
    "offers": [],
}
AS_JSON = {"specs": '{"Size (cm)": "30"}', "offers": '[{"seller": "A, B", "price": 12}]'}


@pytest.fixture
def written(tmp_path):
    def write(kind, *records, spec=SPEC, name="out", **options):
        path = tmp_path / f"{name}.{kind}"
        with Offline(spec) as spider, path.open("wb") as file:
            exporter = load_object(EXPORTERS[kind]).from_crawler(spider.crawler, file, **options)
            exporter.start_exporting()
            for record in records:
                exporter.export_item(record)
            exporter.finish_exporting()
        return path

    return write


def test_a_workbook(written):
    path = written("xlsx", FULL, BARE)
    assert rows_of(path) == [
        FULL
        | AS_JSON
        | {"day": datetime(2026, 3, 1), "ends": datetime(2026, 3, 1, 18, 30), "ends (zone)": "+01:00"}
        | {"tags": "red, steel"},
        BARE | {"ends (zone)": None, "tags": None, "offers": None},
    ]
    sheet = openpyxl.load_workbook(path)["records"]
    assert [cell.data_type for cell in sheet[2][:8]] == list("ssnnnbdd")
    assert (sheet["A3"].data_type, sheet["A3"].quotePrefix) == ("s", True)
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["A1"].font.bold) == ("A2", "A1:M3", True)
    link = sheet["J2"].hyperlink
    assert (f"{link.target}#{link.location}", sheet["J3"].hyperlink) == (FULL["url"], None)
    assert len(FULL["url"]) < sheet.column_dimensions["J"].width < 45

    frame = pd.read_excel(path, dtype={"sku": str})
    assert [frame[name].dtype.kind for name in ("price", "rating", "day", "ends")] == list("ffMM")
    assert list(frame["sku"]) == ["083342", "1E5"] and list(frame["name"]) == [FULL["name"], "=1+1"]
    first = [1299.5, 3, 4.5, True, datetime(2026, 3, 1), datetime(2026, 3, 1, 18, 30), "+01:00", FULL["url"]]
    assert list(frame.iloc[0, 2:10]) == first and frame.iloc[1, 2:9].isna().all()


def test_a_database(written):
    path = written("sqlite", FULL, BARE)
    assert rows_of(path) == [
        FULL | AS_JSON | {"day": "2026-03-01", "ends": ENDS.isoformat(), "tags": '["red", "steel"]'},
        BARE | {"tags": "[]", "offers": "[]"},
    ]
    with closing(sqlite3.connect(path)) as database:
        types = [type_ for (type_,) in database.execute("SELECT type FROM pragma_table_info('records')")]
        frame = pd.read_sql("SELECT * FROM records", database, parse_dates=["day", "ends"])
    assert " ".join(types) == "TEXT TEXT REAL INTEGER REAL BOOLEAN DATE DATETIME TEXT TEXT TEXT TEXT"
    assert [frame[name].dtype.kind for name in ("price", "rating", "day", "ends")] == list("ffMM")
    first = [FULL["name"], "083342", 1299.5, 3, 4.5, True, datetime(2026, 3, 1), ENDS, FULL["url"]]
    assert list(frame.iloc[0, :9]) == first and frame.iloc[1, 2:8].isna().all()


def test_a_parquet_file(written):
    path = written("parquet", FULL, BARE)
    assert rows_of(path) == [FULL | {"specs": [("Size (cm)", "30")]}, BARE]
    frame = pd.read_parquet(path)
    assert [frame[name].dtype.kind for name in ("price", "rating", "ends")] == list("ffM")
    assert list(frame.iloc[0, :9]) == list(FULL.values())[:9] and frame.iloc[1, 2:8].isna().all()
    assert frame["ends"][0].utcoffset() == timezone.utc.utcoffset(None)


def test_columns_have_the_specs_types_even_with_no_values(written):
    types = "string string double int64 double bool date32[day] timestamp[us] string"
    for records in ([], [BARE]):
        schema = pq.read_schema(written("parquet", *records))
        assert " ".join(map(str, schema.types[:9])) == types and schema.names == list(FULL)
        assert [field.name for field in schema.field("offers").type.value_type] == ["seller", "price"]
    assert list(pd.read_excel(written("xlsx")).columns) == list(FULL)
    assert rows_of(written("sqlite")) == []


@pytest.mark.parametrize("kind", FORMATS)
def test_what_a_pipeline_has_changed_is_kept(written, kind):
    first = {"name": "Oak", "price": Decimal("5"), "stock": 2}
    second = {"name": "Elm", "price": "ask us", "stock": 2.5, 'the "shop"); --': "North", "half": "\ud83d"}
    assert rows_of(written(kind, first, second)) == [
        dict.fromkeys(second) | first | {"price": 5 if kind == "xlsx" else "5"},
        second | {"half": "\ufffd"},
    ]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_feeds_fields_choose_and_name_the_columns(written, kind):
    path = written(kind, FULL, fields_to_export={"price": "Cost", "sku": "Code", "colour": "Colour"})
    assert [list(row.items()) for row in rows_of(path)] == [
        [("Cost", 1299.5), ("Code", "083342"), ("Colour", None)]
    ]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_number_with_too_many_digits_is_text(written, kind):
    record = {"price": Decimal("0.12345678901234567891"), "stock": 2**70}
    assert rows_of(written(kind, record)) == [{name: str(value) for name, value in record.items()}]


def test_names_that_differ_in_case_are_two_columns_of_a_database(written):
    assert rows_of(written("sqlite", {"name": "a", "Name": "b"})) == [{"name": "a", "Name_": "b"}]


def test_what_excel_would_change_is_text(written):
    record = {"name": "<r><t>x</t></r>", "stock": 1234567890123456, "day": date(1871, 5, 10)}
    assert rows_of(written("xlsx", record)) == [{name: str(value) for name, value in record.items()}]


def test_excels_limits_are_named_and_lose_nothing(written, monkeypatch, caplog):
    monkeypatch.setattr(excel, "MOST_ROWS", 3)
    monkeypatch.setattr(excel, "MOST_LINKS", 2)
    records = [{"name": f"Lamp {n}", "url": f"https://shop.example/{n}"} for n in range(7)]
    records[4]["name"] = "🙂" * 20_000 + "x" * 40_000
    records[6]["url"] += "y" * 3_000
    path = written("xlsx", *records)
    read = [
        {"name": "".join(row[name] or "" for name in ("name", "name (2)", "name (3)")), "url": row["url"]}
        for row in rows_of(path)
    ]
    assert read == records
    assert openpyxl.load_workbook(path).sheetnames == ["records", "records 2", "records 3"]
    for words in ("32,767 characters, so `name` continues in `name (2)`", "fill 3 sheets", "2 more URLs"):
        assert words in caplog.text


@pytest.mark.parametrize("kind", FORMATS)
def test_files_are_compared_by_their_records_and_values(written, kind):
    earlier = written(kind, *[FULL] * 10, name="earlier")
    assert share_of(written(kind, *[FULL] * 4), earlier, kind, "utf-8") == 0.4
    assert share_of(written(kind, *[BARE] * 10), earlier, kind, "utf-8") < 0.5
    earlier.write_text("damaged")
    assert share_of(written(kind, FULL), earlier, kind, "utf-8") > 1


def test_no_file_is_damaged_by_adding_to_it(tmp_path):
    (tmp_path / "out.xlsx").write_text("earlier")
    with (tmp_path / "out.xlsx").open("ab") as file, pytest.raises(ValueError, match="cannot be appended to"):
        load_object(EXPORTERS["xlsx"])(file)


@pytest.mark.parametrize("kind", FORMATS)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(texts=st.lists(st.text(min_size=1) | st.sampled_from(["=A1", "@x", "007", " a ", "{=1}"]), min_size=1))
def test_any_text_comes_back(tmp_path_factory, kind, texts):
    exporter = load_object(EXPORTERS[kind])(file := io.BytesIO())
    for text in texts:
        exporter.export_item({"text": text, "list": [text, ","]})
    exporter.finish_exporting()
    (path := tmp_path_factory.mktemp("text") / f"out.{kind}").write_bytes(file.getvalue())
    plain = unescape if kind == "xlsx" else str  # openpyxl leaves control characters escaped
    assert [plain(row["text"]) for row in rows_of(path)] == texts
    lists = [row["list"] if kind == "parquet" else json.loads(plain(row["list"])) for row in rows_of(path)]
    assert lists == [[text, ","] for text in texts]
