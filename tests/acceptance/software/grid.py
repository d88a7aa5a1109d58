"""AG Grid Community, with 130 employees. It draws only the rows and columns in view, and `name` is pinned.

/fetched        the rows come from /api/employees, as {"total": 130, "rows": […]}
/inline         the rows are in the page's script

`id` is a hidden column. The grid shows a salary as $84,500.00 and `remote` as a checkbox.
"""

import json
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from random import Random

from tests.acceptance.software import invented
from tests.acceptance.software.running import Software
from tests.support.site import Site

SCRIPT = Path(__file__).parents[1] / "node_modules/ag-grid-community/dist/ag-grid-community.min.js"
PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Staff directory</title>
<nav><a href="/fetched">Directory</a> <a href="/inline">Offline copy</a></nav>
<h1>Staff directory</h1><div id="staff" style="height: 520px; max-width: 1100px"></div>
<script src="/ag-grid.js"></script>
<script>
const dollars = new Intl.NumberFormat("en-US", {style: "currency", currency: "USD"});
const grid = agGrid.createGrid(document.querySelector("#staff"), {
  defaultColDef: {width: 220},
  columnDefs: [
    {field: "id", hide: true}, {field: "name", pinned: "left"}, {field: "department"}, {field: "city"},
    {field: "salary", valueFormatter: cell => dollars.format(cell.value)}, {field: "hired"}, {field: "badge"},
    {field: "age"}, {field: "phone"}, {field: "rating"}, {field: "remote"},
  ],
});
const show = rows => grid.setGridOption("rowData", rows);
%s
</script></html>"""
FETCH = 'fetch("/api/employees").then(reply => reply.json()).then(data => show(data.rows));'


def employees():
    random = Random(6)
    return [
        {
            "id": 5000 + number,
            "name": name,
            "department": random.choice(["Sales", "Engineering", "R&D", "Finance", "Customer care"]),
            "city": invented.mostly(random, random.choice(invented.listed(invented.CITIES))),
            "salary": Decimal(random.randint(320, 1400) * 100),
            "hired": invented.day(random, 2008, 2025),
            "badge": f"{number * 53:05}",
            "age": random.randint(21, 66),
            "phone": invented.mostly(random, f"+1 202 555 01{number % 100:02}"),
            "rating": random.randint(20, 50) / 10,
            "remote": random.random() < 0.4,
        }
        for number, name in enumerate(invented.people(random, 130), 1)
    ]


@contextmanager
def start(_folder):
    assert SCRIPT.exists(), "AG Grid is missing; `make test` installs it"
    records = employees()
    rows = [row | {"salary": int(row["salary"]), "hired": row["hired"].isoformat()} for row in records]
    routes = {
        "/ag-grid.js": SCRIPT.read_bytes(),
        "/api/employees": {"total": len(rows), "rows": rows},
        "/fetched": PAGE % FETCH,
        "/inline": PAGE % f"show({json.dumps(rows)});",
    }
    with Site(routes) as site:
        yield Software(site, records)
