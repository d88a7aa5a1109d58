"""A signature reads a site's later pages, and is given up when it stops fitting."""

import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper import Signature, analyze
from tests.generator import SHAPES, generate
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, cards, each, page, table, zipped

SPEC = {"attributes": {**PRODUCT, "old_price": "price?"}}
STORED = json.loads((Path(__file__).parent / "format-1/cards.json").read_text(encoding="utf-8"))


def read(main, signature=None, spec=SPEC):
    return analyze(page(main), spec, URL, signature)


def values(analysis):
    return [tuple(record.values())[:2] for record in analysis.records]


def test_a_last_page_with_one_record():
    later = read(cards(["Oak"], ["3.00"]), read(cards()).signature)
    assert later.reused
    assert values(later) == [("Oak", 3)]


def test_a_signature_grows_by_a_value_that_the_first_page_never_had():
    sale = cards().replace("$17.00</p>", '$17.00</p><del class="was">$21.00</del>')
    later = read(sale, read(cards()).signature)
    assert later.reused
    assert [record["old_price"] for record in later.records] == [None, Decimal(21), None, None]
    assert read(sale, later.signature).reading.inference is None


@pytest.mark.parametrize(
    "redesigned",
    [
        cards().replace('class="', 'class="x-'),
        f"<section>{cards()}</section>",
        each(
            '<div class="grid"><div class="card"><h3 class="name">{}</h3>'
            '<h2>{}</h2><p class="price">${}</p></div></div>',
            [9021, 5530, 1187, 4402],
            NAMES,
            PRICES,
        ),
    ],
    ids=["classes renamed", "a wrapper added", "a code where the name was"],
)
def test_a_redesign_is_inferred_anew(redesigned):
    later = read(redesigned, read(cards()).signature)
    assert not later.reused
    assert "no longer fits" in later.reason
    assert values(later) == zipped(NAMES, PRICES)


@pytest.mark.parametrize(
    "tags", [{}, {"table": "section", "tr": "div", "td": "span", "th": "b"}], ids=["table", "divs"]
)
def test_columns_swapped_under_their_headers(tags):
    def shown(*lines):
        html = table(*lines)
        for old, new in tags.items():
            html = html.replace(f"<{old}>", f"<{new}>").replace(f"</{old}>", f"</{new}>")
        return html

    spec = {"attributes": {"name": "string", "width": "int", "height": "int"}}
    widths, heights = [30, 16, 42, 35], [22, 9, 3, 1]
    first = read(shown(("Name", "Width", "Height"), *zipped(NAMES, widths, heights)), spec=spec)
    later = read(shown(("Name", "Height", "Width"), *zipped(NAMES, heights, widths)), first.signature, spec)
    assert not later.reused
    assert later.records == first.records != []


def test_the_fitting_one_of_several_signatures_is_used():
    listed = table(("Name", "Price"), *zipped(NAMES, PRICES))
    signatures = [read(listed).signature, read(cards()).signature]
    assert read(cards(HEADLINES), signatures).signature == signatures[1]


def test_another_specs_signature_is_not_used():
    assert not read(cards(), read(cards()).signature, {"attributes": PRODUCT}).reused


def test_format_1_still_opens_whole():
    signature = Signature.from_dict(STORED)
    assert signature.to_dict() == STORED
    later = read(cards(), signature)
    assert later.reused
    assert values(later) == zipped(NAMES, PRICES)


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="format 3"):
        Signature.from_dict({**STORED, "version": 3})


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([None, -1, 0, 2.5, "", "x", "[", [], ["x"], {}, {"x": 1}, True]))
def test_a_damaged_signature_is_refused_or_harmless(data, junk):
    damaged = json.loads(json.dumps(STORED))
    holder, key = data.draw(st.sampled_from(list(_places(damaged))))
    holder[key] = junk
    try:
        signature = Signature.from_dict(damaged)
    except ValueError:
        return
    assert values(read(cards(), signature)) == zipped(NAMES, PRICES)


def test_a_number_whose_selector_has_lost_its_cuts_is_inferred_again():
    damaged = json.loads(json.dumps(STORED))
    damaged["templates"][0]["values"]["price"][0]["cuts"] = []
    assert values(read(cards(), Signature.from_dict(damaged))) == zipped(NAMES, PRICES)


def test_opening_and_applying_a_signature_imports_no_inference():
    script = (
        "import json, sys; from model_scraper import Signature; import model_scraper.signature.checking;"
        "Signature.from_dict(json.load(sys.stdin)); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], input=json.dumps(STORED), text=True)
    assert "model_scraper.signature.rows" in loaded.split()
    assert not {"numpy", "model_scraper.records"} & set(loaded.split())


@pytest.mark.parametrize("shape", SHAPES)
def test_a_stored_signature_reads_its_own_page_alike_and_stays_as_it_is(shape):
    case = generate(1, shape)
    first = analyze(case.html, case.spec, case.url)
    stored = Signature.from_dict(json.loads(json.dumps(first.signature.to_dict())))
    again = analyze(case.html, case.spec, case.url, stored)
    assert again.reused and again.records == first.records
    assert again.signature == stored == first.signature
