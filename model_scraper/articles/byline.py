"""Who wrote an article and when: as the page declares it, else as it stands near the text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from itertools import chain

from model_scraper.articles.body import Body
from model_scraper.articles.layout import Block
from model_scraper.articles.metadata import Declared
from model_scraper.articles.phrases import is_byline, without_by
from model_scraper.articles.survey import Survey
from model_scraper.articles.vocabulary import AUTHOR_NAMES
from model_scraper.document import Document, Element
from model_scraper.document.tree import text_in
from model_scraper.values.forms import MODERN_YEAR

_AUTHOR_NAME = re.compile(AUTHOR_NAMES, re.IGNORECASE)
_AFTER_NAME = re.compile(
    r"\s*[|·•@(]|\s[-–—/]\s|,?\s+(?:on|in|[Pp]ublished|[Uu]pdated|[Pp]osted)\b|,?\s*\S*\s*\d"
)
_ISO_DATE = re.compile(rf"\s*({MODERN_YEAR})[-/]?(\d\d)[-/]?(\d\d)(?!\d)")
_PATH_DATE = re.compile(rf".*?/({MODERN_YEAR})[-/](\d\d?)[-/](\d\d?)[-/]")
_YEAR = re.compile(MODERN_YEAR)
_EARLIEST_YEAR = 1900  # templates write an unset date as year 1
_NEARBY = 12  # blocks


def author_of(metadata: Declared, body: Body | None) -> str | None:
    declared = (name for text in metadata.authors if (name := _name_in(text)))
    shown = (
        name for text in _bylines(body) if (name := _name_in(_AFTER_NAME.split(text[:200], maxsplit=1)[0]))
    )
    return next(declared, None) or next(shown, None)


def date_of(survey: Survey, body: Body | None) -> date | None:
    """The day as the publisher states it, in the publisher's time zone."""
    declared = survey.metadata.dates
    stamps = (element.get("datetime", "") for element in _elements_near(body))
    shown = (block.text for block in _blocks_near(body) if _YEAR.search(block.text))
    days = chain(
        (_matched(_ISO_DATE, text) or _written_date(text, survey.page) for text in declared),
        (_matched(_ISO_DATE, stamp) for stamp in stamps),
        (_matched(_PATH_DATE, url) for url in [survey.metadata.url]),
        (_written_date(text, survey.page) for text in shown),
    )
    return next(filter(None, days), None)


def _written_date(text: str, page: Document) -> date | None:
    # Imported late: its month names load Babel, and most pages declare their date in figures.
    from model_scraper.values.dates import day_first, find_dates, to_date

    found = next((found for found in find_dates(text[:200], page.language) if found.complete), None)
    day = to_date(found, day_first([found], page.language), page.now) if found else None
    return day if day and day.year >= _EARLIEST_YEAR else None


def _matched(pattern: re.Pattern[str], text: str) -> date | None:
    match = pattern.match(text)
    try:
        return date(*map(int, match.groups())) if match else None
    except ValueError:
        return None


def _name_in(text: str) -> str:
    name = without_by(text).strip(" ,:")
    is_name = 1 < len(name) <= 150 and "://" not in name and "@" not in name and any(map(str.isalpha, name))
    return name if is_name and not is_byline(name + " X") else ""


def _bylines(body: Body | None) -> Iterator[str]:
    for element in _elements_near(body):
        if _AUTHOR_NAME.search(" ".join(element.get(key, "") for key in ("rel", "itemprop", "class"))):
            yield text_in(element)
    yield from (block.text for block in _blocks_near(body) if is_byline(block.text))


def _blocks_near(body: Body | None) -> Iterator[Block]:
    """Short lines below the headline, above it, and at the text's foot, but none of a comment or a teaser."""
    if body is None or not body.lines:
        return
    survey = body.survey
    top = body.lines[0] if survey.headline is None else survey.headline
    places = [
        *range(top + 1, top + _NEARBY),
        *range(top - 1, top - 3, -1),
        *range(body.lines[-1] + 1, body.span.end + 2),
    ]
    for index in places:
        if 0 <= index < len(survey.blocks) and 0 < (block := survey.blocks[index]).size < 150:
            own = index in survey.paragraphs and index in body.lines
            roles = (body.span.foreign_role(box) for box in block.box.lineage())
            if not own and all(role in ("", "byline") for role in roles):
                yield block


def _elements_near(body: Body | None) -> Iterator[Element]:
    for block in _blocks_near(body):
        yield from (element for _, element, opens in block.marks if opens)
        yield block.box.element
