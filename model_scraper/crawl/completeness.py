"""Whether a list has ended or broke off. It is whole only when something shows that it ended."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote, urlsplit

from model_scraper.crawl.identity import digest
from model_scraper.crawl.list_reading import ListReading
from model_scraper.crawl.list_state import ListState
from model_scraper.crawl.render.buttons import links_back
from model_scraper.document import Document, Element
from model_scraper.pagination import StatedSize, stated_size
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.envelope import Envelope
from model_scraper.pagination.notices import says_error, says_no_more, says_stand_ins, says_trouble

DRIFT = 0.02  # the share of its entries that a list may lose while it is being read
_HEAD, _TAIL = 20_000, 10_000  # characters of a page's text that are searched for notices
_HEADING, _NOTICE = 120, 300  # characters before the first record
FEW = 12  # records that an error page may show
_PAST_THE_END = ("http_404", "http_410")


@dataclass(frozen=True)
class Evidence:
    """What a list's pages have shown so far. Stored jobs hold the names of the fields."""

    entries: int = 0  # that were read, with those left out or repeated
    page_size: int = 0  # the fewest on a page that had a next one, but for the latest
    latest: int = 0  # on the latest page
    latest_digest: str = ""  # of its records
    was_scrolled_out: bool = False  # the browser has paged the latest page to its end
    total: int | None = None  # as the first page states it
    before: int | None = None  # entries before the start page, if that is known
    pages: int | None = None  # from the start page on, as it states them
    pages_read: int = 0
    least_pages: int = 0  # from the start page on, by the numbers in its pager
    phrases: tuple[str, ...] | None = None  # of notices, which the first page has as well
    headings: tuple[str, ...] = ()  # the first page's title and main heading
    container: str = ""  # what the element around the records looks like
    links_back: bool = False  # the later pages link to earlier ones

    @classmethod
    def of(cls, state: ListState) -> Evidence:
        return cls(**state.evidence) if state.evidence else cls(pages_read=state.page - 1)

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def after(self, reading: ListReading, steps: int, was_scrolled_out: bool) -> Evidence:
        """Return the evidence with a page of new records added."""
        known = self if self.pages_read else _of_first_page(reading)
        if reading.next and (self.pages_read < 2 or not reading.template):
            is_linked = bool(self.pages_read) and _links_back(reading)
            known = replace(known, container=_container(reading), links_back=is_linked)
        return replace(
            known,
            entries=self.entries + reading.entries,
            page_size=min(self.page_size or self.latest, self.latest),
            latest=reading.entries,
            latest_digest=_digest(reading),
            was_scrolled_out=was_scrolled_out,
            pages_read=self.pages_read + 1 + steps,
        )

    @property
    def expected(self) -> int | None:
        """The entries that the list says it has from the start page on, unless it has had clearly more."""
        if self.total is None or self.before is None:
            return None
        expected = self.total - self.before
        return expected if self.entries <= expected * (1 + DRIFT) else None

    @property
    def is_counted_out(self) -> bool:
        """As many entries have been read as the list says it has, or else as many pages."""
        if self.expected is not None:
            return self.entries >= self.expected
        return self.pages_read == self.pages

    @property
    def shortage(self) -> str:
        """The size that the list states and what was read, both, if that is clearly less."""
        if self.expected is not None:
            is_short = self.entries < self.expected * (1 - DRIFT)
            return _both(self.expected, self.entries, "entries") if is_short else ""
        pages = self.pages or self.least_pages
        return _both(pages, self.pages_read, "pages") if self.pages_read < pages else ""

    @property
    def shows_end(self) -> bool:
        """The latest page looks like the last, though it has a next link."""
        looks_last = self.was_scrolled_out or self.latest < self.page_size
        return self.is_counted_out or (looks_last and not self.shortage)

    def explains(self, cause: str) -> bool:
        """Whether a page that could not be fetched for this cause lies past the list's end."""
        return self.is_counted_out or (self.shows_end and cause in _PAST_THE_END)

    def explains_empty_page(self, reading: ListReading) -> bool:
        """Whether a later page without records lies past the list's end."""
        if self.is_counted_out or self.shortage or reading.document is None:
            return self.is_counted_out
        if reading.document.data:
            envelope = Envelope(reading.document)
            return envelope.is_empty and not envelope.has_more
        text = _text(reading.document)
        if self._are_new(says_no_more(text)):
            return True
        if self._are_new(says_trouble(text)):
            return False
        return self.shows_end or (not reading.next and _has_empty(reading.document, self.container))

    def explains_repeats(self, reading: ListReading) -> bool:
        """Whether a page with no new record lies past the end. Many sites then give their last page again."""
        is_again = self.pages_read > 1 and _digest(reading) == self.latest_digest
        return self.shows_end or (is_again and not self.shortage)

    def stands_in(self, reading: ListReading) -> str:
        """Return what shows that a later page's records are not the list's, as on an error page."""
        if reading.is_data:
            is_elsewhere = self.container and _container(reading) != self.container
            return "its records are under different keys than on the earlier pages" if is_elsewhere else ""
        if not self.pages_read or (reading.next and reading.entries >= self.latest):
            return ""
        if self.entries + reading.entries == self.expected:
            return ""
        lead = _lead(reading)
        phrases = self._are_new(says_trouble(lead) + says_stand_ins(lead[-_HEADING:]))
        return f'it says "{phrases[0]}", so its entries may not belong to the list' if phrases else ""

    def odd_ending(self, reading: ListReading) -> str:
        """Return what makes a page with a few records and no next link look unlike a list's last page."""
        if reading.next or reading.is_data or self.entries + reading.entries == self.expected:
            return ""
        if not self.pages_read:
            title, _, lead = _lead(reading).partition("\n") if reading.entries <= FEW else ("", "", "")
            phrases = says_error(f"{title}\n{lead[-_NOTICE:]}")
            return f'it says "{phrases[0]}"' if phrases else ""
        if reading.entries >= self.latest:
            return ""
        # A signature that fits has found the list, though maybe only its lead or only its rest.
        if self.container and not reading.template and _container(reading) != self.container:
            return "its few records are not where the list was on the earlier pages"
        if any(map(_share_no_word, self.headings, _headings(reading))):
            return "it has few records and a different heading"
        return "it has few records and no pagination" if self.links_back and not _links_back(reading) else ""

    def shortage_at(self, last: ListReading, was_scrolled: bool) -> str:
        """Return the shortage of a list whose page has no next link. That page has the latest word."""
        if last.document and last.is_data and Envelope(last.document).has_more:
            return self.shortage or "the site says there is more"
        size = _size(last) if self.pages_read > 1 and not was_scrolled else StatedSize()
        if size.total and size.last and (size.first or 1) > 1:
            if size.last < size.total:
                return _both(self.entries + size.total - size.last, self.entries, "entries")
            return replace(
                self, total=min(self.total or size.total, size.total), pages=0, least_pages=0
            ).shortage
        if size.page and size.pages:
            return replace(self, pages=self.pages_read + size.pages - size.page).shortage
        return self.shortage

    def _are_new(self, phrases: list[str]) -> list[str]:
        return [] if self.phrases is None else [phrase for phrase in phrases if phrase not in self.phrases]


