"""Start pages as people type them, and lists of them as people save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model_scraper.crawl.addresses import check_list, read_list, start_url
from model_scraper.crawl.errors import SetupError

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


@pytest.mark.parametrize(("content", "words"), [(None, "cannot be read"), (b"url\n\n", "no start page")])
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
