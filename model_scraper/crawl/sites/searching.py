"""Put the user's words into a site's own search, and tell its results from what stands in for them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from lxml import etree
from scrapy import Request
from scrapy.http import Response, TextResponse

from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.list_state import ListState, Onward
from model_scraper.crawl.outcomes import Outcomes
from model_scraper.crawl.problems import Problem
from model_scraper.crawl.sites.looking import stands_aside
from model_scraper.crawl.state.store import Store
from model_scraper.document import Document
from model_scraper.navigation import search
from model_scraper.pagination import Submission
from model_scraper.pagination.notices import says_none_found
from model_scraper.redaction import without_password

NO_SEARCH = Problem(
    "no_search", "it has no search form or search URL; add --scope site to look for one on other pages"
)
_HEAD = 20_000  # characters of a page that are searched for a notice


class Searches:
    def __init__(self, queries: tuple[str, ...], store: Store, outcomes: Outcomes) -> None:
        self.queries, self._store, self._outcomes = queries, store, outcomes

    def begin(self, response: Response, state: ListState, page: Document | None) -> list[Onward]:
        """Return the page's searches, or else the request for its description of one, or nothing."""
        if page is None:
            return []
        form = search.search_form(page)
        means = form if form and form.is_plain else search.declared_address(page)
        description = None if means else search.description_url(page)
        self._store.put("notices", state.owner, says_none_found(page.text[:_HEAD]))
        encoding = response.encoding if isinstance(response, TextResponse) else "utf-8"
        if description:
            # The form is the fallback, if the description turns out to be of no use.
            spare = [vars(sent) for words in self.queries if form and (sent := form.submit(words, encoding))]
            self._store.put("spare_searches", state.owner, spare)
            return [(Submission(description), replace(state, kind="guide", step="search"))]
        means = means or form
        searches = [means.submit(words, encoding) for words in self.queries] if means else []
        return list(self._results(state, list(filter(None, searches))))

    def described(self, response: Response | None, state: ListState) -> list[Onward]:
        """Return the searches that an OpenSearch description leads to."""
        address = response and _address_in(response)
        spare = [Submission(**fields) for fields in self._store.get("spare_searches", state.owner) or ()]
        sent = [address.submit(words) for words in self.queries] if address else spare
        if not sent and not state.parent:
            self._outcomes.page_was_empty(replace(state, kind="list"), state.start, NO_SEARCH, False)
        return list(self._results(replace(state, kind="list"), sent))

    def found_nothing(self, state: ListState, reading: ListReading) -> bool:
        """Return whether a first page of results says so. It may show other records in their place."""
        page, first = reading.document, reading.first_element()
        if page is None:
            return False
        node = page.node_of.get(first) if first is not None else None
        # Behind real results, "no more" is their end.
        end = node.start if node and node.flow is page.root.flow else 0
        end = _HEAD if reading.confidence == "doubtful" or stands_aside(reading) else end
        # The page repeats the query, and may have the notices that the start page had.
        known = {*says_none_found(" \n ".join(self.queries)), *(self._store.get("notices", state.part) or ())}
        return not known.issuperset(says_none_found(page.text[: min(end, _HEAD)]))

    def _results(self, state: ListState, searches: list[Submission]) -> Iterator[Onward]:
        if searches:
            self._outcomes.hand_over(state)
        for words, sent in zip(self.queries, searches, strict=False):
            # A form's token differs from run to run, so the id is of the place and the words.
            id_ = digest([state.given, sent.url.partition("?")[0], words])
            if self._store.claim("searches", [id_], state.list_id)[0]:
                name = Request(sent.url).url + ("" if sent.body is None else f"#{words}")
                yield (
                    sent,
                    ListState(
                        "list", name, id_, state.rank, source=state.given, step="results", part=state.owner
                    ),
                )


def _address_in(response: Response) -> search.SearchAddress | None:
    try:
        tree = etree.fromstring(response.body, etree.XMLParser(resolve_entities=False, recover=True))
    except etree.XMLSyntaxError:
        return None
    return None if tree is None else search.described_address(tree, without_password(response.url))