def left_the_list(start: str, asked: str, reading: ListReading) -> bool:
    """Whether a redirect has lost all that told a later page's URL from the first's."""
    if reading.document is None:
        return False
    if _numbers_in(asked) <= _numbers_in(start) or _numbers_in(reading.document.url) - _numbers_in(start):
        return False
    size = _size(reading)
    return max(size.page or 1, size.first or 1) == 1


def _numbers_in(url: str) -> set[str]:
    parts = urlsplit(url)
    return set(re.findall(r"\d+", unquote(f"{parts.path}?{parts.query}")))


def _of_first_page(reading: ListReading) -> Evidence:
    assert reading.document
    size = _size(reading)
    is_later_page = (size.page or 1) > 1 or any(
        number > 1 for number in Address.of(reading.document.url).counters.values()
    )
    text = _text(reading.document) if reading.next and not reading.is_data else ""
    # With a next link, "20 items" on a page of 20 is the page's size.
    is_page_size = size.first is None and size.total == reading.entries and bool(reading.next)
    return Evidence(
        total=None if is_page_size else size.total,
        before=size.first - 1 if size.first else None if is_later_page else 0,
        pages=size.pages - size.page + 1 if size.page and size.pages else None,
        least_pages=size.pages_ahead + 1,
        headings=_headings(reading),
        phrases=(*says_no_more(text), *says_trouble(text), *says_stand_ins(text)),
    )


def _headings(reading: ListReading) -> tuple[str, ...]:
    paths = ("string(//title)", "string(//h1)")
    return (
        tuple(str(reading.document.tree.xpath(path))[:_NOTICE] for path in paths) if reading.document else ()
    )


def _share_no_word(one: str, other: str) -> bool:
    ours, theirs = (set(re.findall(r"[^\W\d]{2,}", text.lower())) for text in (one, other))
    return bool(ours and theirs) and not any(a in b or b in a for a in ours for b in theirs)


def _links_back(reading: ListReading) -> bool:
    return reading.document is not None and links_back(reading.document)


def _size(reading: ListReading) -> StatedSize:
    return stated_size(reading.document, reading.entries) if reading.document else StatedSize()


def _both(stated: int, read: int, things: str) -> str:
    return f"the site says it has {stated:,} {things}, and {read:,} {'was' if read == 1 else 'were'} read"


def _digest(reading: ListReading) -> str:
    return digest([found.key for found in reading.found])


def _text(document: Document) -> str:
    text = document.text
    text = text if len(text) <= _HEAD + _TAIL else f"{text[:_HEAD]}\n{text[-_TAIL:]}"
    return f"{document.tree.findtext('.//title') or ''}\n{text}"


def _lead(reading: ListReading) -> str:
    """Return the page's title, and its text before the first record."""
    document, first = reading.document, reading.first_element()
    node = document.node_of.get(first) if document and first is not None else None
    if document is None or node is None or node.flow is not document.root.flow:
        return ""
    return f"{document.tree.findtext('.//title') or ''}\n{document.text[: min(node.start, _HEAD)]}"


def _container(reading: ListReading) -> str:
    if reading.is_data and reading.signature:
        return reading.signature.layouts[0].records[0].describe()
    first = reading.first_element()
    parent = None if first is None else first.getparent()
    return "" if parent is None else _look(parent)


def _look(element: Element) -> str:
    return re.sub(r"\d", "", ".".join([element.tag, *element.get("class", "").split()[:1]]))


def _has_empty(document: Document, container: str) -> bool:
    """Whether the list's own element is there, with nothing in it but a table's heading."""
    tag = container.partition(".")[0]
    alike = [e for e in document.tree.iter(tag) if _look(e) == container] if tag.isalpha() else []
    is_named = "." in container or len(alike) == 1
    return is_named and any(
        not e.xpath("boolean(.//text()[normalize-space()][not(ancestor::th)])") for e in alike
    )
