"""A look at a page of a site: its links are noted, and its records are taken or left for later."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from statistics import fmean

from scrapy import Request
from scrapy.http import Response

from model_scraper.crawl.headers import is_at_home
from model_scraper.crawl.identity import Found, digest, without_tracking
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.options import Options
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.recent import Recent
from model_scraper.crawl.sites.notebook import Notebook, Site
from model_scraper.crawl.sites.once import Marks, Once
from model_scraper.crawl.state.store import Store
from model_scraper.navigation import kinds
from model_scraper.navigation.acts import LOOKS_LIKE_ACTION, link_acts, url_acts
from model_scraper.navigation.links import Context, Lead, leads_on
from model_scraper.navigation.places import Places
from model_scraper.navigation.sightings import Sighting
from model_scraper.pagination import Submission
from model_scraper.pagination.addresses import Address
from model_scraper.redaction import without_password
from model_scraper.spec import Spec
from model_scraper.urls import is_file, site_of
from model_scraper.words import split_words

BUDGET = 10_000  # pages of one site, unless the user has set max_pages
KEPT_FLAG = "kept"  # on a response that has been counted before
_KEPT_PAGES = 120
_MOST_ELEMENTS = 60
_KNOWN_LEADS, _SOURCES = 50_000, 2
_SIDE_PARTS = {"sidebar", "carousel", "related", "popular", "header", "footer", "navigation", "dialog"}
_PROBABILITIES = {"sure": 0.95, "likely": 0.75, "doubtful": 0.4}  # where a signature holds only the level


class Looks:
    def __init__(self, spec: Spec, options: Options, store: Store, outcomes: Outcomes) -> None:
        self._store, self._outcomes = store, outcomes
        self.once = Once(spec, store)
        self.budget = options.max_pages or BUDGET
        self._names = [attribute.name for attribute in spec.attributes if not attribute.dont_extract]
        self._required = {attribute.name for attribute in spec.attributes if not attribute.optional}
        self._has_figures = any(
            not a.optional and a.read_as.name not in ("string", "url", "image") for a in spec.attributes
        )
        self._words = {word for name in self._names for word in split_words(name)}
        # A page that is left for later is not fetched again, if this process still has it.
        self.kept: Recent[tuple[str, str], Response] = Recent(_KEPT_PAGES)
        self._known_leads: Recent[tuple[str, str, frozenset[str]], int] = Recent(_KNOWN_LEADS)

    @property
    def attributes(self) -> int:
        return len(self._names)

    def begin(self, response: Response, state: ListState) -> ListState:
        """Return a start page's state as a page of its site. All start pages on one site share it."""
        url = without_tracking(without_password(response.url)).partition("#")[0]
        name = url.rpartition("/")[0] if is_file(url) else site_of(url)
        own = Site(state.list_id, url, state.given, state.rank or 0)
        self._store.claim("sites", [name], vars(own))
        site = Site(**self._store.get("sites", name))
        if site.id != state.list_id:
            self._outcomes.hand_over(state)
        notes = Notebook(self._store, site.id)
        notes.note("starts", url)
        self.spend(site.id)
        return replace(state, start=url, parent=site.id, source=site.source, step="start")

    def takes(self, response: Response, state: ListState, reading: ListReading) -> bool:
        """Return whether this first page's list is to be read now."""
        notes = Notebook(self._store, state.parent)
        if not is_on_site(response.url, state.start):  # a browser follows redirects by itself
            return False
        if state.step in ("read", "teaser"):
            return bool(reading.found) and not self._is_twin(notes, state, reading)
        marks = self.once.marks(reading)
        sighting = self._sighting(state, reading, marks) if reading.found else None
        is_taken = sighting is not None and self._is_plain_case(notes, state, sighting)
        self._note_leads(notes, state, reading, marks)
        if sighting:
            notes.add_sighting(sighting, marks)
            self._outcomes.log(logging.DEBUG, "%s: %s", "Taking" if is_taken else "Noting", sighting)
        elif reading.problem and reading.problem.cause in ("login", "needs_browser", "limit", "error"):
            self._outcomes.look_failed(state, reading.problem)
        if not is_taken and (sighting or notes.get("standard") is None):
            self.keep(state.parent, state.start, response)
        return is_taken and not self._is_twin(notes, state, reading)

    def keep(self, owner: str, url: str, response: Response) -> None:
        self.kept[owner, url] = _copy(response)

    def new_records(
        self, state: ListState, reading: ListReading, fresh: list[Found], layout: str
    ) -> list[Found]:
        """Return those that no other list of the site has given."""
        marks = dict(zip(map(id, reading.found), self.once.marks(reading), strict=True))
        own = self.once.take(
            state.parent, state.list_id, state.page, layout, [marks[id(one)] for one in fresh]
        )
        return [found for found, is_own in zip(fresh, own, strict=True) if is_own]

    def spend(self, site_id: str, pages: int = 1) -> bool:
        """Count pages against the site's budget, or return False if it has no room for them."""
        notes = Notebook(self._store, site_id)
        if notes.count("pages", pages) <= self.budget:
            return True
        notes.count("pages", -pages)
        notes.put("is_over_budget", True)
        return False

    def _is_plain_case(self, notes: Notebook, state: ListState, sighting: Sighting) -> bool:
        """Return whether no list could be a better source of these records."""
        if state.step == "start":  # its request belongs to no list
            return False
        if sighting.is_single:
            return state.step == "record" and sighting.confidence != "doubtful"
        is_beyond_doubt = sighting.is_known or (sighting.is_convincing and sighting.is_paged)
        standard = notes.get("standard")
        if standard is None:
            return is_beyond_doubt and not sighting.is_aside and sighting.attributes == self.attributes
        return sighting.is_known and not sighting.is_aside and sighting.attributes >= standard

    def _is_twin(self, notes: Notebook, state: ListState, reading: ListReading) -> bool:
        """Return whether the list has been read under another URL."""
        onward = Address.of(reading.next.url) if reading.next else None
        key = digest([[found.digest for found in reading.found], onward])
        return not notes.is_first("first_pages", key, state.start)

    def _sighting(self, state: ListState, reading: ListReading, marks: list[Marks]) -> Sighting:
        profiles = reading.signature.profiles if reading.signature else ()
        columns = {p.name.partition(".")[0] for p in profiles if p.filled}
        columns |= {
            name for found in reading.found for name, value in found.record.items() if value not in (None, [])
        }
        judged = [p for p in profiles if p.name in self._required] or [p for p in profiles if p.filled]
        chances = [p.probability or _PROBABILITIES[p.confidence] for p in judged]
        chances = chances or [_PROBABILITIES[reading.confidence]]
        is_paged = reading.next is not None
        inner = (element for record in reading.elements()[:1] for element in record.iter("*"))
        is_teasing = kinds.is_home(state.start) or state.step == "record" or stands_aside(reading)
        return Sighting(
            state.start,
            reading.confidence,
            fit=fmean([min(chances), fmean(chances)]),
            attributes=len(columns),
            entries=len(reading.found),
            is_paged=is_paged,
            is_known=bool(reading.template) and reading.confidence != "doubtful",
            is_aside=reading.is_single or (is_teasing and not is_paged),
            is_single=reading.is_single,
            shapes=frozenset(kinds.record_shape(one.link) for one in marks if one.link),
            markup=frozenset(f"{e.tag}.{e.get('class', '')}" for e in islice(inner, _MOST_ELEMENTS)),
            has_figures=self._has_figures,
        )

    def _note_leads(
        self, notes: Notebook, state: ListState, reading: ListReading, marks: list[Marks]
    ) -> None:
        page = reading.document
        if page is None:
            return
        links = {one.link for one in marks}
        is_paged = bool(reading.found and reading.next)
        context = Context(
            state.start, state.step == "start", self._words, set(reading.elements()), links, is_paged
        )
        leads, buttons = leads_on(page, context, on_site(page.url))
        for label in buttons:  # on a page with one record, they do not show
            notes.note("buttons", label)
        onward = reading.next
        may_be_index = not reading.found or reading.confidence == "doubtful"
        if onward and onward.body is None and may_be_index and not link_acts(onward.url):
            leads.append(Lead(onward.url, state.start, frozenset(["continues"]), "next"))
        notes.add_leads([lead for lead in leads if self._is_news(state.parent, lead)])

    def _is_news(self, site_id: str, lead: Lead) -> bool:
        """Every page has the menu. A few sources are kept, since the first may turn out to be a dead end."""
        key = site_id, lead.url, lead.features
        self._known_leads[key] = self._known_leads.get(key, 0) + 1
        return self._known_leads[key] <= _SOURCES


