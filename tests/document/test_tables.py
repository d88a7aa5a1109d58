import random

import pytest

from model_scraper import Signature, analyze, extract, extract_detail
from model_scraper.document import Document
from model_scraper.document.tables import value_in

HEADER = ("Ferry", "Route", "Seats")
FERRIES = [
    ("Skua", "North Sound", "120"),
    ("Fulmar", "", "85"),
    ("Gannet", "Outer Isles", "240"),
    ("Puffin", "Harbour Loop", "60"),
]
SPEC = "ferry,route:string?,seats:int"
RECORDS = [{"ferry": ferry, "route": route or None, "seats": int(seats)} for ferry, route, seats in FERRIES]


def texts(grid):
    return [tuple(cell.text for cell in grid.slots[row]) for row in grid.body()]


def table(*rows):
    head = "".join(f"<th>{text}" for text in HEADER)
    cells = (row if isinstance(row, str) else "<tr>" + "".join(f"<td>{t}" for t in row) for row in rows)
    return f"<table><tr>{head}{''.join(cells)}</table>"


def aria_rows(columns, dice):
    rows = []
    for number, row in enumerate([HEADER, *FERRIES], 1):
        role = "gridcell" if number > 1 else "columnheader"
        cells = [f'<div role="{role}" aria-colindex="{c + 1}">{row[c]}</div>' for c in columns if row[c]]
        cells = dice.sample(cells, len(cells))
        rows.append(f'<div role="row" aria-rowindex="{number}">{"".join(cells)}</div>')
    return "".join(dice.sample(rows, len(rows)))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("parts", [[(0, 1, 2)], [(0,), (1, 2)]])
def test_pinned_shuffled_and_missing_cells_fall_into_place(seed, parts):
    dice = random.Random(seed)
    groups = "".join(f'<div role="rowgroup" class="part{p[0]}">{aria_rows(p, dice)}</div>' for p in parts)
    html = f'<div role="grid">{groups}</div>'
    [grid] = Document.of(html).grids
    assert (grid.headers, texts(grid)) == (tuple((text,) for text in HEADER), FERRIES)
    first = analyze(html, SPEC)
    again = analyze(html, SPEC, signature=first.signature)
    assert first.records == again.records == RECORDS and again.reused


def test_a_header_row_needs_no_row_group():
    head = "".join(f'<b role="columnheader">{text}</b>' for text in HEADER)
    rows = ("".join(f'<span role="cell">{text}</span>' for text in row) for row in FERRIES)
    body = "".join(f'<div role="row">{row}</div>' for row in rows)
    html = f'<div role="table"><div role="row">{head}</div><div role="rowgroup">{body}</div></div>'
    assert extract(html, SPEC) == RECORDS


def test_a_definition_list_and_a_form_are_one_row_under_their_labels():
    html = """<h1>Skua</h1><dl><dt>Flag:<dd>Faroe<div><dt>Builder<dd></dd></div><dt>Decks<dd>Car<dd>Sun</dl>
        <form><label for=a>Master</label><input id=a value="Eir Dahl">
        <input type=password aria-label=Pin value=1>
        <label>Fuel <select><option>Oil<option selected>Gas</select></label>
        <textarea aria-label=Remark>Refitted</textarea></form>"""
    pairs = {
        label: (value := value_in(cell)) and value.text
        for grid in Document.of(html).grids
        for (label,), cell in zip(grid.headers, grid.slots[grid.table], strict=True)
    }
    shown = {"Flag": "Faroe", "Builder": None, "Decks": "Car Sun"}
    assert pairs == shown | {"Master": "Eir Dahl", "Fuel": "Gas", "Remark": "Refitted"}
    found = extract_detail(html, "name,master,builder:string?")
    assert found == {"name": "Skua", "master": "Eir Dahl", "builder": None}


@pytest.mark.parametrize(
    "row",
    [
        ("Total", "", "505"),
        ("Итого:", "—", "505"),
        ("合計", "", "505"),
        ("<b>Northern subtotal</b>", "", "205"),
        "<tr><td colspan=2>Total (4 ferries)<td>505",
        "<tfoot><tr><td>Fleet<td><td>505",
        HEADER,
    ],
)
def test_totals_and_repeated_headers_are_no_records(row):
    assert texts(Document.of(table(*FERRIES, row)).grids[0]) == FERRIES


@pytest.mark.parametrize(
    "row", [("Total", "West Bank", "900"), ("Total Eclipse", "", "900"), ("Suma", "", "70")]
)
def test_a_record_may_be_called_total(row):
    assert texts(Document.of(table(*FERRIES, row)).grids[0]) == [*FERRIES, row]


def test_a_signature_of_the_first_format_still_gives_the_total():
    stored = analyze(table(*FERRIES), SPEC).signature.to_dict()
    html = table(*FERRIES, ("Total", "", "505"))
    counts = [
        len(analyze(html, SPEC, signature=Signature.from_dict(stored | {"version": version})).records)
        for version in (1, stored["version"])
    ]
    assert counts == [5, 4]


def test_no_column_is_lost_however_wide_the_table():
    [grid] = Document.of("<table><tr><td colspan=999>Tides" + ("<tr>" + "<td>1" * 1200) * 2).grids
    assert [len(row) for row in texts(grid)] == [1200, 1200]


def test_rows_that_share_a_number_and_their_columns_stay_apart():
    row = '<div role="row" aria-rowindex="1"><div role="cell" aria-colindex="1">{}</div></div>'
    [grid] = Document.of(f'<div role="grid">{"".join(map(row.format, range(300)))}</div>').grids
    assert len(grid.body()) == 300
