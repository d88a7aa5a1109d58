"""A page's links as leads to the site's lists, each with its named features."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any
from urllib.parse import unquote, urlsplit

from model_scraper.document import Document, Element
from model_scraper.document.tree import text_in
from model_scraper.navigation import kinds
from model_scraper.navigation.acts import buttons_among, link_acts
from model_scraper.navigation.places import Places
from model_scraper.navigation.words import mentions, says_only
from model_scraper.pagination import role_of
from model_scraper.values.forms import MODERN_YEAR
from model_scraper.words import split_words

WEIGHTS = {
    "in_menu": 2.0,
    "in_breadcrumbs": 2.5,
    "names_attributes": 3.0,
    "names_list": 1.5,
    "has_count": 1.0,
    "on_start_page": 1.0,
    "in_sitemap": 0.0,
    "on_paged_list": 0.0,
    "to_record": 0.0,
    "continues": 0.0,
    "in_footer": -1.0,
    "in_record": -1.0,
    "in_filter": -1.0,
    "narrows": -1.5,
    "dated": -2.0,
    "titled": -2.5,
    "asks": -2.5,
    "other_language": -3.0,
}
MOST_LINKS = 5_000  # of one page

_COUNT = re.compile(r"\(\d[\d,. ]*\)|\b\d[\d,.]* [^\W\d]{3,}")
_NUMBERED_SECTION = re.compile(rf"\d[\d._-]*/|{MODERN_YEAR}(?:[-–/]\d\d)?(?: ?\(\d+\))?")  # "1.2/", "2024-25"
_WORDS_OF_A_NAME, _WORDS_OF_A_TITLE = 4, 6
_CONTEXT = 300  # characters around a link that may describe it
_MOST_SIBLINGS = 8


@dataclass(frozen=True)
class Lead:
    """A link that may lead to a list. Stored jobs hold the names of the fields."""

    url: str
    source: str  # the URL of the page that has it
    features: frozenset[str]
    markup: str = ""  # what the link looks like there
    label: str = ""  # unless it is in a menu

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def kind(self) -> str:
        """A long list may have all that its links lead to. A short one may be a selection from it."""
        return f"{kinds.shape_of(self.url)} {self.markup}{' +' * ('on_paged_list' in self.features)}"

    @cached_property
    def score(self) -> float:
        return sum(WEIGHTS[feature] for feature in self.features)


@dataclass(frozen=True)
class Context:
    """What the crawl knows of a page whose links are read."""

    url: str  # as it was asked for
    is_start: bool = False
    attributes: Collection[str] = ()  # the words of the spec's names
    records: Collection[Element] = ()
    record_links: Collection[str] = ()
    is_paged: bool = False


def leads_on(
    page: Document, context: Context, wanted: Callable[[str], str | None]
) -> tuple[list[Lead], set[str]]:
    """Return the page's best link to each URL that may be a list's, and the labels of its buttons.

    ``wanted`` gives a URL as the crawl writes it, or None if it is off the site.
    """
    places, here = Places(), kinds.plain_view(page.url)
    links = list(islice(_links(page, wanted), MOST_LINKS))
    in_menu = {element for element, _, _ in links if _is_in_menu(element, places)}
    buttons = buttons_among((url, label) for element, url, label in links if element not in in_menu)
    acting = {url for element, url, label in links if link_acts(url, label, element, element in in_menu)}
    leads: dict[str, Lead] = {}
    for element, url, label in links:
        is_menu = element in in_menu
        # "Remove filter" may lead to a department that the menu has too.
        acts = url in acting and (not is_menu or link_acts(url, label, element, is_menu))
        if acts or (label in buttons and not is_menu) or not _is_named(label) or is_dull(url, label):
            continue
        plain = kinds.plain_view(url)
        narrows = bool(context.records) and kinds.narrows(plain, here)
        # A list's filters may be marked as a menu. The site's own menu is on its other pages too.
        is_local = not kinds.is_home(here) and (
            narrows or (bool(context.records) and kinds.lies_under(plain, here))
        )
        features = {
            *_url_features(plain, page.url),
            *_place_features(element, is_menu and not is_local, places, context),
        }
        if len(split_words(label)) < _WORDS_OF_A_NAME:  # a category's slug may name its parents too
            features.discard("titled")
        features.update(_label_features(element, label, context))
        features.update(["to_record"] * (url in context.record_links))
        features.update(["narrows"] * (narrows and (is_local or not is_menu)))
        if element.get("hreflang", page.language)[:2].lower() != page.language[:2]:
            features.add("other_language")
        lead = Lead(plain, context.url, frozenset(features), _markup(element), "" if is_menu else label[:80])
        if plain not in leads or lead.score > leads[plain].score:
            leads[plain] = lead
    return list(leads.values()), buttons


def sitemap_leads(urls: Iterable[str], home: str) -> Iterator[Lead]:
    for url in urls:
        if not link_acts(url) and not is_dull(url):
            yield Lead(
                kinds.plain_view(url), home, frozenset(["in_sitemap", *_url_features(url, home)]), "sitemap"
            )


def _url_features(url: str, page_url: str) -> Iterator[str]:
    if kinds.is_question(url):
        yield "asks"
    if kinds.is_dated(url):
        yield "dated"
    if kinds.is_titled(url):
        yield "titled"
    elif mentions("list", unquote(urlsplit(url).path).removesuffix("index.html").removesuffix("index.php")):
        yield "names_list"
    if kinds.language_of(url) not in ("", kinds.language_of(page_url)):
        yield "other_language"


@lru_cache(maxsize=8192)
def is_dull(url: str, label: str = "") -> bool:
    """Return whether the link leads to a file, a form or the small print."""
    segments = [name for name in unquote(urlsplit(url).path).split("/") if name]
    names = [split_words(name) for name in (label, *segments[-1:])]
    return kinds.is_file(url) or any(says_only("dull", words) or says_only("login", words) for words in names)


def _links(page: Document, wanted: Callable[[str], str | None]) -> Iterator[tuple[Element, str, str]]:
    for element in page.tree.iter("a", "area"):
        href = element.get("href", "").strip()
        if href and not href.startswith("#") and element.get("download") is None:
            destination = page.destination(href, element)
            if url := destination and wanted(destination.partition("#")[0]):
                yield element, url, _label(element)


def _label(element: Element) -> str:
    spoken = (inner.get(key) for inner in islice(element.iter(), 6) for key in ("alt", "aria-label", "title"))
    return text_in(element) or next(filter(None, spoken), "") or _picture(element)


def _picture(element: Element) -> str:
    """Return the name of the file that the link shows: a department's tile, or else `trash.png`."""
    source = next((picture.get("src", "") for picture in element.iter("img")), "")
    return "" if source.startswith("data:") else source.rpartition("/")[2].rpartition(".")[0]


