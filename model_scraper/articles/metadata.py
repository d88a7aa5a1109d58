"""What a page's metadata says of its article."""

from __future__ import annotations

import re
from functools import cached_property

from model_scraper.articles.addresses import is_front_page, safe_address
from model_scraper.document import Document
from model_scraper.document.embedded import as_list
from model_scraper.document.metadata import plain_text, types_of
from model_scraper.document.titles import declared_titles, site_keys
from model_scraper.urls import host_of

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$|^Review$|^Recipe$")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Z]{2})?")
_LISTING_TYPES = frozenset({"CollectionPage", "SearchResultsPage", "Product", "OfferCatalog"})


class Declared:
    def __init__(self, page: Document) -> None:
        self._page = page
        self._all = page.metadata.meta
        things = page.metadata.things
        articles = [thing for thing in things if any(map(_ARTICLE_TYPE.search, types_of(thing)))]
        # A listing may describe each of its teasers as an article.
        self._article = articles[0] if 0 < len({str(a.get("headline")) for a in articles}) < 3 else {}

    @property
    def titles(self) -> list[str]:
        hosts = host_of(self.url).split(".")[:-1]
        sites = site_keys(self._page, [*hosts, *self._names(self._article.get("publisher"))])
        return declared_titles(self._page, sites, self._article.get("headline"))

    @property
    def descriptions(self) -> list[str]:
        declared = [*self._all("og:description", "description"), self.body[:400]]
        return list(dict.fromkeys(filter(None, map(plain_text, declared))))

    @property
    def body(self) -> str:
        body = self._article.get("articleBody")
        return body if isinstance(body, str) else ""

    @property
    def language(self) -> str:
        language = plain_text(self._article.get("inLanguage"))
        return language if _LANGUAGE.fullmatch(language) else ""

    @property
    def authors(self) -> list[str]:
        """Each entry is one source's whole answer, the most trusted first."""
        embedded = ", ".join(dict.fromkeys(self._names(self._article.get("author"))))
        return [
            plain_text(name)
            for name in [embedded, *self._all("author", "article:author", "dc.creator", "byl")]
        ]

    @property
    def dates(self) -> list[str]:
        declared = self._all(
            "article:published_time", "datepublished", "pubdate", "publishdate", "date", "dc.date.issued",
            "dc.date", "dcterms.created", "citation_publication_date",
        )  # fmt: skip
        return list(filter(None, map(plain_text, [self._article.get("datePublished"), *declared])))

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
            self._article or "article" in self._page.metadata.kind or self._all("article:published_time")
        )

    @property
    def declares_listing(self) -> bool:
        kinds = {kind for thing in self._page.metadata.things for kind in types_of(thing)}
        listing = "product" in self._page.metadata.kind or not kinds.isdisjoint(_LISTING_TYPES)
        return listing and not self._article

    def _names(self, people: object) -> list[str]:
        found = map(self._page.metadata.resolved, as_list(people))
        names = (name for one in found for name in as_list(one.get("name") if isinstance(one, dict) else one))
        return list(filter(None, map(plain_text, names)))
