"""What a page's metadata says of its article."""

from __future__ import annotations

import re
from functools import cached_property

from model_scraper.articles.addresses import is_front_page, safe_address
from model_scraper.articles.vocabulary import DOCUMENTATION_WORDS
from model_scraper.document import Document
from model_scraper.document.embedded import as_list
from model_scraper.document.metadata import plain_text, types_of
from model_scraper.document.titles import declared_titles, site_keys
from model_scraper.urls import host_of

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$|^Review$|^Recipe$")
_DOCUMENTATION = re.compile(rf"[/.](?:{DOCUMENTATION_WORDS})(?:[/.]|$)")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Z]{2})?")
_AUTHOR_TAGS = (
    "author", "article:author", "dc.creator", "dcterms.creator", "parsely-author",
    "sailthru.author", "byl",
)  # fmt: skip
_DATE_TAGS = (
    "article:published_time", "datepublished", "pubdate", "publishdate", "citation_publication_date",
    "citation_date", "parsely-pub-date", "sailthru.date", "date", "dc.date.issued", "dcterms.issued",
    "dc.date", "dcterms.created",
)  # fmt: skip
_UPDATE_TAGS = ("article:modified_time", "og:updated_time", "datemodified")
_LISTING_TYPES = frozenset({"CollectionPage", "SearchResultsPage", "Product", "OfferCatalog"})


class Declared:
    def __init__(self, page: Document) -> None:
        self._page = page
        self._all = page.metadata.meta
        things = page.metadata.things
        articles = [thing for thing in things if any(map(_ARTICLE_TYPE.search, types_of(thing)))]
        # A listing may describe each of its teasers as an article.
        self.article = articles[0] if 0 < len({str(a.get("headline")) for a in articles}) < 3 else {}

    @cached_property
    def sites(self) -> set[str]:
        """The keys of the site's names."""
        hosts = host_of(self.url).split(".")[:-1]
        return site_keys(self._page, [*hosts, *self._names(self.article.get("publisher"))])

    @property
    def titles(self) -> list[str]:
        return declared_titles(self._page, self.sites, self.article.get("headline"))

    @property
    def body(self) -> str:
        body = self.article.get("articleBody")
        return body if isinstance(body, str) else ""

    @property
    def language(self) -> str:
        language = plain_text(self.article.get("inLanguage"))
        return language if _LANGUAGE.fullmatch(language) else ""

    @property
    def authors(self) -> list[list[str]]:
        """Each entry is one source's whole answer, the most trusted first."""
        metadata = self._page.metadata
        tagged = [[*map(plain_text, metadata.every(name))] for name in _AUTHOR_TAGS]
        cited = [
            " ".join(name.split(", ", 1)[::-1]) for name in map(plain_text, metadata.every("citation_author"))
        ]
        return [cited, self._names(self._stated("author")), *tagged]

    @property
    def dates(self) -> list[str]:
        return [*map(plain_text, [self._stated("datePublished"), *self._all(*_DATE_TAGS)])]

    @property
    def updates(self) -> list[str]:
        return [*map(plain_text, [self._stated("dateModified"), *self._all(*_UPDATE_TAGS)])]

    @cached_property
    def url(self) -> str:
        """The canonical address, unless it is the site's front page, as careless templates have it."""
        for href in filter(None, [self._page.metadata.canonical, *self._all("og:url")]):
            url = safe_address(self._page, href)
            if url.startswith(("http://", "https://")) and not is_front_page(url):
                return url
        return self._page.url

    @property
    def declares_article(self) -> bool:
        return bool(
            self.article or "article" in self._page.metadata.kind or self._all("article:published_time")
        )

    @cached_property
    def is_documentation(self) -> bool:
        return bool(_DOCUMENTATION.search(self._page.address.partition("?")[0]))

    @property
    def declares_listing(self) -> bool:
        kinds = {kind for thing in self._page.metadata.things for kind in types_of(thing)}
        listing = "product" in self._page.metadata.kind or not kinds.isdisjoint(_LISTING_TYPES)
        return listing and not self.article

    def _stated(self, key: str) -> object:
        """What JSON-LD says of the article, or else of the page."""
        pages = (thing for thing in self._page.metadata.things if "WebPage" in types_of(thing))
        return next((thing[key] for thing in (self.article, *pages) if thing.get(key)), None)

    def _names(self, people: object) -> list[str]:
        found = map(self._page.metadata.resolved, as_list(people))
        names = (name for one in found for name in as_list(one.get("name") if isinstance(one, dict) else one))
        return list(filter(None, map(plain_text, names)))
