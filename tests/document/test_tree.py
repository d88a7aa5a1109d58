import pytest

from model_scraper import Signature, analyze, extract
from model_scraper.document import Document

TEAS = [
    ("Assam Gold", "7.40"),
    ("Jade Oolong", "11.90"),
    ("Smoked Lapsang", "6.25"),
    ("White Peony", "14.10"),
]


def listing(around, record, teas=TEAS):
    return around.format("".join(record.format(*tea) for tea in teas))


@pytest.mark.parametrize("copies", [1, 150])
@pytest.mark.parametrize(
    ("around", "record"),
    [
        ("<ul>{}</ul>", "<li><a href=/t>{}</a><div class=price>${}</li>"),
        ("<ul>{}</ul>", "<li><a href=/t>{}</a> <span class=price>${}"),
        ("<main>{}</main>", "<article><h3>{}</h3><div class=price>${}</article>"),
        ("<main>{}</main>", "<p><a href=/t>{}</a> <span class=price>${}"),
        ("<table>{}</table>", "<tr><td><font>{}<td><font>${}"),
        ("<table>{}</table>", "<tr><td><em>{}<td><em>${}</tr>"),
        ("<svg><path d=M1><ul>{}</ul>", "<li><a href=/t>{}</a> <span class=price>${}</span></li>"),
    ],
)
def test_what_is_left_open_in_a_record_ends_with_it(around, record, copies):
    teas = [(f"{name} no{copy}", price) for copy in range(copies) for name, price in TEAS]
    records = extract(listing(around, record, teas), "name,price:price")
    assert [(r["name"], str(r["price"])) for r in records] == teas


@pytest.mark.parametrize("around", ["<table>{}</table>", "<table><tbody>{}</tbody></table>"])
def test_one_signature_reads_a_sound_page_and_a_broken_one(around):
    sound = analyze(listing(around, "<tr><td><font>{}</font><td><font>${}</font>"), "name,price:price")
    broken = listing(around, "<tr><td><font>{}<td><font>${}")
    again = analyze(broken, "name,price:price", signature=sound.signature)
    assert again.reused and again.records == sound.records


def test_a_signature_from_before_a_page_was_mended_still_reads_it():
    goods = listing("<ol>{}</ol>", "<li><a href=/t>{}</a> <span class=price>${}</span></li>")
    html = f"<ul><li><div>Teas</li><li>Pots</li></ul>{goods}"
    learnt = analyze(Document.of(html).unmended, "name,price:price")
    stored = Signature.from_dict(learnt.signature.to_dict() | {"version": 1})
    assert analyze(html, "name,price:price", signature=stored).reused


def test_formatting_that_a_browser_would_repeat_without_end_is_left_as_it_is():
    html = "<ul>" + "".join(f"<li><font color={n}>x</li>" for n in range(3000)) + "<li><span>a<li>b"
    assert len(Document.of(html).nodes) < 7000


def test_a_superscript_never_joins_its_number():
    assert Document.of("10<sup>6</sup> 10<sup>-3</sup> 1<sup>st</sup>").text.split() == [
        *("10", "6", "10", "-3", "1st")
    ]


def test_a_signature_of_the_first_format_reads_rows_that_were_left_open():
    sound = analyze(listing("<table>{}</table>", "<tr><td>{}<td>${}"), "name,price:price")
    stored = Signature.from_dict(sound.signature.to_dict() | {"version": 1})
    again = analyze(
        listing("<table>{}</table>", "<tr><td>{}<td>${}<font>"), "name,price:price", signature=stored
    )
    assert again.reused and again.records == sound.records
