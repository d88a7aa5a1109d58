"""The clues that a link leads to the next page, and the one table of their weights."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from model_scraper.document import Document, Element
from model_scraper.document.furniture import parts_named
from model_scraper.document.tree import text_in
from model_scraper.pagination.addresses import Address
from model_scraper.pagination.links import Link, names_of, pages_left, says_next, wrappers
from model_scraper.pagination.runs import Run

THRESHOLD = 4.0

WEIGHTS = {
    # What the link says.
    "rel_next": 3.5,
    "says_next": 4.0,
    "says_older": 4.0,
    "says_more": 1.5,
    "mentions_next": 1.5,
    "forward_arrow": 2.0,
    "named_next": 2.0,
    "says_previous": -1.5,
    "says_newer": -5.0,
    "says_end": -2.0,
    "says_other_thing": -3.0,
    # Where it stands.
    "follows_current": 4.0,
    "beside_position": 2.0,
    "second_of_run": 1.0,
    "other_number": -6.0,
    "past_last_number": -4.0,
    "in_pager": 1.0,
    "in_widget": -2.5,
    "in_side_content": -1.0,
    "disabled": -20.0,
    # Where it leads.
    "page_step": 3.0,
    "page_ahead": 1.5,
    "number_in_address": 1.0,
    "cursor": 1.5,
    "counts_up": 1.5,
    "page_back": -5.5,
    "older_in_archive": 1.0,
    "same_list": 1.0,
    "other_query": -1.0,
    "other_path": -1.5,
    "other_subject": -6.0,
    "other_site": -6.0,
    "same_page": -20.0,
}

# Blogs call their later pages "previous", and the last page may be the next one.
OVERRULED_BY = {
    "follows_current": {"other_number", "second_of_run", "says_end", "says_previous", "other_subject"},
    "older_in_archive": {"other_number", "other_subject", "other_path", "page_back"},
    "cursor": {"beside_position"},  # it does not tell an arrow back from one forward
    "page_step": {"says_previous", "says_end"},
}

_BY_ROLE = {
    "next": "says_next",
    "older": "says_older",
    "more": "says_more",
    "previous": "says_previous",
    "newer": "says_newer",
    "end": "says_end",
}
_BY_MOVE = {
    "step": "page_step",
    "ahead": "page_ahead",
    "cursor": "cursor",
    "count up": "counts_up",
    "back": "page_back",
}
_NEXT_NAME = re.compile(
    r"next(?!gen|js)|(?<![a-z])older|forward|(?:arrow|chevron|angle|caret)[-_]?r(?:ight)?\b|load.?more"
)
_END_NAME = re.compile(r"(?<![a-z])(?:last|first)(?![a-z]|-child)")
_PREVIOUS_NAME = re.compile(r"prev(?!iew|ent)")
_DISABLED_NAME = re.compile(r"(?<![a-z:])disabled(?![:a-z])")
PAGER_NAME = re.compile(r"pagin|pager|paging|page.?(?:nav|num|link|list)|pages\b")
WIDGET_NAME = re.compile("slideshow|calendar|datepicker|lightbox|wizard|stepper")
_SIDE_PARTS = frozenset(("sidebar", "comments", "related"))
_NEAR_LEVELS = 4
_YEARS = range(1900, 2100)


def label_clues(link: Link) -> Iterator[str]:
    label = link.label
    if says_next(link.element):
        yield "rel_next"
    if label.role and label.exact:
        yield _BY_ROLE[label.role]
    elif label.role in ("next", "older", "more") and label.other_thing:
        yield "says_other_thing"
    elif label.role in ("next", "older"):
        yield "mentions_next"
    if label.exact and not label.role and label.arrow:
        yield "forward_arrow" if label.arrow > 0 else "says_previous"
    if not label.role and not label.numbers:
        if _END_NAME.search(link.names):
            yield "says_end"
        elif _PREVIOUS_NAME.search(link.names) and not _NEXT_NAME.search(link.names):
            yield "says_previous"
        elif label.arrow >= 0 and len(text_in(link.element)) < 3 and pages_left(link.element):
            yield "beside_position"
    if _NEXT_NAME.search(link.names):
        yield "named_next"


def place_clues(link: Link, pagers: Set[Element]) -> Iterator[str]:
    near = list(islice(link.element.iterancestors(), _NEAR_LEVELS))
    near = [element for element in near if element.tag not in ("body", "html")]
    names = " ".join(
        names_of(element) + element.get("aria-label", "").lower() for element in (link.element, *near)
    )
    if PAGER_NAME.search(names) or not pagers.isdisjoint(near[:3]):
        yield "in_pager"
    parts = parts_named(names)
    if "carousel" in parts or WIDGET_NAME.search(names):
        yield "in_widget"
    if (
        parts & _SIDE_PARTS
        or "comment" in names
        or next(link.element.iterancestors("aside"), None) is not None
    ):
        yield "in_side_content"
    if any(map(is_disabled, (link.element, *wrappers(link.element)))):
        yield "disabled"


def number_clues(link: Link, run: Run) -> Iterator[str]:
    offset = run.offset(link)
    if offset is None:
        if link.label.numbers == (2, 2):
            yield "second_of_run"
    elif offset != 1:
        yield "other_number"
    elif run.current not in _YEARS or link.address.counters:
        yield "follows_current"
        if link.label.numbers and link.address.path[-1:] == (str(link.label.numbers[0]),):
            yield "number_in_address"


def pager_has_ended(runs: Sequence[Run]) -> bool:
    """The page numbers that people see end at the current one."""
    pagers = [run for run in runs if run.current and any(link.address.counters for link in run.links)]
    return bool(pagers) and all((run.offset(link) or 0) <= 0 for run in pagers for link in run.links)


def address_clues(page: Document, here: Address, there: Address, said: Set[str]) -> Iterator[str]:
    if "says_older" in said and here.same_archive(there):
        yield "older_in_archive"
    if not here.same_site(there):
        yield "other_site"
    elif here.changes_only_view(there):
        yield "same_page"
    move = here.move_to(there)
    if move != "none":
        yield _BY_MOVE[move]
    elif here.changes_subject(there) or (here.path != there.path and _is_one_item(page)):
        yield "other_subject"
    if not here.same_list(there):
        yield "other_path"
    elif here.same_query(there) or move in ("cursor", "count up"):
        yield "same_list"
    else:
        yield "other_query"


def _is_one_item(page: Document) -> bool:
    return page.metadata.kind.startswith(("article", "product"))


def is_disabled(element: Element) -> bool:
    return (
        element.get("disabled") not in (None, "false")
        or element.get("aria-disabled") == "true"
        or bool(_DISABLED_NAME.search(element.get("class", "").lower()))
    )
