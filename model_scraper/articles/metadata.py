"""What a page declares about itself, in meta elements and JSON-LD."""

from __future__ import annotations

import html
import re
from functools import cached_property
from typing import Any

from model_scraper.articles.addresses import is_front_page, safe_address
from model_scraper.articles.layout import collapse
from model_scraper.document import Document
from model_scraper.document.embedded import json_ld

_ARTICLE_TYPE = re.compile(r"Article$|Posting$|^Report$|^Review$|^Recipe$")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Z]{2})?")
_LISTING_TYPES = frozenset({"CollectionPage", "SearchResultsPage", "Product", "OfferCatalog"})


class Metadata:
    def __init__(self, page: Document) -> None:
        self._meta: dict[str, str] = {}
        self._canonical = ""
        self._page = page
        self.window_title = ""
        for element in page.tree.iter("meta", "link", "title"):
            tag = element.tag
            if tag == "meta":
                name = element.get("property") or element.get("name") or element.get("itemprop")
                if name and (content := element.get("content")):
                    self._meta.setdefault(name.lower(), content)
            elif tag == "title":
                self.window_title = self.window_title or _plain(element.text)
            elif not self._canonical and element.get("rel") == "canonical":
                self._canonical = element.get("href", "")
        self._things = things = json_ld(page.tree)
        articles = [thing for thing in things if any(map(_ARTICLE_TYPE.search, _types(thing)))]
        # A listing may describe each of its teasers as an article.
        self._article = articles[0] if 0 < len({str(a.get("headline")) for a in articles}) < 3 else {}

    @property
    def titles(self) -> list[str]:
        declared = [self._article.get("headline"), *self._all("og:title", "twitter:title"), self.window_title]
        return list(dict.fromkeys(filter(None, map(_plain, declared))))

    @property
    def site_names(self) -> list[str]:
        names = self._all("og:site_name", "application-name") + self._names(self._article.get("publisher"))
        return [_plain(name) for name in names]

    @property
    def descriptions(self) -> list[str]:
        declared = [*self._all("og:description", "description"), self.body[:400]]
        return list(dict.fromkeys(filter(None, map(_plain, declared))))

    @property
    def body(self) -> str:
        body = self._article.get("articleBody")
        return body if isinstance(body, str) else ""

    @property
    def language(self) -> str:
        language = _plain(self._article.get("inLanguage"))
        return language if _LANGUAGE.fullmatch(language) else ""

    @property
    def authors(self) -> list[str]:
        """Each entry is one source's whole answer, the most trusted first."""
        embedded = ", ".join(dict.fromkeys(self._names(self._article.get("author"))))
        return [
            _plain(name) for name in [embedded, *self._all("author", "article:author", "dc.creator", "byl")]
        ]

    @property
    def dates(self) -> list[str]:
        declared = self._all(
            "article:published_time", "datepublished", "pubdate", "publishdate", "date", "dc.date.issued",
            "dc.date", "dcterms.created", "citation_publication_date",
        )  # fmt: skip
        return list(filter(None, map(_plain, [self._article.get("datePublished"), *declared])))

    @cached_property
    def url(self) -> str:
        """The canonical address, unless it is the site's front page, as careless templates have it."""
        for href in filter(None, [self._canonical, *self._all("og:url")]):
            url = safe_address(self._page, href)
            if url.startswith(("http://", "https://")) and not is_front_page(url):
                return url
        return self._page.url

    @property
    def declares_article(self) -> bool:
        kind = self._meta.get("og:type", "").lower()
        return bool(self._article) or "article" in kind or "article:published_time" in self._meta

    @property
    def declares_listing(self) -> bool:
        kinds = {kind for thing in self._things for kind in _types(thing)}
        listing = "product" in self._meta.get("og:type", "") or not kinds.isdisjoint(_LISTING_TYPES)
        return listing and not self._article

    def _all(self, *names: str) -> list[str]:
        return [self._meta[name] for name in names if name in self._meta]

    def _names(self, people: object) -> list[str]:
        names = []
        for person in _many(people):
            if isinstance(person, dict) and "name" not in person and "@id" in person:
                person = next((t for t in self._things if t.get("@id") == person["@id"] and "name" in t), {})
            names += _many(person.get("name") if isinstance(person, dict) else person)
        return list(filter(None, map(_plain, names)))


def _many(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _types(thing: dict[str, Any]) -> list[str]:
    return [kind for kind in _many(thing.get("@type")) if isinstance(kind, str)]


def _plain(value: object) -> str:
    # JSON may hold half of a surrogate pair, which no feed can write.
    return collapse(html.unescape(value)).encode(errors="replace").decode() if isinstance(value, str) else ""
