"""JSON that is displayed in an HTML page."""

import html
import json

import pytest

from model_scraper import extract, next_page
from model_scraper.document import Document

URL = "https://api.example/boats/"
BOATS = [{"name": "Wren & Tern", "berths": 4}, {"name": "Skua", "berths": 2}]
JSON = html.escape(json.dumps({"next": f"{URL}?page=2", "results": BOATS}, indent=2))
RESPONSE = f"<pre><b>HTTP 200 OK</b>\n<b>Content-Type:</b> application/json\n\n{JSON}</pre>"
FORM = f"<form>{'<label>A field of a new boat</label><input>' * 90}</form>"


@pytest.mark.parametrize(
    "page",
    [
        f"<html><body><pre>{JSON}</pre><div></div></body></html>",
        f"<nav>Harbour API</nav><h1>Boats</h1><pre>GET /boats/</pre>{RESPONSE}{FORM}",
    ],
    ids=["a browser's view", "an API's view"],
)
def test_a_view_is_read_as_its_json(page):
    assert extract(page, "name,berths:int", URL) == BOATS
    assert next_page(page, URL) == f"{URL}?page=2"


@pytest.mark.parametrize(
    "page",
    [
        f"<h1>My config</h1><pre>{JSON}</pre>",
        f"<table><tr><td>page<td>The page's number</table>{RESPONSE}",
        "<p>This call lists the boats in the harbour.</p>" * 30 + RESPONSE,
        RESPONSE * 3,
        f"<pre>{JSON[:-20]}</pre>",
    ],
    ids=["a snippet", "a table", "a manual", "several examples", "cut off"],
)
def test_a_page_that_quotes_json_stays_html(page):
    assert Document.of(page, URL).data is None