def _is_named(label: str) -> bool:
    """An icon or an arrow may do anything, and a pager's links are no other lists."""
    if label.isdecimal():
        return label == "1" or len(label) >= 4
    if _NUMBERED_SECTION.fullmatch(label):
        return True
    return any(map(str.isalpha, label)) and role_of(label) not in ("next", "older", "previous", "newer")


def _is_in_menu(element: Element, places: Places) -> bool:
    parts = places.around(element)
    if not parts.isdisjoint(("filter", "pager", "footer")):
        return False
    is_in_header = "header" in parts and next(element.iterancestors("article", "main"), None) is None
    return is_in_header or not parts.isdisjoint(("navigation", "menu", "breadcrumbs"))


def _place_features(element: Element, is_menu: bool, places: Places, context: Context) -> Iterator[str]:
    parts = places.around(element)
    if is_menu:
        yield "in_breadcrumbs" if "breadcrumbs" in parts else "in_menu"
    if context.is_start:
        yield "on_start_page"
    if context.is_paged and not is_menu:
        yield "on_paged_list"
    if "footer" in parts:
        yield "in_footer"
    if "filter" in parts:
        yield "in_filter"
    if any(outer in context.records for outer in (element, *element.iterancestors())):
        yield "in_record"


def _label_features(element: Element, label: str, context: Context) -> Iterator[str]:
    if len(split_words(label)) >= _WORDS_OF_A_TITLE:
        yield "titled"
        return
    if mentions("list", label):
        yield "names_list"
    around = label
    for outer in islice(element.iterancestors(), 2):
        if len(outer) <= _MOST_SIBLINGS and len(text := text_in(outer)) <= _CONTEXT:
            around = text
    if _COUNT.search(around):
        yield "has_count"
    if len(set(split_words(around)).intersection(context.attributes)) > 1:
        yield "names_attributes"


def _markup(element: Element) -> str:
    """Classes that tell one link from its like, as `item-12` and `active` do, are seldom the first."""
    lineage = islice((element, *element.iterancestors()), 4)
    looks = (
        f"{one.tag}.{''.join(one.get('class', '').split()[:1]) * (at > 1)}" for at, one in enumerate(lineage)
    )
    return re.sub(r"\d", "", " ".join(looks))
