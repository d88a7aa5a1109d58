"""A value that a page lacks is null, and is found again on the site's pages that have it."""

import pytest

from model_scraper import analyze_detail

URL = "https://site.example/item/7"
TEXT = "<p>The gate by the north field sticks in wet weather, and has to be lifted before it will swing.</p>"


def read(body, signature=None, **attributes):
    html = f"<title>Mend the gate</title><main><h1>Mend the gate</h1>{body}</main>"
    return analyze_detail(html, {"attributes": {"title": "string", **attributes}}, URL, signature)


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ("<option value=''><option>Fences<option>Roofs", None),
        ("<option>Fences<option selected>Roofs", "Roofs"),
    ],
)
def test_an_option_that_is_not_chosen_is_no_value(options, value):
    form = f"<form><label>Category</label><select name=category>{options}</select></form>"
    assert read(TEXT + form, category="string?").record["category"] == value


def test_a_post_s_category_is_not_also_its_tags():
    body = TEXT + '<div class="category terms"><a rel="tag" href="/category/farm/">Farm</a></div>'
    record = read(body, category="string", tags="string[]?").record
    assert (record["category"], record["tags"]) == ("Farm", [])


def test_the_only_size_is_also_the_sizes():
    body = TEXT + "<dl><dt>Sizes<dd>Large</dl>"
    record = read(body, size="string?", sizes="string[]?").record
    assert (record["size"], record["sizes"]) == ("Large", ["Large"])


@pytest.mark.parametrize("name", ["note", "message", "comment"])
@pytest.mark.parametrize("other", ["stats-summary", "info-text"])
def test_a_neighbour_does_not_stand_in_for_a_blank_place(name, other):
    body = (
        f'<div class="job-{name}"></div><a href="/log">Log</a><div class="{other}">Printed on request</div>'
    )
    assert read(body, **{name: "string?"}).record[name] is None


def test_an_icon_is_no_blank_place():
    body = TEXT + '<div><div class="icon-location"></div><span>Leeds</span></div>'
    assert read(body, location="string?").record["location"] == "Leeds"


@pytest.mark.parametrize(
    ("place", "blank", "filled", "key", "kind", "value"),
    [
        ("<h3 class='comments'>{}</h3>", "One reply", "3 replies", "comments", "int?", 3),
        ("<div><div>Hours:</div><div>{}</div></div>", "-", "12", "hours", "int?", 12),
    ],
)
def test_a_place_that_was_blank_is_read_once_it_is_filled(place, blank, filled, key, kind, value):
    place = place.replace("{}", "{} " + "about the gate by the north field, " * 2 * (key == "comments"))
    first = read(TEXT + place.format(blank), **{key: kind})
    assert first.record[key] is None and first.signature
    assert read(TEXT + place.format(filled), first.signature, **{key: kind}).record[key] == value
