"""A start page that is about one record gives that record, and not the list of others beside it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from model_scraper.crawl.identity import Found, digest, without_tracking
from model_scraper.crawl.list_reading import ListReader, ListReading
from model_scraper.detail import DetailAnalysis, analyze_detail
from model_scraper.document import Document
from model_scraper.navigation.places import lists_others
from model_scraper.pagination.emptiness import why_empty
from model_scraper.redaction import keys_in, with_keys_hidden
from model_scraper.signature.nesting import flattened
from model_scraper.spec import Spec

# The least probability that the page is about one record: against a list, against "related" ones, and alone.
AGAINST_A_LIST, AGAINST_OTHERS, ALONE = 0.95, 0.7, 0.5
_FULL_PAGE = 10  # records. With as many and a next page, a list is what the page is for


def one_or_list(reader: ListReader, page: Document, listed: ListReading) -> ListReading:
    """Return the record that the page is about, as a list of one, or else the reading of its list."""
    spec = reader.spec.for_url(page.url)
    if listed.found and (listed.is_data or spec.record or spec.within):
        return listed
    is_rival = len(listed.found) > 1 and not any(map(lists_others, listed.elements()[:1]))
    if is_rival and listed.next and len(listed.found) >= _FULL_PAGE and listed.confidence != "doubtful":
        return listed
    single = _as_one(page, reader.spec, pins_fit_a_list=bool(listed.found))
    least = AGAINST_A_LIST if is_rival else AGAINST_OTHERS if len(listed.found) > 1 else ALONE
    if single.record is None or single.probability < least:
        return listed
    shown = [a.name for a in spec.attributes if not a.dont_extract and a.read_as.name not in ("url", "image")]
    # An empty list's page has a title and a URL too.
    is_bare = sum(single.record.get(name) not in (None, []) for name in shown) < 2
    if is_bare and why_empty(page):
        return listed
    # It may be one of the list's rows, with the page's URL for its link.
    rows = {reader.identity.of_values(found.record, shown) for found in listed.found}
    if is_rival and reader.identity.of_values(single.record, shown) in rows:
        return listed
    keys = keys_in(page.url)
    record, url = with_keys_hidden(single.record, keys), with_keys_hidden(page.url, keys)
    links: dict[str, str | None] = {}
    if detail := reader.spec.detail:  # its detail page is this one
        record[detail.link] = record[detail.link] or url
        links[record[detail.link]] = page.url
    values = reader.identity.of_values(record)
    scope = "" if reader.identity.has_link(record) else digest(without_tracking(page.url))
    found = Found(record, values, 0, (url, single.confidence, None), key=values, scope=scope)
    weakest = [name for name, level in single.attribute_confidence.items() if level == "doubtful"]
    onward = listed.next if single.confidence == "doubtful" else None  # it may be an index of such pages
    return ListReading(
        [found], confidence=single.confidence, unbacked=weakest, next=onward, links=links, document=page
    )


def _as_one(page: Document, spec: Spec, pins_fit_a_list: bool) -> DetailAnalysis[Any]:
    """Pins make any page pass for one record, and a list's pins would select a neighbour's values."""
    if not any(attribute.pin for attribute in flattened(spec.for_url(page.url).attributes)):
        return analyze_detail(page, spec)
    unpinned = analyze_detail(page, replace(spec, sites=()))
    return (
        unpinned if pins_fit_a_list else replace(analyze_detail(page, spec), probability=unpinned.probability)
    )
