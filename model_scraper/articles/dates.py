"""The day on which an article was published, in the publisher's time zone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from model_scraper.articles.body import Body
from model_scraper.articles.credits import foot_lines, head_lines
from model_scraper.articles.lines import Line
from model_scraper.articles.survey import Survey
from model_scraper.articles.vocabulary import DATE_EVENTS
from model_scraper.document import Document
from model_scraper.values.dates import day_first, find_dates, to_date
from model_scraper.values.forms import MODERN_YEAR

_ISO_DATE = re.compile(rf"\s*({MODERN_YEAR})[-/]?(\d\d)[-/]?(\d\d)(?!\d)")
_PATH_DATE = re.compile(rf".*?/({MODERN_YEAR})[-/](\d\d?)[-/](\d\d?)[-/]")
_YEAR = re.compile(MODERN_YEAR)
_EVENT = re.compile("|".join(f"(?P<{name}>{words})" for name, words in DATE_EVENTS.items()), re.IGNORECASE)
_LONGEST_LABEL = 25
_EARLIEST_YEAR = 1900  # templates write an unset date as year 1


def date_of(survey: Survey, body: Body | None) -> date | None:
    """The day shown by the headline, or else declared. That of an update only where the page has no other."""
    page, metadata = survey.page, survey.metadata
    declared = next(filter(None, (_declared_day(text, page) for text in metadata.dates)), None)
    shown = list(_shown_days(survey, head_lines(body))) if body else []
    if declared and any(_may_be_same(day, declared) for _, day in shown):
        return declared
    updates = {_declared_day(text, page) for text in metadata.updates} if declared else set()
    shown = [("updated" if day in updates and not event else event, day) for event, day in shown]
    if day := _first(shown, "published", "") or declared or _matched(_PATH_DATE, metadata.url):
        return day
    shown += _shown_days(survey, foot_lines(body)) if body else ()
    return _first(shown, "published", "", "updated")


def _first(shown: list[tuple[str, date]], *events: str) -> date | None:
    return next((day for wanted in events for event, day in shown if event == wanted), None)


def _may_be_same(one: date, other: date) -> bool:
    """Day and month may have been read in the wrong order."""
    return one.year == other.year and {one.day, one.month} == {other.day, other.month}


def _shown_days(survey: Survey, lines: list[Line]) -> Iterator[tuple[str, date]]:
    """Each date in the lines, with the event that the words before it name, or an empty string."""
    for line in lines:
        dated = list(_stamped_days(line))
        if len(_YEAR.findall(line.text)) > len(dated):
            dated = max(dated, list(_written_days(line.text, survey.page)), key=len)
        above = survey.lines[line.number - 1].text
        label = above if len(above) <= _LONGEST_LABEL and not _YEAR.search(above) else ""
        since = 0
        for start, day in dated:
            events = list(_EVENT.finditer(line.text[since:start] if start else label))
            yield str(events[-1].lastgroup) if events else "", day
            since = start


def _stamped_days(line: Line) -> Iterator[tuple[int, date]]:
    """The days of a line's <time> elements, each with where its text starts."""
    for node in (line.parent, *line.nodes):
        if day := _matched(_ISO_DATE, node.get("datetime") or ""):
            yield max(0, line.text.find(node.text)), day


def _declared_day(text: str, page: Document) -> date | None:
    return _matched(_ISO_DATE, text) or next((day for _, day in _written_days(text[:200], page)), None)


def _written_days(text: str, page: Document) -> Iterator[tuple[int, date]]:
    """The whole dates in a text, each with where it starts."""
    if not _YEAR.search(text):
        return
    for found in find_dates(text, page.language):
        day = to_date(found, day_first([found], page.language), page.now) if found.complete else None
        if day and day.year >= _EARLIEST_YEAR:
            yield found.start, day


def _matched(pattern: re.Pattern[str], text: str) -> date | None:
    match = pattern.match(text)
    try:
        return date(*map(int, match.groups())) if match else None
    except ValueError:
        return None
