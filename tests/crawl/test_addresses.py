"""Start pages as people type them, and lists of them as people save them."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.crawl.addresses import start_url
from model_scraper.crawl.errors import SetupError
from model_scraper.crawl.url_lists import check_list, read_list

A, B = "https://a.example/list?ids=1,2;3", "https://b.example/caf%C3%A9"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://shop.example/a\n", "https://shop.example/a"),
        ("<https://shop.example/a>", "https://shop.example/a"),
        ("www.shop.example/a?b=1", "https://www.shop.example/a?b=1"),
        ("localhost:8000/a", "http://localhost:8000/a"),
        ("https://shop.example/two words", "https://shop.example/two%20words"),
    ],
)
def test_an_address(typed, url):
    assert start_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["missing.html", "ftp://a.example/", "https://", "http://[1", "two words", "a\0b"]
)
def test_what_is_no_address(typed):
    with pytest.raises(SetupError):
        start_url(typed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "{a}\n{b}",
        "{a}\r\n\r\n  {b}  \r\n",
        "{a}\r{b}\r",
        "# shops\n{a}  # the first\n// and\n{b}\n",
        'url\n"{a}"\n"{b}"\n',
        "My shops\n\n- {a}\n- {b}\n",
        "{a},\n{b};;\n,,\n",
        "Shop\tAddress\nA Ltd.\t{a}\nCafé\t{b}\n",
        'name,url,note\n"A, Ltd","{a}",x\nCafé,{b},y\n',
        'Shops, 2026\n\nurl;note\n"{a}";x\n{b};y\n',
        'A,"{a}",x\nCafé,{b},y\n',
        'No.;URL;Seen 1/2\n1;"{a}";x\n2;{b};y\n',
        "{a}\nb.example/café\n",
    ],
)
def test_a_list_as_people_save_it(tmp_path, text, encoding):
    file = tmp_path / "urls.txt"
    file.write_bytes(text.format(a=A, b="https://b.example/café").encode(encoding))
    assert list(read_list(file)) == [A, B]


def read(folder, text, name="urls.txt"):
    """Each URL, and the number of each line that is warned of."""
    (folder / name).write_text(text, "utf-8")
    entries = read_list(folder / name)
    return [e if isinstance(e, str) else int(re.search(r", line (\d+):", str(e))[1]) for e in entries]


C, D = "https://c.example/", "https://d.example/x"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (f"{A} {C};{D}\n{C}, {D}", [A, C, D, C, D]),
        (f'"{A}","{C}"', [A, C]),
        (f"{C}?q=brass lamp", [f"{C}?q=brass%20lamp"]),
        (f"Lamps; spring, 2026\n{A}", [A]),
        (f"url\n{A}", [A]),
        (f"{C}go?to={D}\nc.example/go?to={D}", [f"{C}go?to={D}"] * 2),
        (f"{C}#top\n1. [Shop]({D})", [f"{C}#top", D]),
        (f"{C}?q={'a' * 9000}", [f"{C}?q={'a' * 9000}"]),
        (f"{C}?q={'a' * 200_000}\n{D}", [1, D]),
        (f"{A},{C}\n{D}", [1, D]),
        (f"//c.example/x\n{D}", [1, D]),
        (f"name,url\nA,{A}\nD,{D}\nE,\nF,soon", [2, D, 4, 5]),
        (f"A,{A}\nD,{D}", [1, D]),
        (f'name,url\nC,{C}\n"D,{D}\nE,{D}', [C, 3, 3]),
        (f'name,url\n"two\nlines","{A}"\nE,', [A, 4]),
        (f"image url,url\n{C}a.png,{C}\n{C}b.png,{D}", [C, 2, D]),
        (f"shop;site\nC;c.example/\nd.example;{D}", [C, D]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_every_url_is_read_as_written_or_its_line_is_named(tmp_path, text, entries):
    assert read(tmp_path, text) == entries


def test_a_csv_file_needs_no_heading(tmp_path):
    assert read(tmp_path, f"{C},Lamps\n{D},Rugs", "urls.csv") == [C, D]
    assert read(tmp_path, f"{A}\n{D}", "urls.csv") == [A, D]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.tuples(st.text('ab ,;"é'), st.text("ab1,;=&?/")), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([1, -1]),
)
def test_any_table_that_csv_writes_gives_its_urls(tmp_path_factory, rows, delimiter, order):
    rows = [(name, C + path) for name, path in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(row[::order] for row in [("name", "url"), *rows])
    assert read(tmp_path_factory.getbasetemp(), text.getvalue()) == [start_url(url) for _, url in rows]


@pytest.mark.parametrize("note", ['"two\nlines"', '5" nails'])
def test_a_lone_quotation_mark_in_a_row_is_no_part_of_its_address(tmp_path, note):
    (tmp_path / "urls.csv").write_text(f"url,note\n{B},{note}\n")
    assert [entry for entry in read_list(tmp_path / "urls.csv") if isinstance(entry, str)] == [B]


def test_a_bad_line_is_named_and_costs_only_itself(tmp_path):
    (tmp_path / "saved page.html").write_text("")
    (tmp_path / "urls.txt").write_bytes(
        b"htp:/a.example\nsaved page.html\nnonsense\nhttps://b.example/caf\xe9\n"
    )
    typo, saved, nonsense, undecodable = read_list(tmp_path / "urls.txt")
    assert saved == (tmp_path / "saved page.html").as_uri()
    assert "line 1" in str(typo) and "line 3" in str(nonsense) and "UTF-8" in str(undecodable)


@pytest.mark.parametrize(("content", "words"), [(None, "cannot be read"), (b"url\n\n", "has no URL")])
def test_a_useless_list_is_refused(tmp_path, content, words):
    if content:
        (tmp_path / "urls.txt").write_bytes(content)
    with pytest.raises(SetupError, match=words):
        check_list(tmp_path / "urls.txt")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.sampled_from([b"http://", b"a.example", b"\n", b",", b'"', b"[", b":", b"~"])
        | st.binary(max_size=4)
    )
)
def test_any_bytes_give_addresses_or_reasons(tmp_path_factory, pieces):
    file = tmp_path_factory.getbasetemp() / "odd-urls.txt"
    file.write_bytes(b"".join(pieces))
    assert all(isinstance(entry, SetupError) or entry.startswith("http") for entry in read_list(file))
