"""What the summary says of a site whose crawl is over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from model_scraper.crawl.problems import Problem
from model_scraper.crawl.sites.notebook import Notebook
from model_scraper.navigation.frontier import Frontier
from model_scraper.wording import amount

_HARMLESS = ("http_404", "http_410", "robots_txt", "ignored")  # a dead link, or one that is not for us
_REFUSALS = ("login", "http_401", "http_403")
_PRIVATE_PAGES = 2  # a menu may have as many that are for members. More are a block, or a session's end
_SECTIONS_NAMED = 6


def losses(notes: Notebook, frontier: Frontier, failures: Mapping[str, Problem]) -> tuple[str, bool]:
    """Return which pages like the site's lists could not be read, and whether the crawl broke off by that."""
    tried = notes.tried()
    lost = {
        url: problem
        for url, problem in failures.items()
        if problem.cause not in _HARMLESS and url in tried and frontier.has_yielded(tried[url])
    }
    is_private = len(lost) <= _PRIVATE_PAGES and all(problem.cause in _REFUSALS for problem in lost.values())
    return _failed(lost, " similar to its lists"), not is_private


def what_was_seen(notes: Notebook, frontier: Frontier, failures: Mapping[str, Problem]) -> str:
    """Return where a crawl that found no records has looked."""
    sections = Counter(map(frontier.section, [*notes.noted("starts"), *notes.tried()]))
    named = ", ".join(f"{name} ({count})" for name, count in sections.most_common(_SECTIONS_NAMED))
    more = " and others" if len(sections) > _SECTIONS_NAMED else ""
    parts = [f"no list of such records on {amount(sections.total(), 'page')} in {named}{more}"]
    if frontier.links_left:
        parts.append(f"{amount(frontier.links_left, 'link')} like those that gave nothing were not followed")
    if nearest := max(notes.sightings().values(), key=lambda sighting: sighting.score, default=None):
        parts.append(f"the nearest match was {nearest.url}, which you can try as a start URL without --scope")
    parts.append(_failed({url: one for url, one in failures.items() if one.cause not in _HARMLESS[:2]}))
    return "; ".join(filter(None, parts))


def _failed(problems: Mapping[str, Problem], kind: str = "") -> str:
    if not problems:
        return ""
    url = min(problems, key=lambda url: problems[url].cause != "login")
    return f"{amount(len(problems), 'page')}{kind} could not be read, such as {url}: {problems[url].why}"
