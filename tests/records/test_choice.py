"""What the model must get right on any page: names that settle, absent attributes, and its own doubt."""

import warnings

import pytest

from model_scraper import ExtractionWarning, analyze, extract
from tests.records.pages import HEADLINES, NAMES, PRICES, PRODUCT, URL, cards, each, page, rows, table, zipped


def test_a_header_that_is_the_name_settles_a_mostly_empty_column():
    notes = ["", "Ask at the desk", "", ""]
    main = table(("Item", "Description", "Remark"), *zip(NAMES, HEADLINES, notes, strict=True))
    assert rows(main, {"item": "string", "remark": "string?"}) == zipped(
        NAMES, [note or None for note in notes]
    )


def test_an_attribute_that_the_page_lacks_is_null():
    main = '<div class="bar"><a class="button" href="/new">New product</a></div>' + cards()
    found = rows(main, PRODUCT | {"rating": "float?", "supplier": "string?"})
    assert found == [(name, price, None, None) for name, price in zipped(NAMES, PRICES)]


def test_a_field_that_is_a_link_in_some_records_and_text_in_others():
    authors = ["Mira Stone", "Owen Field", "Lena Brook", "Hugo Marsh"]
    shown = [f'<a href="/u/{n}">{name}</a>' if n % 2 else name for n, name in enumerate(authors)]
    main = each('<article><h2>{0}</h2><p class="author">{1}</p></article>', HEADLINES, shown)
    assert rows(main, {"title": "string", "author": "string"}) == zipped(HEADLINES, authors)


def test_a_table_with_two_records_in_each_row():
    lines = [(NAMES[n], f"${PRICES[n]}", NAMES[n + 1], f"${PRICES[n + 1]}") for n in (0, 2)]
    assert rows(table(("Name", "Price", "Name", "Price"), *lines), PRODUCT) == zipped(NAMES, PRICES)


def test_paragraphs_without_a_wrapper_are_one_text():
    texts = [
        [
            f"{headline}, as the parish council heard at its meeting on day {n} of the week."
            for n in range(1 + at % 3)
        ]
        for at, headline in enumerate(HEADLINES)
    ]
    authors = ["Mira Stone", "Owen Field", "Lena Brook", "Hugo Marsh"]
    main = each('<div class="comment"><cite>{0}</cite><p>{1}</p></div>', authors, map("</p><p>".join, texts))
    assert rows(main, {"author": "string", "text": "string"}) == zipped(authors, map(" ".join, texts))


def test_a_value_far_into_a_large_record():
    filler = "".join(f'<div class="f{n}"><span>part {n}</span></div>' for n in range(650))
    main = each('<div class="card"><h3>{0}</h3>' + filler + '<p class="price">${1}</p></div>', NAMES, PRICES)
    assert rows(main, PRODUCT) == zipped(NAMES, PRICES)


def test_each_attribute_has_a_probability_that_its_level_follows():
    analysis = analyze(page(cards()), {"attributes": PRODUCT}, URL)
    assert analysis.attribute_confidence == {"name": "sure", "price": "sure"}
    assert all(0.9 <= probability <= 1 for probability in analysis.attribute_probability.values())
    again = analyze(page(cards()), {"attributes": PRODUCT}, URL, analysis.signature)
    assert again.attribute_probability == analysis.attribute_probability


def test_extract_warns_of_entries_left_out_and_is_silent_when_all_is_well():
    unpriced = cards().replace(f"${PRICES[1]}", "Ask us")
    with pytest.warns(ExtractionWarning, match="1 skipped for having no `price`"):
        assert len(extract(page(unpriced), {"attributes": PRODUCT})) == 3
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(extract(page(cards()), {"attributes": PRODUCT})) == 4
