import pytest

from model_scraper import next_page

URL = "https://club.example/members"
NAMES = ["Ines Vale", "Tom Reed", "Ada Stone", "Per Holm"]


@pytest.mark.parametrize("pager", ["", '<p><a href="?after=d4">Next</a></p>'])
@pytest.mark.parametrize(
    ("around", "record"),
    [
        ("<table>{}</table>", '<tr><td><a href="/members/{0}">{0}</a><td>{1}<td>1'),
        (
            "<ul>{}</ul>",
            '<li><b>{1}</b> <span>1 <a href="?t={0}&page=2">2</a> <a href="?t={0}&page=3">3</a></span>',
        ),
        ("<div>{}</div>", '<div><h3>{1}</h3><a class="more" href="/members/{0}">Next ›</a></div>'),
    ],
)
def test_no_record_is_a_pager(around, record, pager):
    html = around.format("".join(record.format(*entry) for entry in enumerate(NAMES, 1))) + pager
    assert next_page(html, URL) == (f"{URL}?after=d4" if pager else None)


def test_a_pager_in_the_last_row_of_the_table_is_no_record():
    rows = "".join(f'<tr><td><a href="/m/{name[:3]}">{name}</a><td>Rower' for name in NAMES)
    html = f'<table>{rows}<tr><td><a href="?p=2">Next</a><td>Page 1 of 3</table>'
    assert next_page(html, URL) == f"{URL}?p=2"


@pytest.mark.parametrize(
    ("here", "back", "position", "on", "expected"),
    [
        ("?p=2", "?p=1", "2 / 5", "?p=3", "?p=3"),
        ("/2", "/1", "Seite 2 von 5", "/3", "/3"),
        ("?start=20", "?start=0", "2 of 5", "?start=40", "?start=40"),
        ("?p=5", "?p=4", "5 of 5", "?p=6", None),
    ],
)
def test_wordless_arrows_beside_a_position(here, back, position, on, expected):
    html = f"<i>{position}</i>".join(f'<a href="{URL}{to}"><svg></svg></a>' for to in (back, on))
    assert next_page(html, URL + here) == (expected and URL + expected)


@pytest.mark.parametrize("moment", ["2026-03-07+08:40:00", "2026-03-07T08:40Z", "20260307084000"])
@pytest.mark.parametrize("query", ["", "?b=2026-04-01+10:00:00"])
def test_a_log_goes_on_from_a_time_and_never_upwards(moment, query):
    up, down = '<a href="?a=2026-04-01+10:00:00">More ↑</a>', f'<a href="?b={moment}">More ↓</a>'
    assert next_page(f"{up}<p>Entries</p>{down}", URL + query) == f"{URL}?b={moment}"
    assert next_page(f"{up}<p>Entries</p>", URL + query) is None


def test_more_of_another_day_is_no_next_page():
    assert next_page('<a href="?date=2026-03-08T06:00">More</a>', f"{URL}?date=2026-03-07T06:00") is None
