"""Release 0.1 counted every numeral on its own, and its signatures still do."""

from datetime import date

import pytest

from model_scraper import Signature, Spec, analyze

BOATS = ("Wren", "Grey Heron", "Little Auk", "Curlew")


def read(text, key, kind, cut):
    """The value that a signature with this one operation gives."""
    html = "<ul>" + "".join(f"<li><b>{name}</b><p>{text}</p></li>" for name in BOATS) + "</ul>"
    spec = Spec.load(f"name,{key}:{kind}")
    values = {"name": [{"at": ["path", "b[1]"]}], key: [{"at": ["path", "p[1]"], "cuts": [cut]}]}
    stored = {
        "version": 1,
        "spec": spec.fingerprint,
        "templates": [{"records": [{"path": "html > body > ul > li"}], "values": values}],
        "learnt": {"confidence": "sure", "complete": 1.0, "attributes": {}, "markup": ""},
    }
    analysis = analyze(html, spec, signature=Signature.from_dict(stored))
    assert analysis.reused
    return analysis.records[0][key]


@pytest.mark.parametrize(
    ("text", "key", "kind", "old", "then", "new", "now"),
    [
        ("1 h 10 min", "hours", "float", ["number", 0], 1, ["nth number", 0], pytest.approx(7 / 6)),
        ("1 h 10 min, 4 oars", "minutes", "int", ["number", 1], 10, ["nth number", 0], 70),
        ("1 h 10 min, 4 oars", "oars", "int", ["number", 2], 4, ["nth number", 1], 4),
        ("★★★★☆ (31)", "reviews", "int", ["number", 0], 31, ["nth number", 1], 31),
        ("3 1/2, 8", "sizes", "float[]", ["each number"], [3, 1, 2, 8], ["every number"], [3.5, 8]),
        (
            "5, 12 and 19 May 2027",
            "day",
            "date",
            ["date", 1],
            date(2027, 5, 19),
            ["nth date", 2],
            date(2027, 5, 19),
        ),
    ],
)
def test_an_old_operation_gives_what_it_gave(text, key, kind, old, then, new, now):
    assert read(text, key, kind, old) == then
    assert read(text, key, kind, new) == now


def test_a_word_finds_its_numeral_inside_a_sum():
    assert read("1 h 10 min", "minutes", "int", ["by word", "number", "after", "min"]) == 10
