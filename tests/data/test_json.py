"""Small APIs, each built like some that people use, with the records that they hold."""

import json
from datetime import date, datetime, timezone
from decimal import Decimal

import pytest

from model_scraper import Signature, analyze, extract

URL = "https://api.example/v1/things"
UTC = timezone.utc
LAMPS = [("Oak lamp", Decimal("45.5")), ("Tin lamp", Decimal(12)), ("Élan lamp", Decimal("1299.99"))]
ROWS = [{"name": name, "price": float(price)} for name, price in LAMPS]
FACETS = [{"name": colour, "count": 7} for colour in ("Red", "Green", "Blue", "Black", "White")]


def values(data, spec):
    """The records as tuples. A stored signature must give the same."""
    page = data if isinstance(data, str | bytes) else json.dumps(data)
    first = analyze(page, spec, URL)
    if first.records:
        stored = Signature.from_dict(json.loads(json.dumps(first.signature.to_dict())))
        again = analyze(page, spec, URL, stored)
        assert again.reused and again.records == first.records
    return [tuple(record.values()) for record in first.records]


SHAPES = {
    "array": ROWS,
    "envelope": {"status": "ok", "name": "Lamps", "count": 3, "facets": FACETS, "results": ROWS},
    "own key": {"shop": {"name": "Lux"}, "brands": FACETS, "lamps": ROWS},
    "graphql": {
        "data": {"shop": {"name": "Lux", "lamps": {"edges": [{"cursor": "a", "node": r} for r in ROWS]}}}
    },
    "json api": {"data": [{"type": "lamps", "id": "1", "attributes": row} for row in ROWS]},
    "search": {
        "took": 3,
        "hits": {"total": {"value": 3}, "hits": [{"_id": "x", "_source": r} for r in ROWS]},
    },
    "geojson": {"features": [{"type": "Feature", "geometry": None, "properties": row} for row in ROWS]},
    "wrapped": [{"added_by": {"name": "Ann"}, "lamp": row | dict.fromkeys("abcd", 1)} for row in ROWS],
    "columns": {"columns": ["price", "name"], "rows": [[row["price"], row["name"]] for row in ROWS]},
    "described columns": {
        "meta": {"view": {"columns": [{"id": 7, "fieldName": "name"}, {"id": 8, "fieldName": "price"}]}},
        "data": [list(row.values()) for row in ROWS],
    },
    "header row": {"range": "A1:B4", "values": [["Name", "Price"], *([n, str(p)] for n, p in LAMPS)]},
    "by column": {"name": [row["name"] for row in ROWS], "price": [row["price"] for row in ROWS]},
    "data frame": {key: {str(at): row[key] for at, row in enumerate(ROWS)} for key in ROWS[0]},
    "by id": {"ok": True, "lamps": {f"-Nx{at}7q": row for at, row in enumerate(ROWS)}},
    "by slug": dict(zip(("oak", "tin", "elan"), ROWS, strict=True)),
    "by name": {name: {"price": float(price), "stock": 3} for name, price in LAMPS},
    "groups": [{"name": "Desk", "products": ROWS[:2]}, {"name": "Floor", "products": ROWS[2:]}],
    "keyed groups": {"desk": ROWS[:2], "floor": ROWS[2:]},
    "after its facts": [{"page": 1, "pages": 1}, ROWS],
    "typed values": [{"name": {"type": "literal", "value": n}, "price": {"N": str(p)}} for n, p in LAMPS],
    "variants": [{"title": n, "variants": [{"title": "Small", "price": str(p)}] * 2} for n, p in LAMPS],
    "other words": [{"id": 4, "title": n, "brand": {"name": "Lux"}, "cost": float(p)} for n, p in LAMPS],
    "money": [{"productName": n, "price": {"currency": "EUR", "amount": float(p)}} for n, p in LAMPS],
    "in a string": {"d": json.dumps(ROWS)},
    "lines": "\r\n".join(map(json.dumps, ROWS)) + "\r\n\r\n",
    "jsonp": f"/**/ show_1({json.dumps(ROWS)});",
    "guarded": ")]}'\n" + json.dumps(ROWS),
    "bom": b"\xef\xbb\xbf" + json.dumps(ROWS, ensure_ascii=False, indent=2).encode(),
    "utf-16": json.dumps(ROWS, ensure_ascii=False).encode("utf-16"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_records(shape):
    assert values(SHAPES[shape], "name,price:price") == LAMPS


def test_a_key_that_is_the_attributes_name_wins():
    rows = [
        {
            "title": f"A fine lamp {n}",
            "name": f"l{n}",
            "sale_price": "$5.00",
            "price": f"${n}0.00",
            "hidden": n,
        }
        for n in (1, 2)
    ]
    assert values(rows, "name,price:price,hidden:int") == [("l1", 10, 1), ("l2", 20, 2)]
    assert analyze(json.dumps(rows), "name,price:price").confidence == "sure"


def test_keys_match_in_any_spelling_and_at_any_depth():
    row = {
        "firstName": "Ann",
        "LAST_NAME": "Lee",
        "address": {"zip-code": "01234", "geo": {"lat": "-37.315"}},
    }
    row["company"] = {"name": "Acme", "catchPhrase": "We try"}
    spec = "first_name,lastName,zip_code,latitude:float,company,company_name"
    assert values([row, row], spec) == [("Ann", "Lee", "01234", -37.315, "Acme", "Acme")] * 2


def test_a_missing_key_or_a_null_is_null_and_never_a_neighbours_value():
    rows = [
        {"name": "A", "note": "x", "size": 1, "sold": False, "summary": None, "description": "Long"},
        {"name": "B", "size": None, "weight": 5, "sold": None, "summary": None},
        {"note": "y", "name": "C", "owner": {"url": "https://a.example/ann", "id": 3}},
    ]
    assert values(
        rows, "name,note:string?,size:int?,sold:bool?,summary:string?,url:url?,id:int?,rating:float?"
    ) == [
        ("A", "x", 1, False, None, None, None, None),
        ("B", None, None, None, None, None, None, None),
        ("C", "y", None, None, None, None, None, None),
    ]


def test_a_record_without_a_required_value_is_counted():
    analysis = analyze(json.dumps([*ROWS, {"name": "Mud lamp"}]), "name,price:price")
    assert len(analysis.records) == 3 and analysis.left_out == {"price": 1}


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_no_locale_misreads_a_number(locale):
    page = '[{"a": 1.299, "b": 12345678901234567890123, "c": 1e-7, "d": -2.500, "e": "007",'
    page += '"f": 3.0, "g": 1.5E3}]'
    kinds = {"a": "price", "b": "int", "c": "float", "d": "float", "e": "string", "f": "int", "g": "int"}
    assert values(page, {"attributes": kinds, "locale": locale}) == [
        (Decimal("1.299"), 12345678901234567890123, 1e-7, -2.5, "007", 3, 1500)
    ]
    assert values('[{"name": "A", "size": 2.125, "size_rank": 4}]', "name,size:int?") == [("A", None)]


def test_figures_in_strings_are_read_as_on_a_page():
    rows = [{"price": "1.299,50 €", "weight": "900 g"}, {"price": "12,00 €", "weight": "4.2 kg"}]
    assert values(rows, "price:price,weight_kg:float") == [(Decimal("1299.50"), 0.9), (12, 4.2)]


@pytest.mark.parametrize(
    "written",
    [
        1709294400,
        1709294400000,
        1709294400.25,
        "1709294400000000",
        "/Date(1709294400000+0100)/",
        "2024-03-01T12:00:00.000Z",
        "2024-03-01T13:00:00+01:00",
        "20240301130000 +0100",
        "Fri, 01 Mar 2024 12:00:00 GMT",
        {"$date": "2024-03-01T12:00:00Z"},
    ],
)
def test_a_time_is_read_in_any_form(written):
    rows = [{"id": 1709290000, "at": written}]
    assert values(rows, "at:datetime") == [(datetime(2024, 3, 1, 12, tzinfo=UTC),)]
    assert values(rows, "at:date") == [(date(2024, 3, 1),)]


def test_old_and_compact_dates_and_years():
    rows = [{"born": -315619200000, "filed": 20240131, "release_date": "1999-12-31"}]
    assert values(rows, "born:date,filed:date,year:int") == [(date(1960, 1, 1), date(2024, 1, 31), 1999)]


def test_truths():
    rows = [{"id": n, "open": said} for n, said in enumerate((True, False, 1, 0, "yes", "false", None))]
    assert [said for _, said in values(rows, "id:int,open:bool")] == [True, False] * 3 + [None]
    assert values([{"id": 1, "days": [True, False]}], "id:int,days:bool[]") == [(1, [True, False])]


def test_html_in_a_string_gives_its_text_and_other_brackets_stay():
    texts = {
        "<p>A <b>bo</b>ld move,</p><p>R&amp;D&nbsp;too</p><script>x()</script>": "A bold move, R&D too",
        "List<String> if a < b": "List<String> if a < b",
        "Ann <ann@example.org>, a=1&copy=2": "Ann <ann@example.org>, a=1&copy=2",
        "/usr/bin": "/usr/bin",
        'half \ud83d "quoted"\x00]]>': 'half "quoted"]]>',
    }
    assert values([{"text": text} for text in texts], "text:string") == [(text,) for text in texts.values()]


def test_links_and_pictures():
    rows = [
        {
            "name": "A",
            "avatar_url": "/u/1",
            "html_url": "/a?x=1&y=2",
            "images": [{"id": 1, "src": "//c.example/a"}],
        },
        {"name": "B", "avatar_url": "/u/2", "html_url": "b.html", "images": []},
        {"name": "C", "avatar_url": "/u/3", "html_url": "javascript:alert(1)"},
        {"name": "D", "avatar_url": "/u/4", "html_url": "https://b.example/d"},
        {"name": "E", "avatar_url": "/u/5", "html_url": "https://b.example/e"},
    ]
    assert values(rows, "name,url:url?,image:image?")[:3] == [
        ("A", "https://api.example/a?x=1&y=2", "https://c.example/a"),
        ("B", "https://api.example/v1/b.html", None),
        ("C", None, None),
    ]


def test_arrays_inside_a_record():
    rows = [
        {
            "id": 1,
            "tags": ["a, b", "c"],
            "authors": [{"name": "Ann"}, {"name": "Bo"}],
            "genre": "Crime, Drama",
        },
        {"id": 2, "tags": [], "authors": [{"name": "Cy"}], "genre": "Farce"},
    ]
    assert values(rows, "id:int,tags:string[]?,authors:string[],genres:string[]") == [
        (1, ["a, b", "c"], ["Ann", "Bo"], ["Crime", "Drama"]),
        (2, [], ["Cy"], ["Farce"]),
    ]
    assert values(rows, "author,authors") == [("Ann", "Ann, Bo"), ("Cy", "Cy")]


def test_nested_records_and_maps():
    offers = [{"seller": "Lux", "price": 4}, {"seller": "Ray", "price": 5}]
    rows = [
        {
            "name": "A",
            "user": {"name": "Ann", "id": 1},
            "id": 9,
            "offers": offers,
            "specs": {"Net weight": 2},
        },
        {"name": "B", "user": None, "id": 8, "offers": offers[:1], "specs": {}},
    ]
    attributes = {
        "name": "string",
        "author": {"optional": True, "attributes": {"name": "string", "id": "int"}},
        "offers": {"list": True, "attributes": {"seller": "string", "price": "price"}},
        "specs": "map?",
    }
    assert values(rows, {"attributes": attributes}) == [
        ("A", {"name": "Ann", "id": 1}, offers, {"Net weight": "2"}),
        ("B", None, offers[:1], None),
    ]


def test_a_group_lends_its_values_to_its_records():
    groups = [{"name": "Desk", "items": ROWS[:2]}, {"name": "Floor", "items": ROWS[2:]}]
    found = values(
        {"currency": "EUR", "status": "ok", "categories": groups},
        "name,price:price,category,currency,status:string?",
    )
    assert [row[2:] for row in found] == [
        ("Desk", "EUR", None),
        ("Desk", "EUR", None),
        ("Floor", "EUR", None),
    ]


def test_json_api_relationships_geojson_points_and_replies():
    post = {
        "id": "1",
        "attributes": {"title": "Hi"},
        "relationships": {"author": {"data": {"type": "p", "id": "9"}}},
    }
    included = [{"type": "p", "id": "9", "attributes": {"name": "Ann"}}]
    assert values({"data": [post], "included": included}, "title,author") == [("Hi", "Ann")]
    quake = {
        "geometry": {"type": "Point", "coordinates": [-122.5, 38.8, 2]},
        "properties": {"mag": 1.2, "place": "X"},
    }
    assert values({"features": [quake]}, "place,magnitude:float,lat:float,lon:float") == [
        ("X", 1.2, 38.8, -122.5)
    ]
    reply = {"by": "Bo", "text": "No", "replies": [{"by": "Cy", "text": "Yes", "replies": []}]}
    thread = [{"by": "Ann", "text": "Hm", "replies": [reply]}]
    assert values(thread, "author,text") == [("Ann", "Hm"), ("Bo", "No"), ("Cy", "Yes")]


def test_values_under_their_codes():
    rates = {"base": "EUR", "date": "2024-03-01", "rates": {"USD": 1.081, "GBP": 0.855, "JPY": 162.5}}
    assert values(rates, "currency,rate:float") == [("USD", 1.081), ("GBP", 0.855), ("JPY", 162.5)]


def test_an_example_or_a_hint_tells_keys_that_say_nothing():
    rows = [["x1", "Oak lamp", 3, 45.5], ["x2", "Tin lamp", 45, 12]]
    assert values(rows, {"example": {"name": "Oak lamp", "price": 45.5}}) == [
        ("Oak lamp", 45.5),
        ("Tin lamp", 12),
    ]
    rows = [{"f1": "x", "f2": "Oak lamp"}, {"f1": "y", "f2": "Tin lamp"}]
    assert values(rows, {"attributes": {"name": {"hints": ["f2"]}}}) == [("Oak lamp",), ("Tin lamp",)]


@pytest.mark.parametrize(
    "one",
    [
        ROWS[0] | {"id": 1, "sku": "a", "features": []},
        [ROWS[0]],
        {"data": {"lamp": ROWS[0] | {"related": ROWS[1:]}}},
    ],
)
def test_one_record(one):
    assert values(one, "name,price:price") == LAMPS[:1]


def test_a_signature_from_one_record_reads_many_and_a_key_that_comes_later():
    spec = "name,price:price,discount:int?"
    known = analyze(json.dumps({"count": 1, "results": ROWS[:1]}), spec).signature
    rows = [{"name": f"Lamp {n}", "price": n} | ({"discount": 5} if n == 1 else {}) for n in range(900)]
    later = analyze(json.dumps({"count": 900, "results": rows}), spec, signature=known)
    assert later.reused and len(later.records) == 900 and later.records[1]["discount"] == 5


@pytest.mark.parametrize(
    "data",
    [[], {}, {"name": "Lamps", "results": [], "facets": FACETS}, {"error": {"code": 404, "message": "No"}}],
)
def test_no_record(data):
    analysis = analyze(json.dumps(data), "name:string")
    assert not analysis.records and analysis.reason


def test_another_kind_of_record_gives_none_and_the_reason_names_the_keys():
    rows = [{"id": n, "name": f"Team {n}", "year": 1900 + n, "price_cents": 100} for n in range(9)]
    analysis = analyze(json.dumps(rows), "name,rating:float")
    assert not analysis.records and "`rating`" in analysis.reason and "id, name, year" in analysis.reason
    assert values(rows, "name,price:price?")[0] == ("Team 0", None)


def test_nothing_is_cut():
    wide = {f"k{n}": n for n in range(700)} | {
        "text": "word " * 20_000,
        "tags": [f"t{n}" for n in range(500)],
    }
    wide["a"] = {"b": {"c": {"d": {"e": {"f": {"depth": 6}}}}}}
    (record,) = extract(json.dumps([wide]), "k699:int,text,tags:string[],depth:int")
    assert (record["k699"], len(record["text"]), len(record["tags"]), record["depth"]) == (
        699,
        99_999,
        500,
        6,
    )
    lines = "\n".join(json.dumps({"id": n, "name": f"Lamp {n}"}) for n in range(15_000))
    assert [record["id"] for record in extract(lines, "id:int,name")] == list(range(15_000))


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (json.dumps(ROWS)[:-20], "malformed"),
        ('{"name": "A"}\n{"name": "B"', "malformed"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "limit"),
        # How deep arrays may nest is up to the JSON parser, and that differs by Python's version.
        ("[" * 1_000_000 + "]" * 1_000_000, "limit"),
        (json.dumps({"name": [0] * 500_001}), "limit"),
    ],
    ids=["cut", "cut line", "deep objects", "deep arrays", "large"],
)
def test_data_that_cannot_be_read_whole_is_refused(page, cause):
    analysis = analyze(page, "name:string")
    assert (analysis.records, analysis.cause) == ([], cause)


@pytest.mark.parametrize("lead", ['{"debug": 1}\n', "[an error occurred]", "{{ header }}"])
def test_a_stray_line_before_html_leaves_it_html(lead):
    items = "".join(f"<li><h3>{name}</h3><b>${price}</b></li>" for name, price in LAMPS)
    assert values(f"{lead}<ul>{items}</ul>", "name,price:price") == LAMPS


def test_in_a_pages_script_too_a_key_with_the_name_wins_and_no_record_is_cut():
    rows = [
        {"id": 5000 + n, "name": f"Lamp {n}", "badge": f"{n * 53:05}", "a": 1, "b": 2} for n in range(7000)
    ]
    page = f"<div id='grid'></div><script>const rows = {json.dumps(rows)};</script>"
    assert values(page, "name,badge,id:int?") == [(row["name"], row["badge"], row["id"]) for row in rows]
