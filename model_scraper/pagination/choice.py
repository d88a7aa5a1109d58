"""Weigh a page's links and choose the one to the next page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from model_scraper.document import Document, Element, PageError, PageSource
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.clues import (
    OVERRULED_BY,
    THRESHOLD,
    WEIGHTS,
    address_clues,
    label_clues,
    number_clues,
    pager_has_ended,
    place_clues,
)
from model_scraper.pagination.data import next_data_page
from model_scraper.pagination.links import Link, href_of, pager_links
from model_scraper.pagination.records import is_in_record
from model_scraper.pagination.runs import find_runs

_MAX_COPIES = 6


@dataclass(frozen=True)
class Candidate:
    url: str
    clues: frozenset[str]

    @property
    def score(self) -> float:
        return _score(self.clues)


def next_page(page: PageSource, url: str = "") -> str | None:
    """The absolute URL of the list's next page; None on the last page, or past a page limit."""
    try:
        parsed = Document.of(page, url)
    except PageError:
        return None
    if parsed.data:
        return next_data_page(parsed)
    return next((candidate.url for candidate in candidates(parsed)), None)


def next_part(page: Document) -> str | None:
    """The next page of the same document: never the next story, nor more of its comments."""
    for candidate in candidates(page):
        if "same_list" in candidate.clues and not candidate.clues & {"says_other_thing", "in_side_content"}:
            here, there = Address.of(page.url), Address.of(candidate.url)
            if here.continues_in(there, numbered="follows_current" in candidate.clues):
                return candidate.url
    return None


def pinned_page(page: Document, xpath: str) -> str | None:
    """Where a user's selector leads. It may select an address, a link, or what is around or in a link."""
    found = page.tree.xpath(xpath)
    for node in found if isinstance(found, list) else [found]:
        if isinstance(node, str):
            links: list[tuple[str, Element | None]] = [(node, None)]
        elif isinstance(node, Element):
            links = [(href_of(e) or "", e) for e in (*node.iter(), *node.iterancestors("a"))]
        else:
            continue
        for href, element in links:
            if href.strip() and (url := page.destination(href, element)):
                return url
    return None


def candidates(page: Document) -> list[Candidate]:
    """The addresses that pass the threshold, best first."""
    passed = (candidate for candidate in weigh(page) if candidate.score >= THRESHOLD)
    return sorted(passed, key=lambda candidate: -candidate.score)


def weigh(page: Document) -> list[Candidate]:
    """Each address with the clues of all the links that lead there."""
    here = Address.of(page.url or page.address)
    links = list(pager_links(page))
    runs = list(find_runs(links, here))
    run_of = {link: run for run in runs for link in run.links}
    said: dict[str, set[str]] = defaultdict(set)
    leading: dict[str, list[Link]] = defaultdict(list)
    for link in links:
        clues = set(label_clues(link))
        if link in run_of:
            clues.update(number_clues(link, run_of[link]))
        if clues != {"other_number"} and (clues or link.may_count) and link.url:
            if is_in_record(link.element):
                continue
            url = link.url.partition("#")[0]
            said[url] |= clues
            leading[url].append(link)
    has_ended = pager_has_ended(runs)
    pagers = {run.container for run in runs if run.current}
    weighed = []
    for url, clues in said.items():
        clues |= set(address_clues(page, here, leading[url][0].address, clues))
        # Of several links to one address, the best placed speaks for all.
        clues |= max((set(place_clues(link, pagers)) for link in leading[url][:_MAX_COPIES]), key=_score)
        if all(link.element.tag == "link" for link in leading[url]) and has_ended:
            clues.add("past_last_number")
        overruled = [OVERRULED_BY.get(clue, set()) for clue in clues]
        weighed.append(Candidate(url, frozenset(clues.difference(*overruled))))
    return weighed


def _score(clues: Iterable[str]) -> float:
    return sum(WEIGHTS[clue] for clue in clues)
