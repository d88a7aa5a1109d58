"""Seeded properties, on pages from the generator."""

import json
import random
import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper import Signature, analyze, extract
from tests.generator import SHAPES, generate

SEEDS = range(9000, 9016)


def comparable(value):
    if isinstance(value, list):
        return [comparable(item) for item in value]
    if isinstance(value, dict):
        return {name: comparable(item) for name, item in value.items()}
    return Decimal(str(value)) if isinstance(value, float) else value


def f_measure(found, wanted):
    def cells(records):
        return [(n, v) for record in comparable(records) for n, v in record.items() if v not in (None, [])]

    right, pool = 0, cells(wanted)
    for cell in cells(found):
        if cell in pool:
            pool.remove(cell)
            right += 1
    return 2 * right / (len(cells(found)) + len(cells(wanted)))


@pytest.mark.parametrize("shape", SHAPES)
def test_known_records_come_back(shape):
    cases = [generate(seed, shape) for seed in range(8000, 8008)]
    scores = [f_measure(extract(case.html, case.spec, case.url), case.records) for case in cases]
    assert sum(scores) / len(scores) >= 0.8, scores


def renamed(html):
    """Hashed class names mean nothing, so others will do."""
    return re.sub(r"\b(sc|css|jsx)-([0-9a-f]{6})\b", lambda name: f"{name[1]}-{name[2][::-1]}", html)


def wrapped(html):
    return re.sub(r"(<body[^>]*>)", r"\1<div><div>", html).replace("</body>", "</div></div></body>")


def minified(html):
    blocks = "div|ul|ol|li|p|h[1-6]|table|tr|td|th|dl|dt|dd|section|article|main|nav"
    return re.sub(rf"\s*(</?(?:{blocks})\b[^>]*>)\s*", r"\1", html)


def indented(html):
    return re.sub(r"(</(?:div|li|p|td|tr|dd)>)", "\\1\n    <!-- end -->\n", html)


@pytest.mark.parametrize("seed", SEEDS)
def test_changes_that_mean_nothing_change_no_record(seed):
    case = generate(seed)
    records = extract(case.html, case.spec, case.url)
    for change in (renamed, wrapped, minified, indented):
        assert extract(change(case.html), case.spec, case.url) == records, change.__name__


@pytest.mark.parametrize("seed", SEEDS)
def test_every_value_has_its_place_and_a_stored_signature_gives_it_again(seed):
    case = generate(seed, random.Random(seed).choice([shape for shape in SHAPES if shape != "single"]))
    analysis = analyze(case.html, case.spec, case.url)
    assert analysis.records
    for row in analysis.reading.rows:
        for name, value in row.values.items():
            if isinstance(value, str | int | float | Decimal) and not isinstance(value, bool):
                (cell,) = row.cells[name]
                shown = cell.source if cell.attribute else cell.node.text
                assert cell.text in shown or cell.attribute
    stored = Signature.from_dict(json.loads(json.dumps(analysis.signature.to_dict())))
    again = analyze(case.html, case.spec, case.url, stored)
    assert (stored, again.reused, again.records) == (analysis.signature, True, analysis.records)


EVERY_TYPE = {
    "attributes": {
        "name": "string",
        **{
            kind: f"{kind}?"
            for kind in ("int", "float", "price", "currency", "date", "url", "image", "bool", "hex")
        },
        "tags": "string[]?",
    }
}
SOUP = [
    *(
        f"<{tag}>"
        for tag in ("table", "tr", "td", "th", "li", "dl", "dt", "pre", "br", "hr", "sup", "svg", "x:", "p")
    ),
    *(
        "</table>",
        "</td>",
        "</div>",
        "</body>",
        "<div hidden>",
        "<td rowspan=99999 colspan=0>",
        "<td colspan=3>",
    ),
    *(
        "<a href='http://[x'>",
        "<a href=/a>",
        "<img src=a.png>",
        "<base href='//['>",
        '<div class="a.b [1] > *">',
    ),
    *(
        '<script type="application/json">[{"a":1,"\\u0000":[{}]},{"a":"\\ud800"}]</script>',
        "<html lang=zz-ZZ>",
    ),
    *(
        "$",
        "12",
        "9" * 50,
        "1,2.3",
        "31.02.2020",
        "²",
        "٣",
        ":",
        " | ",
        "Label: ",
        "word ",
        "\n",
        "\0",
        "\u200b",
        "(",
        "%",
    ),
]


def holds_together(analysis):
    assert analysis.reason
    assert bool(analysis.records) != bool(analysis.cause)
    assert len(analysis.places) == len(analysis.records)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SOUP), max_size=14), st.integers(1, 5))
def test_tag_soup_gives_a_result(parts, times):
    holds_together(analyze("".join(parts) * times, EVERY_TYPE, "https://shop.example/"))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.binary(max_size=300))
def test_any_bytes_give_a_result(body):
    holds_together(analyze(body, EVERY_TYPE))


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_page_that_is_cut_or_wrongly_declared_gives_a_result(seed):
    case = generate(seed)
    body = case.html.encode()
    for broken in (body[: random.Random(seed).randrange(len(body))], b'<meta charset="utf-16">' + body):
        holds_together(analyze(broken, case.spec, case.url))
