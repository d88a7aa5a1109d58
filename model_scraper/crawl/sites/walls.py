"""A page that asks for a log-in in place of its records."""

from __future__ import annotations

from dataclasses import replace

from scrapy.http import HtmlResponse, Response

from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.problems import Problem
from model_scraper.document import Document, PageError
from model_scraper.navigation.login import asks_for_login, is_named_login

_HOW = "log in with a browser, and pass its cookies with --cookie NAME=VALUE or --cookies FILE"
WALL = Problem("login", f"it leads to a login form; {_HOW}. If you did, they have expired or were refused")


def behind_wall(response: Response, reading: ListReading) -> ListReading:
    """Return the reading, or no records if the page is a log-in form. Its footer may pass for a list."""
    page = reading.document
    if page is None or (
        reading.found and (reading.confidence == "sure" or reading.next or not is_named_login(page))
    ):
        return reading
    return ListReading(problem=WALL, document=page) if asks_for_login(page) else reading


def with_login_advice(problem: Problem, response: Response) -> Problem:
    """Return the problem of a refused request, with what to do if it asks for a log-in."""
    try:
        has_form = (
            response.status in (401, 403)
            and isinstance(response, HtmlResponse)
            and asks_for_login(Document.of(response))
        )
    except PageError:
        has_form = False
    if has_form:
        return replace(problem, why=f"{problem.why} and a login form; {_HOW}")
    if response.status == 401:
        return replace(problem, why=f"{problem.why}; pass your login with --cookie or --header")
    return problem
