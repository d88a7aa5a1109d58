"""Each ready spec on a small page of its kind. The demo shop does the same for eshop."""

from datetime import date

import pytest

from model_scraper import extract

PAGE = """<html lang="en"><body>
<nav><a href="/">Home</a> <a href="/about">About us</a> <a href="/contact">Contact</a></nav>
<main>{}</main></body></html>"""

# fmt: off
CASES = {
    "news": (
        "<section>{}</section>",
        '<article><h2><a href="{1}">{0}</a></h2><p>{2}</p>'
        '<span>By {3}</span> <time>{4:%d %B %Y}</time></article>',
        [
            ("Harbour bridge reopens after repairs", "https://a.example/bridge",
             "Traffic crossed again on Monday, a week earlier than the council had planned.",
             "Ida Marsh", date(2026, 3, 2)),
            ("Library extends its evening hours", "https://a.example/library",
             "Students asked for later closing, and the trial will run until the summer.",
             "Tom Okafor", date(2026, 3, 1)),
            ("Late frost threatens the apple crop", "https://a.example/frost",
             "Growers in the valley lit fires through the night to save the blossom.",
             "Lena Ruiz", date(2026, 2, 27)),
        ],
    ),
    "football": (
        "<table>{}</table>",
        "<tr><td>{4}</td><td>{0}</td><td>{2} - {3}</td><td>{1}</td></tr>",
        [
            ("Northbridge", "Elm Rovers", 2, 1, "15:00"),
            ("Port Albion", "Kingsmere", 0, 0, "15:00"),
            ("Redhill Town", "Wexcombe United", 1, 4, "17:30"),
        ],
    ),
    "rates": (
        "<table><tr><th>Currency</th><th>Ask</th><th>Bid</th></tr>{}</table>",
        "<tr><td>{0}</td><td>{2}</td><td>{1}</td></tr>",
        [("USD", 1.0712, 1.1034), ("GBP", 0.8421, 0.8731), ("CHF", 0.9311, 0.9655)],
    ),
    "jobs": (
        "<ul>{}</ul>",
        '<li><h3><a href="{5}">{0}</a></h3><p class="employer">{1}</p>'
        '<p>{2}</p><p>{3}</p><p>Posted {4}</p></li>',
        [
            ("Senior Data Engineer", "Larkspur Ltd", "Leeds", "£60,000 a year",
             date(2026, 3, 2), "https://a.example/job/1"),
            ("Night Shift Baker", "Crust & Crumb", "Bristol", "£13.50 an hour",
             date(2026, 3, 1), "https://a.example/job/2"),
            ("Veterinary Nurse", "Oakfield Clinic", "Glasgow", "£28,500 a year",
             date(2026, 2, 20), "https://a.example/job/3"),
        ],
    ),
    "colors": (
        "<table>{}</table>",
        '<tr><td style="background: {1}"></td><td>{0}</td><td>{1}</td></tr>',
        [("Alice Blue", "#F0F8FF"), ("Coral", "#FF7F50"), ("Dim Gray", "#696969")],
    ),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_a_ready_spec_reads_a_page_of_its_kind(name):
    outer, template, rows = CASES[name]
    page = PAGE.format(outer.format("".join(template.format(*row) for row in rows)))
    assert [tuple(record.values()) for record in extract(page, name, url="https://a.example/")] == rows
