import pytest

from model_scraper.document import Document
from model_scraper.document.embedded import framework_state, json_ld


def outline(html):
    return Document.of(html)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p> one\n two </p><p>three</p>", "one two\nthree"),
        ("<b>Py</b><em>thon</em>", "Python"),
        ("<span>Leeds</span><span>York</span>", "Leeds\tYork"),
        ("<b>3</b> <b>120</b>", "3\t120"),
        ("<span>$</span><span>5</span>", "$5"),
        ("a<span hidden>b</span><i class=sr-only>c</i><script>d</script>e", "ae"),
        ('<p class="hidden md:block">shown</p><p class="md:hidden">copy</p>', "shown"),
        ("Oslo<sup><a href=#n>[4]</a></sup>", "Oslo"),
        ("<pre>a  b\nc</pre>", "a b\nc"),
        ("soft\u00adware", "software"),
        ("<p>a</p></body></html><p>b</p>", "a\nb"),
        ('<body style="display:none">a', "a"),
    ],
)
def test_the_text_that_a_reader_sees(html, text):
    assert outline(html).root.flow.text == text


def test_hidden_text_is_kept_apart():
    assert [node.text for node in outline("<p>a<b hidden>b <i>c</i></b></p>").nodes if node.tag in "pb"] == [
        "a",
        "b c",
    ]


def test_a_grid_repeats_spanning_cells_and_finds_a_header_of_plain_cells():
    html = "<table><tr><td>Pier<td>Depth<tr><td rowspan=2>North<td>4<tr><td>6<tr><td colspan=2>Closed</table>"
    grid = outline(html).grids[0]
    assert grid.headers == (("Pier",), ("Depth",))
    assert [[cell.text for cell in grid.slots[row]] for row in grid.body()] == [
        ["North", "4"],
        ["North", "6"],
    ]


def test_embedded_json_that_is_damaged_is_passed_over():
    root = Document.of(
        '<script type="application/ld+json">{"@graph": [{"a": 1}]}</script>'
        '<script type="application/ld+json">{oops</script><script>var state = {"b": 2}; go()</script>'
    ).tree
    assert json_ld(root)[1:] == [{"a": 1}]
    assert list(framework_state(root)) == [{"b": 2}]


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("a\n.html", "https://x.example/d/a.html"),
        ("\\p\\1?q=\\", "https://x.example/p/1?q=\\"),
        ("file:///etc/hosts", None),
        ("http://[x", None),
    ],
)
def test_links(href, expected):
    assert Document.of("<base href=/d/>", "https://x.example/").absolute(href) == expected


def test_a_frame_has_its_own_base():
    page = Document.of(
        '<div data-ms-base="https://f.example/in/"><a href=b>x</a></div>', "https://x.example/"
    )
    assert page.absolute("b", page.tree.find(".//a")) == "https://f.example/in/b"
