"""Signatures between runs, and confidence."""

import json
import shutil
from pathlib import Path

import pytest

from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.state import signature_file
from tests.crawl.offline import Offline
from tests.support.crawl import crawl
from tests.support.shops import SPEC, listing, page, products

RATES = {"attributes": {"currency": {"regexes": ["^[A-Z]{3}$"]}, "buy": "float", "sell": "float"}}
ROWS = [
    {"currency": code, "buy": buy, "sell": round(buy * 1.04, 2)}
    for code, buy in [
        ("USD", 22.15),
        ("EUR", 24.61),
        ("GBP", 28.37),
        ("CHF", 25.93),
        ("CAD", 16.42),
        ("AUD", 14.78),
    ]
]


def rates(style="rate", wrapped=False, columns=("currency", "buy", "sell")):
    def cell(value):
        return f"<span>{value}</span>" if wrapped else value

    head = "".join(f"<th>{name.title()}</th>" for name in columns)
    cells = ("".join(f'<td class="{style}-cell">{cell(row[name])}</td>' for name in columns) for row in ROWS)
    rows = "".join(f'<tr class="{style}-row">{row}</tr>' for row in cells)
    table = f'<table class="{style}s"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    return page(f'<div class="panel"><div>{table}</div></div>' if wrapped else table)


def test_a_site_is_learnt_and_then_redesigned_three_ways(tmp_path, site):
    file = tmp_path / "signatures.json"

    def visit(html, **settings):
        site.routes["/rates"] = html
        before = file.read_bytes() if file.exists() else None
        result = crawl(tmp_path, spec=RATES, url=site.url("/rates"), signatures=file, settings=settings)
        result.file_changed = file.read_bytes() != before
        return result

    learnt, again = visit(rates()), visit(rates())
    assert learnt.items == again.items == ROWS
    assert (learnt.stat("signatures/learnt"), again.stat("signatures/reused"), again.file_changed) == (
        1,
        1,
        False,
    )

    swapped = rates("fx", wrapped=True, columns=("currency", "sell", "buy"))
    warned = []
    for html in (rates("fx"), rates("fx", wrapped=True), swapped):
        result = visit(html)
        assert result.items == ROWS
        assert result.file_changed == ("has changed" in result.log) == bool(result.stat("signatures/changed"))
        warned.append(result.file_changed)
    assert any(warned)
    (templates,) = json.loads(file.read_text())["sites"].values()
    assert [template["pages"] for template in templates] == [["/rates"]]

    cards = "".join(
        f"<li><b>{r['currency']}</b><p>Buy: <i>{r['buy']}</i></p><p>Sell: <i>{r['sell']}</i></p></li>"
        for r in ROWS
    )
    pinned = visit(page(f"<ul>{cards}</ul>"), MODEL_SCRAPER_STRICT_SIGNATURES=True)
    assert (pinned.items, pinned.file_changed, pinned.stat("stop/signature_changed")) == ([], False, 1)
    assert "ERROR: No records on" in pinned.log


def run(file, pages, spec=SPEC):
    """Read these start pages, given as URL -> layout, and give the counts of signatures."""
    with Offline(spec, SIGNATURES=file) as spider:
        for number, (url, layout) in enumerate(pages.items()):
            assert len(spider.records(url, page(listing(products(6, 10 * number), layout)))) == 6
    return spider.counts("signatures/")


def test_each_template_of_a_site_keeps_its_own(tmp_path):
    file = tmp_path / "signatures.json"
    assert run(file, {"https://a.example/grid": 0, "https://a.example/more": 0}) == {"learnt": 1, "reused": 1}
    assert run(file, {"https://a.example/table": 3}) == {"learnt": 1}
    assert run(file, {"https://a.example/table": 3, "https://a.example/grid": 0}) == {"reused": 2}
    templates = json.loads(file.read_text())["sites"]["a.example"]
    assert [template["pages"] for template in templates] == [["/grid", "/more"], ["/table"]]


def test_a_start_page_with_todays_date_is_the_same_page(tmp_path):
    run(tmp_path / "s.json", {"https://a.example/2026-03-01": 0})
    assert run(tmp_path / "s.json", {"https://a.example/2026-03-02": 3}) == {"changed": 1}


def test_a_spec_changed_for_one_site_leaves_the_others(tmp_path):
    pages = {"https://a.example/": 0, "https://b.example/": 0}
    run(tmp_path / "s.json", pages)
    mended = {**SPEC, "sites": {"b.example": {"attributes": {"name": {"css": "h2"}}}}}
    assert run(tmp_path / "s.json", pages, mended) == {"reused": 1, "learnt": 1}


def test_jobs_that_overlap_keep_each_others_signatures(tmp_path):
    file = tmp_path / "s.json"
    run(file, {"https://a.example/": 0})
    with Offline(SPEC, SIGNATURES=file) as slow:
        slow.records("https://b.example/", page(listing(products(6), 1)))
        assert run(file, {"https://a.example/": 3}) == {"changed": 1}
    assert run(file, {"https://a.example/": 3, "https://b.example/": 1}) == {"reused": 2}
    assert len(json.loads(file.read_text())["sites"]["a.example"]) == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"format": "model-scraper signatures", "version": 1, "sites": {"a', "Unterminated"),
        ('{"format": "model-scraper signatures", "version": 99, "sites": {}}', "newer"),
        ('{"format": "model-scraper signatures", "version": 1, "sites": {"a": [{"pages": []}]}}', "damaged"),
        ('{"format": "model-scraper signatures", "version": 1, "sites": []}', "damaged"),
        (json.dumps(SPEC), "other kind of file"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left(tmp_path, content, words):
    file = tmp_path / "s.json"
    file.write_text(content)
    with pytest.raises(SetupError, match=words):
        run(file, {"https://a.example/": 0})
    with pytest.raises(SetupError):
        signature_file.update(file, dict.clear)
    assert file.read_text() == content


def test_a_file_of_format_1_opens_whole(tmp_path):
    """The fixture stands for users' files, so it is never written anew."""
    frozen = Path(__file__).with_name("signatures-format-1.json")
    file = Path(shutil.copy(frozen, tmp_path))
    opened = {site: [t.to_dict() for t in found] for site, found in signature_file.read(file).items()}
    assert json.loads(json.dumps(opened)) == json.loads(frozen.read_bytes())["sites"]
    pages = {"https://a.example/grid": 0, "https://a.example/table": 3, "https://b.example/": 1}
    assert run(file, pages) == {"reused": 3}