def _copy(response: Response) -> Response:
    """Return the page without its request and its tree, and with nothing for a middleware to do again."""
    spent = (b"Set-Cookie", b"Content-Encoding", b"Refresh")
    headers = {name: values for name, values in response.headers.items() if name not in spent}
    return response.replace(request=None, headers=headers, flags=["cached", KEPT_FLAG])


def stands_aside(reading: ListReading) -> bool:
    """Return whether the records are in a side bar, a carousel or the like."""
    first = next(iter(reading.elements()), None)
    return first is not None and not _SIDE_PARTS.isdisjoint(Places().around(first))


def on_site(home: str) -> Callable[[str], str | None]:
    """Return a function that gives a URL as it is requested, or None if it is on another site."""

    def wanted(url: str) -> str | None:
        try:
            return Request(without_tracking(url)).url if is_on_site(url, home) else None
        except ValueError:
            return None

    return wanted


def is_on_site(url: str, home: str) -> bool:
    return is_at_home(url, home) or is_at_home(home, url)


def trespass(state: ListState, request: Submission) -> str:
    """Return why a crawl of a whole site may not send this request."""
    if request.body is not None:
        return "it is behind a form, and a crawl of a whole site sends only GET requests"
    if state.kind != "detail" and not is_on_site(request.url, state.start):  # the spec asks for details
        return "it is on another site"
    return f"its URL {LOOKS_LIKE_ACTION}" if url_acts(request.url) else ""
